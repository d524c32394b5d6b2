// Helpers for testing a limit below, at and above its value.
import { expect } from "vitest";
import { createTestGraph } from "./map-fixtures.js";

export const listBoundaryValues = (limit) => [limit - 1, limit, limit + 1];
export const listIndices = (count) => [...Array(count).keys()];

/** Returns a graph of one row of `cellCount` open cells. */
export const createRowGraph = (cellCount, rules) => createTestGraph({ costs: [Array(cellCount).fill(1)], ...rules });

/** Expects `callback(value)` to succeed for `limit - 1` and `limit`, and to throw `message` for `limit + 1`. */
export async function expectCallLimit(limit, message, callback) {
  await callback(limit - 1);
  await callback(limit);
  await expect(async () => void (await callback(limit + 1))).rejects.toThrow(message);
}
