import type { Grid } from "../../grid/grid.ts";
import type { MovementRules } from "../movement-rules.ts";
import type { AgentFootprint } from "./constraint.ts";

/** Returns the footprint of a square agent whose position is its top left cell, or null if `agentSize` is 1. */
export function createSquareFootprint({ agentSize: sideLength, wrap }: MovementRules): AgentFootprint | null {
  if (sideLength === 1) return null;
  return {
    computeOccupiableMask: (grid) => computeSquareMask(grid, sideLength, wrap),
    collisionMessage: `has no clearance for a ${sideLength} x ${sideLength} agent, which extends down and to the right`,
    isRound: false,
    width: sideLength,
    centerOffset: (sideLength - 1) / 2,
  };
}

/** Returns 1 for the top left cell of each open square of `sideLength`. The time is linear in the cell count. */
function computeSquareMask({ rows, cols, open }: Grid, sideLength: number, wrap: boolean): Uint8Array {
  const occupiableMask = new Uint8Array(open.length);
  if (sideLength > rows || sideLength > cols) return occupiableMask;

  // Scan upward and leftward. `openRunLength` counts the consecutive open cells to the right, and `wideRowCounts` the
  // consecutive rows below in which that run is long enough. With `wrap`, the scan starts beyond the bottom and right
  // borders.
  const overhang = wrap ? sideLength - 1 : 0;
  const wideRowCounts = new Int32Array(cols);
  for (let row = rows + overhang - 1; row >= 0; row--) {
    const rowStart = (row % rows) * cols;
    let openRunLength = 0;
    while (openRunLength < overhang && open[rowStart + openRunLength]) openRunLength++;
    for (let col = cols - 1; col >= 0; col--) {
      openRunLength = open[rowStart + col] * (openRunLength + 1);
      wideRowCounts[col] = openRunLength >= sideLength ? wideRowCounts[col] + 1 : 0;
      occupiableMask[rowStart + col] = wideRowCounts[col] >= sideLength ? 1 : 0;
    }
  }
  return occupiableMask;
}
