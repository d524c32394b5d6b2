import type { SearchProblem } from "../../problem/search-problem.ts";
import { createHeuristic } from "../heuristic.ts";
import { runLeastCostSearch } from "../least-cost.ts";
import type { RawSearchResult, RecordingOptions } from "../types.ts";

/**
 * A* search: Dijkstra's algorithm with the priority g + h, where g is the cost from a start and h is the obstacle-free
 * distance to the nearest target, times the minimum cell cost.
 *
 * Searches from `problem.starts` to any of `problem.targets`, and records the tables that `options` request. Costs must
 * be non-negative. Returns a least-cost path: h is consistent, so no state is reopened.
 *
 * Tie-breaking: with a calendar queue, the most recently queued state of equal priority is expanded first, and among
 * siblings the one with the earliest move. With a binary heap, the state with the lower h is preferred. See
 * `selectFrontier` for the choice of queue, and `runLeastCostSearch` for the choice among paths of equal cost.
 */
export function runAstar(problem: SearchProblem, options: RecordingOptions): RawSearchResult {
  return runLeastCostSearch(problem, options, createHeuristic(problem.graph, problem.targets));
}
