import type { Path } from "../../graph/path.ts";
import { getSpaceWithoutTurnCosts } from "../../graph/state/graph-state-spaces.ts";
import { GridSearchError } from "../../util/errors.ts";
import { Int32Deque } from "../../util/int32-deque.ts";
import { accumulateTopologically, PATH_COUNT_ACCUMULATOR, type PathAccumulator } from "../topological-accumulation.ts";
import { type BacktrackListener, runBacktracking, STEPS_PER_REPORT } from "./backtrack.ts";
import { contractCorridors, createSingleMoveEdges, findCorridorCells } from "./corridors.ts";
import type { PathEnumerationProblem } from "./enumeration-problem.ts";

/** Called periodically with the used fraction of `PathEnumerationProblem.maxStepCount`. */
type ProgressCallback = (fraction: number) => void;

/** Reports backtracking progress, and enforces the step limit. */
class StepCounter {
  stepCount = 0;

  constructor(
    private readonly onProgress: ProgressCallback,
    private readonly maxStepCount: number,
  ) {}

  /** Adds `STEPS_PER_REPORT` steps. Throws if the total reaches `maxStepCount`. */
  readonly recordInterval = (): void => {
    this.stepCount += STEPS_PER_REPORT;
    this.onProgress(this.stepCount / this.maxStepCount);
    if (this.stepCount < this.maxStepCount) return;
    throw new GridSearchError(
      `too many paths: reached the limit of 2^${Math.log2(this.maxStepCount)} steps; use a smaller map, --within N, or acyclic moves such as --moves D,R`,
    );
  };
}

/** Calls `callback` with each path, in depth-first order. `path.moves` is a shared buffer, valid only during the call. */
export function forEachSimplePath(
  enumeration: PathEnumerationProblem,
  onProgress: ProgressCallback,
  callback: (path: Path) => void,
): void {
  const stepCounter = new StepCounter(onProgress, enumeration.maxStepCount);
  runBacktracking(enumeration, createSingleMoveEdges(enumeration.problem.graph), {
    onProgress: stepCounter.recordInterval,
    onPathsFound(length, _, start, moves) {
      stepCounter.stepCount = 0;
      callback({ start, moves: moves.subarray(0, length) });
      return true;
    },
  });
}

/** Counts the paths by dynamic programming if the graph is acyclic, and otherwise by backtracking. */
export function countSimplePaths(enumeration: PathEnumerationProblem, onProgress: ProgressCallback): bigint {
  if (findLongestLengthIfAcyclic(enumeration) !== null) {
    let totalCount = 0n;
    accumulateAtEndCells(enumeration, PATH_COUNT_ACCUMULATOR, (count) => {
      totalCount += count;
    });
    return totalCount;
  }
  let pathCount = 0;
  backtrackOverJunctions(enumeration, onProgress, (minLength, maxLength) => {
    pathCount += maxLength - minLength + 1;
    return true;
  });
  return BigInt(pathCount);
}

/** Returns the move count of the longest path, or -Infinity if there is no path. */
export function findLongestPathLength(enumeration: PathEnumerationProblem, onProgress: ProgressCallback): number {
  const acyclicLength = findLongestLengthIfAcyclic(enumeration);
  if (acyclicLength !== null) return acyclicLength;
  const upperBound = Math.min(enumeration.maxMoveCount, enumeration.hamiltonianMoveCount);
  let longestLength = -Infinity;
  backtrackOverJunctions(enumeration, onProgress, (_, maxLength) => {
    longestLength = Math.max(longestLength, maxLength);
    return longestLength < upperBound;
  });
  return longestLength;
}

function backtrackOverJunctions(
  enumeration: PathEnumerationProblem,
  onProgress: ProgressCallback,
  onPathsFound: BacktrackListener["onPathsFound"],
): void {
  const { problem, minMoveCount, maxStepCount } = enumeration;
  // A Hamiltonian search needs no contraction, because its moves along a corridor are already forced.
  const edges =
    minMoveCount > 0
      ? createSingleMoveEdges(problem.graph)
      : contractCorridors(problem.graph, findCorridorCells(problem));
  const stepCounter = new StepCounter(onProgress, maxStepCount);
  runBacktracking(enumeration, edges, { onPathsFound, onProgress: stepCounter.recordInterval });
}

/** Returns the move count of the longest path; null if the graph has a cycle or a length limit may exclude a path. */
function findLongestLengthIfAcyclic(enumeration: PathEnumerationProblem): number | null {
  const accumulator: PathAccumulator<number> = { initialValue: 0, combine: Math.max, extend: (length) => length + 1 };
  let longestLength = -Infinity;
  const isAcyclic = accumulateAtEndCells(enumeration, accumulator, (length) => {
    longestLength = Math.max(longestLength, length);
  });
  const isWithinLimits = enumeration.minMoveCount === 0 && longestLength <= enumeration.maxMoveCount;
  return isAcyclic && isWithinLimits ? longestLength : null;
}

/**
 * Calls `callback` with the accumulated value of each cell where a path may end. Returns whether the cells that lie
 * between a start and such a cell form an acyclic graph.
 */
function accumulateAtEndCells<T>(
  { problem, targetMask, stepsToTarget }: PathEnumerationProblem,
  accumulator: PathAccumulator<T>,
  callback: (value: T) => void,
): boolean {
  const { graph, starts, isExhaustive } = problem;
  // Turn costs do not affect which paths exist, and without them each state is a cell.
  const space = getSpaceWithoutTurnCosts(graph);

  function forEachState(visitCell: (cell: number) => void): void {
    for (let cell = 0; cell < graph.cellCount; cell++) visitCell(cell);
  }

  function forEachSuccessor(cell: number, visitCell: (successor: number) => void): void {
    if (targetMask[cell]) return;
    for (const move of space.getMoves(cell)) visitCell(graph.getNeighbor(cell, move));
  }

  const includedMask = new Uint8Array(graph.cellCount);
  const stack = new Int32Deque();
  function includeCell(cell: number): void {
    if (includedMask[cell] || stepsToTarget[cell] === 0) return;
    includedMask[cell] = 1;
    stack.push(cell);
  }
  for (const start of starts) includeCell(start);
  while (stack.length > 0) forEachSuccessor(stack.pop(), includeCell);

  const isIncluded = (cell: number): boolean => includedMask[cell] > 0;
  const subgraph = { space, forEachState, forEachSuccessor };
  return accumulateTopologically(subgraph, isIncluded, starts, accumulator, (cell, value) => {
    if (isExhaustive || targetMask[cell]) callback(value);
  });
}
