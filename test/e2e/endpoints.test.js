import { expect, test } from "vitest";
import { expectUsageError, runCommand, runInProcess, toLines } from "../support/command.js";
import { ROS_YAML } from "../support/encoders.js";
import { captureTerminalOutput } from "../support/terminal.js";

const TWO_OPENINGS_MAP = "##.##/#...#/###.#";
const GRID_ENTRY = '"grid": [[0, 0, 0], [0, 1, 0]]';

test.each([
  ["bfs", TWO_OPENINGS_MAP, "start 0,2 (a gap in the outer wall), target 2,3 (a gap in the outer wall)"],
  ["bfs --from 2,3", TWO_OPENINGS_MAP, "start 2,3 (--from), target 0,2 (a gap in the outer wall)"],
  ["bfs --flood", TWO_OPENINGS_MAP, "start 0,2 (a gap in the outer wall), no target"],
  ["bfs --from 1,1", TWO_OPENINGS_MAP, "start 1,1 (--from), no target"],
  ["bfs", "##.##/#.S.#/###.#", "start 1,2 (the letter S), no target"],
  ["bfs --from 0,1", "#../.../.../..#", "start 0,1 (--from), no target"],
  ["astar", "../..", "start 0,0 (by default), target 1,1 (by default)"],
  ["bfs", "A.B", "start 0,0 (the letter A), target 0,2 (the letter B)"],
  ["bfs", "s.t", "start 0,0 (the letter s), target 0,2 (the letter t)"],
  ["bfs --from E", "S.E", "start 0,2 (--from), no target"],
  ["bfs --from @ --walls '#'", "@T.T#", "start 0,0 (--from), no target"],
  ["bfs --from @", "@.E", "start 0,0 (--from), target 0,2 (the letter E)"],
  ["bfs --walls '#'", "S.BB#", "start 0,0 (the letter S), no target"],
  ["bfs --climb :1", "Sst/abE", "start 0,0 (the letter S), target 1,2 (the letter E)"],
  ["bfs --from 0,0:0,-1 --to '1 1'", "#../...", "start 0,1 and 1 more (--from), target 1,1 (--to)"],
  ["bfs --from 1,0 --to edge", "###/.../###", "start 1,0 (--from), target 1,2 (--to)"],
  ["bfs --from 2..3 --from 0,0 --from 3", "0 3 2", "start 0,1 and 2 more (--from), no target"],
  ["bfs --show next", "#.E", "no start, target 0,2 (the letter E)"],
])("%s on %s reports: %s", async (args, map, expectedSummary) => {
  const { stderr } = await runInProcess(`${args} --stats`, toLines(map));
  expect(/(no )?start.*/.exec(stderr)?.[0]).toBe(expectedSummary);
});

test("endpoints taken from openings are reported at a terminal without --stats", async () => {
  const output = await captureTerminalOutput(`echo '${TWO_OPENINGS_MAP}' | tr / '\\n' | gridsearch bfs`);
  expect(output).toContain("start 0,2 (a gap in the outer wall)");
});

test.each([
  ["bfs --from edge --to edge", "../..", /every cell of the edge is a start/],
  ["astar --to 1,1", TWO_OPENINGS_MAP, /0,0 is a wall.*open at 0,2 and 2,3/],
  ["bfs --to 0.5,1", "..", /--world/],
])("%s is rejected on %s", (args, map, expectedMessage) => {
  expectUsageError(runCommand(args, toLines(map)), expectedMessage);
});

test("a table with disconnected openings is rejected with both endpoint options and the openings", async () => {
  const result = await runInProcess("astar", toLines("1 0 1 1/1 1 1 1/1 1 0 1"));
  expectUsageError(result, /--from ROW,COL.*--to ROW,COL.*open at 0,1 and 2,2/);
});

test.each([
  ["bfs --from 0,2 --to edge --print moves", "##.#/#..#/####", "inf", 1],
  ["bfs --walls 0 --from edge --print unreached", "0000/0110/0000", "2", 0],
  ["dfs --from 0,0:0,-1 --to -1,0:-1,-1 --print moves", ".#./#../###", "inf", 1],
  ["astar --from 0,0:0,-1 --print moves", "###/...", "inf", 1],
  ["bfs --agent-size 2 --from 1,1 --to edge --print moves", "#####/#..../#..../#####", "2", 0],
])("an area selects the cells that the agent can occupy, if any: %s", async (args, map, expectedOutput, status) => {
  expect(await runInProcess(args, toLines(map))).toMatchObject({ stdout: `${expectedOutput}\n`, status });
});

test("--world uses the world coordinates of a rotated map", async () => {
  const files = {
    "m.yaml": `${ROS_YAML}origin: [1, 2, ${Math.PI / 2}]\n`,
    "map.pgm": "P2 3 2 255 254 0 254 254 254 254",
  };
  const runSearch = (args) => runInProcess(`astar m.yaml --world --from 0.93,2.01 ${args}`, "", { files });
  expect((await runSearch("--to 0.93,2.12 --format waypoints")).stdout).toBe(
    toLines("0.925,2.025/0.975,2.025/0.975,2.125/0.925,2.125"),
  );
  expect((await runSearch("--to 0.93,2.12 --print cost")).stdout).toBe("0.2\n");
  expect((await runSearch("--to 0.93,2.12 --block 0.97,2.07")).status).toBe(1);
  expectUsageError(await runSearch("--to 5,5"), /5,5 is outside the map/);
});

test.each([
  ['"start": [1, 0], "goal": [1, 2]', "", "URRD"],
  ['"start": [2.0, 1.0], "end": ["0", "1"]', "", "ULLD"],
  ['"start_pos": {"x": 1, "y": 0}, exit: {row: 1, col: 2}', "", "RD"],
  ['"start": [9, 9], "goal": [9, 9]', "--from 0,1 --to 0,2", "R"],
  ['"goalX": 2, "goalY": 0, "start_row": 1, "start_col": 0', "", "URR"],
  ['"player": {"x": 1, "y": 0}, "destination": [0, 2]', "", "R"],
  ['"start": [9, 9], "goal": {"x": 2, "y": 0}', "--from 0,1", "R"],
  ['"obstacles": [[0, 1]], "source": "2 levels", "player": 1', "--layer grid", "RRD"],
  ['"enemy": {"start": {"x": 0, "y": 1}}, "goal": {"x": 2, "y": 0}', "", "RR"],
  ['"end_time": 5, "goal": "get out"', "", "RRD"],
])("an object's keys give the endpoints: %s %s", async (keys, args, expectedMoves) => {
  for (const map of [`{${keys}, ${GRID_ENTRY}}`, `let level = {${GRID_ENTRY}, ${keys}};`]) {
    expect((await runInProcess(`astar --format directions ${args}`, map)).stdout).toBe(`${expectedMoves}\n`);
  }
});

test.each([
  ['"start": [0, 1]', /add --from 0,1 for row and column, or --from 1,0 for x and y/],
  ['"start": [1, 1], "goal": [2, 3]', /counting from 0; add --from ROW,COL --to ROW,COL/],
  ['"goalX": 2', /"goalX".*add --to ROW,COL/],
  ['"start": [1, 0], "goals": [[0, 2], [1, 2]]', /key "goals" does not.*add --to ROW,COL$/m],
  ['"obstacles": [[0, 1]]', /"obstacles".*--layer grid.*--block/],
])("ambiguous or invalid keys are rejected: %s", async (keys, expectedMessage) => {
  expectUsageError(await runInProcess("astar", `{${GRID_ENTRY}, ${keys}}`), expectedMessage);
});
