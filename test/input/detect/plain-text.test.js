import { expect, test } from "vitest";
import { loadTestMap } from "../../support/map-fixtures.js";
import { loadAndFormatGrid } from "../../support/wall-rows.js";

const WEIGHTS = { weights: true };

test.each([
  ["a padded size line", "4,3,,\n,M,G,\n,M,,\n,,,\n", { walls: ["M"] }, ".#../.#../...."],
  ["a quoted size line", '"2";"3";""\r\n"0";"1";"0"\r\n"0";"0";"0"\r\n', {}, ".#./..."],
  ["a padded row count", "2,,\n0,1,0\n0,0,0\n", {}, ".#./..."],
  ["a wall before empty fields", "1,,\n,1,\n", {}, "#../.#."],
  ["a size line, columns first", "3 2\n.#.\n...\n", {}, ".#./..."],
  ["a size line of one number", "2\n01\n00\n", {}, ".#/.."],
  ["a size line as wide as the grid", "2 2\n0 1\n0 0\n", {}, ".#/.."],
  ["a first row that only looks like a size", "1 2\n3 4\n", WEIGHTS, "1 2/3 4"],
  ["a declared size line", "2 2\n1 3\n1 1\n", { ...WEIGHTS, format: "sized" }, "1 3/1 1"],
  ["one row under its size", "1 2\n0 1\n", {}, ".#"],
])("reads %s", async (_, input, options, expectedGrid) => {
  expect(await loadAndFormatGrid(input, options)).toBe(expectedGrid);
});

test.each([
  ["a line of endpoints under the size", "2 4\n1 1 2 4\n0 0 0 1\n1 0 0 0\n", {}, /line 1.*3 x 4/],
  ["a second test case", "2 4\nS...\n...E\n2 4\nS#..\n...E\n", {}, /line 4.*a second grid/],
  ["digit rows with dots in different columns", "11.2\n1.23\n2345\n", {}, /--input-format chars.*--input-format table/],
  ["an incorrect padded size line", "4,4,,\n,#,,\n,,,\n", {}, /line 1.*2 x 4/],
  ["an incorrect size line", "3 3\n.#.\n...\n", {}, /line 1.*2 x 3/],
  ["a line that may be a size or a row", "2 2\n1 3\n1 1\n", WEIGHTS, /--input-format sized/],
  ["a size line with a third number", "2 3 1\n0 0 0\n0 1 0\n", { walls: [1] }, /--skip 1 .*size/],
])("rejects %s", async (_, input, options, messagePattern) => {
  await expect(loadTestMap(input, options)).rejects.toThrow(messagePattern);
});
