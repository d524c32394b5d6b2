import { expect, test } from "vitest";
import { loadTestMap } from "../../support/map-fixtures.js";
import { loadAndFormatGrid } from "../../support/wall-rows.js";

const WEIGHTS = { weights: true };

test.each([
  ["trimmed floor", "#####\n#S\n# ###\n", {}, "#####/#..../#.###"],
  ["box drawing", "┌─┐\n│ │\n└ ┘\n", {}, "###/#.#/#.#"],
  ["an indented map", "    .#\n    ..\n", {}, ".#/.."],
  ["a blank line in a walled maze", "####\n\n#  #\n\n####\n", {}, "####/#..#/####"],
  ["a maze taken verbatim", " # \n\n # \n", { format: "maze" }, ".#./.../.#."],
  ["spaced floor", "# # #\n#   #\n", { format: "spaced" }, "###/#.#"],
  ["doubled blocks", "██  ████\n██S   ██\n████EE██\n", { format: "spaced" }, "#.##/#..#/##.#"],
  ["doubled characters with a row of spaces", "##  ##\n      \n####  \n", { format: "spaced" }, "#.#/.../##."],
  ["doubled dots with markers", "##S.##\n##...E\n", { format: "spaced" }, "#.#/#.."],
  ["bracket walls", "[]  [][]\n[] S  []\n[][]  []\n", {}, "#.##/#..#/##.#"],
  ["aligned walls in an open field", "S.##..\n.....E\n", {}, "..##../......"],
  ["a map scaled on both axes", "##  ##\n##  ##\n", {}, "##..##/##..##"],
  ["a row of letters between walls", "######\n#abcd#\n######\n", { walls: ["#"] }, "######/#....#/######"],
  ["digits above markers", "123\nS#E\n", WEIGHTS, "1 2 3/1 #1"],
  ["named negatives and nan", "1 -1\nnan 2\n", { ...WEIGHTS, walls: [-1, Number.NaN] }, "1 #/#2"],
  ["a row of spaces", "S #\n   \n# E\n", {}, "..#/.../#.."],
  [
    "a symbol on the border as walls, in addition to --walls",
    "%% %%\n% ~ %\n%%%%%\n",
    { walls: ["~"] },
    "##.##/#.#.#/#####",
  ],
  ["lines on the border as walls, in addition to --walls", "+--+\n|~ |\n+--+\n", { walls: ["~"] }, "####/##.#/####"],
  [
    "a terrain border as floor when --walls names other values",
    "~~~~\n~.^~\n~~~~\n",
    { walls: ["^"] },
    "..../..#./....",
  ],
  ["dashes as floor", "--#\n-#-\n", { walls: ["#"] }, "..#/.#."],
  ["spaces as walls beside other floor", " .#\n..#\n", { walls: [" "] }, "#.#/..#"],
  ["a row of one letter", "WWW\nWLL\nWLW\n", { open: ["L"] }, "###/#../#.#"],
])("reads %s", async (_, input, options, expectedGrid) => {
  expect(await loadAndFormatGrid(input, options)).toBe(expectedGrid);
});

test.each([
  ["ragged characters", "...\n..\n...\n", {}, /line 2, column 3/],
  ["one indented row", " .#.\n.#.\n...\n", {}, /line 2.*--input-format maze/],
  ["a digit among characters", "..1\n.#.\n", {}, /line 1, column 3: "1"/],
  ["a title", "My maze\n#######\n#S   E#\n#######\n", { walls: ["#"] }, /line 1: "My maze" looks like a title/],
  ["a note below", "#####\n#S E#\n#####\nmade by me\n", { walls: ["#"] }, /line 4.*remove it/],
  ["an invisible character", ".\u200b\n..\n", { walls: ["#"] }, /\\u\{200b\}.*invisible/],
  ["doubled blocks", "██  ██████\n██      ██\n██████  ██\n", {}, /spaced .*--input-format chars/],
  ["doubled walls with short rows", "########\nS     ##\n####\n########\n", {}, /spaced .*--input-format maze/],
  ["doubled walls around dots", "########\n##S..E##\n########\n", {}, /--input-format spaced/],
  ["a pair of different cells", "####\n#..#\n", { format: "spaced" }, /line 2.*column 1/],
  ["spaces that may be separators or floor", "# # #\nS # E\n", {}, /--input-format spaced/],
  ["spaces that may be an indent or floor", "  ####\n  #S #\n  ####\n", {}, /--input-format maze/],
  ["a blank line that may be floor", "S #\n\n  E\n", {}, /line 2.*--input-format maze/],
  ["a last column of floor", "S    \n#### \nE    \n", {}, /--input-format maze/],
  ["a title as wide as the grid", "Maze\nS..#\n...E\n", { walls: ["#"] }, /title/],
  ["--walls values without a comma", ".#X\n", { walls: ["#X"] }, /commas/],
  ["a negative weight", "1 -2\n", WEIGHTS, /--walls=-2/],
  ["a letter that occurs twice", "S.T.\n.T..\n", {}, /"T" \(2 cells\)/],
])("rejects %s", async (_, input, options, messagePattern) => {
  await expect(loadTestMap(input, options)).rejects.toThrow(messagePattern);
});
