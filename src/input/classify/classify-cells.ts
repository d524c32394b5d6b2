import { getCellValue, OVERFLOW_CODE } from "../../grid/cell-values.ts";
import type { GeoTransform } from "../../grid/grid.ts";
import { getSelectorText, isValueRange, type ValueSelector } from "../../grid/value-selector.ts";
import type { CellSet, EndpointMarker, GridMap } from "../../problem/grid-map.ts";
import { findLowestSetBit } from "../../util/bitset.ts";
import { GridSearchError, quoteValue } from "../../util/errors.ts";
import { modulo } from "../../util/modulo.ts";
import type { ParsedRaster } from "../parsed-raster.ts";
import { BLANK_VALUE, isOneCharacter } from "../text/values.ts";
import { createClassificationError, UnclassifiedValueError } from "./classification-error.ts";
import {
  type ClassificationOptions,
  hasQuantitativeValues,
  listRuleSelectors,
  listSelectors,
} from "./classification-options.ts";
import { buildGrid } from "./grid-builder.ts";
import { findUniqueCharacters } from "./markers.ts";
import { matchesSelector } from "./selectors.ts";
import { type ClassificationContext, createValueClassifier, VALUE_AS_COST, WALL_COST } from "./value-classifier.ts";
import { FIRST_OVERFLOW_BIN, type ValueBin, ValueHistogram } from "./value-histogram.ts";

const MAX_LISTED_SELECTORS = 8;

/**
 * Converts the values of `raster` to walls, costs and markers. Overwrites the arrays of a raster that is not borrowed.
 */
export function classifyCells(raster: ParsedRaster, options: ClassificationOptions): GridMap {
  const { formatDefaults, noDataValues = [], borderOpenings } = raster;
  const defaultWalls = formatDefaults?.walls ?? (hasQuantitativeValues(options) ? [] : [1]);
  const histogram = new ValueHistogram(raster, [...listSelectors(options), ...noDataValues, ...defaultWalls]);
  const classifier = createValueClassifier(raster, histogram, options);
  const warnings = validateSelectors(raster, histogram, options);
  const geoTransform = options.usesWorldUnits ? resolveWorldTransform(raster) : undefined;
  const costByBin = computeBinCosts({ raster, histogram, options, classifier });
  validateEndpointSelectors(histogram, options);

  // These fields read the raster's cells, so they are computed before `buildGrid` overwrites them.
  const { markers } = classifier;
  const ruleSelectors = listRuleSelectors(options);
  const uniqueCharacters = formatDefaults ? [] : findUniqueCharacters(histogram, options, markers);
  const endpointFields: Omit<GridMap, "grid"> = {
    start: createLetterMarker(raster, markers.start),
    target: createLetterMarker(raster, markers.target),
    cellsBySelector: new Map(
      [...options.endpoints, ...ruleSelectors].map((selector) => [selector, findMatchingCells(raster, selector)]),
    ),
    borderOpenings: borderOpenings === "border" && options.hasHeights ? undefined : borderOpenings,
    hasNumericBorder: borderOpenings === "border" && !formatDefaults && typeof getCellValue(raster, 0) === "number",
    endpointCandidates: uniqueCharacters.map((character) => ({
      character,
      isWall: classifier.classify(character) === WALL_COST,
    })),
    overriddenMarkers: markers.overridden,
  };

  const { hasHeights, hasArrows, requiresSameValue, hasKeys } = options;
  const shouldKeepValues = hasHeights || hasArrows || requiresSameValue || hasKeys || ruleSelectors.length > 0;
  const grid = buildGrid(raster, histogram, costByBin, geoTransform?.cellSize ?? 1, shouldKeepValues);
  return {
    grid: { ...grid, geoTransform, thinWalls: raster.thinWalls },
    ...endpointFields,
    wallHint: classifier.wallHint,
    warnings,
    sourceImage: raster.sourceImage,
    keyedEndpoints: raster.keyedEndpoints,
    getGeoTransform: raster.getGeoTransform,
  };
}

/** Returns the geotransform for --world. Throws unless `raster` has square cells with a size in units of length. */
function resolveWorldTransform(raster: ParsedRaster): GeoTransform {
  if (!raster.getGeoTransform) {
    throw new GridSearchError(
      "--world is for a ROS map, an ESRI grid or a GeoTIFF, and this map has no units; omit it, and give ROW,COL",
    );
  }
  const geoTransform = raster.getGeoTransform();
  if (geoTransform.units === "degrees") {
    throw new GridSearchError(
      `--world needs lengths, and this raster is in degrees; project it, as in: gdalwarp -t_srs ${getUtmCode(geoTransform, raster)} FILE map.tif`,
    );
  }
  if (geoTransform.units === "suspected degrees") {
    throw new GridSearchError(
      `--world needs lengths, and a cell size of ${geoTransform.cellSize} with no coordinate system may be degrees; project it with gdalwarp -s_srs EPSG:4326 -t_srs ${getUtmCode(geoTransform, raster)} FILE map.tif, or declare lengths in a .prj file that holds LOCAL_CS["meters"]`,
    );
  }
  if (geoTransform.cellHeight) {
    throw new GridSearchError("--world needs square cells; resample the map with gdalwarp -tr, or omit --world");
  }
  return geoTransform;
}

