import type { GridSize } from "../grid/grid.ts";
import { MAX_MOVES, type Move, type MoveSet } from "./moves.ts";
import type { DistanceMetric } from "./offset.ts";
import { PORTAL_MOVE_BASE } from "./portals.ts";

/** Where each move of a move set leads on a grid of a given size, ignoring walls. A move is an index into `moves`. */
export class MoveGeometry {
  readonly rows: number;
  readonly cols: number;
  readonly cellCount: number;
  readonly moves: readonly Move[];
  readonly distanceMetric: DistanceMetric;
  /** Per move, what it adds to a cell index unless it crosses a wrap boundary. Padded with 0 to eight entries. */
  readonly cellOffsets = new Int32Array(MAX_MOVES);
  /** The greatest absolute value in `cellOffsets`. */
  readonly maxCellOffset: number;
  /** The greatest number of columns that a move crosses. */
  readonly maxColOffset: number;
  /** Per move, its length. Padded like `cellOffsets`. */
  readonly moveLengths = new Float64Array(MAX_MOVES);
  /** Whether every move leads to one of the eight adjacent cells. */
  readonly hasOnlyAdjacentMoves: boolean;

  private readonly isWrapped: boolean;

  constructor({ rows, cols }: GridSize, { moves, distanceMetric }: MoveSet, isWrapped: boolean) {
    this.rows = rows;
    this.cols = cols;
    this.cellCount = rows * cols;
    this.moves = moves;
    this.distanceMetric = distanceMetric;
    this.isWrapped = isWrapped;
    for (const [move, offset] of moves.entries()) {
      this.cellOffsets[move] = (offset.down % rows) * cols + (offset.right % cols);
      this.moveLengths[move] = offset.length;
    }
    this.maxCellOffset = Math.max(...this.cellOffsets.map(Math.abs));
    this.maxColOffset = Math.max(...moves.map(({ right }) => Math.abs(right)));
    this.hasOnlyAdjacentMoves = moves.every(({ down, right }) => Math.abs(down) <= 1 && Math.abs(right) <= 1);
  }

  /** Returns the move with the offset `down`, `right`, or -1 if there is none. */
  findMove(down: number, right: number): number {
    return this.moves.findIndex((move) => move.down === down && move.right === right);
  }

  /** Returns, for each move of the given geometry, the opposite move of this geometry, or -1 if there is none. */
  findOppositeMoves({ moves }: MoveGeometry): number[] {
    return moves.map(({ down, right }) => this.findMove(-down, -right));
  }

  /** Returns the cell to which `move` leads from `cell`. Without wrapping, `move` must stay inside the grid. */
  getNeighbor(cell: number, move: number): number {
    return this.isWrapped ? this.getWrappedNeighbor(cell, move, 1) : cell + this.cellOffsets[move];
  }

  /** Like `getNeighbor`, but `move` may also be a portal move. */
  getDestination(cell: number, move: number): number {
    return move >= PORTAL_MOVE_BASE ? move - PORTAL_MOVE_BASE : this.getNeighbor(cell, move);
  }

  /** Returns the cell from which `move` leads to `cell`. `move` must not be a portal move. */
  getPredecessor(cell: number, move: number): number {
    return this.isWrapped ? this.getWrappedNeighbor(cell, move, -1) : cell - this.cellOffsets[move];
  }

  /** Whether a move from `cell` may cross the boundary of the grid. */
  isNearWrapBoundary(cell: number): boolean {
    const { cols, maxCellOffset, maxColOffset } = this;
    const col = cell % cols;
    return (
      col < maxColOffset || col >= cols - maxColOffset || cell < maxCellOffset || cell >= this.cellCount - maxCellOffset
    );
  }

  /** Applies `move` to `cell` on a torus: forward if `sign` is 1, and backward if it is -1. */
  private getWrappedNeighbor(cell: number, move: number, sign: number): number {
    const { cols, cellCount } = this;
    const col = (cell % cols) + sign * (this.moves[move].right % cols);
    const next = cell + sign * this.cellOffsets[move] + (col < 0 ? cols : col >= cols ? -cols : 0);
    return next < 0 ? next + cellCount : next >= cellCount ? next - cellCount : next;
  }
}
