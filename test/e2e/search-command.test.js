import { describe, expect, test } from "vitest";
import { ALGORITHMS } from "../../src/search/registry.ts";
import { expectUsageError, runCommand, runInProcess, runJsonInProcess, runShell, toLines } from "../support/command.js";

test.each([
  ["dfs --rows 2 --cols 3 --from 0,1 --to 0,0", "", "1 0 0/1 1 0"],
  ["dfs --rows 2 --cols 3 --from 0,1 --to 0,0 --revisit-start", "", "1 1 1/0 1 1"],
  ["dfs --rows 2 --cols 3 --mark-start", "", "1 0 0/1 1 1"],
  ["dfs --rows 2 --cols 3 --order RDLU", "", "0 1 1/0 0 1"],
  ["astar --rows 2 --cols 3 --order RDLU --format directions", "", "RRD"],
  ["astar --rows 3 --cols 4 --diagonal --to 2,2 --format directions", "", "DR DR"],
  ["bfs --rows 3 --cols 3 --from 1,1", "", "3 2 3/2 1 2/3 2 3"],
  ["bfs --rows 1 --cols 3 --to -1,-1 --format coords", "", "0,0/0,1/0,2"],
  ["bfs --rows 2 --cols 2 --show order --format csv", "", "1,3/2,4"],
  ["bfs --rows 3 --cols 3 --block 1,1:0,1 --to 0,2 --show path", "", "0 0 1/1 0 1/1 1 1"],
  ["bfs --show cost", "S#\n..\n", "0 inf/1 2"],
  ["bfs --flood", "SE.\n", "1 2 3"],
  ["bfs", "S...S\n", "1 2 3 2 1"],
  ["bfs --from 0,1", "S..E\n", "2 1 2 3"],
  ["bfs --walls '#' --from @ --to '$' --format directions", "@.#\n..$\n", "DRR"],
  ["bfs --walls T --format directions", "A.T\n..B\n", "DRR"],
  ["bfs --walls 0 --to 0,2", "1 0 1\n1 1 1\n", "1 0 5/2 3 4"],
  ["bfs --format directions", "# # #\n# # #\n#   #\n#####\n", "DDRRUU"],
  ["bfs --format directions --input-format chars", "+  +--+\n|     |\n+--+  +\n", "DRRD"],
  ["bfs --format directions", "# . # #\n# . . #\n# # . #\n", "DRD"],
  ["bfs --from 2,3 --format directions", "# ###\n#   #\n### #\n", "ULLU"],
  ["dfs --rows 3 --cols 3 --agent-size 2 --format directions", "", "DR"],
  ["dijkstra --rows 2 --cols 2 --diagonal", "", "0 1/1 1.414214"],
  ["dijkstra --weights", "1 1e-9 1e12 0.1\n", "0 1e-9 1000000000000 1000000000000.1"],
  ["dijkstra --weights --within 0.3", "1 0.1 0.2 0.1\n", "0 0.1 0.3 inf"],
])("%s prints the expected result", async (args, input, expectedOutput) => {
  expect(await runInProcess(args, input)).toMatchObject({ status: 0, stdout: toLines(expectedOutput), stderr: "" });
});

describe.each(ALGORITHMS.map(({ name }) => name))("%s", (name) => {
  test("prints the full JSON record and exits with code 1 if there is no path", () => {
    const { status, stdout } = runCommand(`${name} --show path --format json`, "S.#E\n");
    const visited = expect.any(Number);
    expect(JSON.parse(stdout)).toEqual({
      algorithm: name,
      rows: 1,
      cols: 4,
      found: false,
      moves: null,
      cost: null,
      visited,
      path: null,
      matrix: [[0, 0, 0, 0]],
    });
    expect(status).toBe(1);
  });

  test("lists every cell of a path that would overflow a recursive search", async () => {
    const { path, matrix } = await runJsonInProcess(`${name} --rows 1 --cols 200000 --to -1,-1 --show steps`);
    const cols = [...Array(200000).keys()];
    // Comparing JSON text is much faster than a deep comparison of this many elements.
    expect(JSON.stringify(path)).toBe(JSON.stringify(cols.map((col) => [0, col])));
    expect(JSON.stringify(matrix[0])).toBe(JSON.stringify(cols.map((col) => col + 1)));
  });
});

