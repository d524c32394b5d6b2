import type { GridGraph } from "../graph/grid-graph.ts";
import { computePolyline, type Path, type Polyline } from "../graph/path.ts";
import { isInsideGrid } from "../grid/grid.ts";
import { getWrappedCell } from "../grid/wrapped-cell.ts";
import { type GraphFeature, listGraphFeatures } from "../search/features.ts";
import { modulo } from "../util/modulo.ts";

/** The features that smoothing supports. A line-of-sight test reads only which cells the agent can occupy. */
const SMOOTHING_FEATURES: readonly GraphFeature[] = [
  "diagonal",
  "corners",
  "order",
  "wrap",
  "agentSize",
  "radius",
  "turnCost",
  "facing",
];

/** Returns a feature of `graph` under which a straight line may be illegal or cost more than the moves it replaces. */
export function findUnsupportedSmoothingFeature(graph: GridGraph): GraphFeature | undefined {
  return listGraphFeatures(graph).find((feature) => !SMOOTHING_FEATURES.includes(feature));
}

/** Whether the offset (`down`, `right`) from the unwrapped point (`row`, `col`) crosses no border of the grid. */
function staysInsideGrid(graph: GridGraph, row: number, col: number, down: number, right: number): boolean {
  return isInsideGrid(graph, modulo(row, graph.rows) + down, modulo(col, graph.cols) + right);
}

/**
 * Removes waypoints from `path` until no remaining one can be skipped by line of sight. A segment crosses a wrap
 * boundary only as a single move, because the endpoints of a longer segment would not determine its direction.
 */
export function smoothPath(graph: GridGraph, path: Path): Polyline {
  const isAtWrapBoundary = (row: number, col: number): boolean =>
    !staysInsideGrid(graph, row, col, 1, 1) || !staysInsideGrid(graph, row, col, -1, -1);
  const { rows, cols } = computePolyline(graph, path, graph.rules.wrap ? isAtWrapBoundary : undefined);
  const lastIndex = rows.length - 1;

  function isVisible(fromIndex: number, toIndex: number): boolean {
    const row = rows[fromIndex];
    const col = cols[fromIndex];
    const down = rows[toIndex] - row;
    const right = cols[toIndex] - col;
    return (
      staysInsideGrid(graph, row, col, down, right) &&
      hasLineOfSight(graph, getWrappedCell(graph, row, col), down, right)
    );
  }

  /** Finds a distant visible waypoint by exponential search, so that a long open stretch takes few visibility tests. */
  function findNextWaypoint(fromIndex: number): number {
    let toIndex = fromIndex + 1;
    let stride = 1;
    while (toIndex < lastIndex && isVisible(fromIndex, Math.min(toIndex + stride, lastIndex))) {
      toIndex = Math.min(toIndex + stride, lastIndex);
      stride *= 2;
    }
    for (stride >>= 1; stride > 0; stride >>= 1) {
      if (toIndex + stride < lastIndex && isVisible(fromIndex, toIndex + stride)) toIndex += stride;
    }
    return toIndex;
  }

  const keptIndices = [0];
  let currentIndex = 0;
  while (currentIndex < lastIndex) {
    currentIndex = findNextWaypoint(currentIndex);
    while (keptIndices.length > 1 && isVisible(keptIndices[keptIndices.length - 2], currentIndex)) keptIndices.pop();
    keptIndices.push(currentIndex);
  }
  return { rows: keptIndices.map((index) => rows[index]), cols: keptIndices.map((index) => cols[index]) };
}

/**
 * Whether the agent can occupy every cell of the supercover line from the center of `fromCell` to the center of the
 * cell at offset (`down`, `right`). The supercover includes cells that the line touches only at a corner.
 */
function hasLineOfSight({ occupiableMask, cols }: GridGraph, fromCell: number, down: number, right: number): boolean {
  const height = Math.abs(down);
  const width = Math.abs(right);
  const rowStep = Math.sign(down) * cols;
  const colStep = Math.sign(right);
  const toCell = fromCell + down * cols + right;
  let cell = fromCell;
  // Negative if the line next crosses a row boundary, positive for a column boundary, and 0 for a corner.
  let error = width - height;
  while (cell !== toCell) {
    const crossesRow = error <= 0;
    const crossesCol = error >= 0;
    if (crossesRow && crossesCol && !(occupiableMask[cell + rowStep] && occupiableMask[cell + colStep])) return false;
    if (crossesRow) {
      cell += rowStep;
      error += 2 * width;
    }
    if (crossesCol) {
      cell += colStep;
      error -= 2 * height;
    }
    if (!occupiableMask[cell]) return false;
  }
  return true;
}
