// The entry point of `npm run docs`, which writes the command reference and the man page. It is not in the bundle.

import { writeFileSync } from "node:fs";
import { generateReferencePages } from "./pages.ts";

const PROJECT_ROOT = new URL("../../../", import.meta.url);

for (const [path, contents] of Object.entries(generateReferencePages())) {
  writeFileSync(new URL(path, PROJECT_ROOT), contents);
}
