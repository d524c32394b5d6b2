// Grayscale morphology in linear time. A structuring element is the Minkowski sum of line segments.

import type { GridSize } from "../../grid/grid.ts";

/** `length` pixels along a row, a column or a diagonal. */
interface Segment {
  readonly rowStep: 0 | 1;
  readonly colStep: -1 | 0 | 1;
  readonly length: number;
}

const MAX_VALUE = 0xffff;

/**
 * Returns `plane` without the ridges of high values that are narrower than `width`; values outside it count as 0.
 * The result is the maximum of two openings. A square preserves the corners of rectangles, and an octagon preserves
 * slanted and curved ridges.
 */
export function removeNarrowRidges(size: GridSize, plane: Uint16Array, width: number): Uint16Array {
  const result = computeOpening(size, plane, createOctagon(width, 0));
  const cornerCut = Math.round((2 * width - 1 - width * Math.SQRT2) / 2);
  if (cornerCut === 0) return result;
  const rounded = computeOpening(size, plane, createOctagon(width, cornerCut));
  for (let cell = 0; cell < result.length; cell++) result[cell] = Math.max(result[cell], rounded[cell]);
  return result;
}

/** Returns a square of side `width`, with `cornerCut` pixels removed from both ends of each side. */
function createOctagon(width: number, cornerCut: number): Segment[] {
  const segments: Segment[] = [
    { rowStep: 0, colStep: 1, length: width - 2 * cornerCut },
    { rowStep: 1, colStep: 0, length: width - 2 * cornerCut },
    { rowStep: 1, colStep: 1, length: cornerCut + 1 },
    { rowStep: 1, colStep: -1, length: cornerCut + 1 },
  ];
  return segments.filter(({ length }) => length > 1);
}

function computeOpening(size: GridSize, plane: Uint16Array, element: readonly Segment[]): Uint16Array {
  const result = plane.slice();
  for (const segment of element) filterLines(size, result, segment, "erode");
  for (const segment of element) filterLines(size, result, segment, "dilate");
  return result;
}

/**
 * Erodes or dilates `plane` in place, with three comparisons per pixel for any segment length (van Herk, 1992).
 * Dilation is erosion of the complement in the opposite direction.
 */
function filterLines(
  { rows, cols }: GridSize,
  plane: Uint16Array,
  segment: Segment,
  operation: "erode" | "dilate",
): void {
  const { rowStep, colStep, length } = segment;
  const complementMask = operation === "erode" ? 0 : MAX_VALUE;
  const stride = rowStep * cols + colStep;
  const step = operation === "erode" ? stride : -stride;
  // Minima from the start of each block of `length` pixels, and to its end.
  const prefixMinima = new Uint16Array(Math.max(rows, cols));
  const suffixMinima = new Uint16Array(Math.max(rows, cols));

  function filterLine(row: number, col: number): void {
    let pixelCount = rowStep === 0 ? cols : rows - row;
    if (colStep !== 0) pixelCount = Math.min(pixelCount, colStep > 0 ? cols - col : col + 1);
    const firstCell = row * cols + col + (operation === "erode" ? 0 : (pixelCount - 1) * stride);
    for (let blockStart = 0; blockStart < pixelCount; blockStart += length) {
      const blockEnd = Math.min(pixelCount, blockStart + length);
      for (let index = blockStart, minimum = MAX_VALUE; index < blockEnd; index++) {
        const value = plane[firstCell + index * step] ^ complementMask;
        minimum = Math.min(minimum, value);
        prefixMinima[index] = minimum;
        suffixMinima[index] = value;
      }
      for (let index = blockEnd - 2; index >= blockStart; index--) {
        suffixMinima[index] = Math.min(suffixMinima[index], suffixMinima[index + 1]);
      }
    }
    let index = 0;
    for (; index + length <= pixelCount; index++) {
      plane[firstCell + index * step] =
        Math.min(suffixMinima[index], prefixMinima[index + length - 1]) ^ complementMask;
    }
    // The remaining windows extend past the end of the line.
    for (let tailIndex = pixelCount - 1, minimum = complementMask; tailIndex >= index; tailIndex--) {
      minimum = Math.min(minimum, suffixMinima[tailIndex]);
      plane[firstCell + tailIndex * step] = minimum ^ complementMask;
    }
  }

  // A line starts in the first row or, unless it is vertical, in the first or last column.
  if (rowStep === 1) {
    for (let col = 0; col < cols; col++) filterLine(0, col);
  }
  if (colStep !== 0) {
    for (let row = rowStep; row < rows; row++) filterLine(row, colStep > 0 ? 0 : cols - 1);
  }
}
