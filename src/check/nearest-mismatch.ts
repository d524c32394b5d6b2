import { getCol, getRow, isInsideGrid, NONE } from "../grid/grid.ts";
import type { SearchResult } from "../search/solve.ts";
import { getFullDag } from "./search-cache.ts";

/**
 * Returns the cell nearest to a start that satisfies `isMismatch`, or NONE. Errors propagate outward from the starts,
 * so that cell is the likely origin. A wall's distance is one move more than that of its nearest predecessor, because
 * a search that enters a wall corrupts the cells behind it.
 */
export function findNearestMismatch(result: SearchResult, isMismatch: (cell: number) => boolean): number {
  const { graph } = result.problem;
  let firstMismatch = 0;
  while (firstMismatch < graph.cellCount && !isMismatch(firstMismatch)) firstMismatch++;
  if (firstMismatch === graph.cellCount) return NONE;

  const dag = getFullDag(result);
  const minMoveDistance = result.algorithm.guarantee === "least cost" ? graph.grid.costs.minCost : 1;

  function computeWallDistance(cell: number): number {
    const predecessorDistances = graph.moves.map(({ down, right }) => {
      const row = getRow(graph, cell) - down;
      const col = getCol(graph, cell) - right;
      return isInsideGrid(graph, row, col) ? dag.getCellDistance(row * graph.cols + col) : Infinity;
    });
    return Math.min(...predecessorDistances) + minMoveDistance;
  }

  let nearestCell = firstMismatch;
  let minDistance = Infinity;
  for (let cell = firstMismatch; cell < graph.cellCount; cell++) {
    if (!isMismatch(cell)) continue;
    const distance = graph.occupiableMask[cell] ? dag.getCellDistance(cell) : computeWallDistance(cell);
    if (distance < minDistance) {
      nearestCell = cell;
      minDistance = distance;
    }
  }
  return nearestCell;
}
