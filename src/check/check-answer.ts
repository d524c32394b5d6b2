import { isRequestSupported, type SearchRequest } from "../analysis/search-request.ts";
import type { CellValue } from "../grid/cell-values.ts";
import { GridSearchError } from "../util/errors.ts";
import {
  type AlternativeRequest,
  generateAlternativeMoveOrders,
  listAlternativeRequests,
} from "./alternative-options.ts";
import { checkJsonFields } from "./check-json-fields.ts";
import { checkNumber } from "./check-number.ts";
import { checkNumericMatrix } from "./check-numeric-matrix.ts";
import { checkDirections, checkPathCells, expandWaypoints } from "./check-path.ts";
import { checkPathMatrix } from "./check-path-matrix.ts";
import { type CheckResult, createFailure } from "./check-result.ts";
import { getExpectedMetric, getSearchResult, memoize } from "./search-cache.ts";
import type { SubmittedAnswer, SubmittedMatrix } from "./submitted-answer.ts";

/** The limit on the number of alternative requests that are tried, multiplied by the cell count. */
const MAX_ALTERNATIVE_CELL_COUNT = 2 ** 24;

const getAlternativeRequests = memoize(listAlternativeRequests);

/**
 * Checks `answer` against `request`. If it is correct only under other options, the failure names them.
 * `customSentinel` is an additional value that means "unreached".
 */
export function checkAnswer(request: SearchRequest, answer: SubmittedAnswer, customSentinel?: CellValue): CheckResult {
  const verdict = checkAgainstRequest(request, answer, customSentinel);
  if (verdict.isCorrect || !(answer.matrix ?? answer.number)) return verdict;
  const options = findMatchingOptions(request, verdict, (alternative) =>
    checkAgainstRequest(alternative, answer, customSentinel),
  );
  if (options === null) return verdict;
  return { ...verdict, reasons: verdict.reasons.toSpliced(1, 0, `It would be right ${options}.`) };
}

/**
 * Describes the first variant of `request` that `checkRequest` passes, as in "with --show order --order RDUL", or
 * returns null. `failure` is the verdict for `request` itself.
 */
function findMatchingOptions(
  request: SearchRequest,
  failure: CheckResult,
  checkRequest: (alternative: SearchRequest) => CheckResult,
): string | null {
  const { graph } = request.problem;
  let remainingAttemptCount = MAX_ALTERNATIVE_CELL_COUNT / graph.cellCount;

  /** Returns null if the attempt limit is reached, or if `alternative` cannot be checked. */
  function tryRequest(alternative: SearchRequest): CheckResult | null {
    if (remainingAttemptCount <= 0) return null;
    remainingAttemptCount--;
    try {
      return isRequestSupported(alternative) ? checkRequest(alternative) : null;
    } catch (error) {
      if (error instanceof GridSearchError) return null;
      throw error;
    }
  }

  const orderDependentRequests: AlternativeRequest[] = failure.dependsOnOrder ? [{ description: "with", request }] : [];
  for (const alternative of getAlternativeRequests(request)) {
    const verdict = tryRequest(alternative.request);
    if (verdict?.isCorrect) return alternative.description;
    if (verdict?.dependsOnOrder) orderDependentRequests.push(alternative);
  }
  for (const alternative of orderDependentRequests) {
    for (const moveOrder of generateAlternativeMoveOrders(graph)) {
      const problem = { ...alternative.request.problem, graph: moveOrder.graph };
      const verdict = tryRequest({ ...alternative.request, problem });
      if (verdict?.isCorrect) return `${alternative.description} ${moveOrder.option}`;
    }
  }
  return null;
}

function checkAgainstRequest(request: SearchRequest, answer: SubmittedAnswer, customSentinel?: CellValue): CheckResult {
  const { algorithm, problem, print } = request;
  const { number, directions, waypoints, matrix } = answer;
  const { graph } = problem;
  if (print && number) {
    const isCost = print === "cost" || (print === "farthest" && algorithm.guarantee === "least cost");
    const isExact = graph.hasIntegerCosts || !isCost;
    return checkNumber(`--print ${print}`, getExpectedMetric(request), number, isExact, graph, customSentinel);
  }
  if (directions !== undefined) return checkDirections(getSearchResult(request), directions);
  if (waypoints !== undefined) {
    return checkPathCells(getSearchResult(request), waypoints ? expandWaypoints(graph, waypoints) : null);
  }

  const matrixVerdict = matrix ? checkMatrix(request, matrix, customSentinel) : undefined;
  if (matrixVerdict && !matrixVerdict.isCorrect) return matrixVerdict;
  return checkJsonFields(request, answer, matrixVerdict, customSentinel);
}

function checkMatrix(request: SearchRequest, matrix: SubmittedMatrix, customSentinel?: CellValue): CheckResult {
  const { rows, cols } = request.problem.graph;
  if (matrix.rows === rows && matrix.cols === cols) {
    const isBinary = request.show === "path" || request.show === "best";
    return isBinary ? checkPathMatrix(request, matrix) : checkNumericMatrix(request, matrix, customSentinel);
  }
  const reasons = [`the matrix is ${matrix.rows} x ${matrix.cols}; expected ${rows} x ${cols}.`];
  if (matrix.rows === cols && matrix.cols === rows) reasons.push("It may be transposed.");
  if (matrix.cols === 2) reasons.push("If it lists a path's cells, add --format coords.");
  if (matrix.codes.length === 1) reasons.push("If it is one number, add --print moves or --print cost.");
  return createFailure(undefined, ...reasons);
}
