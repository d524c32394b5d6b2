import { forEachPathCell, type Path } from "../graph/path.ts";
import type { SearchProblem } from "../problem/search-problem.ts";
import type { Algorithm } from "../search/registry.ts";
import type { SearchResult } from "../search/solve.ts";
import type { ParentTable } from "../search/tree/parent-table.ts";
import { computeSourceTable } from "../search/tree/path-values.ts";
import { ShortestPathDag } from "../search/tree/shortest-path-dag.ts";
import type { CellTable, RecordingOptions } from "../search/types.ts";
import { computeFlowField } from "./flow-field.ts";
import type { OutputMatrix } from "./output-matrix.ts";
import { computePathCountMatrix } from "./path-counts.ts";

export interface MatrixOptions {
  /** Whether a path matrix marks the start. */
  readonly countStart?: boolean;
  /** Returns the maximum size of an exact path count matrix, in bytes. */
  getCountMemoryLimit(): number;
}

interface MatrixDefinition {
  readonly needsTarget?: boolean;
  /** Returns the tables that the search must record for `compute`. */
  getRecordingOptions?(algorithm: Algorithm): RecordingOptions;
  /** May overwrite the tables of `result`. */
  compute(result: SearchResult, options: MatrixOptions): OutputMatrix;
}

const DEFINITIONS = {
  path: {
    needsTarget: true,
    compute: ({ problem, path }, { countStart }) => createPathMatrix(problem, path, countStart),
  },
  steps: {
    getRecordingOptions: () => ({ steps: true }),
    compute: computeStepMatrix,
  },
  cost: {
    getRecordingOptions: ({ guarantee }) => (guarantee === "least cost" ? { costs: true } : { steps: true }),
    compute: ({ problem, costs, steps }) => ({
      ...(costs ?? convertStepsToCosts(steps as Int32Array, problem)),
      unreachedOutput: Infinity,
    }),
  },
  order: {
    getRecordingOptions: () => ({ order: true }),
    compute: ({ order }) => createIntegerMatrix(order as Int32Array),
  },
  best: {
    needsTarget: true,
    getRecordingOptions: () => ({ tree: true, shouldKeepTies: true }),
    compute: computeShortestPathMatrix,
  },
  count: {
    compute: (result, { getCountMemoryLimit }) => computePathCountMatrix(result, getCountMemoryLimit()),
  },
  source: {
    getRecordingOptions: () => ({ tree: true, sources: true }),
    compute: ({ problem, sources, tree }) =>
      createIntegerMatrix(sources ?? computeSourceTable(tree as ParentTable, problem.starts)),
  },
  next: {
    needsTarget: true,
    compute: ({ algorithm, problem }) => computeFlowField(algorithm, problem),
  },
} satisfies Record<string, MatrixDefinition>;

/** The values of --show. */
export type MatrixKind = keyof typeof DEFINITIONS;
export const MATRICES: Record<MatrixKind, MatrixDefinition> = DEFINITIONS;

export function getDefaultMatrixKind(algorithm: Algorithm, { isExhaustive }: SearchProblem): MatrixKind {
  return algorithm.defaultMatrix ?? (isExhaustive ? "order" : "path");
}

/** Whether a matrix of `kind` has a value for exactly the cells that the search visited. */
export function labelsVisitedCells(kind: MatrixKind): boolean {
  return kind === "steps" || kind === "cost" || kind === "order";
}

/** Wraps `values`, in which 0 means unreached. */
function createIntegerMatrix(values: Uint8Array | Int32Array): OutputMatrix {
  return { values, unreachedValue: 0, unreachedOutput: 0 };
}

function createBinaryMatrix(values: Uint8Array): OutputMatrix {
  return { ...createIntegerMatrix(values), isBinary: true };
}

/**
 * Returns a matrix with 1 on the cells of `path`, and 0 elsewhere. `countStart` also marks the start of `path`, or
 * every start if `path` is null.
 */
export function createPathMatrix(
  { graph, starts }: SearchProblem,
  path: Path | null,
  countStart?: boolean,
): OutputMatrix {
  const values = new Uint8Array(graph.cellCount);
  if (path) {
    forEachPathCell(graph, path, (cell, index) => {
      values[cell] = index > 0 || countStart ? 1 : 0;
    });
  } else if (countStart) {
    for (const start of starts) values[start] = 1;
  }
  return createBinaryMatrix(values);
}

function computeStepMatrix({ problem, path, steps }: SearchResult): OutputMatrix {
  const values = steps as Int32Array;
  if (path) {
    // Bidirectional BFS and JPS record no step count for some cells of their path.
    forEachPathCell(problem.graph, path, (cell, index) => {
      values[cell] ||= index + 1;
    });
  }
  return createIntegerMatrix(values);
}

/** Returns a matrix with 1 on every cell of any shortest path to the nearest targets, and 0 elsewhere. */
function computeShortestPathMatrix(result: SearchResult, { countStart }: MatrixOptions): OutputMatrix {
  const { graph, starts } = result.problem;
  const distances = result.stateCosts ?? result.costs?.values ?? [];
  const dag = new ShortestPathDag(result.tree as ParentTable, (state) => distances[state]);
  const { space } = dag;
  const stateMask = dag.computeAncestorMask(dag.findNearestAcceptingStates(result.effectiveTargets));
  if (!countStart) {
    for (const start of starts) stateMask[space.getStartState(start)] = 0;
  }

  const cellMask = space.statesPerCell === 1 ? stateMask : new Uint8Array(graph.cellCount);
  if (cellMask !== stateMask) {
    dag.forEachState((state) => {
      cellMask[space.getCell(state)] |= stateMask[state];
    });
  }
  if (countStart && !result.path) {
    for (const start of starts) cellMask[start] = 1;
  }
  return createBinaryMatrix(cellMask);
}

/** Converts 1-based step counts to costs, on a graph with uniform costs. Overwrites `steps` if each move costs 1. */
function convertStepsToCosts(steps: Int32Array, { graph, includesStartCost }: SearchProblem): CellTable {
  const moveCost = graph.grid.costs.minCost;
  const excludedStepCount = includesStartCost ? 0 : 1;
  const values = moveCost === 1 ? steps : new Float64Array(steps.length);
  for (let cell = 0; cell < steps.length; cell++) {
    values[cell] = steps[cell] === 0 ? -1 : (steps[cell] - excludedStepCount) * moveCost;
  }
  return { values, unreachedValue: -1 };
}
