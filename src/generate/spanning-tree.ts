import { GridGraph } from "../graph/grid-graph.ts";
import { DEFAULT_RULES } from "../graph/movement-rules.ts";
import { createEmptyGrid } from "../grid/grid.ts";
import { findLowestSetBit } from "../util/bitset.ts";
import { nextRandomIndex, type RandomSource } from "./random.ts";

/**
 * Builds a random spanning tree of a `rows` x `cols` lattice by randomized depth-first search, and then adds an edge at
 * the fraction `loopFraction` of its dead ends. Calls `onEdge` with the row-major indices of the nodes of each edge.
 */
export function connectLattice(
  rows: number,
  cols: number,
  loopFraction: number,
  random: RandomSource,
  onEdge: (nodeA: number, nodeB: number) => void,
): void {
  const lattice = new GridGraph(createEmptyGrid(rows, cols), DEFAULT_RULES);
  // Per node, a mask of the moves that are edges. It is 0 for an unvisited node.
  const edgeMasks = new Uint8Array(lattice.cellCount);
  const moveStack = new Uint8Array(lattice.cellCount);
  const oppositeMoves = lattice.findOppositeMoves(lattice);
  const candidateMoves = new Uint8Array(4);

  /** Adds an edge from `node` along a random move of the non-zero `moveMask`, and returns that move. */
  function addRandomEdge(node: number, moveMask: number): number {
    let candidateCount = 0;
    for (let bits = moveMask; bits !== 0; bits &= bits - 1) candidateMoves[candidateCount++] = findLowestSetBit(bits);
    const move = candidateMoves[candidateCount > 1 ? nextRandomIndex(random, candidateCount) : 0];
    const neighbor = lattice.getNeighbor(node, move);
    edgeMasks[node] |= 1 << move;
    edgeMasks[neighbor] |= 1 << oppositeMoves[move];
    onEdge(node, neighbor);
    return move;
  }

  for (let node = nextRandomIndex(random, lattice.cellCount), depth = 0; depth >= 0; ) {
    let unvisitedMask = 0;
    for (let bits = lattice.outgoingMoveMasks[node]; bits !== 0; bits &= bits - 1) {
      if (edgeMasks[lattice.getNeighbor(node, findLowestSetBit(bits))] === 0) unvisitedMask |= bits & -bits;
    }
    if (unvisitedMask !== 0) {
      moveStack[depth] = addRandomEdge(node, unvisitedMask);
      node = lattice.getNeighbor(node, moveStack[depth]);
      depth++;
    } else {
      depth--;
      if (depth >= 0) node = lattice.getPredecessor(node, moveStack[depth]);
    }
  }

  if (loopFraction === 0) return;
  for (let node = 0; node < lattice.cellCount; node++) {
    const isDeadEnd = (edgeMasks[node] & (edgeMasks[node] - 1)) === 0;
    const unusedMask = lattice.outgoingMoveMasks[node] & ~edgeMasks[node];
    if (isDeadEnd && unusedMask !== 0 && random() < loopFraction) addRandomEdge(node, unusedMask);
  }
}
