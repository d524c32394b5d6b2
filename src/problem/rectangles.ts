import { type Grid, type GridSize, getCol, getRow } from "../grid/grid.ts";
import { type Position, resolvePosition } from "../grid/position.ts";

/** Two opposite corners, both inclusive. */
export type Rectangle = readonly [Position, Position];

/** An inclusive range of rows and columns. */
export interface BoundingBox {
  readonly top: number;
  readonly bottom: number;
  readonly left: number;
  readonly right: number;
}

/** Returns the smallest box that contains `cells`, which must not be empty. */
export function computeBoundingBox(size: GridSize, cells: readonly number[]): BoundingBox {
  let top = size.rows;
  let bottom = 0;
  let left = size.cols;
  let right = 0;
  for (const cell of cells) {
    top = Math.min(top, getRow(size, cell));
    bottom = Math.max(bottom, getRow(size, cell));
    left = Math.min(left, getCol(size, cell));
    right = Math.max(right, getCol(size, cell));
  }
  return { top, bottom, left, right };
}

/**
 * Calls `callback` with the range of cells in each row of `rectangle`, from the top; `endCell` is exclusive. `option`
 * identifies the rectangle in the error for a corner that is outside the grid.
 */
export function forEachRectangleRow(
  size: GridSize,
  rectangle: Rectangle,
  option: string,
  callback: (startCell: number, endCell: number) => void,
): void {
  const cornerCells = rectangle.map((corner) => resolvePosition(size, corner, { option }));
  const { top, bottom, left, right } = computeBoundingBox(size, cornerCells);
  for (let row = top; row <= bottom; row++) callback(row * size.cols + left, row * size.cols + right + 1);
}

/** Turns every cell of `blocks` into a wall, by modifying `grid.open`. */
export function addBlocks(grid: Grid, blocks: readonly Rectangle[]): void {
  for (const block of blocks) {
    forEachRectangleRow(grid, block, "block", (startCell, endCell) => grid.open.fill(0, startCell, endCell));
  }
}
