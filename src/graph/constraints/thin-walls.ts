import { type Grid, type GridSize, isInsideGrid, NONE } from "../../grid/grid.ts";
import { getWrappedCell } from "../../grid/wrapped-cell.ts";
import type { MovementRules } from "../movement-rules.ts";
import { COMPASS_MOVES } from "../moves.ts";
import type { MoveConstraint } from "./constraint.ts";

/**
 * Returns a constraint that removes the moves through walls between cells, or null if the grid has no such walls. A
 * diagonal move needs both two-move detours around its corner to be clear, or only one if it is a custom move or may
 * cut corners. A move to a non-adjacent cell ignores these walls.
 */
export function createThinWallConstraint(
  rules: MovementRules,
  { thinWalls: walls, rows, cols }: Grid,
): MoveConstraint | null {
  if (!walls) return null;
  const needsBothDetours = !rules.moves && rules.corners === "avoid";

  /**
   * Returns the neighbor of `cell` on `side`, an index into `COMPASS_MOVES`, or NONE if `cell` is NONE or a wall is in
   * between. At a wrap boundary, either of the two cells may hold that wall.
   */
  function crossSide(cell: number, side: number): number {
    if (cell === NONE || (walls as Uint8Array)[cell] & (1 << side)) return NONE;
    const next = getWrappedCell(
      { rows, cols },
      Math.floor(cell / cols) + COMPASS_MOVES[side].down,
      (cell % cols) + COMPASS_MOVES[side].right,
    );
    return (walls as Uint8Array)[next] & (1 << (side ^ 2)) ? NONE : next;
  }

  return {
    isSymmetric: true,
    removeMoves({ moves }, moveMasks) {
      for (const [move, { down, right }] of moves.entries()) {
        if (Math.abs(down) > 1 || Math.abs(right) > 1) continue;
        const verticalSide = 1 - down;
        const horizontalSide = 2 - right;
        const isClear = (cell: number): boolean => {
          if (!down || !right) return crossSide(cell, down ? verticalSide : horizontalSide) !== NONE;
          const isVerticalFirstClear = crossSide(crossSide(cell, verticalSide), horizontalSide) !== NONE;
          const isHorizontalFirstClear = crossSide(crossSide(cell, horizontalSide), verticalSide) !== NONE;
          return needsBothDetours
            ? isVerticalFirstClear && isHorizontalFirstClear
            : isVerticalFirstClear || isHorizontalFirstClear;
        };
        for (let cell = 0; cell < moveMasks.length; cell++) {
          if ((moveMasks[cell] >> move) & 1 && !isClear(cell)) moveMasks[cell] ^= 1 << move;
        }
      }
    },
  };
}

/**
 * Whether the cell at `row`, `col` has a wall on its top side (`down` is 1) or its left side (`down` is 0). `row` and
 * `col` may be one past the last, for the bottom and right borders.
 */
export function hasThinWall(size: GridSize, walls: Uint8Array, row: number, col: number, down: number): boolean {
  const hasWallOnSide = (cellRow: number, cellCol: number, side: number): boolean =>
    isInsideGrid(size, cellRow, cellCol) && ((walls[cellRow * size.cols + cellCol] >> side) & 1) === 1;
  return hasWallOnSide(row, col, 3 - down) || hasWallOnSide(row - down, col - 1 + down, 1 - down);
}
