import type { CellValue, CellValues } from "../grid/cell-values.ts";
import { type Grid, type GridSize, MAX_CELL_COUNT, validateGridSize } from "../grid/grid.ts";
import type { ValueSelector } from "../grid/value-selector.ts";
import type { GridMap } from "../problem/grid-map.ts";
import { GridSearchError } from "../util/errors.ts";
import { DOT, parseValue, parseValueBytes } from "./text/values.ts";

/** The classification that a file format defines for its values. A map in such a format has no marker letters. */
export interface FormatDefaults {
  readonly walls: readonly ValueSelector[];
  /** The values that are floor, unless `walls` also matches them. */
  readonly floor: readonly ValueSelector[];
  /** The floor value that inverts the map when --walls names it. If it is undefined, --walls replaces `walls`. */
  readonly invertingValue?: CellValue;
  /** The remedy to print when an endpoint is on one of `walls`. */
  readonly wallHint?: string;
}

/** The output of every reader: the cell values of a map, before classification into walls and costs. */
export interface ParsedRaster
  extends GridSize,
    CellValues,
    Pick<GridMap, "sourceImage" | "keyedEndpoints" | "borderOpenings" | "getGeoTransform">,
    Pick<Grid, "thinWalls"> {
  readonly codes: Buffer;
  readonly formatDefaults?: FormatDefaults;
  /** The no-data values. They are walls even when other numbers are costs or heights. */
  readonly noDataValues?: readonly ValueSelector[];
  /** Whether `codes` or `overflowValues` is a view of memory that the caller owns. If so, neither may be overwritten. */
  readonly isBorrowed?: boolean;
  /** The field separator, if the file is a table. */
  readonly separator?: string;
  /** Noun phrases for the parts of the file that the reader ignored, such as "blank lines". */
  readonly omissions?: readonly string[];
  /** Phrases for the changes that the reader made, such as padding short rows. */
  readonly adjustments?: readonly string[];
  /** Returns the source text of `cell`, for formats in which it may differ from the formatted value. */
  getCellText?(cell: number): string;
  /** Returns the location of `cell` in the file, such as "line 2, column 3". */
  formatLocation(cell: number): string;
}

/** The value of each ASCII code: a number for a digit, otherwise the character. */
const ASCII_PALETTE = Array.from({ length: 128 }, (_, code) =>
  code >= 0x30 && code <= 0x39 ? code - 0x30 : String.fromCharCode(code),
);

/** Once the palette has this size, numbers go to `overflowValues`. The remaining codes are reserved for strings. */
const MAX_PALETTE_SIZE_FOR_NUMBERS = 192;

/** Accumulates cells in row-major order. An ASCII character is its own code, so an ASCII row is copied without decoding. */
export class RasterBuilder {
  readonly codes: Buffer;
  length = 0;
  readonly palette: CellValue[] = [...ASCII_PALETTE];
  private readonly codeByValue = new Map<CellValue, number>(ASCII_PALETTE.map((value, code) => [value, code]));
  private readonly codeByCodePoint = new Uint8Array(0x110000);
  overflowValues: Float64Array | null = null;

  /** Allocates `capacity` cells. An overestimate is cheap, since pages that are never written are never committed. */
  constructor(capacity: number) {
    this.codes = Buffer.alloc(Math.min(capacity, MAX_CELL_COUNT));
  }

  /** Returns the code of `value`, and adds `value` to the palette if it is new. */
  internValue(value: CellValue): number {
    let code = this.codeByValue.get(value);
    if (code === undefined) {
      if (this.palette.length > 255) {
        throw new GridSearchError("too many different words and symbols for a map; is this the right file?");
      }
      code = this.palette.length;
      this.palette.push(value);
      this.codeByValue.set(value, code);
    }
    return code;
  }

  /** Appends one cell. */
  addValue(value: CellValue): void {
    if (this.length === MAX_CELL_COUNT) {
      throw new GridSearchError(`the grid is too large: the limit is ${MAX_CELL_COUNT} cells (16384 x 16384)`);
    }
    if (typeof value === "number" && value === (value & 1)) this.codes[this.length++] = 0x30 + value;
    else if (
      typeof value === "number" &&
      (this.overflowValues || (this.palette.length >= MAX_PALETTE_SIZE_FOR_NUMBERS && !this.codeByValue.has(value)))
    ) {
      this.overflowValues ??= new Float64Array(this.codes.length);
      this.overflowValues[this.length++] = value;
    } else this.codes[this.length++] = this.internValue(value);
  }

