import type { GridGraph } from "../graph/grid-graph.ts";
import { computePathCost, type Path } from "../graph/path.ts";

/** The least-cost path of one query. */
export interface QueryResult {
  readonly moves: number;
  readonly cost: number;
  /** May be null unless paths were requested. */
  readonly path: Path | null;
}

/** Receives the result of one query, or null if the query has no path. */
export type ResultCallback = (result: QueryResult | null) => void;

export function createQueryResult(graph: GridGraph, path: Path): QueryResult {
  return { moves: path.moves.length, cost: computePathCost(graph, path), path };
}
