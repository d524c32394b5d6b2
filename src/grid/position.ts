import type { PositionSource } from "../util/error-details.ts";
import { GridSearchError } from "../util/errors.ts";
import { formatCell, type GeoTransform, type GridSize, isInsideGrid } from "./grid.ts";

/** Keeps floating-point rounding from moving a point on a cell boundary into the wrong cell. In cells. */
const BOUNDARY_TOLERANCE = 1e-7;

/**
 * A position as a user gives it. A negative number counts from the last row or column. On a grid with a geotransform,
 * `row` holds the world x, and `col` the world y.
 */
export interface Position {
  readonly row: number;
  readonly col: number;
}

type GridGeometry = GridSize & { readonly geoTransform?: GeoTransform };

/** Returns the cell at a position, and throws if there is none. `source` identifies the position in the error. */
export function resolvePosition(grid: GridGeometry, { row, col }: Position, source: PositionSource): number {
  if (grid.geoTransform) return resolveWorldPoint(grid, grid.geoTransform, row, col, source);
  const { rows, cols } = grid;
  if (!Number.isInteger(row) || !Number.isInteger(col)) {
    throw new GridSearchError({ code: "FRACTIONAL_POSITION", source, row, col });
  }
  if (isValidIndex(row, rows) && isValidIndex(col, cols)) {
    return (row < 0 ? row + rows : row) * cols + (col < 0 ? col + cols : col);
  }
  const isInsideIfSwapped = isValidIndex(col, rows) && isValidIndex(row, cols);
  throw new GridSearchError({ code: "POSITION_OUTSIDE_GRID", source, row, col, rows, cols, isInsideIfSwapped });
}

/** A negative `index` counts from the end. */
function isValidIndex(index: number, length: number): boolean {
  return index >= -length && index < length;
}

function resolveWorldPoint(
  grid: GridGeometry,
  geoTransform: GeoTransform,
  x: number,
  y: number,
  source: PositionSource,
): number {
  const { rows, cols } = grid;
  const cellsEast = (x - geoTransform.x) / geoTransform.cellSize;
  const cellsNorth = (y - geoTransform.y) / geoTransform.cellSize;
  const cos = Math.cos(geoTransform.yaw);
  const sin = Math.sin(geoTransform.yaw);
  const rowTolerance = geoTransform.includesTopEdge ? -BOUNDARY_TOLERANCE : BOUNDARY_TOLERANCE;
  const col = Math.floor(cellsEast * cos + cellsNorth * sin + BOUNDARY_TOLERANCE);
  const row = rows - 1 - Math.floor(cellsNorth * cos - cellsEast * sin + rowTolerance);
  if (isInsideGrid(grid, row, col)) return row * cols + col;

  const bottomLeft = formatCellPosition(grid, (rows - 1) * cols);
  const topRight = formatCellPosition(grid, cols - 1);
  throw new GridSearchError({ code: "POINT_OUTSIDE_MAP", source, x, y, bottomLeft, topRight });
}

/** Returns `row,col`; or, on a grid with a geotransform, the world `x,y` of the center of `cell`. */
export function formatCellPosition(grid: GridGeometry, cell: number): string {
  if (!grid.geoTransform) return formatCell(grid, cell);
  // About a millionth of a cell: precise, yet coarse enough to hide floating-point noise.
  const decimalCount = Math.max(0, Math.min(20, 6 - Math.ceil(Math.log10(grid.geoTransform.cellSize))));
  return computeCellCenter(grid, grid.geoTransform, cell)
    .map((coordinate) => Number(coordinate.toFixed(decimalCount)))
    .join(",");
}

/** Returns the world x and y of the center of `cell`. */
function computeCellCenter(
  { rows, cols }: GridSize,
  { x, y, yaw, cellSize }: GeoTransform,
  cell: number,
): [number, number] {
  const localX = ((cell % cols) + 0.5) * cellSize;
  const localY = (rows - Math.floor(cell / cols) - 0.5) * cellSize;
  return [x + localX * Math.cos(yaw) - localY * Math.sin(yaw), y + localX * Math.sin(yaw) + localY * Math.cos(yaw)];
}
