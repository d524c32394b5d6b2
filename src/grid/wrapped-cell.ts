import { modulo } from "../util/modulo.ts";
import type { GridSize } from "./grid.ts";

/** Returns the cell at `row` and `col`, which wrap around if they are outside the grid. */
export function getWrappedCell({ rows, cols }: GridSize, row: number, col: number): number {
  return modulo(row, rows) * cols + modulo(col, cols);
}
