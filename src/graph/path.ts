import { type GridSize, getCol, getRow } from "../grid/grid.ts";
import { getWrappedCell } from "../grid/wrapped-cell.ts";
import type { GridGraph } from "./grid-graph.ts";
import type { Offset } from "./offset.ts";
import { PORTAL_MOVE_BASE } from "./portals.ts";
import { getStateSpace } from "./state/graph-state-spaces.ts";
import type { StateSpace } from "./state/state-space.ts";

/** A start cell and a sequence of moves. A move takes one byte, unless the graph has portals. */
export interface Path {
  readonly start: number;
  readonly moves: Uint8Array | Int32Array;
}

/** Calls `callback` with each cell of the path and its index, from the start (index 0) to the last cell. */
export function forEachPathCell(
  graph: GridGraph,
  { start, moves }: Path,
  callback: (cell: number, index: number) => void,
): void {
  let cell = start;
  callback(cell, 0);
  for (let i = 0; i < moves.length; i++) {
    cell = graph.getDestination(cell, moves[i]);
    callback(cell, i + 1);
  }
}

/**
 * Returns the cost of the path, including turn costs. Diagonal moves are summed separately and multiplied by sqrt(2)
 * once, so that their order does not affect the rounding error.
 */
export function computePathCost(graph: GridGraph, { start, moves }: Path): number {
  const space = getStateSpace(graph);
  let orthogonalCost = 0;
  let diagonalCostPerLength = 0;
  for (let i = 0, state = space.getStartState(start); i < moves.length; i++) {
    const next = space.getSuccessor(state, moves[i]);
    const from = space.getCell(state);
    const to = space.getCell(next);
    if (moves[i] < PORTAL_MOVE_BASE && graph.moveLengths[moves[i]] > 1)
      diagonalCostPerLength += graph.getCostPerLength(from, to);
    else orthogonalCost += graph.getMoveCost(moves[i], from, to);
    orthogonalCost += space.component.getExtraCost(space.getComponentValue(state), moves[i]);
    state = next;
  }
  return orthogonalCost + diagonalCostPerLength * Math.SQRT2;
}

/** Points along a path. On a wrapped grid the coordinates continue past the border, so that segments are straight. */
export interface Polyline {
  readonly rows: readonly number[];
  readonly cols: readonly number[];
  /** The indices of the points that are reached by a portal move. */
  readonly portalExitIndices?: ReadonlySet<number>;
}

/** Returns the endpoints of the path, the cells where it turns, and any other cells that `shouldKeepPoint` selects. */
export function computePolyline(
  graph: GridGraph,
  { start, moves }: Path,
  shouldKeepPoint?: (row: number, col: number) => boolean,
): Polyline {
  let row = getRow(graph, start);
  let col = getCol(graph, start);
  const rows = [row];
  const cols = [col];
  const portalExitIndices = new Set<number>();
  for (let i = 0; i < moves.length; i++) {
    const { down, right } =
      graph.moves[moves[i]] ?? getPortalMoveOffset(graph, getWrappedCell(graph, row, col), moves[i]);
    row += down;
    col += right;
    if (i + 1 < moves.length && moves[i + 1] === moves[i] && !shouldKeepPoint?.(row, col)) continue;
    if (moves[i] >= PORTAL_MOVE_BASE) portalExitIndices.add(rows.length);
    rows.push(row);
    cols.push(col);
  }
  return { rows, cols, portalExitIndices };
}

/** Returns the offset from the cell `from` to the destination of `portalMove`. */
export function getPortalMoveOffset(size: GridSize, from: number, portalMove: number): Offset {
  return {
    down: getRow(size, portalMove - PORTAL_MOVE_BASE) - getRow(size, from),
    right: getCol(size, portalMove - PORTAL_MOVE_BASE) - getCol(size, from),
  };
}

/** The link from each state that a search has reached to its parent state. */
export interface ParentLinks {
  isStart(state: number): boolean;
  getParent(state: number): number;
  /** Returns the move that leads from the parent of `state` to `state`. */
  getIncomingMove(state: number): number;
  /** Returns how many times the incoming move is repeated from the parent: 1, except in jump point search. */
  getIncomingMoveCount(state: number): number;
}

/** Returns the path from a start to `endState`. Follows `parents` twice: to count the moves, then to store them. */
export function reconstructPath(space: StateSpace, parents: ParentLinks, endState: number): Path {
  let moveCount = 0;
  let start = endState;
  for (; !parents.isStart(start); start = parents.getParent(start)) moveCount += parents.getIncomingMoveCount(start);

  const moves = new (space.graph.portals ? Int32Array : Uint8Array)(moveCount);
  for (let state = endState; state !== start; state = parents.getParent(state)) {
    for (let repeatCount = parents.getIncomingMoveCount(state); repeatCount > 0; repeatCount--)
      moves[--moveCount] = parents.getIncomingMove(state);
  }
  return { start: space.getCell(start), moves };
}
