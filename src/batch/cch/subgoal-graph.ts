// A subgoal graph (Uras, Koenig and Hernandez, 2013), for grids with standard moves and uniform costs. The subgoals are
// the cells at the convex corners of walls. Between any two cells, some shortest path has waypoints only at subgoals.
//
// A taut path is tangent to each corner that it passes, so a corner is a subgoal for only one diagonal orientation,
// called a slant. A corner that points along the main diagonal (slant 0) is a subgoal for paths along the antidiagonal
// (slant 1), and vice versa. Omitting the other arcs helps most where walls are staircase-shaped.
//
// The graph also supports 4-connected grids: an unobstructed diagonal move represents two straight moves.

import { GridGraph } from "../../graph/grid-graph.ts";
import { DEFAULT_RULES } from "../../graph/movement-rules.ts";
import { getCol, getRow, UNIT_COSTS } from "../../grid/grid.ts";
import { AdjacencyArrayBuilder, type BaseGraph, reverseArcs } from "./adjacency-array.ts";
import { invertCellList, listNonzeroCells } from "./index-arrays.ts";
import { DIAGONAL_LENGTH, STRAIGHT_LENGTH } from "./integer-metric.ts";

// In the default move order, moves 0 to 3 are down, right, up and left, and diagonal 4 + i is between moves i and i
// + 1.
const STRAIGHT_MOVE_COUNT = 4;
const BOTH_SLANTS = 0b11;
/** The number of cells that `estimateAccessArcCount` samples. */
const SAMPLE_SIZE = 100;

/** The maximum number of rows or columns: a clearance is stored in 15 bits. */
export const MAX_SUBGOAL_SIDE = 2 ** 15;

/** Per-cell tables for finding the subgoals that are directly reachable from a cell. */
export interface SubgoalTables {
  readonly cols: number;
  /** Per cell, the bit mask of legal moves on an 8-connected grid, in the default move order. */
  readonly moveMasks: Uint8Array;
  /** Per move, the difference in cell index. */
  readonly cellOffsets: Int32Array;
  readonly diagonalLength: number;
  /** Per cell, one bit for each slant for which the cell is a subgoal. */
  readonly slants: Uint8Array;
  /**
   * At index `cell * 8 + slant * 4 + move`, for a straight move: twice the number of cells ahead before the next wall
   * or subgoal, plus 1 if that is a subgoal.
   */
  readonly clearances: Uint16Array;
}

export function computeSubgoalTables({ rows, cols, cellCount, occupiableMask, rules }: GridGraph): SubgoalTables {
  const { outgoingMoveMasks, cellOffsets } = new GridGraph(
    { rows, cols, open: occupiableMask, costs: UNIT_COSTS },
    { ...DEFAULT_RULES, diagonal: true },
  );
  const tables: SubgoalTables = {
    cols,
    moveMasks: outgoingMoveMasks,
    cellOffsets,
    diagonalLength: rules.diagonal ? DIAGONAL_LENGTH : 2 * STRAIGHT_LENGTH,
    slants: new Uint8Array(cellCount),
    clearances: new Uint16Array(cellCount * 8),
  };
  for (let row = 0; row < rows; row++) markCorners(tables, row * cols);
  for (let row = 0; row < rows; row++) {
    for (let move = 0; move < STRAIGHT_MOVE_COUNT; move++) {
      computeRowClearances(tables, cellOffsets[move] > 0 ? rows - 1 - row : row, move);
    }
  }
  return tables;
}

/** Fills `slants` for the row that begins at `firstCell`. A corner is a blocked diagonal between two legal moves. */
function markCorners({ cols, moveMasks, slants }: SubgoalTables, firstCell: number): void {
  for (let cell = firstCell; cell < firstCell + cols; cell++) {
    const mask = moveMasks[cell];
    const bothSidesOpenMask = mask & (((mask >> 1) & 7) | (mask << 3)) & 15;
    const cornerMask = bothSidesOpenMask & ~(mask >> STRAIGHT_MOVE_COUNT);
    if (cornerMask !== 0) slants[cell] = (cornerMask & 0b1010 ? 1 : 0) | (cornerMask & 0b0101 ? 2 : 0);
  }
}

