import { type GeoTransform, validateGridSize } from "../../grid/grid.ts";
import { createValueRange, type ValueSelector } from "../../grid/value-selector.ts";
import { GridSearchError } from "../../util/errors.ts";
import { type ParsedRaster, RasterBuilder } from "../parsed-raster.ts";
import { FieldTokenizer } from "../text/field-tokenizer.ts";
import { createLineError, isNonBlank, type Line, type TextFile } from "../text/lines.ts";
import { COMMA, parseValue } from "../text/values.ts";
import { findCoordinateUnits } from "./coordinate-system.ts";

const HEADER_LINE = /^\s*(ncols|nrows|[xy]llcorner|[xy]llcenter|cellsize|d[xy]|nodata_value)\s+(\S+)$/i;
const DEFAULT_NO_DATA = -9999;
/** The spellings of a missing value in GRASS, and of NaN in C on Linux and Windows. */
const NAN_LITERAL = /^(null|\*|-?nan(\(ind\))?|-?1\.#(qnan|ind)0*)$/i;

/** The header's values by lowercase key. */
type EsriHeader = ReadonlyMap<string, number>;

/** Reads an ESRI ASCII grid: header lines of a key and a number, then row-major values with line breaks anywhere. */
export function readEsri(file: TextFile): ParsedRaster {
  const lines = file.lines.filter(isNonBlank);
  const bodyIndex = lines.findIndex(({ text }) => !HEADER_LINE.test(text));
  const headerLineCount = Math.max(0, bodyIndex);
  const header = parseHeader(lines.slice(0, headerLineCount));
  const bodyLines = lines.slice(headerLineCount);
  const rows = header.get("nrows") ?? Number.NaN;
  const cols = header.get("ncols") ?? Number.NaN;
  if (!Number.isInteger(rows) || !Number.isInteger(cols)) {
    throw new GridSearchError("the header of an ESRI grid needs an ncols line and an nrows line, each with an integer");
  }
  validateGridSize(rows, cols);

  const builder = new RasterBuilder(file.bytes.length);
  const firstCellByLine = bodyLines.map((line) => {
    const firstCell = builder.length;
    const tokenizer = new FieldTokenizer(line.text, " ");
    while (tokenizer.readField()) builder.addBytes(tokenizer.bytes, tokenizer.start, tokenizer.end, COMMA);
    return firstCell;
  });
  if (builder.length !== rows * cols) {
    throw new GridSearchError(
      `the header says ${rows} rows of ${cols}, which is ${rows * cols} values, but there are ${builder.length}; correct the header or the values`,
    );
  }

  function formatLocation(cell: number): string {
    const lineIndex = firstCellByLine.findLastIndex((firstCell) => firstCell <= cell);
    return `line ${bodyLines[lineIndex].number}`;
  }
  function getGeoTransform(): GeoTransform {
    const geoTransform = computeGeoTransform(header);
    return { ...geoTransform, units: findCoordinateUnits(file, { rows, cols }, geoTransform) };
  }
  const noDataValues = [
    createNoDataSelector(header.get("nodata_value") ?? DEFAULT_NO_DATA),
    Number.NaN,
    ...builder.palette.filter((value) => NAN_LITERAL.test(String(value))),
  ];
  return { ...builder.build({ rows, cols }, formatLocation), noDataValues, omissions: file.omissions, getGeoTransform };
}

function parseHeader(lines: readonly Line[]): EsriHeader {
  const header = new Map<string, number>();
  for (const line of lines) {
    const [key, valueText] = line.text.trim().split(/\s+/);
    const value = parseValue(valueText.replace(",", "."));
    if (typeof value !== "number" && !NAN_LITERAL.test(value)) {
      throw createLineError(line, "does not end in a number; correct it");
    }
    header.set(key.toLowerCase(), Number(value));
  }
  return header;
}

/** Returns `noData`, or a range around it if it is a float limit, which often has fewer digits in the cells. */
function createNoDataSelector(noData: number): ValueSelector {
  const isFloatLimit = Math.abs(noData) > 1e30 && Number.isFinite(noData);
  if (!isFloatLimit) return noData;
  const tolerance = Math.abs(noData) * 1e-4;
  return createValueRange(noData - tolerance, noData + tolerance);
}

function computeGeoTransform(header: EsriHeader): GeoTransform {
  const cellSize = header.get("cellsize") ?? header.get("dx") ?? Number.NaN;
  const height = header.get("dy") ?? cellSize;
  const x = header.get("xllcorner") ?? (header.get("xllcenter") ?? Number.NaN) - cellSize / 2;
  const y = header.get("yllcorner") ?? (header.get("yllcenter") ?? Number.NaN) - height / 2;
  if (cellSize > 0 && height > 0 && Number.isFinite(x + y + cellSize + height)) {
    return { x, y, yaw: 0, cellSize, cellHeight: height === cellSize ? undefined : height, includesTopEdge: true };
  }
  throw new GridSearchError("map coordinates need xllcorner, yllcorner and cellsize in the header; add those");
}
