import fc from "fast-check";
import { expect, test } from "vitest";
import { createIntegerMetric, DIAGONAL_LENGTH, STRAIGHT_LENGTH } from "../../../src/batch/cch/integer-metric.ts";
import { createTestGraph, forAll } from "../../support/map-fixtures.js";

test("decodeLength recovers the move count and cost from a length", () => {
  const { decodeLength } = createIntegerMetric(createTestGraph({ costs: [[1]], diagonal: true }));
  return forAll([fc.nat(2 ** 25), fc.nat(2 ** 25)], 500, (straightCount, diagonalCount) => {
    expect(decodeLength(straightCount * STRAIGHT_LENGTH + diagonalCount * DIAGONAL_LENGTH)).toMatchObject({
      moves: straightCount + diagonalCount,
      cost: straightCount + diagonalCount * Math.SQRT2,
    });
  });
});
