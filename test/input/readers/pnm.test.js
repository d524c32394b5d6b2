import { expect, test } from "vitest";
import { loadTestMap } from "../../support/map-fixtures.js";
import { loadAndFormatGrid } from "../../support/wall-rows.js";

const WEIGHTS = { weights: true };

test.each([
  ["grays as costs", "P2 2 1 1000 7 900", WEIGHTS, "7 900"],
  ["a color PPM", "P3 2 1 255 255 255 0 0 0 255", {}, ".#"],
  ["a gray that adds to the dark pixels", "P2 3 1 255 0 200 255", { walls: [200] }, "##."],
  ["an image inverted by its white", "P2 3 1 255 0 200 250", { walls: [250] }, "..#"],
])("reads %s", async (_, input, options, expectedGrid) => {
  expect(await loadAndFormatGrid(input, options)).toBe(expectedGrid);
});

test.each([
  ["a truncated PGM", "P5 4 4 255\nabc", {}, /truncated/],
  ["a binary PGM above its maximum gray value", Buffer.from("P5 2 1 15\n\x0f\x10"), {}, /byte 12: a pixel is 16/],
])("rejects %s", async (_, input, options, messagePattern) => {
  await expect(loadTestMap(input, options)).rejects.toThrow(messagePattern);
});
