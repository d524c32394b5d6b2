// Results that depend on two options together, or on an option and a property of the map.
import { describe, expect, test } from "vitest";
import { expectUsageError, runCommand, runInProcess, runJsonInProcess, toLines } from "../support/command.js";

const formatEsriRow = (cellSize, values) =>
  toLines(`ncols ${values.length}/nrows 1/xllcorner 0/yllcorner 0/cellsize ${cellSize}/${values.join(" ")}`);

/** Returns the cost of each query, or null where there is no path. */
async function queryBatchCosts(options, map, queries) {
  const { stdout } = await runInProcess(`batch m - --format json ${options}`, `${queries.join("\n")}\n`, {
    files: { m: toLines(map) },
  });
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).cost);
}

describe("a search", () => {
  test("treats a portal value that is named twice as one portal", async () => {
    expect((await runInProcess("bfs --portals o --portals o --print count", "So#oE\n")).stdout).toBe("1\n");
    expect((await runInProcess("bfs --portals o --portals o --print moves", "So#oE\n")).stdout).toBe("3\n");
  });

  test("allows the last move when --within is a multiple of a fractional cell size", async () => {
    const map = formatEsriRow(0.1, [1, 1, 1, 1, 1]);
    expect((await runInProcess("bfs --weights --world --from 0.05,0.05 --within 0.3", map)).stdout).toBe("1 2 3 4 0\n");
  });
});

describe("batch", () => {
  test.each(["down", "right"])("applies --facing %s to queries that share a target", async (direction) => {
    // Two paths have one turn each, and only the one that begins in `direction` avoids a second.
    const columns = [...Array(200).keys()];
    const row = ".".repeat(201);
    const queries = columns.map((column) => `0,${column} 1,200`);
    const costs = await queryBatchCosts(`--turn-cost 10 --facing ${direction}`, `${row}/${row}`, queries);
    expect(costs).toEqual(columns.map((column) => 211 - column));
  });

  test.each(["index", "astar"])(
    "with --algorithm %s accepts a fractional cost equal to --within",
    async (algorithm) => {
      const options = `--algorithm ${algorithm} --weights --within 0.3`;
      expect(await queryBatchCosts(options, "0.1 0.1 0.2 0.1", ["0,0 0,2", "0,0 0,3"])).toEqual([0.3, null]);
    },
  );

  test("crosses components under --breaks after a query without a path", async () => {
    expect(await queryBatchCosts("--breaks 1", ".#.#.", ["0,0 0,4", "0,0 0,2"])).toEqual([null, 2]);
  });

  test.each(["--diagonal", "--cost .=2"])("rejects --algorithm bfs with %s", async (option) => {
    expectUsageError(
      await runInProcess(`batch m - --algorithm bfs ${option}`, "0,0 1,1\n", { files: { m: "..\n..\n" } }),
      /least cost/,
    );
  });

  test("accepts --order with the index when no path is printed", async () => {
    expect(await queryBatchCosts("--algorithm index --order RDLU", "../..", ["0,0 1,1"])).toEqual([2]);
  });
});

describe("compare", () => {
  test("finds the least cost when --within limits moves and the cost exceeds it", async () => {
    const [row] = await runJsonInProcess("compare --algorithms bfs --runs 1 --weights --to 0,2 --within 2", "1 5 5\n");
    expect(row).toMatchObject({ cost: 10, optimal: true });
  });

  test("gives the excess over queries as a percentage of the least cost", async () => {
    const files = { m: toLines("../.."), q: "0,0 0,1\n" };
    // dfs takes 3 moves where 1 is enough.
    expect((await runInProcess("compare m --queries q --algorithms dfs", "", { files })).stdout).toMatch(
      /\b200(\.0+)?%/,
    );
  });
});

describe("an ESRI grid", () => {
  test("declares the value of --unreached as its no-data value", () => {
    const { stdout } = runCommand("dijkstra --unreached -1 -o c.asc && cat c.asc", ".#\n");
    expect(stdout).toMatch(/NODATA_value -1\n0 -1\n$/);
  });

  test("is rejected for a rotated ROS map", async () => {
    const files = {
      "m.yaml":
        "image: m.pgm\nresolution: 1\norigin: [0, 0, 0.5]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n",
      "m.pgm": "P2 2 1 255 255 255\n",
    };
    expectUsageError(await runInProcess("bfs m.yaml -o c.asc", "", { files }), /ESRI grid.*\.npy/);
  });
});

test("regions reports in JSON whether each component touches the border", async () => {
  const { regions } = await runJsonInProcess("regions", toLines(".##/#.#/###"));
  expect(regions.map(({ edge }) => edge)).toEqual([true, false]);
});
