// The position of a raster in the world, from the sources that GDAL consults and in its order.

import type { GeoTIFFImage } from "geotiff";
import type { GeoTransform, GridSize } from "../../../grid/grid.ts";
import { GridSearchError } from "../../../util/errors.ts";
import type { MapFile } from "../../map-file.ts";
import { findCoordinateUnits, readAuxiliaryElement, replaceExtension } from "../coordinate-system.ts";

/** An affine transform in GDAL's order: x = left + col * xByCol + row * xByRow, and likewise y from `top`. */
type AffineTransform = readonly [
  left: number,
  xByCol: number,
  xByRow: number,
  top: number,
  yByCol: number,
  yByRow: number,
];

/** Values of GTModelTypeGeoKey and GTRasterTypeGeoKey. */
const MODEL_PROJECTED = 1;
const MODEL_GEOGRAPHIC = 2;
const PIXEL_IS_POINT = 2;

/** Returns a function that computes the position of a TIFF, or undefined if the TIFF is not georeferenced. */
export function findGeoreference(image: GeoTIFFImage, mapFile: MapFile): (() => GeoTransform) | undefined {
  const getTransform = findAuxiliaryTransform(mapFile) ?? findTagTransform(image) ?? findWorldFileTransform(mapFile);
  if (!getTransform) return undefined;
  return () => {
    const size = { rows: image.getHeight(), cols: image.getWidth() };
    const geoTransform = createGeoTransform(getTransform(), size);
    return { ...geoTransform, units: findCoordinateUnits(mapFile, size, geoTransform, getTagUnits(image)) };
  };
}

function getTagUnits(image: GeoTIFFImage): GeoTransform["units"] {
  const keys = image.getGeoKeys();
  if (keys?.GTModelTypeGeoKey === MODEL_GEOGRAPHIC) return "degrees";
  if (keys?.GTModelTypeGeoKey === MODEL_PROJECTED || keys?.ProjectedCSTypeGeoKey || keys?.ProjLinearUnitsGeoKey)
    return "lengths";
  return keys?.GeographicTypeGeoKey ? "degrees" : undefined;
}

function findAuxiliaryTransform(mapFile: MapFile): (() => AffineTransform) | undefined {
  const text = readAuxiliaryElement(mapFile, "GeoTransform");
  return text === undefined
    ? undefined
    : () => parseSixNumbers(text.split(","), "the GeoTransform of its .aux.xml file");
}

function findTagTransform(image: GeoTIFFImage): (() => AffineTransform) | undefined {
  const { fileDirectory } = image;
  if (!fileDirectory.hasTag("ModelTransformation") && !fileDirectory.hasTag("ModelTiepoint")) return undefined;
  return () => {
    const transform = readTagTransform(image);
    return image.getGeoKeys()?.GTRasterTypeGeoKey === PIXEL_IS_POINT ? moveOriginToCorner(transform) : transform;
  };
}

function readTagTransform({ fileDirectory }: GeoTIFFImage): AffineTransform {
  const scale = fileDirectory.getValue("ModelPixelScale");
  const tiepoint = fileDirectory.getValue("ModelTiepoint");
  if (scale && tiepoint) {
    const [col, row, , x, y] = tiepoint;
    return [x - col * scale[0], scale[0], 0, y + row * scale[1], 0, -scale[1]];
  }
  const matrix = fileDirectory.getValue("ModelTransformation");
  if (matrix) return [matrix[3], matrix[0], matrix[1], matrix[7], matrix[4], matrix[5]];
  throw new GridSearchError(
    "this GeoTIFF has control points and no cell size; rectify it, as in: gdalwarp FILE map.tif",
  );
}

function findWorldFileTransform(mapFile: MapFile): (() => AffineTransform) | undefined {
  for (const extension of ["tfw", "tifw", "tiffw", "wld", "TFW", "TIFW", "WLD"]) {
    const bytes = mapFile.readSidecar((fileName) => replaceExtension(fileName, extension));
    if (!bytes) continue;
    return () => {
      // As in GDAL, a comma is a decimal separator.
      const lines = new TextDecoder().decode(bytes).trim().replaceAll(",", ".").split(/\s+/);
      const [xByCol, yByCol, xByRow, yByRow, x, y] = parseSixNumbers(lines, `its .${extension} world file`);
      return moveOriginToCorner([x, xByCol, xByRow, y, yByCol, yByRow]);
    };
  }
  return undefined;
}

function parseSixNumbers(texts: readonly string[], description: string): AffineTransform {
  const numbers = texts.map(Number);
  if (numbers.length !== 6 || !numbers.every(Number.isFinite)) {
    throw new GridSearchError(`${description} must hold six numbers; correct or remove it`);
  }
  return [numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5]];
}

/**
 * Converts a transform whose origin is the center of the first cell to one whose origin is that cell's outer corner.
 */
function moveOriginToCorner([x, xByCol, xByRow, y, yByCol, yByRow]: AffineTransform): AffineTransform {
  return [x - (xByCol + xByRow) / 2, xByCol, xByRow, y - (yByCol + yByRow) / 2, yByCol, yByRow];
}

function createGeoTransform(
  [left, xByCol, xByRow, top, yByCol, yByRow]: AffineTransform,
  { rows }: GridSize,
): GeoTransform {
  const cellSize = Math.hypot(xByCol, yByCol);
  const cellHeight = Math.hypot(xByRow, yByRow);
  const cellArea = cellSize * cellHeight;
  const isRotationOnly = Math.abs(xByRow * yByCol - xByCol * yByRow - cellArea) < 1e-9 * cellArea;
  if (!isRotationOnly)
    throw new GridSearchError("this GeoTIFF is mirrored or sheared; rectify it, as in: gdalwarp FILE map.tif");
  return {
    x: left + rows * xByRow,
    y: top + rows * yByRow,
    yaw: Math.atan2(yByCol, xByCol),
    cellSize,
    cellHeight: Math.abs(cellHeight - cellSize) < 1e-9 * cellSize ? undefined : cellHeight,
    includesTopEdge: true,
  };
}
