import { MOVES_BY_MASK } from "../../graph/state/state-space.ts";
import { findLowestSetBit } from "../../util/bitset.ts";
import type { ContractedEdges } from "./corridors.ts";
import type { PathEnumerationProblem } from "./enumeration-problem.ts";

// The values of a cell's status.
const FREE = 0;
const ON_PATH = 1;
/** No target is reachable from the cell without crossing the current path. */
const BLOCKED = 2;

/** The number of steps between two calls of `BacktrackListener.onProgress`. */
export const STEPS_PER_REPORT = 2 ** 20;

export interface BacktrackListener {
  /**
   * Reports one path of each length from `minLength` to `maxLength` moves. With single-move edges, the lengths are
   * equal, and the path is that prefix of `moves`. Returns false to stop the enumeration.
   */
  onPathsFound(minLength: number, maxLength: number, start: number, moves: Uint8Array): boolean;
  onProgress(): void;
}

/**
 * Enumerates the simple paths of `enumeration` by depth-first backtracking over `edges`, in move order.
 *
 * A cell that the current path separates from the targets stays blocked until the search backtracks from a cell that
 * has a continuation (Tarjan, 1973). A dead end is therefore searched once, rather than in every order.
 */
export function runBacktracking(
  enumeration: PathEnumerationProblem,
  edges: ContractedEdges,
  listener: BacktrackListener,
): void {
  const { problem, targetMask, stepsToTarget, minMoveCount, maxMoveCount } = enumeration;
  const { graph, isExhaustive } = problem;
  const { cellCount, outgoingMoveMasks, incomingMoveMasks } = graph;
  const statuses = new Uint8Array(cellCount);
  for (let cell = 0; cell < cellCount; cell++) statuses[cell] = stepsToTarget[cell] > 0 ? FREE : BLOCKED;
  /** The cells that the search has marked ON_PATH or BLOCKED, in order of entry. */
  const markedCells = new Int32Array(cellCount);
  // Per depth: the cell's index in `markedCells`, the path length to it, its untried moves, and its current move.
  const markIndices = new Int32Array(cellCount);
  const pathLengths = new Int32Array(cellCount);
  const untriedMoveMasks = new Uint8Array(cellCount);
  const moves = new Uint8Array(cellCount);
  let stepCount = 0;

  /** Returns the mask of the legal moves from `cell` whose edge ends at a free cell. The loop body is branchless. */
  function getFreeMoveMask(cell: number): number {
    let moveMask = 0;
    for (const move of MOVES_BY_MASK[outgoingMoveMasks[cell]]) {
      moveMask |= +(statuses[edges.getEndCell(cell, move)] === FREE) << move;
    }
    return moveMask;
  }

  /**
   * Returns the mask of the moves from `cell` that a Hamiltonian path can take. A neighbor that would otherwise be left
   * without both an entry and an exit must be visited next.
   */
  function getHamiltonianMoveMask(cell: number): number {
    let forcedMoveMask = 0;
    for (const move of MOVES_BY_MASK[outgoingMoveMasks[cell]]) {
      const neighbor = graph.getNeighbor(cell, move);
      if (statuses[neighbor] === BLOCKED) return 0;
      // In a symmetric graph, a cell that cannot end the path needs one of its free neighbors as its exit.
      let entryCount = graph.isSymmetric && !isExhaustive && !targetMask[neighbor] ? -1 : 0;
      for (const incomingMove of MOVES_BY_MASK[incomingMoveMasks[neighbor]]) {
        entryCount += +(statuses[graph.getPredecessor(neighbor, incomingMove)] === FREE);
      }
      if (statuses[neighbor] === FREE && entryCount < 1) forcedMoveMask |= 1 << move;
    }
    return forcedMoveMask || outgoingMoveMasks[cell];
  }

  /** Reports the paths whose lengths are within the problem's limits. Returns false to stop the enumeration. */
  function reportPaths(minLength: number, maxLength: number, start: number): boolean {
    const clampedMin = Math.max(minLength, minMoveCount);
    const clampedMax = Math.min(maxLength, maxMoveCount);
    return clampedMin > clampedMax || listener.onPathsFound(clampedMin, clampedMax, start, moves);
  }

  /** Returns false if `listener` stopped the enumeration. */
  function enumerateFrom(start: number): boolean {
    if ((isExhaustive || targetMask[start]) && !reportPaths(0, 0, start)) return false;
    if (targetMask[start]) return true;
    let depth = 0;
    // Each path cell at a depth below `unblockDepth` has a continuation that the path does not block.
    let unblockDepth = 0;
    let markedCount = 1;
    markedCells[0] = start;
    statuses[start] = ON_PATH;
    untriedMoveMasks[0] = outgoingMoveMasks[start];
    while (depth >= 0) {
      const cell = markedCells[markIndices[depth]];
      if (untriedMoveMasks[depth] === 0) {
        statuses[cell] = BLOCKED;
        if (isExhaustive || depth < unblockDepth) {
          while (markedCount > markIndices[depth]) statuses[markedCells[--markedCount]] = FREE;
        }
        unblockDepth = Math.min(unblockDepth, depth--);
        continue;
      }
      const move = findLowestSetBit(untriedMoveMasks[depth]);
      untriedMoveMasks[depth] &= untriedMoveMasks[depth] - 1;
      const nextCell = edges.getEndCell(cell, move);
      const isFree = statuses[nextCell] === FREE;
      const length = pathLengths[depth] + edges.getMoveCount(cell, move);
      moves[depth] = move;
      if (isExhaustive) {
        // A path may end inside any corridor except the one through which it entered `cell`.
        const isReversal =
          depth > 0 &&
          graph.getNeighbor(cell, move) ===
            edges.getPenultimateCell(markedCells[markIndices[depth - 1]], moves[depth - 1]);
        if (!isReversal && !reportPaths(pathLengths[depth] + 1, isFree ? length : length - 1, start)) return false;
      }
      if (!isFree) continue;
      if (targetMask[nextCell] || length + stepsToTarget[nextCell] - 1 > maxMoveCount) {
        unblockDepth = depth + 1;
        if (targetMask[nextCell] && !reportPaths(length, length, start)) return false;
        continue;
      }
      markIndices[++depth] = markedCount;
      markedCells[markedCount++] = nextCell;
      pathLengths[depth] = length;
      statuses[nextCell] = ON_PATH;
      if (minMoveCount > 0) {
        untriedMoveMasks[depth] = getHamiltonianMoveMask(nextCell);
        if (untriedMoveMasks[depth] !== outgoingMoveMasks[nextCell]) unblockDepth = depth + 1;
      } else {
        untriedMoveMasks[depth] = isExhaustive ? outgoingMoveMasks[nextCell] : getFreeMoveMask(nextCell);
      }
      if (++stepCount % STEPS_PER_REPORT === 0) listener.onProgress();
    }
    return true;
  }

  for (const start of problem.starts) {
    if (statuses[start] === FREE && !enumerateFrom(start)) return;
  }
}
