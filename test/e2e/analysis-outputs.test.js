import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { expectUsageError, runCommand, runInProcess, runJsonInProcess, toLines } from "../support/command.js";

test.each([
  ["regions", ".#.#.\n...#.\n", "1 0 1 0 2/1 1 1 0 2"],
  ["regions --format csv --wrap", ".#.\n", "1,0,1"],
  ["regions --print count", "##\n##\n", "0"],
  ["regions --print largest", "##\n##\n", "0"],
  ["regions --walls 0 --moves king --print largest", "1 0 1\n0 1 0\n", "3"],
  ["regions --same", "AAB\nSXB\nAEE\n", "1 1 2/3 4 2/5 6 6"],
  ["regions --climb -1:1", "1 2 9\n4 3 8\n", "1 1 2/1 1 2"],
  ["regions --agent-size 2", "...#..\n......\n", "1 1 0 0 2 0/0 0 0 0 0 0"],
  [
    "regions --same --format table",
    "ab\naa\n",
    "id\tcells\tperimeter\tfirst\tedge\tvalue/1\t3\t8\t0,0\tyes\ta/2\t1\t4\t0,1\tyes\tb",
  ],
  ["bfs --show count", "...\n.#.\n...\n", "1 1 1/1 0 1/1 1 2"],
  ["bfs --show count", "SE.\n...\n", "1 1 1/1 2 3"],
  ["dijkstra --rows 40 --cols 40 --to -1,-1 --print count", "", "27217014869199032015600"],
  ["dijkstra --rows 3 --cols 3 --turn-cost 5 --to 2,2 --print count", "", "2"],
  ["bfs --climb 1:1 --from 0 --to 9 --print count", "012345\n123456\n234987\n", "6"],
  ["dijkstra --show source", "S..#\n##.#\n...S\n", "1 1 1 0/0 0 2 0/2 2 2 2"],
  ["bfs --rows 1 --cols 4 --from 0,3 --from 0,0 --show source", "", "2 2 1 1"],
  ["bfs --show next", "#E#.\n..##\n", "# * # ./R U # #"],
  ["bfs --show next --one-way", "E>.\n...\n", "* R D/U L L"],
  ["dijkstra --weights --to 0,0 --to 0,3 --show next --format csv", "9 1 1 1\n", "*,R,R,*"],
  ["astar --print moves", "S#E\n...\n", "4"],
  ["astar --print cost --diagonal", "S.\n.E\n", "1.414214"],
  ["bfs --print visited", "S.E.\n", "3"],
  ["bfs --print farthest", "SE..\n", "3"],
  ["dijkstra --weights --print farthest", "1 5 2\n", "7"],
  ["dfs --print unreached", "SE#..\n", "2"],
  ["bfs --show cost --unreached -1", "..#.\n", "0 1 -1 -1"],
  ["bfs --unreached ∞", "..#.\n", "1 2 ∞ ∞"],
  ["dijkstra --diagonal --unreached unreachable", "..#.\n", "0 1 unreachable unreachable"],
  ["dfs --rows 5 --cols 4 --to 3,3 --format waypoints", "", "0,0/4,0/4,3/3,3"],
  ["dfs --rows 1 --cols 1 --format waypoints --smooth", "", "0,0"],
  ["astar --rows 3 --cols 6 --smooth --format waypoints", "", "0,0/2,5"],
  ["astar --smooth --format waypoints", "S#\n.E\n", "0,0/1,0/1,1"],
])("%s prints the expected output", async (args, input, expected) => {
  expect(await runInProcess(args, input)).toMatchObject({ status: 0, stdout: toLines(expected), stderr: "" });
});

test.each([
  ["--print moves", "inf"],
  ["--print cost --unreached -1", "-1"],
  ["--print count", "0"],
  ["--show next", ". # *"],
])("with no path, %s prints %s and exits 1", async (args, expected) => {
  expect(await runInProcess(`bfs ${args}`, "S#E\n")).toMatchObject({ status: 1, stdout: toLines(expected) });
});

