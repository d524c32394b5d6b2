import { floodFillComponent } from "../grid/flood-fill.ts";
import { computeBorderFraction, type Grid } from "../grid/grid.ts";
import type { BorderOpening } from "./grid-map.ts";

/** With more openings than this, the openings do not identify the endpoints. */
const MAX_OPENING_COUNT = 2;

/**
 * Returns the openings in the outer wall of a maze, in row-major order; or none if there are more than two. A grid has
 * an outer wall if cell 0,0 and more than half of the border cells are walls.
 */
export function findBorderOpenings(grid: Grid): BorderOpening[] {
  const { rows, cols, open } = grid;
  if (open[0] || rows < 2 || cols < 2 || computeBorderFraction(grid, (cell) => !open[cell]) <= 0.5) return [];
  const clockwiseSides = [
    { step: 1, length: cols },
    { step: cols, length: rows },
    { step: -1, length: cols },
    { step: -cols, length: rows },
  ];
  const openRuns: number[][] = [];
  let cell = 0;
  for (const { step, length } of clockwiseSides) {
    for (let index = 1; index < length; index++) {
      const previousCell = cell;
      cell += step;
      if (!open[cell]) continue;
      if (!open[previousCell]) openRuns.push([]);
      if (openRuns.length > MAX_OPENING_COUNT) return [];
      openRuns[openRuns.length - 1].push(cell);
    }
  }
  return openRuns
    .map((cells): BorderOpening => ({ cells: cells.sort((a, b) => a - b), maxEndpointDistance: 0 }))
    .sort((a, b) => a.cells[0] - b.cells[0]);
}

/** Whether orthogonal moves over open cells lead from the opening `first` to the opening `second`. */
export function areOpeningsConnected({ rows, cols, open }: Grid, first: BorderOpening, second: BorderOpening): boolean {
  const reachedLabel = 2;
  const mask = { rows, cols, bytes: Uint8Array.from(open) };
  floodFillComponent(mask, first.cells[0], reachedLabel);
  return mask.bytes[second.cells[0]] === reachedLabel;
}
