import type { CellValue } from "../../grid/cell-values.ts";
import { MAX_COST } from "../../grid/grid.ts";
import { isValueRange, type ValueSelector } from "../../grid/value-selector.ts";
import { formatCellValue } from "../../util/number-format.ts";
import type { ParsedRaster } from "../parsed-raster.ts";
import { BLANK_VALUE, isInvisible, isOneCharacter } from "../text/values.ts";
import {
  type ClassificationOptions,
  hasQuantitativeValues,
  isArrow,
  isHeight,
  isKeyOrDoor,
  isWallCharacter,
  listRuleSelectors,
} from "./classification-options.ts";
import { inferDefaultWalls } from "./default-walls.ts";
import { type EndpointMarkers, findMarkers } from "./markers.ts";
import { findOmittedWalls } from "./omitted-walls.ts";
import { computeMatchSpecificity, EXACT_MATCH, matchesAnySelector, matchesSelector } from "./selectors.ts";
import type { ValueHistogram } from "./value-histogram.ts";

export const WALL_COST = Infinity;
/** The classification of a number that is its cell's cost. */
export const VALUE_AS_COST = -1;
/** The classification of a value that has no default and that no option selects. */
export const UNCLASSIFIED = "has no meaning";

/** The cost of entering a cell, `WALL_COST` or `VALUE_AS_COST`. A string is an error message without its subject. */
export type CellClassification = number | string;

/** Classifies the values of one raster under one set of options. */
export interface ValueClassifier {
  classify(value: CellValue): CellClassification;
  readonly markers: EndpointMarkers;
  /** Default walls that --walls omits. They are `UNCLASSIFIED`. */
  readonly omittedWalls: readonly CellValue[];
  /** The remedy to suggest when an endpoint is on a default wall. */
  readonly wallHint?: string;
}

/** A classifier, with the arguments that it was created from. */
export interface ClassificationContext {
  readonly raster: ParsedRaster;
  readonly histogram: ValueHistogram;
  readonly options: ClassificationOptions;
  readonly classifier: ValueClassifier;
}

