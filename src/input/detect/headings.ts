// Detects lines above a grid that are not rows, such as a title or the parameters of a contest problem.

import { createLineError, type Line } from "../text/lines.ts";

/**
 * Returns the most common result of `measure` over `lines`. A line is weighted by its length, or by 1 if it has a word.
 * A tie goes to the later line, since a heading comes first.
 */
export function findWeightedMode<T extends Line>(lines: readonly T[], measure: (line: T) => number): number {
  const weights = new Map<number, number>();
  let mode = 0;
  for (const line of lines) {
    const value = measure(line);
    const lineWeight = /\p{L}{3}/u.test(line.text) ? 1 : line.text.length;
    const totalWeight = (weights.get(value) ?? 0) + lineWeight;
    weights.set(value, totalWeight);
    if (totalWeight >= (weights.get(mode) ?? 0)) mode = value;
  }
  return mode;
}

/** Throws if any of `lines` precede the first that satisfies `isRow`. `format` is the --input-format that reads them as rows. */
export function validateNoHeading<T extends Line>(
  lines: readonly T[],
  isRow: (line: T, index: number) => boolean,
  format: string,
): void {
  const firstRowIndex = lines.findIndex(isRow);
  if (firstRowIndex <= 0) return;
  const [heading] = lines;
  const firstRow = lines[firstRowIndex];
  const remedy = `add --skip ${lines[firstRowIndex - 1].number} to read from line ${firstRow.number} on`;
  if (/\p{L}{2}/u.test(heading.text) || heading.text.length === firstRow.text.length) {
    throw createLineError(
      heading,
      `looks like a title, not a row; ${remedy}, or --input-format ${format} if it is a row`,
    );
  }
  throw createLineError(heading, `is not like the rows below it; ${remedy}, or correct it if it is a row`);
}
