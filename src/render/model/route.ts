import { smoothPath } from "../../analysis/path-smoothing.ts";
import type { GridGraph } from "../../graph/grid-graph.ts";
import { computePolyline, forEachPathCell, type Path, type Polyline } from "../../graph/path.ts";
import { getSpaceWithoutTurnCosts } from "../../graph/state/graph-state-spaces.ts";
import type { GridSize } from "../../grid/grid.ts";
import { getWrappedCell } from "../../grid/wrapped-cell.ts";

/** The polyline that is drawn for a path. */
export interface Route extends Polyline {
  /**
   * - `adjacent`: every move is to an adjacent cell, and the points are the turns.
   * - `nonadjacent`: each move has a point, and the path does not enter the cells between the points.
   * - `smooth`: the points are the waypoints of --smooth.
   * - `centerline`: the points follow the middle of a maze's corridors, and need not be integers.
   */
  readonly kind: "adjacent" | "nonadjacent" | "smooth" | "centerline";
  /** Whether the path enters a cell more than once. */
  readonly hasRepeatedCell?: boolean;
}

export function createRoute(graph: GridGraph, path: Path, shouldSmooth: boolean): Route {
  if (shouldSmooth) return { ...smoothPath(graph, path), kind: "smooth" };
  return {
    ...computePolyline(graph, path, () => !graph.hasOnlyAdjacentMoves),
    kind: graph.hasOnlyAdjacentMoves ? "adjacent" : "nonadjacent",
    hasRepeatedCell: hasRepeatedCell(graph, path),
  };
}

function hasRepeatedCell(graph: GridGraph, path: Path): boolean {
  // Only a state-space search can return to a cell.
  if (getSpaceWithoutTurnCosts(graph).statesPerCell <= 1) return false;
  const visitedMask = new Uint8Array(graph.cellCount);
  let isRepeated = false;
  forEachPathCell(graph, path, (cell) => {
    if (visitedMask[cell]) isRepeated = true;
    visitedMask[cell] = 1;
  });
  return isRepeated;
}

/** Calls `callback` for each cell on a route, in order. If `shouldSkipSegments` is true, only for the route's points. */
export function forEachRouteCell(
  graph: GridGraph,
  { rows, cols, kind, portalExitIndices }: Route,
  callback: (cell: number) => void,
  shouldSkipSegments = kind === "nonadjacent",
): void {
  const visitPoint = (row: number, col: number): void =>
    callback(getWrappedCell(graph, Math.round(row), Math.round(col)));
  visitPoint(rows[0], cols[0]);
  for (let i = 1; i < rows.length; i++) {
    const rowDelta = rows[i] - rows[i - 1];
    const colDelta = cols[i] - cols[i - 1];
    const isSkipped = shouldSkipSegments || portalExitIndices?.has(i);
    const sampleCount = isSkipped ? 1 : Math.ceil(Math.max(Math.abs(rowDelta), Math.abs(colDelta)));
    for (let sample = 1; sample <= sampleCount; sample++) {
      visitPoint(rows[i - 1] + (rowDelta * sample) / sampleCount, cols[i - 1] + (colDelta * sample) / sampleCount);
    }
  }
}

/** Splits a route at each portal and wrap boundary, into polylines of [row, col] points inside the grid. */
export function splitRouteIntoPolylines(graph: GridGraph, { rows, cols, portalExitIndices }: Route): number[][][] {
  let start = [rows[0], cols[0]];
  const polylines = [[start]];
  for (let i = 1; i < rows.length; i++) {
    let end = [start[0] + rows[i] - rows[i - 1], start[1] + cols[i] - cols[i - 1]];
    if (portalExitIndices?.has(i)) polylines.push([]);
    while (graph.rules.wrap) {
      const crossing = findBoundaryCrossing(graph, start, end);
      if (!crossing) break;
      const { point, translation } = crossing;
      start = point.map((coordinate, axis) => coordinate + translation[axis]);
      end = end.map((coordinate, axis) => coordinate + translation[axis]);
      polylines[polylines.length - 1].push(point);
      polylines.push([start]);
    }
    polylines[polylines.length - 1].push(end);
    start = end;
  }
  return polylines;
}

/**
 * Returns the point where the segment from `start` to `end` leaves the grid, and the translation of that point to the
 * opposite side. Returns null if `end` is inside the grid. `start` must be inside the grid.
 */
function findBoundaryCrossing(
  { rows, cols }: GridSize,
  start: number[],
  end: number[],
): { point: number[]; translation: number[] } | null {
  const extents = [rows, cols];
  const clampedEnd = end.map((coordinate, axis) => Math.max(-0.5, Math.min(extents[axis] - 0.5, coordinate)));
  const exitFractions = end.map((coordinate, axis) =>
    coordinate === clampedEnd[axis] ? 1 : (clampedEnd[axis] - start[axis]) / (coordinate - start[axis]),
  );
  const fraction = Math.min(...exitFractions);
  if (fraction >= 1) return null;
  return {
    point: start.map((coordinate, axis) => coordinate + fraction * (end[axis] - coordinate)),
    translation: end.map((coordinate, axis) =>
      exitFractions[axis] === fraction ? Math.sign(clampedEnd[axis] - coordinate) * extents[axis] : 0,
    ),
  };
}
