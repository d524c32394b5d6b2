import type { Grid } from "../grid/grid.ts";

/** Returns `grid` with a cost for entering each wall: 1, or the cell size if the grid has a geotransform. */
export function assignWallCosts(grid: Grid): Grid {
  const { open, costs } = grid;
  const wallCost = grid.geoTransform?.cellSize ?? 1;
  if (costs.table === null && costs.minCost === wallCost) return grid;
  const minCost = Math.min(costs.minCost, wallCost);
  const maxCost = Math.max(costs.maxCost, wallCost);
  const areIntegers = costs.areIntegers && Number.isInteger(wallCost);
  const table = new (areIntegers && maxCost < 256 ? Uint8Array : Float64Array)(open.length);
  for (let cell = 0; cell < open.length; cell++) {
    table[cell] = open[cell] ? (costs.table?.[cell] ?? costs.minCost) : wallCost;
  }
  return { ...grid, costs: { table, minCost, maxCost, areIntegers } };
}
