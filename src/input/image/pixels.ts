import type { GridSize } from "../../grid/grid.ts";
import type { SourceImage } from "../../problem/grid-map.ts";
import { applyLookupTable } from "../classify/lookup-table.ts";

/** A decoded image, which is the result of every image reader. */
export interface Pixels extends GridSize {
  /** 1 for gray, 3 for RGB, or 4 for RGBA. */
  readonly channelCount: number;
  /** In row-major order, with interleaved channels. */
  readonly samples: Uint8Array | Uint16Array;
  /** The sample value of full intensity. */
  readonly maxSample: number;
  /** The file's own `maxSample`, if the decoder may have scaled the samples up from a lower bit depth. */
  readonly storedMaxSample?: number;
  /** Whether the file stores palette indices. */
  readonly isPalette?: boolean;
  /** "bitmap" for a PBM, in which 1 is black, and "shades" for a PGM or PPM. Selectors match their unscaled samples. */
  readonly netpbm?: "bitmap" | "shades";
}

/** Whether the foreground (the walls) is darker or lighter than the background. */
export type Polarity = "dark" | "light";

/** The gray level of unknown space in a ROS occupancy grid. */
export const ROS_UNKNOWN_GRAY = 205;

const DARK_BACKGROUND_LEVEL = 48;

/**
 * Returns each pixel's luma from 0 to `maxLevel`. A pixel that is not opaque has `transparentLevel` if that is given,
 * and is otherwise composited over white. The result may be `pixels.samples` itself.
 */
export function computeGrayLevels(
  pixels: Pixels,
  maxLevel: number,
  transparentLevel?: number,
): Uint8Array | Uint16Array {
  const { channelCount, samples, maxSample, netpbm } = pixels;
  if (channelCount === 1 && maxSample === maxLevel && netpbm !== "bitmap") return samples;
  const levels = new (maxLevel > 255 ? Uint16Array : Uint8Array)(samples.length / channelCount);
  const levelBySample = Uint16Array.from({ length: maxSample + 1 }, (_, sample) =>
    Math.round(((netpbm === "bitmap" ? 1 - sample : sample) * maxLevel) / maxSample),
  );
  if (channelCount === 1 && maxSample < 256 && maxLevel < 256) {
    return applyLookupTable(samples as Uint8Array, Uint8Array.from(levelBySample), levels as Uint8Array);
  }
  if (channelCount === 1) {
    for (let cell = 0; cell < levels.length; cell++) levels[cell] = levelBySample[samples[cell]];
    return levels;
  }
  for (let cell = 0, offset = 0; cell < levels.length; cell++, offset += channelCount) {
    // The weights of ITU-R BT.601, in 256ths.
    const luma = (77 * samples[offset] + 150 * samples[offset + 1] + 29 * samples[offset + 2]) >> 8;
    const alpha = channelCount === 4 ? samples[offset + 3] : maxSample;
    levels[cell] =
      alpha === maxSample
        ? levelBySample[luma]
        : (transparentLevel ?? levelBySample[Math.floor(maxSample - ((maxSample - luma) * alpha) / maxSample)]);
  }
  return levels;
}

/** Returns `computeGrayLevels` from 0 to 255. */
export function computeGrayBytes(pixels: Pixels, transparentLevel?: number): Uint8Array {
  return computeGrayLevels(pixels, 255, transparentLevel) as Uint8Array;
}

/** Returns `pixels` with every sample scaled to 8 bits. The result may share its samples with `pixels`. */
export function convertTo8Bit(pixels: Pixels): Pixels {
  const { rows, cols, channelCount } = pixels;
  // Each sample is converted as if it were a gray pixel.
  return { rows, cols, channelCount, samples: computeGrayBytes({ ...pixels, channelCount: 1 }), maxSample: 255 };
}

/**
 * Returns a source image that calls `readPixels` only when it is rendered. `corridorWidth` is null unless it is a maze.
 */
export function createSourceImage(readPixels: () => Promise<Pixels>, corridorWidth: number | null): SourceImage {
  return {
    corridorWidth,
    async loadPixelSampler(): Promise<(size: GridSize) => Int32Array> {
      const pixels = await readPixels();
      return (size) => downsamplePixels(pixels, size);
    },
  };
}

/** Returns `pixels` as opaque RGBA words, reduced to `size` with a box filter. */
function downsamplePixels(pixels: Pixels, size: GridSize): Int32Array {
  const { rows, cols, channelCount, samples } = convertTo8Bit(pixels);
  // Light walls on a transparent background would be invisible on white.
  const needsDarkBackground =
    channelCount === 4 && samples.every((sample, index) => sample > 200 || samples[index | 3] < 128);
  const background = needsDarkBackground ? DARK_BACKGROUND_LEVEL : 255;
  const output = new Uint8ClampedArray(size.rows * size.cols * 4);
  // For each pixel of one output row: the red, green and blue sums relative to `background`, and the pixel count.
  const sums = new Float32Array(4 * size.cols);
  const sumOffsetByCol = Int32Array.from({ length: cols }, (_, col) => 4 * Math.floor((col * size.cols) / cols));
  const channelStride = channelCount === 1 ? 0 : 1;
  function accumulateRow(row: number): void {
    for (let col = 0, offset = row * cols * channelCount; col < cols; col++, offset += channelCount) {
      const opacity = channelCount === 4 ? samples[offset + 3] / 255 : 1;
      const sumOffset = sumOffsetByCol[col];
      sums[sumOffset] += (samples[offset] - background) * opacity;
      sums[sumOffset + 1] += (samples[offset + channelStride] - background) * opacity;
      sums[sumOffset + 2] += (samples[offset + 2 * channelStride] - background) * opacity;
      sums[sumOffset + 3]++;
    }
  }
  let inputRow = 0;
  for (let outputRow = 0; outputRow < size.rows; outputRow++) {
    sums.fill(0);
    for (; inputRow * size.rows < (outputRow + 1) * rows; inputRow++) accumulateRow(inputRow);
    for (let index = 0; index < sums.length; index++) {
      output[outputRow * sums.length + index] = index % 4 === 3 ? 255 : background + sums[index] / sums[index | 3];
    }
  }
  return new Int32Array(output.buffer);
}

/** Returns at most 131,072 evenly spaced `values`. The stride is odd, to avoid aliasing with a maze's cells. */
export function sampleValues(values: Uint8Array | Uint16Array): Uint16Array {
  const stride = (values.length >> 16) | 1;
  const sample = new Uint16Array(Math.ceil(values.length / stride));
  for (let index = 0; index < sample.length; index++) sample[index] = values[index * stride];
  return sample;
}
