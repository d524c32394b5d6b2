import { NONE } from "../../grid/grid.ts";
import { Int32Deque } from "../../util/int32-deque.ts";
import type { SearchTree } from "./search-tree.ts";
import { ShortestPathDag } from "./shortest-path-dag.ts";

/**
 * Relinks `tree` by a breadth-first search over the least-cost moves, so that each path has the fewest moves for its
 * cost. `costs` holds the cost of each settled state. Returns the first target state that is reached, or NONE.
 */
export function minimizeMoveCounts(tree: SearchTree, costs: ArrayLike<number>, starts: Int32Array): number {
  const { space } = tree;
  const dag = new ShortestPathDag(tree, (state) => costs[state]);
  const relinkedMask = new Uint8Array(space.stateCount);
  const hasBestState = new Uint8Array(space.graph.cellCount);
  const queue = new Int32Deque();
  let endState = NONE;
  for (const start of starts) if (tree.isSettled(space.getStartState(start))) queue.push(space.getStartState(start));

  while (queue.length > 0) {
    const state = queue.shift();
    const cell = space.getCell(state);
    if (endState === NONE && tree.isTarget(state)) endState = state;
    if (!hasBestState[cell] && dag.getDistance(state) <= space.graph.addCostTolerance(dag.getCellDistance(cell))) {
      hasBestState[cell] = 1;
      tree.setBestState(state);
    }
    dag.forEachSuccessor(state, (next, move) => {
      if (relinkedMask[next]) return;
      relinkedMask[next] = 1;
      tree.add(next, move, state);
      tree.settle(next);
      queue.push(next);
    });
  }
  return endState;
}
