import { describe, expect, test } from "vitest";
import { expectUsageError, runInProcess, runShell } from "../support/command.js";
import { captureTerminalOutput } from "../support/terminal.js";

const MAP_FILES = {
  "m.txt": "S#E\n...\n",
  "tie.txt": "1 3 1\n1 1 1\n",
  "disconnected.txt": "S#E\n",
  "weights.txt": "5 9\n1 1\n",
  "small.txt": "0.001 0.001 0.0015 1414.2111\n",
  "large.txt": "1,1000000000000\n",
  "open.txt": "...\n...\n...\n",
};
const EMPTY_GRID = "--rows 2 --cols 3";

test.each([
  [`bfs ${EMPTY_GRID} --to 1,2 --format directions`, "RDR", 0, /^right: a legal path of 3 moves/],
  [`bfs ${EMPTY_GRID} --to 1,2 --format directions`, "['right', 'down', 'right']", 0, /^right/],
  [`bfs ${EMPTY_GRID} --to 1,2 --format directions`, "E -> S -> E", 0, /^right/],
  [`bfs ${EMPTY_GRID} --to 1,2 --format directions`, ">v>", 0, /^right/],
  [`astar ${EMPTY_GRID} --diagonal --format directions`, "R DR", 0, /cost 2.414214/],
  [`bfs ${EMPTY_GRID} --to 0,2 --format directions`, "DRRU", 1, /^wrong: .* takes 4 moves, and the minimum is 2/],
  [`dfs ${EMPTY_GRID} --to 0,2 --format directions`, "DRUR", 0, /dfs does not guarantee a shortest path/],
  [`astar ${EMPTY_GRID} --turn-cost 5 --format directions`, "RDR", 1, /costs 13, and the minimum is 8/],
  [`bfs ${EMPTY_GRID} --to 0,2 --within 1 --format directions`, "RR", 1, /--within 1/],
  [`dfs ${EMPTY_GRID} --format directions`, "DD", 1, /move 2, D, from 1,0 to 2,0 leaves the grid/],
  ["astar m.txt --diagonal --format directions", "DR UR", 1, /move 1.*corner/],
  ["astar m.txt --format coords", "0,0\n0,1\n0,2\n", 1, /move 1 .* 0,1 is a wall/],
  ["astar m.txt --format coords", "path = [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]", 0, /^right/],
  ["astar m.txt --format coords", "0,0\n1,0\n", 1, /ends at 1,0/],
  ["astar m.txt --format coords", "0 0\n0 1\n1 1\n2 1\n2 0\n", 1, /COL,ROW/],
  ["astar m.txt --format coords", "0,2 1,2 1,1 1,0 0,0", 1, /reversed/],
  ["astar m.txt --format coords", "1,1 2,1 2,2 2,3 1,3", 1, /1-based/],
  ["astar m.txt --format coords", "", 1, /has no path, but there is one of 4 moves/],
  ["astar m.txt --format waypoints", "0,0\n1,0\n1,2\n0,2\n", 0, /4 moves/],
  ["astar disconnected.txt --format directions", "-1\n", 0, /no path/],
  ["astar disconnected.txt --format directions", "\ufeff\r\n", 0, /no path/],
  ["astar disconnected.txt", "0 0 0\n", 0, /no path/],
  [`astar ${EMPTY_GRID}`, "1 1 0\n0 1 1\n", 0, /a shortest path/],
  [`astar ${EMPTY_GRID}`, "1 1 1\n0 1 1\n", 1, /but also/],
  [`astar ${EMPTY_GRID}`, "0 0 0\n1 0 1\n", 1, /as far as 1,0, and one continues to 1,1/],
  [`astar ${EMPTY_GRID}`, "0 1 2\n1 2 3\n", 1, /--show steps/],
  [`dfs ${EMPTY_GRID}`, "0 1 1\n0 0 1\n", 1, /0,1 has value 1; expected 0.*would be right with --order RDUL/],
  [`dfs ${EMPTY_GRID} --order RDLU`, "0 1 1\n0 0 1\n", 0, /^right/],
  [`astar ${EMPTY_GRID} --show best`, "0 1 1\n1 1 1\n", 0, /^right/],
  ["bfs m.txt", "[[0, -1, 4], [1, 2, 3]]", 0, /start counts as 0/],
  ["bfs m.txt", "{{1, 0, 5}, {2, 3, 4}}", 0, /start counts as 1/],
  ["bfs m.txt", "0 1 2\n1 2 3\n", 1, /0,1 has value 1, but 0,1 is a wall/],
  ["bfs m.txt", "0 -1 -1\n1 2 3\n", 1, /0,2 has value -1; expected 4/],
  ...["nan", "999", "1e9", "2147483647", "9223372036854775807", "1.79769e+308", "None"].flatMap((sentinel) => [
    ["bfs m.txt", `0 ${sentinel} 4\n1 2 3\n`, 0, /^right/],
    ["bfs disconnected.txt --print moves", sentinel, 0, /^right/],
  ]),
  ["bfs m.txt", "0 7 4\n1 2 3\n", 1, /is a wall/],
  ["bfs m.txt", "0 -1 999\n1 2 3\n", 1, /0,2 has value 999; expected 4/],
  ["dijkstra disconnected.txt --cost E=5000 --open '#' --to 0,1", "0 1 999\n", 1, /0,2 has value 999; expected 5001/],
  ["bfs m.txt", "0 -9 4\n1 2 3\n", 1, /--unreached/],
  ["bfs m.txt --unreached -9", "0 -9 4\n1 2 3\n", 0, /^right/],
  ["dijkstra small.txt --weights --to 0,2 --print cost", "9.9e-03", 1, /expected 0.0025 for/],
  ["dijkstra small.txt --weights --to 0,2 --print cost", "2.5E-3", 0, /^right/],
  ["dijkstra small.txt --weights", "0.0e+00 1.0e-03 9.9e-03 1.414e+03", 1, /0,2 has value 9.9e-03/],
  ["dijkstra small.txt --weights", "0.0e+00 1.0e-03 2.5e-03 1.414e+03", 0, /^right/],
  ["dijkstra small.txt --weights", "0.0e+00 1.0e-03 2.5e-03 1.4140e+03", 1, /0,3/],
  ["dijkstra large.txt --weights --to 0,1 --print cost", "1000000000005", 1, /expected 1000000000000 for/],
  ["dijkstra large.txt --weights", "0,1000000000005", 1, /0,1/],
  ["dijkstra large.txt --weights", "0,1e12", 0, /^right/],
  [`bfs ${EMPTY_GRID} --to 1,2`, "1 1 1\n0 0 1\n", 1, /would be right with --show path\./],
  [`bfs ${EMPTY_GRID}`, "1 3 5\n2 4 6\n", 1, /would be right with --show order\./],
  [`bfs ${EMPTY_GRID}`, "1 2 4\n3 5 6\n", 1, /would be right with --show order --order RDUL\./],
  [`bfs ${EMPTY_GRID} --to 1,2 --print moves`, "4", 1, /would be right with --count-start\./],
  [`bfs ${EMPTY_GRID} --to 1,2 --print moves --count-start`, "3", 1, /would be right without --count-start\./],
  ["astar weights.txt --weights --print cost", "7", 1, /would be right with --count-start\./],
  ["dijkstra weights.txt --weights --from 0,0:0,1", "5 9\n6 7\n", 1, /would be right with --count-start\./],
  ["astar --cost .=0 open.txt", "0 1 1\n1 1 1\n1 1 1\n", 0, /^right/],
  ["bfs --rows 2 --cols 4 --from 1,3", "7 6 3 2\n6 5 2 1\n", 1, /1,1 has value 5; expected 3/],
  [`bfs ${EMPTY_GRID} --to 0,1`, "1 2 3\n2 3 4\n", 0, /^right/],
  [`bfs ${EMPTY_GRID} --to 0,1`, "1 2 0\n0 0 0\n", 0, /^right/],
  [`bfs ${EMPTY_GRID}`, "1 2\n2 3\n3 4\n", 1, /3 x 2.*transposed/],
  [`bfs ${EMPTY_GRID} --show order`, "1 2 4\n3 5 6\n", 1, /0,1 has value 2; expected 3.*--order/],
  [`bfs ${EMPTY_GRID} --show count`, "1 1 1\n1 2 4\n", 1, /1,2 has value 4; expected 3/],
  [`dijkstra ${EMPTY_GRID} --diagonal`, "0.00 1.00 2.00\n1.00 1.40 2.40\n", 1, /1,1 has value 1.40; expected/],
  [`astar ${EMPTY_GRID} --from 0,0 --from 1,1 --show cost`, "inf inf inf\ninf 0 1\n", 0, /^right/],
  ["dijkstra --rows 1 --cols 3 --from 0,0 --from 0,2 --show order", "2 3 1\n", 0, /^right/],
  ["bfs m.txt --unreached 1.79769e+308", "0 1.79769e+308 4\n1 2 3\n", 0, /^right/],
  [`bfs ${EMPTY_GRID} --to 1,2 --print count`, "3.0\n", 0, /^right/],
  [`dfs ${EMPTY_GRID} --moves D,R`, "0 1 1\n0 0 1\n", 1, /would be right with --moves R,D/],
  [
    `astar ${EMPTY_GRID} --format json`,
    '{"cost": 3, "path": [[0,0],[0,1],[1,1],[1,2]], "matrix": [[0,1,0],[0,1,1]]}',
    0,
    /^right/,
  ],
  [
    `astar ${EMPTY_GRID} --format json`,
    '{"path": [[0,0],[1,1],[1,2]], "matrix": [[0,1,0],[0,1,1]]}',
    1,
    /not one of the moves/,
  ],
  [
    `astar ${EMPTY_GRID} --format json`,
    '{"matrix": [[0,1,0],[0,1,1]], "cost": 9}',
    1,
    /expected 3 for "cost", but got 9/,
  ],
  [`dijkstra ${EMPTY_GRID} --diagonal`, "0 1 2\n1 1.41 2.41\n", 0, /^right/],
  [`dijkstra ${EMPTY_GRID} --diagonal`, "0 1 2\n1 1 2\n", 1, /1,1 has value 1; expected 1.414214/],
  [
    "dijkstra --rows 2 --cols 11 --diagonal",
    `0 1 2 3 4 5 6 7 8 9 10\n1 ${[1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => `${n}.41421`).join(" ")} 10.4142`,
    0,
    /^right/,
  ],
  ["dijkstra weights.txt --weights", "5 14\n6 7\n", 0, /start counts as 5/],
  [`dijkstra ${EMPTY_GRID} --show order`, "1 2 4\n3 5 6\n", 0, /^right/],
  [`dijkstra ${EMPTY_GRID} --show order`, "1 2 3\n4 5 6\n", 1, /1,0 has value 4; expected 3/],
  ["astar --rows 1 --cols 4 --show cost", "0 -1 -1 3", 1, /0,1 has value -1; expected 1/],
  ["astar --rows 2 --cols 2 --show cost", "0 1\n-1 2", 0, /^right/],
  ["dfs --rows 1 --cols 3 --format directions", "R->L->R->R", 0, /revisits 0,0/],
  ["bfs --rows 1 --cols 3", "[(0,0),(0,1),(0,2)]", 1, /--format coords/],
  ["astar --rows 11 --cols 11 --diagonal --print cost", "0e2", 1, /expected 14.142136 for/],
  [`dijkstra ${EMPTY_GRID} --diagonal`, "0 1 2\n1 1e0 0e2\n", 1, /1,1 has value 1e0/],
  ["bfs --rows 1 --cols 2 --to 0,1 --print moves", "true", 1, /expected 1 for/],
  ["bfs --rows 1 --cols 2 --to 0,1", '{"found": false, "matrix": [[1,2]]}', 1, /expected true for "found"/],
  ["bfs --rows 1 --cols 1200 --block 0,5 --to 0,-1 --print moves", "1199", 1, /expected inf for/],
  ["bfs --rows 1 --cols 1200 --block 0,5 --to 0,-1 --print moves", "999", 0, /is inf/],
  ["bfs --rows 1 --cols 1200 --block 0,1100", Array.from({ length: 1200 }, (_, col) => col).join(" "), 1, /is a wall/],
  ["bfs --rows 1 --cols 3 --wrap --to 0,2 --format coords", "0,0 0,98", 1, /0,98 is outside/],
  ["astar --rows 1 --cols 3 --to 0,1 --show order", "1 2 1", 1, /does not visit/],
  ["astar --rows 1 --cols 3 --to 0,1 --show order", "1 2 3", 0, /^right/],
  ["greedy --rows 1 --cols 4 --block 0,2 --to 0,1 --show steps", "1 2 0 4", 1, /does not visit/],
  ["bfs m.txt --print moves", "4\n", 0, /^right/],
  ["bfs m.txt --print moves", "5\n", 1, /expected 4 .* got 5/],
  ["bfs disconnected.txt --print moves", "-1\n", 0, /is inf/],
  [`astar ${EMPTY_GRID} --diagonal --print cost`, "2.41\n", 0, /^right/],
])("%s checks the answer %j", async (args, answer, status, verdictPattern) => {
  expect(await runInProcess(`${args} --check -`, answer, { files: MAP_FILES })).toMatchObject({
    status,
    stdout: expect.stringMatching(verdictPattern),
    stderr: "",
  });
});

