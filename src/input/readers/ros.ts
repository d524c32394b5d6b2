import { parse } from "yaml";
import type { GeoTransform } from "../../grid/grid.ts";
import { createValueRange, type ValueSelector } from "../../grid/value-selector.ts";
import { addErrorLocation, escapeUnprintable, GridSearchError, quotePath, quoteValue } from "../../util/errors.ts";
import { computeGrayBytes, createSourceImage, type Pixels, ROS_UNKNOWN_GRAY } from "../image/pixels.ts";
import type { MapFile } from "../map-file.ts";
import { createNumericRaster, type FormatDefaults, type ParsedRaster } from "../parsed-raster.ts";
import { joinLines, type TextFile } from "../text/lines.ts";

const MAX_YAML_BYTE_COUNT = 65536;

/** The unvalidated top-level keys of the YAML file. */
type RosSettings = Readonly<Record<string, unknown>>;

/** How gray levels map to occupancy. */
interface OccupancyModel {
  readonly mode: "trinary" | "scale" | "raw";
  /** Whether occupancy increases with the gray level. A raw pixel is the occupancy in percent. */
  readonly isDarkFree: boolean;
  /** The greatest occupancy that is free space, from 0 to 1. */
  readonly freeThreshold: number;
}

/** Reads a ROS occupancy grid as nav2's map server does: the YAML `file`, then its image. Only free space is floor. */
export async function readRos(
  file: TextFile,
  readPixels: (imageFile: MapFile) => Promise<Pixels>,
): Promise<ParsedRaster> {
  const settings = parseSettings(file);
  const { image } = settings;
  if (typeof image !== "string" || image === "")
    throw createSettingError(settings, "image", "the name of an image file");
  const model = parseOccupancyModel(settings);

  const imageFile: MapFile = { ...file, bytes: file.readReferencedFile(image), format: null, skippedLineCount: 0 };
  const pixels = await readPixels(imageFile).catch((error) => {
    throw addErrorLocation(error, `its image ${quotePath(image)}`);
  });
  const grays = computeGrayBytes(pixels, getTransparentGray(model));
  return {
    ...createNumericRaster(pixels, grays),
    isBorrowed: true,
    formatDefaults: createFormatDefaults(model, grays),
    noDataValues: listUnknownGrays(model),
    getGeoTransform: () => parseGeoTransform(settings),
    sourceImage: createSourceImage(() => readPixels(imageFile), null),
  };
}

function parseSettings({ bytes, lines }: TextFile): RosSettings {
  if (bytes.length > MAX_YAML_BYTE_COUNT) {
    throw new GridSearchError(`the YAML of a ROS map is at most ${MAX_YAML_BYTE_COUNT} bytes`);
  }
  try {
    const settings: unknown = parse(joinLines(lines), { logLevel: "error", maxAliasCount: 0 });
    return typeof settings === "object" && settings !== null ? (settings as RosSettings) : {};
  } catch (error) {
    const summary = (error as Error).message.split("\n")[0].replace(/:$/, "").slice(0, 120);
    throw new GridSearchError(`the YAML is not valid: ${escapeUnprintable(summary)}`);
  }
}

function parseOccupancyModel(settings: RosSettings): OccupancyModel {
  const { negate = 0 } = settings;
  if (!/^([01]|true|false)$/.test(formatSetting(negate))) throw createSettingError(settings, "negate", "0 or 1");
  const mode = String(settings.mode ?? "trinary").toLowerCase();
  if (mode !== "trinary" && mode !== "scale" && mode !== "raw") {
    throw createSettingError(settings, "mode", "trinary, scale or raw");
  }
  // Only validated: occupied and unknown space are both walls.
  parseThreshold(settings, "occupied_thresh");
  const isNegated = negate === true || negate === "true" || Number(negate) === 1;
  return { mode, isDarkFree: mode === "raw" || isNegated, freeThreshold: parseThreshold(settings, "free_thresh") };
}

function parseThreshold(settings: RosSettings, key: string): number {
  const value = parseNumber(settings[key]);
  if (value >= 0 && value <= 1) return value;
  throw createSettingError(settings, key, "a number from 0 to 1");
}

function parseGeoTransform(settings: RosSettings): GeoTransform {
  const cellSize = parseNumber(settings.resolution);
  const [x, y, yaw = 0] = Array.isArray(settings.origin) ? settings.origin.map(parseNumber) : [];
  if (!(cellSize > 0 && cellSize < Infinity)) throw createSettingError(settings, "resolution", "a number above 0");
  if (!Number.isFinite(x + y + yaw)) throw createSettingError(settings, "origin", "[x, y, yaw]");
  return { x, y, yaw, cellSize };
}

/** Returns the gray level for pixels that are not opaque, which are never free space. */
function getTransparentGray({ mode, isDarkFree }: OccupancyModel): number {
  if (mode === "trinary") return ROS_UNKNOWN_GRAY;
  return isDarkFree ? 255 : 0;
}

function listUnknownGrays({ mode }: OccupancyModel): ValueSelector[] {
  if (mode === "raw") return [createValueRange(101, 255)];
  return mode === "trinary" ? [ROS_UNKNOWN_GRAY] : [];
}

function createFormatDefaults({ mode, isDarkFree, freeThreshold }: OccupancyModel, grays: Uint8Array): FormatDefaults {
  const maxFreeOccupancy = Math.floor(freeThreshold * (mode === "raw" ? 100 : 255) + 1e-9);
  const floor = [createValueRange(0, 255)];
  if (isDarkFree) return { walls: [createValueRange(maxFreeOccupancy + 1, 255)], floor, invertingValue: 0 };
  const walls = [createValueRange(0, 254 - maxFreeOccupancy)];
  return { walls, floor, invertingValue: grays.includes(254) ? 254 : 255 };
}

function parseNumber(setting: unknown): number {
  return typeof setting === "number" || typeof setting === "string" ? Number(setting) : Number.NaN;
}

function formatSetting(setting: unknown): string {
  return JSON.stringify(setting).replaceAll('"', "");
}

function createSettingError(settings: RosSettings, key: string, expected: string): GridSearchError {
  const actual = settings[key] === undefined ? "missing" : quoteValue(formatSetting(settings[key]));
  return new GridSearchError(`${key} is ${actual}; in a ROS map it must be ${expected}`);
}
