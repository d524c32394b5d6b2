import { createMoveConstraints } from "../graph/constraints/registry.ts";
import type { GridGraph } from "../graph/grid-graph.ts";
import { forEachMoveSpan } from "../graph/move-spans.ts";
import { type Bitset, countSetBits, findLowestSetBit, getBitsetWord, packBitset } from "../util/bitset.ts";
import { forEachIndexBlock } from "../util/index-blocks.ts";

/** The connected components of a graph. */
export interface ComponentLabels {
  readonly componentCount: number;
  /** Per cell, its 1-based component label, assigned in row-major order; 0 if the agent cannot occupy the cell. */
  readonly labels: Int32Array;
}

/** The runs of a graph: maximal sequences of cells in one row, connected by moves to the right. Indices start at 1. */
interface RowRuns {
  readonly occupiableBits: Bitset;
  /** Set at the first cell of each run. */
  readonly runStartBits: Bitset;
  /** Per word of `runStartBits`, the number of runs that start in earlier words. */
  readonly precedingRunCounts: Int32Array;
}

/**
 * Labels the connected components of `graph` by union-find over row runs. Moves are treated as undirected, so an
 * asymmetric graph yields its weakly connected components.
 */
export function labelComponents(graph: GridGraph): ComponentLabels {
  const { cellCount, moves, rules } = graph;
  const occupiableBits = packBitset(graph.occupiableMask, 0);
  // A diagonal move that may not squeeze between two walls has an equivalent pair of orthogonal moves, so the corner
  // rule needs no move masks.
  const isUnconstrained = createMoveConstraints({ ...rules, corners: "squeeze" }, graph.grid).length === 0;
  const allowsSqueezing = !rules.diagonal || rules.corners === "squeeze";
  // Per move, the cells that it may leave from; null if other moves already make the same connections.
  const originBitsByMove = moves.map(({ down, right }, move): Bitset | null => {
    if (graph.isSymmetric && (down < 0 || (down === 0 && right < 0))) return null;
    if (!isUnconstrained) return packBitset(graph.outgoingMoveMasks, move);
    const isDiagonal = down !== 0 && right !== 0;
    return isDiagonal && !allowsSqueezing ? null : occupiableBits;
  });
  const rightMove = graph.findMove(0, 1);
  const runs = findRuns(graph, occupiableBits, originBitsByMove[rightMove]);

  // The union-find forest over runs. A parent's index never exceeds its child's.
  const parents = new Int32Array(runs.precedingRunCounts[occupiableBits.length - 1] + 1);
  forEachIndexBlock(parents.length, (startIndex, endIndex) => {
    for (let run = startIndex; run < endIndex; run++) parents[run] = run;
  });
  const canBypassDiagonals = isUnconstrained && rules.diagonal && !rules.wrap;
  forEachMoveSpan(graph, (move, fromCell, toCell, spanLength) => {
    const originBits = originBitsByMove[move];
    const isWithinRun = move === rightMove && toCell > fromCell;
    if (!originBits || isWithinRun) return;
    const { down, right } = moves[move];
    const bypassColOffset = canBypassDiagonals && down ? right : 0;
    uniteRunsInSpan(runs, parents, originBits, fromCell, toCell, spanLength, bypassColOffset);
  });

  const componentCount = assignLabels(parents);
  const labels = new Int32Array(cellCount);
  forEachIndexBlock(
    occupiableBits.length,
    (startWord, endWord) => writeLabels(runs, parents, labels, startWord, endWord),
    64,
  );
  return { componentCount, labels };
}

/** `rightMoveBits` has the cells that may move right. Without it, every occupiable cell is a separate run. */
function findRuns(
  { cellCount, cols }: GridGraph,
  occupiableBits: Bitset,
  rightMoveBits: Bitset | null | undefined,
): RowRuns {
  const runStartBits = occupiableBits.slice();
  for (let word = 0, carry = 0; rightMoveBits && word < runStartBits.length; word++) {
    runStartBits[word] &= ~((rightMoveBits[word] << 1) | carry);
    carry = rightMoveBits[word] >>> 31;
  }
  for (let cell = 0; cell < cellCount; cell += cols) runStartBits[cell >> 5] |= occupiableBits[cell >> 5] & (1 << cell);
  const precedingRunCounts = new Int32Array(runStartBits.length);
  for (let word = 1; word < runStartBits.length; word++) {
    precedingRunCounts[word] = precedingRunCounts[word - 1] + countSetBits(runStartBits[word - 1]);
  }
  return { occupiableBits, runStartBits, precedingRunCounts };
}

