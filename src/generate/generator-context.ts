import type { GridSize } from "../grid/grid.ts";
import type { RandomSource } from "./random.ts";

/** The input and the output of a generator, with the defaults of `GeneratorSettings` applied. */
export interface GeneratorContext extends GridSize {
  /** Initially all 0, for walls. The generator sets each open cell to 1. */
  readonly open: Uint8Array;
  readonly density: number;
  readonly loops: number;
  readonly random: RandomSource;
}

/** Opens the rectangle with the opposite corners `rowA`,`colA` and `rowB`,`colB`, both inclusive. */
export function carveRectangle(
  { open, cols }: GeneratorContext,
  rowA: number,
  colA: number,
  rowB: number,
  colB: number,
): void {
  const left = Math.min(colA, colB);
  const right = Math.max(colA, colB);
  for (let row = Math.min(rowA, rowB); row <= Math.max(rowA, rowB); row++) {
    for (let col = left; col <= right; col++) open[row * cols + col] = 1;
  }
}

/**
 * Returns the thickness of the outer wall at both ends of an axis of `length` cells: 0 if the axis is too short for
 * one.
 */
export function getBorderWidth(length: number): number {
  return length >= 5 ? 1 : 0;
}