const SQUARE_PATH = '"path": [[0,0],[0,1],[1,1]]';
const TIED_COSTS = "dijkstra tie.txt --weights --to 0,2";
const TIED_MATRIX = '"matrix": [[0,3,4],[1,2,3]]';

test.each([
  ["astar --rows 2 --cols 2", `{${SQUARE_PATH}, "found": true, "moves": 2, "cost": 2}`, 0, /^right/],
  ["astar --rows 2 --cols 2", `{${SQUARE_PATH}, "found": false}`, 1, /expected true for "found"/],
  ["astar --rows 2 --cols 2", `{${SQUARE_PATH}, "found": null}`, 1, /expected true for "found"/],
  ["astar --rows 2 --cols 2", `{${SQUARE_PATH}, "moves": 3}`, 1, /expected 2 for "moves"/],
  ["astar --rows 2 --cols 2", `{${SQUARE_PATH}, "matrix": [[0,0],[1,1]]}`, 1, /different paths/],
  ["bfs --rows 2 --cols 2 --to 1,1", `{${SQUARE_PATH}, "cost": 99}`, 1, /expected 2 for "cost"/],
  ["dfs --rows 2 --cols 2", '{"path": [[0,0],[0,1],[0,0],[0,1],[1,1]], "moves": 4, "cost": 4}', 0, /^right/],
  ["dfs --rows 2 --cols 2", '{"path": [[0,0],[0,1],[0,0],[0,1],[1,1]], "moves": 2}', 1, /expected 4 for "moves"/],
  ["dfs --rows 2 --cols 2", '{"matrix": [[0,0],[1,1]], "cost": 3}', 1, /expected 2 for "cost"/],
  ["astar disconnected.txt", '{"found": false, "moves": null, "cost": -1, "path": null}', 0, /no path/],
  ["astar disconnected.txt", '{"found": true, "path": null}', 1, /expected false for "found"/],
  ["astar disconnected.txt", '{"moves": 2, "path": []}', 1, /expected inf for "moves"/],
  ["bfs --rows 1 --cols 2", '{"found": null, "path": null, "matrix": [[1,2]]}', 0, /^right/],
  ["bfs --rows 1 --cols 2", '{"found": true, "matrix": [[1,2]]}', 1, /expected null for "found"/],
  ["bfs --rows 1 --cols 2", '{"cost": 1, "matrix": [[1,2]]}', 1, /expected inf for "cost"/],
  ["bfs --rows 1 --cols 2", '{"path": [[0,0],[0,1]], "matrix": [[1,2]]}', 1, /expected a target/],
  [TIED_COSTS, `{${TIED_MATRIX}, "moves": 2}`, 0, /^right/],
  [TIED_COSTS, `{${TIED_MATRIX}, "moves": 4}`, 0, /^right/],
  [TIED_COSTS, `{${TIED_MATRIX}, "moves": 3}`, 1, /expected \S+ for "moves"/],
  [`${TIED_COSTS} --show path`, '{"matrix": [[0,0,1],[1,1,1]], "moves": 4}', 0, /^right/],
  [`${TIED_COSTS} --show path`, '{"matrix": [[0,0,1],[1,1,1]], "moves": 2}', 1, /expected 4 for "moves"/],
  [`bfs ${EMPTY_GRID} --diagonal --to 0,2`, '{"matrix": [[1,2,3],[2,2,3]], "cost": 2.83}', 0, /^right/],
  [
    `bfs ${EMPTY_GRID} --diagonal --to 0,2`,
    '{"matrix": [[1,2,3],[2,2,3]], "cost": 2.41}',
    1,
    /expected \S+ for "cost"/,
  ],
])("%s checks every field of %s", async (args, answer, status, verdictPattern) => {
  expect(await runInProcess(`${args} --format json --check -`, answer, { files: MAP_FILES })).toMatchObject({
    status,
    stdout: expect.stringMatching(verdictPattern),
  });
});

