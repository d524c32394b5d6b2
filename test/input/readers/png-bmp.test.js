import assert from "node:assert/strict";
import { expect, test } from "vitest";
import { ENCODERS, encodePng, encodePngChunk, encodePngFile } from "../../support/encoders.js";
import { forAll, loadTestMap, randomArbitrary } from "../../support/map-fixtures.js";
import { formatWallRows, generateWallRows, loadAndFormatGrid } from "../../support/wall-rows.js";

const WEIGHTS = { weights: true };

test.each([
  [0, [1, 2, 4, 8, 16]],
  [2, [8, 16]],
  [3, [1, 2, 4, 8]],
  [4, [8, 16]],
  [6, [8, 16]],
])("reads PNG color type %i at bit depths %j", (colorType, depths) =>
  forAll([randomArbitrary], 30, async (random) => {
    const rows = generateWallRows(random);
    const png = encodePng(rows, random.pick(depths), colorType, random.pick([0, 1]));
    assert.equal(await loadAndFormatGrid(png), formatWallRows(rows));
  }),
);

test.each([
  ["a PNG with a byte after its end", Buffer.concat([encodePng([[0, 1]], 8, 0), Buffer.of(10)]), {}, ".#"],
  [
    "stored grays, regardless of the gamma",
    encodePngFile(2, 1, [8, 0, 0], Buffer.of(0, 50, 100), [encodePngChunk("gAMA", Buffer.of(0, 1, 0x86, 0xa0))]),
    WEIGHTS,
    "50 100",
  ],
  ["16-bit costs", encodePngFile(2, 1, [16, 0, 0], Buffer.of(0, 3, 232, 4, 76)), WEIGHTS, "1000 1100"],
  ["4-bit costs", encodePngFile(2, 1, [4, 0, 0], Buffer.of(0, 0x2f)), WEIGHTS, "2 15"],
])("reads %s", async (_, input, options, expectedGrid) => {
  expect(await loadAndFormatGrid(input, options)).toBe(expectedGrid);
});

test.each([
  ["a huge PNG header", encodePngFile(99999, 99999, [1, 0, 0], Buffer.alloc(9)), {}, /limit/],
  [
    "a huge second PNG header",
    encodePngFile(1, 1, [8, 0, 0], Buffer.alloc(2), [encodePngChunk("IHDR", Buffer.alloc(13, 1))]),
    {},
    /damaged/,
  ],
  ["a PNG with too few pixels", encodePngFile(40, 40, [8, 0, 0], Buffer.alloc(41)), {}, /damaged/],
  ["a truncated PNG", encodePng([[0, 1]], 8, 0).subarray(0, 45), {}, /^the PNG is damaged or truncated; [\w ,]+$/],
  [
    "a truncated BMP",
    ENCODERS.BMP([
      [0, 1],
      [1, 0],
    ]).subarray(0, 64),
    {},
    /BMP is damaged/,
  ],
])("rejects %s", async (_, input, options, messagePattern) => {
  await expect(loadTestMap(input, options)).rejects.toThrow(messagePattern);
});
