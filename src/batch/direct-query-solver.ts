import { labelComponents } from "../analysis/connected-components.ts";
import { createExhaustiveProblem } from "../analysis/shortest-paths.ts";
import type { Path } from "../graph/path.ts";
import { getSpaceWithoutTurnCosts, getStateSpace } from "../graph/state/graph-state-spaces.ts";
import { getCol, getRow, NONE } from "../grid/grid.ts";
import type { SearchProblem } from "../problem/search-problem.ts";
import { findUnsupportedFeature } from "../search/feature-support.ts";
import { supportsDialBuckets } from "../search/frontiers/select-frontier.ts";
import { type Algorithm, getAlgorithm } from "../search/registry.ts";
import { runAlgorithm } from "../search/solve.ts";
import type { ParentTable } from "../search/tree/parent-table.ts";
import { releaseTree } from "../search/tree/tree-pool.ts";
import { createQueryResult, type QueryResult } from "./query-result.ts";

/** Time is estimated from operation counts and never measured, so that the same input always gives the same paths. */
const ESTIMATED_MICROSECONDS = {
  perSearch: 5,
  perMove: 0.5,
  perDialVisit: 0.015,
  perVisit: 0.08,
  perJump: 0.35,
  perLabeledCell: 0.01,
};
/** Below this Chebyshev distance between the endpoints, A* is faster than JPS, whose jumps can scan entire rows. */
const MIN_JPS_DISTANCE = 32;

// The offsets of a query's two endpoints within its pair.
export const START_SIDE = 0;
export const TARGET_SIDE = 1;

const ASTAR = getAlgorithm("astar");
const DIJKSTRA = getAlgorithm("dijkstra");
const JPS = getAlgorithm("jps");

/**
 * Solves queries without an index, either by one search each or from a cached shortest-path tree. It tracks the time
 * spent; all times are estimates in microseconds.
 */
export class DirectQuerySolver {
  totalTime = 0;
  /** The time of one call to `buildTree`. */
  readonly treeBuildTime: number;
  private searchCount = 0;
  private searchTime = 0;
  private failedSearchTime = 0;
  private cachedTree: { readonly rootCell: number; readonly tree: ParentTable } | null = null;
  /** Per cell, its connected component. Computed once failed searches have taken longer than the labeling does. */
  private componentLabels: Int32Array | null = null;
  private readonly defaultAlgorithm: Algorithm;

  /** Each query replaces the endpoints of `template`. If `forcedAlgorithm` is defined, every search uses it. */
  constructor(
    private readonly template: SearchProblem,
    private readonly forcedAlgorithm: Algorithm | undefined,
  ) {
    this.defaultAlgorithm = forcedAlgorithm ?? selectDefaultAlgorithm(template);
    this.treeBuildTime = template.graph.cellCount * this.estimateVisitTime(DIJKSTRA);
  }

  get meanSearchTime(): number {
    return this.searchTime / (this.searchCount || 1);
  }

  /** Uses the cached tree if it covers the query, and otherwise searches. Returns null if there is no path. */
  solveQuery(start: number, target: number): QueryResult | null {
    const path = this.hasTreeFor(start, target) ? this.tracePath(start, target) : this.searchPath(start, target);
    return path ? createQueryResult(this.template.graph, path) : null;
  }

  /**
   * Replaces the cached tree with the shortest-path tree from `rootCell`, or to `rootCell` if `side` is
   * TARGET_SIDE.
   */
  buildTree(rootCell: number, side: number): void {
    const graph = side === TARGET_SIDE ? this.template.graph.getReverseGraph() : this.template.graph;
    if (this.cachedTree) releaseTree(this.cachedTree.tree);
    const problem = { ...createExhaustiveProblem(this.template), graph, starts: Int32Array.of(rootCell) };
    const { tree } = runAlgorithm(DIJKSTRA, problem, { tree: true });
    this.cachedTree = { rootCell, tree: tree as ParentTable };
    this.totalTime += this.treeBuildTime;
  }

  /** Whether the cached tree can solve the query from `start` to `target`. */
  hasTreeFor(start: number, target: number): boolean {
    if (this.cachedTree === null) return false;
    const { rootCell, tree } = this.cachedTree;
    return rootCell === (tree.space.graph.isReversed ? target : start);
  }

  private tracePath(start: number, target: number): Path | null {
    const tree = this.cachedTree?.tree as ParentTable;
    const { isReversed } = tree.space.graph;
    const state = tree.getBestState(isReversed ? start : target);
    if (state === NONE) return null;
    const { moves } = tree.getPathTo(state);
    this.totalTime += ESTIMATED_MICROSECONDS.perDialVisit * moves.length;
    return { start, moves: isReversed ? moves.reverse() : moves };
  }

  private searchPath(start: number, target: number): Path | null {
    const { template, componentLabels } = this;
    if (componentLabels && componentLabels[start] !== componentLabels[target]) return null;
    const algorithm = this.selectAlgorithm(start, target);
    const problem = { ...template, starts: Int32Array.of(start), targets: Int32Array.of(target) };
    // runAlgorithm could also choose the cost raster kernel, which fills a table of the whole map for any query.
    const { path, visitedCount } = this.usesDialKernel(algorithm)
      ? runAlgorithm(algorithm, problem)
      : algorithm.search(problem, {});

    const time =
      ESTIMATED_MICROSECONDS.perSearch +
      this.estimateVisitTime(algorithm) * visitedCount +
      ESTIMATED_MICROSECONDS.perMove * (path?.moves.length ?? 0);
    this.searchCount++;
    this.totalTime += time;
    this.searchTime += time;
    if (!path) this.recordFailedSearch(time);
    return path;
  }

  private selectAlgorithm(start: number, target: number): Algorithm {
    if (this.forcedAlgorithm || this.defaultAlgorithm !== JPS) return this.defaultAlgorithm;
    const { graph } = this.template;
    const distance = Math.max(
      Math.abs(getRow(graph, start) - getRow(graph, target)),
      Math.abs(getCol(graph, start) - getCol(graph, target)),
    );
    return distance < MIN_JPS_DISTANCE ? ASTAR : JPS;
  }

  private recordFailedSearch(time: number): void {
    const { graph } = this.template;
    // Components do not determine reachability if the agent has state besides its cell and heading.
    if (!getSpaceWithoutTurnCosts(graph).isCellOnly) return;
    this.failedSearchTime += time;
    if (this.failedSearchTime > ESTIMATED_MICROSECONDS.perLabeledCell * graph.cellCount) {
      this.componentLabels ??= labelComponents(graph).labels;
    }
  }

  private usesDialKernel({ defaultMatrix }: Algorithm): boolean {
    return defaultMatrix !== undefined && supportsDialBuckets(this.template.graph);
  }

  private estimateVisitTime(algorithm: Algorithm): number {
    if (this.usesDialKernel(algorithm)) return ESTIMATED_MICROSECONDS.perDialVisit;
    if (algorithm === JPS) return ESTIMATED_MICROSECONDS.perJump;
    return ESTIMATED_MICROSECONDS.perVisit * Math.sqrt(getStateSpace(this.template.graph).statesPerCell);
  }
}

/** Returns the fastest algorithm for queries whose endpoints are far apart. */
function selectDefaultAlgorithm(template: SearchProblem): Algorithm {
  if (!findUnsupportedFeature(JPS, template)) return JPS;
  // Dijkstra visits more states than A*, so it is faster only with the Dial kernel.
  return supportsDialBuckets(template.graph) ? DIJKSTRA : ASTAR;
}
