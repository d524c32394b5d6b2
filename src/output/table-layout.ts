/** Returns the length of the longest text in each column of `rows`. */
export function computeColumnWidths(rows: Iterable<readonly string[]>): number[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, text] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, text.length);
  }
  return widths;
}

/**
 * Pads each text of `row` to its width. The first `leftAlignedCount` columns are left-aligned, and the rest
 * right-aligned.
 */
export function padTableRow(row: readonly string[], widths: readonly number[], leftAlignedCount = 0): string[] {
  return row.map((text, column) =>
    column < leftAlignedCount ? text.padEnd(widths[column]) : text.padStart(widths[column]),
  );
}