export function createValueClassifier(
  raster: ParsedRaster,
  histogram: ValueHistogram,
  options: ClassificationOptions,
): ValueClassifier {
  const { walls, open, costs, endpoints, hasWeights, hasHeights, requiresSameValue } = options;
  const { noDataValues = [] } = raster;
  const defaults = inferDefaultWalls(raster, histogram, options);
  const markers: EndpointMarkers =
    raster.formatDefaults || requiresSameValue ? { letters: [] } : findMarkers(histogram, options);
  const usesTextDefaults = !raster.formatDefaults && !raster.thinWalls && !requiresSameValue && !hasHeights;
  const omittedWalls = usesTextDefaults ? findOmittedWalls(histogram, options, defaults, markers) : [];

  const specialSelectors = [...costs.keys(), ...endpoints, ...listRuleSelectors(options)];
  const openSelectors = [...open, ...specialSelectors];
  const isNoData = (value: CellValue): boolean => matchesAnySelector(noDataValues, value);
  const isInverted =
    !hasQuantitativeValues(options) &&
    defaults.floorValues.length > 0 &&
    defaults.floorValues.every((value) => matchesAnySelector(walls, value));
  // --open lists every open value, unless --walls is given too or --open selects only no-data values.
  const isOpenListComplete =
    walls.size === 0 && [...open].some((selector) => isValueRange(selector) || !isNoData(selector));

  function classify(value: CellValue): CellClassification {
    const classification = classifyIgnoringHeight(value);
    const isValidForHeights = classification === WALL_COST || isHeight(options, value) || isArrow(options, value);
    if (!hasHeights || isValidForHeights) return classification;
    if (isWallCharacter(value) || value === Infinity) return WALL_COST;
    if (classification === UNCLASSIFIED && value === BLANK_VALUE) return UNCLASSIFIED;
    return "has no height; if it cannot be entered, name it in --walls";
  }

  /** Applies the rules in order of precedence: selectors, the format's no-data values, markers, and defaults. */
  function classifyIgnoringHeight(value: CellValue): CellClassification {
    if (computeMatchSpecificity(openSelectors, value) === EXACT_MATCH) return classifyOpenValue(value);
    if (matchesAnySelector(walls, value)) return WALL_COST;
    if (openSelectors.some((selector) => opensValue(selector, value))) return classifyOpenValue(value);
    if (isKeyOrDoor(options, histogram, value)) return 1;
    if (!requiresSameValue && isNoData(value)) return WALL_COST;
    if (value === markers.start || value === markers.target || isArrow(options, value)) return 1;
    if (markers.letters.includes(value)) return hasHeights ? 1 : getFloorCost();
    return requiresSelector(value) ? UNCLASSIFIED : classifyByDefault(value);
  }

  /** A range without a lower bound does not open a no-data value such as -9999. */
  function opensValue(selector: ValueSelector, value: CellValue): boolean {
    const isUnboundedBelow = isValueRange(selector) && selector.min === -Infinity;
    return matchesSelector(selector, value) && !(isUnboundedBelow && isNoData(value));
  }

  /** Returns whether `value` is probably a parsing artifact (a blank, a word or an invisible character). */
  function requiresSelector(value: CellValue): boolean {
    if (value === BLANK_VALUE) return !isBlankFloor();
    return typeof value === "string" && !requiresSameValue && (!isOneCharacter(value) || isInvisible(value));
  }

  /** Classifies a value that no selector matches. --open, the quantitative options and --walls replace `defaults`. */
  function classifyByDefault(value: CellValue): CellClassification {
    if (isOpenListComplete) return WALL_COST;
    const isQuantity = requiresSameValue || isHeight(options, value) || (hasWeights && typeof value === "number");
    if (isQuantity) return classifyOpenValue(value);
    if (omittedWalls.includes(value)) return UNCLASSIFIED;
    if (walls.size > 0 && open.size === 0 && !Number.isNaN(value)) {
      return defaults.isAlwaysWall(value) && !isInverted ? WALL_COST : 1;
    }
    if (value === BLANK_VALUE) return 1;
    const isWall = defaults.isWall(value);
    if (isWall === undefined) return UNCLASSIFIED;
    return isWall ? WALL_COST : 1;
  }

  function classifyOpenValue(value: CellValue): CellClassification {
    const cost = costs.get(value) ?? [...costs].findLast(([selector]) => matchesSelector(selector, value))?.[1];
    return cost ?? (typeof value === "number" && hasWeights ? classifyWeight(value) : 1);
  }

  /** Returns the cost of ordinary floor, which an unused marker also has. */
  function getFloorCost(): number {
    const selectors = [...open, ...costs.keys()];
    const floorValue = [".", " ", 0, BLANK_VALUE].find((value) => matchesAnySelector(selectors, value));
    if (floorValue !== undefined) return costs.get(floorValue) ?? 1;
    return isOpenListComplete ? WALL_COST : 1;
  }

  /** Returns whether blank cells are floor, as they are in a table that has no other ordinary floor. */
  function isBlankFloor(): boolean {
    return !hasHeights && histogram.countCells(isOrdinaryFloor) === 0;
  }

  /** Returns whether `value` is open, and is `0`, `.`, or a nonblank value that has no cost option and no role. */
  function isOrdinaryFloor(value: CellValue): boolean {
    if (value === BLANK_VALUE) return false;
    const isSpecial =
      matchesAnySelector([...specialSelectors, ...markers.letters], value) || isKeyOrDoor(options, histogram, value);
    if (isSpecial && value !== 0 && value !== ".") return false;
    const classification = classifyIgnoringHeight(value);
    return typeof classification === "number" && classification !== WALL_COST;
  }

  return { classify, markers, omittedWalls, wallHint: walls.size + open.size === 0 ? defaults.wallHint : undefined };
}

/** Classifies a number under --weights. */
function classifyWeight(weight: number): CellClassification {
  if (weight === 0) return "as a weight is a wall to some tools and free to others; add --walls 0 or --cost 0=0";
  if (weight === Infinity) return WALL_COST;
  if (weight > 0 && weight <= MAX_COST) return VALUE_AS_COST;
  const reason = weight > 0 ? "is above the limit of 1e15 for a cost" : "cannot be a cost";
  return `${reason}; if it marks a wall, add --walls=${formatCellValue(weight)}`;
}
