import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { listOfferedOptions } from "../../src/cli/options/spec.ts";
import { COMMANDS } from "../../src/cli/program.ts";
import { createParagraph } from "../../src/cli/reference/document.ts";
import { formatMarkdown } from "../../src/cli/reference/markdown.ts";
import { createOptionsSection } from "../../src/cli/reference/options.ts";
import { generateReferencePages } from "../../src/cli/reference/pages.ts";
import { formatRoff } from "../../src/cli/reference/roff.ts";
import { ROOT } from "../support/command.js";

const PAGES = generateReferencePages();
const DEFINITIONS = createOptionsSection(COMMANDS).blocks.filter(({ type }) => type === "definition");

const getDetails = (flags) => DEFINITIONS.find(({ term }) => term === flags).details;
const createSections = (text) => [{ title: "Title", blocks: [createParagraph(text)] }];

test.each(["docs/reference/commands.md", "docs/gridsearch.1"])("%s is current", (path) => {
  expect(readFileSync(join(ROOT, path), "utf8"), "run `npm run docs`").toBe(PAGES[path]);
});

test("package.json installs the generated man page", () => {
  // An install from a tarball links the man page only if `man` is an array.
  expect(manifest.man).toEqual(["docs/gridsearch.1"]);
});

test("every supported option has exactly one definition, which names the command", () => {
  for (const command of COMMANDS) {
    for (const { flags } of listOfferedOptions(command)) {
      const definitions = DEFINITIONS.filter(({ term }) => term === flags);
      expect(definitions, flags).toHaveLength(1);
      expect(definitions[0].details.at(-1), flags).toContain(`\`${command.name}\``);
    }
  }
});

test("a property names its commands only if it differs between commands", () => {
  expect(getDetails("--show <matrix>")).toContain("Default in `bfs`: steps");
  expect(getDetails("--print <metric>")).toContain("Values in `regions`: `count`, `largest`");
  expect(getDetails("--skip <N>")).toContain("Default: 0");
});

test("a definition omits the commands that reject the option", () => {
  expect(getDetails("--revisit-start")).toEqual(["Commands: `dfs`, `compare`"]);
});

test("Markdown syntax is escaped outside code spans only", () => {
  expect(formatMarkdown("", "", "", createSections("A* <b> `a*`"))).toContain("\nA\\* \\<b\\> `a*`\n");
});

test("roff requests, backslashes and hyphens are escaped", () => {
  expect(formatRoff("name", "", "", createSections(".csv \\ `--to`"))).toContain("\n\\&.csv \\e \\fB\\-\\-to\\fR\n");
});
