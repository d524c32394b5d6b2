import type { Path } from "../graph/path.ts";
import { forEachDistanceTransformRow } from "../grid/distance-transform.ts";
import { NONE } from "../grid/grid.ts";
import type { SearchProblem } from "../problem/search-problem.ts";
import { Int32Deque } from "../util/int32-deque.ts";
import type { ParentTable } from "./tree/parent-table.ts";
import { createPathCostLookup } from "./tree/path-values.ts";

/**
 * Returns the settled cells of `tree` with the minimum Euclidean distance to a target, in row-major order. On a wrapped
 * grid, the distance is measured on the torus.
 */
export function findNearestReachedCells({ graph, targets }: SearchProblem, tree: ParentTable): Int32Deque {
  const targetMask = new Uint8Array(graph.cellCount);
  for (const target of targets) targetMask[target] = 1;
  const nearestCells = new Int32Deque();
  let minSquaredDistance = Infinity;
  forEachDistanceTransformRow(
    graph,
    { mask: targetMask, siteValue: 1, wrap: graph.rules.wrap, maxDistance: Infinity },
    (rowStart, squaredDistances) => {
      for (let col = 0; col < squaredDistances.length; col++) {
        if (squaredDistances[col] > minSquaredDistance || tree.getBestState(rowStart + col) === NONE) continue;
        if (squaredDistances[col] < minSquaredDistance) nearestCells.length = 0;
        minSquaredDistance = squaredDistances[col];
        nearestCells.push(rowStart + col);
      }
    },
  );
  return nearestCells;
}

/** Returns the path in `tree` to the first of `cells` that has the least cost, or null if `cells` is empty. */
export function findLeastCostPathToAny(problem: SearchProblem, cells: Int32Deque, tree: ParentTable): Path | null {
  const getCost = createPathCostLookup(tree, problem);
  let bestState = NONE;
  for (const cell of cells) {
    const state = tree.getBestState(cell);
    if (bestState === NONE || problem.graph.addCostTolerance(getCost(state)) < getCost(bestState)) bestState = state;
  }
  return bestState === NONE ? null : tree.getPathTo(bestState);
}
