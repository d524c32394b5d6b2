import type { SearchProblem } from "../../problem/search-problem.ts";
import { runLeastCostSearch } from "../least-cost.ts";
import type { RawSearchResult, RecordingOptions } from "../types.ts";

/**
 * Dijkstra's algorithm: settles states in ascending order of their cost from a start.
 *
 * Searches from `problem.starts` to any of `problem.targets`, or every reachable state if there is no target, and
 * records the tables that `options` request. Costs must be non-negative. Returns a least-cost path.
 *
 * Tie-breaking: states of equal cost are settled first in, first out in Dial's buckets, last in, first out in a
 * calendar queue, and in a deterministic but unspecified order in a binary heap. See `selectFrontier` for the choice of
 * queue, and `runLeastCostSearch` for the choice among paths of equal cost.
 */
export function runDijkstra(problem: SearchProblem, options: RecordingOptions): RawSearchResult {
  return runLeastCostSearch(problem, options, null);
}
