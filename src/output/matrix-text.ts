import type { OutputMatrix } from "../analysis/output-matrix.ts";
import type { GridSize } from "../grid/grid.ts";
import { gatherByteBits } from "../util/bitset.ts";
import { formatCost } from "../util/number-format.ts";
import type { BufferedWriter } from "./buffered-writer.ts";
import { encodeCost, encodeInteger, MAX_NUMBER_BYTES } from "./number-encoding.ts";

/** The number of small integers whose text is cached. */
const TEXT_CACHE_SIZE = 1 << 15;

interface MatrixSyntax {
  /** One character. */
  readonly valueSeparator: string;
  readonly rowSeparator: string;
  /** The text of an unreached cell. */
  readonly unreachedText: string;
  /** Written before and after each textual value. May be empty. */
  readonly quote: string;
}

/**
 * Encodes the values from `startCell` to the exclusive `endCell` at `offset`, each followed by the value separator.
 * Returns the offset after the last separator.
 */
type RangeEncoder = (view: DataView, offset: number, startCell: number, endCell: number) => number;

/** Writes `matrix` with one line per row. `valueSeparator` must be one ASCII character. */
export function writeMatrixRows(
  writer: BufferedWriter,
  size: GridSize,
  matrix: OutputMatrix,
  valueSeparator: string,
  unreachedText = formatCost(matrix.unreachedOutput),
): void {
  writeMatrix(writer, size, matrix, { valueSeparator, rowSeparator: "\n", unreachedText, quote: "" });
  writer.writeAscii("\n");
}

/** Writes `matrix` as a JSON array of arrays. */
export function writeJsonMatrix(
  writer: BufferedWriter,
  size: GridSize,
  matrix: OutputMatrix,
  unreachedText = formatCost(matrix.unreachedOutput),
): void {
  writer.writeAscii("[[");
  writeMatrix(writer, size, matrix, {
    valueSeparator: ",",
    rowSeparator: "],[",
    unreachedText: toJsonLiteral(unreachedText),
    quote: matrix.isTextual ? '"' : "",
  });
  writer.writeAscii("]]");
}

/** Returns the text of an unreached cell as a JSON number or string. Infinity becomes null, since JSON lacks it. */
function toJsonLiteral(text: string): string {
  if (/^(inf|infinity|null)$/i.test(text)) return "null";
  return JSON.stringify(/\d/.test(text) ? Number(text) : text);
}

/** Returns the text of one cell. `unreachedText` replaces the default for an unreached cell. */
export function formatMatrixCell(matrix: OutputMatrix, cell: number, unreachedText?: string): string {
  const { values, unreachedValue, unreachedOutput, formatCell } = matrix;
  if (formatCell) return formatCell(cell);
  if (values[cell] !== unreachedValue) return formatCost(values[cell]);
  return unreachedText ?? formatCost(unreachedOutput);
}

/** Streams `matrix`, with no separator before its first value or after its last. */
function writeMatrix(
  writer: BufferedWriter,
  { rows, cols }: GridSize,
  matrix: OutputMatrix,
  syntax: MatrixSyntax,
): void {
  const { valueSeparator, rowSeparator } = syntax;
  const { formatCell, isTextual } = matrix;
  const encodeRange = createRangeEncoder(matrix, syntax);
  for (let row = 0, cell = 0; row < rows; row++) {
    if (row > 0) writer.writeAscii(rowSeparator);
    for (const rowEnd = cell + cols; cell < rowEnd; ) {
      if (formatCell && !isTextual) {
        const text = formatCell(cell++);
        if (text.length < MAX_NUMBER_BYTES) writer.writeAscii(text);
        else writer.writeText(text);
        writer.writeAscii(valueSeparator);
        continue;
      }
      if (writer.offset > writer.flushThreshold) writer.flush();
      const endCell = Math.min(rowEnd, cell + 1 + (((writer.flushThreshold - writer.offset) / MAX_NUMBER_BYTES) | 0));
      writer.offset = encodeRange(writer.view, writer.offset, cell, endCell);
      cell = endCell;
    }
    // Removes the separator after the row's last value.
    writer.offset--;
  }
}

