import { GridSearchError } from "../util/errors.ts";
import type { CellValues } from "./cell-values.ts";

export const MAX_CELL_COUNT = 2 ** 28;

/** The maximum cost of a cell or a turn. It keeps the sum of the costs on any path far from overflow. */
export const MAX_COST = 1e15;

/** The sentinel for an absent cell, state or move. */
export const NONE = -1;

export interface GridSize {
  readonly rows: number;
  readonly cols: number;
}

/** A cell is the integer `row * cols + col`. Every per-cell table is a typed array indexed by cell. */
export interface Grid extends GridSize {
  /** 1 for an open cell, 0 for a wall. */
  readonly open: Uint8Array;
  readonly costs: CellCosts;
  /** For a maze with walls between cells: per cell, a bit for each side that has a wall, in the order D, R, U, L. */
  readonly thinWalls?: Uint8Array;
  /** The original values of the cells. Kept only if a movement rule reads them. */
  readonly values?: CellValues;
  /** Set if positions, distances and costs are in the map's world units. */
  readonly geoTransform?: GeoTransform;
}

/** Maps a grid to world coordinates. Before rotation, x increases with the column, and y decreases with the row. */
export interface GeoTransform {
  /** The world coordinates of the outer corner of the bottom left cell. */
  readonly x: number;
  readonly y: number;
  /** The rotation about that corner, in radians counterclockwise. */
  readonly yaw: number;
  /** The width of a cell, in world units. */
  readonly cellSize: number;
  /** The height of a cell. Set only if cells are not square. */
  readonly cellHeight?: number;
  /** Whether a point on the boundary of two rows belongs to the lower row, as in GDAL. In ROS it belongs to the upper. */
  readonly includesTopEdge?: boolean;
  /** The units of the coordinates. The default is "lengths". */
  readonly units?: "lengths" | "degrees" | "suspected degrees";
}

export type CostTable = Uint16Array | Int16Array | Float64Array;

export interface CellCosts {
  /** The cost of entering each cell, or null if every open cell costs `minCost`. */
  readonly table: Uint8Array | CostTable | null;
  readonly minCost: number;
  readonly maxCost: number;
  readonly areIntegers: boolean;
}

export const UNIT_COSTS: CellCosts = { table: null, minCost: 1, maxCost: 1, areIntegers: true };

/** Throws if the grid would be empty or exceed MAX_CELL_COUNT. Call it before allocating a per-cell table. */
export function validateGridSize(rows: number, cols: number): void {
  if (rows < 1 || cols < 1) throw new GridSearchError({ code: "EMPTY_GRID", rows, cols });
  if (rows * cols > MAX_CELL_COUNT) {
    throw new GridSearchError({ code: "GRID_TOO_LARGE", rows, cols, maxCellCount: MAX_CELL_COUNT });
  }
}

/** Returns a grid with no walls and unit costs. */
export function createEmptyGrid(rows: number, cols: number): Grid {
  validateGridSize(rows, cols);
  return { rows, cols, open: new Uint8Array(rows * cols).fill(1), costs: UNIT_COSTS };
}

export function getRow(size: GridSize, cell: number): number {
  return (cell / size.cols) | 0;
}

export function getCol(size: GridSize, cell: number): number {
  return cell % size.cols;
}

/** Returns `row,col`. */
export function formatCell(size: GridSize, cell: number): string {
  return `${getRow(size, cell)},${getCol(size, cell)}`;
}

export function isInsideGrid({ rows, cols }: GridSize, row: number, col: number): boolean {
  return row >= 0 && row < rows && col >= 0 && col < cols;
}

/** Calls `callback` once for each cell of the first and last rows and columns, in row-major order. */
export function forEachBorderCell({ rows, cols }: GridSize, callback: (cell: number) => void): void {
  for (let row = 0; row < rows; row++) {
    const step = row === 0 || row === rows - 1 ? 1 : Math.max(1, cols - 1);
    for (let col = 0; col < cols; col += step) callback(row * cols + col);
  }
}

/** Returns the fraction of the border cells that satisfy `predicate`. */
export function computeBorderFraction(size: GridSize, predicate: (cell: number) => boolean): number {
  let matchCount = 0;
  let borderCellCount = 0;
  forEachBorderCell(size, (cell) => {
    borderCellCount++;
    if (predicate(cell)) matchCount++;
  });
  return matchCount / borderCellCount;
}
