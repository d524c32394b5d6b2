import type { AdjacencyArray } from "./adjacency-array.ts";
import type { EliminationTree } from "./nested-dissection.ts";
import type { SubgoalTables } from "./subgoal-graph.ts";

/** The preprocessed data that queries read. It is immutable plain data, so threads can share it. */
export interface ContractionHierarchy extends EliminationTree {
  /**
   * Arcs from each rank to higher nodes. The first array has the forward shortcuts, and the last has the backward
   * shortcuts. An undirected graph has a single array.
   */
  readonly shortcuts: readonly AdjacencyArray[];
  readonly cellByRank: Int32Array;
  /** Valid only for cells that are nodes. */
  readonly rankByCell: Int32Array;
  /** Null if every occupiable cell is a node. */
  readonly subgoals: SubgoalTables | null;
  /** Whether queries record routes as well as lengths. */
  readonly shouldRecordRoutes: boolean;
}

/** The shortest path found so far for each query of a batch. */
export interface BatchResults {
  /** In the units of the IntegerMetric. Infinity if no path has been found. */
  readonly lengths: Float64Array;
  /** Set only if `shouldRecordRoutes`. A route is a list of ranks, each connected to the next by a shortcut. */
  readonly routes: (number[] | undefined)[];
}

/** The working state of a batch of queries. Their distinct start and target cells are numbered as endpoints. */
export interface QueryBatch extends BatchResults {
  /** Per query, a lower bound on the path length. A query whose length equals its lower bound is settled. */
  readonly lowerBounds: Float64Array;
  /** The start endpoint of query q is at index 2q, and its target endpoint at 2q + 1. */
  readonly endpoints: Int32Array;
  /** Arcs from each endpoint to the ranks at which it enters the hierarchy. */
  readonly accessArcs: AdjacencyArray;
  /** The minimum head of the access arcs of endpoint e is at index 2e, and the maximum at 2e + 1. */
  readonly accessRankRanges: Int32Array;
}
