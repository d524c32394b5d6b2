import type { SearchRequest } from "../analysis/search-request.ts";
import { type CellValue, getCellValue } from "../grid/cell-values.ts";
import { formatCell, type GridSize, NONE } from "../grid/grid.ts";
import { describeObstruction } from "../problem/obstruction.ts";
import { escapeUnprintable } from "../util/errors.ts";
import { formatCost } from "../util/number-format.ts";
import { isUnreachedSentinel, matchesCost, matchesCount } from "./check-number.ts";
import { type CheckResult, createFailure, createPass, describeMoveOrder } from "./check-result.ts";
import { createExpectedMatrix, type ExpectedMatrix } from "./expected-matrix.ts";
import { findNearestMismatch } from "./nearest-mismatch.ts";
import { getOutputMatrix, getSearchResult } from "./search-cache.ts";
import type { SubmittedMatrix } from "./submitted-answer.ts";

/**
 * Checks a `matrix` of step counts, costs, path counts or visit order, which must have the size of the grid.
 * `customSentinel` is an additional value that means "unreached".
 */
export function checkNumericMatrix(
  request: SearchRequest,
  matrix: SubmittedMatrix,
  customSentinel?: CellValue,
): CheckResult {
  const { graph, starts, includesStartCost } = getSearchResult(request).problem;
  if (request.show === "count" || starts.length === 0 || includesStartCost) {
    return checkWithStartValue(request, matrix, 0, customSentinel);
  }

  const verdicts = listStartValues(request, matrix).map((startValue) =>
    checkWithStartValue(request, matrix, startValue, customSentinel),
  );
  if (verdicts.length > 0) return verdicts.find((verdict) => verdict.isCorrect) ?? verdicts[0];
  return createFailure(starts[0], `the start ${describeCellValue(graph, matrix, starts[0])}; expected 0 or 1.`);
}

/**
 * Returns the values that `matrix` may count from: 1, 0 or, in a cost matrix, the cost of a start cell. A value is a
 * candidate if any start has it, because the search may not have visited every start.
 */
function listStartValues({ problem, show }: SearchRequest, matrix: SubmittedMatrix): number[] {
  const { graph, starts } = problem;
  const candidates = new Set([1]);
  if (show === "cost") {
    const startWithOwnCost = starts.find((start) => getCellValue(matrix, start) === graph.getEntryCost(start));
    if (startWithOwnCost !== undefined) candidates.add(graph.getEntryCost(startWithOwnCost));
  }
  candidates.add(0);
  return [...candidates].filter((value) => starts.some((start) => getCellValue(matrix, start) === value));
}

