import { expect, test } from "vitest";
import { decodeRunLength } from "../../../src/input/readers/bmp-run-length.ts";

test.each([
  ["runs and a literal", 8, [2, 7, 0, 0, 0, 3, 1, 2, 3, 0, 0, 1], [7, 7, 0, 1, 2, 3]],
  ["a delta", 8, [0, 2, 2, 1, 1, 9], [0, 0, 0, 0, 0, 9]],
  ["4-bit pixels", 4, [3, 0x12, 0, 0, 0, 3, 0x34, 0x50, 0, 1], [1, 2, 1, 3, 4, 5]],
])("run-length BMP data with %s is decoded", (_, bitsPerPixel, data, expected) => {
  expect([...decodeRunLength(Uint8Array.from(data), { rows: 2, cols: 3 }, bitsPerPixel)]).toEqual(expected);
  expect(decodeRunLength(Uint8Array.from(data.slice(0, 3)), { rows: 2, cols: 3 }, bitsPerPixel)).toBeNull();
});
