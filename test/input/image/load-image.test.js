import { expect, test } from "vitest";
import { loadTestMap } from "../../support/map-fixtures.js";
import { drawMaze } from "../../support/maze-drawings.js";

test("the map of a maze image provides its corridor width and its source pixels", async () => {
  const { sourceImage, grid } = await loadTestMap(drawMaze({ backgroundColor: "#ffe0c0" }).bytes);
  const samplePixels = await sourceImage.loadPixelSampler();
  const rgba = new Uint8ClampedArray(samplePixels(grid).buffer);
  expect(sourceImage.corridorWidth).toBe(18);
  expect(rgba.length).toBe(4 * grid.open.length);
  expect([...rgba.subarray(0, 4)]).toEqual([255, 224, 192, 255]);
});
