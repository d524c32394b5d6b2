// On a large cost raster, the results of Dijkstra's algorithm and A* are defined by the costs alone, independently of
// the queue order: they visit every cell that ties with the target, and return the canonical path that this module
// traces. A kernel may therefore expand cells in any order.

import type { GridGraph } from "../graph/grid-graph.ts";
import type { Path } from "../graph/path.ts";
import { getStateSpace } from "../graph/state/graph-state-spaces.ts";
import { NONE } from "../grid/grid.ts";
import { supportsDialBuckets } from "./frontiers/select-frontier.ts";
import type { ParentTable } from "./tree/parent-table.ts";

/** Up to this cell count, the reference algorithms are fast enough. */
const SMALL_GRID_CELL_COUNT = 128 * 128;
const SAMPLE_COUNT = 1024;

const medianCostsByGraph = new WeakMap<GridGraph, number>();

/** Returns the median cost of a sample of the occupiable cells. The result is cached per graph. */
export function getMedianCellCost(graph: GridGraph): number {
  if (!medianCostsByGraph.has(graph)) medianCostsByGraph.set(graph, sampleMedianCellCost(graph));
  return medianCostsByGraph.get(graph) as number;
}

function sampleMedianCellCost({ grid, cellCount, occupiableMask }: GridGraph): number {
  const { table, minCost } = grid.costs;
  const sample: number[] = [];
  for (let i = 0; table && i < SAMPLE_COUNT; i++) {
    const cell = Math.floor(((i * Math.SQRT2) % 1) * cellCount);
    if (occupiableMask[cell]) sample.push(table[cell]);
  }
  return sample.sort((a, b) => a - b)[sample.length >> 1] ?? minCost;
}

/**
 * Whether searches on `graph` use canonical paths. A search that `usesHeuristic` does not if most cells have the
 * minimum cost: its heuristic is then accurate, and visiting all ties would make it slower.
 */
export function isLargeCostRaster(graph: GridGraph, usesHeuristic: boolean): boolean {
  const { minCost } = graph.grid.costs;
  const isEligible = getStateSpace(graph).isCellOnly && minCost > 0 && graph.cellCount > SMALL_GRID_CELL_COUNT;
  return isEligible && (usesHeuristic ? getMedianCellCost(graph) > minCost : !supportsDialBuckets(graph));
}

/** Returns the least cost of `cell`, or Infinity if it was not visited. */
type CostLookup = (cell: number) => number;

/** Returns the first move into `cell` that lies on a least-cost path, or NONE if rounding error has hidden it. */
export function findCanonicalMove(tree: ParentTable, getCost: CostLookup, cell: number): number {
  const { graph } = tree.space;
  const cost = getCost(cell);
  for (let move = 0; move < graph.moves.length; move++) {
    const from = graph.getPredecessor(cell, move);
    if (from < 0 || from >= graph.cellCount || !graph.isLegalMove(from, move) || getCost(from) >= cost) continue;
    if (tree.isTarget(from)) continue;
    if (getCost(from) + graph.getMoveCost(move, from, cell) <= graph.addCostTolerance(cost)) return move;
  }
  return NONE;
}

/** Returns the first of `targets` that was visited, or NONE. All visited targets have equal cost. */
export function findFirstVisitedTarget(targets: Int32Array, getCost: CostLookup): number {
  return targets.find((cell) => getCost(cell) < Infinity) ?? NONE;
}

/**
 * Returns the path of canonical moves from a start to `endCell`, or null if rounding error has hidden a move. `tree`
 * needs to hold only the starts and the targets.
 */
export function traceCanonicalPath(tree: ParentTable, getCost: CostLookup, endCell: number): Path | null {
  const moves: number[] = [];
  let cell = endCell;
  while (!tree.isStart(cell)) {
    const move = findCanonicalMove(tree, getCost, cell);
    if (move === NONE) return null;
    moves.push(move);
    cell = tree.space.graph.getPredecessor(cell, move);
  }
  return { start: cell, moves: Uint8Array.from(moves.reverse()) };
}
