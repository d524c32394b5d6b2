// Writes matrices as NumPy arrays and ESRI ASCII grids.

import type { OutputMatrix } from "../analysis/output-matrix.ts";
import { parseValue } from "../input/text/values.ts";
import type { GridMap } from "../problem/grid-map.ts";
import { GridSearchError, quoteValue } from "../util/errors.ts";
import type { BufferedWriter } from "./buffered-writer.ts";
import { writeMatrixRows } from "./matrix-text.ts";

/** Writes `matrix`, which has the size of `map`. `unreachedText` is the number to store in unreached cells. */
type RasterWriter = (writer: BufferedWriter, map: GridMap, matrix: OutputMatrix, unreachedText?: string) => void;

const DEFAULT_NO_DATA = "-9999";
/** GDAL reads an ESRI grid as 32-bit integers or floats, unless its no-data value is outside the range of both. */
const DOUBLE_PRECISION_NO_DATA = "-1e39";

/** The raster formats, by file extension. */
export const RASTER_WRITERS = {
  npy(writer, { grid: { rows, cols } }, matrix, unreachedText) {
    const unreachedNumber = unreachedText === undefined ? matrix.unreachedOutput : parseUnreachedNumber(unreachedText);
    const numbers = toNpyValues(matrix, unreachedNumber);
    const dtypeKind = { Uint8Array: "|u", Int32Array: "<i", BigInt64Array: "<i" }[numbers.constructor.name] ?? "<f";
    const header = `{'descr': '${dtypeKind}${numbers.BYTES_PER_ELEMENT}', 'fortran_order': False, 'shape': (${rows}, ${cols}), }`;
    // The signature, version 1.0, and a header that is 118 bytes long, which aligns the data.
    writer.writeAscii(`\x93NUMPY\x01\0\x76\0${header.padEnd(117)}\n`);
    writer.writeBytes(new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength));
  },

  asc(writer, { grid, getGeoTransform }, matrix, unreachedText) {
    const { x, y, yaw, cellSize, cellHeight } = getGeoTransform?.() ?? { x: 0, y: 0, yaw: 0, cellSize: 1 };
    if (yaw !== 0)
      throw new GridSearchError("this map is rotated, which an ESRI grid does not support; write a .npy or a .csv");
    const noDataText = chooseNoDataValue(matrix, unreachedText);
    const cellSizeLines = cellHeight ? `dx ${cellSize}\ndy ${cellHeight}` : `cellsize ${cellSize}`;
    writer.writeAscii(
      `ncols ${grid.cols}\nnrows ${grid.rows}\nxllcorner ${x}\nyllcorner ${y}\n${cellSizeLines}\nNODATA_value ${noDataText}\n`,
    );
    const usesNoData = unreachedText !== undefined || matrix.unreachedOutput === Infinity;
    writeMatrixRows(writer, grid, matrix, " ", usesNoData ? noDataText : undefined);
  },
} satisfies Record<string, RasterWriter>;

/** Returns the NODATA_value of an ESRI grid: a finite `unreachedText`, or else one with which GDAL reads `matrix` exactly. */
function chooseNoDataValue(
  { values, unreachedValue, formatCell }: OutputMatrix,
  unreachedText: string | undefined,
): string {
  let hasFraction = false;
  let exceedsInt32 = false;
  let exceedsFloat32 = false;
  for (let cell = 0; values instanceof Float64Array && cell < values.length; cell++) {
    if (values[cell] === unreachedValue) continue;
    const value = formatCell ? Number(formatCell(cell)) : values[cell];
    hasFraction ||= value % 1 > 0;
    exceedsInt32 ||= value >= 2 ** 31;
    exceedsFloat32 ||= Math.fround(value) !== value;
  }
  if (unreachedText === undefined || !Number.isFinite(parseUnreachedNumber(unreachedText))) {
    return exceedsInt32 || (hasFraction && exceedsFloat32) ? DOUBLE_PRECISION_NO_DATA : DEFAULT_NO_DATA;
  }
  if (exceedsInt32 && Number.isFinite(Math.fround(parseUnreachedNumber(unreachedText)))) {
    throw new GridSearchError(
      `with --unreached ${unreachedText}, GDAL would misread this grid's values of 2^31 or more; omit --unreached, or write a .npy`,
    );
  }
  return unreachedText;
}

function parseUnreachedNumber(unreachedText: string): number {
  const value = parseValue(unreachedText);
  if (typeof value === "number") return value;
  throw new GridSearchError(
    `--unreached ${quoteValue(unreachedText)} is not a number, and this file format holds only numbers; use one such as -1 or nan`,
  );
}

/**
 * Returns the array to store, with `unreachedNumber` in the unreached cells. Path counts become 64-bit integers. Other
 * values keep their type and are modified in place, unless only a double can hold `unreachedNumber`.
 */
function toNpyValues(
  { values, unreachedValue, unreachedOutput, formatCell }: OutputMatrix,
  unreachedNumber: number,
): OutputMatrix["values"] | BigInt64Array {
  if (formatCell) {
    return BigInt64Array.from(values.keys(), (cell) => {
      const count = BigInt(formatCell(cell));
      if (count < 2n ** 63n) return count;
      throw new GridSearchError("these counts are too large for numpy's 64 bits; write a .csv");
    });
  }
  const isInt32 = unreachedNumber === (unreachedNumber | 0);
  const canKeepType = values instanceof Float64Array || (unreachedOutput !== Infinity && isInt32);
  const numbers = canKeepType ? values : new Float64Array(values);
  if (unreachedNumber === unreachedValue) return numbers;
  for (let cell = 0; cell < numbers.length; cell++) {
    if (numbers[cell] === unreachedValue) numbers[cell] = unreachedNumber;
  }
  return numbers;
}
