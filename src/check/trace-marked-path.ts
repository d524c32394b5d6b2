import type { ShortestPathDag } from "../search/tree/shortest-path-dag.ts";
import { GridSearchError } from "../util/errors.ts";

// Tracing throws after `BASE_STEP_LIMIT + STEP_LIMIT_PER_MARK * markCount` steps.
const BASE_STEP_LIMIT = 2e6;
const STEP_LIMIT_PER_MARK = 4;

interface TracedPath {
  readonly states: readonly number[];
  /** Whether the path ends at a target and visits every marked cell. If not, it is the longest prefix that was found. */
  readonly isComplete: boolean;
}

export function countMarks(marks: Uint8Array): number {
  return marks.reduce((sum, mark) => sum + mark, 0);
}

/**
 * Searches `dag` by backtracking for a path from `starts` to `targetStates` whose cells, apart from starts, are exactly
 * those set in `marks`. `ancestorMask` has the states from which `dag` leads to one of `targetStates`.
 */
export function traceMarkedPath(
  dag: ShortestPathDag,
  ancestorMask: Uint8Array,
  starts: Int32Array,
  targetStates: Set<number>,
  marks: Uint8Array,
): TracedPath {
  const { space } = dag;
  const markCount = countMarks(marks);
  // With one state per cell and positive move costs, a path cannot return to a nearer cell that it skipped.
  const mustTakeNearest = space.statesPerCell === 1 && (dag.isUnweighted || space.graph.grid.costs.minCost > 0);
  const visitCounts = new Int32Array(marks.length);
  const onPathMask = new Uint8Array(ancestorMask.length);
  const path: number[] = [];
  let longestPrefix: number[] = [];
  let coveredMarkCount = 0;
  let stepCount = 0;

  /** Returns the states that may follow `state`, farthest first. */
  function listCandidates(state: number): number[] {
    const candidates: number[] = [];
    dag.forEachSuccessor(state, (successor) => {
      if (!ancestorMask[successor] || onPathMask[successor] || candidates.includes(successor)) return;
      const cell = space.getCell(successor);
      if (marks[cell] || (space.statesPerCell > 1 && starts.includes(cell))) candidates.push(successor);
    });
    candidates.sort((a, b) => dag.getDistance(b) - dag.getDistance(a));
    return mustTakeNearest ? candidates.slice(-1) : candidates;
  }

  function pushState(state: number): void {
    const cell = space.getCell(state);
    path.push(state);
    onPathMask[state] = 1;
    if (visitCounts[cell] === 0) coveredMarkCount += marks[cell];
    visitCounts[cell]++;
  }

  function popState(): void {
    const state = path.pop() as number;
    const cell = space.getCell(state);
    onPathMask[state] = 0;
    visitCounts[cell]--;
    if (visitCounts[cell] === 0) coveredMarkCount -= marks[cell];
  }

  const startStates = Array.from(starts, (start) => space.getStartState(start));
  // Per depth, the untried states, which are taken from the end.
  const candidateStack = [startStates.filter((state) => ancestorMask[state]).reverse()];
  while (candidateStack.length > 0) {
    const state = candidateStack[candidateStack.length - 1].pop();
    if (state === undefined) {
      if (path.length > longestPrefix.length) longestPrefix = [...path];
      candidateStack.pop();
      if (path.length > 0) popState();
      continue;
    }
    stepCount++;
    if (stepCount > BASE_STEP_LIMIT + STEP_LIMIT_PER_MARK * markCount) {
      throw new GridSearchError("the marked cells have too many possible orders; check the path with --format coords");
    }
    pushState(state);
    if (coveredMarkCount === markCount && targetStates.has(state)) return { states: path, isComplete: true };
    candidateStack.push(listCandidates(state));
  }
  return { states: longestPrefix, isComplete: false };
}
