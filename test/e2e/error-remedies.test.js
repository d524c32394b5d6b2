// Following the remedy in an error message must give the correct result.
import { expect, test } from "vitest";
import { expectUsageError, runCommand, runInProcess, runJsonInProcess, toLines } from "../support/command.js";

/** Runs the command in-process, unless `args` has a backslash escape, which needs a shell. */
const runWithQuoting = (args, input) => (args.includes("\\") ? runCommand(args, input) : runInProcess(args, input));

// Each row has a command, a map, a pattern for the option to copy from the message, the expected output, and optionally
// a value to append to the option.
test.each([
  ["astar --print moves", "S.#./..#X/....", /--to X/, "6"],
  ["astar --print moves", "S.#./..#X/....", /--to \d,\d/, "5"],
  ["bfs", "S.X", /--flood/, "1 2 0"],
  ["astar --print moves --open '*'", "S***/*BBB/**F*", /--to F/, "4"],
  ["bfs --print moves", "##.##/#.X.#/#...#/###.#", /--to \d,\d/, "inf"],
  ["astar --print moves", "S..F", /--to F/, "3"],
  ["bfs", "S~X./..X./....", /--walls '.*?'/, "1 0 0 8/2 3 0 7/3 4 5 6"],
  ["bfs", "S~X./..X./....", /--open '.*?'/, "1 2 0 8/2 3 0 7/3 4 5 6"],
  ["bfs", "0 2 0/0 1 0/0 0 0", /--walls \S+/, "1 0 7/2 0 6/3 4 5"],
  ["bfs", "0 -1 0/0 0 0", /--walls=\S+/, "1 0 5/2 3 4"],
  ["bfs", "S'./...", /--walls \S+/, "1 0 5/2 3 4"],
  ["dijkstra", "1 5/2 3", /--weights/, "0 5/2 5"],
  ["bfs --print moves", "o---o/|S G|/o---o", /--walls \S+/, "2"],
  ["bfs", "0,,0/0,0,0", /--walls blank/, "1 0 5/2 3 4"],
  ["bfs", "0,,0/0,0,0", /--cost blank=1/, "1 2 3/2 3 4"],
  ["bfs", "1 1/0 1", /--walls 0/, "1 2/0 3"],
  ["bfs", "2 3/1 1/2 3/.#./...", /--skip \d/, "1 0 5/2 3 4"],
  ["bfs", "2 3/1 1/0 1 0/0 0 0", /--skip \d/, "1 0 5/2 3 4"],
  ["bfs", "Level one/by nobody//.#./...", /--skip \d/, "1 0 5/2 3 4"],
  ["bfs", "Level one,,/0,1,0/0,0,0", /--skip \d/, "1 0 5/2 3 4"],
  ["bfs", "Level one/[[0,1,0],/[0,0,0]]", /--skip \d/, "1 0 5/2 3 4"],
  ["bfs", "; 17/.#./...", /--skip \d/, "1 0 5/2 3 4"],
  ["bfs", "9 9/.#./...", /--skip \d/, "1 0 5/2 3 4"],
  ["bfs", "2 3 1/0 1 0/0 0 0", /--skip \d/, "1 0 5/2 3 4"],
  ["bfs --open 0", "0,0,1/1,0,0/2,1,0", /--input-format index/, "1 0/2 3/0 4"],
  ["bfs --open 0", "0,0,1/1,0,0/2,1,0", /--input-format table/, "1 2 0/0 3 4/0 0 5"],
  ["bfs --walls 1", "1,2,3/0,1,0/0,0,0", /--input-format header/, "1 0 5/2 3 4"],
  ["dijkstra --weights", "A,B/3,4", /--input-format header/, "0 4"],
  ["bfs --walls 1", "y,0,1/0,0,1/1,0,0", /--input-format pandas/, "1 0/2 3"],
  ["bfs --walls 1", "2 2/0 1/0 0", /--input-format sized/, "1 0/2 3"],
  ["bfs --walls ,", ".,./.,.", /--input-format chars/, "1 0 0/2 0 0"],
  ["bfs", '{"a": [[0, 1, 0]], "b": [[0, 0, 0]]}', /--layer/, "1 2 3", " b"],
])("%s on %s succeeds with the remedy %s", async (args, map, remedyPattern, expectedOutput, value = "") => {
  const failure = await runInProcess(args, toLines(map));
  expectUsageError(failure, remedyPattern);
  const [remedy] = remedyPattern.exec(failure.stderr);
  expect((await runWithQuoting(`${args} ${remedy}${value}`, toLines(map))).stdout).toBe(toLines(expectedOutput));
});

test.each([
  ["2,0,1/1,0,3", "--from 2 --to 3", "RDR"],
  ["r 0 1/1 0 e", "--from r", "RDR", "--to e"],
  ["@w./.w$/...", "--from @ --to '$'", "DDRRU", "--walls w"],
  ["S.#/#.$", "--to '$'", "RDR"],
  ["S-X/X-E", "--open=-", "RDR"],
  ["x y z/0 0 1/1 0 0/1 1 0", "--input-format header", "RDRD"],
  ["S-#/#-E", "--open=-", "RDR"],
  ["3/0 0/2 1//S.#/#.#/#.E", "--skip 3", "RDDR"],
])("the message for %s suggests %s, which solves the map", async (map, remedy, expectedMoves, secondRemedy = "") => {
  const { stderr } = await runInProcess("astar", toLines(map));
  expect(stderr).toContain(remedy);
  expect(stderr).toContain(secondRemedy);
  const { stdout } = await runInProcess(`astar --format directions ${remedy} ${secondRemedy}`, toLines(map));
  expect(stdout).toBe(`${expectedMoves}\n`);
});

test.each(["S../..E//S../..E", "S../...//.../..E", "S,0/0,E//E,0/0,S", "#####/#S.E#/#####//##.##/#...#/#####"])(
  "%s is rejected as two grids",
  async (map) =>
    expectUsageError(await runInProcess("bfs", toLines(map)), /line [34] is blank, and seems to separate two grids/),
);

test.each(["S../.../...//S../..E", "S.E//S.E", "#####/#S..#//###.#/#...#/#E###/#####"])(
  "%s is read as one grid",
  async (map) => {
    const expected = await runJsonInProcess("bfs", toLines(map.replace("//", "/")));
    expect(await runJsonInProcess("bfs", toLines(map))).toEqual(expected);
  },
);

test("--moves RD is rejected, since it may be one move or two", () => {
  expectUsageError(runCommand("bfs --moves RD", ".."), /such as D,R/);
});
