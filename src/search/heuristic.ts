import { createConvexHullMetric, roundUpMoveCount } from "../graph/convex-hull-metric.ts";
import type { GridGraph } from "../graph/grid-graph.ts";
import type { DistanceMetric } from "../graph/offset.ts";

/**
 * Returns a lower bound on the path length from `cell` to the nearest target. A heuristic is consistent: a move lowers
 * it by at most the length of that move.
 */
export type Heuristic = (cell: number) => number;

/** With more targets than this, one distance table is faster than computing the distance to each target. */
const MAX_DIRECT_TARGETS = 8;
/**
 * If the grid is this many times larger than the bounding box of the targets, as for the exit of a maze, the heuristic
 * is the distance to that box.
 */
const MIN_GRID_TO_BOX_RATIO = 16;

/** The chamfer weights. 239/169 is slightly less than sqrt(2), so the distance remains a lower bound. */
const ORTHOGONAL_WEIGHT = 169;
const DIAGONAL_WEIGHT = 239;

/**
 * Returns the distance to the nearest of `targets` on `graph` without its walls. All portals are treated as one group,
 * which can only lower the distance.
 */
export function createHeuristic(graph: GridGraph, targets: Int32Array): Heuristic {
  const getDirectDistance = createPortalFreeHeuristic(graph, targets);
  if (!graph.portals?.cells.length) return getDirectDistance;
  const getPortalDistance = createPortalFreeHeuristic(graph, graph.portals.cells);
  const minExitDistance = graph.portals.cells.reduce((min, cell) => Math.min(min, getDirectDistance(cell)), Infinity);
  return (cell) => Math.min(getDirectDistance(cell), getPortalDistance(cell) + minExitDistance);
}

function createPortalFreeHeuristic(graph: GridGraph, targets: Int32Array): Heuristic {
  if (targets.length === 0) return () => 0;
  if (targets.length <= MAX_DIRECT_TARGETS) return createDirectHeuristic(graph, targets);
  return createBoundingBoxHeuristic(graph, targets) ?? createChamferHeuristic(graph, targets);
}

/** Returns the distance to the bounding box of `targets`, or null if the box is too large or the metric unsuitable. */
function createBoundingBoxHeuristic(graph: GridGraph, targets: Int32Array): Heuristic | null {
  const { rows, cols, rules, distanceMetric } = graph;
  if (rules.wrap || rules.moves) return null;
  const targetRows = targets.map((target) => target / cols);
  const targetCols = targets.map((target) => target % cols);
  const top = targetRows.reduce((a, b) => Math.min(a, b));
  const bottom = targetRows.reduce((a, b) => Math.max(a, b));
  const left = targetCols.reduce((a, b) => Math.min(a, b));
  const right = targetCols.reduce((a, b) => Math.max(a, b));
  if (MIN_GRID_TO_BOX_RATIO * Math.max(bottom - top, right - left) > Math.max(rows, cols)) return null;
  const getRangeDistance = (index: number, min: number, max: number): number => Math.max(min - index, index - max, 0);
  return (cell) =>
    distanceMetric(getRangeDistance((cell / cols) | 0, top, bottom), getRangeDistance(cell % cols, left, right));
}

/** Returns the minimum of the distances to each of `targets`, which must not be empty. */
function createDirectHeuristic(graph: GridGraph, targets: Int32Array): Heuristic {
  const { cols, rules } = graph;
  const metric = rules.wrap ? createWrappedMetric(graph) : graph.distanceMetric;
  const targetRows = targets.map((target) => target / cols);
  const targetCols = targets.map((target) => target % cols);
  const firstRow = targetRows[0];
  const firstCol = targetCols[0];
  return (cell) => {
    const row = (cell / cols) | 0;
    const col = cell - row * cols;
    let minDistance = metric(firstRow - row, firstCol - col);
    for (let i = 1; i < targetRows.length; i++) {
      minDistance = Math.min(minDistance, metric(targetRows[i] - row, targetCols[i] - col));
    }
    return minDistance;
  };
}

/**
 * Returns the metric of a wrapped grid, which crosses each axis in the shorter of the directions that the moves allow.
 * The moves are mirrored in both axes, so that a larger offset never has a smaller distance.
 */
