// Detects the layout of a character grid: whether its spaces are cells, and whether it has lines that are not rows.

import { GridSearchError } from "../../util/errors.ts";
import { isMarkerLetter, isSolidCharacter, isWallCharacter } from "../classify/classification-options.ts";
import type { ParseCandidate } from "../map-file.ts";
import type { ParsedRaster } from "../parsed-raster.ts";
import { getCommonIndent, getMaxLineWidth, readCharacters, validateEqualWidths } from "../readers/characters.ts";
import { createLineError, isNonBlank, type Line, MAX_SAMPLED_LINE_LENGTH, type TextFile } from "../text/lines.ts";
import { countCodePoints } from "../text/values.ts";
import { mayBeDoubleWidth } from "./double-width.ts";
import { findWeightedMode, validateNoHeading } from "./headings.ts";

/** The values of --input-format that select a character grid. */
export const CHARACTER_FORMATS = ["chars", "spaced", "maze"];

type WallPredicate = (character?: string) => boolean;

/** Returns the candidates for `file` as a character grid. `sampledLines` must not be empty. */
export function listCharacterCandidates(file: TextFile, sampledLines: readonly Line[]): ParseCandidate[] {
  const { format } = file;
  const nonBlankLines = file.lines.filter(isNonBlank);
  const indent = getCommonIndent(nonBlankLines);
  const maxWidth = getMaxLineWidth(nonBlankLines);
  const sampledTexts = sampledLines.map(({ text }) => text.slice(indent));
  const [firstCharacter] = sampledTexts[0].trim();
  const isWall = createWallPredicate(firstCharacter);
  const sampleText = sampledTexts.join("");
  const isSpaceFloor = isSpaceMainFloor(sampleText, isWall);
  const isDoubleWidth = mayBeDoubleWidth(sampledTexts, isWall);
  // Where a space may be a cell, a full-width line of spaces is a row.
  const rows =
    isSpaceFloor || sampleText.includes(" ")
      ? file.lines.filter((line) => isNonBlank(line) || line.raw.length >= maxWidth)
      : nonBlankLines;

  function readTrimmed(): ParsedRaster {
    if (format === null && nonBlankLines.length > 1) {
      validateNoAnnotations(sampledLines, nonBlankLines[nonBlankLines.length - 1], isSpaceFloor);
    }
    if (format !== null || !isSpaceFloor) {
      const alternative = /\d/.test(firstCharacter)
        ? "table if each line is one number"
        : "maze if short rows end in floor";
      validateEqualWidths(nonBlankLines, `, or add --input-format ${alternative}`);
    }
    return readCharacters(file, rows, indent);
  }
  const trimmed: ParseCandidate = { name: "characters", option: "--input-format chars", read: readTrimmed };
  const spaced: ParseCandidate = {
    name: isDoubleWidth ? "two characters per cell" : "characters with spaces between",
    option: "--input-format spaced",
    read: () => readCharacters(file, isDoubleWidth ? rows : nonBlankLines, indent, 2),
  };
  const verbatim: ParseCandidate = {
    name: "characters, of which every space is one",
    option: "--input-format maze",
    read: () => readVerbatim(file),
  };

  if (format === "chars") return [trimmed];
  if (format === "spaced") return [spaced];
  if (format === "maze") return [verbatim];
  if (hasAlternatingSpaces(sampledTexts)) return [spaced, verbatim];
  if (isDoubleWidth) {
    // `--input-format chars` rejects rows of different lengths.
    const isRagged = nonBlankLines.some(({ text }) => countCodePoints(text) !== maxWidth);
    return [spaced, isRagged ? verbatim : trimmed];
  }
  if (!isSpaceFloor) return [trimmed];

  let ambiguity: string | undefined;
  if (indent === 0) ambiguity = describeAmbiguousWhitespace(rows, maxWidth, isWall);
  else if (nonBlankLines[0].text.includes(" ")) ambiguity = "every row begins with a space";
  if (!ambiguity) return [trimmed];
  throw new GridSearchError(
    `${ambiguity}, in a map where space is floor: add --input-format chars to ignore that whitespace, or --input-format maze if it is floor too`,
  );
}

/** Returns a test for the standard wall characters and `firstCharacter`, with which a map may draw its border instead. */
function createWallPredicate(firstCharacter: string): WallPredicate {
  return (character = "") =>
    isWallCharacter(character) ?? (character === firstCharacter && !/\d/.test(character) && !isMarkerLetter(character));
}

