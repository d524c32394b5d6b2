import type { GridGraph } from "../../graph/grid-graph.ts";
import { findLowestSetBit } from "../../util/bitset.ts";
import { AdjacencyArrayBuilder, type BaseGraph, reverseArcs } from "./adjacency-array.ts";
import { invertCellList, listNonzeroCells } from "./index-arrays.ts";
import type { IntegerMetric } from "./integer-metric.ts";

/**
 * Builds the general base graph: one node per occupiable cell, and one arc per legal move. If the metric is
 * undirected, only the arc from the lower cell index to the higher is stored.
 */
export function buildCellGraph(graph: GridGraph, { isUndirected, getMoveLength }: IntegerMetric): BaseGraph {
  const { outgoingMoveMasks } = graph;
  const cells = listNonzeroCells(graph.occupiableMask);
  const nodeByCell = invertCellList(cells, graph.cellCount);
  const builder = new AdjacencyArrayBuilder(cells.length, graph.moves.length);
  for (let node = 0; node < cells.length; node++) {
    const cell = cells[node];
    for (let moveMask = outgoingMoveMasks[cell]; moveMask !== 0; moveMask &= moveMask - 1) {
      const move = findLowestSetBit(moveMask);
      const neighbor = graph.getNeighbor(cell, move);
      if (!isUndirected || neighbor > cell) builder.addArc(nodeByCell[neighbor], getMoveLength(move, cell, neighbor));
    }
    builder.finishNode();
  }
  const outgoing = builder.build();
  return { cells, outgoing, incoming: reverseArcs(outgoing), isUndirected };
}

/**
 * Returns the legal move from `fromCell` to `toCell`, or -1 if there is none. On a narrow grid that wraps, several
 * moves can connect the two cells; the shortest is returned.
 */
export function findMoveBetween(graph: GridGraph, fromCell: number, toCell: number): number {
  let matchingMove = -1;
  for (let moveMask = graph.outgoingMoveMasks[fromCell]; moveMask !== 0; moveMask &= moveMask - 1) {
    const move = findLowestSetBit(moveMask);
    if (graph.getNeighbor(fromCell, move) !== toCell) continue;
    if (graph.moveLengths[move] === 1) return move;
    matchingMove = move;
  }
  return matchingMove;
}
