import type { OutputMatrix } from "../../analysis/output-matrix.ts";
import { computeRequestedMatrix, type SearchRequest } from "../../analysis/search-request.ts";
import { type SearchResult, solveProblem } from "../../search/solve.ts";
import type { RecordingOptions } from "../../search/types.ts";
import type { ResolvedRenderOptions } from "./render-options.ts";
import { MAX_DETAILED_CELLS, SearchSnapshot } from "./search-snapshot.ts";
import { SearchTimeline } from "./timeline.ts";

/** The result of a search, with the data that was recorded to render it. */
export interface SearchRecording {
  readonly result: SearchResult;
  /** The requested matrix. Absent if no layer uses it. */
  readonly matrix?: OutputMatrix;
  /** Present in an animation. */
  readonly timeline?: SearchTimeline;
  /** Present in a still image that shows a step, priorities or parents. */
  readonly snapshot?: SearchSnapshot;
}

/** On a larger grid the frontier is too thin to be visible, and recording it would slow down the search. */
const MAX_CELLS_WITH_FRONTIER = 512 * 512;

/** Runs the search of `request`, and records the data that the layers in `options` need. */
export function recordSearch(request: SearchRequest, options: ResolvedRenderOptions): SearchRecording {
  const { algorithm, problem } = request;
  const { graph } = problem;
  const { matrixKind, layers, isAnimated, stepIndex } = options;
  const isFrontierVisible = graph.cellCount <= MAX_CELLS_WITH_FRONTIER;
  // A stack is always observed, because the visit order does not show backtracking.
  const shouldObserveTimeline = isAnimated && (isFrontierVisible || algorithm.frontierKind === "stack");
  const shouldReplayVisitOrder = isAnimated && !shouldObserveTimeline;
  let timeline = shouldObserveTimeline ? new SearchTimeline(algorithm, graph) : undefined;
  const snapshot = isSnapshotNeeded(request, options) ? new SearchSnapshot(algorithm, graph, stepIndex) : undefined;

  const recordingOptions: RecordingOptions = {
    order: ["path", "best", "order"].includes(matrixKind) || shouldReplayVisitOrder,
    // The `count` and `next` matrices come from separate exhaustive searches.
    frontier: isFrontierVisible && layers.has("visited") && matrixKind !== "count" && matrixKind !== "next",
    observer: timeline ?? snapshot,
  };
  const isMatrixNeeded =
    layers.has("visited") || layers.has("numbers") || matrixKind === "best" || matrixKind === "next";
  const { result, matrix } = isMatrixNeeded
    ? computeRequestedMatrix(request, recordingOptions)
    : { result: solveProblem(algorithm, problem, recordingOptions) };

  if (shouldReplayVisitOrder) {
    const visits = { order: result.order as Int32Array, visitedCount: result.visitedCount };
    timeline = new SearchTimeline(algorithm, graph, visits);
  }
  return { result, matrix, snapshot, timeline };
}

function isSnapshotNeeded(
  { algorithm, problem }: SearchRequest,
  { layers, isAnimated, stepIndex }: ResolvedRenderOptions,
): boolean {
  if (isAnimated) return false;
  if (stepIndex < Infinity) return true;
  const hasAnnotations =
    layers.has("parents") ||
    layers.has("estimates") ||
    (layers.has("numbers") && algorithm.frontierKind === "priority queue");
  return hasAnnotations && problem.graph.cellCount <= MAX_DETAILED_CELLS;
}