/** Returns whether at least half of the floor characters in `text` are spaces. */
function isSpaceMainFloor(text: string, isWall: WallPredicate): boolean {
  const countOccurrences = (character: string): number => text.split(character).length - 1;
  const floorCharacters = [...new Set(text)].filter((character) => !isWall(character) && !isMarkerLetter(character));
  const floorCount = floorCharacters.reduce((sum, character) => sum + countOccurrences(character), 0);
  return 2 * countOccurrences(" ") >= floorCount;
}

/** Returns whether every second character of `texts` is a space, as in `# . #`. */
function hasAlternatingSpaces(texts: readonly string[]): boolean {
  return texts.some((text) => /\S \S \S/.test(text)) && texts.every((text) => /^(. )*.?$/u.test(text));
}

/** Reads every character from the first non-blank line to the last as a cell, including all whitespace. */
function readVerbatim(file: TextFile): ParsedRaster {
  const lines = file.lines.map((line) => ({ ...line, text: line.raw }));
  return readCharacters(file, lines.slice(lines.findIndex(isNonBlank), lines.findLastIndex(isNonBlank) + 1), 0);
}

/**
 * Describes whitespace in `rows` that may be either floor or formatting: uniform padding on an open right side, or a
 * blank line between two rows that are not walled on both sides. Returns undefined if there is none.
 */
function describeAmbiguousWhitespace(
  rows: readonly Line[],
  maxWidth: number,
  isWall: WallPredicate,
): string | undefined {
  const hasRightWall = rows.map(({ text }) => countCodePoints(text) === maxWidth && isWall([...text.slice(-2)].at(-1)));
  const paddedWidth = countCodePoints(rows[0].raw);
  const isUniformlyPadded = paddedWidth > maxWidth && rows.every(({ raw }) => countCodePoints(raw) === paddedWidth);
  if (isUniformlyPadded && 2 * hasRightWall.filter(Boolean).length < rows.length) {
    return "every row ends with a space, and no wall closes that side";
  }
  const hasSideWalls = (row: number): boolean => hasRightWall[row] && isWall([...rows[row].text.slice(0, 2)][0]);
  const rowAboveBlank = rows.find(
    ({ number }, row) => rows[row + 1]?.number > number + 1 && !hasSideWalls(row) && !hasSideWalls(row + 1),
  );
  return rowAboveBlank ? `line ${rowAboveBlank.number + 1} is blank` : undefined;
}

function listAlphanumerics(text: string): string[] {
  return text.match(/[\p{L}\d]/gu) ?? [];
}

/**
 * Throws if the sampled `lines` or the file's `lastLine` include a heading or a note: words or numbers that are not
 * part of the grid. `allowsShortRows` means that a row may omit trailing floor.
 */
function validateNoAnnotations(lines: readonly Line[], lastLine: Line, allowsShortRows: boolean): void {
  // Lines that are mostly symbols show which letters and digits are cells.
  const gridText = lines
    .map(({ text }) => text.replaceAll(" ", ""))
    .filter((text) => 2 * listAlphanumerics(text).length < text.length)
    .join("");
  const width = findWeightedMode(lines, ({ text }) => text.length);
  const [firstLine] = lines;

  function isRow({ number, text }: Line): boolean {
    const isInterior = number > firstLine.number && number < lastLine.number;
    const isWalled = text.length === width && isSolidCharacter(text[0]) && isSolidCharacter(text[width - 1]);
    if (isInterior && isWalled) return true;
    const unknownCount = listAlphanumerics(text).filter(
      (character) => !gridText.includes(character) && !isMarkerLetter(character),
    ).length;
    const isProse =
      unknownCount > 1 &&
      /\p{L}{3}| |\d[x,]\d/u.test(text) &&
      2 * unknownCount > text.replaceAll(" ", "").length &&
      !/^\d+$|^(.)\1*$/.test(text);
    if (isProse && gridText !== "") return false;
    return text.length === width || (allowsShortRows && unknownCount === 0);
  }

  const hasHeading = !isRow(firstLine) && (/[\p{L}\d]/u.test(firstLine.text) || lines.length > 2);
  if (hasHeading && !firstLine.text.startsWith(" ")) validateNoHeading(lines, isRow, "maze");

  const note = [...lines, { ...lastLine, text: lastLine.text.slice(0, MAX_SAMPLED_LINE_LENGTH) }].find(
    (line) => !isRow(line) && (allowsShortRows || line.text.length === width || /^\d+ \d+$/.test(line.text)),
  );
  if (note) {
    throw createLineError(
      note,
      "looks like a note or a second grid's size, not a row; remove it, or add --input-format maze if it is one",
    );
  }
}
