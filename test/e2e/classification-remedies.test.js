import { expect, test } from "vitest";
import { expectUsageError, runInProcess, toLines } from "../support/command.js";

test("openings in a border of numbers do not end a flood fill from a given start", async () => {
  const { stdout } = await runInProcess("bfs --from 0,1 --format json", toLines("1 0 1 1/1 0 0 1/1 1 0 1"));
  expect(stdout).toContain('"found":null');
});

const TILED_MAP = JSON.stringify({
  type: "map",
  orientation: "orthogonal",
  width: 3,
  height: 2,
  layers: [
    { type: "tilelayer", name: "sky", width: 3, height: 2, data: [9, 9, 9, 9, 9, 9] },
    { type: "tilelayer", name: "level", width: 3, height: 2, data: [4, 5, 4, 4, 4, 4] },
  ],
});

test("one message covers a Tiled map's layer, walls and endpoints", async () => {
  expectUsageError(
    await runInProcess("astar", TILED_MAP),
    /--layer NAME.*"level" \(tiles 4,5\).*--walls ID.*--from ROW,COL.*--to ROW,COL/,
  );
  expect((await runInProcess("astar --layer level --walls 5 --to 0,2 --print moves", TILED_MAP)).stdout).toBe("4\n");
});

// Each solution lists options that the first message must contain, and the moves that they give together.
test.each([
  [
    "a door named E",
    "--keys",
    "S.e#E/...##/.....",
    [
      [["--to E"], "inf"],
      [["--to 2,4"], "6"],
    ],
  ],
  [
    "two keys",
    "--keys",
    "..s/.../.e.",
    [
      [["--from s", "--to e"], "3"],
      [["--from 0,0", "--to 2,2"], "4"],
    ],
  ],
  ["markers listed as floor", "--open .,S,E", ".S#/.E.", [[["--from S", "--to E"], "1"]]],
  ["a waypoint named A", "--visit A", "..A/.E.", [[["--from 0,0"], "4"]]],
  ["heights", "--climb :1", "abc/fed", [[["--to e"], "4"]]],
  ["the start as the target", "--to S", "..S/E..", [[["--from 0,0"], "2"]]],
  ["one tree and two openings", "--walls T", "#..##/#.T.#/#...#/###.#", [[["--from 0,1:0,2", "--to 3,3"], "5"]]],
  [
    "a second wall value",
    "--walls 2 --to 0,2",
    "0,1,0/0,1,2/0,0,0",
    [
      [["--walls 1"], "inf"],
      [["--open 1"], "2"],
    ],
  ],
  ["water, X and a player", "--walls '~'", "PXG/.X./~..", [[["--open P,X", "--from P --to G"], "2"]]],
  ["a so_long level", "", "11111/1P0C1/101E1/11111", [[["--from P", "--open 0,P,C"], "3"]]],
  ["a so_long level with walls", "--walls 1", "11111/1PCE1/11111", [[["--from P"], "2"]]],
  ["a Pac-Man layout", "", "%%%%%/%P.o%/%.%G%/%%%%%", [[["--from P", "--to G", "--open .,P,o"], "3"]]],
  ["a Sokoban level", "--walls '#'", "#####/#@ $#/#####", [[["--from @", "--to '$'"], "2"]]],
  ["a robot and a flag", "--walls '#'", ".R./.#./F..", [[["--from R", "--to F"], "3"]]],
  ["a table with #", "", "1 # 2/S 2 E", [[["--open 2"], "2"]]],
  ["water and a treasure", "", "S~./.~X/...", [[["--open '.,~'", "--to X"], "3"]]],
])("the remedies in the first error message solve %s", async (_, options, map, solutions) => {
  const command = `astar --print moves ${options}`;
  const rejection = await runInProcess(command, toLines(map));
  expectUsageError(rejection, /add /);
  for (const [remedies, expectedMoves] of solutions) {
    for (const remedy of remedies) expect(rejection.stderr).toContain(remedy);
    expect((await runInProcess(`${command} ${remedies.join(" ")}`, toLines(map))).stdout).toBe(`${expectedMoves}\n`);
  }
});
