import type { GridGraph } from "../graph/grid-graph.ts";

/** The input of a search algorithm. */
export interface SearchProblem {
  readonly graph: GridGraph;
  /** Distinct cells. May be empty. */
  readonly starts: Int32Array;
  /** Distinct cells. Empty in an exhaustive search, and if the target is an area of only walls. */
  readonly targets: Int32Array;
  /** Whether no target is sought, so that the search covers every reachable cell. */
  readonly isExhaustive: boolean;
  /** The maximum path cost, or move count for bfs, in world units if the grid has them. Infinity for no limit. */
  readonly maxDistance: number;
  /** Whether, if no target is reachable, the path leads to the reachable cell nearest to a target. */
  readonly shouldFindNearest: boolean;
  /** Whether dfs may pass through its start again. */
  readonly canRevisitStart: boolean;
  /** Whether a path's cost includes the cost of its first cell. */
  readonly includesStartCost?: boolean;
  /** Whether the requested output needs no start, so that empty `starts` is not a failure. */
  readonly isStartOptional?: boolean;
}

/** Returns a problem with default settings. It is exhaustive if `targets` is empty. */
export function createSearchProblem(
  graph: GridGraph,
  starts: ArrayLike<number>,
  targets: ArrayLike<number>,
): SearchProblem {
  return {
    graph,
    starts: starts instanceof Int32Array ? starts : Int32Array.from(starts),
    targets: targets instanceof Int32Array ? targets : Int32Array.from(targets),
    isExhaustive: targets.length === 0,
    maxDistance: Infinity,
    shouldFindNearest: false,
    canRevisitStart: false,
  };
}

/** Returns the length of a move in the units of `maxDistance`, for an algorithm that counts moves. */
export function getDistancePerMove({ graph }: SearchProblem): number {
  return graph.grid.geoTransform?.cellSize ?? 1;
}

/** Returns the number of moves that `maxDistance` allows an algorithm that counts moves. May be Infinity. */
export function getMaxMoveCount(problem: SearchProblem): number {
  return Math.floor(problem.maxDistance / getDistancePerMove(problem) + 1e-7);
}

/** Returns the cost of a path from `start` before its first move. */
export function getStartCost({ graph, includesStartCost }: SearchProblem, start: number): number {
  return includesStartCost ? graph.getEntryCost(start) : 0;
}
