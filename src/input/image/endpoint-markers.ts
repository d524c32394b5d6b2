// Relates an endpoint to a maze: opens the marker that it lies on, or moves it to the floor or to an opening.

import type { Mask } from "../../grid/flood-fill.ts";
import { type GridSize, getCol, getRow, isInsideGrid } from "../../grid/grid.ts";
import { FLOOR, isWallLabel, MAIN_FLOOR, MARGIN, VISITED } from "./mask.ts";
import { computePixelDistance, type Maze } from "./maze.ts";
import { growRegion } from "./outline.ts";
import type { Pixels } from "./pixels.ts";

/** Two pixels have the same color if no channel differs by more than this. */
const COLOR_TOLERANCE = 48;

function haveSameColor({ channelCount, samples }: Pixels, firstCell: number, secondCell: number): boolean {
  for (let channel = 0; channel < channelCount; channel++) {
    const difference = samples[firstCell * channelCount + channel] - samples[secondCell * channelCount + channel];
    if (Math.abs(difference) > COLOR_TOLERANCE) return false;
  }
  return true;
}

/**
 * Returns the 8-connected component of `seed`, or null if it is more than `maxExtent` pixels wide or high.
 * In either case, `visited` receives the pixels that the search reached.
 */
function findSmallComponent(
  size: GridSize,
  seed: number,
  maxExtent: number,
  areConnected: (cell: number, neighbor: number) => boolean,
  visited = new Set<number>(),
): Set<number> | null {
  const box = { top: Infinity, bottom: 0, left: Infinity, right: 0 };
  visited.add(seed);
  for (const cell of visited) {
    const row = getRow(size, cell);
    const col = getCol(size, cell);
    box.top = Math.min(box.top, row);
    box.bottom = Math.max(box.bottom, row);
    box.left = Math.min(box.left, col);
    box.right = Math.max(box.right, col);
    if (Math.max(box.bottom - box.top, box.right - box.left) >= maxExtent) return null;
    for (let nextRow = row - 1; nextRow <= row + 1; nextRow++) {
      for (let nextCol = col - 1; nextCol <= col + 1; nextCol++) {
        const neighbor = nextRow * size.cols + nextCol;
        if (isInsideGrid(size, nextRow, nextCol) && areConnected(cell, neighbor)) visited.add(neighbor);
      }
    }
  }
  return visited;
}

/** Returns the pixels of the small colored patch that contains `cell`. It is empty if the pixel is gray. */
export function findColorPatch(pixels: Pixels, cell: number): number[] {
  const offset = cell * pixels.channelCount;
  const color = pixels.samples.subarray(offset, offset + Math.min(3, pixels.channelCount));
  if (Math.max(...color) - Math.min(...color) <= COLOR_TOLERANCE) return [];
  const maxExtent = Math.max(1, Math.max(pixels.rows, pixels.cols) / 16);
  return [...(findSmallComponent(pixels, cell, maxExtent, (_, next) => haveSameColor(pixels, cell, next)) ?? [])];
}

/**
 * Labels as MAIN_FLOOR the marker that `cell` lies on, and returns whether there is one. A marker consists of patches
 * of one color, and of the floor that they enclose, each at most two corridors across. A wall is a longer patch.
 */
export function openMarker(maze: Maze, pixels: Pixels, cell: number): boolean {
  const { mask, corridorWidth } = maze;
  const { bytes } = mask;
  const areConnected = (from: number, to: number): boolean =>
    isWallLabel(bytes[from]) ? isWallLabel(bytes[to]) && haveSameColor(pixels, from, to) : bytes[from] === bytes[to];
  const isSmallByCell = new Map<number, boolean>();
  function isInSmallPatch(seed: number): boolean {
    if (bytes[seed] === MAIN_FLOOR || bytes[seed] === MARGIN) return false;
    if (!isSmallByCell.has(seed)) {
      const visited = new Set<number>();
      const isSmall = findSmallComponent(mask, seed, 2 * corridorWidth, areConnected, visited) !== null;
      for (const member of visited) isSmallByCell.set(member, isSmall);
    }
    return isSmallByCell.get(seed) as boolean;
  }
  if (!isInSmallPatch(cell)) return false;

  const marker = growRegion(mask, [cell], 2 * corridorWidth, isInSmallPatch);
  const isCorridor = (next: number): boolean =>
    bytes[next] === MAIN_FLOOR || (bytes[next] === FLOOR && !isInSmallPatch(next));
  const adjacentFloor = growRegion(mask, marker, 2, isCorridor).slice(marker.length);
  if (adjacentFloor.length === 0 || spansWall(maze, adjacentFloor)) return false;
  for (const member of marker) bytes[member] = MAIN_FLOOR;
  return true;
}

