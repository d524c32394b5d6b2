import type { GridGraph } from "../../graph/grid-graph.ts";
import { MAX_MOVES } from "../../graph/moves.ts";
import { type ParentLinks, type Path, reconstructPath } from "../../graph/path.ts";
import { getSpaceWithoutTurnCosts } from "../../graph/state/graph-state-spaces.ts";
import type { StateSpace } from "../../graph/state/state-space.ts";
import { NONE } from "../../grid/grid.ts";
import { getMaxMoveCount, type SearchProblem } from "../../problem/search-problem.ts";
import { findLowestSetBit } from "../../util/bitset.ts";
import { forEachIndexBlock } from "../../util/index-blocks.ts";
import { ObjectPool } from "../../util/object-pool.ts";
import type { SearchTree } from "../tree/search-tree.ts";
import { acquireTree } from "../tree/tree-pool.ts";
import type { RawSearchResult, RecordingOptions } from "../types.ts";
import { CellBucket } from "./cell-bucket.ts";

// Each cell has a single 32-bit word, because on a large grid every additional table adds as many cache misses again.
// The word has three stages, and is negative once the cell is discovered:
//
//                     bit 31   30 ... 12   11 10 9         8        7 ... 3   2 1 0
//     undiscovered      0                                  TARGET   outgoing move mask
//     queued            1                  incoming move   TARGET   outgoing move mask
//     visited           1      distance from a start (bits 30 to 3)           incoming move
const DISCOVERED = 1 << 31;
const TARGET = 1 << 8;
const QUEUED_MOVE_SHIFT = 9;
const MOVE_BITS = 3;
const MOVE_MASK = (1 << MOVE_BITS) - 1;

/** The exclusive upper bound on the distances that a word can hold. */
export const DIAL_DISTANCE_LIMIT = 2 ** 28;

/** The word of each cell, and the range of cells that must be reset before the next search. */
interface WordTable {
  readonly words: Int32Array;
  readonly dirtyStart: number;
  readonly dirtyEnd: number;
}

const wordTablePool = new ObjectPool<StateSpace, WordTable>(({ stateCount }) => ({
  words: new Int32Array(stateCount),
  dirtyStart: 0,
  dirtyEnd: stateCount,
}));

/**
 * Returns the result of `runBfs`, provided that no start is a target. If `isWeighted`, returns the result of
 * `runDijkstra`, provided that the graph `supportsDialBuckets`. It takes a third of their time, but cannot be observed.
 * A state must be a cell.
 *
 * The kernel expands one bucket, the cells at one distance, at a time. If `isWeighted`, a discovered cell is queued as
 * many buckets ahead as its cost (Dial's algorithm). All moves into a cell cost the same, so its first path is optimal.
 */
export function runDialKernel(problem: SearchProblem, options: RecordingOptions, isWeighted: boolean): RawSearchResult {
  const { graph, starts, targets } = problem;
  const maxDistance = isWeighted ? problem.maxDistance : getMaxMoveCount(problem);
  const words = acquireWords(graph);
  const order = options.order ? new Int32Array(graph.cellCount) : undefined;
  // A flood fill that records no distances can store the index of each cell's start in the distance bits.
  const recordsSources = options.sources && targets.length === 0 && !options.steps && !options.costs;
  const maxMoveCost = isWeighted ? graph.grid.costs.maxCost : 1;
  const buckets = Array.from({ length: 2 ** Math.ceil(Math.log2(maxMoveCost + 1)) }, () => new CellBucket());
  const discovered = new CellBucket();
  let queuedCount = starts.length;
  let visitedCount = 0;
  let endCell = NONE;
  let distance = 0;

  for (const target of targets) words[target] |= TARGET;
  for (const start of starts) words[start] |= DISCOVERED;
  let bucket = Object.assign(new CellBucket(), { cells: starts, length: starts.length });

  while (true) {
    const nextBucket = maxMoveCost > 1 ? discovered : buckets[(distance + 1) & 1];
    const targetIndex = expandBucket(graph, words, bucket, DISCOVERED | (distance << MOVE_BITS), nextBucket);
    const expandedCount = targetIndex === NONE ? bucket.length : targetIndex + 1;
    for (let i = 0; order && i < expandedCount; i++) order[bucket.cells[i]] = visitedCount + i + 1;
    if (recordsSources) inheritSources(graph, words, bucket, distance === 0);
    visitedCount += expandedCount;
    queuedCount += nextBucket.length - expandedCount;
    if (targetIndex !== NONE) {
      endCell = bucket.cells[targetIndex];
      clearUnvisitedCells(words, bucket, expandedCount);
    }
    bucket.length = 0;
    if (maxMoveCost > 1) distributeByCost(graph, discovered, distance, buckets);
    if (endCell !== NONE || queuedCount === 0 || distance + 1 > maxDistance) break;
    distance++;
    bucket = buckets[distance & (buckets.length - 1)];
  }
  for (const remainingBucket of buckets) clearUnvisitedCells(words, remainingBucket, 0);

  const path = endCell === NONE ? null : extractPath(graph, words, endCell);
  const tree = options.tree && !recordsSources ? extractTree(problem, words) : undefined;
  const result = { path, visitedCount, maxDepth: distance, order, tree };
  if (recordsSources) return { ...result, sources: unpackWords(words, 0) };
  if (isWeighted && options.costs) return { ...result, costs: { values: unpackWords(words, -1), unreachedValue: -1 } };
  if (!isWeighted && options.steps) return { ...result, steps: unpackWords(words, 0) };
  releaseWords(problem, words, distance + 1);
  return result;
}

