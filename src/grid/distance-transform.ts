import type { GridSize } from "./grid.ts";

/** Distances are measured to the sites, which are the cells whose entry in `mask` equals `siteValue`. */
export interface DistanceTransformInput {
  readonly mask: Uint8Array;
  readonly siteValue: number;
  /** Whether opposite edges of the grid are adjacent. */
  readonly wrap: boolean;
  /** A distance greater than this may be reported as any other greater distance, including Infinity. In cells. */
  readonly maxDistance: number;
}

/**
 * Computes the squared Euclidean distance from each cell to the nearest site, in linear time (Felzenszwalb and
 * Huttenlocher, 2012). Calls `callback` for each row with its first cell and its distances, in a reused array.
 *
 * Within a row, the squared distance to the nearest site of column c is the parabola (col - c)^2 + columnDistance^2.
 * The result is the lower envelope of these parabolas, to which each contributes at most one interval.
 */
export function forEachDistanceTransformRow(
  size: GridSize,
  input: DistanceTransformInput,
  callback: (rowStart: number, squaredDistances: Float64Array) => void,
): void {
  const { rows, cols } = size;
  const distanceCap = Math.floor(Math.min(rows, input.maxDistance)) + 1;
  const columnDistances = computeColumnDistances(size, input, distanceCap);
  const wrapPadding = input.wrap ? cols >> 1 : 0;
  const squaredDistances = new Float64Array(cols);
  // Per parabola of the envelope: the column and the height of its vertex, and the column at which its interval starts.
  const vertexCols = new Float64Array(cols + 2 * wrapPadding);
  const vertexHeights = new Float64Array(vertexCols.length);
  const intervalStarts = new Float64Array(vertexCols.length);

  function transformRow(rowStart: number): void {
    let parabolaCount = 0;
    for (let col = -wrapPadding; col < cols + wrapPadding; col++) {
      const distance = columnDistances[rowStart + (col < 0 ? col + cols : col < cols ? col : col - cols)];
      if (distance === distanceCap) continue;
      // A site between two other sites is the nearest only to itself.
      if (
        distance === 0 &&
        col > 0 &&
        col < cols - 1 &&
        columnDistances[rowStart + col - 1] + columnDistances[rowStart + col + 1] === 0
      ) {
        continue;
      }
      let intervalStart = -Infinity;
      for (; parabolaCount > 0; parabolaCount--) {
        const vertexCol = vertexCols[parabolaCount - 1];
        intervalStart =
          ((distance * distance - vertexHeights[parabolaCount - 1]) / (col - vertexCol) + col + vertexCol) / 2;
        if (intervalStart > intervalStarts[parabolaCount - 1]) break;
      }
      vertexCols[parabolaCount] = col;
      vertexHeights[parabolaCount] = distance * distance;
      intervalStarts[parabolaCount++] = intervalStart;
    }
    if (parabolaCount === 0) squaredDistances.fill(Infinity);
    for (let col = 0, parabola = 0; parabolaCount > 0 && col < cols; col++) {
      while (parabola + 1 < parabolaCount && intervalStarts[parabola + 1] < col) parabola++;
      squaredDistances[col] =
        columnDistances[rowStart + col] === 0
          ? 0
          : (col - vertexCols[parabola]) * (col - vertexCols[parabola]) + vertexHeights[parabola];
    }
  }

  for (let rowStart = 0; rowStart < rows * cols; rowStart += cols) {
    transformRow(rowStart);
    callback(rowStart, squaredDistances);
  }
}

/** Returns each cell's distance to the nearest site in its own column, limited to `distanceCap`. */
function computeColumnDistances(
  { rows, cols }: GridSize,
  { mask, siteValue, wrap }: DistanceTransformInput,
  distanceCap: number,
): ArrayLike<number> {
  const distances = createSmallestArray(mask.length, distanceCap);
  for (let cell = 0; cell < mask.length; cell++) distances[cell] = +(mask[cell] !== siteValue) * distanceCap;
  function relaxRow(row: number, previousRow: number): void {
    const rowStart = (row % rows) * cols;
    const previousRowStart = (previousRow % rows) * cols;
    for (let col = 0; col < cols; col++) {
      distances[rowStart + col] = Math.min(distances[rowStart + col], distances[previousRowStart + col] + 1);
    }
  }
  // With `wrap`, each sweep covers the grid twice, to propagate the distances across the wrap boundary.
  const sweepLength = wrap ? 2 * rows : rows;
  for (let row = 1; row < sweepLength; row++) relaxRow(row, row - 1);
  for (let row = sweepLength - 2; row >= 0; row--) relaxRow(row, row + 1);
  return distances;
}

/** Returns a zeroed array of the narrowest integer type that holds `maxValue`. */
function createSmallestArray(length: number, maxValue: number): Uint8Array | Uint16Array | Int32Array {
  if (maxValue < 2 ** 8) return new Uint8Array(length);
  return maxValue < 2 ** 16 ? new Uint16Array(length) : new Int32Array(length);
}
