// Values that accumulate along the paths of a search tree: step counts, costs and sources.

import { getStateSpace } from "../../graph/state/graph-state-spaces.ts";
import { createHeadingComponent } from "../../graph/state/heading.ts";
import { NONE } from "../../grid/grid.ts";
import { getStartCost, type SearchProblem } from "../../problem/search-problem.ts";
import { Int32Deque } from "../../util/int32-deque.ts";
import type { ParentTable } from "./parent-table.ts";

/**
 * Returns a function that computes, for a state, `getStartValue` of its start plus `getEdgeValue` of every later state
 * on its path. Results are memoized in `table`, where 0 means unknown, so all lookups together take linear time.
 */
function createPathSumLookup(
  tree: ParentTable,
  table: Int32Array | Float64Array,
  getStartValue: (state: number) => number,
  getEdgeValue: (state: number) => number,
): (state: number) => number {
  const pendingStates = new Int32Deque();
  return (queryState) => {
    let state = queryState;
    for (; table[state] === 0 && !tree.isStart(state); state = tree.getParent(state)) pendingStates.push(state);
    let value = table[state] || getStartValue(state);
    while (pendingStates.length > 0) {
      const child = pendingStates.pop();
      value += getEdgeValue(child);
      // An unsettled state may still get a different parent.
      if (tree.isSettled(child)) table[child] = value;
    }
    return value;
  };
}

/** Returns a function that computes the step count of a state: 1 at a start, and 1 more per move. */
export function createStepCountLookup(
  tree: ParentTable,
  table = new Int32Array(tree.space.stateCount),
): (state: number) => number {
  return createPathSumLookup(
    tree,
    table,
    () => 1,
    (state) => tree.getIncomingMoveCount(state),
  );
}

/**
 * Returns per cell the value of its best state, or 0 if it has none. `table` is the memoization table of `getValue`.
 */
function collectCellValues(tree: ParentTable, table: Int32Array, getValue: (state: number) => number): Int32Array {
  const { statesPerCell, graph } = tree.space;
  const values = statesPerCell === 1 ? table : new Int32Array(graph.cellCount);
  for (let cell = 0; cell < graph.cellCount; cell++) {
    const state = tree.getBestState(cell);
    if (state !== NONE) values[cell] = getValue(state);
  }
  return values;
}

/** Returns per cell its step count, or 0 if it was not settled. */
export function computeStepTable(tree: ParentTable): Int32Array {
  const table = new Int32Array(tree.space.stateCount);
  return collectCellValues(tree, table, createStepCountLookup(tree, table));
}

/** Returns per cell the 1-based index in `starts` of the start of its path, or 0 if it was not settled. */
export function computeSourceTable(tree: ParentTable, starts: Int32Array): Int32Array {
  const table = new Int32Array(tree.space.stateCount);
  for (let i = 0; i < starts.length; i++) {
    if (tree.getBestState(starts[i]) !== NONE) table[tree.space.getStartState(starts[i])] = i + 1;
  }
  const getZero = (): number => 0;
  return collectCellValues(tree, table, createPathSumLookup(tree, table, getZero, getZero));
}

/**
 * Returns a function that computes the cost of the path in `tree` to a state, including turn costs. Its table is
 * allocated on the first call.
 */
export function createPathCostLookup(tree: ParentTable, problem: SearchProblem): (state: number) => number {
  const { space } = tree;
  const { graph } = space;
  const omittedHeading = getStateSpace(graph) === space ? null : createHeadingComponent(graph);

  function getEdgeValue(state: number): number {
    const parent = tree.getParent(state);
    const move = tree.getIncomingMove(state);
    const cost = tree.getIncomingMoveCount(state) * space.getTransitionCost(parent, move, state);
    if (omittedHeading === null) return cost;
    // The states of this search have no heading, but the parent's incoming move determines it.
    const heading = tree.isStart(parent) ? omittedHeading.getInitialValue(parent) : tree.getIncomingMove(parent);
    return cost + omittedHeading.getExtraCost(heading, move);
  }

  // `Number.MIN_VALUE` represents a cost of 0, because 0 in the table means unknown.
  const getStartValue = (state: number): number => getStartCost(problem, space.getCell(state)) || Number.MIN_VALUE;
  let lookUpCost: ((state: number) => number) | undefined;
  return (state) => {
    lookUpCost ??= createPathSumLookup(tree, new Float64Array(space.stateCount), getStartValue, getEdgeValue);
    const cost = lookUpCost(state);
    return cost === Number.MIN_VALUE ? 0 : cost;
  };
}
