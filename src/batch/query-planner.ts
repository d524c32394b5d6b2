import type { GridGraph } from "../graph/grid-graph.ts";
import { getSpaceWithoutTurnCosts } from "../graph/state/graph-state-spaces.ts";
import type { SearchProblem } from "../problem/search-problem.ts";
import { findUnsupportedFeature } from "../search/feature-support.ts";
import { listGraphFeatures, UnsupportedFeatureError } from "../search/features.ts";
import { ALGORITHMS, type Algorithm, getAlgorithm } from "../search/registry.ts";
import { GridSearchError } from "../util/errors.ts";
import { buildIndexInStages, findIndexSizeViolation, findUnsupportedIndexFeature } from "./cch/build.ts";
import { CchIndex, type CchIndexData } from "./cch/cch-index.ts";
import { type ComputeResources, WorkerPool } from "./cch/worker-pool.ts";
import { DirectQuerySolver, START_SIDE, TARGET_SIDE } from "./direct-query-solver.ts";
import type { QueryResult, ResultCallback } from "./query-result.ts";

/** The mean query time is trusted once the total time reaches this fraction of the remaining build time. */
const MIN_SAMPLE_FRACTION = 1 / 32;
/** The time per query that is assumed until the mean is trusted. */
const MIN_SEARCH_MICROSECONDS = 5;
/** The approximate limit on the total number of moves in buffered results. */
const MAX_BUFFERED_MOVES = 2 ** 26;

export interface QueryPlannerOptions {
  /** "index" or the name of an algorithm forces that method. If undefined, the planner chooses. */
  readonly method: string | undefined;
  readonly shouldIncludePaths: boolean;
  readonly resources: ComputeResources;
  /** Receives the completed fraction of a long operation that produces no results until it ends. */
  reportProgress(label: string, fraction: number): void;
}

/** Results that were computed ahead of their position in the output, by query index. */
type ResultBuffer = Map<number, QueryResult | null>;

/**
 * Solves least-cost queries on one graph, choosing among three methods by their estimated time:
 *
 * - one search per query, initially;
 * - a shortest-path tree from a shared endpoint, if that is faster than searching for each query that shares it;
 * - the index, once the past and predicted search time exceeds its build time.
 */
export class QueryPlanner {
  readonly graph: GridGraph;
  /** The number of queries that each method has solved. */
  readonly queryCounts = { search: 0, tree: 0, index: 0 };
  private readonly solver: DirectQuerySolver;
  /** Per side that can be the root of a tree, and per cell: the number of queries since that cell was last a root. */
  private readonly endpointUseCounts: Int32Array[] = [];
  private readonly buildStages: Generator<number, CchIndexData | string>;
  /** In microseconds. Infinity if no build stage can run. */
  private remainingBuildTime = Infinity;
  private index: CchIndex | null = null;

  /** `template` has one start and one target, which each query replaces. Throws if a forced method is unsupported. */
  constructor(
    private readonly template: SearchProblem,
    private readonly options: QueryPlannerOptions,
  ) {
    const { graph } = template;
    const { shouldIncludePaths, resources, reportProgress } = options;
    // Only astar breaks ties by --order in the same way for every query.
    const method = options.method ?? (listGraphFeatures(graph).includes("order") ? "astar" : undefined);
    const forcedAlgorithm = method && method !== "index" ? getOptimalAlgorithm(method, template) : undefined;
    this.graph = graph;
    this.solver = new DirectQuerySolver(template, forcedAlgorithm);
    // A tree cannot identify the goal states of an augmented state space, and a reverse tree cannot apply --facing.
    if (!method && getSpaceWithoutTurnCosts(graph).isCellOnly) {
      const rootSides = graph.rules.facing ? [START_SIDE] : [START_SIDE, TARGET_SIDE];
      this.endpointUseCounts = rootSides.map(() => new Int32Array(graph.cellCount));
    }
    this.buildStages = buildIndexInStages(graph, shouldIncludePaths, resources.maxBytes, (fraction) =>
      reportProgress("building the index", fraction),
    );
    if (!forcedAlgorithm) this.startIndexBuild();
  }

  /** Calls `onResult` once per query, in order. `pairs` holds each query's start cell followed by its target cell. */
  async solveQueries(pairs: Int32Array, onResult: ResultCallback): Promise<void> {
    const { solver, queryCounts } = this;
    const queryCount = pairs.length / 2;
    const buffer: ResultBuffer = new Map();
    for (const [side, useCounts] of this.endpointUseCounts.entries()) {
      for (let i = side; i < pairs.length; i += 2) useCounts[pairs[i]]++;
    }

    for (let query = 0; query < queryCount; query++) {
      this.advanceIndexBuild(queryCount - query - buffer.size);
      if (this.index) return this.solveWithIndex(this.index, pairs.subarray(2 * query), onResult);

      const start = pairs[2 * query];
      const target = pairs[2 * query + 1];
      if (!buffer.has(query) && !solver.hasTreeFor(start, target)) this.solveSharedEndpoint(pairs, query, buffer);
      if (buffer.has(query)) {
        onResult(buffer.get(query) as QueryResult | null);
        buffer.delete(query);
      } else {
        queryCounts[solver.hasTreeFor(start, target) ? "tree" : "search"]++;
        onResult(solver.solveQuery(start, target));
      }
    }
  }

