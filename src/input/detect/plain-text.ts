// Detects the layout of text that has no signature: a thin-walled maze, a table or a character grid, optionally below a
// line that states its size.

import type { GridSize } from "../../grid/grid.ts";
import { GridSearchError } from "../../util/errors.ts";
import type { ParseCandidate } from "../map-file.ts";
import { readThinWalledMaze } from "../readers/thin-walled-maze.ts";
import { SEPARATOR_LINE } from "../text/field-tokenizer.ts";
import {
  createLineError,
  dropLinesThrough,
  isNonBlank,
  joinLines,
  type Line,
  MAX_SAMPLED_LINE_LENGTH,
  sampleLines,
  type TextFile,
} from "../text/lines.ts";
import { CHARACTER_FORMATS, listCharacterCandidates } from "./character-grids.ts";
import { detectSeparator, listTableCandidates } from "./tables.ts";
import { detectWallStyle } from "./thin-walls.ts";
import { validateTextLayout } from "./unsupported-formats.ts";

const SIZE_LINE = /^\s*([1-9]\d{0,8})(?:(?:\s*[,;x]\s*|\s+)(\d{1,9})((?:[ ,]+\d+)+)?)?$/;
/** Matches text that has a number other than 0 and 1. */
const NON_BINARY_NUMBER = /[2-9]|\d\d/;

/** A first line that may state the size of the grid below it. */
interface SizeLine {
  readonly line: Line;
  /** The row count alone, or the row and column counts in either order. */
  readonly dimensions: readonly number[];
  /** Whether more numbers follow the two dimensions, as in contest problems. */
  readonly hasExtraNumbers: boolean;
  /** Whether the line ends with empty fields, as when a spreadsheet saved it. */
  readonly isPadded: boolean;
}

/** Returns the text of `line` without what a spreadsheet adds to a short row: quotes and trailing empty fields. */
function stripSpreadsheetPadding({ text }: Line): string {
  // A lone quoted number may be a row of digits.
  return /[,;\t]/.test(text) ? text.replace(/"(\d*|\d+ ?[x ] ?\d+)"/g, "$1").replace(/[\s,;]+$/, "") : text;
}

/** Returns the parse candidates of a text file that has no signature, the simplest first. `wholeFile` must not be blank. */
export function listPlainTextCandidates(wholeFile: TextFile): ParseCandidate[] {
  const file = dropSeparatorLine(wholeFile);
  const [firstLine, ...bodyLines] = sampleLines(file);
  if (!firstLine) throw new GridSearchError("the table is empty");
  const sizeLine = bodyLines.length > 0 ? parseSizeLine(firstLine, file.format) : null;
  if (file.format === "sized") {
    if (sizeLine && !sizeLine.hasExtraNumbers) return listSizedCandidates(file, sizeLine);
    throw createLineError(firstLine, "is not a size above a grid; expected ROWS COLS");
  }
  if (file.format !== null || !sizeLine) return listLayoutCandidates(file);

  const { dimensions, hasExtraNumbers, isPadded } = sizeLine;
  const hasRowShape = matchesRowShape(sizeLine, bodyLines[0]);
  const bodyText = joinLines(bodyLines);
  const isBodyBinary = !NON_BINARY_NUMBER.test(bodyText);
  // Two numbers and empty fields, above a table that has no such numbers, are not a row of that table.
  if (isPadded && dimensions.length === 2 && !hasExtraNumbers && !hasRowShape && isBodyBinary) {
    return listSizedCandidates(file, sizeLine);
  }
  // A line with the shape of a row may be a size only above a binary grid, or above at least two rows.
  const mayBeSize =
    !hasRowShape || (isBodyBinary && bodyText.includes("0")) || (!hasExtraNumbers && bodyLines.length > 1);
  const candidates = deferDetectionError(() => listLayoutCandidates(file));
  return mayBeSize ? [...candidates, ...listSizedCandidates(file, sizeLine)] : candidates;
}

