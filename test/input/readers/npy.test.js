import { expect, test } from "vitest";
import { encodeNpy } from "../../support/encoders.js";
import { loadTestMap } from "../../support/map-fixtures.js";
import { loadAndFormatGrid } from "../../support/wall-rows.js";

const WEIGHTS = { weights: true };

const toBigEndian = (int64Array) => Buffer.from(int64Array.buffer).swap64();

test.each([
  [
    "big-endian integers",
    encodeNpy(">i8", [1, 3], toBigEndian(BigInt64Array.of(-1n, 2n, 2n ** 40n))),
    { ...WEIGHTS, walls: [-1] },
    "#2 1099511627776",
  ],
  [
    "floats in column order",
    encodeNpy("<f4", [2, 2], Float32Array.of(1, 2.5, 3, 4), { fortran: true, version: 2 }),
    WEIGHTS,
    "1 3/2.5 4",
  ],
  ["half floats", encodeNpy("<f2", [1, 3], Uint16Array.of(0x3e00, 0x7c00, 0x4000)), WEIGHTS, "1.5 #2"],
])("reads %s", async (_, input, options, expectedGrid) => {
  expect(await loadAndFormatGrid(input, options)).toBe(expectedGrid);
});

test.each([
  ["a truncated .npy", encodeNpy("<f8", [2, 2], new Float64Array(3)), {}, /truncated/],
  ["a huge .npy header", encodeNpy("|u1", [99999, 99999], Buffer.of(0)), {}, /limit/],
  ["three dimensions", encodeNpy("|u1", [1, 1, 3], Buffer.alloc(3)), {}, /\(1, 1, 3\).*two dimensions/],
  ["complex numbers", encodeNpy("<c8", [1, 1], Buffer.alloc(8)), {}, /astype/],
])("rejects %s", async (_, input, options, messagePattern) => {
  await expect(loadTestMap(input, options)).rejects.toThrow(messagePattern);
});
