// Every option has a map on which it changes the result, so a command that ignores an option fails here.
import { expect, test } from "vitest";
import { PROBLEM_OPTION_GROUPS } from "../../src/cli/options/moves.ts";
import { getLongFlag } from "../../src/cli/options/spec.ts";
import { runInProcess, runJsonInProcess, toLines } from "../support/command.js";

const PILLAR_MAP = "...../..#../...../.....";

/** Columns: option, other options, map, target, least cost from 0,0 without the option, and with it. */
const COST_CASES = [
  ["--block 0,1", "", ".../...", "0,2", 2, 4],
  ["--walls 7", "--weights", "1 7 1/9 9 9", "0,2", 8, 28],
  ["--open o", "--open .", ".o./...", "0,2", 4, 2],
  ["--weights", "--walls 9", "2 3 4", "0,2", 2, 7],
  ["--cost .=3", "", "...", "0,2", 2, 6],
  ["--skip 1", "", ".../.#./...", "0,2", 2, 4],
  ["--min-wall-width 2", "", "P1 3 2/0 1 0/0 0 0", "0,2", 4, 2],
  ["--diagonal", "", "../..", "1,1", 2, Math.SQRT2],
  ["--corners cut", "--diagonal", ".#/..", "1,1", 2, Math.SQRT2],
  ["--corners squeeze", "", ".#/#.", "1,1", null, Math.SQRT2],
  ["--moves knight", "", ".../...", "1,2", 3, 1],
  ["--wrap", "", "....", "0,3", 3, 1],
  ["--climb :1", "--weights", "1 3/1 2", "0,1", 3, 6],
  ["--agent-size 2", "", PILLAR_MAP, "0,3", 3, 7],
  ["--radius 1", "", PILLAR_MAP, "0,3", 3, 11],
  ["--one-way", "--open '.,<'", ".<./...", "0,2", 2, 4],
  ["--step-cost mean", "--weights", "1 3", "0,1", 3, 2],
  ["--turn-cost 5", "", "../..", "1,1", 2, 7],
  ["--facing up", "--turn-cost 5", "..", "0,1", 1, 6],
  ["--within 1", "", "...", "0,2", 2, null],
  ["--breaks 1", "", ".#.", "0,2", null, 2],
  ["--straight :1", "", ".../...", "0,2", 2, 4],
  ["--slide", "", "...", "0,1", 1, null],
  ["--visit 0,2", "", "...", "0,1", 1, 3],
  ["--keys", "--open .,a,A", ".A./a##", "0,2", 2, 4],
  ["--portals o", "--open .,o", "o..o", "0,3", 3, 1],
];

const WORLD_MAP = "ncols 3/nrows 1/xllcorner 0/yllcorner -5/cellsize 10/1 1 1";
const WORLD_PILLAR_MAP = "ncols 5/nrows 2/xllcorner 0/yllcorner 0/cellsize 10/NODATA_value 9/1 1 1 1 1/1 1 1 1 9";

