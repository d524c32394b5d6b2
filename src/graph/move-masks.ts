import { modulo } from "../util/modulo.ts";
import type { ConstraintContext, MoveConstraint } from "./constraints/constraint.ts";
import { forEachMoveSpan } from "./move-spans.ts";
import { MAX_MOVES } from "./moves.ts";

// A table of move masks has one byte per cell, and one bit per move. The loops process four cells at a time, as one
// 32-bit word.
const LOW_BIT_OF_EACH_BYTE = 0x01010101;

function createWordView(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/**
 * Returns the mask of legal moves from each cell: the moves between two distinct enterable cells that none of the
 * `constraints` removes. The constraints are applied in order.
 */
export function computeOutgoingMoveMasks(graph: ConstraintContext, constraints: readonly MoveConstraint[]): Uint8Array {
  const moveMasks = computeUnconstrainedMoveMasks(graph);
  for (const constraint of constraints) constraint.removeMoves(graph, moveMasks);
  if (graph.rules.wrap) removeSelfLoops(graph, moveMasks);
  return moveMasks;
}

/** Returns, for each cell, the mask of moves for which both the origin and the destination are enterable. */
function computeUnconstrainedMoveMasks(graph: ConstraintContext): Uint8Array {
  const { enterableMask, rows, cols, moves, maxColOffset } = graph;
  const moveMasks = new Uint8Array(enterableMask.length);
  const enterableWords = createWordView(enterableMask);
  const maskWords = createWordView(moveMasks);

  // For the current row: the cell offset of each move, and the mask of moves whose destination row is inside the grid.
  const offsets = new Int32Array(MAX_MOVES);
  let inBoundsMoves = 0;
  function prepareRow(row: number): void {
    inBoundsMoves = 0;
    for (const [move, { down, right }] of moves.entries()) {
      const toRow = graph.rules.wrap ? modulo(row + down, rows) : row + down;
      const isInBounds = toRow >= 0 && toRow < rows;
      if (isInBounds) inBoundsMoves |= 1 << move;
      offsets[move] = isInBounds ? (toRow - row) * cols + right : 0;
    }
  }

  /** Sets the bits of the moves `move` to `move + 3`, for a range of cells whose moves cannot leave the columns. */
  function fillInterior(startCell: number, endCell: number, move: number): void {
    const offset0 = offsets[move];
    const offset1 = offsets[move + 1];
    const offset2 = offsets[move + 2];
    const offset3 = offsets[move + 3];
    const inBoundsBits = Math.imul(LOW_BIT_OF_EACH_BYTE, inBoundsMoves);
    for (let cell = startCell; cell < endCell; cell = (cell + 4) | 0) {
      const destinationBits =
        enterableWords.getInt32((cell + offset0) | 0, true) |
        (enterableWords.getInt32((cell + offset1) | 0, true) << 1) |
        (enterableWords.getInt32((cell + offset2) | 0, true) << 2) |
        (enterableWords.getInt32((cell + offset3) | 0, true) << 3);
      const mask = (destinationBits << move) & inBoundsBits & Math.imul(enterableWords.getInt32(cell, true), 0xff);
      maskWords.setInt32(cell, move === 0 ? mask : mask | maskWords.getInt32(cell, true), true);
    }
  }

  /** Sets the bits of all moves for a range of columns, with bounds checks. */
  function fillMargin(row: number, startCol: number, endCol: number): void {
    for (let cell = row * cols + startCol, col = startCol; col < endCol; cell++, col++) {
      for (let move = 0; enterableMask[cell] && move < moves.length; move++) {
        const toCol = col + moves[move].right;
        const isInBounds = graph.rules.wrap || ((inBoundsMoves >> move) & 1 && toCol >= 0 && toCol < cols);
        if (isInBounds) moveMasks[cell] |= enterableMask[graph.getNeighbor(cell, move)] << move;
      }
    }
  }

  const maxRowOffset = Math.max(...moves.map(({ down }) => Math.abs(down)));
  const margin = Math.min(cols, maxColOffset);
  const interiorWidth = Math.max(0, cols - 2 * margin) & ~3;
  for (let row = 0; row < rows; row++) {
    if (row <= maxRowOffset || row >= rows - maxRowOffset) prepareRow(row);
    const startCell = row * cols + margin;
    for (let move = 0; interiorWidth > 0 && move < moves.length; move += 4) {
      fillInterior(startCell, startCell + interiorWidth, move);
    }
    fillMargin(row, 0, margin);
    fillMargin(row, margin + interiorWidth, cols);
  }
  return moveMasks;
}

/** Removes the moves that wrap around the whole grid and return to their origin cell. */
function removeSelfLoops({ rows, cols, moves }: ConstraintContext, moveMasks: Uint8Array): void {
  for (const [move, { down, right }] of moves.entries()) {
    if (down % rows !== 0 || right % cols !== 0) continue;
    for (let cell = 0; cell < moveMasks.length; cell++) moveMasks[cell] &= ~(1 << move);
  }
}

/** Returns the mask of legal moves into each cell, given the outgoing `moveMasks` of `graph`. */
export function computeIncomingMoveMasks(graph: ConstraintContext, moveMasks: Uint8Array): Uint8Array {
  const incomingMasks = new Uint8Array(moveMasks.length);
  const maskWords = createWordView(moveMasks);
  const incomingWords = createWordView(incomingMasks);
  forEachMoveSpan(graph, (move, from, to, count) => {
    let i = 0;
    for (; i + 4 <= count; i += 4) {
      const moveBits = maskWords.getInt32(from + i, true) & (LOW_BIT_OF_EACH_BYTE << move);
      incomingWords.setInt32(to + i, incomingWords.getInt32(to + i, true) | moveBits, true);
    }
    for (; i < count; i++) incomingMasks[to + i] |= moveMasks[from + i] & (1 << move);
  });
  return incomingMasks;
}
