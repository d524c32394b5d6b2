import type { Mask } from "../../grid/flood-fill.ts";
import { WALL } from "./mask.ts";

/**
 * Labels as WALL each horizontal, vertical or diagonal gap between walls that is at most `maxWidth` pixels long.
 * The pixels marked `:` are the diagonal candidates:
 *
 *     ###.###      ###....      ###....
 *     ###.###      ...:...      #:.....    the inside of a corner is not a crack
 *     ###.###      ....###      #......
 */
export function fillCracks({ cols, bytes }: Mask, maxWidth: number): void {
  const crackCells: number[] = [];
  /** Records the crack, if any, that starts next to `wallCell`. The direction is given as two index offsets. */
  function recordCrack(wallCell: number, rowOffset: number, colOffset: number): void {
    const stride = rowOffset + colOffset;
    let distance = 2;
    while (distance <= maxWidth && bytes[wallCell + distance * stride] !== WALL) distance++;
    if (bytes[wallCell + distance * stride] !== WALL) return;
    const isInsideCorner =
      rowOffset !== 0 &&
      colOffset !== 0 &&
      (bytes[wallCell + distance * rowOffset] === WALL || bytes[wallCell + distance * colOffset] === WALL);
    if (isInsideCorner) return;
    for (let step = 1; step < distance; step++) crackCells.push(wallCell + step * stride);
  }
  for (let cell = 0; cell < bytes.length - maxWidth * (cols + 1) - cols; cell++) {
    if (bytes[cell] !== WALL) continue;
    if (bytes[cell + 1] !== WALL) recordCrack(cell, 0, 1);
    if (bytes[cell + cols] === WALL) continue;
    recordCrack(cell, cols, 0);
    if (bytes[cell + 1] !== WALL && bytes[cell + cols + 1] !== WALL) recordCrack(cell, cols, 1);
    if (bytes[cell - 1] !== WALL && bytes[cell + cols - 1] !== WALL) recordCrack(cell, cols, -1);
  }
  for (const cell of crackCells) bytes[cell] = WALL;
}
