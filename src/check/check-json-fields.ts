// Checks the fields of a JSON answer other than its matrix.

import type { SearchRequest } from "../analysis/search-request.ts";
import type { GridGraph } from "../graph/grid-graph.ts";
import { forEachPathCell } from "../graph/path.ts";
import { getStateSpace } from "../graph/state/graph-state-spaces.ts";
import { type CellValue, getCellValue } from "../grid/cell-values.ts";
import { formatCell } from "../grid/grid.ts";
import type { Position } from "../grid/position.ts";
import { getStartCost } from "../problem/search-problem.ts";
import type { SearchResult } from "../search/solve.ts";
import { escapeUnprintable, GridSearchError } from "../util/errors.ts";
import { checkNumber } from "./check-number.ts";
import { checkPathCells } from "./check-path.ts";
import { type CheckResult, createFailure } from "./check-result.ts";
import { getDagToTarget, getSearchResult } from "./search-cache.ts";
import type { SubmittedAnswer, SubmittedMatrix, SubmittedNumber } from "./submitted-answer.ts";

type PathMetric = "moves" | "cost";

/** The limit on the pairs of state and metric value that `listShortestPathValues` stores. */
const MAX_PAIR_COUNT = 2e6;

/**
 * Returns the first failure among `found`, `path`, `moves` and `cost`; otherwise `matrixVerdict`, or without a matrix
 * the verdict on the path. `matrixVerdict` must be correct or undefined.
 */
export function checkJsonFields(
  request: SearchRequest,
  answer: SubmittedAnswer,
  matrixVerdict?: CheckResult,
  customSentinel?: CellValue,
): CheckResult {
  const { found, pathCells, matrix } = answer;
  const result = getSearchResult(request);
  if (!matrix && result.problem.isExhaustive) {
    throw new GridSearchError(
      'a search without a target has no path, so the answer needs "matrix"; add it, or give --to',
    );
  }
  if (found && !matchesFound(found, result.isFound)) {
    return createFailure(
      undefined,
      `expected ${result.isFound} for "found", but got ${escapeUnprintable(found.text)}.`,
    );
  }

  const pathVerdict = pathCells === undefined ? undefined : checkPathCells(result, pathCells);
  if (pathVerdict && !pathVerdict.isCorrect) return pathVerdict;
  if (pathCells && matrix && request.show === "path") {
    const mismatch = findMarkMismatch(result, pathCells, matrix);
    if (mismatch) return mismatch;
  }

  const submittedPath = pathCells ?? matrixVerdict?.markedPath;
  const needsMetrics = submittedPath && (answer.moves || answer.cost);
  const pathMetrics = needsMetrics ? (pathVerdict ?? checkPathCells(result, submittedPath)).metrics : undefined;
  for (const metric of ["moves", "cost"] as const) {
    const submitted = answer[metric];
    if (!submitted) continue;
    const verdict = checkMetricField(result, metric, submitted, submittedPath, pathMetrics?.[metric], customSentinel);
    if (!verdict.isCorrect) return verdict;
  }
  return (matrixVerdict ?? pathVerdict) as CheckResult;
}

/**
 * Checks the `submitted` value of `metric` against `pathValue`, its value on `submittedPath`. Without a submitted path,
 * the value of any optimal path is correct.
 */
function checkMetricField(
  result: SearchResult,
  metric: PathMetric,
  submitted: SubmittedNumber,
  submittedPath: readonly Position[] | undefined,
  pathValue: number | undefined,
  customSentinel?: CellValue,
): CheckResult {
  const { graph } = result.problem;
  const isExact = metric === "moves" || graph.hasIntegerCosts;
  const checkValue = (expected: number): CheckResult =>
    checkNumber(`"${metric}"`, expected, submitted, isExact, graph, customSentinel);
  const resultValue = (metric === "moves" ? result.path?.moves.length : result.cost) ?? Infinity;
  const verdict = checkValue(pathValue ?? resultValue);
  if (verdict.isCorrect) return verdict;

  let alternativeValues: number[] = [];
  if (!submittedPath) {
    alternativeValues = listShortestPathValues(result, metric);
  } else if (isResultPath(result, submittedPath)) {
    // With --wrap or --portals, moves of different costs can connect the same cells, and `pathValue` is the lowest sum.
    alternativeValues = [resultValue];
  }
  const matchingValue = alternativeValues.find((value) => checkValue(value).isCorrect);
  return matchingValue === undefined ? verdict : checkValue(matchingValue);
}