/** Scans opposite to `move`, because each clearance depends on that of the next cell. Rows must be ordered likewise. */
function computeRowClearances(tables: SubgoalTables, row: number, move: number): void {
  const { cols, moveMasks, cellOffsets, slants, clearances } = tables;
  const offset = cellOffsets[move];
  for (let col = 0; col < cols; col++) {
    const cell = row * cols + (offset > 0 ? cols - 1 - col : col);
    if (!((moveMasks[cell] >> move) & 1)) continue;
    const nextCell = cell + offset;
    clearances[cell * 8 + move] = slants[nextCell] & 1 ? 1 : clearances[nextCell * 8 + move] + 2;
    clearances[cell * 8 + 4 + move] = slants[nextCell] & 2 ? 1 : clearances[nextCell * 8 + 4 + move] + 2;
  }
}

/** Returns null if the graph would have more than `maxArcCount` arcs. */
export function buildSubgoalGraph(tables: SubgoalTables, maxArcCount: number): BaseGraph | null {
  const cells = listNonzeroCells(tables.slants);
  const nodeByCell = invertCellList(cells, tables.slants.length);
  const builder = new AdjacencyArrayBuilder(cells.length, 16);
  for (let node = 0; node < cells.length; node++) {
    addSubgoalArcs(tables, cells[node], tables.slants[cells[node]], nodeByCell, builder);
    builder.finishNode();
    if (builder.arcCount > maxArcCount) return null;
  }
  const outgoing = builder.build();
  return { cells, outgoing, incoming: reverseArcs(outgoing), isUndirected: true };
}

/** Adds to `builder` the arcs that connect a query endpoint at `cell` to the subgoal graph. */
export function addAccessArcs(
  tables: SubgoalTables,
  cell: number,
  nodeByCell: Int32Array,
  builder: AdjacencyArrayBuilder,
): void {
  if (tables.slants[cell]) builder.addArc(nodeByCell[cell], 0);
  addSubgoalArcs(tables, cell, BOTH_SLANTS, nodeByCell, builder);
}

/** Returns the mean number of access arcs over a deterministic sample of the cells that have a legal move. */
export function estimateAccessArcCount(tables: SubgoalTables): number {
  const cells = listNonzeroCells(tables.moveMasks);
  const builder = new AdjacencyArrayBuilder(SAMPLE_SIZE, 64);
  const placeholderNodes = new Int32Array(tables.moveMasks.length);
  for (let i = 0; i < SAMPLE_SIZE && cells.length > 0; i++) {
    addAccessArcs(tables, cells[Math.floor(((i * Math.SQRT2) % 1) * cells.length)], placeholderNodes, builder);
  }
  return builder.arcCount / SAMPLE_SIZE;
}

/**
 * Adds an arc to each subgoal that is reachable from `originCell` with no wall or other subgoal in between, either in
 * a straight line or along a slant in `slantMask`.
 */
function addSubgoalArcs(
  tables: SubgoalTables,
  originCell: number,
  slantMask: number,
  nodeByCell: Int32Array,
  builder: AdjacencyArrayBuilder,
): void {
  const { moveMasks, cellOffsets, slants, clearances, diagonalLength } = tables;
  for (let firstMove = 0; firstMove < STRAIGHT_MOVE_COUNT; firstMove++) {
    const secondMove = (firstMove + 1) % STRAIGHT_MOVE_COUNT;
    const diagonalMove = STRAIGHT_MOVE_COUNT + firstMove;
    const slant = firstMove & 1;
    // Two straight rays start at each cell of the diagonal. A ray is limited by the shortest earlier parallel ray.
    let firstLimit = MAX_SUBGOAL_SIDE;
    let secondLimit = MAX_SUBGOAL_SIDE;
    for (let cell = originCell, diagonalCount = 0; ; ) {
      const firstClearance = clearances[cell * 8 + slant * 4 + firstMove];
      const secondClearance = clearances[cell * 8 + slant * 4 + secondMove];
      if (firstClearance >> 1 < firstLimit) {
        firstLimit = firstClearance >> 1;
        const straightCount = firstLimit + 1;
        if (firstClearance & 1) {
          const head = nodeByCell[cell + straightCount * cellOffsets[firstMove]];
          builder.addArc(head, diagonalCount * diagonalLength + straightCount * STRAIGHT_LENGTH);
        }
      }
      if (secondClearance >> 1 < secondLimit) {
        secondLimit = secondClearance >> 1;
        const straightCount = secondLimit + 1;
        if (secondClearance & 1) {
          const head = nodeByCell[cell + straightCount * cellOffsets[secondMove]];
          builder.addArc(head, diagonalCount * diagonalLength + straightCount * STRAIGHT_LENGTH);
        }
      }
      if (!((slantMask >> slant) & (moveMasks[cell] >> diagonalMove) & 1)) break;
      cell += cellOffsets[diagonalMove];
      diagonalCount++;
      if ((slants[cell] >> slant) & 1) {
        builder.addArc(nodeByCell[cell], diagonalCount * diagonalLength);
        break;
      }
    }
  }
}

