// Separates the margin of an image from the maze inside it.

import { forEachDistanceTransformRow } from "../../grid/distance-transform.ts";
import { floodFillComponent, type Mask } from "../../grid/flood-fill.ts";
import { type GridSize, getCol } from "../../grid/grid.ts";
import { FLOOR, isWallLabel, MARGIN, WALL } from "./mask.ts";

/**
 * Labels as MARGIN each FLOOR pixel that a disk of `radius` pixels can reach from outside the image without overlapping
 * a WALL pixel. With a disk that is wider than the corridors, that is the margin of a maze of any shape. The
 * computation runs on a copy that is downsampled to blocks of `blockSize` x `blockSize` pixels.
 */
export function labelMargin(mask: Mask, radius: number, blockSize: number): void {
  const { rows, cols, bytes } = mask;
  const radiusInBlocks = radius / blockSize;
  const padding = Math.ceil(radiusInBlocks) + 2;
  const blockGrid = {
    rows: Math.ceil(rows / blockSize) + 2 * padding,
    cols: Math.ceil(cols / blockSize) + 2 * padding,
  };
  const blockColByCol = Int32Array.from({ length: cols }, (_, col) => Math.floor(col / blockSize) + padding);
  const forEachRow = (callback: (rowStart: number, blockRowStart: number) => void): void => {
    for (let row = 0; row < rows; row++) callback(row * cols, (Math.floor(row / blockSize) + padding) * blockGrid.cols);
  };

  const wallBlocks = new Uint8Array(blockGrid.rows * blockGrid.cols);
  forEachRow((rowStart, blockRowStart) => {
    for (let col = 0; col < cols; col++) {
      if (bytes[rowStart + col] === WALL) wallBlocks[blockRowStart + blockColByCol[col]] = 1;
    }
  });
  // The disk can be centered on any block outside the dilated walls. Block 0 is in the padding.
  const diskCenters = dilateLabel({ ...blockGrid, bytes: wallBlocks }, 1, radiusInBlocks);
  floodFillComponent(diskCenters, 0, MARGIN);
  const coveredBlocks = dilateLabel(diskCenters, MARGIN, radiusInBlocks).bytes;
  forEachRow((rowStart, blockRowStart) => {
    for (let col = 0; col < cols; col++) {
      if (coveredBlocks[blockRowStart + blockColByCol[col]] && bytes[rowStart + col] === FLOOR) {
        bytes[rowStart + col] = MARGIN;
      }
    }
  });

  if (blockSize === 1) return;
  // A block that contains the outer wall may also contain margin pixels.
  const seeds = listCellsAdjacentToMargin(mask, FLOOR);
  for (const cell of growRegion(mask, seeds, blockSize + 1, (next) => bytes[next] === FLOOR)) bytes[cell] = MARGIN;
}

/** Returns a mask that is 1 within the Euclidean distance `radius` of a pixel with `label`, and 0 elsewhere. */
function dilateLabel(mask: Mask, label: number, radius: number): Mask {
  const { cols } = mask;
  const bytes = new Uint8Array(mask.bytes.length);
  const input = { mask: mask.bytes, siteValue: label, wrap: false, maxDistance: radius };
  forEachDistanceTransformRow(mask, input, (rowStart, squaredDistances) => {
    for (let col = 0; col < cols; col++) bytes[rowStart + col] = +(squaredDistances[col] <= radius * radius);
  });
  return { ...mask, bytes };
}

/** Returns the pixels with `label` that have a MARGIN pixel among their four neighbors, in row-major order. */
export function listCellsAdjacentToMargin({ cols, bytes }: Mask, label: number): number[] {
  const cells: number[] = [];
  for (let cell = 0; cell < bytes.length; cell++) {
    if (bytes[cell] !== label) continue;
    if (
      bytes[cell - 1] === MARGIN ||
      bytes[cell + 1] === MARGIN ||
      bytes[cell - cols] === MARGIN ||
      bytes[cell + cols] === MARGIN
    ) {
      cells.push(cell);
    }
  }
  return cells;
}

