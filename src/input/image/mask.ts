// Label images, and their connected components.

import {
  type BoundingBox,
  type Connectivity,
  floodFillComponent,
  type Mask,
  type PixelComponent,
} from "../../grid/flood-fill.ts";

// Pixel labels. WALL and FLOOR equal the values of `Grid.open`, so that array is a valid mask.
export const WALL = 0;
export const FLOOR = 1;
/** The largest connected component of a maze's floor. */
export const MAIN_FLOOR = 2;
/** The background outside a maze's outline. */
export const MARGIN = 3;
/** A wall component that is too short to be part of the outline, such as a letter. */
export const SHORT_WALL = 4;
/** A pixel that a flood fill has measured. In a detected maze, a floor component that is too small to be a corridor. */
export const VISITED = 5;

/** An image with more components than this is not a drawing. */
const MAX_COMPONENT_COUNT = 200_000;
const SAMPLED_LINE_COUNT = 100;

export function isWallLabel(label: number): boolean {
  return label === WALL || label === SHORT_WALL;
}

export function sumAreas(components: readonly PixelComponent[]): number {
  return components.reduce((sum, { area }) => sum + area, 0);
}

export function getBoxArea({ top, bottom, left, right }: BoundingBox): number {
  return (bottom - top + 1) * (right - left + 1);
}

/** Returns the length in pixels of the longer side of a bounding box. */
export function getExtent({ top, bottom, left, right }: BoundingBox): number {
  return Math.max(bottom - top, right - left) + 1;
}

/** Returns whether each component fills its bounding box, as separate obstacles do and the walls of a maze do not. */
export function areSolidBlocks(components: readonly PixelComponent[]): boolean {
  return components.every((component) => component.area > 0.9 * getBoxArea(component));
}

/** Returns the first component of maximum extent. `components` must not be empty. */
export function findLongestComponent(components: readonly PixelComponent[]): PixelComponent {
  return components.reduce((longest, component) => (getExtent(component) > getExtent(longest) ? component : longest));
}

/** Returns whether the bounding box of all `components` together contains `box`. */
export function isBoxCovered(components: readonly PixelComponent[], box: BoundingBox): boolean {
  return (
    components.some(({ top }) => top <= box.top) &&
    components.some(({ bottom }) => bottom >= box.bottom) &&
    components.some(({ left }) => left <= box.left) &&
    components.some(({ right }) => right >= box.right)
  );
}

/**
 * Changes `oldLabel` to `newLabel`, and returns the relabeled components in descending order of area. If there are more
 * than `MAX_COMPONENT_COUNT`, it stops and returns an empty array.
 */
export function relabelComponents(
  mask: Mask,
  oldLabel: number,
  newLabel: number,
  connectivity: Connectivity = 4,
): PixelComponent[] {
  const components: PixelComponent[] = [];
  const bytes = Buffer.from(mask.bytes.buffer, mask.bytes.byteOffset, mask.bytes.length);
  for (let seed = bytes.indexOf(oldLabel); seed >= 0; seed = bytes.indexOf(oldLabel, seed)) {
    components.push(floodFillComponent(mask, seed, newLabel, connectivity));
    if (components.length > MAX_COMPONENT_COUNT) return [];
  }
  return components.sort((a, b) => b.area - a.area);
}

/**
 * Returns the sorted lengths of the runs of `label` in a sample of rows and columns. Runs at an image edge are omitted.
 */
export function sampleRunLengths({ rows, cols, bytes }: Mask, label: number): Int32Array {
  const runLengths: number[] = [];
  function scanLines(lineCount: number, lineLength: number, lineStride: number, pixelStride: number): void {
    // A fractional step avoids aliasing with the period of a maze's cells.
    const lineStep = Math.max(1, (lineCount - 0.99) / SAMPLED_LINE_COUNT);
    for (let line = 0; line < lineCount; line += lineStep) {
      let boundaryIndex = -1;
      for (let index = 0, cell = Math.floor(line) * lineStride; index < lineLength; index++, cell += pixelStride) {
        if (bytes[cell] === label) continue;
        if (boundaryIndex >= 0 && index - boundaryIndex > 1) runLengths.push(index - boundaryIndex - 1);
        boundaryIndex = index;
      }
    }
  }
  scanLines(rows, cols, cols, 1);
  scanLines(cols, rows, 1, cols);
  return Int32Array.from(runLengths).sort();
}

/**
 * Returns the typical width of corridors or walls: the length-weighted 15th percentile of `sortedRunLengths`, or 0.
 * The percentile is low because many runs are lengthwise. The weighting suppresses cracks and noise.
 */
export function estimateWidth(sortedRunLengths: Int32Array): number {
  let remainingLength = 0.15 * sortedRunLengths.reduce((sum, length) => sum + length, 0);
  for (const length of sortedRunLengths) {
    if (remainingLength <= length) return length;
    remainingLength -= length;
  }
  return 0;
}
