import { expect, test } from "vitest";
import { RASTER_WRITERS } from "../../src/output/raster-formats.ts";
import { formatCellList } from "../../src/output/trace.ts";

import { listBoundaryValues, listIndices } from "../support/limits.js";

test("a trace lists at most 32 frontier cells", () => {
  const lists = listBoundaryValues(32).map((count) => formatCellList({ rows: 1, cols: 99 }, listIndices(count), 999));
  expect(lists.map((list) => list.match(/,/g).length)).toEqual([31, 32, 32]);
  expect(lists[2]).not.toBe(lists[1]);
});

test("a count in a .npy file is at most 2^63 - 1", () => {
  const writer = { writeAscii() {}, writeBytes() {} };
  const writeCount = (count) =>
    RASTER_WRITERS.npy(
      writer,
      { grid: { rows: 1, cols: 1 } },
      { values: Int32Array.of(1), formatCell: () => `${count}` },
    );
  expect(() => writeCount(2n ** 63n - 1n)).not.toThrow();
  expect(() => writeCount(2n ** 63n)).toThrow(/64 bits/);
});
