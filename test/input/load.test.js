import { describe, expect, test } from "vitest";
import { ENCODERS, encodeNpy } from "../support/encoders.js";
import { loadTestMap } from "../support/map-fixtures.js";

const ROWS = [
  [0, 1, 0, 0],
  [0, 1, 1, 0],
  [0, 0, 0, 1],
];
const SHAPE = [3, 4];

/** Loads `file` twice from one buffer, and expects the same grid both times and no change to the buffer. */
async function expectBytesUnchanged(file, options, dataOffset = 0) {
  const original = Buffer.from(file);
  // A typed array is a view of the file only if the byte at `dataOffset` is aligned to its element size.
  const paddingByteCount = 8 - (dataOffset % 8);
  const bytes = Buffer.alloc(paddingByteCount + original.length).subarray(paddingByteCount);
  original.copy(bytes);
  const { grid } = await loadTestMap(bytes, options);
  expect(bytes).toEqual(original);
  expect(grid.open.buffer).not.toBe(bytes.buffer);
  expect((await loadTestMap(bytes, options)).grid).toEqual(grid);
  return grid;
}

describe("loadMap leaves the caller's bytes unchanged", () => {
  test.each(Object.entries(ENCODERS))("%s", async (_, encode) => {
    const grid = await expectBytesUnchanged(encode(ROWS));
    expect([...grid.open]).toEqual(ROWS.flat().map((isWall) => 1 - isWall));
  });

  const NPY_TYPES = [
    ["u1", Uint8Array, 200],
    ["i2", Int16Array, 300],
    ["u2", Uint16Array, 300],
    ["i4", Int32Array, 70000],
    ["i8", BigInt64Array, 200],
    ["i8", BigInt64Array, 300],
    ["u8", BigUint64Array, 2 ** 40],
    ["f4", Float32Array, 2.5],
    ["f8", Float64Array, 2.5],
  ];
  describe.each(["<", ">"])(".npy costs with byte order %s", (byteOrder) => {
    test.each(NPY_TYPES)("%s, case %#", async (type, ArrayType, maxCost) => {
      const costs = ROWS.flat().map((isWall, cell) => (isWall ? 9 : [2, maxCost][cell % 2]));
      const data = Buffer.from(ArrayType.from(costs, /[iu]8/.test(type) ? BigInt : Number).buffer);
      if (byteOrder === ">" && type !== "u1") data[`swap${8 * ArrayType.BYTES_PER_ELEMENT}`]();
      const file = encodeNpy(byteOrder + type, SHAPE, data);
      const grid = await expectBytesUnchanged(file, { weights: true, walls: [9] }, file.length - data.length);
      const actualCosts = [...grid.open].map((isOpen, cell) => (isOpen ? grid.costs.table[cell] : 9));
      expect(actualCosts).toEqual(costs);
    });
  });

  test.each(["binary PGM", "16-bit PGM"])("%s read as costs", async (name) => {
    const grid = await expectBytesUnchanged(ENCODERS[name](ROWS), { weights: true });
    expect(grid.costs.table).not.toBeNull();
  });
});
