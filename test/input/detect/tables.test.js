import assert from "node:assert/strict";
import { expect, test } from "vitest";
import { forAll, loadTestMap, randomArbitrary } from "../../support/map-fixtures.js";
import { loadAndFormatGrid } from "../../support/wall-rows.js";

const WEIGHTS = { weights: true };

test("preserves costs that have more distinct values than the palette", () =>
  forAll([randomArbitrary], 20, async (random) => {
    const costs = Array.from({ length: 400 }, () => random.between(1, 9999) / random.pick([1, 8, 1000]));
    const lines = Array.from({ length: 20 }, (_, row) => costs.slice(row * 20, row * 20 + 20).join(";"));
    const { grid } = await loadTestMap(lines.join("\n").replaceAll(".", random.pick([".", ","])), WEIGHTS);
    assert.deepEqual([...grid.costs.table], costs);
  }));

test.each([
  ["markers among numbers", "S,1,E\n0,0,0\n", {}, ".#./..."],
  ["Excel's empty edges", "0;1;;\r\n0;0;;\r\n;;;\r\n", {}, ".#/.."],
  ["Excel's separator line", "sep=;\n0;1\n0;0\n", {}, ".#/.."],
  ["a row that begins like a comment", "S 1 1\n# inf #\n1 1 E\n", WEIGHTS, ".../###/..."],
  ["a first row of letters", "S,O,X\n0,0,E\n", { walls: ["X"] }, "..#/..."],
  ["named columns and a named index", "row,a,b\n1,3,4\n2,5,6\n", WEIGHTS, "3 4/5 6"],
  ["declared labels", "k,5,6\n7,0,1\n", { format: "pandas" }, ".#"],
  ["a narrow data frame", "   0  1\n0  0  1\n1  0  0\n", {}, ".#/.."],
  ["one row above empty ones", "0,1,0\n,,\n", {}, ".#."],
  ["a column of decimals", "1.5\n2.5\n", WEIGHTS, "1.5/2.5"],
  ["a Tiled layer", "0,7,\n0,0\n", { open: [0] }, ".#/.."],
  ["tabs with decimal commas", "1,5\t2\n3\t0,125\n", WEIGHTS, "1.5 2/3 0.125"],
  ["quoted decimal commas", '"1,5",2\n3,4\n', WEIGHTS, "1.5 2/3 4"],
  ["a header alone", "0,1,2\n0,1,0\n0,0,0\n", {}, ".#./..."],
  ["an index alone", "0,0,1\n1,0,0\n2,1,0\n", {}, ".#/../#."],
  ["named columns", "left,right\n0,1\n0,0\n", {}, ".#/.."],
  ["a named index", "row,0,1\n0,0,1\n1,0,0\n", {}, ".#/.."],
  ["a printed data frame", "   0  1  2\n0  0  1  0\n1  0  0  0\n", {}, ".#./..."],
  ["pandas with characters", ",0,1\n0,.,#\n1,.,.\n", {}, ".#/.."],
  ["a declared header", "0,1,2\n5,6,7\n", { ...WEIGHTS, format: "header" }, "5 6 7"],
  ["words that are named", "grass,rock\ngrass,grass\n", { walls: ["rock"], open: ["grass"] }, ".#/.."],
  ["a maze drawn with zeros", "00 000\n0    0\n0 00 0\n0000 0\n", {}, "##.###/#....#/#.##.#/####.#"],
  ["R's printed matrix", "     [,1] [,2]\n[1,]    0    1\n[2,]    0    0\n", {}, ".#/.."],
  ["R's row names alone", '"1" 5 3\n"2" 2 9\n', WEIGHTS, "5 3/2 9"],
  ["R's CSV", '"","V1","V2"\n"1",0,1\n"2",0,0\n', {}, ".#/.."],
  ["blank floor between tabs", "1\t\t\n\t1\t\n\t\t\n", {}, "#../.#./..."],
  ["blank walls", "1,,2\n3,4,\n", { ...WEIGHTS, walls: ["blank"] }, "1 #2/3 4 #"],
  ["a quoted quote", '"""",.\n.,.\n', { walls: ['"'] }, "#./.."],
  ["spaced dashes as floor", "- # -\n- - -\n", { walls: ["#"] }, ".#./..."],
  [
    "empty rows after floor values that all have costs",
    "2,3\n,\n",
    {
      costs: [
        [2, 2],
        [3, 3],
      ],
    },
    "2 3",
  ],
])("reads %s", async (_, input, options, expectedGrid) => {
  expect(await loadAndFormatGrid(input, options)).toBe(expectedGrid);
});

test.each([
  ["an empty cell", "0,,0\n0,0,0\n", {}, /line 1, column 2.*empty/],
  ["an empty corner", ",0,1\n0,0,0\n0,1,0\n", {}, /line 1, column 1.*empty/],
  ["an empty row", "0,0\n,\n0,0\n", {}, /line 2.*empty/],
  ["an unclassified word, regardless of the options", "0,0\n\n0,oops\n", { walls: [1] }, /line 3, column 2: "oops"/],
  ["a title above a table", "Level one\n0,1,0\n0,0,0\n", {}, /line 1.*title/],
  ["a line that may be a header or a row", "0,1,2\n5,6,7\n", { ...WEIGHTS, walls: [0] }, /--input-format header/],
  ["a line that may be a comment or a row", "1 1\n# 1\n", WEIGHTS, /--input-format table/],
  ["a number with a comma as a possible thousands separator", "1,234\t2\n3\t4\n", WEIGHTS, /"1,234"/],
  ["a number with a dot as a possible thousands separator", "2.500;1,5\n3;4\n", WEIGHTS, /"2.500" may be thousands/],
  ["a spaced header", "0 1 2\n0 0 1\n", { walls: [1] }, /--input-format header/],
  ["a one-word title above a narrow table", "Map\n0,0\n1,1\n", {}, /title/],
  ["row strings without brackets", '"000"\n"001"\n', {}, /quotes/],
])("rejects %s", async (_, input, options, messagePattern) => {
  await expect(loadTestMap(input, options)).rejects.toThrow(messagePattern);
});
