import { getCellValue } from "../../grid/cell-values.ts";
import { type GridSize, getCol, getRow, validateGridSize } from "../../grid/grid.ts";
import { GridSearchError } from "../../util/errors.ts";
import { isMarkerLetter, isWallCharacter } from "../classify/classification-options.ts";
import { type ParsedRaster, RasterBuilder } from "../parsed-raster.ts";
import { AMBIGUOUS_THOUSANDS, FieldTokenizer, parseTableRow } from "../text/field-tokenizer.ts";
import { createLineError, createRaggedRowError, isNonBlank, type Line, type TextFile } from "../text/lines.ts";
import { BLANK_VALUE, COMMA, DOT } from "../text/values.ts";

export interface TableLayout {
  readonly separator: string;
  /** Whether the first row is labels. */
  readonly hasHeader: boolean;
  /** Whether the first column is labels. */
  readonly hasIndex: boolean;
  /** Whether a line that begins with `# ` is a comment. */
  readonly hasComments: boolean;
  /** The mark that may be a thousands or a decimal separator, which makes `1,234` an error, or "" if there is none. */
  readonly ambiguousMark: string;
}

export const COMMENT_LINE = /^#(\s|$)/;

/** The width of one row, without the index column. */
interface RowWidth {
  readonly fieldCount: number;
  /** The number of fields up to and including the last non-empty one. */
  readonly cellCount: number;
}

/** Reads delimiter-separated values. Trailing empty rows and columns are kept only if empty cells may be the floor. */
export function readTable(file: TextFile, layout: TableLayout): ParsedRaster {
  const { separator, hasComments } = layout;
  const headerLineCount = layout.hasHeader ? 1 : 0;
  const indexColumnCount = layout.hasIndex ? 1 : 0;
  // A line of tabs may be a row of empty cells.
  const contentLines = file.lines.filter((line) => isNonBlank(line) || (separator === "\t" && line.raw[0] === "\t"));
  const lines = contentLines.filter((line) => !(hasComments && COMMENT_LINE.test(line.text))).slice(headerLineCount);
  if (lines.length === 0) throw new GridSearchError("the table is empty");
  const builder = new RasterBuilder(file.bytes.length + 1);
  const widths = lines.map((line) => addFields(line, builder, layout));

  const trimmedSize: GridSize = {
    rows: widths.findLastIndex(({ cellCount }) => cellCount > 0) + 1,
    cols: widths.reduce((maxCount, { cellCount }) => Math.max(maxCount, cellCount), 0),
  };
  validateRowWidths(lines, widths, trimmedSize);
  const minFieldCount = widths.reduce((minCount, { fieldCount }) => Math.min(minCount, fieldCount), Infinity);
  const fullSize: GridSize = { rows: widths.length, cols: Math.max(minFieldCount, trimmedSize.cols) };
  const hasEmptyEdges = fullSize.rows > trimmedSize.rows || fullSize.cols > trimmedSize.cols;
  const size = hasEmptyEdges && mayBeBlankFloor(builder, trimmedSize) ? fullSize : trimmedSize;

  const omissions = [...file.omissions];
  const lineSpan = contentLines[contentLines.length - 1].number - contentLines[0].number + 1;
  if (lineSpan > contentLines.length) omissions.push("blank lines");
  if (lines.length + headerLineCount < contentLines.length) omissions.push("comments");
  if (hasEmptyEdges && size === trimmedSize) omissions.push("empty rows and columns at the end");

  const formatLocation = (cell: number): string =>
    `line ${lines[getRow(size, cell)].number}, column ${getCol(size, cell) + indexColumnCount + 1}`;
  let cachedRow = -1;
  let cachedFields: string[] = [];
  function getCellText(cell: number): string {
    const row = getRow(size, cell);
    if (row !== cachedRow) {
      cachedRow = row;
      cachedFields = parseTableRow(lines[row], separator).fields;
    }
    return cachedFields[getCol(size, cell) + indexColumnCount];
  }
  const paddedBuilder = builder.length === size.rows * size.cols ? builder : padRows(builder, widths, size);
  return { ...paddedBuilder.build(size, formatLocation), getCellText, separator, borderOpenings: "border", omissions };
}

/** Appends the fields of `line` to `builder`, without the index column and trailing empty fields. */
function addFields(line: Line, builder: RasterBuilder, { separator, hasIndex, ambiguousMark }: TableLayout): RowWidth {
  const tokenizer = new FieldTokenizer(line.raw, separator);
  const decimalMark = separator === " " ? DOT : COMMA;
  const ambiguousByte = ambiguousMark.charCodeAt(0) || -1;
  let fieldCount = 0;
  let cellCount = 0;
  if (hasIndex) tokenizer.readField();
  for (; tokenizer.readField(); fieldCount++) {
    const { bytes, start, end } = tokenizer;
    if (start === end) continue;
    for (; cellCount < fieldCount; cellCount++) builder.addValue(BLANK_VALUE);
    if (end - start > 4 && bytes[end - 4] === ambiguousByte && AMBIGUOUS_THOUSANDS.test(tokenizer.getText())) {
      throw createLineError(
        { ...line, text: tokenizer.getText() },
        "may be thousands or a decimal: remove the mark, or add --input-format table if it is a decimal",
      );
    }
    builder.addBytes(bytes, start, end, decimalMark);
    cellCount++;
  }
  return { fieldCount, cellCount };
}

/** Throws if one of the first `rows` lines has fewer than `cols` fields. `widths` has the width of each of `lines`. */
function validateRowWidths(lines: readonly Line[], widths: readonly RowWidth[], { rows, cols }: GridSize): void {
  const shortRow = widths.findIndex(({ fieldCount }, row) => fieldCount < cols && row < rows);
  if (shortRow < 0) return;
  const { fieldCount } = widths[shortRow];
  if (shortRow === 0) {
    // The first row is the reference, so the error is reported at the first longer row.
    const longRow = widths.findIndex(({ cellCount }) => cellCount > fieldCount);
    throw createRaggedRowError(lines[longRow], widths[longRow].cellCount, lines[0], fieldCount);
  }
  const widestRow = widths.findIndex(({ cellCount }) => cellCount === cols);
  throw createRaggedRowError(lines[shortRow], fieldCount, lines[widestRow], cols);
}

/** Returns whether the table has empty cells within `rows` x `cols`, or has only walls and markers. */
function mayBeBlankFloor(builder: RasterBuilder, { rows, cols }: GridSize): boolean {
  const { palette, length } = builder;
  if (length < rows * cols || palette.includes(BLANK_VALUE)) return true;
  const isWallOrMarker = (code: number): boolean =>
    isWallCharacter(palette[code]) === true || isMarkerLetter(palette[code]);
  return builder.codes.subarray(0, length).every(isWallOrMarker);
}

/** Returns a copy of `builder` in which each row is padded to `cols` with blank cells. */
function padRows(builder: RasterBuilder, widths: readonly RowWidth[], { rows, cols }: GridSize): RasterBuilder {
  validateGridSize(rows, cols);
  const padded = new RasterBuilder(rows * cols);
  let sourceCell = 0;
  for (let row = 0; row < rows; row++) {
    const { cellCount } = widths[row];
    for (let col = 0; col < cols; col++) {
      padded.addValue(col < cellCount ? getCellValue(builder, sourceCell++) : BLANK_VALUE);
    }
  }
  return padded;
}
