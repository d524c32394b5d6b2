import type { GridGraph } from "../../graph/grid-graph.ts";
import type { Path } from "../../graph/path.ts";

/** The stack of depth-first search: the cells from a start to the current cell, stored as the moves between them. */
export class PathStack {
  /** The cell on top of the stack. */
  currentCell = 0;
  /** The number of cells on the stack. */
  length = 0;
  private start = 0;
  private readonly graph: GridGraph;
  /** Per depth from 1, the move into the cell at that depth. */
  private readonly moves: Uint8Array;

  constructor(graph: GridGraph) {
    this.graph = graph;
    this.moves = new Uint8Array(graph.cellCount + 1);
  }

  /** Makes `start` the only cell on the stack. */
  reset(start: number): void {
    this.start = start;
    this.currentCell = start;
    this.length = 1;
  }

  /** Pushes and returns the cell to which `move` leads from the current cell. */
  pushMove(move: number): number {
    this.currentCell = this.graph.getNeighbor(this.currentCell, move);
    this.moves[this.length++] = move;
    return this.currentCell;
  }

  /** Pops the current cell, and returns the move that led to it. */
  popMove(): number {
    const move = this.moves[--this.length];
    if (this.length > 0) this.currentCell = this.graph.getPredecessor(this.currentCell, move);
    return move;
  }

  /** Returns the path to the current cell. Its moves share memory with the stack. */
  getPath(): Path {
    return { start: this.start, moves: this.moves.subarray(1, this.length) };
  }

  /** Yields the cells from the top of the stack to the bottom. */
  *[Symbol.iterator](): Iterator<number> {
    for (let depth = this.length - 1, cell = this.currentCell; depth >= 0; depth--) {
      yield cell;
      if (depth > 0) cell = this.graph.getPredecessor(cell, this.moves[depth]);
    }
  }
}
