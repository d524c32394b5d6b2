import assert from "node:assert/strict";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { generateMap } from "../../src/generate/generate-map.ts";
import { MAP_KIND_DEFAULTS } from "../../src/generate/map-kinds.ts";
import { forAll, randomArbitrary } from "../support/map-fixtures.js";
import { computeExpectedDistances } from "../support/oracle.js";

test.each(Object.keys(MAP_KIND_DEFAULTS))("a map of kind %s is solvable for any size and settings", (kind) =>
  forAll([randomArbitrary], 150, ({ between, pick, seed }) => {
    const rows = between(1, pick([4, 30]));
    const cols = between(1, pick([4, 30]));
    fc.pre(rows * cols > 1);
    const settings = Object.fromEntries(
      Object.keys(MAP_KIND_DEFAULTS[kind]).map((name) => [name, pick([0, 0.3, 0.6, 1])]),
    );
    const { grid, start, target } = generateMap(kind, { rows, cols }, seed, settings);
    const costs = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: cols }, (_, col) => (grid.open[row * cols + col] ? 1 : Infinity)),
    );
    const cost = computeExpectedDistances({ costs }, [[Math.floor(start / cols), start % cols]]).flat()[target];
    assert(grid.open[start] && cost > 0 && cost < Infinity);
  }),
);

describe("settings", () => {
  function countOpenCells(kind, settings) {
    const { grid } = generateMap(kind, { rows: 101, cols: 101 }, 1, settings);
    return grid.open.reduce((sum, isOpen) => sum + isOpen);
  }

  test("a maze is a spanning tree by default", () => {
    expect(countOpenCells("maze", {})).toBe(2 * 50 * 50 - 1);
  });

  test("loops add passages to a maze", () => {
    expect(countOpenCells("maze", { loops: 1 })).toBeGreaterThan(2 * 50 * 50 + 100);
  });

  test("density is the fraction of walls in noise", () => {
    expect(countOpenCells("noise", { density: 0.1 }) / 101 ** 2).toBeCloseTo(0.9, 1);
  });
});
