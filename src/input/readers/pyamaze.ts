import { formatCell } from "../../grid/grid.ts";
import { GridSearchError } from "../../util/errors.ts";
import type { ParsedRaster } from "../parsed-raster.ts";
import { createLineError, isNonBlank, type TextFile } from "../text/lines.ts";
import { ThinWallBuilder } from "./thin-wall-builder.ts";

const CELL_LINE = /^\s*"?\(\s*([1-9]\d*)\s*,\s*([1-9]\d*)\s*\)"?(?:\W+[01]"?){4}[\s,;]*$/;

/** Reads pyamaze's CSV: a header, then for each cell its 1-based position and four flags, which are 1 for an open side. */
export function readPyamaze(file: TextFile): ParsedRaster {
  const records: number[][] = [];
  for (const line of file.lines.filter(isNonBlank).slice(1)) {
    if (CELL_LINE.test(line.text)) records.push((line.text.match(/\d+/g) as string[]).map(Number));
    else if (/\w/.test(line.text)) throw createLineError(line, 'is not a cell; expected one such as "(1, 1)",0,0,0,1');
  }
  const rows = records.reduce((maxRow, [row]) => Math.max(maxRow, row), 0);
  const cols = records.reduce((maxCol, [, col]) => Math.max(maxCol, col), 0);
  const distinctCellCount = new Set(records.map(([row, col]) => row * cols + col)).size;
  if (distinctCellCount !== rows * cols || records.length !== rows * cols) {
    throw new GridSearchError(
      `a maze of ${rows} x ${cols} cells needs a line for each, and there are ${records.length}; save it again`,
    );
  }

  const builder = new ThinWallBuilder({ rows, cols });
  for (const [rowNumber, colNumber, isEastOpen, isWestOpen, isNorthOpen, isSouthOpen] of records) {
    const row = rowNumber - 1;
    const col = colNumber - 1;
    // A side is a wall if either of its cells says so.
    if (!isEastOpen) builder.addWallToLeft(row, col + 1);
    if (!isWestOpen) builder.addWallToLeft(row, col);
    if (!isNorthOpen) builder.addWallAbove(row, col);
    if (!isSouthOpen) builder.addWallAbove(row + 1, col);
  }
  return builder.build(file, (cell) => `cell ${formatCell({ rows, cols }, cell)}`);
}