/**
 * Marks the cells of `bucket` with `visitedBits`, and writes their undiscovered neighbors to `nextBucket`. Stops at the
 * first target and returns its index in `bucket`, or returns NONE.
 */
function expandBucket(
  graph: GridGraph,
  words: Int32Array,
  bucket: CellBucket,
  visitedBits: number,
  nextBucket: CellBucket,
): number {
  const { cellOffsets } = graph;
  const { cells, length } = bucket;
  const offset0 = cellOffsets[0];
  const offset1 = cellOffsets[1];
  const offset2 = cellOffsets[2];
  const offset3 = cellOffsets[3];
  const hasMoreThanFourMoves = graph.moves.length > 4;
  const { wrap } = graph.rules;
  let output = nextBucket.cells;
  let outputLength = 0;
  let index = 0;
  for (; index < length; index++) {
    const cell = cells[index];
    const word = words[cell];
    words[cell] = visitedBits | ((word >> QUEUED_MOVE_SHIFT) & MOVE_MASK);
    if (word & TARGET) break;
    if (outputLength + MAX_MOVES >= output.length) {
      nextBucket.length = outputLength;
      nextBucket.reserve(MAX_MOVES + 1);
      output = nextBucket.cells;
    }
    if (wrap && graph.isNearWrapBoundary(cell)) {
      for (let remainingMoves = word & 0xff; remainingMoves !== 0; remainingMoves &= remainingMoves - 1) {
        outputLength = discoverCell(
          words,
          graph.getNeighbor(cell, findLowestSetBit(remainingMoves)),
          findLowestSetBit(remainingMoves),
          output,
          outputLength,
        );
      }
      continue;
    }
    // Branch-free: the offset of an illegal move is masked to 0, which leads to `cell`, and `cell` is discovered.
    outputLength = discoverCell(words, (cell + (offset0 & ((word << 31) >> 31))) | 0, 0, output, outputLength);
    outputLength = discoverCell(words, (cell + (offset1 & ((word << 30) >> 31))) | 0, 1, output, outputLength);
    outputLength = discoverCell(words, (cell + (offset2 & ((word << 29) >> 31))) | 0, 2, output, outputLength);
    outputLength = discoverCell(words, (cell + (offset3 & ((word << 28) >> 31))) | 0, 3, output, outputLength);
    for (let move = 4; hasMoreThanFourMoves && move < MAX_MOVES; move++) {
      outputLength = discoverCell(
        words,
        (cell + (cellOffsets[move] & ((word << (31 - move)) >> 31))) | 0,
        move,
        output,
        outputLength,
      );
    }
  }
  nextBucket.length = outputLength;
  return index < length ? index : NONE;
}

/**
 * If `cell` is undiscovered, marks it as queued by `move` and appends it to `output` at `outputLength`. Returns the new
 * length of `output`.
 */
