// A kernel returns the same result as its reference algorithm, several times faster, but does not expose its frontier.
// Each function here returns null if no kernel applies. Property tests compare the kernels with the reference
// algorithms.

import { getSpaceWithoutTurnCosts, getStateSpace } from "../../graph/state/graph-state-spaces.ts";
import type { SearchProblem } from "../../problem/search-problem.ts";
import { isLargeCostRaster } from "../cost-raster.ts";
import { supportsDialBuckets } from "../frontiers/select-frontier.ts";
import { createHeuristic } from "../heuristic.ts";
import { computeStepTable } from "../tree/path-values.ts";
import type { RawSearchResult, RecordingOptions } from "../types.ts";
import { runDeltaStepping } from "./delta-stepping.ts";
import { DIAL_DISTANCE_LIMIT, runDialKernel } from "./dial-kernel.ts";

export function tryBfsKernel(problem: SearchProblem, options: RecordingOptions): RawSearchResult | null {
  if (!getSpaceWithoutTurnCosts(problem.graph).isCellOnly) return null;
  const result = runDialKernel(problem, options, false);
  // If a start is a target, the kernel's visited cells differ from those of `runBfs`.
  return result.path?.moves.length === 0 ? null : result;
}

export function tryDijkstraKernel(problem: SearchProblem, options: RecordingOptions): RawSearchResult | null {
  const { graph, targets, includesStartCost } = problem;
  if (!getStateSpace(graph).isCellOnly || !supportsDialBuckets(graph)) {
    return tryCostRasterKernel(problem, options, false);
  }
  const needsTiedTargets = options.shouldKeepTies && targets.length > 0;
  const canOverflow = graph.maxMoveCost * graph.cellCount >= DIAL_DISTANCE_LIMIT;
  if (includesStartCost || needsTiedTargets || canOverflow) return null;
  const result = runDialKernel(problem, { ...options, tree: options.tree || options.steps }, true);
  return options.steps && result.tree ? { ...result, steps: computeStepTable(result.tree) } : result;
}

/** The kernel of A*, or of Dijkstra's algorithm if `usesHeuristic` is false. */
export function tryCostRasterKernel(
  problem: SearchProblem,
  options: RecordingOptions,
  usesHeuristic = true,
): RawSearchResult | null {
  const { graph, targets } = problem;
  const needsQueueOrder = options.order || options.steps || (options.tree && targets.length > 0);
  if (needsQueueOrder || !isLargeCostRaster(graph, usesHeuristic)) return null;
  return runDeltaStepping(problem, options, usesHeuristic ? createHeuristic(graph, targets) : null);
}
