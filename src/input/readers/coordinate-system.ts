// Determines whether the coordinates of a raster are lengths or degrees.

import type { GeoTransform, GridSize } from "../../grid/grid.ts";
import type { MapFile } from "../map-file.ts";

/** In degrees this is about a kilometer, and as a length it is finer than any terrain or building raster. */
const MAX_SUSPECTED_DEGREES_PER_CELL = 0.01;

export function replaceExtension(fileName: string, extension: string): string {
  return `${fileName.replace(/\.[^.]*$/, "")}.${extension}`;
}

/** Returns the text of the first element `name` in GDAL's FILE.aux.xml sidecar, or undefined if there is none. */
export function readAuxiliaryElement(mapFile: MapFile, name: "GeoTransform" | "SRS"): string | undefined {
  const xml = mapFile.readSidecar((fileName) => `${fileName}.aux.xml`)?.toString();
  return xml && new RegExp(`<${name}(?: [^<>]*)?>([^<]+)`).exec(xml)?.[1];
}

/**
 * Returns the units of `geoTransform`: those of the .aux.xml sidecar, else `embeddedUnits`, else those of the .prj
 * sidecar. Without any of these, a raster of very small cells within the ranges of longitude and latitude may be in
 * degrees.
 */
export function findCoordinateUnits(
  mapFile: MapFile,
  size: GridSize,
  geoTransform: GeoTransform,
  embeddedUnits?: GeoTransform["units"],
): GeoTransform["units"] {
  const declaredUnits =
    parseUnits(readAuxiliaryElement(mapFile, "SRS")) ??
    embeddedUnits ??
    parseUnits(mapFile.readSidecar((fileName) => replaceExtension(fileName, "prj"))?.toString());
  if (declaredUnits) return declaredUnits;

  const { x, y, cellSize } = geoTransform;
  const isLongitude = x >= -181 && x + size.cols * cellSize <= 361;
  const isLatitude = y >= -91 && y + size.rows * cellSize <= 91;
  return isLongitude && isLatitude && cellSize < MAX_SUSPECTED_DEGREES_PER_CELL ? "suspected degrees" : "lengths";
}

/** Returns the units of a coordinate system in well-known text, or in ArcInfo's older "Projection NAME" form. */
function parseUnits(definition: string | undefined): GeoTransform["units"] {
  if (!definition?.trim()) return undefined;
  const isProjected = /\bPROJ(CS|CRS)\[/i.test(definition);
  return !isProjected && /\bGEO(GCS|GCRS|DCRS)\[|Projection\s+GEOGRAPHIC/i.test(definition) ? "degrees" : "lengths";
}
