import { modulo } from "../util/modulo.ts";
import type { ConstraintContext } from "./constraints/constraint.ts";

/**
 * Calls `callback` for every move that stays inside the grid, one span of a row at a time: for each i below `count`,
 * `move` leads from the cell `from + i` to the cell `to + i`. Walls are ignored.
 */
export function forEachMoveSpan(
  { rows, cols, moves, rules }: ConstraintContext,
  callback: (move: number, from: number, to: number, count: number) => void,
): void {
  for (let row = 0; row < rows; row++) {
    for (let move = 0; move < moves.length; move++) {
      const { down, right } = moves[move];
      if (rules.wrap) {
        const toRow = modulo(row + down, rows);
        const shift = modulo(right, cols);
        callback(move, row * cols, toRow * cols + shift, cols - shift);
        callback(move, row * cols + cols - shift, toRow * cols, shift);
      } else if (row + down >= 0 && row + down < rows && Math.abs(right) < cols) {
        const from = row * cols + Math.max(0, -right);
        callback(move, from, from + down * cols + right, cols - Math.abs(right));
      }
    }
  }
}
