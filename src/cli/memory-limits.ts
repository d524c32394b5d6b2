import { totalmem } from "node:os";
import { getHeapStatistics } from "node:v8";
import { estimateMemoryBytes, type PlannedOutputs } from "../analysis/memory-estimate.ts";
import { getSpaceWithoutTurnCosts, getStateSpace } from "../graph/state/graph-state-spaces.ts";
import type { SearchProblem } from "../problem/search-problem.ts";
import type { Algorithm } from "../search/registry.ts";
import { MAX_STATES_PER_CELL } from "../search/tree/search-tree.ts";
import { GridSearchError } from "../util/errors.ts";
import { FEATURE_FLAGS } from "./feature-flags.ts";

/** States are numbered by 32-bit signed integers. */
const MAX_STATES = 2 ** 30;
/** A smaller estimate is accepted without querying the system. */
const MIN_CHECKED_BYTES = 1e8;

/** Throws if the search and its `outputs` would exceed the state limits or the available memory. Allocates no tables. */
export function validateMemoryUsage(
  algorithm: Algorithm,
  problem: SearchProblem,
  outputs: PlannedOutputs = {},
  getAvailableBytes = getSystemMemoryBytes,
): void {
  const { name, guarantee } = algorithm;
  const { graph } = problem;
  const { stateCount, component, statesPerCell } =
    guarantee === "least cost" ? getStateSpace(graph) : getSpaceWithoutTurnCosts(graph);
  const bytes = estimateMemoryBytes(algorithm, problem, outputs);
  const stateFlags = component.ruleNames.map((rule) => FEATURE_FLAGS[rule]).join(" and ");
  const remedy = statesPerCell === 1 ? "use a smaller grid" : `use a smaller grid, or reduce or omit ${stateFlags}`;
  if (stateCount > MAX_STATES || component.valueCount > MAX_STATES_PER_CELL) {
    const valueCountText = component.valueCount > MAX_STATES ? "over 2^30" : component.valueCount;
    throw new GridSearchError(
      `too large for memory: ${name} would need ${valueCountText} states for each of ${graph.cellCount} cells, and the limit is 2^24 per cell and 2^30 in total; ${remedy}`,
    );
  }
  if (bytes > MIN_CHECKED_BYTES && bytes > getAvailableBytes()) {
    throw new GridSearchError(
      `${name} would need ${formatGigabytes(bytes)} of memory, and there is ${formatGigabytes(getAvailableBytes())}; ${remedy}`,
    );
  }
}

function formatGigabytes(byteCount: number): string {
  return `${(byteCount / 1e9).toFixed(1)} GB`;
}

/** Returns the heap size that a large result may use: half of the limit, which leaves the rest to the garbage collector. */
export function getHeapBudgetBytes(): number {
  return Math.min(getHeapStatistics().heap_size_limit, getSystemMemoryBytes()) / 2;
}

/** Returns the physical memory, or the container limit if that is lower. */
export function getSystemMemoryBytes(): number {
  return Math.min(totalmem(), process.constrainedMemory?.() || Infinity);
}
