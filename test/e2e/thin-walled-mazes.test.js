import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectUsageError, runCommand, runInProcess, runJsonInProcess, toLines } from "../support/command.js";

const MAZE = toLines("+--+--+/|S |E |/+  +  +/|     |/+--+--+");

test.each(["dfs", "bfs", "bibfs", "dijkstra", "astar", "greedy"])("%s counts one move per cell", async (algorithm) => {
  expect(await runJsonInProcess(algorithm, MAZE)).toMatchObject({ rows: 2, cols: 2, moves: 3 });
});

test.each([
  ["bfs --input-format chars --print moves", MAZE, "7"],
  ["bfs --print count", toLines("+---+---+/| S     |/+---+   +/| E     |/+---+---+"), "1"],
  ["bfs --format directions", toLines("+  +--+--+/|        |/+--+--+  +"), "RR"],
  ["bfs --print moves", toLines(" - - - /|S|E .|/     - /|.|. .|/ - - - "), "inf"],
  ["astar --diagonal --print moves", toLines("+--+--+/|S |  |/+--+  +/|  |E |/+--+--+"), "inf"],
  ["bfs --print moves", toLines("+ + +/| | |/+ + +/|   |/+-+-+"), "3"],
  ["bfs --print moves", toLines("+-----+/|S...E|/+-----+"), "4"],
  ["regions", toLines("+-+-+/| | |/+ + +/| | |/+-+-+"), "1 2/1 2"],
  ["bfs --print moves", toLines("+-----+/|S.|.E|/|..|..|/|.....|/+-----+"), "8"],
])("%s on %j prints %j", async (args, map, expectedOutput) => {
  expect((await runInProcess(args, map)).stdout).toBe(toLines(expectedOutput));
});

test("the batch index respects thin walls", () => {
  const { stdout } = runCommand("batch --algorithm index --format csv - <(echo 0,0 0,1) | tail -n 1", MAZE);
  expect(stdout).toBe("0,0,0,1,3,3\n");
});

test.each([
  ["bfs", " ___\n|_| |\n\n|___|\n", /line 3 is blank/],
  ["jps", MAZE, /walls between cells/],
  ["astar --format waypoints --smooth", MAZE, /--smooth/],
  ["bfs --agent-size 2", MAZE, /--input-format chars/],
  ["bfs", toLines("+--+--+/|S |E |/+- +  +/|     |/+--+--+"), /line 3, column 2.*a whole wall or none/],
  ["bfs", toLines("      _____TOP/     |  |  |/     |     |/Start|__|__|"), /line \d/],
])("rejects %s on %j", async (args, map, messagePattern) => {
  expectUsageError(await runInProcess(args, map), messagePattern);
});

test("--check rejects a move through a wall", () => {
  const { status, stdout } = runCommand("bfs --format directions --check answer", MAZE, { files: { answer: "R" } });
  expect([status, stdout]).toEqual([1, expect.stringContaining("wall")]);
});

test("terminal output draws thin walls as lines", async () => {
  expect((await runInProcess("bfs --format picture", MAZE)).stdout).toContain(
    toLines("┌───┬───┐/│ S │ E │/│   ╵   │/│ *   * │/└───────┘"),
  );
});

test("SVG output has one segment for each thin wall", async () => {
  const { cwd } = await runInProcess("bfs --scale 10 -o m.svg", MAZE);
  expect(readFileSync(join(cwd, "m.svg"), "utf8").match(/M[\d. ]+[hv]10(?=[M"])/g)).toHaveLength(9);
});
