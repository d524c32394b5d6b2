// Detects drawings with two characters per cell, which makes the cells square in a terminal.

import { computeBorderFraction } from "../../grid/grid.ts";
import { BRACKET_WALL, decodeCharacterPair } from "../readers/characters.ts";

const MIN_COLUMN_COUNT = 3;

/**
 * Returns whether `lines` may have two characters per cell: every wall fills an aligned pair of characters. That is
 * treated as a coincidence in a map with `.` as floor and no outer wall, and in one whose rows are doubled as well.
 */
export function mayBeDoubleWidth(lines: readonly string[], isWall: (character: string) => boolean): boolean {
  const wallMasks: string[] = [];
  for (const line of lines) {
    const characters = [...line.replaceAll(BRACKET_WALL, "##")];
    let wallMask = "";
    for (let index = 0; index < characters.length; index += 2) {
      const left = characters[index];
      const right = characters[index + 1] ?? " ";
      if (decodeCharacterPair(left, right) === null || isWall(left) !== isWall(right)) return false;
      wallMask += isWall(left) ? "#" : " ";
    }
    wallMasks.push(wallMask);
  }
  if (lines.some((line) => line.includes(BRACKET_WALL))) return true;

  const size = { rows: lines.length, cols: Math.max(...wallMasks.map(({ length }) => length)) };
  const hasDoubledRows = wallMasks.every((wallMask, row) => wallMask.trimEnd() === wallMasks[row ^ 1]?.trimEnd());
  const hasWallsAndFloor = wallMasks.some((wallMask) => /# | #/.test(wallMask.padEnd(size.cols)));
  if (size.rows < 2 || size.cols < MIN_COLUMN_COUNT || hasDoubledRows || !hasWallsAndFloor) return false;

  const isWallCell = (cell: number): boolean => wallMasks[Math.floor(cell / size.cols)][cell % size.cols] === "#";
  return !lines.some((line) => line.includes(".")) || computeBorderFraction(size, isWallCell) > 0.5;
}
