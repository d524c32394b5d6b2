// Finds the outline, floor and openings of a maze in a binary mask. Limits are relative to the corridor width, so the
// result does not depend on the image's scale.

import { floodFillComponent, type Mask, type PixelComponent } from "../../grid/flood-fill.ts";
import { forEachBorderCell, type GridSize, getCol, getRow } from "../../grid/grid.ts";
import { fillCracks } from "./cracks.ts";
import {
  areSolidBlocks,
  estimateWidth,
  FLOOR,
  findLongestComponent,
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
import { growRegion, isBorderless, labelMargin, listCellsAdjacentToMargin } from "./outline.ts";

export interface Maze {
  /** Has every label of mask.ts. */
  readonly mask: Mask;
  /** The typical width in pixels. Likewise for `wallWidth`. */
  readonly corridorWidth: number;
  readonly wallWidth: number;
  /** The groups of main floor pixels that are adjacent to the margin or on the image border, in row-major order. */
  readonly openings: readonly number[][];
  /**
   * Whether the corridors have a uniform width, and an area of at least 4 x 4 maze cells. If not, there are two
   * openings.
   */
  readonly isRegular: boolean;
  /** The fraction of the floor that is in its largest component. */
  readonly mainFloorFraction: number;
  /** The fraction of the floor that is in its three largest components. */
  readonly connectedFraction: number;
  /** The fraction of the wall pixels that are in long components. */
  readonly longWallFraction: number;
}

/**
 * Returns the maze in `mask`, or null if there is none. `mask` has the labels WALL and FLOOR, and is relabeled in
 * place.
 */
export function findMaze(mask: Mask): Maze | null {
  const floorRunLengths = sampleRunLengths(mask, FLOOR);
  const corridorWidth = estimateWidth(floorRunLengths);
  if (corridorWidth === 0) return null;
  const wallWidth = estimateWidth(sampleRunLengths(mask, WALL));
  // Grid lines, watermarks and incomplete strokes cause cracks, which are much narrower than a corridor or a wall.
  const maxCrackWidth = Math.min(Math.floor(corridorWidth / 6), Math.max(2, wallWidth >> 2));
  // Narrow passages that are wider than a crack are rare in a maze, and common in a cave or a floor plan.
  const narrowRuns = floorRunLengths.filter((length) => length > maxCrackWidth && length < 0.6 * corridorWidth);
  const hasUniformWidth = narrowRuns.length < floorRunLengths.length / 6;
  if (maxCrackWidth > 0) fillCracks(mask, hasUniformWidth ? maxCrackWidth : 1);

  // Letters and arrows are short relative to the walls. They keep the label SHORT_WALL, which the outline ignores.
  const walls = relabelComponents(mask, WALL, SHORT_WALL, 8);
  if (walls.length === 0) return null;
  const maxWallExtent = getExtent(findLongestComponent(walls));
  const longWalls = walls.filter((wall) => 4 * getExtent(wall) >= maxWallExtent);
  for (const wall of walls) {
    const isOutlineWall =
      longWalls.includes(wall) || (getExtent(wall) >= 2 * corridorWidth && isBoxCovered(longWalls, wall));
    if (isOutlineWall) floodFillComponent(mask, wall.seed, WALL, 8);
  }
  // The disk must not fit through an opening of twice the corridor width, or through one that is widened for an arrow.
  const diskRadius = Math.max(1.5 * corridorWidth, maxWallExtent / 30);
  labelMargin(mask, diskRadius, Math.max(1, corridorWidth >> 3));
  if (isBorderless(mask, corridorWidth)) return null;

  const floors = labelFloorComponents(mask, corridorWidth);
  if (floors.length === 0) return null;
  const mainArea = floors[0].area;
  const openingCells = labelOpenings(mask, corridorWidth);
  // A maze is enclosed: its openings total little more than its side length, and each is a small part of a side.
  if (openingCells.length > 1.5 * Math.sqrt(mainArea)) return null;
  const openings = clusterCells(mask, openingCells, corridorWidth);
  if (openings.some((opening) => opening.length > Math.max(4 * corridorWidth, maxWallExtent / 4))) return null;
  if (openings.length > 2 && areSolidBlocks(longWalls)) return null;
  const isRegular = hasUniformWidth && mainArea >= 16 * corridorWidth ** 2;
  if (openings.length !== 2 && !isRegular) return null;
  return {
    mask,
    corridorWidth,
    wallWidth,
    openings,
    isRegular,
    longWallFraction: sumAreas(longWalls) / sumAreas(walls),
    mainFloorFraction: mainArea / sumAreas(floors),
    connectedFraction: sumAreas(floors.slice(0, 3)) / sumAreas(floors),
  };
}

/** Labels the largest FLOOR component MAIN_FLOOR, and very small ones VISITED. Returns all but those, largest first. */
function labelFloorComponents(mask: Mask, corridorWidth: number): PixelComponent[] {
  const components = relabelComponents(mask, FLOOR, VISITED);
  // Very small components are notches in a jagged outline, or holes in letters.
  const floors = components.filter(({ area }, index) => index === 0 || 2 * area >= corridorWidth ** 2);
  for (const [index, { seed }] of floors.entries()) floodFillComponent(mask, seed, index === 0 ? MAIN_FLOOR : FLOOR);
  return floors;
}

/**
 * Extends the main floor to the outline in each opening. Returns its pixels that touch the margin or the image border.
 */
function labelOpenings(mask: Mask, corridorWidth: number): number[] {
  const { bytes } = mask;
  // The disk of `labelMargin` partly enters an opening.
  const seeds = listCellsAdjacentToMargin(mask, MAIN_FLOOR);
  const extension = growRegion(mask, seeds, corridorWidth / 4, (cell) => bytes[cell] === MARGIN);
  for (const cell of extension) bytes[cell] = MAIN_FLOOR;

  const openingCells = listCellsAdjacentToMargin(mask, MAIN_FLOOR);
  forEachBorderCell(mask, (cell) => {
    if (bytes[cell] === MAIN_FLOOR) openingCells.push(cell);
  });
  return openingCells;
}

/**
 * Returns the single-linkage clusters of `cells`, in row-major order. Linked cells are at most `maxGap + 1` pixels
 * apart.
 */
export function clusterCells(size: GridSize, cells: readonly number[], maxGap: number): number[][] {
  const unassigned = new Set([...cells].sort((a, b) => a - b));
  const clusters: number[][] = [];
  for (const seed of unassigned) {
    const cluster = [seed];
    unassigned.delete(seed);
    for (const member of cluster) {
      for (const candidate of unassigned) {
        if (computePixelDistance(size, member, candidate) > maxGap + 1) continue;
        unassigned.delete(candidate);
        cluster.push(candidate);
      }
    }
    clusters.push(cluster.sort((a, b) => a - b));
  }
  return clusters;
}

/** Returns the Euclidean distance between two pixels. */
export function computePixelDistance(size: GridSize, firstCell: number, secondCell: number): number {
  const rowDistance = getRow(size, firstCell) - getRow(size, secondCell);
  const colDistance = getCol(size, firstCell) - getCol(size, secondCell);
  return Math.hypot(rowDistance, colDistance);
}
