import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeArrayBuffer } from "geotiff";
import { describe, expect, test } from "vitest";
import { expectUsageError, runCommand, runInProcess, toLines } from "../support/command.js";

const GEO_TAGS = { ModelPixelScale: [10, 10, 0], ModelTiepoint: [0, 0, 0, 100, 220, 0], ProjectedCSTypeGeoKey: 32633 };

/** Returns a GeoTIFF of 2 rows and 3 columns. */
const createTiff = (values, tags) =>
  Buffer.from(writeArrayBuffer(values, { width: 3, height: 2, ...GEO_TAGS, ...tags }));
const readFixture = (name) => readFileSync(new URL(`../fixtures/tiff/${name}`, import.meta.url));

/** Runs a command that must succeed, and returns the bytes of its output file. */
async function generateFile(args, fileName, input, options) {
  const { status, cwd } = await runInProcess(`${args} -o ${fileName}`, input, options);
  expect(status).toBe(0);
  return readFileSync(join(cwd, fileName));
}

describe("TIFF input", () => {
  test.each([
    ["Byte", Uint8Array.of(1, 255, 3, 1, 2, 1), "255", "0 inf 7/1 3 4"],
    ["Float32", Float32Array.of(1, -3.4028235e38, 0.1, 1, 2, 1), "-3.40282346638528860e+38", "0 inf 4.1/1 3 4"],
    ["Float64", Float64Array.of(1, Number.NaN, 1e9, 1, 2, 1), "nan", "0 inf 1000000004/1 3 4"],
  ])("%s samples are costs, and the no-data value is a wall", async (_, values, noData, expectedCosts) => {
    const { stdout } = await runInProcess("dijkstra --weights", createTiff(values, { GDAL_NODATA: noData }));
    expect(stdout).toBe(toLines(expectedCosts));
  });

  test("a georeferenced file of bytes is a raster, not an image", async () => {
    const { stdout } = await runInProcess(
      "bfs --open 0..200 --from 0,0",
      createTiff(Uint8Array.of(1, 255, 3, 1, 2, 1)),
    );
    expect(stdout).toBe(toLines("1 0 5/2 3 4"));
  });

  test("the .msk sidecar file applies", async () => {
    const files = { "m.tif": readFixture("mask-sidecar.tif"), "m.tif.msk": readFixture("mask-sidecar.tif.msk") };
    expect((await runInProcess("dijkstra m.tif --weights", "", { files })).stdout).toMatch(/^0 8 14 inf /);
  });

  test.runIf(process.features.require_module)("the reader loads where require() cannot load an ES module", () => {
    const env = { NODE_OPTIONS: "--no-experimental-require-module" };
    const { stdout } = runCommand("dijkstra --weights", createTiff(Uint8Array.of(1, 2, 3, 1, 2, 1)), { env });
    expect(stdout).toBe(toLines("0 2 5/1 3 4"));
  });

  const tiffWithNoData = createTiff(Uint8Array.of(1, 9, 3, 1, 2, 1), { GDAL_NODATA: "9" });
  const files = { "m.tif": tiffWithNoData };

  test("--world uses the geotransform", () => {
    const args = "astar m.tif --weights --world --from 105,215 --to 115,205 --print cost";
    expect(runCommand(args, "", { files }).stdout).toBe("30\n");
  });

  test("the geotransform is written to an ESRI grid that reads back", async () => {
    const grid = await generateFile("dijkstra m.tif --weights", "c.asc", "", { files });
    expect(grid.toString()).toBe(
      toLines("ncols 3/nrows 2/xllcorner 100/yllcorner 200/cellsize 10/NODATA_value -9999/0 -9999 7/1 3 4"),
    );
    const { stdout } = await runInProcess("bfs c.asc --climb :", "", { files: { "c.asc": grid } });
    expect(stdout).toBe(toLines("1 0 5/2 3 4"));
  });

  test("a truncated file is rejected", async () => {
    expectUsageError(await runInProcess("bfs --weights", tiffWithNoData.subarray(0, -3)), /damaged/);
  });
});

describe("an ESRI grid", () => {
  test("with rectangular cells is written with the same dx and dy", async () => {
    const header = "ncols 2/nrows 1/xllcorner 100/yllcorner 200/dx 10/dy 30/NODATA_value -9999";
    const grid = await generateFile("dijkstra --weights", "c.asc", toLines(`${header}/1 2`));
    expect(grid.toString()).toBe(toLines(`${header}/0 2`));
  });

  test.each(["null", "-nan", "NaN"])("may have the no-data value %s", async (noData) => {
    const grid = `ncols 3\nnrows 1\nNODATA_value ${noData}\n1 ${noData} 2\n`;
    expect((await runInProcess("dijkstra --weights", grid)).stdout).toBe("0 inf inf\n");
  });
});

describe("a .npy file", () => {
  test.each([
    ["dijkstra", "<f8", Float64Array.of(0, 1, Infinity)],
    ["bfs --unreached -1", "<i4", Int32Array.of(1, 2, -1)],
    ["bfs --unreached nan", "<f8", Float64Array.of(1, 2, Number.NaN)],
    ["bfs --show count", "<i8", BigInt64Array.of(1n, 1n, 0n)],
    ["dfs --to 0,1", "|u1", Uint8Array.of(0, 1, 0)],
    ["regions", "<i4", Int32Array.of(1, 1, 0)],
  ])("from %s has the dtype %s", async (args, dtype, expectedValues) => {
    const bytes = await generateFile(args, "m.npy", "..#\n");
    expect(bytes.toString("latin1", 10, 128).trim()).toBe(
      `{'descr': '${dtype}', 'fortran_order': False, 'shape': (1, 3), }`,
    );
    expect(new expectedValues.constructor(new Uint8Array(bytes.subarray(128)).buffer)).toEqual(expectedValues);
  });

  test.each([
    ["right", ""],
    ["wrong", "--turn-cost 0.01"],
  ])("can be checked as %s by --check", async (expectedVerdict, extraArgs) => {
    const args = "dijkstra --rows 3 --cols 3 --diagonal";
    const files = { "m.npy": await generateFile(`${args} ${extraArgs}`, "m.npy") };
    const { stdout } = await runInProcess(`${args} --check m.npy`, "", { files });
    expect(stdout).toMatch(new RegExp(`^${expectedVerdict}`));
  });
});

test("the cost distance over a large raster is rendered as contour lines", async () => {
  const rows = Array.from({ length: 100 }, (_, row) =>
    Array.from({ length: 100 }, (_, col) => 1 + row + col).join(" "),
  );
  const svg = await generateFile("dijkstra --weights", "p.svg", rows.join("\n"));
  expect(svg.toString()).toMatch(/cost 0 to \d+, in 12 equal steps/);
});
