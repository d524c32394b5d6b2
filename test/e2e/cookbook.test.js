// Runs the commands of docs/guides/puzzle-cookbook.md on their problems' examples and edge cases.

import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createTestDirectory, ROOT, runShell } from "../support/command.js";

const COOKBOOK = readFileSync(join(ROOT, "docs/guides/puzzle-cookbook.md"), "utf8");

/** Returns the first command after the text `problem`, with `input` as its first quoted argument. */
function createCommand(problem, input, endpointOptions) {
  expect(COOKBOOK).toContain(problem);
  const [, command] = /^\$ (.*)/m.exec(COOKBOOK.slice(COOKBOOK.indexOf(problem)));
  const withInput = command.replace(/'[^']*'/, `'${input}'`);
  return endpointOptions ? withInput.replace(/--from \d,\d( --to \d,\d)?/, endpointOptions) : withInput;
}

const ROLLING_MAZE = "[[0,0,1,0,0],[0,0,0,0,0],[0,0,0,1,0],[1,1,0,1,1],[0,0,0,0,0]]";

const CASES = [
  ["CSES Labyrinth", "1 3\nA#B\n", "-1"],
  ["LeetCode 1091", "[[0,1],[1,0]]", "2"],
  ["LeetCode 1091", "[[0]]", "1"],
  ["LeetCode 1091", "[[0,0],[0,1]]", "-1"],
  ["LeetCode 1926", '[["+","+",".","+"],[".",".",".","+"],["+","+","+","."]]', "1", "--from 1,2"],
  ["LeetCode 1926", '[[".","+"]]', "-1", "--from 0,0"],
  ["LeetCode 1926", '[["."]]', "-1", "--from 0,0"],
  ["LeetCode 542", "[[0]]", "0"],
  ["LeetCode 994", "[[2,1,1],[1,1,0],[0,1,1]]", "4"],
  ["LeetCode 994", "[[0,2]]", "0"],
  ["LeetCode 994", "[[0]]", "0"],
  ["LeetCode 994", "[[1]]", "-1"],
  ["UVa 532", "S#\n##\n##\n#.\n.E\n", "inf"],
  ["Princeton's Algorithms", "##\n..\n", "inf"],
  ["LeetCode 64", "[[1,2,3],[4,5,6]]", "12"],
  ["LeetCode 64", "[[0]]", "0"],
  ["LeetCode 2290", "[[0,1,0,0,0],[0,1,0,1,0],[0,0,0,1,0]]", "0"],
  ["2024, day 16", "#####\n#E.S#\n#####\n", "2002"],
  ["LeetCode 417", "[[1,2,2,3,5],[3,2,3,4,4],[2,4,5,3,1],[6,7,1,4,5],[5,1,1,2,4]]", "0,4 1,3 1,4 2,2 3,0 3,1 4,0"],
  ["LeetCode 417", "[[1]]", "0,0"],
  ["LeetCode 417", "[[2,2],[1,1]]", "0,0 0,1 1,0 1,1"],
  ["LeetCode 1293", "[[0]]", "0"],
  ["LeetCode 1293", "[[0,1,1,1,0]]", "-1"],
  ["LeetCode 505", ROLLING_MAZE, "12", "--from 0,4 --to 4,4"],
  ["LeetCode 505", ROLLING_MAZE, "-1", "--from 0,4 --to 3,2"],
  ["LeetCode 864", '["@..aA","..B#.","....b"]', "6"],
  ["LeetCode 864", '["@Aa"]', "-1"],
  ["LeetCode 864", '["@eE.a","A####"]', "4"],
  ["ABC184 E", "2 5\nS.b.b\na.a.G\n", "4"],
  ["ABC184 E", "Se#eG\n", "3"],
  ["LeetCode 63", "[[1]]", "0"],
  ["LeetCode 63", "[[0]]", "1"],
  ["LeetCode 63", "[[0,0],[0,1]]", "0"],
  ["LeetCode 980", "[[1,0,0,0],[0,0,0,0],[0,0,0,2]]", "4"],
  ["LeetCode 980", "[[0,1],[2,0]]", "0"],
  ["LeetCode 329", "[[1]]", "1"],
  ["LeetCode 200", '[["0"]]', "0"],
  ["LeetCode 200", '[["1"]]', "1"],
  ["LeetCode 1020", "[[0]]", "0"],
  ["LeetCode 1020", "[[0,0,0],[0,1,0],[0,0,0]]", "1"],
].map(([problem, input, expected, endpointOptions]) => ({ problem, input, expected, endpointOptions }));

test.each(CASES)("$problem on $input gives $expected", ({ problem, input, expected, endpointOptions }) => {
  const cwd = createTestDirectory();
  symlinkSync(join(ROOT, "examples"), join(cwd, "examples"));
  const { stdout, stderr } = runShell(createCommand(problem, input, endpointOptions), { cwd });
  expect(stdout.trim().replaceAll("\n", " "), stderr).toBe(expected);
});
