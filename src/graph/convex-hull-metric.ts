import type { DistanceMetric, Offset } from "./offset.ts";

/**
 * Short moves in the four orthogonal directions. Adding moves can only lower the metric, so it remains a lower bound.
 * These make it finite, though large, in directions that the real moves cannot reach.
 */
const AUXILIARY_STEP = 1 / 16;
const AUXILIARY_MOVES: readonly Offset[] = [
  { down: AUXILIARY_STEP, right: 0 },
  { down: -AUXILIARY_STEP, right: 0 },
  { down: 0, right: AUXILIARY_STEP },
  { down: 0, right: -AUXILIARY_STEP },
];

/**
 * Returns a lower bound on the number of `moves` that add up to an offset. One move stays within the convex hull of the
 * moves, so n moves stay within that hull scaled by n. For a knight on N:
 *
 *     . o - o .     Each edge of the hull is a line on which
 *     o . . . o     rowWeight * down + colWeight * right = 1,
 *     | . N . |     and the maximum of these sums is the factor by which the hull must be scaled.
 *     o . . . o
 *     . o - o .
 */
export function createConvexHullMetric(moves: readonly Offset[]): DistanceMetric {
  const points = [...moves, ...AUXILIARY_MOVES];
  const edges = new Map<string, number[]>();
  for (const a of points) {
    for (const b of points) {
      const crossProduct = a.down * b.right - a.right * b.down;
      const rowWeight = (b.right - a.right) / crossProduct;
      const colWeight = (a.down - b.down) / crossProduct;
      const isHullEdge =
        crossProduct > 0 && points.every(({ down, right }) => rowWeight * down + colWeight * right <= 1 + 1e-12);
      if (isHullEdge) edges.set(`${rowWeight.toFixed(12)} ${colWeight.toFixed(12)}`, [rowWeight, colWeight]);
    }
  }
  const weights = Float64Array.from([...edges.values()].flat());
  return (down, right) => {
    let scale = 0;
    for (let i = 0; i < weights.length; i += 2) scale = Math.max(scale, weights[i] * down + weights[i + 1] * right);
    return roundUpMoveCount(scale);
  };
}

/** Rounds a lower bound on a move count up to an integer, ignoring an excess that is only floating-point error. */
export function roundUpMoveCount(lowerBound: number): number {
  return Math.ceil(lowerBound * (1 - 1e-10));
}