describe("several answer files", () => {
  const command = "gridsearch bfs --rows 1 --cols 2";
  const answers = { bad: "1 5\n", good: "1 2\n", empty: "" };

  test.each([
    ["--check good --check -", 0, /^good: right.*\nstdin: right.*\n$/],
    ["--check bad --check good", 1, /^bad: wrong.*\ngood: right.*\n$/],
    ["--check absent --check empty --check bad", 2, /^absent: error.*\nempty: error.*\nbad: wrong.*\n$/],
  ])("%s prints a line per file, and exits %d", (args, status, pattern) => {
    const result = runShell(`${command} ${args}`, { files: answers, input: "0 1" });
    expect(result).toMatchObject({ status, stdout: expect.stringMatching(pattern) });
    expect(result.stderr).toMatch(status === 2 ? /^gridsearch: 2 of 3 files/ : /^$/);
  });

  test("a directory expands to its non-hidden files in name order, with control characters escaped", () => {
    const setup = "mkdir -p d/sub; cp good d/b; cp bad d/$'a\\n'; cp bad d/.hidden";
    expect(runShell(`${setup}; ${command} --check d/`, { files: answers })).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^d\/a\\u\{a\}: wrong.*\nd\/b: right.*\n$/),
    });
  });

  test.each([
    ["--check - --check -", /stdin holds only one/],
    ["--check good --check bad -o good", /overwrite/],
    ["--check . -o good", /overwrite/],
    ["--check d", /no files/],
  ])("rejects %s", (args, message) => {
    expectUsageError(runShell(`mkdir d; ${command} ${args}`, { files: answers }), message);
  });
});