function discoverCell(words: Int32Array, cell: number, move: number, output: Int32Array, outputLength: number): number {
  const word = words[cell];
  const undiscoveredMask = ~word >> 31; // -1 if undiscovered, otherwise 0
  words[cell] = word | ((DISCOVERED | (move << QUEUED_MOVE_SHIFT)) & undiscoveredMask);
  output[outputLength] = cell;
  return (outputLength - undiscoveredMask) | 0;
}

/** Moves each of the `discovered` cells to the bucket for `distance` plus the cost of that cell. */
function distributeByCost(graph: GridGraph, discovered: CellBucket, distance: number, buckets: CellBucket[]): void {
  const { cells, length } = discovered;
  for (let i = 0; i < length; i++) {
    buckets[(distance + graph.getEntryCost(cells[i])) & (buckets.length - 1)].push(cells[i]);
  }
  discovered.length = 0;
}

/** Stores in each cell's distance bits the index of its start: its own index if `areStarts`, or else its parent's. */
function inheritSources(graph: GridGraph, words: Int32Array, { cells, length }: CellBucket, areStarts: boolean): void {
  for (let i = 0; i < length; i++) {
    words[cells[i]] = areStarts
      ? DISCOVERED | (i << MOVE_BITS)
      : words[graph.getPredecessor(cells[i], words[cells[i]] & MOVE_MASK)];
  }
}

/** Clears the words of the cells from `startIndex` on, which were discovered but not visited. */
function clearUnvisitedCells(words: Int32Array, { cells, length }: CellBucket, startIndex: number): void {
  for (let i = startIndex; i < length; i++) words[cells[i]] = 0;
}

function extractPath(graph: GridGraph, words: Int32Array, endCell: number): Path {
  const parents: ParentLinks = {
    isStart: (cell) => words[cell] === DISCOVERED,
    getParent: (cell) => graph.getPredecessor(cell, words[cell] & MOVE_MASK),
    getIncomingMove: (cell) => words[cell] & MOVE_MASK,
    getIncomingMoveCount: () => 1,
  };
  return reconstructPath(getSpaceWithoutTurnCosts(graph), parents, endCell);
}

function extractTree({ graph, starts }: SearchProblem, words: Int32Array): SearchTree {
  const tree = acquireTree(getSpaceWithoutTurnCosts(graph));
  forEachIndexBlock(words.length, (startIndex, endIndex) => {
    for (let cell = startIndex; cell < endIndex; cell++) {
      if (words[cell] < 0) tree.add(cell, words[cell] & MOVE_MASK, NONE);
    }
  });
  for (const start of starts) if (words[start] < 0) tree.addStart(start);
  return tree;
}

/** Converts `words` in place to `distance + 1 + bias` for visited cells and `bias` for the others. */
function unpackWords(words: Int32Array, bias: number): Int32Array {
  forEachIndexBlock(words.length, (startIndex, endIndex) => unpackDistances(words, startIndex, endIndex, bias));
  return words;
}

function unpackDistances(words: Int32Array, startIndex: number, endIndex: number, bias: number): void {
  for (let cell = startIndex; cell < endIndex; cell++) {
    const word = words[cell];
    words[cell] = ((((word << 1) >>> (MOVE_BITS + 1)) + 1) & (word >> 31)) + bias;
  }
}

/** Returns a word table in which every cell is undiscovered. */
function acquireWords(graph: GridGraph): Int32Array {
  const { words, dirtyStart, dirtyEnd } = wordTablePool.acquire(getSpaceWithoutTurnCosts(graph));
  words.set(graph.outgoingMoveMasks.subarray(dirtyStart, dirtyEnd), dirtyStart);
  return words;
}

/** Returns `words` to the pool. The search has discovered no cell more than `maxMoveCount` moves from a start. */
function releaseWords({ graph, starts, targets }: SearchProblem, words: Int32Array, maxMoveCount: number): void {
  const dirtyRadius = graph.rules.wrap || starts.length > 1 ? graph.cellCount : maxMoveCount * graph.maxCellOffset;
  for (const target of targets) words[target] = graph.outgoingMoveMasks[target];
  wordTablePool.release(getSpaceWithoutTurnCosts(graph), {
    words,
    dirtyStart: Math.max(0, (starts[0] ?? 0) - dirtyRadius),
    dirtyEnd: (starts[0] ?? 0) + dirtyRadius + 1,
  });
}
