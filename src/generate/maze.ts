import { carveRectangle, type GeneratorContext, getBorderWidth } from "./generator-context.ts";
import { connectLattice } from "./spanning-tree.ts";

/** Generates corridors one cell wide. If `loops` is 0, there is exactly one simple path between any two open cells. */
export function generateMaze(context: GeneratorContext): void {
  const junctionRows = listJunctionIndices(context.rows);
  const junctionCols = listJunctionIndices(context.cols);
  const latticeCols = junctionCols.length;
  connectLattice(junctionRows.length, latticeCols, context.loops, context.random, (nodeA, nodeB) => {
    const rowA = junctionRows[(nodeA / latticeCols) | 0];
    const rowB = junctionRows[(nodeB / latticeCols) | 0];
    carveRectangle(context, rowA, junctionCols[nodeA % latticeCols], rowB, junctionCols[nodeB % latticeCols]);
  });
}

/**
 * Returns the indices of the junctions on an axis of `length` cells. They are two apart, except that if `length` is
 * even, the last is three from the previous one, so that the maze fills the map.
 */
function listJunctionIndices(length: number): Int32Array {
  const borderWidth = getBorderWidth(length);
  const junctionCount = Math.ceil(length / 2 - borderWidth);
  const indices = Int32Array.from({ length: junctionCount }, (_, junction) => borderWidth + 2 * junction);
  if (junctionCount > 1) indices[junctionCount - 1] = length - 1 - borderWidth;
  return indices;
}