test.each([
  ["bfs --to 4,1", ".#...\n...#.\n", /2 x 5.*1,4/],
  ["bfs --to 1,0", "1 1\n0 1\n", /0,0 is a wall.*--walls 0/],
  ["bfs --agent-size 2", "S.E\n...\n", /0,2 has no clearance/],
  ["bfs --from @", "..\n", /no cell holds "@"/],
  ["bfs --rows 100000 --cols 100000", "", /limit/],
  ["astar --rows 16384 --cols 16384 --diagonal --turn-cost 1", "", /memory.*--turn-cost/],
  ["bfs --rows 5x --cols 4", "", /--rows "5x"/],
  ["bfs --rows 5", "", /--cols/],
  ["bfs --rows 5 --cols 4 --form 1,1", "", /--form.*Did you mean/],
  ["bfs --rows 2 --cols 2 --weights", "", /--weights is for a map/],
  ["bfs --rows 2 --cols 2 --order DR", "", /--order/],
  ["bfs --rows 2 --cols 2 --facing up", "", /--turn-cost/],
  ["bfs --rows 2 --cols 2 --format coords", "", /--to/],
  ["bfs --rows 2 --cols 2 --scale 3", "", /--output/],
  ["bfs --rows 2 --cols 2 --animate", "", /--output FILE.gif/],
  ["bfs --rows 2 --cols 2 --diagonal --show cost", "", /dijkstra/],
  ["bfs \x1b[31mred", "", /"\\u\{1b\}\[31mred".*no such file/],
  ["bfs .", "", /directory/],
  ["bfs -", "", /empty/],
  ["bfs", "S.~\n", /line 1, column 3: "~".*--walls.*--open/],
  ["bfs", "592\n111\n", /--weights.*--walls/],
  ["dijkstra --weights", "1 0\n", /--walls 0.*--cost 0=0/],
  ["jps --weights", "592\n", /dijkstra/],
  ["dfs --within 3", "SE\n", /bfs, dijkstra or astar/],
  ["astar --flood", "SE\n", /use dijkstra/],
  ["bfs --revisit-start", "SE\n", /use dfs/],
  ["jps --order RDLU", "SE\n", /dijkstra or astar/],
  ["bfs --output a.jpg", "SE\n", /\.png/],
  ["serch", "", /unknown command/],
])("rejects %s", async (args, input, message) => {
  expectUsageError(await runInProcess(args, input), message);
});

test.each(["matrix", "csv", "json"])("%s output can be read as a map", (format) => {
  const result = runShell(`gridsearch dijkstra --format ${format} | gridsearch bfs --walls inf`, {
    input: "S..\n.#.\n...\n",
  });
  expect(result.stdout).toBe(toLines("1 2 3/2 0 4/3 4 5"));
});

test("the image of a ROS map is resolved relative to the YAML file", () => {
  const files = {
    "a.yaml": "image: a.pgm\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n",
    "a.pgm": "P2 3 1 255 254 254 0",
  };
  expect(runShell("mkdir maps; mv a.* maps; gridsearch bfs maps/a.yaml", { files }).stdout).toBe("1 2 0\n");
});

test.each([
  ["bfs -o a.txt --out b.txt", /--output takes one value, but got "a.txt" and "b.txt"/],
  ["astar --print moves --print=cost", /--print takes one value/],
  ["bfs --show steps --show order", /--show takes one value/],
  ["bfs --format csv --format json", /--format takes one value/],
  ["bfs --moves D --moves R", /--moves D,R/],
  ["bfs --climb -1: --climb :1", /both limits/],
  ["compare --queries a --queries b", /concatenate/],
  ["batch map queries --algorithm bfs --algorithm astar", /--algorithm takes one value/],
])("rejects the second value in %s", async (args, pattern) => {
  expectUsageError(await runInProcess(args, "SE\n"), pattern);
});

test("a later setting overrides an earlier one, and a value may be repeated", async () => {
  expect((await runInProcess("bfs --rows 5 --cols 2 --format csv --rows 1 --format csv")).stdout).toBe("1,2\n");
});
