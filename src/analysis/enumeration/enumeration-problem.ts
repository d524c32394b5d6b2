import { createSearchProblem, getMaxMoveCount, type SearchProblem } from "../../problem/search-problem.ts";
import { getAlgorithm } from "../../search/registry.ts";
import { runAlgorithm } from "../../search/solve.ts";

const MAX_STEP_COUNT = 2 ** 28;

/** Specifies a set of simple paths. Each ends at the first target it reaches, or anywhere in an exhaustive problem. */
export interface PathEnumerationProblem {
  readonly problem: SearchProblem;
  /** `hamiltonianMoveCount` if a path must visit every occupiable cell, and otherwise 0. */
  readonly minMoveCount: number;
  readonly maxMoveCount: number;
  /** The move count of a path through every occupiable cell. */
  readonly hamiltonianMoveCount: number;
  readonly targetMask: Uint8Array;
  /** Per cell, 1 plus the minimum move count to a cell where a path may end; 0 if no such cell is reachable. */
  readonly stepsToTarget: Int32Array;
  /** Backtracking throws after entering this many cells or junctions: in total, or between two listed paths. */
  readonly maxStepCount: number;
}

/** If `isHamiltonian` is set, the paths must visit every occupiable cell. */
export function createEnumerationProblem(problem: SearchProblem, isHamiltonian: boolean): PathEnumerationProblem {
  const { graph, targets } = problem;
  let occupiableCount = 0;
  for (let cell = 0; cell < graph.cellCount; cell++) occupiableCount += graph.occupiableMask[cell];
  const hamiltonianMoveCount = occupiableCount - 1;
  const targetMask = new Uint8Array(graph.cellCount);
  for (const target of targets) targetMask[target] = 1;
  const moveLimit = getMaxMoveCount(problem);
  return {
    problem,
    minMoveCount: isHamiltonian ? hamiltonianMoveCount : 0,
    // A limit that excludes no path is replaced with one that never prunes, because pruning unblocks dead ends.
    maxMoveCount: moveLimit < hamiltonianMoveCount ? moveLimit : 2 * graph.cellCount,
    hamiltonianMoveCount,
    targetMask,
    stepsToTarget: computeStepsToTarget(problem),
    maxStepCount: MAX_STEP_COUNT,
  };
}

function computeStepsToTarget({ graph, targets, isExhaustive }: SearchProblem): Int32Array {
  if (isExhaustive) return Int32Array.from(graph.occupiableMask);
  const reverseProblem = createSearchProblem(graph.getReverseGraph(), targets, []);
  return runAlgorithm(getAlgorithm("bfs"), reverseProblem, { steps: true }).steps as Int32Array;
}
