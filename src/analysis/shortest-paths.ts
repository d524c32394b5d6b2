import { getSpaceWithoutTurnCosts, getStateSpace } from "../graph/state/graph-state-spaces.ts";
import { getDistancePerMove, type SearchProblem } from "../problem/search-problem.ts";
import { getAlgorithm } from "../search/registry.ts";
import { runAlgorithm, type SearchResult } from "../search/solve.ts";
import type { ParentTable } from "../search/tree/parent-table.ts";
import { createStepCountLookup } from "../search/tree/path-values.ts";
import { ShortestPathDag } from "../search/tree/shortest-path-dag.ts";

/** Returns a copy of `problem` without targets, whose search visits every cell within `maxDistance`. */
export function createExhaustiveProblem(problem: SearchProblem, maxDistance = problem.maxDistance): SearchProblem {
  return { ...problem, targets: new Int32Array(0), isExhaustive: true, shouldFindNearest: false, maxDistance };
}

/** Returns the cost of `path` if `algorithm` minimizes cost, and otherwise its move count. Returns 0 without a path. */
export function getPathObjective({ algorithm, path, cost }: SearchResult): number {
  return (algorithm.guarantee === "least cost" ? cost : path?.moves.length) ?? 0;
}

/** Returns the shortest-path DAG from the starts, up to the distance of `result.path`. */
export function buildDagToTarget(result: SearchResult): ShortestPathDag {
  const distanceScale = result.algorithm.guarantee === "least cost" ? 1 : getDistancePerMove(result.problem);
  return buildDagWithin(result, getPathObjective(result) * distanceScale);
}

/**
 * Returns the shortest-path DAG from the starts, up to `maxDistance`: by cost if `algorithm` minimizes cost, and
 * otherwise by move count. Runs an exhaustive search, because a search that stops at its target misses tied paths.
 */
export function buildDagWithin({ algorithm, problem }: SearchResult, maxDistance: number): ShortestPathDag {
  const isUnweighted = algorithm.guarantee !== "least cost";
  const { isCellOnly } = isUnweighted ? getSpaceWithoutTurnCosts(problem.graph) : getStateSpace(problem.graph);
  // In a cell-only state space, the kernels return the distances in a per-cell table.
  const rawResult = runAlgorithm(
    getAlgorithm(isUnweighted ? "bfs" : "dijkstra"),
    createExhaustiveProblem(problem, maxDistance),
    { tree: true, shouldKeepTies: true, steps: isCellOnly && isUnweighted, costs: isCellOnly && !isUnweighted },
  );
  const tree = rawResult.tree as ParentTable;
  if (isUnweighted && !isCellOnly) return new ShortestPathDag(tree, createStepCountLookup(tree), isUnweighted);
  const distances = rawResult.steps ?? rawResult.costs?.values ?? rawResult.stateCosts ?? [];
  return new ShortestPathDag(tree, (state) => distances[state], isUnweighted);
}