describe("JSON output", () => {
  test("has the properties of each component", async () => {
    const { regions } = await runJsonInProcess("regions", "####\n#..#\n#.##\n####\n");
    expect(regions).toEqual([{ id: 1, cells: 3, perimeter: 8, first: [1, 1], edge: false }]);
  });

  test("has the shared value of each component with --same", async () => {
    const { regions } = await runJsonInProcess("regions --same", "7 x\n");
    expect(regions.map(({ value }) => value)).toEqual([7, "x"]);
  });

  test.each([
    ["S.E#\n", { moves: 2, visited: 3, matrix: [["R", "R", "*", "#"]] }],
    [".E\n", { found: null, matrix: [["R", "*"]] }],
  ])("has the flow field of %j", async (input, expected) => {
    expect(await runJsonInProcess("bfs --show next", input)).toMatchObject(expected);
  });

  test.each([
    ["-1", -1],
    ["inf", null],
    ["'\\'", "\\"],
  ])("encodes --unreached %s as %j", async (argument, expected) => {
    const { matrix } = await runJsonInProcess(`bfs --unreached ${argument}`, ".#\n");
    expect(matrix[0][1]).toBe(expected);
  });

  test("has every digit of a path count", async () => {
    const { stdout } = await runInProcess("bfs --rows 40 --cols 40 --show count --format json");
    expect(stdout).toContain(",27217014869199032015600]]}");
  });
});

// A row of 101 cells spans several bitset words.
test.each(["", "--diagonal --corners squeeze", "--wrap", "--moves knight", "--same --walls '#' --diagonal"])(
  "on a wide grid, the largest component equals a flood fill from its first cell: %s",
  async (rules) => {
    const { stdout } = await runInProcess("generate noise --rows 9 --cols 101 --seed 5");
    const map = stdout.replace(/[SE]/g, ".");
    const { matrix: labels, regions } = await runJsonInProcess(`regions ${rules}`, map);
    const { first } = regions.reduce((largest, region) => (region.cells > largest.cells ? region : largest));
    const { matrix: steps } = await runJsonInProcess(`bfs --flood --from ${first} ${rules.replace("--same", "")}`, map);
    const largestLabel = labels[first[0]][first[1]];
    expect(labels.flat().map((label) => label === largestLabel)).toEqual(steps.flat().map(Boolean));
  },
);

test.each([
  ["bfs --rows 2 --cols 2", "m.CSV", /^1,2\n2,3\n$/],
  ["bfs --rows 2 --cols 2 --format matrix", "m.csv", /^1 2\n2 3\n$/],
  ["regions --rows 1 --cols 2", "m.json", /^\{"rows":1/],
  ["bfs --rows 2 --cols 2 --print farthest", "m.json", /^2\n$/],
])("%s -o %s uses the format of the extension unless an option overrides it", async (args, fileName, pattern) => {
  const { cwd } = await runInProcess(`${args} -o ${fileName}`);
  expect(readFileSync(join(cwd, fileName), "utf8")).toMatch(pattern);
});

test.each([
  ["regions --moves D,R", "..\n", /reversible.*--moves/],
  ["regions --climb :1", "1 2\n", /--climb.*-1:1/],
  ["regions --one-way", ".>\n", /--one-way/],
  ["astar --show count", "SE\n", /use dijkstra/],
  ["dijkstra --cost .=0 --print count", "S.E\n", /costs 0/],
  ["bfs --print moves", "..\n", /needs a target/],
  ["bfs --show next", "..\n", /needs a target/],
  ["bfs --print farthest --to 0,1", "..\n", /--to/],
  ["bfs --print moves --format json", "SE\n", /one number/],
  ["astar --unreached -1", "SE\n", /--show steps/],
  ["bfs --unreached a,b", "SE\n", /--unreached/],
  ["astar --smooth", "SE\n", /--format waypoints/],
  ["astar --smooth --format waypoints --cost .=2", "S.E\n", /differ in cost/],
  ["astar --smooth --format waypoints --moves king", "S.E\n", /--moves/],
])("rejects %s", async (args, input, message) => {
  expectUsageError(await runInProcess(args, input), message);
});

test("a path count matrix that exceeds the heap limit is rejected before any output", () => {
  const env = { NODE_OPTIONS: "--max-old-space-size=100" };
  expectUsageError(runCommand("bfs --rows 1500 --cols 1500 --show count", "", { env }), /memory.*--print count/);
});