test.each([
  ["bfs m.txt --format json --check -", '{"found": true, "moves": 4}', /neither "path" nor "matrix"/],
  ["bfs m.txt --format json --check -", '{"path": null, "matrix": null}', /"matrix" is "null"/],
  ["bfs m.txt --flood --format json --check -", '{"path": null}', /needs "matrix"/],
  ["bfs m.txt --print moves --check -", Buffer.from("\x93NUMPY", "latin1"), /checked as a matrix/],
  ["bfs m.txt --check -", "DRRU", /--format directions/],
  ["bfs --check -", "", /both come from stdin/],
  ["bfs m.txt --check - --show next", "", /--check does not support/],
  ["bfs m.txt --check - --format directions", "YES\nDRRU", /"YES" is not a move/],
  ["bfs m.txt --check - --format coords", "0,0 1", /pairs/],
  ["bfs m.txt --check disconnected.txt -o disconnected.txt", "", /overwrite/],
])("rejects %s", async (args, answer, message) => {
  expectUsageError(await runInProcess(args, answer, { files: MAP_FILES }), message);
});

test("counts are compared to the last digit", () => {
  const createPipeline = (filter) =>
    `gridsearch bfs --rows 40 --cols 40 --show count ${filter}| gridsearch bfs --rows 40 --cols 40 --show count --check -`;
  expect(runShell(createPipeline("")).status).toBe(0);
  expect(runShell(createPipeline("| sed '$s/0$/1/' ")).stdout).toMatch(
    /^wrong: 39,39 has value 27217014869199032015601/,
  );
});

