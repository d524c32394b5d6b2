// Finds pale lines and an outline in an image in which no maze was detected.

import { type BoundingBox, floodFillComponent, type Mask } from "../../grid/flood-fill.ts";
import { applyLookupTable } from "../classify/lookup-table.ts";
import {
  areSolidBlocks,
  estimateWidth,
  FLOOR,
  findLongestComponent,
  getBoxArea,
  getExtent,
  isBoxCovered,
  MAIN_FLOOR,
  MARGIN,
  relabelComponents,
  SHORT_WALL,
  sampleRunLengths,
  sumAreas,
  VISITED,
  WALL,
} from "./mask.ts";
import { clusterCells, type Maze } from "./maze.ts";
import { isBorderless, labelMargin, listCellsAdjacentToMargin } from "./outline.ts";
import type { Pixels } from "./pixels.ts";
import { computeThresholds, normalizeIllumination } from "./thresholds.ts";

/** A shorter patch of pale foreground may be the noise of one JPEG block. */
const MIN_LINE_LENGTH = 8;
/** Pale pixels within this distance of a wall are its antialiased edge. */
const EDGE_WIDTH = 2;

export interface PaleLines {
  /** The walls, with the pale lines added. */
  readonly walls: Mask;
  /** The pixels of the pale lines, without the edges of the dark walls. */
  readonly cells: readonly number[];
}

/** Finds the visible lines that are floor in `gridMask`. The pixels of `markerCells` are excluded. */
export function findPaleLines(
  pixels: Pixels,
  gridMask: Mask,
  markerCells: readonly number[],
  isAntialiased: boolean,
): PaleLines {
  const levels = normalizeIllumination(pixels, "dark");
  const [threshold = -1] = computeThresholds(levels);
  const walls = { ...gridMask, bytes: gridMask.bytes.slice() };
  const lines = { ...gridMask, bytes: new Uint8Array(gridMask.bytes.length).fill(FLOOR) };
  for (const cell of markerCells) levels.bytes[cell] = 255;
  for (let cell = 0; cell < gridMask.bytes.length; cell++) {
    if (levels.bytes[cell] > threshold || gridMask.bytes[cell] === WALL) continue;
    walls.bytes[cell] = WALL;
    if (!(isAntialiased && isNearWall(gridMask, cell))) lines.bytes[cell] = WALL;
  }
  for (const component of relabelComponents(lines, WALL, SHORT_WALL, 8)) {
    if (getExtent(component) >= MIN_LINE_LENGTH) floodFillComponent(lines, component.seed, WALL, 8);
  }
  const cells = listLabeledCells(lines, WALL);
  return { walls: cells.length > 0 ? walls : gridMask, cells };
}

function isNearWall({ cols, bytes }: Mask, cell: number): boolean {
  for (let rowOffset = -EDGE_WIDTH; rowOffset <= EDGE_WIDTH; rowOffset++) {
    for (let colOffset = -EDGE_WIDTH; colOffset <= EDGE_WIDTH; colOffset++) {
      if (bytes[cell + rowOffset * cols + colOffset] === WALL) return true;
    }
  }
  return false;
}

/** Returns the pixels that have `label`, in row-major order. */
export function listLabeledCells({ bytes }: Mask, label: number): number[] {
  const cells: number[] = [];
  for (let cell = bytes.indexOf(label); cell >= 0; cell = bytes.indexOf(label, cell + 1)) cells.push(cell);
  return cells;
}

function computeBoundingBox(components: readonly BoundingBox[]): BoundingBox {
  return components.reduce((box, component) => ({
    top: Math.min(box.top, component.top),
    bottom: Math.max(box.bottom, component.bottom),
    left: Math.min(box.left, component.left),
    right: Math.max(box.right, component.right),
  }));
}

/**
 * Returns a copy of `walls` with the margin labeled MARGIN, or null if the drawing has no outline. An outline has a
 * margin, and most of the floor inside it is reachable from the margin. Separate obstacles form no outline.
 */
export function findOutline(walls: Mask): Mask | null {
  const mask = { ...walls, bytes: walls.bytes.slice() };
  const components = relabelComponents(mask, WALL, SHORT_WALL, 8);
  if (components.length === 0) return null;
  const longestWall = findLongestComponent(components);
  const longWalls = components.filter((component) => 4 * getExtent(component) >= getExtent(longestWall));
  const box = computeBoundingBox(longWalls);
  const hasMargin = !isBoxCovered(longWalls, { top: 0, left: 0, bottom: mask.rows - 1, right: mask.cols - 1 });
  if (!hasMargin || areSolidBlocks(longWalls) || 3 * getExtent(longestWall) < getExtent(box)) return null;

  for (const { seed } of longWalls) floodFillComponent(mask, seed, WALL, 8);
  // The disk does not fit through an opening that is narrower than a third of the longest wall.
  const radius = getExtent(longestWall) / 6;
  labelMargin(mask, radius, 1);
  if (isBorderless(mask, estimateWidth(sampleRunLengths(walls, FLOOR)))) return null;
  const scratchMask = { ...mask, bytes: mask.bytes.slice() };
  const reachableFloors = listCellsAdjacentToMargin(mask, FLOOR).flatMap((cell) =>
    scratchMask.bytes[cell] === FLOOR ? [floodFillComponent(scratchMask, cell, VISITED)] : [],
  );
  // Smaller components are the concave corners outside the outline.
  const interiorFloors = reachableFloors.filter(({ area }) => 2 * area >= radius ** 2);
  const unreachableArea = sumAreas(relabelComponents(scratchMask, FLOOR, VISITED));
  if (sumAreas(interiorFloors) < Math.max(unreachableArea, getBoxArea(box) / 8)) return null;
  for (const { seed } of interiorFloors) floodFillComponent(mask, seed, MAIN_FLOOR);
  return mask;
}

/** Returns `walls` as a maze, without the regularity conditions of `findMaze`. */
export function createMaze(walls: Mask): Maze {
  const mazeLabelByLabel = Uint8Array.from({ length: 256 }, (_, label) => (label === WALL ? WALL : MAIN_FLOOR));
  const mask = findOutline(walls) ?? {
    ...walls,
    bytes: applyLookupTable(walls.bytes, mazeLabelByLabel, new Uint8Array(walls.bytes.length)),
  };
  const wallWidth = estimateWidth(sampleRunLengths(walls, WALL));
  const openings = mask.bytes.includes(MARGIN)
    ? clusterCells(mask, listCellsAdjacentToMargin(mask, MAIN_FLOOR), 1)
    : [];
  // Rooms may be much wider than corridors, so the width is capped: it limits how far `snapEndpoint` moves an endpoint.
  const corridorWidth = Math.min(
    Math.max(1, estimateWidth(sampleRunLengths(walls, FLOOR))),
    Math.ceil(Math.max(mask.rows, mask.cols) / 8),
  );
  return {
    mask,
    corridorWidth,
    wallWidth,
    openings,
    isRegular: false,
    mainFloorFraction: 1,
    connectedFraction: 1,
    longWallFraction: 1,
  };
}