function dropSeparatorLine(file: TextFile): TextFile {
  const [firstLine] = sampleLines(file);
  return SEPARATOR_LINE.test(firstLine.text) ? dropLinesThrough(file, firstLine, "Excel's sep= line") : file;
}

/** Returns null if `line` cannot be a size line. `format` is the value of --input-format. */
function parseSizeLine(line: Line, format: string | null): SizeLine | null {
  const text = stripSpreadsheetPadding(line);
  const isPadded = /[,;\t]("")?$/.test(line.raw.replace(/ +$/, ""));
  // `1,1,,` is a row of walls and empty cells.
  if (format === null && isPadded && !NON_BINARY_NUMBER.test(text)) return null;
  const match = SIZE_LINE.exec(text);
  if (!match) return null;
  const dimensions = match.slice(1, 3).filter(Boolean).map(Number);
  return { line, dimensions, hasExtraNumbers: match[3] !== undefined, isPadded };
}

/** Returns whether the size line has the same width as `firstRow`, and so could itself be a row. */
function matchesRowShape({ line, dimensions }: SizeLine, firstRow: Line): boolean {
  const hasFields = dimensions.length === 2;
  function measureWidth(row: Line): number {
    const text = stripSpreadsheetPadding(row).trim();
    return hasFields ? text.split(/[\s,;]+/).length : text.length;
  }
  if (line.text.includes("x") || (hasFields && !/\d/.test(firstRow.text))) return false;
  return measureWidth(line) === measureWidth(firstRow);
}

/** Returns the candidates for the grid below `sizeLine`. Each one throws if the grid has a different size. */
function listSizedCandidates(file: TextFile, sizeLine: SizeLine): ParseCandidate[] {
  const { line, hasExtraNumbers } = sizeLine;
  const candidates = deferDetectionError(() => listLayoutCandidates({ ...dropLinesThrough(file, line), format: null }));
  function formatOption({ option }: ParseCandidate): string {
    if (candidates.length > 1) return `--skip ${line.number} ${option}`;
    return hasExtraNumbers ? `--skip ${line.number}` : "--input-format sized";
  }
  return candidates.map((candidate) => ({
    name: `${candidate.name} under a size line`,
    option: formatOption(candidate),
    requiresExplicitOption: hasExtraNumbers,
    read() {
      const raster = candidate.read();
      validateDeclaredSize(sizeLine, raster);
      return raster;
    },
  }));
}

function validateDeclaredSize({ line, dimensions, isPadded }: SizeLine, { rows, cols }: GridSize): void {
  const [first, second] = dimensions;
  if (first === rows && (second === undefined || second === cols)) return;
  if (first === cols && second === rows) return;
  const tableRemedy = isPadded ? ", or --input-format table if it is a row" : "";
  throw createLineError(
    line,
    `is neither a full row nor the size of the grid below it, which is ${rows} x ${cols}; correct it and remove any line that is not a row, or add --skip ${line.number} to ignore it${tableRemedy}`,
  );
}

/** Calls `listCandidates`. If it throws, returns one candidate that rethrows when read, so that others can still match. */
function deferDetectionError(listCandidates: () => ParseCandidate[]): ParseCandidate[] {
  try {
    return listCandidates();
  } catch (error) {
    const read = (): never => {
      throw error;
    };
    return [{ name: "", option: "", read }];
  }
}

/** Returns the candidates for `file` as a thin-walled maze, a table or a character grid, with no size line. */
function listLayoutCandidates(file: TextFile): ParseCandidate[] {
  const { format } = file;
  const lines = sampleLines(file);
  const wallStyle = format === null || format === "rooms" ? detectWallStyle(file) : null;
  if (wallStyle && (format === "rooms" || !isPlainBox(lines))) {
    const raster = readThinWalledMaze(file, wallStyle);
    const mayBeCharacters = raster.codes.length === 1 || /^[|\s]+$/.test(joinLines(lines));
    if (format === null && mayBeCharacters) {
      throw new GridSearchError(
        "the input format is ambiguous: add --input-format rooms for a thin-walled maze, or --input-format maze for characters",
      );
    }
    return [{ name: "rooms with walls between", option: "--input-format rooms", read: () => raster }];
  }
  if (format === "rooms") {
    throw createLineError(lines[0], "does not begin a thin-walled maze; expected +--+--+ or underscores");
  }
  if (format !== null) return listCellCandidates(file, lines);

  validateTextLayout(lines);
  return listCellCandidates(file, lines).map((candidate) => ({
    ...candidate,
    read() {
      const raster = candidate.read();
      validateSingleGrid(file);
      return raster;
    },
  }));
}

