// --min-wall-width: erases thin strokes from an image before its pixels are classified.

import type { GridMap } from "../../problem/grid-map.ts";
import { findColorMarkers } from "./color-markers.ts";
import { removeNarrowRidges } from "./morphology.ts";
import { computeGrayBytes, convertTo8Bit, type Pixels, type Polarity } from "./pixels.ts";

/**
 * Classifies `pixels` without the strokes that are narrower than `minWallWidth`. Thin strokes can defeat the detection
 * of the walls' polarity, so it is determined on a copy without dark or light strokes.
 */
export function classifyWithoutThinStrokes(
  pixels: Pixels,
  minWallWidth: number,
  classify: (pixels: Pixels) => GridMap,
): GridMap {
  const withoutDarkStrokes = eraseThinStrokes(pixels, minWallWidth, "dark");
  const withoutAnyStrokes = eraseThinStrokes(withoutDarkStrokes, minWallWidth, "light");
  if (!hasLightWalls(classify(withoutAnyStrokes), pixels)) {
    const map = classify(withoutDarkStrokes);
    if (!hasLightWalls(map, pixels)) return map;
  }
  return classify(eraseThinStrokes(pixels, minWallWidth, "light"));
}

/** Returns whether walls are on average lighter than the floor pixels that are horizontally adjacent to them. */
function hasLightWalls({ grid: { open } }: GridMap, pixels: Pixels): boolean {
  const grayLevels = computeGrayBytes(pixels);
  let contrast = 0;
  for (let cell = 1; cell < open.length; cell++) {
    if (open[cell] !== open[cell - 1]) contrast += (grayLevels[cell] - grayLevels[cell - 1]) * (open[cell] ? -1 : 1);
  }
  return contrast > 0;
}

/** Returns an opaque copy of `pixels` in which thin strokes have the color beside them. Color markers are preserved. */
function eraseThinStrokes(pixels: Pixels, minWallWidth: number, polarity: Polarity): Pixels {
  const { rows, cols, maxSample, netpbm } = pixels;
  const channelCount = Math.min(3, pixels.channelCount);
  const samples = new (maxSample > 255 ? Uint16Array : Uint8Array)(rows * cols * channelCount);
  // In a PBM, the higher sample is black.
  const isInverted = (polarity === "dark") !== (netpbm === "bitmap");
  const markers = findColorMarkers(convertTo8Bit(pixels), polarity);
  const markerCells = markers.endpoints.length > 0 ? markers.cells : [];
  for (let channel = 0; channel < channelCount; channel++) {
    const foreground = extractForeground(pixels, channel, isInverted);
    const filtered = removeNarrowRidges(pixels, foreground, minWallWidth);
    for (const cell of markerCells) filtered[cell] = foreground[cell];
    for (let cell = 0; cell < filtered.length; cell++) {
      samples[cell * channelCount + channel] = isInverted ? maxSample - filtered[cell] : filtered[cell];
    }
  }
  return { ...pixels, channelCount, samples };
}

/** Returns one channel with high values for strokes. Transparent pixels are background. */
function extractForeground(pixels: Pixels, channel: number, isInverted: boolean): Uint16Array {
  const { rows, cols, channelCount, samples, maxSample } = pixels;
  const plane = new Uint16Array(rows * cols);
  for (let cell = 0; cell < plane.length; cell++) {
    const sample = samples[cell * channelCount + channel];
    const strength = isInverted ? maxSample - sample : sample;
    plane[cell] = channelCount === 4 ? (strength * samples[cell * 4 + 3]) / maxSample : strength;
  }
  return plane;
}
