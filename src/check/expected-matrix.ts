import { computeRequestedMatrix, type SearchRequest } from "../analysis/search-request.ts";
import { createExhaustiveProblem } from "../analysis/shortest-paths.ts";
import type { GridGraph } from "../graph/grid-graph.ts";
import { forEachPathCell } from "../graph/path.ts";
import { NONE } from "../grid/grid.ts";
import { getStartCost } from "../problem/search-problem.ts";
import type { SearchResult } from "../search/solve.ts";
import type { ShortestPathDag } from "../search/tree/shortest-path-dag.ts";
import { getDagInRange, getFullDag, getOutputMatrix, getSearchResult, memoize } from "./search-cache.ts";

/** The constraints on a correct numeric matrix. Values are zero-based: a start has 0. */
export interface ExpectedMatrix {
  /** Returns the value of `cell`: Infinity if it is unreachable, or null if only `getLowerBound` is known. */
  getValue(cell: number): number | null;
  /** Returns a lower bound for a cell that the search would reach only by continuing past its target. */
  getLowerBound?(cell: number): number;
  /** Whether every correct search reaches `cell` before it stops, so that `cell` must have a value. */
  isRequired(cell: number): boolean;
  /** Whether the values are specific to this algorithm and move order. */
  readonly dependsOnOrder?: boolean;
}

type CellPredicate = (cell: number) => boolean;

/** The unit of expected distances. "native" is moves or cost, whichever the algorithm minimizes. */
type DistanceUnit = "moves" | "cost" | "native";

/**
 * Returns the expected matrix for `request.show`. Where several answers are correct, the callbacks select the one that
 * is closest to the submitted matrix: `isLabeled` tells whether a cell has a value there, and `getSubmittedValue`
 * returns that value, zero-based.
 */
export function createExpectedMatrix(
  request: SearchRequest,
  result: SearchResult,
  isLabeled: CellPredicate,
  getSubmittedValue: (cell: number) => number,
): ExpectedMatrix {
  const { algorithm, show } = request;
  const { graph } = result.problem;
  if (show === "cost") return createExpectedDistances(result, isLabeled, "cost");
  if (show === "count") return createExpectedDistances(result, isLabeled, "native");
  const minimizesCost = algorithm.guarantee === "least cost";
  if (show === "order" && minimizesCost && algorithm.expandsInDistanceOrder) {
    return createExpectedRanks(createExpectedDistances(result, isLabeled, "native"), graph, getSubmittedValue);
  }

  const minimizesMoves =
    algorithm.guarantee === "fewest moves" || (minimizesCost && graph.hasUniformCosts && graph.grid.costs.minCost > 0);
  if (show === "steps" && minimizesMoves) return createExpectedDistances(result, isLabeled, "moves");
  return createExpectedVisits(request);
}

/** Returns the shortest-path distances in `unit`, which are independent of the move order. */
function createExpectedDistances(result: SearchResult, isLabeled: CellPredicate, unit: DistanceUnit): ExpectedMatrix {
  const { problem } = result;
  const { minCost } = problem.graph.grid.costs;
  const dag = getDagInRange(result);
  let isRequiredCell: CellPredicate | undefined;
  return {
    getValue(cell) {
      const distance = dag.getCellDistance(cell);
      if (distance === Infinity) return distance;
      if (!dag.isUnweighted) return unit === "moves" ? Math.round(distance / minCost) : distance;
      // In an unweighted DAG, a start has distance 1.
      const moveCount = distance - 1;
      return unit === "cost" ? moveCount * minCost + getStartCost(problem, cell) : moveCount;
    },
    isRequired(cell) {
      isRequiredCell ??= createRequiredCellPredicate(result, dag, isLabeled);
      return isRequiredCell(cell);
    },
  };
}

/** Returns a predicate for the cells that `result.algorithm` must reach before it stops, under any tie-breaking. */
function createRequiredCellPredicate(
  { algorithm, problem, isFound, path }: SearchResult,
  dag: ShortestPathDag,
  isLabeled: CellPredicate,
): CellPredicate {
  const { graph, starts, targets } = problem;
  let targetCell = NONE;
  let targetDistance = Infinity;
  if (isFound) {
    const targetStates = dag.findNearestAcceptingStates(targets);
    const targetState = targetStates.find((state) => isLabeled(dag.space.getCell(state))) ?? targetStates[0];
    targetCell = dag.space.getCell(targetState);
    targetDistance = dag.getDistance(targetState);
  }
  if (algorithm.expandsInDistanceOrder) {
    return (cell) => cell === targetCell || graph.addCostTolerance(dag.getCellDistance(cell)) < targetDistance;
  }

  // Other algorithms may skip any cell except the target and, if their distances are exact, one shortest path to it.
  const requiredCells = new Set([targetCell]);
  if (path && algorithm.hasExactDistances && !hasLabeledShortestPath(dag, starts, targetCell, isLabeled)) {
    forEachPathCell(graph, path, (cell) => requiredCells.add(cell));
  }
  return (cell) => requiredCells.has(cell);
}