/**
 * Returns whether some of `cells` are on the main floor with no short path between them, as on both sides of a wall.
 */
function spansWall({ mask, corridorWidth }: Maze, cells: readonly number[]): boolean {
  const isMainFloor = (cell: number): boolean => mask.bytes[cell] === MAIN_FLOOR;
  const mainCells = cells.filter(isMainFloor);
  const reached = new Set(growRegion(mask, mainCells.slice(0, 1), 4 * corridorWidth, isMainFloor));
  return mainCells.some((cell) => !reached.has(cell));
}

/** Returns whether `cell` is in a component of the floor that is too small or too round to be an enclosed maze cell. */
function isInHole(mask: Mask, corridorWidth: number, cell: number): boolean {
  if (mask.bytes[cell] !== FLOOR) return mask.bytes[cell] === VISITED;
  const hole = findSmallComponent(mask, cell, 2 * corridorWidth, (_, next) => mask.bytes[next] === FLOOR);
  if (!hole) return false;
  const rowCount = new Set([...hole].map((member) => getRow(mask, member))).size;
  const colCount = new Set([...hole].map((member) => getCol(mask, member))).size;
  return hole.size < 0.9 * Math.max(rowCount * colCount, corridorWidth ** 2);
}

/**
 * Returns the pixels for an endpoint at `cell`: `cell` if it is floor, a nearby opening if it is in the margin, or else
 * the nearest floor within the corridor width. The result is empty if there is none, or if the corridor is ambiguous.
 */
export function snapEndpoint(maze: Maze, cell: number): readonly number[] {
  const { mask, corridorWidth, wallWidth } = maze;
  const { bytes } = mask;
  const isHole = isInHole(mask, corridorWidth, cell);
  const isFloor = (next: number): boolean => bytes[next] === MAIN_FLOOR || (bytes[next] === FLOOR && !isHole);
  if (isFloor(cell)) return [cell];

  // An arrow or a word spans at most three corridor widths or, next to narrow corridors, a twentieth of the image.
  const searchRadius = Math.max(3 * corridorWidth, Math.max(mask.rows, mask.cols) / 20);
  const isOpen = (next: number): boolean => isFloor(next) || bytes[next] === MARGIN;
  const nearestCell = growRegion(mask, [cell], bytes[cell] === MARGIN ? 1 : searchRadius, () => true).find(isOpen);
  if (nearestCell === undefined) return [];
  if (bytes[nearestCell] === MARGIN) return findNearestOpening(maze, cell, searchRadius);

  const floorDistance = computePixelDistance(mask, cell, nearestCell);
  if (floorDistance > corridorWidth) return [];
  if (!isHole && floorDistance <= wallWidth) return [nearestCell];
  // The endpoint is on a marker that merges with the walls, so the nearest floor may be behind one of them.
  return hasFloorOnOtherSide(maze, cell, nearestCell, isFloor) ? [] : [nearestCell];
}

/** Returns whether there is floor within the corridor width of `cell`, at a right angle or more from `nearestCell`. */
function hasFloorOnOtherSide(
  { mask, corridorWidth }: Maze,
  cell: number,
  nearestCell: number,
  isFloor: (cell: number) => boolean,
): boolean {
  const getRowOffset = (other: number): number => getRow(mask, other) - getRow(mask, cell);
  const getColOffset = (other: number): number => getCol(mask, other) - getCol(mask, cell);
  return growRegion(mask, [cell], corridorWidth + 2, () => true).some(
    (other) =>
      isFloor(other) &&
      getRowOffset(other) * getRowOffset(nearestCell) + getColOffset(other) * getColOffset(nearestCell) <= 0,
  );
}

function findNearestOpening({ mask, openings }: Maze, cell: number, maxDistance: number): readonly number[] {
  const getDistance = (opening: readonly number[]): number =>
    Math.min(...opening.map((other) => computePixelDistance(mask, cell, other)));
  const nearbyOpenings = openings.filter((opening) => getDistance(opening) <= maxDistance);
  return nearbyOpenings.sort((a, b) => getDistance(a) - getDistance(b))[0] ?? [];
}
