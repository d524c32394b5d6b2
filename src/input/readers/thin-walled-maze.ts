// Reads text drawings of thin-walled mazes, whose walls lie between cells.
//
//     +--+--+       _____       A lattice alternates lines of posts and lines of cells.
//     |S |E |      | |_  |      With underscores, a line has a row of cells and the walls below them.
//     +  +  +      |_____|

import { type GridSize, getCol, getRow } from "../../grid/grid.ts";
import { GridSearchError } from "../../util/errors.ts";
import type { ParsedRaster } from "../parsed-raster.ts";
import { isNonBlank, type Line, type TextFile } from "../text/lines.ts";
import { ThinWallBuilder } from "./thin-wall-builder.ts";

/** How the walls are drawn: a lattice with `+` or `o` posts, a lattice of dashes with blank posts, or underscores. */
export type WallStyle = "posts" | "dashes" | "underscores";

const REMEDY = "correct it, or add --input-format chars to read the drawing character by character";

/** The lines of a maze without their common indent. `lineIndex` and `offset` address a character of `lines`. */
interface MazeDrawing {
  readonly lines: readonly string[];
  /** The length of the longest line. */
  readonly width: number;
  throwError(lineIndex: number, offset: number, expected: string): never;
  formatLocation(lineIndex: number, offset: number): string;
}

/** Reads a thin-walled maze whose walls are drawn in `style`. */
export function readThinWalledMaze(file: TextFile, style: WallStyle): ParsedRaster {
  return style === "underscores" ? readUnderscores(file) : readLattice(file, style === "posts");
}

function createBlankLine(number: number): Line {
  return { number, raw: "", text: "" };
}

/** Returns the lines of a lattice with posts. A blank line counts only as the row of cells between two lines of posts. */
function selectLinesWithPosts({ lines }: TextFile): Line[] {
  const nonBlankLines = lines.filter(isNonBlank);
  const isPostLine = ({ text }: Line): boolean => /^\s*[+o][^|]*$/.test(text);
  return nonBlankLines.flatMap((line, index) => {
    const next = nonBlankLines[index + 1];
    const hasBlankRow = next?.number > line.number + 1 && isPostLine(line) && isPostLine(next);
    return hasBlankRow ? [line, createBlankLine(line.number + 1)] : [line];
  });
}

/** Returns the lines of a lattice with blank posts, whose first or last line is blank if that side is entirely open. */
function selectLinesWithoutPosts({ lines }: TextFile): Line[] {
  const endIndex = lines.findLastIndex(isNonBlank) + 1;
  const selected = lines.slice(lines.findIndex(isNonBlank), endIndex);
  const first = selected[0];
  const last = selected[selected.length - 1];
  if (first.text.includes("|")) selected.unshift(createBlankLine(first.number));
  // With several columns and no line of spaces, a missing last line more likely means a truncated file.
  const mayBeOpen = !/- +-/.test(first.text) || lines[endIndex]?.raw.length >= last.text.length;
  if (last.text.includes("|") && mayBeOpen) selected.push(createBlankLine(last.number));
  return selected;
}

/** Returns the lines of a maze of underscores. A line of spaces is a row without walls; a shorter blank line is ambiguous. */
function selectUnderscoreLines({ lines }: TextFile): Line[] {
  const nonBlankLines = lines.filter(isNonBlank);
  const isDoubleSpaced =
    nonBlankLines.length > 2 &&
    nonBlankLines.slice(1).every(({ number }, index) => number > nonBlankLines[index].number + 1);
  const selected = isDoubleSpaced
    ? nonBlankLines
    : lines.slice(lines.findIndex(isNonBlank), lines.findLastIndex(isNonBlank) + 1);
  const first = selected[0];
  const blankLine = selected.find((line) => !isNonBlank(line) && line.raw.length < first.text.length);
  if (blankLine) {
    throw new GridSearchError(
      `line ${blankLine.number} is blank: remove it, or fill it with ${first.text.length} spaces if it is a row without walls`,
    );
  }
  // The first line is blank if the top side is entirely open.
  return first.text.includes("|") ? [createBlankLine(first.number), ...selected] : selected;
}

/** Removes the indent of `sourceLines`, which ends at the leftmost match of `edgePattern`. Throws if it is not blank. */
function createDrawing(sourceLines: readonly Line[], edgePattern: RegExp): MazeDrawing {
  let indent = Infinity;
  for (const { text } of sourceLines) {
    const edgeOffset = text.search(edgePattern);
    if (edgeOffset >= 0) indent = Math.min(indent, edgeOffset);
  }
  function formatLocation(lineIndex: number, offset: number): string {
    return `line ${sourceLines[lineIndex].number}, column ${indent + offset + 1}`;
  }
  function throwError(lineIndex: number, offset: number, expected: string): never {
    throw new GridSearchError(
      `${formatLocation(lineIndex, offset)}: in a thin-walled maze, expected ${expected}; ${REMEDY}`,
    );
  }
  const lines = sourceLines.map(({ text }, lineIndex) => {
    if (text.slice(0, indent).trim()) throwError(lineIndex, -indent, "nothing outside the walls");
    return text.slice(indent);
  });
  const width = lines.reduce((maxLength, text) => Math.max(maxLength, text.length), 0);
  return { lines, width, throwError, formatLocation };
}

/** Returns the greatest common divisor of `initialSpacing` and the offsets of all matches of `pattern` in `lines`. */
function computeSpacing(lines: readonly string[], pattern: RegExp, initialSpacing = 0): number {
  let spacing = initialSpacing;
  for (const text of lines) {
    for (const { index } of text.matchAll(pattern)) spacing = computeGcd(spacing, index);
  }
  return spacing;
}

