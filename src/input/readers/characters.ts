import { getCol, getRow, validateGridSize } from "../../grid/grid.ts";
import { isWallCharacter } from "../classify/classification-options.ts";
import { type ParsedRaster, RasterBuilder } from "../parsed-raster.ts";
import { createLineError, createRaggedRowError, type Line, type TextFile } from "../text/lines.ts";
import { countCodePoints } from "../text/values.ts";

/** Returns the smallest number of leading spaces and tabs among the non-blank `lines`. */
export function getCommonIndent(lines: readonly Line[]): number {
  return lines.reduce((indent, { text }) => (text ? Math.min(indent, text.search(/[^ \t]/)) : indent), Infinity);
}

/** Returns the length of the longest of `lines`, in code points. */
export function getMaxLineWidth(lines: readonly Line[]): number {
  return lines.reduce((maxWidth, { text }) => Math.max(maxWidth, countCodePoints(text)), 0);
}

/** Throws unless all `rows` have the same width. `extraRemedy` is appended to the message. */
export function validateEqualWidths(rows: readonly Line[], extraRemedy?: string): void {
  const widths = rows.map(({ text }) => countCodePoints(text));
  const raggedIndex = widths.findIndex((width) => width !== widths[0]);
  if (raggedIndex < 0) return;
  const indent = getCommonIndent(rows);
  throw createRaggedRowError(rows[raggedIndex], widths[raggedIndex] - indent, rows[0], widths[0] - indent, extraRemedy);
}

/** A wall cell in a drawing with two characters per cell. It is read as `#`. */
export const BRACKET_WALL = "[]";

/** Returns the value of a cell drawn as two characters, or null if `left` and `right` are different cells. */
export function decodeCharacterPair(left: string, right: string): string | null {
  if (right === " " || right === left) return left;
  if (left + right === BRACKET_WALL) return "#";
  if (isWallCharacter(left) || isWallCharacter(right)) return null;
  if (left === " " || left === ".") return right;
  return right === "." ? left : null;
}

/** Returns one character for each pair of characters in `line` after `indent`. */
function decodeCharacterPairs(line: Line, indent: number): string {
  const characters = [...line.text.slice(indent)];
  let decoded = "";
  for (let index = 0; index < characters.length; index += 2) {
    const value = decodeCharacterPair(characters[index], characters[index + 1] ?? " ");
    if (value === null) {
      throw createLineError(
        line,
        `has two different cells at column ${indent + index + 1}, but --input-format spaced needs two characters per cell; try --input-format maze`,
      );
    }
    decoded += value;
  }
  return decoded;
}

/** Reads `rows` of `file` after `indent`, with `stride` (1 or 2) characters per cell. Short rows are padded with spaces. */
export function readCharacters(
  file: TextFile,
  rows: readonly Line[],
  indent = getCommonIndent(rows),
  stride = 1,
): ParsedRaster {
  const size = { rows: rows.length, cols: Math.max(0, Math.ceil((getMaxLineWidth(rows) - indent) / stride)) };
  validateGridSize(size.rows, size.cols);
  const builder = new RasterBuilder(size.rows * size.cols);
  let hasShortRows = false;
  for (const [row, line] of rows.entries()) {
    builder.addCharacters(stride === 2 ? decodeCharacterPairs(line, indent) : line.text.slice(indent));
    const missingCellCount = (row + 1) * size.cols - builder.length;
    if (missingCellCount > 0) {
      hasShortRows = true;
      builder.addCharacters(" ".repeat(missingCellCount));
    }
  }

  const omissions = [...file.omissions];
  if (rows[rows.length - 1].number - rows[0].number >= rows.length) omissions.push("blank lines");
  if (indent > 0) omissions.push("an indent");
  const formatLocation = (cell: number): string =>
    `line ${rows[getRow(size, cell)].number}, column ${indent + getCol(size, cell) * stride + 1}`;
  return {
    ...builder.build(size, formatLocation),
    borderOpenings: "border",
    omissions,
    adjustments: hasShortRows ? ["short rows filled out with spaces"] : [],
  };
}
