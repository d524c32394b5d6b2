import type { SearchProblem } from "../problem/search-problem.ts";
import { findUnsupportedFeature } from "../search/feature-support.ts";
import type { OutputFeature, UnsupportedFeature } from "../search/features.ts";
import type { Algorithm } from "../search/registry.ts";
import { computeTotalCost, type SearchResult, solveProblem } from "../search/solve.ts";
import type { RecordingOptions } from "../search/types.ts";
import { MATRICES, type MatrixKind } from "./matrices.ts";
import { METRICS, type MetricKind } from "./metrics.ts";
import type { OutputMatrix } from "./output-matrix.ts";

/** A search problem, the algorithm that solves it, and the output to derive from the result. */
export interface SearchRequest {
  readonly algorithm: Algorithm;
  readonly problem: SearchProblem;
  readonly show: MatrixKind;
  /** A scalar output. Takes precedence over `show`. */
  readonly print?: MetricKind;
  /** Whether the start counts as a path cell, and whether cost outputs include the cost of the start cell. */
  readonly countStart?: boolean;
  /** Returns the maximum size of an exact path count matrix, in bytes. */
  getCountMemoryLimit(): number;
}

/** A matrix, and the search result that it was derived from. */
interface MatrixResult {
  result: SearchResult;
  matrix: OutputMatrix;
}

/** Runs the search of `request`, recording the tables that its output needs and those in `extraRecording`. */
export function runSearchRequest(request: SearchRequest, extraRecording: RecordingOptions = {}): SearchResult {
  const { algorithm, show, print, countStart } = request;
  const includesStartCost = countStart && (print ?? show) === "cost";
  const problem = includesStartCost ? { ...request.problem, includesStartCost } : request.problem;
  const output = print ? METRICS[print] : MATRICES[show];
  const recording = output.getRecordingOptions?.(algorithm, problem.graph);
  return solveProblem(algorithm, problem, { ...recording, ...extraRecording });
}

/** Runs the search of `request`, and returns its result with the matrix that `request.show` selects. */
export function computeRequestedMatrix(request: SearchRequest, extraRecording?: RecordingOptions): MatrixResult {
  const result = runSearchRequest(request, extraRecording);
  const matrix = MATRICES[request.show].compute(result, request);
  if (!result.isFound || !result.path || !matrix.getPathFrom) return { result, matrix };
  // Among tied paths, the result must have the one that the matrix encodes.
  const path = matrix.getPathFrom(result.path.start);
  return { result: { ...result, path, cost: computeTotalCost(result.problem, path) }, matrix };
}

/**
 * Computes the flow field of `request` without the forward search from the starts. The result has no path; its
 * `isFound` is read from the flow field.
 */
export function computeFlowFieldOnly(request: SearchRequest): MatrixResult {
  const { problem } = request;
  const problemWithoutStarts = { ...problem, starts: new Int32Array(0) };
  const { result, matrix } = computeRequestedMatrix({ ...request, problem: problemWithoutStarts });
  if (problem.starts.length === 0) return { result, matrix };
  const isFound = problem.starts.some((start) => matrix.values[start] !== matrix.unreachedValue);
  return { result: { ...result, problem, isFound }, matrix };
}

/** The feature that a matrix requires. Every algorithm supports the matrices that are not listed. */
const MATRIX_FEATURES: Partial<Record<MatrixKind, OutputFeature>> = {
  cost: "costMatrix",
  best: "shortestPathMatrix",
  count: "pathCountMatrix",
  source: "sourceMatrix",
  next: "flowField",
};

/** The feature that a metric requires. Every algorithm supports the metrics that are not listed. */
const METRIC_FEATURES: Partial<Record<MetricKind, OutputFeature>> = {
  count: "pathCount",
  farthest: "farthestDistance",
  unreached: "unreachedCount",
};

/** The fields of a request that determine whether it is valid. */
export type RequestedOutput = Pick<SearchRequest, "algorithm" | "problem" | "show" | "print">;

/** Returns the first feature of the output or the problem that the algorithm does not support, or null. */
export function findUnsupportedRequestFeature({
  algorithm,
  problem,
  show,
  print,
}: RequestedOutput): UnsupportedFeature | null {
  const feature = print ? METRIC_FEATURES[print] : MATRIX_FEATURES[show];
  const features = feature ? [feature] : [];
  if (feature === "costMatrix" && !problem.graph.hasUniformCosts) features.push("nonUniformCostMatrix");
  return findUnsupportedFeature(algorithm, problem, features);
}

/** Whether the requested output needs a target, and the problem has none. */
export function isTargetMissing({ problem, show, print }: RequestedOutput): boolean {
  const needsTarget = print ? METRICS[print].scope === "path" : MATRICES[show].needsTarget;
  return Boolean(needsTarget) && problem.isExhaustive;
}

export function isRequestSupported(request: RequestedOutput): boolean {
  return !findUnsupportedRequestFeature(request) && !isTargetMissing(request);
}
