import { computePathCost, type Path } from "../graph/path.ts";
import { getStartCost, type SearchProblem } from "../problem/search-problem.ts";
import { findLeastCostPathToAny, findNearestReachedCells } from "./nearest.ts";
import type { Algorithm } from "./registry.ts";
import type { RawSearchResult, RecordingOptions } from "./types.ts";

/** The input of every analysis and output format. With `shouldFindNearest`, `path` may end before a target. */
export interface SearchResult extends RawSearchResult {
  readonly algorithm: Algorithm;
  readonly problem: SearchProblem;
  /** Whether a target was reached. Null if the search is exhaustive or a start is optional. */
  readonly isFound: boolean | null;
  /** The total cost of `path`, or null if there is no path. */
  readonly cost: number | null;
  /** The targets, or the reached cells nearest to them if `shouldFindNearest` took effect. */
  readonly effectiveTargets: Iterable<number>;
}

/** The result for a problem that has no start. */
const EMPTY_RESULT: RawSearchResult = { path: null, visitedCount: 0, maxDepth: 0 };

/**
 * Runs the algorithm's kernel if it applies, and otherwise its reference implementation. The algorithm must support
 * `problem`; see `findUnsupportedFeature`.
 */
export function runAlgorithm(
  { search, kernel }: Algorithm,
  problem: SearchProblem,
  options: RecordingOptions = {},
): RawSearchResult {
  const needsFrontier = options.observer !== undefined || options.frontier === true;
  const kernelResult = needsFrontier ? null : kernel?.(problem, options);
  return kernelResult ?? search(problem, options);
}

/** Like `runAlgorithm`, but also computes the status, the cost and, if requested, the path to the nearest cell. */
export function solveProblem(
  algorithm: Algorithm,
  problem: SearchProblem,
  options: RecordingOptions = {},
): SearchResult {
  const { targets, shouldFindNearest } = problem;
  const canSkipSearch = problem.starts.length === 0 && !Object.values(options).some(Boolean);
  const searchOptions = shouldFindNearest ? { ...options, tree: true } : options;
  const result = canSkipSearch ? EMPTY_RESULT : runAlgorithm(algorithm, problem, searchOptions);
  const isFound = problem.isExhaustive || problem.isStartOptional ? null : result.path !== null;
  let { path } = result;
  let effectiveTargets: Iterable<number> = targets;
  if (isFound === false && shouldFindNearest && result.tree) {
    const cells = findNearestReachedCells(problem, result.tree);
    effectiveTargets = cells;
    path = findLeastCostPathToAny(problem, cells, result.tree);
  }
  return {
    ...result,
    algorithm,
    problem,
    isFound,
    path,
    cost: path && computeTotalCost(problem, path),
    effectiveTargets,
  };
}

/** Returns the cost of `path`, plus the cost of its start cell if `problem.includesStartCost`. */
export function computeTotalCost(problem: SearchProblem, path: Path): number {
  return getStartCost(problem, path.start) + computePathCost(problem.graph, path);
}