  /**
   * If enough queries share an endpoint of `firstQuery`, builds a tree from that endpoint and adds their results to
   * `buffer`. Otherwise does nothing.
   */
  private solveSharedEndpoint(pairs: Int32Array, firstQuery: number, buffer: ResultBuffer): void {
    const { solver, endpointUseCounts } = this;
    const { shouldIncludePaths } = this.options;
    if (endpointUseCounts.length === 0) return;
    const useCounts = endpointUseCounts.map((countByCell, side) => countByCell[pairs[2 * firstQuery + side]]);
    const side = (useCounts[TARGET_SIDE] ?? 0) > useCounts[START_SIDE] ? TARGET_SIDE : START_SIDE;
    if ((useCounts[side] - 1) * solver.meanSearchTime <= solver.treeBuildTime) return;

    const rootCell = pairs[2 * firstQuery + side];
    solver.buildTree(rootCell, side);
    endpointUseCounts[side][rootCell] = 0;
    let bufferedMoveCount = 0;
    if (shouldIncludePaths) {
      for (const result of buffer.values()) bufferedMoveCount += result?.moves ?? 0;
    }
    for (let query = firstQuery; 2 * query < pairs.length && bufferedMoveCount < MAX_BUFFERED_MOVES; query++) {
      if (pairs[2 * query + side] !== rootCell || buffer.has(query)) continue;
      const result = solver.solveQuery(pairs[2 * query], pairs[2 * query + 1]);
      buffer.set(query, result && !shouldIncludePaths ? { ...result, path: null } : result);
      if (shouldIncludePaths) bufferedMoveCount += result?.moves ?? 0;
      this.queryCounts.tree++;
    }
  }

  /** Obtains the first estimate of the build time, if the index supports the graph. */
  private startIndexBuild(): void {
    const feature = findUnsupportedIndexFeature(this.graph);
    if (feature) {
      if (this.options.method !== "index") return;
      const alternatives = ["astar"];
      throw new UnsupportedFeatureError({
        algorithmName: "the index",
        feature,
        alternatives,
        supportingAlgorithms: alternatives,
      });
    }
    const sizeViolation = findIndexSizeViolation(this.graph);
    if (sizeViolation) this.failIfIndexRequired(sizeViolation);
    else this.runBuildStage();
  }

  /** Runs build stages while the index is forced, or the estimated search time exceeds the remaining build time. */
  private advanceIndexBuild(pendingQueryCount: number): void {
    while (this.remainingBuildTime < Infinity) {
      const isForced = this.options.method === "index";
      if (!isForced && this.estimateTimeWithoutIndex(pendingQueryCount) < this.remainingBuildTime) return;
      this.runBuildStage();
    }
  }

  /** Returns the time spent so far plus the predicted time for `pendingQueryCount` more queries, in microseconds. */
  private estimateTimeWithoutIndex(pendingQueryCount: number): number {
    const { totalTime } = this.solver;
    const meanQueryTime = totalTime / (this.queryCounts.search + this.queryCounts.tree || 1);
    const isMeanReliable = totalTime >= MIN_SAMPLE_FRACTION * this.remainingBuildTime;
    return totalTime + pendingQueryCount * (isMeanReliable ? meanQueryTime : MIN_SEARCH_MICROSECONDS);
  }

  private runBuildStage(): void {
    const { done, value } = this.buildStages.next();
    this.remainingBuildTime = done ? Infinity : value;
    if (typeof value === "string") this.failIfIndexRequired(value);
    else if (done) this.index = new CchIndex(value, new WorkerPool(this.options.resources));
  }

  /** `reason` is a phrase that follows "the index". */
  private failIfIndexRequired(reason: string): void {
    if (this.options.method === "index") {
      throw new GridSearchError(`the index ${reason}; use astar, or omit --algorithm`);
    }
  }

  private solveWithIndex(index: CchIndex, pairs: Int32Array, onResult: ResultCallback): Promise<void> {
    const { resources, reportProgress } = this.options;
    const queryCount = pairs.length / 2;
    const maxCost = this.graph.addCostTolerance(this.template.maxDistance);
    this.queryCounts.index += queryCount;
    return index.solveQueries(
      pairs,
      Math.min(resources.maxThreads, index.estimateThreadCount(queryCount)),
      (result) => onResult(result && result.cost <= maxCost ? result : null),
      (fraction) => reportProgress(`looking up ${queryCount} queries`, fraction),
    );
  }
}

/** Returns the algorithm called `name`. Throws unless it supports `template` and guarantees the least cost for it. */
function getOptimalAlgorithm(name: string, template: SearchProblem): Algorithm {
  const { hasUniformCosts, grid } = template.graph;
  const hasUnitCosts = hasUniformCosts && grid.costs.minCost === 1;
  const optimalAlgorithms = ALGORITHMS.filter(
    ({ guarantee }) => guarantee === "least cost" || (guarantee === "fewest moves" && hasUnitCosts),
  );
  const algorithm = getAlgorithm(name);
  if (!optimalAlgorithms.includes(algorithm)) {
    throw new GridSearchError(
      `batch gives the least cost, and ${name} does not when moves differ in cost; use astar or dijkstra`,
    );
  }
  const unsupported = findUnsupportedFeature(algorithm, template, [], optimalAlgorithms);
  if (unsupported) throw new UnsupportedFeatureError(unsupported);
  return algorithm;
}