/** Columns: option, command, map, output without the option, and with it. */
const OUTPUT_CASES = [
  ["--rows 2", "bfs --rows 1 --cols 2", "", "1 2", "1 2/2 3"],
  ["--cols 3", "bfs --rows 1 --cols 2", "", "1 2", "1 2 3"],
  ["--layer b", "bfs", '{"grid":[[0,0]],"b":[[0,0,0]]}', "1 2", "1 2 3"],
  ["--input-format chars", "bfs --open '0, '", "0 0", "1 2", "1 2 3"],
  ["--from 0,2", "bfs", "S..", "1 2 3", "3 2 1"],
  ["--to 0,1", "bfs --print moves", "S.E", "2", "1"],
  ["--flood", "bfs --show steps", "SE.", "1 2 0", "1 2 3"],
  ["--world", "dijkstra --weights --from 0,0", WORLD_MAP, "0 1 2", "0 10 20"],
  ["--radius 15", "bfs --weights --world --from 5,15", WORLD_PILLAR_MAP, "1 2 3 4 5/2 3 4 5 0", "1 2 3 0 0/2 3 4 0 0"],
  ["--within 10", "bfs --weights --world --from 5,0", WORLD_MAP, "1 2 3", "1 2 0"],
  ["--within 1", "bfs", "...", "1 2 3", "1 2 0"],
  ["--nearest", "bfs --print moves", "S.#E", "inf", "1"],
  ["--revisit-start", "dfs --format directions", "SE/.#", "R", "DUR"],
  ["--order RDLU", "dfs --format directions", "S./.E", "DR", "RD"],
  ["--order RDLU", "bfs --format directions", "S./.E", "DR", "RD"],
  ["--show order", "bfs", "../..", "1 2/2 3", "1 3/2 4"],
  ["--format csv", "bfs", "..", "1 2", "1,2"],
  ["--print farthest", "bfs", "SE.", "1 2 0", "2"],
  ["--unreached -1", "bfs", ".#", "1 0", "1 -1"],
  ["--unreached -1", "bfs --print moves", "S#E", "inf", "-1"],
  ["--count-start", "bfs --print moves", "S.E", "2", "3"],
  ["--count-start", "dijkstra --weights --to 0,1 --print cost", "5 3", "3", "8"],
  ["--smooth", "bfs --format waypoints", "S./.E", "0,0/1,0/1,1", "0,0/1,1"],
  ["--diagonal", "paths --print count", "S./.E", "2", "5"],
  ["--corners squeeze", "paths --print count", "S#/#E", "0", "1"],
  ["--moves D,R", "paths --print count", "S../.../..E", "12", "6"],
  ["--wrap", "paths", "S.E", "RR", "RR/L"],
  ["--climb :1", "paths --weights --to 0,1", "1 3/1 2", "DRU/R", "DRU"],
  ["--agent-size 2", "paths --print count", "SE./...", "3", "1"],
  ["--radius 1", "paths --print count", "SE./..#", "2", "1"],
  ["--one-way", "paths --open '.,<'", "S</.E", "DR/RD", "DR"],
  ["--order RDLU", "paths", "S./.E", "DR/RD", "RD/DR"],
  ["--cover", "paths", "SE/..", "DRU/R", "DRU"],
  ["--within 2", "paths", "SE/..", "DRU/R", "R"],
  ["--flood", "paths --print count", "SE.", "1", "3"],
  ["--corners squeeze", "regions", ".#/#.", "1 0/0 2", "1 0/0 1"],
  ["--moves 0:2,0:-2", "regions", "...", "1 1 1", "1 2 1"],
  ["--wrap", "regions", ".#.", "1 0 2", "1 0 1"],
  ["--climb -1:1", "regions --weights", "1 2 4", "1 1 1", "1 1 2"],
  ["--agent-size 2", "regions", "../..", "1 1/1 1", "1 0/0 0"],
  ["--radius 1", "regions", "..#", "1 1 0", "1 0 0"],
  ["--same", "regions --open a,b", "aab", "1 1 1", "1 1 2"],
];

/** By command, a function that returns the least cost from 0,0 to `target`, or null if there is no path. */
const COST_QUERIES = {
  astar: async (options, map, target) =>
    (await runJsonInProcess(`astar --from 0,0 --to ${target} ${options}`, map)).cost,
  batch: async (options, map, target) =>
    (await runJsonInProcess(`batch m - ${options}`, `0,0 ${target}\n`, { files: { m: map } })).cost,
  compare: async (options, map, target) =>
    (await runJsonInProcess(`compare --algorithms dijkstra --runs 1 --from 0,0 --to ${target} ${options}`, map))[0]
      .cost,
};

const matchCost = (cost) => (cost === null ? null : expect.closeTo(cost, 5));

test.each(COST_CASES)(
  "%s changes the least cost in a search, in batch and in compare",
  async (option, otherOptions, map, target, costWithout, costWith) => {
    expect(costWith).not.toBe(costWithout);
    expect(await COST_QUERIES.astar(otherOptions, toLines(map), target)).toEqual(matchCost(costWithout));
    for (const [command, queryCost] of Object.entries(COST_QUERIES)) {
      expect(await queryCost(`${otherOptions} ${option}`, toLines(map), target), command).toEqual(matchCost(costWith));
    }
  },
);

test.each(OUTPUT_CASES)("%s changes the output of %s", async (option, command, map, outputWithout, outputWith) => {
  expect(outputWith).not.toBe(outputWithout);
  expect(await runInProcess(command, toLines(map))).toMatchObject({ stdout: toLines(outputWithout) });
  expect(await runInProcess(`${command} ${option}`, toLines(map))).toMatchObject({ stdout: toLines(outputWith) });
});

test("every option that defines a search problem has a case", () => {
  const testedFlags = [...COST_CASES, ...OUTPUT_CASES].map(([option]) => option.split(" ")[0]);
  const flags = Object.values(PROBLEM_OPTION_GROUPS).flatMap(Object.values).map(getLongFlag);
  expect(flags.filter((flag) => !testedFlags.includes(flag))).toEqual([]);
});
