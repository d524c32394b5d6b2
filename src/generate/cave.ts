import { type GeneratorContext, getBorderWidth } from "./generator-context.ts";
import { generateNoise } from "./noise.ts";

const SMOOTHING_ROUND_COUNT = 4;

/** A cell is open after a round if at least this many cells of its 3 x 3 neighborhood were open. */
const MIN_OPEN_NEIGHBORHOOD_COUNT = 5;

/** Generates noise, and smooths it with a cellular automaton that applies the majority rule. */
export function generateCave(context: GeneratorContext): void {
  const { open, cols } = context;
  generateNoise(context);
  // Per cell, the number of open cells among the cell and its left and right neighbors.
  const rowSums = new Uint8Array(open.length);
  for (let round = 0; round < SMOOTHING_ROUND_COUNT; round++) {
    for (let cell = 1; cell < open.length - 1; cell++) rowSums[cell] = open[cell - 1] + open[cell] + open[cell + 1];
    for (let cell = cols; cell < open.length - cols; cell++) {
      open[cell] = +(rowSums[cell - cols] + rowSums[cell] + rowSums[cell + cols] >= MIN_OPEN_NEIGHBORHOOD_COUNT);
    }
    fillOuterWall(context);
  }
}

function fillOuterWall({ rows, cols, open }: GeneratorContext): void {
  if (getBorderWidth(rows) > 0) {
    open.fill(0, 0, cols);
    open.fill(0, open.length - cols);
  }
  if (getBorderWidth(cols) === 0) return;
  for (let row = 0; row < rows; row++) {
    open[row * cols] = 0;
    open[row * cols + cols - 1] = 0;
  }
}
