import type { SearchResult } from "../search/solve.ts";
import type { ShortestPathDag } from "../search/tree/shortest-path-dag.ts";
import { GridSearchError } from "../util/errors.ts";
import { formatCost } from "../util/number-format.ts";
import type { OutputMatrix } from "./output-matrix.ts";
import { buildDagToTarget, buildDagWithin } from "./shortest-paths.ts";
import { accumulateTopologically, PATH_COUNT_ACCUMULATOR } from "./topological-accumulation.ts";

/** The heap size of a bigint, excluding its digits. */
const BIGINT_OVERHEAD_BYTES = 32;

/** Returns the number of shortest paths to the nearest of `result.effectiveTargets`, summed over tied targets. */
export function countShortestPaths(result: SearchResult): bigint {
  const { problem, path } = result;
  const dag = buildDagToTarget(result);
  validateCountable(dag);
  const targetStates = new Set(path ? dag.findNearestAcceptingStates(result.effectiveTargets) : []);
  const ancestorMask = dag.computeAncestorMask([...targetStates]);
  const isOnShortestPath = (state: number): boolean => ancestorMask[state] > 0;
  let totalCount = 0n;
  accumulateTopologically(dag, isOnShortestPath, problem.starts, PATH_COUNT_ACCUMULATOR, (state, count) => {
    if (targetStates.has(state)) totalCount += count;
  });
  return totalCount;
}

/**
 * Returns the number of shortest paths to every cell, ignoring the targets. `formatCell` gives the exact counts, and
 * `values` their base-2 logarithms. Throws if the counts would exceed `memoryLimitBytes`.
 */
export function computePathCountMatrix(result: SearchResult, memoryLimitBytes: number): OutputMatrix {
  const { graph, starts, maxDistance } = result.problem;
  const dag = buildDagWithin(result, maxDistance);
  validateCountable(dag);
  const { space } = dag;
  const isReached = (state: number): boolean => dag.tree.isSettled(state);
  const isOptimalForCell = (state: number): boolean =>
    space.statesPerCell === 1 ||
    dag.getDistance(state) <= graph.addCostTolerance(dag.getCellDistance(space.getCell(state)));

  // The first pass computes the logarithms, which give the size of the exact counts before they are allocated.
  const logCounts = new Float64Array(graph.cellCount).fill(-Infinity);
  let requiredBytes = 8 * graph.cellCount;
  accumulateTopologically(dag, isReached, starts, { initialValue: 0, combine: addLogarithms }, (state, logCount) => {
    if (!isOptimalForCell(state)) return;
    const cell = space.getCell(state);
    logCounts[cell] = addLogarithms(logCounts[cell], logCount);
    if (logCount > 0) requiredBytes += BIGINT_OVERHEAD_BYTES + logCount / 8;
    if (requiredBytes <= memoryLimitBytes) return;
    throw new GridSearchError(
      `the path counts need more than the ${(memoryLimitBytes / 1e9).toFixed(1)} GB of available memory; use --print count with --to for one cell, or --within N for the cells near the start`,
    );
  });

  const { rows, cols } = graph;
  const countsByRow = Array.from({ length: rows }, () => new Array<bigint>(cols).fill(0n));
  accumulateTopologically(dag, isReached, starts, PATH_COUNT_ACCUMULATOR, (state, count) => {
    if (!isOptimalForCell(state)) return;
    const cell = space.getCell(state);
    const rowCounts = countsByRow[(cell / cols) | 0];
    const col = cell % cols;
    // Adding to 0n would allocate a copy of `count`.
    rowCounts[col] = rowCounts[col] === 0n ? count : rowCounts[col] + count;
  });
  return {
    values: logCounts,
    unreachedValue: -Infinity,
    unreachedOutput: 0,
    formatCell: (cell) => String(countsByRow[(cell / cols) | 0][cell % cols]),
  };
}

/** Throws if a move's cost is 0 or within the cost tolerance, because every detour would then be a shortest path. */
function validateCountable(dag: ShortestPathDag): void {
  if (dag.isUnweighted) return;
  const { graph } = dag.space;
  const { minCost } = graph.grid.costs;
  let maxDistance = 0;
  for (let cell = 0; cell < graph.cellCount; cell++) {
    const distance = dag.getCellDistance(cell);
    if (distance > maxDistance && distance < Infinity) maxDistance = distance;
  }
  const maxTiedDistance = graph.addCostTolerance(maxDistance);
  const isExact = maxTiedDistance === maxDistance;
  if (maxTiedDistance < maxDistance + minCost / 2 || (isExact && minCost > 0)) return;

  const costText = minCost === 0 ? "0" : `${minCost} and a path costs ${formatCost(maxDistance)}`;
  const suggestedCost = Number(`1e${Math.ceil(Math.log10(Math.max(maxDistance, 1e6) * 1e-9))}`);
  throw new GridSearchError(
    `shortest paths cannot be counted where a cell costs ${costText}, because detours add no cost; give the cell a cost of at least ${suggestedCost}`,
  );
}

/** Returns `log2(2 ** a + 2 ** b)` without overflow. */
function addLogarithms(a: number, b: number): number {
  return a === -Infinity ? b : Math.max(a, b) + Math.log2(1 + 2 ** -Math.abs(a - b));
}
