import { forEachPathCell } from "../graph/path.ts";
import { getStateSpace } from "../graph/state/graph-state-spaces.ts";
import { NONE } from "../grid/grid.ts";
import type { SearchProblem } from "../problem/search-problem.ts";
import { createNeighborExpander, runBestFirstSearch, type StateCosts } from "./best-first.ts";
import { findFirstVisitedTarget, isLargeCostRaster, traceCanonicalPath } from "./cost-raster.ts";
import { selectFrontier } from "./frontiers/select-frontier.ts";
import type { Heuristic } from "./heuristic.ts";
import { minimizeMoveCounts } from "./tree/minimize-move-counts.ts";
import type { SearchTree } from "./tree/search-tree.ts";
import type { RawSearchResult, RecordingOptions } from "./types.ts";

/**
 * Runs A*, or Dijkstra's algorithm if `heuristic` is null. `heuristic` must be consistent, so that a settled state has
 * its least cost and is never reopened.
 *
 * Among paths of equal cost, a state keeps the first that was found, with two exceptions. If some cells cost 0, the
 * result has the fewest moves for its cost. On a large cost raster, it is the canonical path; see `cost-raster.ts`.
 */
export function runLeastCostSearch(
  problem: SearchProblem,
  options: RecordingOptions,
  heuristic: Heuristic | null,
): RawSearchResult {
  const { grid } = problem.graph;
  const space = getStateSpace(problem.graph);
  const { frontier, heuristicWeight } = selectFrontier(problem, heuristic);
  // With zero-cost cells, the first path to a target may have unnecessary moves, so all ties are settled.
  const hasZeroCosts = grid.costs.minCost === 0;
  const usesCanonicalPath = problem.targets.length > 0 && isLargeCostRaster(problem.graph, heuristic !== null);
  return runBestFirstSearch(problem, options, {
    space,
    frontier,
    heuristic,
    heuristicWeight,
    costPerLength: grid.costs.minCost,
    shouldSettleTies: hasZeroCosts || usesCanonicalPath || options.shouldKeepTies,
    createExpander: createNeighborExpander(frontier, true),
    revisePath({ tree, costs }, endState) {
      if (usesCanonicalPath) return relinkCanonicalPath(tree, costs, problem.targets);
      const isTreeUsed = endState !== NONE || options.tree || options.steps;
      return hasZeroCosts && isTreeUsed ? minimizeMoveCounts(tree, costs, problem.starts) : endState;
    },
  });
}

/** Stores the canonical path to the first visited of `targets` in `tree`. Returns that target, or NONE. */
function relinkCanonicalPath(tree: SearchTree, costs: StateCosts, targets: Int32Array): number {
  const getCost = (cell: number): number => (tree.isSettled(cell) ? costs[cell] : Infinity);
  const endState = findFirstVisitedTarget(targets, getCost);
  const path = endState === NONE ? null : traceCanonicalPath(tree, getCost, endState);
  if (!path) return endState;
  forEachPathCell(tree.space.graph, path, (cell, index) => {
    if (index > 0) tree.add(cell, path.moves[index - 1], NONE);
    tree.settle(cell);
  });
  return endState;
}
