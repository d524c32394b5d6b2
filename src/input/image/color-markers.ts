// Finds the green, blue or red dots and arrows that mark the endpoints of a maze.

import type { Mask, PixelComponent } from "../../grid/flood-fill.ts";
import { getExtent, relabelComponents } from "./mask.ts";
import { growRegion } from "./outline.ts";
import type { Pixels, Polarity } from "./pixels.ts";

export interface ColorMarkers {
  /**
   * The center pixel and the color name of the start marker and of the target marker. It is empty unless both exist.
   */
  readonly endpoints: readonly { cell: number; color: string }[];
  /** The pixels of all markers, including their antialiased edges. */
  readonly cells: readonly number[];
}

export const NO_COLOR_MARKERS: ColorMarkers = { endpoints: [], cells: [] };

/** Channel indices. */
const RED = 0;
const GREEN = 1;
const BLUE = 2;
const CHANNELS = [RED, GREEN, BLUE];
const COLOR_NAMES = ["red", "green", "blue"];

/** The dominance of a channel is its sample minus the greater of the other two. This is the limit inside a marker. */
const MIN_CORE_DOMINANCE = 50;
/** The limit in a marker's antialiased edge. JPEG noise is below it. */
const MIN_EDGE_DOMINANCE = 16;
/** JPEG chroma subsampling tints a wall next to a marker, but the two still differ by this much in some channel. */
const MIN_WALL_CONTRAST = 64;

/**
 * Returns the markers in `pixels`, which must have 8-bit samples. The start is green or blue, and the target blue or
 * red.
 */
export function findColorMarkers(pixels: Pixels, wallPolarity: Polarity): ColorMarkers {
  if (pixels.channelCount === 1) return NO_COLOR_MARKERS;
  const hueMask = labelDominantChannels(pixels);
  const cellsByChannel: number[][] = [];
  const endpointByChannel = new Map<number, { cell: number; color: string }>();
  for (const channel of CHANNELS) {
    const components = findMarkerComponents(hueMask, channel);
    if (components.length === 0) continue;
    cellsByChannel.push(listMarkerCells(pixels, components, channel, wallPolarity));
    // The letters of a word may form one component, but its center row crosses more than two strokes.
    if (components.length === 1 && countStrokes(pixels, components[0], channel) <= 2) {
      endpointByChannel.set(channel, { cell: getCenterCell(pixels, components[0]), color: COLOR_NAMES[channel] });
    }
  }
  const candidates = [GREEN, BLUE, RED].flatMap((channel) => endpointByChannel.get(channel) ?? []);
  const endpoints = candidates.length < 2 ? [] : [candidates[0], candidates[candidates.length - 1]];
  return { endpoints, cells: cellsByChannel.flat() };
}

function computeDominance({ channelCount, samples }: Pixels, cell: number, channel: number): number {
  const offset = cell * channelCount;
  const otherSample = Math.max(samples[offset + ((channel + 1) % 3)], samples[offset + ((channel + 2) % 3)]);
  return samples[offset + channel] - otherSample;
}

/** Returns a mask that holds `1 + channel` for each opaque pixel with a dominant channel, and 0 elsewhere. */
function labelDominantChannels(pixels: Pixels): Mask {
  const { rows, cols, channelCount, samples } = pixels;
  const bytes = new Uint8Array(rows * cols);
  for (let cell = 0, offset = 0; cell < bytes.length; cell++, offset += channelCount) {
    const red = samples[offset];
    const green = samples[offset + 1];
    const blue = samples[offset + 2];
    if (Math.abs(red - green) + Math.abs(green - blue) < MIN_CORE_DOMINANCE) continue;
    if (channelCount === 4 && samples[offset + 3] < 128) continue;
    let channel = green > blue ? GREEN : BLUE;
    if (red > green && red > blue) channel = RED;
    // Red also dominates in orange, yellow and brown, which are not marker colors.
    if (channel === RED && green >= 0.6 * red) continue;
    if (computeDominance(pixels, cell, channel) > MIN_CORE_DOMINANCE) bytes[cell] = 1 + channel;
  }
  return { rows, cols, bytes };
}

/** Returns the at most two markers of `channel`, largest first. Clears the label of `channel` in `hueMask`. */
function findMarkerComponents(hueMask: Mask, channel: number): PixelComponent[] {
  const allComponents = relabelComponents(hueMask, 1 + channel, 0, 8);
  const components = allComponents.filter(({ area }) => 8 * area >= allComponents[0].area);
  // A color with many components, or with a large one, is the color of walls, floor or text.
  if (components.length === 0 || components.length > 2) return [];
  return 3 * getExtent(components[0]) > Math.max(3, hueMask.rows, hueMask.cols) ? [] : components;
}

function getCenterCell({ cols }: Pixels, { top, bottom, left, right }: PixelComponent): number {
  return ((top + bottom) >> 1) * cols + ((left + right) >> 1);
}

/** Returns the pixels of `components`, which are markers of `channel`, with their antialiased edges. */
function listMarkerCells(
  pixels: Pixels,
  [largest, ...others]: readonly PixelComponent[],
  channel: number,
  wallPolarity: Polarity,
): number[] {
  const { channelCount, samples } = pixels;
  const center = getCenterCell(pixels, largest);
  const coreCell = computeDominance(pixels, center, channel) > MIN_CORE_DOMINANCE ? center : largest.seed;
  // An antialiased edge differs from the core in the direction of the background, and a tinted wall in the opposite
  // one.
  const sign = wallPolarity === "light" ? -1 : 1;
  const isWall = (cell: number): boolean =>
    CHANNELS.some(
      (index) =>
        sign * (samples[coreCell * channelCount + index] - samples[cell * channelCount + index]) >= MIN_WALL_CONTRAST,
    );
  const isMarker = (cell: number): boolean =>
    computeDominance(pixels, cell, channel) > MIN_EDGE_DOMINANCE && !isWall(cell);
  return growRegion(pixels, [coreCell, ...others.map(({ seed }) => seed)], 2 * getExtent(largest) + 4, isMarker);
}

/** Returns the number of runs of pixels with a dominant `channel` in the center row of `component`. */
function countStrokes(pixels: Pixels, { top, bottom, left, right }: PixelComponent, channel: number): number {
  const isCore = (cell: number): boolean => computeDominance(pixels, cell, channel) > MIN_CORE_DOMINANCE;
  const rowStart = ((top + bottom) >> 1) * pixels.cols;
  let strokeCount = 0;
  for (let cell = rowStart + left; cell <= rowStart + right; cell++) {
    if (isCore(cell) && !isCore(cell - 1)) strokeCount++;
  }
  return strokeCount;
}