/** Checks `matrix`, assuming that its values are offset by `startValue`. */
function checkWithStartValue(
  request: SearchRequest,
  matrix: SubmittedMatrix,
  startValue: number,
  customSentinel?: CellValue,
): CheckResult {
  const { algorithm, show } = request;
  const result = getSearchResult(request);
  const { graph, starts, includesStartCost } = result.problem;
  // The cells where 0 is a value rather than a sentinel.
  const zeroStartMask = new Uint8Array(graph.cellCount);
  if (startValue === 0 && show !== "count") {
    for (const start of starts) zeroStartMask[start] = 1;
  }

  const expected = createExpectedMatrix(request, result, isLabeled, getZeroBasedValue);
  const maxValue = startValue + (show === "count" ? Infinity : findMaxExpectedValue(expected, graph.cellCount));
  const pathCounts = show === "count" ? getOutputMatrix(request) : null;
  // JPS records the step count of the jumps that found a jump point, which may exceed the minimum.
  const recordedSteps = show === "steps" && !algorithm.hasExactDistances ? getOutputMatrix(request).values : null;
  const isExact = show !== "cost" || (graph.hasIntegerCosts && Number.isInteger(startValue));

  function getZeroBasedValue(cell: number): number {
    return Number(getCellValue(matrix, cell)) - startValue;
  }

  function hasSentinel(cell: number): boolean {
    const value = getCellValue(matrix, cell);
    return value === 0 || value === customSentinel || isUnreachedSentinel(value, maxValue, graph);
  }

  function isLabeled(cell: number): boolean {
    return !hasSentinel(cell) || (zeroStartMask[cell] > 0 && getCellValue(matrix, cell) === 0);
  }

  function formatExpectedValue(cell: number): string {
    return pathCounts?.formatCell?.(cell) ?? formatCost((expected.getValue(cell) as number) + startValue);
  }

  function matchesValue(cell: number, expectedValue: number): boolean {
    if (pathCounts) return matchesCount(matrix.getCellText(cell), formatExpectedValue(cell));
    const value = getCellValue(matrix, cell);
    if (typeof value !== "number") return false;
    if (matchesCost(value, () => matrix.getCellText(cell), expectedValue + startValue, isExact)) return true;
    return isLabeled(cell) && value - startValue + 1 === recordedSteps?.[cell];
  }

  function meetsLowerBound(cell: number): boolean {
    if (!Number.isInteger(getCellValue(matrix, cell))) return false;
    return getZeroBasedValue(cell) >= (expected.getLowerBound?.(cell) ?? 0);
  }

  function isMismatch(cell: number): boolean {
    const expectedValue = expected.getValue(cell);
    if (expectedValue === null) return !hasSentinel(cell) && !meetsLowerBound(cell);
    if (expectedValue < Infinity && matchesValue(cell, expectedValue)) return false;
    return !hasSentinel(cell) || expected.isRequired(cell);
  }

  const conventions = pathCounts
    ? []
    : [`The start counts as ${includesStartCost ? "its own cost" : startValue}, and 0, -1 or inf means not reached.`];
  const mismatch = findNearestMismatch(result, isMismatch);
  if (mismatch === NONE) return createPass(`the ${show} matrix matches.`, ...conventions);
  const expectedValue = expected.getValue(mismatch);
  if (expectedValue === null || expectedValue === Infinity) {
    return createUnreachedCellFailure(request, matrix, mismatch, expectedValue === Infinity, conventions);
  }

  const { dependsOnOrder } = expected;
  const reasons = [
    `${describeCellValue(graph, matrix, mismatch)}; expected ${formatExpectedValue(mismatch)}.`,
    "Every cell nearer the start is right.",
    ...conventions,
  ];
  if (dependsOnOrder) {
    const tieBreaking = algorithm.frontierKind === "priority queue" ? " and gridsearch's tie-breaking" : "";
    reasons.push(`The expected value assumes the move order ${describeMoveOrder(graph)}${tieBreaking}.`);
  }
  return { ...createFailure(mismatch, ...reasons), dependsOnOrder };
}

/** Returns the failure for a value in `cell`, which no search reaches (`isUnreachable`) or this search does not visit. */
function createUnreachedCellFailure(
  { algorithm, problem: { graph } }: SearchRequest,
  matrix: SubmittedMatrix,
  cell: number,
  isUnreachable: boolean,
  conventions: readonly string[],
): CheckResult {
  const actual = describeCellValue(graph, matrix, cell);
  if (!isUnreachable) return createFailure(cell, `${actual}, but ${algorithm.name} does not visit it.`, ...conventions);
  const cause = graph.enterableMask[cell] ? "it is unreachable" : describeObstruction(graph, cell);
  const reasons = [`${actual}, but ${cause}.`, ...conventions];
  const value = getCellValue(matrix, cell);
  if (typeof value === "string" || value < 0) reasons.push("If this value means not reached, pass it to --unreached.");
  return createFailure(cell, ...reasons);
}

/** Returns a clause such as "1,2 has value 5". */
function describeCellValue(size: GridSize, matrix: SubmittedMatrix, cell: number): string {
  return `${formatCell(size, cell)} has value ${escapeUnprintable(matrix.getCellText(cell))}`;
}

/** Returns the maximum finite value of `expected`. An unknown value counts as `cellCount`, which is its upper bound. */
function findMaxExpectedValue(expected: ExpectedMatrix, cellCount: number): number {
  let maxValue = 0;
  for (let cell = 0; cell < cellCount; cell++) {
    const value = expected.getValue(cell) ?? cellCount;
    if (value > maxValue && value < Infinity) maxValue = value;
  }
  return maxValue;
}