function createRangeEncoder(matrix: OutputMatrix, syntax: MatrixSyntax): RangeEncoder {
  if (matrix.isBinary) return createBinaryEncoder(matrix, syntax);
  if (matrix.values instanceof Float64Array) return createCostEncoder(matrix, syntax);
  return createIntegerEncoder(matrix, syntax);
}

function encodeBytes(view: DataView, offset: number, bytes: Uint8Array): number {
  for (let i = 0; i < bytes.length; i++) view.setUint8(offset + i, bytes[i]);
  return offset + bytes.length;
}

/** For a matrix of 0s and 1s. Encodes four cells at a time, as the eight bytes of one double. */
function createBinaryEncoder({ values }: OutputMatrix, { valueSeparator }: MatrixSyntax): RangeEncoder {
  const valueView = new DataView(values.buffer, values.byteOffset, values.length);
  const formatNibble = (bits: number): string => [0, 1, 2, 3].map((i) => ((bits >> i) & 1) + valueSeparator).join("");
  const nibbleTexts = Float64Array.from({ length: 16 }, (_, bits) => Buffer.from(formatNibble(bits)).readDoubleLE());
  return (view, startOffset, startCell, endCell) => {
    let offset = startOffset;
    let cell = startCell;
    for (; cell < endCell - 3; cell += 4, offset += 8) {
      view.setFloat64(offset, nibbleTexts[gatherByteBits(valueView.getInt32(cell, true))], true);
    }
    for (; cell < endCell; cell++, offset += 2) view.setFloat64(offset, nibbleTexts[values[cell]], true);
    return offset;
  };
}

/** Caches the text of each small value with its separator, and copies it as the eight bytes of one double. */
function createIntegerEncoder(
  { values, unreachedValue, formatCell }: OutputMatrix,
  { valueSeparator, unreachedText, quote }: MatrixSyntax,
): RangeEncoder {
  const separator = valueSeparator.charCodeAt(0);
  const unreachedBytes = Buffer.from(unreachedText);
  const cachedTexts = new Float64Array(TEXT_CACHE_SIZE);
  const cachedLengths = new Uint8Array(TEXT_CACHE_SIZE);
  return (view, startOffset, startCell, endCell) => {
    let offset = startOffset;
    for (let cell = startCell; cell < endCell; cell++) {
      const value = values[cell];
      // `unreachedValue` may be -1.
      const cacheIndex = value + 1;
      if (cacheIndex < TEXT_CACHE_SIZE && cachedLengths[cacheIndex] > 0) {
        view.setFloat64(offset, cachedTexts[cacheIndex], true);
        offset += cachedLengths[cacheIndex];
        continue;
      }
      const textOffset = offset;
      if (formatCell) offset = encodeBytes(view, offset, Buffer.from(quote + formatCell(cell) + quote));
      else
        offset =
          value === unreachedValue ? encodeBytes(view, offset, unreachedBytes) : encodeInteger(view, offset, value);
      view.setUint8(offset++, separator);
      if (cacheIndex >= TEXT_CACHE_SIZE || offset - textOffset > 7) continue;
      // A zero high byte keeps the double from being a NaN, whose bits may not be preserved.
      view.setUint8(textOffset + 7, 0);
      cachedTexts[cacheIndex] = view.getFloat64(textOffset, true);
      cachedLengths[cacheIndex] = offset - textOffset;
    }
    return offset;
  };
}

function createCostEncoder(
  { values, unreachedValue }: OutputMatrix,
  { valueSeparator, unreachedText }: MatrixSyntax,
): RangeEncoder {
  const separator = valueSeparator.charCodeAt(0);
  const unreachedBytes = Buffer.from(unreachedText);
  return (view, startOffset, startCell, endCell) => {
    let offset = startOffset;
    for (let cell = startCell; cell < endCell; cell++) {
      offset =
        values[cell] === unreachedValue
          ? encodeBytes(view, offset, unreachedBytes)
          : encodeCost(view, offset, values[cell], "inf");
      view.setUint8(offset++, separator);
    }
    return offset;
  };
}