/**
 * Returns `seeds` and the pixels that are fewer than `distanceLimit` 4-connected steps from them, in breadth-first
 * order. Every step must enter a pixel that satisfies `canEnter`.
 */
export function growRegion(
  size: GridSize,
  seeds: readonly number[],
  distanceLimit: number,
  canEnter: (cell: number) => boolean,
): number[] {
  const { rows, cols } = size;
  const visited = new Set(seeds);
  const region = [...visited];
  function visitCell(cell: number): void {
    if (cell < 0 || cell >= rows * cols || visited.has(cell) || !canEnter(cell)) return;
    visited.add(cell);
    region.push(cell);
  }
  let levelStart = 0;
  for (let distance = 1; distance < distanceLimit && levelStart < region.length; distance++) {
    const levelEnd = region.length;
    for (let index = levelStart; index < levelEnd; index++) {
      const cell = region[index];
      const col = getCol(size, cell);
      visitCell(cell - cols);
      visitCell(cell + cols);
      if (col > 0) visitCell(cell - 1);
      if (col < cols - 1) visitCell(cell + 1);
    }
    levelStart = levelEnd;
  }
  return region;
}

/** A range of indices along a row or a column. `endIndex` is exclusive. */
interface Run {
  readonly startIndex: number;
  readonly endIndex: number;
}

/**
 * Returns whether the pixels labeled MARGIN are the corridors of a maze that has no outer wall. In such a maze, walls
 * cross those pixels perpendicularly at three or more edges of the image.
 */
export function isBorderless({ rows, cols, bytes }: Mask, corridorWidth: number): boolean {
  const inset = Math.min(corridorWidth, rows, cols) >> 1;
  const edges = [
    { firstCell: 0, stride: 1, length: cols, inwardStride: cols },
    { firstCell: (rows - 1) * cols, stride: 1, length: cols, inwardStride: -cols },
    { firstCell: 0, stride: cols, length: rows, inwardStride: 1 },
    { firstCell: cols - 1, stride: cols, length: rows, inwardStride: -1 },
  ];
  const crossingsByEdge = edges.map(({ firstCell, stride, length, inwardStride }) => {
    const innerRuns = listWallRuns(bytes, firstCell + inset * inwardStride, stride, length);
    return listWallRuns(bytes, firstCell, stride, length).filter(
      ({ startIndex, endIndex }) =>
        bytes[firstCell + (startIndex - 1) * stride] === MARGIN &&
        bytes[firstCell + endIndex * stride] === MARGIN &&
        innerRuns.some((run) => Math.abs(run.startIndex - startIndex) + Math.abs(run.endIndex - endIndex) < inset),
    );
  });
  // If every crossing is wide, the crossings are the thick outer wall of a tightly cropped, nonrectangular maze.
  const hasNarrowCrossing = crossingsByEdge.flat().some((run) => run.endIndex - run.startIndex <= 2 * corridorWidth);
  return hasNarrowCrossing && crossingsByEdge.filter((crossings) => crossings.length > 0).length >= 3;
}

/** Returns the runs of wall pixels in the line of `length` pixels from `firstCell`, except those at its two ends. */
function listWallRuns(labels: Uint8Array, firstCell: number, stride: number, length: number): Run[] {
  const isWall = (index: number): boolean => isWallLabel(labels[firstCell + index * stride]);
  const runs: Run[] = [];
  for (let startIndex = 1; startIndex < length; startIndex++) {
    if (!isWall(startIndex) || isWall(startIndex - 1)) continue;
    let endIndex = startIndex;
    while (endIndex < length && isWall(endIndex)) endIndex++;
    if (endIndex < length) runs.push({ startIndex, endIndex });
  }
  return runs;
}
