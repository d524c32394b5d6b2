import { validateGridSize } from "../../grid/grid.ts";
import { GridSearchError } from "../../util/errors.ts";
import type { FormatDefaults, ParsedRaster } from "../parsed-raster.ts";
import { createLineError, isNonBlank, joinLines, type Line, type TextFile } from "../text/lines.ts";
import { readCharacters, validateEqualWidths } from "./characters.ts";

const MOVINGAI_DEFAULTS: FormatDefaults = { walls: [..."@OTW"], floor: [...".GS"], invertingValue: "." };

const HEADER_LINE = /^\s*(type\s|(height|width)\s+\d+$)/;

/** Reads a MovingAI benchmark map: `type`, `height` and `width` lines, a `map` line, then one character per cell. */
export function readMovingAi(file: TextFile): ParsedRaster {
  const lines = file.lines.filter(isNonBlank);
  const mapLineIndex = lines.findIndex(({ text }) => !HEADER_LINE.test(text));
  if (lines[mapLineIndex]?.text.trim() !== "map") {
    // An index of -1 reports the last line.
    throw createLineError(
      lines.at(mapLineIndex) as Line,
      'is where a MovingAI header should end with "map"; correct it',
    );
  }
  const headerText = joinLines(lines.slice(0, mapLineIndex));
  const rows = Number(/height\s+(\d+)/.exec(headerText)?.[1]);
  const cols = Number(/width\s+(\d+)/.exec(headerText)?.[1]);
  if (Number.isNaN(rows) || Number.isNaN(cols)) {
    throw new GridSearchError("the MovingAI header needs a height line and a width line");
  }
  validateGridSize(rows, cols);

  const bodyLines = lines.slice(mapLineIndex + 1);
  validateEqualWidths(bodyLines);
  const raster = readCharacters(file, bodyLines);
  if (raster.rows !== rows || raster.cols !== cols) {
    throw new GridSearchError(
      `the header says height ${rows} and width ${cols}, but the map is ${raster.rows} x ${raster.cols}; correct the header or the map`,
    );
  }
  return { ...raster, borderOpenings: undefined, formatDefaults: MOVINGAI_DEFAULTS };
}
