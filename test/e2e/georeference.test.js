import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeArrayBuffer } from "geotiff";
import { expect, test } from "vitest";
import { expectUsageError, runInProcess, toLines } from "../support/command.js";

/** Returns a TIFF of 2 x 2 cells. Its rows are 1 2 and 3 4. */
const createTiff = (tags) => Buffer.from(writeArrayBuffer(Uint8Array.of(1, 2, 3, 4), { width: 2, height: 2, ...tags }));
const POSITION_TAGS = { ModelPixelScale: [10, 10, 0], ModelTiepoint: [0, 0, 0, 100, 220, 0] };
const PROJECTED_TIFF = createTiff({ ...POSITION_TAGS, GTModelTypeGeoKey: 1, ProjectedCSTypeGeoKey: 32633 });
const createEsriGrid = (x, y, cellSize, body = "1 2/3 4") =>
  toLines(`ncols 2/nrows 2/xllcorner ${x}/yllcorner ${y}/cellsize ${cellSize}/${body}`);

/** Runs a search that prints the center of the cell that contains `point`. The first of `files` is the map. */
const locatePoint = (point, files) =>
  runInProcess(`astar ${Object.keys(files)[0]} --weights --world --from ${point} --to ${point} --format coords`, "", {
    files,
  });

test.each([
  ["110,210", "115,205"],
  ["100,220", "105,215"],
  ["119.9,200.1", "115,205"],
])("the point %s belongs to the cell that GDAL gives", async (point, expectedCenter) => {
  expect((await locatePoint(point, { "m.tif": PROJECTED_TIFF })).stdout).toBe(`${expectedCenter}\n`);
  expect((await locatePoint(point, { "m.asc": createEsriGrid(100, 200, 10) })).stdout).toBe(`${expectedCenter}\n`);
});

test("the bottom edge of a raster is outside it", async () => {
  expectUsageError(await locatePoint("105,200", { "m.tif": PROJECTED_TIFF }), /outside/);
});

test("an .aux.xml transform overrides the tags", async () => {
  const xml = "<PAMDataset><GeoTransform> 5.0e+02, 2, 0, 604, 0, -2</GeoTransform></PAMDataset>";
  expect((await locatePoint("500,604", { "m.tif": PROJECTED_TIFF, "m.tif.aux.xml": xml })).stdout).toBe("501,603\n");
});

test.each([
  ["geographic tags", { "m.tif": createTiff({ ...POSITION_TAGS, GTModelTypeGeoKey: 2, GeographicTypeGeoKey: 4326 }) }],
  ["a geographic .prj", { "m.asc": createEsriGrid(10, 60, 1), "m.prj": 'GEOGCS["WGS 84"]' }],
  ["small cells and no coordinate system", { "m.asc": createEsriGrid(10, 60, 0.001) }],
])("--world rejects a raster with %s", async (_, files) => {
  expectUsageError(await locatePoint("10.0005,60.0005", files), /degrees.*gdalwarp/);
});

test.each(['LOCAL_CS["meters"]', 'PROJCS["UTM",GEOGCS["WGS 84"]]'])(
  "a .prj of %s declares lengths",
  async (definition) => {
    const files = { "m.asc": createEsriGrid(10, 60, 0.001), "m.prj": definition };
    expect((await locatePoint("10.0001,60.0001", files)).stdout).toBe("10.0005,60.0005\n");
  },
);

test.each([
  ["1 2147483647", "-9999"],
  ["1 2147483648", "-1e39"],
  ["1 0.5", "-9999"],
  ["1 0.1", "-1e39"],
])("an ESRI grid of the costs %s has the no-data value %s, and reads back", async (row, noData) => {
  const { cwd } = await runInProcess("dijkstra --weights -o c.asc", createEsriGrid(0, 0, 1, `${row}/-9999 -9999`));
  const lastLines = readFileSync(join(cwd, "c.asc"), "utf8").split("\n").slice(-4);
  expect(lastLines).toEqual([`NODATA_value ${noData}`, `0 ${row.slice(2)}`, `${noData} ${noData}`, ""]);
  expect((await runInProcess("regions c.asc --climb : --print largest", "", { cwd })).stdout).toBe("2\n");
});

test("--unreached is rejected where it would make GDAL misread large costs", async () => {
  expectUsageError(
    await runInProcess("dijkstra --weights --unreached -1 -o c.asc", "1 4000000000\n"),
    /omit --unreached/,
  );
});

test.each([
  [10, 60, "EPSG:32632"],
  [-118, -34, "EPSG:32711"],
])("the remedy for a raster at longitude %i and latitude %i names its UTM zone", async (longitude, latitude, code) => {
  const files = { "m.asc": createEsriGrid(longitude, latitude, 0.5), "m.prj": 'GEOGCS["WGS 84"]' };
  expectUsageError(await locatePoint("0,0", files), new RegExp(`-t_srs ${code} `));
});
