import { expect, test } from "vitest";
import { expectUsageError, runCommand, runInProcess, runJson, runJsonInProcess, toLines } from "../support/command.js";

const HEIGHT_MAP = "Sabcdefg\nnmlkjihh\nopqrstuv\naaaaEyxw\n";

test.each([
  ["dijkstra --weights --moves D,R --to -1,-1 --print cost", "19111\n19191\n11191\n", "14"],
  ["bfs --rows 3 --cols 3 --moves knight", "", "1 4 3/4 0 2/3 2 5"],
  ["astar --moves knight --format directions", "S#\n##\n#E\n", "2:1"],
  ["astar --moves king --to -1,-1 --format directions", "011\n101\n110\n", "DR DR"],
  ["bfs --rows 3 --cols 3 --from 2,0 --moves D,R,U,L,UR,DL", "", "3 3 3/2 2 3/1 2 3"],
  ["dfs --rows 3 --cols 3 --moves R,D --format directions", "", "RRDD"],
  ["dfs --rows 3 --cols 3 --moves east,south --format directions", "", "RRDD"],
  ["dfs --rows 3 --cols 3 --moves NW,SE --format directions", "", "DR DR"],
  ["dfs --rows 3 --cols 3 --order ESWN --format directions", "", "RRDD"],
  ["astar --rows 1 --cols 2 --turn-cost 10 --facing north --print cost", "", "11"],
  ["astar --rows 1 --cols 7 --wrap --moves 0:3 --to 0,1 --print moves", "", "5"],
  ["astar --rows 4 --cols 4 --moves 2:1,1:2 --turn-cost 90 --print cost", "", "38.869898"],
  ["bibfs --climb :1 --print moves", HEIGHT_MAP, "27"],
  ["bfs --climb :0 --from 0,1", "3 5 6\n1 5 2\n", "2 1 0/3 2 3"],
  ["bfs --climb -0.1:0.1", "0.1 0.2 0.3 0.5\n", "1 2 3 0"],
  ["bfs --climb -1:1 --print moves", "S 7 8 E\n", "3"],
  ["bibfs --one-way --print moves", "E>S\n...\n", "4"],
  ["jps --radius 1 --to 0,6 --print moves", "...#...\n.......\n.......\n.......\n", "10"],
  ["dfs --rows 2 --cols 3 --flood", "", "1 6 5/2 3 4"],
  ["astar --weights --cost 0=0 --to 0,3 --format directions", "0 0 0 0\n0 0 0 0\n", "RRR"],
  [
    "dijkstra --weights",
    `1${" 1e15".repeat(11)}\n`,
    `0 ${[1, 2, 3, 4, 5, 6, 7, 8, 9].map((moveCount) => moveCount * 1e15).join(" ")} 1e+16 1.1e+16`,
  ],
])("%s prints the expected result", async (args, input, expectedOutput) => {
  expect(await runInProcess(args, input)).toMatchObject({ status: 0, stdout: toLines(expectedOutput), stderr: "" });
});

test("the path does not depend on --show", async () => {
  const paths = [];
  for (const show of ["cost", "steps", "order", "path", "best", "count", "source"]) {
    const { path } = await runJsonInProcess(`dijkstra --rows 4 --cols 4 --to 1,2 --show ${show}`);
    paths.push(path);
  }
  expect(new Set(paths.map(String)).size).toBe(1);
});

test("compare and batch apply --one-way", async () => {
  const entries = runJson("compare --one-way --runs 1", "E>S\n...\n");
  expect(entries.map(({ algorithm, moves }) => `${algorithm} ${moves}`).join()).toBe(
    "dfs 4,bfs 4,bibfs 4,dijkstra 4,astar 4,greedy 4",
  );
  expect(
    (await runInProcess("batch m - --one-way", `${"0,2 0,0\n".repeat(3)}0,0 0,2\n`, { files: { m: ".>.\n" } })).stdout,
  ).toMatch(/inf\n0\t0\t0\t2\t2\t2\n$/);
});

test("--nearest among a million targets on a wrapped grid fits in a 32 MB heap", () => {
  const args = "bfs --rows 1000 --cols 1000 --block 0,1:-1,-1 --to 0,1:-1,-1 --wrap --nearest --print moves";
  expect(runCommand(args, "", { env: { NODE_OPTIONS: "--max-old-space-size=32" } })).toMatchObject({
    status: 1,
    stdout: "0\n",
  });
});

test.each([
  ["jps --moves knight", /use dijkstra or astar/],
  ["jps --one-way", /use dijkstra or astar/],
  ["bfs --moves D,R --diagonal", /--diagonal/],
  ["bfs --moves D,D", /distinct comma-separated moves/],
  ["bfs --moves 0:0", /--moves/],
  ["bfs --moves D,R,U,L,DR,UR,UL,DL,2:2", /up to 8/],
  ["bfs --climb 2:1", /MIN:MAX/],
  ["bfs --climb 1", /MIN:MAX/],
  ["bfs --radius 1 --agent-size 2", /keep one/],
  ["bfs --radius 1 --block 1,0", /0,0 has no clearance.*--radius/],
])("%s is rejected", async (args, expectedMessage) => {
  expectUsageError(await runInProcess(args, "S.E\n...\n"), expectedMessage);
});