/** Whether `dag` has a path from `starts` to `targetCell` on which every cell at a nonzero distance `isLabeled`. */
function hasLabeledShortestPath(
  dag: ShortestPathDag,
  starts: Int32Array,
  targetCell: number,
  isLabeled: CellPredicate,
): boolean {
  const { space } = dag;
  const reachedMask = new Uint8Array(space.stateCount);
  const stack = Array.from(starts, (start) => space.getStartState(start));
  while (stack.length > 0) {
    const state = stack.pop() as number;
    if (space.getCell(state) === targetCell) return true;
    dag.forEachSuccessor(state, (successor) => {
      if (reachedMask[successor]) return;
      reachedMask[successor] = 1;
      if (isLabeled(space.getCell(successor)) || dag.getDistance(successor) === 0) stack.push(successor);
    });
  }
  return false;
}

/** Returns Dijkstra's expansion order for `costs`. Cells of equal cost are ordered by `getSubmittedRank`. */
function createExpectedRanks(
  costs: ExpectedMatrix,
  graph: GridGraph,
  getSubmittedRank: (cell: number) => number,
): ExpectedMatrix {
  const getCost = (cell: number): number => costs.getValue(cell) as number;
  const sortedCells = Int32Array.from({ length: graph.cellCount }, (_, cell) => cell)
    .filter((cell) => getCost(cell) < Infinity)
    .sort((a, b) => getCost(a) - getCost(b));
  const ranks = new Float64Array(graph.cellCount).fill(Infinity);

  /** Ranks a range of tied cells. A cell whose submitted rank is outside the range sorts last. */
  function rankTiedCells(startIndex: number, endIndex: number): void {
    function getSortKey(cell: number): number {
      const rank = getSubmittedRank(cell);
      return rank >= startIndex && rank < endIndex ? rank : endIndex;
    }
    const tiedCells = sortedCells.subarray(startIndex, endIndex).sort((a, b) => getSortKey(a) - getSortKey(b));
    for (const [offset, cell] of tiedCells.entries()) ranks[cell] = startIndex + offset;
  }

  let startIndex = 0;
  while (startIndex < sortedCells.length) {
    const maxTiedCost = graph.addCostTolerance(getCost(sortedCells[startIndex]));
    let endIndex = startIndex + 1;
    while (endIndex < sortedCells.length && getCost(sortedCells[endIndex]) <= maxTiedCost) endIndex++;
    rankTiedCells(startIndex, endIndex);
    startIndex = endIndex;
  }
  return { getValue: (cell) => ranks[cell], isRequired: costs.isRequired };
}

const getExhaustiveMatrix = memoize(
  (request: SearchRequest) =>
    computeRequestedMatrix({ ...request, problem: createExhaustiveProblem(request.problem) }).matrix,
);

/** Returns the values that `request.algorithm` itself records, extended past the target if it can run exhaustively. */
function createExpectedVisits(request: SearchRequest): ExpectedMatrix {
  const { algorithm, problem, show } = request;
  const recordedValues = getOutputMatrix(request).values as Int32Array;
  const maxRecordedValue = recordedValues.reduce((max, value) => Math.max(max, value), 0);
  const canRunExhaustively = algorithm.supportedFeatures.includes("exhaustiveSearch");
  const exhaustiveValues = canRunExhaustively ? getExhaustiveMatrix(request).values : null;
  return {
    getValue(cell) {
      const oneBasedValue = recordedValues[cell] || exhaustiveValues?.[cell];
      if (oneBasedValue) return oneBasedValue - 1;
      return exhaustiveValues || !problem.graph.occupiableMask[cell] ? Infinity : null;
    },
    getLowerBound(cell) {
      if (getFullDag(getSearchResult(request)).getCellDistance(cell) === Infinity) return Infinity;
      return show === "order" ? maxRecordedValue : 0;
    },
    isRequired: (cell) => recordedValues[cell] > 0,
    dependsOnOrder: true,
  };
}
