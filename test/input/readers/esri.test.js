import { expect, test } from "vitest";
import { loadTestMap } from "../../support/map-fixtures.js";
import { loadAndFormatGrid } from "../../support/wall-rows.js";

const WEIGHTS = { weights: true };

const formatEsri = (body) => `NCOLS 2\nNROWS 2\nCELLSIZE 1\n${body}\n`;

test.each([
  [
    "a rounded ESRI no data",
    formatEsri("NODATA_value -3.4028234663852886e+38\n1 -3.40282e+38\n2 3"),
    WEIGHTS,
    "1 #/2 3",
  ],
  ["ESRI lines broken anywhere", formatEsri("1 2 -9999\n4"), WEIGHTS, "1 2/#4"],
])("reads %s", async (_, input, options, expectedGrid) => {
  expect(await loadAndFormatGrid(input, options)).toBe(expectedGrid);
});

test.each([["a short ESRI grid", formatEsri("1 2 3"), WEIGHTS, /4 values, but there are 3/]])(
  "rejects %s",
  async (_, input, options, messagePattern) => {
    await expect(loadTestMap(input, options)).rejects.toThrow(messagePattern);
  },
);