function matchesFound({ value, text }: SubmittedNumber, expected: boolean | null): boolean {
  if (expected === null) return /^(null|none)$/i.test(text);
  return value === (expected ? 1 : 0);
}

function getCellIndex({ cols }: GridGraph, { row, col }: Position): number {
  return row * cols + col;
}

/** Returns a failure if `matrix` marks another path than `cells`. A start may be 0 or 1. */
function findMarkMismatch(
  { problem }: SearchResult,
  cells: readonly Position[],
  matrix: SubmittedMatrix,
): CheckResult | undefined {
  const { graph, starts } = problem;
  const differences = Uint8Array.from({ length: graph.cellCount }, (_, cell) => Number(getCellValue(matrix, cell)));
  for (const position of cells) {
    const cell = getCellIndex(graph, position);
    differences[cell] = getCellValue(matrix, cell) === 1 ? 0 : 1;
  }
  for (const start of starts) differences[start] = 0;
  const cell = differences.indexOf(1);
  if (cell < 0) return undefined;
  return createFailure(
    cell,
    `"path" and "matrix" give different paths: only one of them has ${formatCell(graph, cell)}.`,
  );
}

function isResultPath({ problem: { graph }, path }: SearchResult, cells: readonly Position[]): boolean {
  if (!path || cells.length !== path.moves.length + 1) return false;
  let isEqual = true;
  forEachPathCell(graph, path, (cell, index) => {
    isEqual &&= cell === getCellIndex(graph, cells[index]);
  });
  return isEqual;
}

/**
 * Returns the values that `metric` has over all optimal paths: equal-cost paths can differ in moves, and the reverse.
 * Returns an empty list if only the value in `result` is possible.
 */
function listShortestPathValues(result: SearchResult, metric: PathMetric): number[] {
  const { algorithm, problem, path } = result;
  const { graph } = problem;
  const canVary = algorithm.guarantee === (metric === "moves" ? "least cost" : "fewest moves");
  if (!path || !canVary || (graph.hasUniformCosts && graph.grid.costs.minCost > 0)) return [];

  const costSpace = getStateSpace(graph);
  const dag = getDagToTarget(result);
  const targetStates = new Set(dag.findNearestAcceptingStates(result.effectiveTargets));
  const ancestorMask = dag.computeAncestorMask([...targetStates]);
  // `state` is in `dag.space`, which may omit turn costs, and `costState` is in `costSpace`.
  const stack = Array.from(problem.starts, (start) => ({
    state: dag.space.getStartState(start),
    costState: costSpace.getStartState(start),
    value: metric === "cost" ? getStartCost(problem, start) : 0,
  }));
  const visitedPairs = new Set<string>();
  const values: number[] = [];
  for (let entry = stack.pop(); entry; entry = stack.pop()) {
    const { state, costState, value } = entry;
    const pair = `${costState} ${value.toPrecision(12)}`;
    // Zero-cost cycles would add moves indefinitely.
    const hasCycle = metric === "moves" && value >= ancestorMask.length;
    if (!ancestorMask[state] || hasCycle || visitedPairs.has(pair)) continue;
    visitedPairs.add(pair);
    if (visitedPairs.size > MAX_PAIR_COUNT) {
      throw new GridSearchError(
        `"${metric}" depends on the choice among too many optimal paths; add "path" to the answer`,
      );
    }
    if (targetStates.has(state)) values.push(value);
    dag.forEachSuccessor(state, (nextState, move) => {
      const nextCostState = costSpace.getSuccessor(costState, move);
      const increment = metric === "moves" ? 1 : costSpace.getTransitionCost(costState, move, nextCostState);
      stack.push({ state: nextState, costState: nextCostState, value: value + increment });
    });
  }
  return values;
}
