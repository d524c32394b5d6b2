// Selects the polarity (dark or light walls) and the threshold at which an image shows a maze.

import { floodFillComponent, type Mask } from "../../grid/flood-fill.ts";
import { applyLookupTable } from "../classify/lookup-table.ts";
import type { ColorMarkers } from "./color-markers.ts";
import { FLOOR, findLongestComponent, relabelComponents, VISITED, WALL } from "./mask.ts";
import { findMaze, type Maze } from "./maze.ts";
import type { Pixels, Polarity } from "./pixels.ts";
import { computeThresholds, normalizeIllumination } from "./thresholds.ts";

/** A lower `Maze.connectedFraction` means that lines or noise that are not walls have fragmented the floor. */
const MIN_CONNECTED_FRACTION = 0.97;

/**
 * Returns the maze in `pixels`, or null. `darkFraction` is the fraction of the pixels that are darker than mid-gray.
 * The walls are dark, unless the background is dark or only light walls give a maze with two openings.
 */
export function segmentMaze(pixels: Pixels, markers: ColorMarkers, darkFraction: number): Maze | null {
  // Most of an image is background. If one to two thirds of it is dark, either polarity is possible.
  const isMostlyDark = darkFraction > 2 / 3;
  const maze = findMazeWithPolarity(pixels, markers, isMostlyDark ? "light" : "dark");
  const isConclusive = maze
    ? maze.openings.length > 0 || markers.endpoints.length > 0 || Math.abs(darkFraction - 1 / 2) > 1 / 6
    : darkFraction > 0 && darkFraction < 1 / 3;
  if (isConclusive) return maze;
  const invertedMaze = findMazeWithPolarity(pixels, markers, isMostlyDark ? "dark" : "light");
  return invertedMaze?.openings.length === 2 || (!maze && isMostlyDark) ? invertedMaze : maze;
}

/**
 * Uses the most sensitive threshold that leaves the floor connected, because a missed wall gives a wrong path silently.
 */
function findMazeWithPolarity(pixels: Pixels, markers: ColorMarkers, polarity: Polarity): Maze | null {
  const levels = normalizeIllumination(pixels, polarity);
  let bestMaze: Maze | null = null;
  for (const [index, threshold] of computeThresholds(levels).entries()) {
    const maze = findFramedMaze(() => applyThreshold(levels, threshold), markers);
    // An unsolvable maze may have two halves, but not many components as a warehouse's aisles do.
    if (maze && maze.mainFloorFraction > 1 / 3 && (!bestMaze || isDarkerThresholdBetter(maze, bestMaze, index === 1))) {
      bestMaze = maze;
    }
    if (!bestMaze || bestMaze.connectedFraction < MIN_CONNECTED_FRACTION) continue;
    if (index > 0 || bestMaze.openings.length === 2) break;
  }
  if (polarity === "dark") return bestMaze;
  // Light caves or rooms on a dark background resemble light walls, so this polarity has stricter conditions.
  return bestMaze?.isRegular && bestMaze.mainFloorFraction > 3 / 4 && bestMaze.openings.length <= 2 ? bestMaze : null;
}

/**
 * Returns the maze in a mask, ignoring `markers` and a frame around the margin. `createMask` returns a new copy per
 * call.
 */
export function findFramedMaze(createMask: () => Mask, markers: ColorMarkers): Maze | null {
  const maze = findMaze(eraseColorMarkers(createMask(), markers));
  if (maze && maze.openings.length > 0) return maze;
  // A drawn frame, or the dark area around a photographed page, encloses the margin and hides the openings.
  const innerMaze = findMaze(removeFrame(eraseColorMarkers(createMask(), markers)));
  if (innerMaze?.openings.length !== 2) return maze;
  return innerMaze.isRegular && innerMaze.connectedFraction >= MIN_CONNECTED_FRACTION ? innerMaze : maze;
}

/**
 * Compares the mazes of two thresholds. Pale lines are walls unless they fragment the floor. With `isPalestThreshold`,
 * they are also dropped as noise if they block a passage and the walls remain connected without them.
 */
function isDarkerThresholdBetter(darker: Maze, paler: Maze, isPalestThreshold: boolean): boolean {
  if (MIN_CONNECTED_FRACTION * darker.connectedFraction > paler.connectedFraction) return true;
  const opensPassage =
    MIN_CONNECTED_FRACTION * darker.mainFloorFraction > paler.mainFloorFraction ||
    (darker.openings.length > paler.openings.length && darker.openings.length <= 2);
  return isPalestThreshold && opensPassage && darker.longWallFraction > MIN_CONNECTED_FRACTION * paler.longWallFraction;
}

/** Labels the longest wall component of `mask` as FLOOR, and returns `mask`. */
function removeFrame(mask: Mask): Mask {
  const walls = relabelComponents({ ...mask, bytes: mask.bytes.slice() }, WALL, VISITED, 8);
  if (walls.length > 0) floodFillComponent(mask, findLongestComponent(walls).seed, FLOOR, 8);
  return mask;
}

/** Returns a new mask that is WALL where `levels` is at most `threshold`, and FLOOR elsewhere. */
function applyThreshold(levels: Mask, threshold: number): Mask {
  const labelByLevel = Uint8Array.from({ length: 256 }, (_, level) => (level > threshold ? FLOOR : WALL));
  return { ...levels, bytes: applyLookupTable(levels.bytes, labelByLevel, new Uint8Array(levels.bytes.length)) };
}

/** Labels the pixels of `markers` as FLOOR, and returns `mask`. */
export function eraseColorMarkers(mask: Mask, markers: ColorMarkers): Mask {
  for (const cell of markers.cells) mask.bytes[cell] = FLOOR;
  return mask;
}