function createWrappedMetric({ rows, cols, moves, rules, distanceMetric }: GridGraph): DistanceMetric {
  const mirroredMoves = moves.flatMap(({ down, right }) => [
    { down, right },
    { down, right: -right },
    { down: -down, right },
    { down: -down, right: -right },
  ]);
  const mirroredMetric = rules.moves ? createConvexHullMetric(mirroredMoves) : distanceMetric;
  const rowOffsets = moves.map(({ down }) => down);
  const colOffsets = moves.map(({ right }) => right);
  const getRowDistance = createCyclicDistance(rows, rowOffsets);
  const getColDistance = createCyclicDistance(cols, colOffsets);
  return (down, right) => mirroredMetric(getRowDistance(down), getColDistance(right));
}

/** Returns the distance for an offset on a cyclic axis of `size` cells, in the directions that `moveOffsets` allow. */
function createCyclicDistance(size: number, moveOffsets: number[]): (offset: number) => number {
  const canMoveForward = Math.max(...moveOffsets) > 0;
  const canMoveBackward = Math.min(...moveOffsets) < 0;
  return (offset) => {
    const forwardDistance = offset < 0 ? offset + size : offset;
    if (forwardDistance === 0 || !canMoveBackward) return forwardDistance;
    return canMoveForward ? Math.min(forwardDistance, size - forwardDistance) : size - forwardDistance;
  };
}

/** Returns a lookup into an integer chamfer distance transform of `targets`. */
function createChamferHeuristic({ rows, cols, cellCount, rules, moves }: GridGraph, targets: Int32Array): Heuristic {
  const hasDiagonalOffsets = moves.some(({ down, right }) => down && right);
  const customDiagonalWeight = hasDiagonalOffsets ? ORTHOGONAL_WEIGHT : 2 * ORTHOGONAL_WEIGHT;
  const diagonalWeight = rules.diagonal ? DIAGONAL_WEIGHT : customDiagonalWeight;
  const distances = new Int32Array(cellCount).fill(ORTHOGONAL_WEIGHT * 2 ** 22);
  for (const target of targets) distances[target] = 0;

  /** Wraps or clamps `index` to an axis of `size` cells. */
  function normalizeIndex(index: number, size: number): number {
    if (index >= 0 && index < size) return index;
    if (rules.wrap) return (index + size) % size;
    return index < 0 ? 0 : size - 1;
  }

  /**
   * Relaxes each cell from its four already scanned neighbors, in row-major order (`direction` 1) or the reverse (-1).
   * Returns whether any distance changed.
   */
  function runPass(direction: 1 | -1): boolean {
    let hasChanged = false;
    for (let row = direction > 0 ? 0 : rows - 1; row >= 0 && row < rows; row += direction) {
      const rowStart = row * cols;
      const previousRowStart = normalizeIndex(row - direction, rows) * cols;
      for (let col = direction > 0 ? 0 : cols - 1; col >= 0 && col < cols; col += direction) {
        const previousCol = normalizeIndex(col - direction, cols);
        const viaOrthogonal =
          Math.min(distances[rowStart + previousCol], distances[previousRowStart + col]) + ORTHOGONAL_WEIGHT;
        const viaDiagonal =
          Math.min(
            distances[previousRowStart + previousCol],
            distances[previousRowStart + normalizeIndex(col + direction, cols)],
          ) + diagonalWeight;
        const minDistance = Math.min(viaOrthogonal, viaDiagonal);
        if (minDistance >= distances[rowStart + col]) continue;
        distances[rowStart + col] = minDistance;
        hasChanged = true;
      }
    }
    return hasChanged;
  }

  // Two passes are exact without wrapping. Distances across a wrap boundary need passes until nothing changes.
  let needsMorePasses = true;
  while (needsMorePasses) {
    const hasForwardChange = runPass(1);
    const hasBackwardChange = runPass(-1);
    needsMorePasses = rules.wrap && (hasForwardChange || hasBackwardChange);
  }
  if (!rules.moves) return (cell) => distances[cell] / ORTHOGONAL_WEIGHT;

  // A custom move covers at most `maxAxisOffset` cells along each axis.
  const maxAxisOffset = Math.max(...moves.flatMap(({ down, right }) => [Math.abs(down), Math.abs(right)]));
  return (cell) => roundUpMoveCount(distances[cell] / ORTHOGONAL_WEIGHT / maxAxisOffset);
}
