import type { GridGraph } from "../../graph/grid-graph.ts";
import { getCol, getRow } from "../../grid/grid.ts";
import type { ParentTable } from "../tree/parent-table.ts";
import { RayScanner } from "./ray-scanner.ts";

/**
 * Generates the successors of jump point search. Of all symmetric shortest paths, it follows those that take primary
 * moves first. A primary move is a diagonal move, or a vertical move if there are no diagonals; it scans two rays from
 * every cell. Any other move is a ray, which continues until it has a forced neighbor: an open side cell after a wall.
 *
 *     S - - - - - -      The primary move from S scans two rays from each cell.
 *     | \ - # . . .      The third ray to the right stops at J, which has a forced neighbor above it,
 *     | | X - J . .      so X is the next jump point.
 *     | | | . . . .
 */
export class JumpPointFinder {
  private readonly graph: GridGraph;
  /** Per move, its scanner, or undefined for a primary move. */
  private readonly scanners: (RayScanner | undefined)[];
  /** Per move, two other moves: the rays of a primary move, or the perpendicular moves of a ray. */
  private readonly sideMoves: number[][];
  /** Per ray and side, the mask of moves to try if that side has a forced neighbor. */
  private readonly forcedMoveMasks: number[][];

  constructor(graph: GridGraph) {
    const { moves, rules } = graph;
    const getMoveBit = (down: number, right: number): number =>
      graph.findMove(down, right) < 0 ? 0 : 1 << graph.findMove(down, right);
    this.graph = graph;
    this.scanners = moves.map(({ down, right }, move) =>
      down && (right || !rules.diagonal) ? undefined : new RayScanner(graph, move),
    );
    this.sideMoves = moves.map(({ down, right }) =>
      down && right
        ? [graph.findMove(down, 0), graph.findMove(0, right)]
        : [graph.findMove(right, down), graph.findMove(-right, -down)],
    );
    this.forcedMoveMasks = moves.map(({ down, right }, move) =>
      this.sideMoves[move].map((side) => (1 << side) | getMoveBit(down + moves[side].down, right + moves[side].right)),
    );
  }

  /** Marks `targets` as cells where jumps stop. A second call with the same `targets` unmarks them. */
  toggleTargets(targets: Int32Array): void {
    for (const target of targets) {
      for (const scanner of this.scanners)
        scanner?.toggleTarget(getRow(this.graph, target), getCol(this.graph, target));
    }
  }

  /** Returns the mask of natural and forced moves from `cell`, which was entered by `move`. */
  getPrunedMoveMask(cell: number, move: number): number {
    const sideMoves = this.sideMoves[move];
    if (!this.scanners[move]) return (1 << move) | (1 << sideMoves[0]) | (1 << sideMoves[1]);
    const { outgoingMoveMasks } = this.graph;
    const openedSides = outgoingMoveMasks[cell] & ~outgoingMoveMasks[this.graph.getPredecessor(cell, move)];
    const forcedMasks = this.forcedMoveMasks[move];
    return (
      (1 << move) |
      ((openedSides >> sideMoves[0]) & 1 ? forcedMasks[0] : 0) |
      ((openedSides >> sideMoves[1]) & 1 ? forcedMasks[1] : 0)
    );
  }

  /** Returns the number of repetitions of `move` from the cell `from` to the next jump point, or 0 if there is none. */
  findJumpLength(from: number, move: number, tree: ParentTable): number {
    const { outgoingMoveMasks, cols, moves } = this.graph;
    let row = (from / cols) | 0;
    let col = from - row * cols;
    const scanner = this.scanners[move];
    if (scanner) return scanner.findJumpLength(row, col);

    const { down, right } = moves[move];
    const firstScanner = this.scanners[this.sideMoves[move][0]] as RayScanner;
    const secondScanner = this.scanners[this.sideMoves[move][1]] as RayScanner;
    for (let cell = from, length = 1; (outgoingMoveMasks[cell] >> move) & 1; length++) {
      row += down;
      col += right;
      cell = row * cols + col;
      if (tree.isTarget(cell) || firstScanner.findJumpLength(row, col) || secondScanner.findJumpLength(row, col))
        return length;
    }
    return 0;
  }
}