/** Returns the index of the run that contains `cell`, which must be occupiable. */
function getRunIndex({ runStartBits, precedingRunCounts }: RowRuns, cell: number): number {
  return (precedingRunCounts[cell >> 5] + countSetBits(runStartBits[cell >> 5] << ~cell)) | 0;
}

/**
 * Unites the runs of `fromCell + i` and `toCell + i`, for each `i < spanLength` where the move is legal, 32 cells at a
 * time. Skips a redundant move from A to B:
 *
 *     a - A     The move from a to b       A - a     If `bypassColOffset` is not 0,
 *     |   |     unites the same runs.        \ |     two orthogonal moves through a
 *     b - B                                    B     connect the same cells.
 */
function uniteRunsInSpan(
  runs: RowRuns,
  parents: Int32Array,
  originBits: Bitset,
  fromCell: number,
  toCell: number,
  spanLength: number,
  bypassColOffset: number,
): void {
  const { occupiableBits, runStartBits } = runs;
  for (let offset = 0; offset < spanLength; offset += 32) {
    const from = (fromCell + offset) | 0;
    const to = (toCell + offset) | 0;
    const legalBits =
      getBitsetWord(originBits, from) &
      getBitsetWord(occupiableBits, to) &
      (-1 >>> Math.max(0, 32 - spanLength + offset));
    let pendingBits =
      legalBits & (~(legalBits << 1) | getBitsetWord(runStartBits, from) | getBitsetWord(runStartBits, to));
    if (bypassColOffset !== 0) {
      pendingBits &= ~(
        getBitsetWord(occupiableBits, from + bypassColOffset) | getBitsetWord(occupiableBits, to - bypassColOffset)
      );
    }
    for (; pendingBits !== 0; pendingBits &= (pendingBits - 1) | 0) {
      const bitIndex = findLowestSetBit(pendingBits);
      uniteRuns(parents, getRunIndex(runs, (from + bitIndex) | 0), getRunIndex(runs, (to + bitIndex) | 0));
    }
  }
}

function uniteRuns(parents: Int32Array, runA: number, runB: number): void {
  const rootA = findRoot(parents, runA);
  const rootB = findRoot(parents, runB);
  const root = rootB + ((rootA - rootB) & ((rootA - rootB) >> 31)); // branchless minimum
  parents[runA] = parents[runB] = parents[rootA] = parents[rootB] = root;
}

/** Returns the root of `run`, with path halving. */
function findRoot(parents: Int32Array, run: number): number {
  let root = parents[parents[run]];
  for (; parents[root] !== root; root = parents[root]) parents[root] = parents[parents[root]];
  return root;
}

/**
 * Replaces each entry of `parents` with the run's component label, and returns the component count. One ascending pass
 * suffices, because a parent precedes its children.
 */
function assignLabels(parents: Int32Array): number {
  let componentCount = 0;
  forEachIndexBlock(parents.length, (startIndex, endIndex) => {
    let lastLabel = componentCount;
    for (let run = startIndex || 1; run < endIndex; run++) {
      parents[run] = parents[run] === run ? ++lastLabel : parents[parents[run]];
    }
    componentCount = lastLabel;
  });
  return componentCount;
}

/** Writes `labels` for the cells of the bitset words from `startWord` up to, but excluding, `endWord`. */
function writeLabels(
  { occupiableBits, runStartBits, precedingRunCounts }: RowRuns,
  runLabels: Int32Array,
  labels: Int32Array,
  startWord: number,
  endWord: number,
): void {
  for (let word = startWord; word < endWord; word++) {
    const occupiableWord = occupiableBits[word];
    const runStartWord = runStartBits[word];
    const lastBitIndex = 31 - Math.clz32(occupiableWord);
    for (let bitIndex = 0, run = precedingRunCounts[word]; bitIndex <= lastBitIndex; bitIndex++) {
      run = (run + ((runStartWord >> bitIndex) & 1)) | 0;
      labels[(word << 5) | bitIndex] = runLabels[run] & ((occupiableWord << ~bitIndex) >> 31);
    }
  }
}
