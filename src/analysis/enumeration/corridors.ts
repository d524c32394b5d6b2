import type { GridGraph } from "../../graph/grid-graph.ts";
import { MOVES_BY_MASK } from "../../graph/state/state-space.ts";
import { NONE } from "../../grid/grid.ts";
import type { SearchProblem } from "../../problem/search-problem.ts";

/** Edges that begin with the legal `move` from `cell`, and may continue along a corridor to the next junction. */
export interface ContractedEdges {
  /** Returns the last cell of the edge, or `cell` if the corridor is a dead end. */
  getEndCell(cell: number, move: number): number;
  /** Returns the length of the edge in moves. For a dead end, returns one more than the number of possible moves. */
  getMoveCount(cell: number, move: number): number;
  /** Returns the cell that precedes the end cell. */
  getPenultimateCell(cell: number, move: number): number;
}

/** Returns the edges of `graph` without contraction. */
export function createSingleMoveEdges(graph: GridGraph): ContractedEdges {
  return {
    getEndCell: (cell, move) => graph.getNeighbor(cell, move),
    getMoveCount: () => 1,
    getPenultimateCell: (cell) => cell,
  };
}

/**
 * Returns a mask of the corridor cells. A corridor cell is not an endpoint, has at most two neighbors, and has at most
 * one move to and one move from each of them.
 */
export function findCorridorCells({ graph, starts, targets }: SearchProblem): Uint8Array {
  const { cellCount, outgoingMoveMasks, incomingMoveMasks } = graph;
  const corridorMask = new Uint8Array(cellCount);
  for (let cell = 0; cell < cellCount; cell++) {
    const outgoingMoves = MOVES_BY_MASK[outgoingMoveMasks[cell]];
    const incomingMoves = MOVES_BY_MASK[incomingMoveMasks[cell]];
    if (outgoingMoves.length > 2 || incomingMoves.length > 2 || incomingMoves.length === 0) continue;
    const successors = outgoingMoves.map((move) => graph.getNeighbor(cell, move));
    const predecessors = incomingMoves.map((move) => graph.getPredecessor(cell, move));
    const hasParallelMoves =
      (successors.length > 1 && successors[0] === successors[1]) || predecessors[0] === predecessors[1];
    if (hasParallelMoves) continue;
    const neighborCount = predecessors.length + successors.filter((other) => !predecessors.includes(other)).length;
    if (neighborCount <= 2) corridorMask[cell] = 1;
  }
  for (const start of starts) corridorMask[start] = 0;
  for (const target of targets) corridorMask[target] = 0;
  return corridorMask;
}

/** Returns the edges of `graph`, with each chain of cells in `corridorMask` contracted into one edge. */
export function contractCorridors(graph: GridGraph, corridorMask: Uint8Array): ContractedEdges {
  const { cellCount, outgoingMoveMasks } = graph;
  const movesPerCell = graph.moves.length;
  const endCells = new Int32Array(cellCount * movesPerCell);
  const moveCounts = new Int32Array(cellCount * movesPerCell);
  const penultimateCells = new Int32Array(cellCount * movesPerCell);

  /** Returns the successor of the corridor cell `cell` other than `previousCell`, or NONE at a dead end. */
  function findNextCell(cell: number, previousCell: number): number {
    for (const move of MOVES_BY_MASK[outgoingMoveMasks[cell]]) {
      const neighbor = graph.getNeighbor(cell, move);
      if (neighbor !== previousCell) return neighbor;
    }
    return NONE;
  }

  for (let cell = 0; cell < cellCount; cell++) {
    if (corridorMask[cell]) continue;
    for (const move of MOVES_BY_MASK[outgoingMoveMasks[cell]]) {
      let previousCell = cell;
      let currentCell = graph.getNeighbor(cell, move);
      let moveCount = 1;
      while (currentCell !== NONE && corridorMask[currentCell]) {
        const nextCell = findNextCell(currentCell, previousCell);
        previousCell = currentCell;
        currentCell = nextCell;
        moveCount++;
      }
      const edgeIndex = cell * movesPerCell + move;
      endCells[edgeIndex] = currentCell === NONE ? cell : currentCell;
      moveCounts[edgeIndex] = moveCount;
      penultimateCells[edgeIndex] = previousCell;
    }
  }
  return {
    getEndCell: (cell, move) => endCells[cell * movesPerCell + move],
    getMoveCount: (cell, move) => moveCounts[cell * movesPerCell + move],
    getPenultimateCell: (cell, move) => penultimateCells[cell * movesPerCell + move],
  };
}
