import type { GridGraph } from "../graph/grid-graph.ts";
import { formatCellPosition } from "../grid/position.ts";

/** Returns why the agent cannot occupy `cell`, as a clause such as "3,4 is a wall". The cell must be blocked. */
export function describeObstruction({ grid, footprint }: GridGraph, cell: number): string {
  return `${formatCellPosition(grid, cell)} ${grid.open[cell] ? footprint?.collisionMessage : "is a wall"}`;
}
