// Separates the foreground of an image from an unevenly lit background.

import type { Mask } from "../../grid/flood-fill.ts";
import type { GridSize } from "../../grid/grid.ts";
import { type Pixels, type Polarity, sampleValues } from "./pixels.ts";

/** The background is estimated per square block, with this many blocks along the image's longer side. */
const BLOCKS_PER_SIDE = 64;
const SAMPLES_PER_BLOCK_SIDE = 7;
/** In blocks. A closing of this radius removes lines. */
const SMALL_CLOSING_RADIUS = 1;
/** In blocks. A closing of this radius removes walls as thick as a fifth of the image. */
const LARGE_CLOSING_RADIUS = 6;
/** The normalized level of the background. It is below 255 so that noise is not clipped. */
const BACKGROUND_LEVEL = 224;
/** A smaller difference between two levels may be noise. */
const MIN_CONTRAST = 24;

/**
 * Returns each pixel's level relative to the local background, which maps to `BACKGROUND_LEVEL`. The foreground is dark
 * for either `polarity`. A pixel takes the minimum over its color channels, so yellow has as much contrast as black.
 * `pixels` must have 8-bit samples.
 */
export function normalizeIllumination(pixels: Pixels, polarity: Polarity): Mask {
  const { rows, cols, channelCount, samples } = pixels;
  const inversionMask = polarity === "light" ? 255 : 0;
  // Composites a transparent sample over the background. `index | 3` is the index of the pixel's alpha sample.
  const getSample = (index: number): number =>
    channelCount === 4
      ? 255 - ((((255 - (samples[index] ^ inversionMask)) * samples[index | 3]) / 255) | 0)
      : samples[index] ^ inversionMask;
  const blockSize = Math.ceil(Math.max(rows, cols) / BLOCKS_PER_SIDE);
  const bytes = new Uint8Array(rows * cols).fill(255);

  for (let channel = 0; channel < Math.min(3, channelCount); channel++) {
    const quartiles = computeBlockQuartiles(pixels, blockSize, (cell) => getSample(cell * channelCount + channel));
    const background = estimateBackground(quartiles);
    const normalizeRow = (row: number): void => {
      for (let col = 0, block = ((row / blockSize) | 0) * quartiles.cols; col < cols; col += blockSize, block++) {
        const gain = BACKGROUND_LEVEL / (background[block] + MIN_CONTRAST);
        const endCell = row * cols + Math.min(cols, col + blockSize);
        for (let cell = row * cols + col; cell < endCell; cell++) {
          const level = (getSample(cell * channelCount + channel) + MIN_CONTRAST) * gain;
          if (level < bytes[cell]) bytes[cell] = level;
        }
      }
    };
    for (let row = 0; row < rows; row++) normalizeRow(row);
  }
  return { rows, cols, bytes };
}

/** Returns the upper quartile of a sample of each block's levels, which is robust to both lines and highlights. */
function computeBlockQuartiles({ rows, cols }: GridSize, blockSize: number, getLevel: (cell: number) => number): Mask {
  const rowsByBlock = listSampleCoordinates(rows, blockSize);
  const colsByBlock = listSampleCoordinates(cols, blockSize);
  const histogram = new Uint8Array(256);
  const upperQuarterCount = Math.ceil(SAMPLES_PER_BLOCK_SIDE ** 2 / 4);
  // Scanning a histogram is faster than sorting the sample.
  function computeQuartile(sampleRows: Int32Array, sampleCols: Int32Array): number {
    histogram.fill(0);
    for (let rowIndex = 0; rowIndex < SAMPLES_PER_BLOCK_SIDE; rowIndex++) {
      for (let colIndex = 0; colIndex < SAMPLES_PER_BLOCK_SIDE; colIndex++) {
        histogram[getLevel(sampleRows[rowIndex] * cols + sampleCols[colIndex])]++;
      }
    }
    let level = 255;
    for (let count = histogram[level]; count < upperQuarterCount; count += histogram[level]) level--;
    return level;
  }
  const quartiles = rowsByBlock.flatMap((sampleRows) =>
    colsByBlock.map((sampleCols) => computeQuartile(sampleRows, sampleCols)),
  );
  return { rows: rowsByBlock.length, cols: colsByBlock.length, bytes: new Uint8Array(quartiles) };
}

/** Returns the evenly spaced coordinates to sample in each block of an axis of `length` pixels. */
function listSampleCoordinates(length: number, blockSize: number): Int32Array[] {
  return Array.from({ length: Math.ceil(length / blockSize) }, (_, block) =>
    Int32Array.from({ length: SAMPLES_PER_BLOCK_SIDE }, (_, index) =>
      Math.min(length - 1, Math.floor((block + index / SAMPLES_PER_BLOCK_SIDE) * blockSize)),
    ),
  );
}

