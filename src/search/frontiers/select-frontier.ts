import { type GridGraph, RELATIVE_TOLERANCE } from "../../graph/grid-graph.ts";
import { getStartCost, type SearchProblem } from "../../problem/search-problem.ts";
import type { Heuristic } from "../heuristic.ts";
import { CalendarFrontier } from "./calendar.ts";
import { DialFrontier } from "./dial.ts";
import type { PriorityFrontier } from "./frontier.ts";
import { HeapFrontier } from "./heap.ts";

/** With more buckets than this, scanning the empty ones is slower than a heap. */
const MAX_BUCKETS = 8000;

/** A frontier, and the factor by which to multiply heuristic values in its priorities. */
export interface FrontierSelection {
  readonly frontier: PriorityFrontier;
  readonly heuristicWeight: number;
}

/** Whether every move cost is a small positive integer that depends only on the destination cell. */
export function supportsDialBuckets({ grid, hasIntegerCosts, rules, isReversed }: GridGraph): boolean {
  const { minCost, maxCost, table } = grid.costs;
  return hasIntegerCosts && minCost > 0 && maxCost < 256 && rules.turnCost === 0 && !(isReversed && table);
}

/**
 * Returns the fastest frontier for a least-cost search: Dial's buckets if `heuristic` is null and the graph supports
 * them, a calendar queue if cell costs are integers and the priorities have a small range, and otherwise a heap.
 */
export function selectFrontier(problem: SearchProblem, heuristic: Heuristic | null): FrontierSelection {
  const { graph, starts } = problem;
  if (!heuristic && supportsDialBuckets(graph)) {
    return { frontier: new DialFrontier(graph.maxMoveCost + 1), heuristicWeight: 0 };
  }
  const { minCost, areIntegers } = graph.grid.costs;
  const { turnCost, wrap, moves } = graph.rules;
  let minPriority = Infinity;
  let maxPriority = 0;
  for (const start of starts) {
    const priority = getStartCost(problem, start) + (heuristic ? heuristic(start) * minCost : 0);
    minPriority = Math.min(minPriority, priority);
    maxPriority = Math.max(maxPriority, priority);
  }
  // A move increases a priority by at most its cost plus the heuristic cost of returning to its origin. With custom
  // moves on a wrapped grid, returning may require a full cycle.
  const maxReturnDistance = Math.max(...graph.moves.map(({ down, right }) => graph.distanceMetric(-down, -right)));
  const maxIncrease = graph.maxMoveCost + (heuristic ? maxReturnDistance * minCost : 0);
  const span = wrap && moves && heuristic ? Infinity : Math.max(maxPriority - minPriority, maxIncrease);

  if (areIntegers && Number.isInteger(turnCost) && span < (graph.hasIntegerCosts ? MAX_BUCKETS : 32)) {
    // Priorities with multiples of sqrt(2) are denser on a larger grid, and need narrower buckets for short lists.
    const bucketsPerUnit = graph.hasIntegerCosts
      ? 1
      : Math.min(MAX_BUCKETS / (span + 1), Math.sqrt(graph.cellCount) / 2);
    return {
      frontier: new CalendarFrontier(starts.length > 0 ? minPriority : 0, span, bucketsPerUnit),
      heuristicWeight: minCost,
    };
  }
  // Inflating the heuristic by the floating-point tolerance breaks ties in favor of states nearer to a target.
  return { frontier: new HeapFrontier(true), heuristicWeight: minCost * (1 + RELATIVE_TOLERANCE) };
}
