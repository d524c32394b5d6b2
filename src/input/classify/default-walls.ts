// Infers which values of a map are walls when no option selects them.

import { type CellValue, getCellValue } from "../../grid/cell-values.ts";
import { computeBorderFraction } from "../../grid/grid.ts";
import type { FormatDefaults, ParsedRaster } from "../parsed-raster.ts";
import { BLANK_VALUE } from "../text/values.ts";
import {
  type ClassificationOptions,
  hasQuantitativeValues,
  isArrow,
  isHeight,
  isMarkerLetter,
  isSelected,
  isSolidCharacter,
  isWallCharacter,
  listRuleSelectors,
} from "./classification-options.ts";
import { matchesAnySelector } from "./selectors.ts";
import type { ValueHistogram } from "./value-histogram.ts";

const LINE_CHARACTERS: readonly CellValue[] = ["+", "-", "|"];
const BINARY_DEFAULTS: FormatDefaults = { walls: [1], floor: [0], wallHint: "add --walls 0 if 1 is floor in this map" };
const THIN_WALL_DEFAULTS: FormatDefaults = { walls: [], floor: [" "] };

export interface DefaultWalls {
  /** Returns true for a wall, false for floor, and undefined if `value` has no default. */
  isWall(value: CellValue): boolean | undefined;
  /** Returns whether `value` remains a wall when --walls omits it. */
  isAlwaysWall(value: CellValue): boolean;
  /** If --walls selects all of these values, the map is inverted. */
  readonly floorValues: readonly CellValue[];
  /** The remedy to suggest when an endpoint is on a default wall. */
  readonly wallHint?: string;
}

/** Returns the defaults of the raster's format if it has any, otherwise those for a map of numbers or of characters. */
export function inferDefaultWalls(
  raster: ParsedRaster,
  histogram: ValueHistogram,
  options: ClassificationOptions,
): DefaultWalls {
  const floorCharacters = histogram.bins.map(({ value }) => value).filter((value) => isWallCharacter(value) === false);
  if (raster.formatDefaults) return convertFormatDefaults(raster.formatDefaults, floorCharacters);
  if (raster.thinWalls) return convertFormatDefaults(THIN_WALL_DEFAULTS, floorCharacters);

  const mayHaveBorderWalls = floorCharacters.length > 0 && !options.requiresSameValue;
  const borderWalls = mayHaveBorderWalls ? findBorderWalls(raster, histogram, options) : [];
  if (borderWalls.length === 0 && !hasQuantitativeValues(options) && isMostlyNumeric(histogram, options)) {
    return convertFormatDefaults(BINARY_DEFAULTS, floorCharacters);
  }

  const hasAmbiguousLines = borderWalls.length === 0 && mayLinesBeFloor(histogram, floorCharacters);
  return {
    isWall(value: CellValue): boolean | undefined {
      if (hasAmbiguousLines && LINE_CHARACTERS.includes(value)) return undefined;
      return borderWalls.includes(value) || isWallCharacter(value);
    },
    // Another symbol along the border may be passable terrain, such as the water around an island.
    isAlwaysWall: (value) =>
      isSolidCharacter(value) || (borderWalls.includes(value) && /^[%*X+|-]$/.test(String(value))),
    floorValues: floorCharacters,
  };
}

function convertFormatDefaults(defaults: FormatDefaults, floorCharacters: readonly CellValue[]): DefaultWalls {
  const { walls, floor, invertingValue, wallHint } = defaults;
  return {
    isWall(value: CellValue): boolean | undefined {
      if (matchesAnySelector(walls, value) || (defaults === BINARY_DEFAULTS && isSolidCharacter(value))) return true;
      return matchesAnySelector(floor, value) ? false : undefined;
    },
    isAlwaysWall: (value) =>
      isSolidCharacter(value) || (invertingValue !== undefined && matchesAnySelector(walls, value)),
    floorValues: invertingValue === undefined ? floorCharacters : [invertingValue],
    wallHint,
  };
}

/** Returns whether more cells hold numbers, other than waypoints and portals, than wall and floor characters. */
function isMostlyNumeric(histogram: ValueHistogram, options: ClassificationOptions): boolean {
  const ruleSelectors = listRuleSelectors(options);
  const numberCount = histogram.countCells(
    (value) => typeof value === "number" && !matchesAnySelector(ruleSelectors, value),
  );
  return numberCount > histogram.countCells((value) => isWallCharacter(value) !== undefined);
}

/** Returns whether the map has other wall characters, and `+ - |` are more frequent than `floorCharacters`. */
function mayLinesBeFloor(histogram: ValueHistogram, floorCharacters: readonly CellValue[]): boolean {
  const values = histogram.bins.map(({ value }) => value);
  const hasOtherWalls = values.some(
    (value) => isSolidCharacter(value) || value === "%" || (value === "X" && !values.includes("|")),
  );
  const lineCount = histogram.countCells((value) => LINE_CHARACTERS.includes(value));
  const floorCount = histogram.countCells((value) => floorCharacters.includes(value) || value === BLANK_VALUE);
  return hasOtherWalls && lineCount > floorCount;
}

/**
 * Returns the values that are walls because they form the border: `+ - |`, or one symbol in a map with no other wall.
 */
function findBorderWalls(
  raster: ParsedRaster,
  histogram: ValueHistogram,
  options: ClassificationOptions,
): readonly CellValue[] {
  const values = histogram.bins.map(({ value }) => value);
  const measureBorderFraction = (predicate: (value: CellValue) => boolean): number =>
    computeBorderFraction(raster, (cell) => predicate(getCellValue(raster, cell)));
  const hasLines = values.includes("-") && values.includes("|");
  if (hasLines && measureBorderFraction((value) => LINE_CHARACTERS.includes(value)) > 0.5) return LINE_CHARACTERS;
  if (Math.min(raster.rows, raster.cols) < 3) return [];

  function mayBeOnlyWall(symbol: CellValue): boolean {
    const otherValues = values.filter((value) => value !== symbol);
    if (typeof symbol === "number") {
      if (hasQuantitativeValues(options) || otherValues.some((value) => typeof value === "number")) return false;
    }
    if (!/^[^. SE]$/u.test(String(symbol)) || isArrow(options, symbol) || isHeight(options, symbol)) return false;
    return !otherValues.some(isWallCharacter);
  }
  const mayBeOpening = (value: CellValue): boolean =>
    isWallCharacter(value) === false ||
    isMarkerLetter(value) ||
    isSelected(options, value) ||
    histogram.countCells(value) === 1;
  const formsBorder = (symbol: CellValue): boolean =>
    measureBorderFraction((value) => value === symbol) > 0.5 &&
    measureBorderFraction((value) => value === symbol || mayBeOpening(value)) === 1;

  const cornerValues = [0, raster.cols - 1, raster.codes.length - 1].map((cell) => getCellValue(raster, cell));
  const wallSymbol = cornerValues.find((symbol) => mayBeOnlyWall(symbol) && formsBorder(symbol));
  return wallSymbol === undefined ? [] : [wallSymbol];
}