  /** Appends one cell, whose value is parsed from `text`. */
  addText(text: string): void {
    if (text.length === 1 && text < "\x80" && this.length < MAX_CELL_COUNT) {
      this.codes[this.length++] = text.charCodeAt(0);
    } else this.addValue(parseValue(text));
  }

  /** Appends one cell, whose value is parsed from the UTF-8 `bytes` in the range [`start`, `end`). */
  addBytes(bytes: Buffer, start: number, end: number, decimalMark = DOT): void {
    if (end - start === 1 && bytes[start] < 0x80 && this.length < MAX_CELL_COUNT) {
      this.codes[this.length++] = bytes[start];
    } else this.addValue(parseValueBytes(bytes, start, end, decimalMark));
  }

  /** Appends one cell for each code point of `text`. The remaining capacity must be sufficient. */
  addCharacters(text: string): void {
    const isAscii = Buffer.byteLength(text) === text.length;
    if (isAscii) {
      this.length += this.codes.write(text, this.length, "latin1");
      return;
    }
    for (let index = 0; index < text.length; index++) {
      const codePoint = text.codePointAt(index) as number;
      if (codePoint > 0xffff) index++;
      if (codePoint >= 0x80) this.codeByCodePoint[codePoint] ||= this.internValue(String.fromCodePoint(codePoint));
      this.codes[this.length++] = this.codeByCodePoint[codePoint] || codePoint;
    }
  }

  /** Returns the first `rows * cols` cells as a raster that shares the builder's memory. */
  build({ rows, cols }: GridSize, formatLocation: (cell: number) => string): ParsedRaster {
    validateGridSize(rows, cols);
    const codes = this.codes.subarray(0, rows * cols);
    const overflowValues = this.overflowValues?.subarray(0, rows * cols) ?? null;
    return { rows, cols, codes, palette: this.palette, overflowValues, formatLocation };
  }
}

const BYTE_PALETTE = Array.from({ length: 256 }, (_, byte) => byte);

/**
 * Returns a raster of `values`, for a binary format. The raster shares the memory of `values`, unless they are wider
 * than a byte and are all integers from 0 to 255.
 */
export function createNumericRaster({ rows, cols }: GridSize, values: ArrayLike<number>): ParsedRaster {
  const formatLocation = (cell: number): string => `cell ${Math.floor(cell / cols)},${cell % cols}`;
  const common: Omit<ParsedRaster, "codes" | "overflowValues"> = { rows, cols, palette: BYTE_PALETTE, formatLocation };
  if (values instanceof Uint8Array) {
    return { ...common, codes: Buffer.from(values.buffer, values.byteOffset, values.length), overflowValues: null };
  }
  // Cells from the first value that is not a byte onward keep the code 0, which is `OVERFLOW_CODE`.
  const codes = Buffer.alloc(values.length);
  let cell = 0;
  for (; cell < values.length && values[cell] === (values[cell] & 255); cell++) codes[cell] = values[cell];
  return { ...common, codes, overflowValues: cell < values.length ? values : null };
}

/** Returns a row-major copy of `raster`, whose values are in column-major order. */
export function convertToRowMajor(raster: ParsedRaster): ParsedRaster {
  const { rows, cols } = raster;
  // Bands of 16 rows keep both the reads and the writes in the CPU cache.
  function transpose<T extends Uint8Array | Float64Array>(input: ArrayLike<number>, output: T): T {
    for (let top = 0; top < rows; top += 16) {
      for (let col = 0, bottom = Math.min(rows, top + 16); col < cols; col++) {
        for (let row = top; row < bottom; row++) output[row * cols + col] = input[col * rows + row];
      }
    }
    return output;
  }
  const overflowValues = raster.overflowValues && transpose(raster.overflowValues, new Float64Array(rows * cols));
  return { ...raster, codes: transpose(raster.codes, Buffer.allocUnsafe(rows * cols)), overflowValues };
}
