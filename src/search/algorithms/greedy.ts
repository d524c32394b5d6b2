import { getSpaceWithoutTurnCosts } from "../../graph/state/graph-state-spaces.ts";
import type { SearchProblem } from "../../problem/search-problem.ts";
import { createNeighborExpander, runBestFirstSearch } from "../best-first.ts";
import { HeapFrontier } from "../frontiers/heap.ts";
import { createHeuristic } from "../heuristic.ts";
import type { RawSearchResult, RecordingOptions } from "../types.ts";

/**
 * Greedy best-first search: always expands the cell with the lowest obstacle-free distance to a target.
 *
 * Searches from `problem.starts` to any of `problem.targets`, and records the tables that `options` request. A state
 * must be a cell; move costs are ignored. Returns a path if one exists, but not necessarily a shortest one.
 *
 * Tie-breaking: cells of equal distance are expanded in the binary heap's order, which is deterministic but
 * unspecified. A cell keeps the parent that discovered it.
 */
export function runGreedy(problem: SearchProblem, options: RecordingOptions): RawSearchResult {
  const { graph, targets } = problem;
  const frontier = new HeapFrontier(false);
  return runBestFirstSearch(problem, options, {
    space: getSpaceWithoutTurnCosts(graph),
    frontier,
    heuristic: createHeuristic(graph, targets),
    heuristicWeight: 1,
    costPerLength: 1,
    createExpander: createNeighborExpander(frontier, false),
  });
}