/** Returns whether `sampledLines` are a box around one line of content with no lattice inside, which is a character grid. */
function isPlainBox(sampledLines: readonly Line[]): boolean {
  const lines = sampledLines.map(({ text }) => text.trim());
  const isSingleSpan = (line: string): boolean => /^[+o]?[^+o|_]*[+o]?$/.test(line) && !/- +-/.test(line);
  return (
    lines.length === 3 &&
    isSingleSpan(lines[0]) &&
    isSingleSpan(lines[2]) &&
    /^\|?[^|]*\|?$/.test(lines[1]) &&
    /[^| ]/.test(lines.join("").replace(/[-+o]/g, ""))
  );
}

/** Returns the candidates for `file` as a table or a character grid. `lines` are its sampled lines. */
function listCellCandidates(file: TextFile, lines: readonly Line[]): ParseCandidate[] {
  const { format } = file;
  if (format !== null) {
    if (CHARACTER_FORMATS.includes(format)) return listCharacterCandidates(file, lines);
    const defaultSeparator = joinLines(lines).includes(",") ? "," : " ";
    return listTableCandidates(file, detectSeparator(lines) ?? defaultSeparator);
  }
  const separator = detectSeparator(lines);
  if (!separator) return listCharacterCandidates(file, lines);

  // Equally long lines of digits with dots in different columns may be one column of numbers, or a character grid.
  const isDigitBlock = lines.every(({ text }) => /^[\d.]+$/.test(text) && text.length === lines[0].text.length);
  if (isDigitBlock && lines.some(({ text }) => text.indexOf(".") !== lines[0].text.indexOf("."))) {
    throw createLineError(
      lines[0],
      "may be a row or a number: add --input-format chars if each digit is a cell, or --input-format table",
    );
  }
  return listTableCandidates(file, separator);
}

/** Splits `lines` at blank lines. A blank line that starts with a tab or is as wide as its block counts as a row. */
function splitIntoBlocks(lines: readonly Line[]): Line[][] {
  const blocks: Line[][] = [[]];
  for (const line of lines) {
    const block = blocks[blocks.length - 1];
    if (isNonBlank(line) || line.raw[0] === "\t" || line.raw.length >= block[0]?.text.length) block.push(line);
    else if (block.length > 0) blocks.push([]);
  }
  return blocks.filter((block) => block.length > 0);
}

/** Throws if blank lines separate blocks that look like grids: they have equal heights, borders, or their own endpoints. */
function validateSingleGrid({ lines }: TextFile): void {
  const blocks = splitIntoBlocks(lines);
  if (blocks.length < 2 || blocks.some(({ length }) => length < 2)) return;

  const [firstBlock, secondBlock] = blocks;
  const hasEndpoints = blocks.every((block) => ["S", "E"].every((marker) => joinLines(block).includes(marker)));
  const hasBorders = [firstBlock[0], firstBlock[firstBlock.length - 1], secondBlock[0]].every(({ text }) =>
    /^\s*([#X1%*+|-])(\1|[-+ ,;\t])*$/.test(text.slice(0, MAX_SAMPLED_LINE_LENGTH)),
  );
  const hasEqualHeights = blocks.every(({ length }) => length === firstBlock.length);
  if (hasEndpoints || hasBorders || hasEqualHeights) {
    throw new GridSearchError(
      `line ${secondBlock[0].number - 1} is blank, and seems to separate two grids or floors: keep only one, or remove the blank lines if they are one grid`,
    );
  }
}