function computeGcd(a: number, b: number): number {
  return b === 0 ? a : computeGcd(b, a % b);
}

/** Returns the number of cells in a row of a drawing whose posts are `spacing` characters apart. */
function countColumns({ width }: MazeDrawing, spacing: number): number {
  return Math.max(1, Math.round((width - 1) / spacing));
}

function readLattice(file: TextFile, hasPosts: boolean): ParsedRaster {
  const drawing = hasPosts
    ? createDrawing(selectLinesWithPosts(file), /[+o]/)
    : createDrawing(selectLinesWithoutPosts(file), /\|| -/);
  const { lines, throwError } = drawing;
  const wallLines = lines.filter((_, lineIndex) => lineIndex % 2 === 0);
  const cellLines = lines.filter((_, lineIndex) => lineIndex % 2 === 1);
  const postSpacing = computeSpacing(wallLines, hasPosts ? /[+o]/g : / (?=-)|(?<=-)(?!-)/g);
  const spacing = computeSpacing(cellLines, /\|/g, postSpacing);
  if (spacing < 2) throwError(0, 0, "posts and bars that are evenly spaced");
  if (wallLines.length === cellLines.length) throwError(lines.length - 1, 0, "a last line of walls");

  const size: GridSize = { rows: cellLines.length, cols: countColumns(drawing, spacing) };
  const maxLineLength = size.cols * spacing + 1;
  const builder = new ThinWallBuilder(size);
  for (const [lineIndex, text] of lines.entries()) {
    const row = lineIndex >> 1;
    if (text.length > maxLineLength) throwError(lineIndex, maxLineLength, "nothing outside the walls");
    for (let col = 0; col <= size.cols; col++) {
      const postOffset = col * spacing;
      const post = text[postOffset] ?? " ";
      const span = text.slice(postOffset + 1, postOffset + spacing);
      if (lineIndex % 2 === 1) {
        if (post === "|") builder.addWallToLeft(row, col);
        else builder.appendText(row, col, post);
        builder.appendText(row, col, span);
        continue;
      }
      if (!"+o ".includes(post)) throwError(lineIndex, postOffset, "a post: +, o or a space");
      if (!span.includes("-")) builder.appendText(row, col, span);
      else if (span === "-".repeat(spacing - 1)) builder.addWallAbove(row, col);
      else throwError(lineIndex, postOffset + 1, "a whole wall or none");
    }
  }
  return builder.build(file, (cell) =>
    drawing.formatLocation(2 * getRow(size, cell) + 1, getCol(size, cell) * spacing + 1),
  );
}

/** Returns the distances between posts that are consistent with the bars and underscores in `lines`, greatest first. */
function findUnderscoreSpacings(lines: readonly string[]): number[] {
  const barSpacing = computeSpacing(lines, /\|/g);
  const spacings: number[] = [];
  for (let spacing = barSpacing; spacing >= 2; spacing--) {
    if (barSpacing % spacing === 0) spacings.push(spacing);
  }
  if (barSpacing === 2) return spacings;
  const allMatchesSatisfy = (pattern: RegExp, predicate: (index: number) => boolean): boolean =>
    lines.every((text) => [...`${text} `.matchAll(pattern)].every(({ index }) => predicate(index)));
  // The bottom side of a cell is all wall or all open, so underscores begin and end only beside a post.
  const consistent = spacings.filter((spacing) =>
    allMatchesSatisfy(/_(?= )| (?=_)/g, (index) => index % spacing === 0 || (index + 1) % spacing === 0),
  );
  // An isolated underscore is more likely the wall of a narrow cell than a post.
  const preferred = consistent.filter((spacing) => allMatchesSatisfy(/(?<= )_(?= )/g, (index) => index % spacing > 0));
  return preferred.length > 0 ? preferred : consistent;
}

function readUnderscores(file: TextFile): ParsedRaster {
  const drawing = createDrawing(selectUnderscoreLines(file), /\||(?<=^ *)[ .]_/);
  const { lines, width, throwError } = drawing;
  const [spacing, narrowerSpacing] = findUnderscoreSpacings(lines);
  if (!spacing) throwError(1, 0, "bars that are evenly spaced");
  if (narrowerSpacing && width <= spacing + 1 && file.format === null) {
    throw new GridSearchError(
      "no inner wall shows the width of a cell: add --input-format rooms if the maze has one column, or draw its top side with a space between cells, as in _ _",
    );
  }

  const size: GridSize = { rows: lines.length - 1, cols: countColumns(drawing, spacing) };
  const builder = new ThinWallBuilder(size);
  for (const [lineIndex, text] of lines.entries()) {
    // Line 0 is the top border. Any text in it belongs to the first row.
    const isTopBorder = lineIndex === 0;
    const row = Math.max(0, lineIndex - 1);
    if (text.length > size.cols * spacing + 1 || (isTopBorder && /[^_. ]{2}/.test(text))) {
      throwError(lineIndex, 0, "nothing outside the walls");
    }
    for (let col = 0; col <= size.cols; col++) {
      const postOffset = col * spacing;
      const post = isTopBorder ? " " : (text[postOffset] ?? " ");
      if (post === "|") builder.addWallToLeft(row, col);
      else if (post !== "_") builder.appendText(row, col, post);

      const span = text.slice(postOffset + 1, postOffset + spacing);
      if (span.includes("_")) builder.addWallAbove(lineIndex, col);
      builder.appendText(row, col, span.replaceAll("_", ""));
    }
  }
  return builder.build(file, (cell) =>
    drawing.formatLocation(getRow(size, cell) + 1, getCol(size, cell) * spacing + 1),
  );
}