/** Returns the background level of each block, given the blocks' upper `quartiles`. */
function estimateBackground(quartiles: Mask): Uint8Array {
  const localLevels = computeClosing(quartiles, SMALL_CLOSING_RADIUS);
  const regionalLevels = computeClosing(quartiles, LARGE_CLOSING_RADIUS);
  // A shadow has at least 80% of the regional level, and a third of the maximum level. A darker block is a wall.
  const minLevel = Math.max(...quartiles.bytes) / 3;
  return localLevels.map((level, block) =>
    Math.max(minLevel, level < 0.8 * regionalLevels[block] ? regionalLevels[block] : level),
  );
}

/**
 * Returns a morphological closing. The erosion is one block wider, so that a shadow's edge does not become foreground.
 */
function computeClosing(levels: Mask, radius: number): Uint8Array {
  return applyWindowFilter(applyWindowFilter(levels, radius, "max"), radius + 1, "min").bytes;
}

/** Returns the maximum or minimum in the square of `radius` around each entry, by a horizontal and a vertical pass. */
function applyWindowFilter(input: Mask, radius: number, operation: "max" | "min"): Mask {
  const { rows, cols } = input;
  // The minimum is the complement of the maximum of the complements.
  const complementMask = operation === "min" ? 255 : 0;
  const bytes = input.bytes.slice();
  const line = new Uint8Array(Math.max(rows, cols));
  function filterLine(firstCell: number, stride: number, length: number): void {
    for (let index = 0; index < length; index++) line[index] = bytes[firstCell + index * stride] ^ complementMask;
    for (let center = 0; center < length; center++) {
      const lastIndex = Math.min(length - 1, center + radius);
      let maximum = 0;
      for (let index = Math.max(0, center - radius); index <= lastIndex; index++) {
        if (line[index] > maximum) maximum = line[index];
      }
      bytes[firstCell + center * stride] = maximum ^ complementMask;
    }
  }
  for (let row = 0; row < rows; row++) filterLine(row * cols, 1, cols);
  for (let col = 0; col < cols; col++) filterLine(col, cols, rows);
  return { rows, cols, bytes };
}

/**
 * Returns candidates for the highest level that is a wall, in descending order: from just below the background's noise
 * to the midpoint of Otsu's two class means. The result is empty if `levels` has too little contrast.
 */
export function computeThresholds(levels: Mask): number[] {
  const histogram = new Float64Array(256);
  for (const level of sampleValues(levels.bytes)) histogram[level]++;
  // Entry `i` covers the levels below `i`.
  const cumulativeCounts = [0];
  const cumulativeSums = [0];
  for (const [level, count] of histogram.entries()) {
    cumulativeCounts.push(cumulativeCounts[level] + count);
    cumulativeSums.push(cumulativeSums[level] + count * level);
  }
  const { foregroundMean, backgroundMean } = computeOtsuMeans(cumulativeCounts, cumulativeSums);
  const contrast = backgroundMean - foregroundMean;
  if (contrast < MIN_CONTRAST) return [];
  const otsuThreshold = (foregroundMean + backgroundMean) / 2;

  const totalCount = cumulativeCounts[256];
  const backgroundCount = totalCount - cumulativeCounts[Math.ceil(otsuThreshold)];
  const getBackgroundQuantile = (fraction: number): number =>
    cumulativeCounts.findIndex((count) => count > totalCount - (1 - fraction) * backgroundCount) - 1;
  const backgroundMedian = getBackgroundQuantile(0.5);
  // Noise is symmetric about the median. JPEG ringing has about a tenth of the contrast.
  const noiseAmplitude = Math.max(1.5 * (getBackgroundQuantile(0.9) - backgroundMedian), contrast / 10);
  const thresholds: number[] = [];
  for (let offset = noiseAmplitude; backgroundMedian - offset > otsuThreshold; offset *= 1.5) {
    thresholds.push(backgroundMedian - offset);
  }
  return [...thresholds, otsuThreshold];
}

/**
 * Returns the means of the two classes with the maximum between-class variance (Otsu, 1979), or zeros for one level.
 */
function computeOtsuMeans(
  cumulativeCounts: readonly number[],
  cumulativeSums: readonly number[],
): { foregroundMean: number; backgroundMean: number } {
  let means = { foregroundMean: 0, backgroundMean: 0 };
  let maxVariance = 0;
  for (let level = 1; level < 256; level++) {
    const foregroundCount = cumulativeCounts[level];
    const backgroundCount = cumulativeCounts[256] - foregroundCount;
    const foregroundMean = cumulativeSums[level] / foregroundCount;
    const backgroundMean = (cumulativeSums[256] - cumulativeSums[level]) / backgroundCount;
    const variance = foregroundCount * backgroundCount * (backgroundMean - foregroundMean) ** 2;
    if (variance > maxVariance) {
      maxVariance = variance;
      means = { foregroundMean, backgroundMean };
    }
  }
  return means;
}
