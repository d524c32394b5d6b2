import { getCol, getRow, isInsideGrid } from "../../grid/grid.ts";
import type { GridMap } from "../../problem/grid-map.ts";

const SAMPLE_COUNT = 4000;
/** The fractional parts of its multiples are a low-discrepancy sequence, which avoids aliasing with a maze's cells. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
];

/**
 * Returns the typical width in pixels of the walls that have floor on both sides, or 0 if there are none. It is the
 * upper quartile by area, so that grid lines do not determine it even where they cover as much area as the walls.
 */
export function estimateWallWidth(map: GridMap): number {
  const { rows, cols, open } = map.grid;
  const widths: number[] = [];
  for (let index = 0; index < SAMPLE_COUNT; index++) {
    const row = Math.floor((index / SAMPLE_COUNT) * rows);
    const cell = row * cols + Math.floor(((index * GOLDEN_RATIO) % 1) * cols);
    if (open[cell] || map.isInMargin?.(cell)) continue;
    const width = Math.min(...DIRECTIONS.map(([rowStep, colStep]) => measureChord(map, cell, rowStep, colStep)));
    if (width < Infinity) widths.push(width);
  }
  widths.sort((a, b) => a - b);
  return widths[Math.floor(0.75 * widths.length)] ?? 0;
}

/**
 * Returns the length of the straight run of wall pixels through `cell`, or Infinity if it reaches the margin or the
 * image border. That excludes the outer wall, which is often thicker than the others.
 */
function measureChord({ grid, isInMargin }: GridMap, cell: number, rowStep: number, colStep: number): number {
  let pixelCount = -1;
  for (const sign of [1, -1]) {
    let row = getRow(grid, cell);
    let col = getCol(grid, cell);
    while (!grid.open[row * grid.cols + col]) {
      pixelCount++;
      row += sign * rowStep;
      col += sign * colStep;
      if (!isInsideGrid(grid, row, col) || isInMargin?.(row * grid.cols + col)) return Infinity;
    }
  }
  return pixelCount * Math.hypot(rowStep, colStep);
}
