// Converts the decoded pixels of any image format to a map.

import type { Position } from "../../grid/position.ts";
import { createValueRange, type ValueSelector } from "../../grid/value-selector.ts";
import type { GridMap } from "../../problem/grid-map.ts";
import { GridSearchError } from "../../util/errors.ts";
import { modulo } from "../../util/modulo.ts";
import { type ClassificationOptions, hasQuantitativeValues } from "../classify/classification-options.ts";
import { classifyCells } from "../classify/classify-cells.ts";
import type { MapFile } from "../map-file.ts";
import { createNumericRaster, type FormatDefaults } from "../parsed-raster.ts";
import { analyzeImage } from "./analyze-image.ts";
import { computeGrayLevels, createSourceImage, type Pixels, ROS_UNKNOWN_GRAY, sampleValues } from "./pixels.ts";
import { classifyWithoutThinStrokes } from "./thin-strokes.ts";

/** The gray level of free space in a ROS occupancy grid. */
const ROS_FREE_GRAY = 254;

/**
 * Returns the map of the image `mapFile`. `endpointPositions` are the coordinates given as endpoints. `readPixels`
 * decodes the file; the map calls it again when it needs the pixels, instead of retaining them.
 */
export async function loadImageMap(
  mapFile: MapFile,
  options: ClassificationOptions,
  endpointPositions: readonly Position[],
  readPixels: () => Promise<Pixels>,
): Promise<GridMap> {
  const { minWallWidth } = options;
  if (minWallWidth !== undefined && hasQuantitativeValues(options)) {
    throw new GridSearchError(
      "--min-wall-width needs an image of walls and floor, but --weights, --climb and --same read its pixels as numbers; omit it",
    );
  }
  const classifyImage = (pixels: Pixels): GridMap =>
    classifyPixels(pixels, mapFile, options, endpointPositions, readPixels);
  if (minWallWidth === 1) return classifyImage(await readPixels());
  if (minWallWidth !== undefined) return classifyWithoutThinStrokes(await readPixels(), minWallWidth, classifyImage);

  const map = classifyImage(await readPixels());
  // Only a drawing or photo requires explicit endpoints. A map of one pixel per cell has no strokes.
  if (!map.requiresExplicitEndpoints) return map;
  return {
    ...map,
    reloadWithMinWallWidth: (width) =>
      loadImageMap(mapFile, { ...options, minWallWidth: width }, endpointPositions, readPixels),
  };
}

function classifyPixels(
  pixels: Pixels,
  { format }: MapFile,
  options: ClassificationOptions,
  endpointPositions: readonly Position[],
  readPixels: () => Promise<Pixels>,
): GridMap {
  const { rows, cols, netpbm } = pixels;
  if ((options.hasWeights || options.hasHeights) && !isOpaqueGrayscale(pixels)) {
    throw new GridSearchError(
      `this image has ${pixels.isPalette ? "a palette" : "colors or transparency"}, so a cell has no single value; save it as a single-band TIFF or a grayscale PNG`,
    );
  }
  const isQuantitative = hasQuantitativeValues(options);
  const maxLevel = netpbm || isQuantitative ? (pixels.storedMaxSample ?? pixels.maxSample) : 255;
  const levels = netpbm === "bitmap" ? pixels.samples : computeGrayLevels(pixels, maxLevel);
  const isRos = maxLevel === 255 && isRosImage(levels as Uint8Array, netpbm !== undefined);
  const shouldAnalyze = !isQuantitative && !isRos && format !== "pixels";

  const formatDefaults: FormatDefaults = isQuantitative
    ? { walls: [], floor: [], invertingValue: maxLevel }
    : createImageDefaults(pixels, levels, maxLevel, isRos, options.walls.size > 0);
  // 8-bit levels may be a view of the file's bytes. 16-bit levels are a copy, which only the maze analysis needs again.
  const isBorrowed = shouldAnalyze || levels instanceof Uint8Array;
  const pixelMap = classifyCells(
    { ...createNumericRaster(pixels, levels), formatDefaults, borderOpenings: "border", isBorrowed },
    options,
  );
  if (!shouldAnalyze) return { ...pixelMap, sourceImage: createSourceImage(readPixels, null) };

  const { map, corridorWidth = null } = analyzeImage(pixelMap, pixels, {
    hasExplicitWalls: options.walls.size + options.open.size + options.costs.size > 0,
    endpointCells: endpointPositions.map(({ row, col }) => modulo(row, rows) * cols + modulo(col, cols)),
    forcesMaze: format === "maze-image",
  });
  return { ...map, sourceImage: createSourceImage(readPixels, corridorWidth) };
}

/** Returns whether every pixel is gray and opaque, and the file has no palette. */
function isOpaqueGrayscale({ channelCount, samples, maxSample, isPalette }: Pixels): boolean {
  if (isPalette) return false;
  if (channelCount === 1) return true;
  for (let offset = 0; offset < samples.length; offset += channelCount) {
    const isGray = samples[offset] === samples[offset + 1] && samples[offset] === samples[offset + 2];
    if (!isGray || (channelCount === 4 && samples[offset + 3] !== maxSample)) return false;
  }
  return true;
}

/**
 * Returns whether `levels` has only the gray levels of a ROS occupancy grid, including ones that are specific to ROS.
 */
function isRosImage(levels: Uint8Array, isNetpbm: boolean): boolean {
  const bytes = Buffer.from(levels.buffer, levels.byteOffset, levels.length);
  const rosLevelCount = [ROS_UNKNOWN_GRAY, ROS_FREE_GRAY].filter((level) => bytes.includes(level)).length;
  if (rosLevelCount < (isNetpbm ? 1 : 2)) return false;
  return sampleValues(levels).every((level) => level === 0 || level >= ROS_FREE_GRAY || level === ROS_UNKNOWN_GRAY);
}

/** Returns defaults in which the levels below half of `maxLevel` are walls, as is ROS's unknown space. */
function createImageDefaults(
  { netpbm }: Pixels,
  levels: Uint8Array | Uint16Array,
  maxLevel: number,
  isRos: boolean,
  hasWallsOption: boolean,
): FormatDefaults {
  if (netpbm === "bitmap") return { walls: [1], floor: [0], invertingValue: 0 };
  const minFloorLevel = Math.ceil(maxLevel / 2);
  const walls: ValueSelector[] = [createValueRange(0, minFloorLevel - 1)];
  if (isRos || (netpbm && maxLevel === 255)) walls.push(ROS_UNKNOWN_GRAY);
  // --walls inverts the image if it selects the lightest level. Without --walls, the scan is unnecessary.
  let lightestLevel = minFloorLevel;
  if (hasWallsOption) {
    for (let cell = 0; cell < levels.length; cell++) lightestLevel = Math.max(lightestLevel, levels[cell]);
  }
  const wallHint = isRos ? undefined : `add --open 0..${minFloorLevel - 1} if the dark pixels are floor`;
  return { walls, floor: [createValueRange(0, maxLevel)], invertingValue: lightestLevel, wallHint };
}