/** Returns the cost by bin ID. Only an overflow bin has `VALUE_AS_COST`. Throws if a value cannot be classified. */
function computeBinCosts(context: ClassificationContext): Float64Array {
  const { histogram, classifier } = context;
  const costByBin = new Float64Array(Math.max(FIRST_OVERFLOW_BIN, ...histogram.bins.map(({ id }) => id + 1)));
  const invalidBins: ValueBin[] = [];
  for (const bin of histogram.bins) {
    const classification = classifier.classify(bin.value);
    if (typeof classification === "string") invalidBins.push(bin);
    else if (classification === VALUE_AS_COST && bin.id < FIRST_OVERFLOW_BIN) costByBin[bin.id] = Number(bin.value);
    else costByBin[bin.id] = classification;
  }
  if (invalidBins.length > 0) throw createClassificationError(context, invalidBins);
  return costByBin;
}

/** Throws if `options` cannot apply to `raster`. Returns a warning for each option that matches no cell. */
function validateSelectors(raster: ParsedRaster, histogram: ValueHistogram, options: ClassificationOptions): string[] {
  if (options.hasWeights && !histogram.bins.some(({ value }) => typeof value === "number")) {
    throw new UnclassifiedValueError(
      "--weights reads numbers as costs, and this map has none; set the costs of its characters with --cost V=N",
    );
  }
  if (raster.separator === "," && listSelectors(options).includes(",")) {
    throw new GridSearchError(
      "an option names the comma, which separates this map's cells; add --input-format chars if it is a cell",
    );
  }
  const selectorsByFlag = {
    "--walls": [...options.walls],
    "--open": [...options.open],
    "--cost": [...options.costs.keys()],
    "--portals": options.portals ?? [],
  };
  const warnings: string[] = [];
  for (const [flag, selectors] of Object.entries(selectorsByFlag)) {
    const unmatchedSelectors = selectors.filter((selector) => histogram.countCells(selector) === 0);
    // An unmatched word is probably a list without commas: `--walls '#X'` for `--walls '#,X'`.
    const word = unmatchedSelectors.find(isWord);
    if (word) {
      throw new UnclassifiedValueError(
        `no cell holds ${quoteSelector(word)}; separate values with commas, as in --walls '#,X'`,
      );
    }
    if (selectors.length > 0 && unmatchedSelectors.length === selectors.length) {
      const selectorList = selectors.slice(0, MAX_LISTED_SELECTORS).map(quoteSelector).join(" or ");
      warnings.push(`no cell holds ${selectorList}, which ${flag} names`);
    }
  }
  return warnings;
}

/** Throws if a selector of --from, --to or --visit matches no cell. */
function validateEndpointSelectors(histogram: ValueHistogram, { endpoints, visits = [] }: ClassificationOptions): void {
  const unmatchedSelector = [...endpoints, ...visits].find((selector) => histogram.countCells(selector) === 0);
  if (unmatchedSelector === undefined) return;
  throw new UnclassifiedValueError(
    `no cell holds ${quoteSelector(unmatchedSelector)}; give a value that is in the map, or ROW,COL`,
  );
}

function isWord(selector: ValueSelector): boolean {
  return typeof selector === "string" && selector !== BLANK_VALUE && !isOneCharacter(selector);
}

function quoteSelector(selector: ValueSelector): string {
  return quoteValue(getSelectorText(selector));
}

function createLetterMarker(raster: ParsedRaster, letter: string | undefined): EndpointMarker | undefined {
  return letter ? { label: letter, cells: findMatchingCells(raster, letter) } : undefined;
}

/**
 * Returns the cells that match `selector`. They are stored as a bitset, which stays valid if the raster is overwritten.
 */
function findMatchingCells({ codes, palette, overflowValues }: ParsedRaster, selector: ValueSelector): CellSet {
  const isMatchByCode = Uint8Array.from(palette, (value) => (matchesSelector(selector, value) ? 1 : 0));
  // If a single code matches, the bitset spans only the cells from its first to its last occurrence.
  const singleCode = overflowValues || isValueRange(selector) ? -1 : isMatchByCode.indexOf(1);
  const hasSingleCode = singleCode >= 0 && codes.includes(singleCode);
  const firstCell = hasSingleCode ? codes.indexOf(singleCode) : 0;
  const lastCell = hasSingleCode ? codes.lastIndexOf(singleCode) : codes.length - 1;
  const words = new Int32Array(((lastCell - firstCell) >> 5) + 1);
  for (let cell = firstCell; cell <= lastCell; cell++) {
    const isMatch =
      overflowValues && codes[cell] === OVERFLOW_CODE
        ? matchesSelector(selector, overflowValues[cell])
        : isMatchByCode[codes[cell]];
    if (isMatch) words[(cell - firstCell) >> 5] |= 1 << (cell - firstCell);
  }
  return (callback) => {
    for (let wordIndex = 0; wordIndex < words.length; wordIndex++) {
      for (let bits = words[wordIndex]; bits; bits &= bits - 1) {
        callback(firstCell + 32 * wordIndex + findLowestSetBit(bits));
      }
    }
  };
}

/** Returns the EPSG code of the WGS 84 UTM zone that holds the center of a raster whose coordinates are degrees. */
function getUtmCode({ x, y, cellSize, cellHeight = cellSize }: GeoTransform, { rows, cols }: ParsedRaster): string {
  const longitude = x + (cols * cellSize) / 2;
  const latitude = y + (rows * cellHeight) / 2;
  const zone = Math.floor(modulo(longitude + 180, 360) / 6) + 1;
  return `EPSG:${(latitude >= 0 ? 32600 : 32700) + zone}`;
}
