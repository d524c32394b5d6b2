import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readInputBytes } from "../../src/cli/io/read.ts";
import { RUN_COUNT_PARSER } from "../../src/cli/options/parsers.ts";
import { createTestDirectory } from "../support/command.js";

import { listBoundaryValues } from "../support/limits.js";

test("a file has at most 1 GiB", () => {
  const path = join(createTestDirectory({ sparse: "" }), "sparse");
  truncateSync(path, 2 ** 30);
  expect(readInputBytes(path).length).toBe(2 ** 30);
  truncateSync(path, 2 ** 30 + 1);
  expect(() => readInputBytes(path)).toThrow(/1 GiB/);
});

test("--runs is at most 1000000", () => {
  expect(listBoundaryValues(1e6).map((count) => RUN_COUNT_PARSER.parse(`${count}`))).toEqual([999999, 1e6, undefined]);
});
