import { expect, test } from "vitest";
import { expectUsageError, runInProcess } from "../support/command.js";

test.each([
  ["bfs --step 0 --show steps", "S1 . ./. . ./. . E"],
  ["bfs --step 2 --show steps", "S1 +2 ./@2 +3 ./+3 . E"],
  ["dfs --step 4 --show order", "S1 . ./*2 . ./*3 *4 E"],
  ["astar --step 1 --draw map,visited,estimates,parents", "S0+4=4 +←1+3=4 ./+↑1+3=4 . ./. . E"],
  ["compare --algorithms dijkstra,dfs --show cost --step 1", "S0 +1 ./+1 . ./. . E"],
])("%s draws the search at that step", async (args, expectedCells) => {
  const { stdout } = await runInProcess(`${args} --rows 3 --cols 3 --to 2,2 --format picture`);
  const rows = stdout.split("\n").slice(1, 4);
  expect(rows.join("/").replaceAll(" ", "")).toBe(expectedCells.replaceAll(" ", ""));
});

test.each([
  ["bfs --rows 2 --cols 2 --step 1", /requires a visualization/],
  ["bfs --rows 2 --cols 2 --step 1 -o a.gif", /still image/],
  ["bfs --rows 2 --cols 2 --draw estimates -o a.svg", /needs a heuristic/],
  ["compare --rows 2 --cols 2 --show steps", /requires a visualization/],
])("%s is rejected", async (args, message) => {
  expectUsageError(await runInProcess(args), message);
});
