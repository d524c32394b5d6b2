import { getSpaceWithoutTurnCosts, getStateSpace } from "../graph/state/graph-state-spaces.ts";
import type { SearchProblem } from "../problem/search-problem.ts";
import type { Algorithm } from "../search/registry.ts";
import { getMarkArrayType } from "../search/tree/search-tree.ts";
import type { MatrixKind } from "./matrices.ts";
import type { MetricKind } from "./metrics.ts";

/** The outputs of a search that affect its memory use. */
export interface PlannedOutputs {
  readonly show?: MatrixKind;
  /** Takes precedence over `show`. */
  readonly print?: MetricKind;
  /** The number of searches that are recorded for images at the same time. */
  readonly imageCount?: number;
}

/** The grid, the move masks and one output matrix. */
const BYTES_PER_CELL = 6;
const IMAGE_BYTES_PER_CELL = 11;
/** The best state, the dominant state and its step count, where a cell has several states. */
const DOMINANCE_BYTES_PER_CELL = 12;

/** The tables that an output allocates, in bytes per state. Other outputs allocate none. */
const OUTPUT_BYTES_PER_STATE: Partial<Record<MatrixKind | MetricKind, number>> = {
  steps: 4,
  source: 4,
  // A flag, and a predecessor list of about one entry.
  best: 1 + 4 + 8,
  // The tables of `best`, a step count, an in-degree and a start flag.
  count: 1 + 4 + 8 + 4 + 4 + 1,
};

/** Returns the peak size of the tables of a search and its `outputs`, in bytes, assuming that every state is reached. */
export function estimateMemoryBytes(algorithm: Algorithm, problem: SearchProblem, outputs: PlannedOutputs): number {
  const { graph, shouldFindNearest } = problem;
  const storesCosts = algorithm.guarantee === "least cost";
  const space = storesCosts ? getStateSpace(graph) : getSpaceWithoutTurnCosts(graph);

  let bytesPerState = getMarkArrayType(space).BYTES_PER_ELEMENT;
  if (storesCosts) bytesPerState += Float64Array.BYTES_PER_ELEMENT;
  if (shouldFindNearest) bytesPerState += Float64Array.BYTES_PER_ELEMENT;
  if (graph.portals) bytesPerState += Int32Array.BYTES_PER_ELEMENT;
  const output = outputs.print ?? outputs.show;
  // Breadth-first search stores its step counts per cell, not per state.
  if (output && (output !== "steps" || storesCosts)) bytesPerState += OUTPUT_BYTES_PER_STATE[output] ?? 0;

  let bytesPerCell = BYTES_PER_CELL + IMAGE_BYTES_PER_CELL * (outputs.imageCount ?? 0);
  if (!space.isCellOnly) bytesPerCell += DOMINANCE_BYTES_PER_CELL;
  return space.stateCount * bytesPerState + graph.cellCount * bytesPerCell + (graph.grid.costs.table?.byteLength ?? 0);
}