/** Returns the length of a shortest path from `fromCell` to `toCell` on a grid without walls. */
export function computeUnobstructedLength(
  { cols, diagonalLength }: SubgoalTables,
  fromCell: number,
  toCell: number,
): number {
  const rowDistance = Math.abs(((toCell / cols) | 0) - ((fromCell / cols) | 0));
  const colDistance = Math.abs((toCell % cols) - (fromCell % cols));
  return Math.min(rowDistance, colDistance) * diagonalLength + Math.abs(rowDistance - colDistance) * STRAIGHT_LENGTH;
}

function getDiagonalMove(rowDelta: number, colDelta: number): number {
  if (colDelta > 0) return rowDelta > 0 ? 4 : 5;
  return rowDelta > 0 ? 7 : 6;
}

/** Returns the straight move along the axis with the larger delta. */
function getStraightMove(rowDelta: number, colDelta: number): number {
  if (Math.abs(rowDelta) > Math.abs(colDelta)) return rowDelta > 0 ? 0 : 2;
  return colDelta > 0 ? 1 : 3;
}

/** Whether the path from `fromCell` to `toCell` that makes all its diagonal moves first is unobstructed. */
export function hasDirectPath(
  { cols, moveMasks, cellOffsets }: SubgoalTables,
  fromCell: number,
  toCell: number,
): boolean {
  const rowDelta = ((toCell / cols) | 0) - ((fromCell / cols) | 0);
  const colDelta = (toCell % cols) - (fromCell % cols);
  const diagonalCount = Math.min(Math.abs(rowDelta), Math.abs(colDelta));
  const moveCount = Math.max(Math.abs(rowDelta), Math.abs(colDelta));
  const diagonalMove = getDiagonalMove(rowDelta, colDelta);
  const straightMove = getStraightMove(rowDelta, colDelta);
  for (let i = 0, cell = fromCell; i < moveCount; i++) {
    const move = i < diagonalCount ? diagonalMove : straightMove;
    if (!((moveMasks[cell] >> move) & 1)) return false;
    cell += cellOffsets[move];
  }
  return true;
}

/**
 * Returns the `moveCount` moves of the path through the cells in `waypoints`. Each segment makes its diagonal moves
 * first if that is unobstructed, and otherwise last; one of the two must be unobstructed.
 */
export function expandWaypoints(
  tables: SubgoalTables,
  graph: GridGraph,
  waypoints: readonly number[],
  moveCount: number,
): Uint8Array {
  const moves = new Uint8Array(moveCount);
  let segmentStart = 0;
  for (let segment = 1; segment < waypoints.length; segment++) {
    const fromCell = waypoints[segment - 1];
    const toCell = waypoints[segment];
    const rowDelta = getRow(graph, toCell) - getRow(graph, fromCell);
    const colDelta = getCol(graph, toCell) - getCol(graph, fromCell);
    const verticalMove = graph.findMove(Math.sign(rowDelta) || 1, 0);
    const horizontalMove = graph.findMove(0, Math.sign(colDelta) || 1);
    const diagonalMoves = graph.rules.diagonal
      ? [graph.findMove(Math.sign(rowDelta), Math.sign(colDelta))]
      : [verticalMove, horizontalMove];
    const diagonalCount = Math.min(Math.abs(rowDelta), Math.abs(colDelta));
    const straightCount = Math.max(Math.abs(rowDelta), Math.abs(colDelta)) - diagonalCount;
    const segmentEnd = segmentStart + diagonalCount * diagonalMoves.length + straightCount;
    const diagonalStart = hasDirectPath(tables, fromCell, toCell) ? segmentStart : segmentStart + straightCount;
    moves.fill(Math.abs(rowDelta) > diagonalCount ? verticalMove : horizontalMove, segmentStart, segmentEnd);
    for (let i = 0; i < diagonalCount * diagonalMoves.length; i++) {
      moves[diagonalStart + i] = diagonalMoves[i % diagonalMoves.length];
    }
    segmentStart = segmentEnd;
  }
  return moves;
}
