import FlatQueue from "flatqueue";
import { getStateSpace } from "../../graph/state/graph-state-spaces.ts";
import type { StateSpace } from "../../graph/state/state-space.ts";
import { NONE } from "../../grid/grid.ts";
import { getStartCost, type SearchProblem } from "../../problem/search-problem.ts";
import { ObjectPool } from "../../util/object-pool.ts";
import { findCanonicalMove, findFirstVisitedTarget, getMedianCellCost, traceCanonicalPath } from "../cost-raster.ts";
import type { Heuristic } from "../heuristic.ts";
import type { SearchTree } from "../tree/search-tree.ts";
import { acquireTree, releaseTree } from "../tree/tree-pool.ts";
import type { RawSearchResult, RecordingOptions } from "../types.ts";
import { CellBucket } from "./cell-bucket.ts";

/** The number of buckets in the circular array. Cells beyond their range are kept in an overflow heap. */
const BUCKET_COUNT = 32;
const MAX_ATTEMPTS = 8;

/** The cost of each cell. It is Infinity outside the inclusive range from `firstWritten` to `lastWritten`. */
interface CostTable {
  readonly costs: Float64Array;
  firstWritten: number;
  lastWritten: number;
}

/** A search clears only the range that the previous one wrote, so a short query is fast on a large grid. */
const costTablePool = new ObjectPool<StateSpace, CostTable>(({ stateCount }) => ({
  costs: new Float64Array(stateCount),
  firstWritten: 0,
  lastWritten: stateCount - 1,
}));

/**
 * Returns the result of `runDijkstra` on a large cost raster, or of `runAstar` if `heuristic` is given. Returns null if
 * no bucket width converges, or if rounding error has hidden a move; the caller must then run the reference algorithm.
 *
 * Delta-stepping (Meyer and Sanders, 2003) queues cells in buckets of equal priority ranges, unordered within a bucket.
 * A cell whose cost decreases is queued again. If that happens too often, the search restarts with narrower buckets.
 */
export function runDeltaStepping(
  problem: SearchProblem,
  options: RecordingOptions,
  heuristic: Heuristic | null,
): RawSearchResult | null {
  const { graph, targets } = problem;
  const table = costTablePool.acquire(getStateSpace(graph));
  const tree = acquireTree(getStateSpace(graph), targets);
  let visitedCount = NONE;
  let bucketWidth = getMedianCellCost(graph);
  for (let attempt = 0; visitedCount === NONE && attempt < MAX_ATTEMPTS; attempt++) {
    table.costs.fill(Infinity, table.firstWritten, table.lastWritten + 1);
    table.firstWritten = graph.cellCount;
    table.lastWritten = 0;
    visitedCount = computeCosts(problem, tree, table, heuristic, bucketWidth);
    bucketWidth /= 16;
  }
  const result = visitedCount === NONE ? null : buildResult(problem, options, tree, table.costs, visitedCount);
  if (!result?.tree) releaseTree(tree);
  if (!result?.costs) costTablePool.release(getStateSpace(graph), table);
  return result;
}

/** Derives the path and the requested tables from the final `costs`. Returns null if rounding has hidden a move. */
function buildResult(
  problem: SearchProblem,
  options: RecordingOptions,
  tree: SearchTree,
  costs: Float64Array,
  visitedCount: number,
): RawSearchResult | null {
  const getCost = (cell: number): number => costs[cell];
  for (const start of problem.starts) if (costs[start] < Infinity) tree.addStart(start);
  const endCell = findFirstVisitedTarget(problem.targets, getCost);
  const path = endCell === NONE ? null : traceCanonicalPath(tree, getCost, endCell);
  if (endCell !== NONE && !path) return null;
  for (let cell = 0; options.tree && cell < costs.length; cell++) {
    if (costs[cell] === Infinity || tree.has(cell)) continue;
    const move = findCanonicalMove(tree, getCost, cell);
    if (move === NONE) return null;
    tree.add(cell, move, NONE);
  }
  return {
    path,
    visitedCount,
    maxDepth: 0,
    tree: options.tree ? tree : undefined,
    costs: options.costs ? { values: costs, unreachedValue: Infinity } : undefined,
  };
}

/**
 * Writes the least cost of each visited cell to `costTable`, and returns the number of those cells. Returns NONE if
 * `bucketWidth` causes too many re-expansions, or if the bucket index exceeds the precision of a double.
 */
