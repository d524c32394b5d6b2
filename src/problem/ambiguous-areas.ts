import type { GridGraph } from "../graph/grid-graph.ts";
import { formatCellPosition } from "../grid/position.ts";
import { GridSearchError } from "../util/errors.ts";
import type { AmbiguousArea, GridMap } from "./grid-map.ts";

/** Rejects a search of an image if a shortest path, or a flood fill, can enter an area that may be a maze's wall. */
export function validateAmbiguousAreas(map: GridMap, graph: GridGraph, starts: Int32Array, targets: Int32Array): void {
  const areas = map.findAmbiguousAreas?.() ?? [];
  if (areas.length === 0) return;
  validateAreas(map, areas, createPathPredicate(graph, starts, targets));
}

/** Throws if any ambiguous area of `map` has an open cell. For a command whose endpoints are not yet known. */
export function validateNoAmbiguousAreas(map: GridMap): void {
  validateAreas(map, map.findAmbiguousAreas?.() ?? [], (cell) => map.grid.open[cell] === 1);
}

/** Throws AMBIGUOUS_IMAGE_AREA for the first cell of `areas` that satisfies `isOnPath`. */
function validateAreas(map: GridMap, areas: readonly AmbiguousArea[], isOnPath: (cell: number) => boolean): void {
  for (const { cells, action, mazeEffect } of areas) {
    const cell = cells.find(isOnPath);
    if (cell === undefined) continue;
    throw new GridSearchError({
      code: "AMBIGUOUS_IMAGE_AREA",
      position: formatCellPosition(map.grid, cell),
      action,
      mazeEffect,
    });
  }
}

/**
 * Returns a predicate for the cells that a shortest path may contain. If `starts` or `targets` is empty, or the graph
 * has cell costs or a `visit` rule, it accepts every cell that is reachable by orthogonal moves.
 */
function createPathPredicate(graph: GridGraph, starts: Int32Array, targets: Int32Array): (cell: number) => boolean {
  const startDistances = computeDistances(graph, starts.length > 0 ? starts : targets);
  if (starts.length === 0 || targets.length === 0 || graph.rules.visit || graph.grid.costs.table) {
    return (cell) => startDistances[cell] < Infinity;
  }
  const targetDistances = computeDistances(graph, targets);
  const minLength = targets.reduce((min, cell) => Math.min(min, startDistances[cell]), Infinity);
  // A shortest path with diagonal moves takes at most this factor more orthogonal moves than the minimum.
  const maxLength = minLength * (graph.rules.diagonal ? Math.SQRT2 : 1);
  return (cell) => minLength < Infinity && startDistances[cell] + targetDistances[cell] <= maxLength;
}

/** Returns each cell's number of orthogonal moves from the nearest of `sources`, or Infinity if unreachable. */
function computeDistances({ cols, occupiableMask }: GridGraph, sources: Int32Array): Float32Array {
  const distances = new Float32Array(occupiableMask.length).fill(Infinity);
  const queue = new Int32Array(occupiableMask.length);
  let queueLength = 0;
  function visitCell(cell: number, distance: number): void {
    if (distances[cell] !== Infinity || (distance > 0 && !occupiableMask[cell])) return;
    distances[cell] = distance;
    queue[queueLength++] = cell;
  }
  for (const cell of sources) visitCell(cell, 0);
  for (let index = 0; index < queueLength; index++) {
    const cell = queue[index];
    const distance = distances[cell] + 1;
    if (cell >= cols) visitCell(cell - cols, distance);
    if (cell + cols < occupiableMask.length) visitCell(cell + cols, distance);
    if (cell % cols > 0) visitCell(cell - 1, distance);
    if (cell % cols < cols - 1) visitCell(cell + 1, distance);
  }
  return distances;
}
