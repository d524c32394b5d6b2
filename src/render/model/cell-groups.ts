import { COMPASS_MOVES } from "../../graph/moves.ts";
import { type GridSize, getCol, getRow } from "../../grid/grid.ts";

/**
 * Partitions `cells` into 4-connected groups. If `mergeDistance` is positive, the groups are 8-connected, and groups
 * whose central cells are closer than `mergeDistance` (Euclidean, in cells) are merged. Returns [] if the number of
 * groups exceeds `maxGroupCount`.
 */
export function groupAdjacentCells(
  size: GridSize,
  cells: Int32Array,
  mergeDistance: number,
  maxGroupCount: number,
): number[][] {
  const neighborMoves = COMPASS_MOVES.slice(0, mergeDistance > 0 ? 8 : 4);
  const ungroupedCells = new Set(cells);
  const groups: number[][] = [];
  for (const seedCell of ungroupedCells) {
    ungroupedCells.delete(seedCell);
    const group = [seedCell];
    for (const cell of group) {
      for (const { down, right } of neighborMoves) {
        const neighborCol = getCol(size, cell) + right;
        const neighbor = cell + down * size.cols + right;
        if (neighborCol < 0 || neighborCol >= size.cols || !ungroupedCells.has(neighbor)) continue;
        ungroupedCells.delete(neighbor);
        group.push(neighbor);
      }
    }
    const nearbyIndex = mergeDistance > 0 ? findNearbyGroup(size, groups, group, mergeDistance) : -1;
    if (nearbyIndex >= 0) groups[nearbyIndex] = groups[nearbyIndex].concat(group);
    else groups.push(group);
    if (groups.length > maxGroupCount) return [];
  }
  return groups;
}

/** Returns the index of the first of `groups` whose central cell is closer than `maxDistance` to that of `group`, or -1. */
function findNearbyGroup(size: GridSize, groups: number[][], group: number[], maxDistance: number): number {
  const center = findCentralCell(size, group);
  return groups.findIndex((otherGroup) => {
    const otherCenter = findCentralCell(size, otherGroup);
    const rowDelta = getRow(size, otherCenter) - getRow(size, center);
    const colDelta = getCol(size, otherCenter) - getCol(size, center);
    return Math.hypot(rowDelta, colDelta) < maxDistance;
  });
}

/** Returns the element of `cells` that is nearest to their centroid. `cells` must not be empty. */
export function findCentralCell(size: GridSize, cells: readonly number[]): number {
  const meanRow = cells.reduce((sum, cell) => sum + getRow(size, cell), 0) / cells.length;
  const meanCol = cells.reduce((sum, cell) => sum + getCol(size, cell), 0) / cells.length;
  const computeSquaredDistance = (cell: number): number =>
    (getRow(size, cell) - meanRow) ** 2 + (getCol(size, cell) - meanCol) ** 2;
  return cells.reduce((nearest, cell) =>
    computeSquaredDistance(cell) < computeSquaredDistance(nearest) ? cell : nearest,
  );
}