function computeCosts(
  problem: SearchProblem,
  tree: SearchTree,
  costTable: CostTable,
  heuristic: Heuristic | null,
  bucketWidth: number,
): number {
  const { graph, starts, targets } = problem;
  const { costs } = costTable;
  // Testing this range first saves a cache miss in the tree for nearly every cell.
  const firstTarget = targets.reduce((first, target) => Math.min(first, target), graph.cellCount);
  const lastTarget = targets.reduce((last, target) => Math.max(last, target), NONE);
  const { outgoingMoveMasks, cellOffsets, originCostWeight } = graph;
  const { table, minCost } = graph.grid.costs;
  const cellCosts = table ?? graph.occupiableMask;
  // With one constant per move, V8 compiles the eight moves into the loop, which saves a quarter of its time.
  const [move0, move1, move2, move3, move4, move5, move6, move7] = Array.from(cellOffsets, (offset, move) => ({
    move,
    offset,
    factor: graph.moveLengths[move] * (table ? 1 : minCost),
  }));
  const { wrap } = graph.rules;
  const destinationCostWeight = 1 - originCostWeight;
  const bucketsPerUnit = 1 / bucketWidth;
  const buckets = Array.from({ length: BUCKET_COUNT }, () => new CellBucket());
  const overflowHeap = new FlatQueue<number>();
  const progress = {
    /** The index of the current bucket, counted from priority 0. */
    bucketIndex: 0,
    /** The index of the current bucket in `buckets`. */
    slot: 0,
    /** The number of entries in `buckets`. */
    queuedCount: 0,
    /** No path that costs more than this is stored. */
    costLimit: graph.addCostTolerance(problem.maxDistance),
    isFound: false,
    reachedCount: 0,
    expansionCount: 0,
  };
  const getPriority = (cell: number, cost: number): number => (heuristic ? cost + heuristic(cell) * minCost : cost);

  /** Queues `cell`. `scaledPriority` is its priority in units of `bucketWidth`. */
  function enqueue(cell: number, scaledPriority: number): void {
    if (scaledPriority - progress.bucketIndex >= BUCKET_COUNT) overflowHeap.push(cell, scaledPriority);
    else {
      buckets[(progress.slot + ((scaledPriority - progress.bucketIndex) | 0)) & (BUCKET_COUNT - 1)].push(cell);
      progress.queuedCount++;
    }
  }

  function decreaseCost(cell: number, cost: number): void {
    if (cost > progress.costLimit) return;
    if (costs[cell] === Infinity) {
      progress.reachedCount++;
      if (cell < costTable.firstWritten) costTable.firstWritten = cell;
      if (cell > costTable.lastWritten) costTable.lastWritten = cell;
    }
    costs[cell] = cost;
    enqueue(cell, getPriority(cell, cost) * bucketsPerUnit);
  }

  function relaxEdge(cell: number, pathCost: number, originCost: number, { move, offset, factor }: typeof move0): void {
    const next = wrap ? graph.getNeighbor(cell, move) : (cell + offset) | 0;
    const nextCost =
      pathCost + factor * (originCostWeight ? originCost + destinationCostWeight * cellCosts[next] : cellCosts[next]);
    if (nextCost < costs[next]) decreaseCost(next, nextCost);
  }

  /**
   * Expands the cells of `bucket`, including those that are appended meanwhile. Returns false if there have been too
   * many re-expansions. The moves are unrolled so that the processor overlaps their cache misses.
   */
  function expandBucket(bucket: CellBucket): boolean {
    for (let i = 0; i < bucket.length; i++) {
      if ((i & 0xffff) === 0 && progress.expansionCount + i > 2 * progress.reachedCount + 1e5) return false;
      const cell = bucket.cells[i];
      const moveMask = outgoingMoveMasks[cell];
      const pathCost = costs[cell];
      if (cell >= firstTarget && cell <= lastTarget && tree.isTarget(cell)) {
        progress.isFound = true;
        progress.costLimit = Math.min(progress.costLimit, graph.addCostTolerance(pathCost));
        continue;
      }
      const originCost = originCostWeight ? originCostWeight * cellCosts[cell] : 0;
      if (moveMask & 1) relaxEdge(cell, pathCost, originCost, move0);
      if (moveMask & 2) relaxEdge(cell, pathCost, originCost, move1);
      if (moveMask & 4) relaxEdge(cell, pathCost, originCost, move2);
      if (moveMask & 8) relaxEdge(cell, pathCost, originCost, move3);
      if (moveMask & 16) relaxEdge(cell, pathCost, originCost, move4);
      if (moveMask & 32) relaxEdge(cell, pathCost, originCost, move5);
      if (moveMask & 64) relaxEdge(cell, pathCost, originCost, move6);
      if (moveMask & 128) relaxEdge(cell, pathCost, originCost, move7);
    }
    progress.expansionCount += bucket.length;
    return true;
  }

  for (const start of starts) decreaseCost(start, getStartCost(problem, start));
  for (; progress.queuedCount + overflowHeap.length > 0; progress.bucketIndex++) {
    if (progress.queuedCount === 0) {
      progress.bucketIndex = Math.max(progress.bucketIndex, Math.floor(overflowHeap.values[0]));
    }
    if (progress.isFound && progress.bucketIndex > progress.costLimit * bucketsPerUnit) break;
    if (progress.bucketIndex > 2 ** 52) return NONE;
    progress.slot = progress.bucketIndex % BUCKET_COUNT;
    while (overflowHeap.length > 0 && overflowHeap.values[0] - progress.bucketIndex < BUCKET_COUNT) {
      const scaledPriority = overflowHeap.values[0];
      const cell = overflowHeap.pop() as number;
      if (scaledPriority <= getPriority(cell, costs[cell]) * bucketsPerUnit) enqueue(cell, scaledPriority);
    }
    const bucket = buckets[progress.slot];
    if (!expandBucket(bucket)) return NONE;
    if (progress.isFound && progress.costLimit * bucketsPerUnit < progress.bucketIndex + 1) break;
    progress.queuedCount -= bucket.length;
    bucket.length = 0;
  }

  if (!progress.isFound) return progress.reachedCount;

  // Queued cells whose priority exceeds the cost of the target do not count as visited.
  const queuedCellLists = [
    ...buckets.map(({ cells, length }) => cells.subarray(0, length)),
    overflowHeap.ids.slice(0, overflowHeap.length),
  ];
  for (const cells of queuedCellLists) {
    for (const cell of cells) {
      if (costs[cell] === Infinity || getPriority(cell, costs[cell]) <= progress.costLimit) continue;
      costs[cell] = Infinity;
      progress.reachedCount--;
    }
  }
  return progress.reachedCount;
}