test("at a terminal, the incorrect cell is highlighted in the matrix", async () => {
  expect(
    await captureTerminalOutput(`printf '1 2 3\\n2 4 4\\n' | gridsearch bfs ${EMPTY_GRID} --check - --no-color`),
  ).toContain("1 | 2 [4] 4");
});

test("the jps output for several starts passes the check", () => {
  const command = "gridsearch jps m --show steps";
  expect(
    runShell(`${command} | ${command} --check -`, { files: { m: "E#...\n#S.#S\n...#.\n.....\n" } }).stdout,
  ).toMatch(/^right/);
});

describe("with --world", () => {
  const options = { files: { m: "ncols 3\nnrows 1\nxllcorner 100\nyllcorner 200\ncellsize 10\n0 0 0\n" } };
  const runSearch = async (args, input = "") =>
    (await runInProcess(`bfs m --world --from 105,205 ${args}`, input, options)).stdout;

  test("--within and --to are in world units", async () => {
    expect(await runSearch("--within 10")).toBe("1 2 0\n");
    expect(await runSearch("--to 125,205 --print count")).toBe("1\n");
  });

  test("a submitted path and its verdict are in world units", async () => {
    const args = "--to 125,205 --format coords --check -";
    expect(await runSearch(args, "101,201 115,205 125.5,205")).toMatch(/^right: .* cost 20/);
    expect(await runSearch(args, "105,205 125,205")).toMatch(/^wrong: move 1 from 105,205 to 125,205/);
  });
});

test.each([
  ["", "", /the answer is empty/],
  ["", "\ufeff\r\n", /the answer is empty/],
  ["--format directions", Buffer.from("\ufeffRRD", "utf16le"), /UTF-16/],
])("the error for an unreadable answer names its cause: %s", async (args, answer, message) => {
  expectUsageError(await runInProcess(`astar ${EMPTY_GRID} ${args} --check -`, answer), message);
});
