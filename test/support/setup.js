import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** Rebuilds the bundle that the tests run, and creates their scratch directory. Returns the teardown function. */
export default function prepareTests(project) {
  execFileSync(process.execPath, [fileURLToPath(new URL("../../bin/bundle.cjs", import.meta.url))]);
  const scratchRoot = mkdtempSync(join(tmpdir(), "gridsearch-"));
  project.provide("scratchRoot", scratchRoot);
  return () => rmSync(scratchRoot, { recursive: true });
}
