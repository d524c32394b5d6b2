// Detects thin-walled mazes from their first lines. The reader validates the remaining lines.

import type { WallStyle } from "../readers/thin-walled-maze.ts";
import { getSampleText, isNonBlank, MAX_SAMPLED_LINE_LENGTH, sampleLines, type TextFile } from "../text/lines.ts";

const SAMPLED_LINE_COUNT = 120;

/** The usual first three lines of a lattice: posts and dashes, or dashes alone; a line with a bar; a line without one. */
const LATTICE_START = /^\s*(?:[+o]|(?=-+ ))[-+o \w.]*-[-+o \w.]*\n(?=[^\n]*\|)[^\n]*\n(?![^\n]*\|)/;
const UNDERSCORES_START = /^\s*[_.][ _.]*_[^\n|]*\n[^\n]*\|/;
/** Two or more posts, with dashes or an opening between each pair. */
const POST_LINE = /^\s*([+o])(?:(?:-+|[ .A-Z]+)\1)+[- .A-Z]*$/;

/** Returns the style in which `file` draws walls between its cells, or null if it is not a thin-walled maze. */
export function detectWallStyle(file: TextFile): WallStyle | null {
  const firstIndex = file.lines.findIndex(isNonBlank);
  const endIndex = Math.min(firstIndex + SAMPLED_LINE_COUNT, file.lines.findLastIndex(isNonBlank) + 1);
  const lines = file.lines.slice(firstIndex, endIndex).map(({ text }) => text.slice(0, MAX_SAMPLED_LINE_LENGTH));
  const start = getSampleText(file);
  if (UNDERSCORES_START.test(start)) return "underscores";
  if (LATTICE_START.test(start) || LATTICE_START.test(`${lines.join("\n")}\n`)) {
    return /^\s*[+o]/.test(start) ? "posts" : "dashes";
  }

  // In a small maze, border openings can remove every dash from the first line or every bar from the second.
  if (hasAlternatingPosts(lines)) return "posts";
  if (hasAlternatingDashes(lines)) return "dashes";
  return hasOnlyUnderscoreWalls(sampleLines(file).map(({ text }) => text)) ? "underscores" : null;
}

/** Returns whether lines of posts alternate with lines of cells, which may be blank, and there is at least one wall. */
function hasAlternatingPosts(lines: readonly string[]): boolean {
  if (!POST_LINE.test(lines[0])) return false;
  const cellLinePattern = lines.some((line) => line.includes("|")) ? /^[^-+#]*$/ : /^[ A-Z]*$/;
  let previousKind = "";
  for (const line of lines) {
    let kind = "cells";
    if (POST_LINE.test(line)) kind = "posts";
    else if (!cellLinePattern.test(line)) return false;
    else if (line === "") kind = "blank";
    if (kind === previousKind && kind !== "blank") return false;
    previousKind = kind;
  }
  return lines.length > 2 && lines.some((line) => /[-|]/.test(line));
}

/** Returns whether dashes and bars are the only walls, lie on alternate lines, and never share a column. */
function hasAlternatingDashes(lines: readonly string[]): boolean {
  if (lines.length < 2 || !lines.every((line) => /^[-| .\dA-Z]*$/.test(line))) return false;
  const firstDashIndex = lines.findIndex((line) => line.includes("-"));
  const wallParity = firstDashIndex < 0 ? 1 : firstDashIndex % 2;
  const wallLines = lines.filter((_, index) => index % 2 === wallParity);
  const cellLines = lines.filter((_, index) => index % 2 !== wallParity);
  if (wallLines.some((line) => /[|.\d]/.test(line)) || cellLines.some((line) => line.includes("-"))) return false;

  const barColumns = cellLines.flatMap((line) => [...line.matchAll(/\|/g)].map(({ index }) => index));
  if (barColumns.length === 0) return lines.every((line) => /^( +-+)*$/.test(line));
  if (firstDashIndex < 0 && wallLines.some(Boolean)) return false;
  return [...new Set(barColumns)].every((column) => wallLines.every((line) => (line[column] ?? " ") === " "));
}

/** Returns whether underscores and bars are the only walls, and spaces the only floor. */
function hasOnlyUnderscoreWalls(lines: readonly string[]): boolean {
  const isCorridor = /^ *\| +\|$/.test(lines[0]) && lines.every((line) => line === lines[0]);
  if (isCorridor || lines.every((line) => /^ *\|(_\|?)*$/.test(line))) return true;
  const text = lines.join("");
  return (
    /^[_| SE]+$/.test(text) &&
    text.includes("_") &&
    /[^ ] +[^ ]|^ /.test(text) &&
    (text.includes("|") || !/[SE]/.test(text))
  );
}
