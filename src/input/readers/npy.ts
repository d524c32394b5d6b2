import { validateGridSize } from "../../grid/grid.ts";
import { GridSearchError, quoteValue } from "../../util/errors.ts";
import type { MapFile } from "../map-file.ts";
import { convertToRowMajor, createNumericRaster, type ParsedRaster } from "../parsed-raster.ts";
import { shortenHalfBits, shortenSingles } from "./floats.ts";

export const NPY_SIGNATURE = /^\x93NUMPY/;

/** Returns `count` little-endian numbers from `byteOffset` of `buffer`. The result may be a view of `buffer`. */
type Decoder = (buffer: ArrayBuffer, byteOffset: number, count: number) => ArrayLike<number>;

const DECODER_BY_DTYPE: Record<string, Decoder | undefined> = {
  b1: (...view) => new Uint8Array(...view),
  u1: (...view) => new Uint8Array(...view),
  i1: (...view) => new Int8Array(...view),
  u2: (...view) => new Uint16Array(...view),
  i2: (...view) => new Int16Array(...view),
  u4: (...view) => new Uint32Array(...view),
  i4: (...view) => new Int32Array(...view),
  u8: (buffer, byteOffset, count) => decodeInt64(new Uint32Array(buffer, byteOffset, 2 * count)),
  i8: (buffer, byteOffset, count) => decodeInt64(new Int32Array(buffer, byteOffset, 2 * count)),
  f2: (...view) => shortenHalfBits(new Uint16Array(...view)),
  f4: (...view) => shortenSingles(new Float32Array(...view)),
  f8: (...view) => new Float64Array(...view),
};

const MAX_HEADER_END = 65536;

interface NpyHeader {
  readonly shape: readonly number[];
  /** The type code without its byte order, such as `f8`. The digit is the size of a value in bytes. */
  readonly dtype: string;
  readonly isBigEndian: boolean;
  readonly isColumnMajor: boolean;
  readonly dataOffset: number;
}

/** Reads a two-dimensional array that `numpy.save` wrote. The result may be a view of `bytes`. */
export function readNpy({ bytes, transfersOwnership }: Pick<MapFile, "bytes" | "transfersOwnership">): ParsedRaster {
  const { shape, dtype, isBigEndian, isColumnMajor, dataOffset } = parseHeader(bytes);
  if (shape.length !== 2) {
    throw new GridSearchError(
      `this array has the shape ${quoteValue(`(${shape.join(", ")})`)}; save one with two dimensions, such as a[0] or a.squeeze()`,
    );
  }
  const decode = DECODER_BY_DTYPE[dtype];
  if (!decode) throw new GridSearchError("this array's dtype is not supported; save a.astype(float) instead");
  const [rows, cols] = shape;
  validateGridSize(rows, cols);

  const bytesPerValue = Number(dtype[1]);
  const byteCount = rows * cols * bytesPerValue;
  let data = bytes.subarray(dataOffset, dataOffset + byteCount);
  if (data.length < byteCount) {
    throw new GridSearchError(
      `the .npy file is truncated: ${rows} x ${cols} values need ${byteCount} bytes; save it again`,
    );
  }
  // Swapping must not modify `bytes`, and a typed array needs an aligned offset.
  const needsSwap = isBigEndian && bytesPerValue > 1;
  if (needsSwap || data.byteOffset % bytesPerValue !== 0) data = Buffer.from(new Uint8Array(data).buffer);
  if (needsSwap) data[`swap${(8 * bytesPerValue) as 16 | 32 | 64}`]();

  const raster = createNumericRaster({ rows, cols }, decode(data.buffer as ArrayBuffer, data.byteOffset, rows * cols));
  if (isColumnMajor) return convertToRowMajor(raster);
  const storage = raster.overflowValues ?? raster.codes;
  const isViewOfFile = ArrayBuffer.isView(storage) && storage.buffer === bytes.buffer;
  return { ...raster, isBorrowed: isViewOfFile && !transfersOwnership };
}

/** Parses the start of the file: a 6-byte signature, a 2-byte version, the header's length, and a Python dictionary. */
function parseHeader(bytes: Buffer): NpyHeader {
  const lengthFieldSize = bytes[6] === 1 ? 2 : 4;
  const headerOffset = 8 + lengthFieldSize;
  const dataOffset = bytes.length < 12 ? Infinity : headerOffset + bytes.readUIntLE(8, lengthFieldSize);
  const text = bytes.toString("latin1", headerOffset, Math.min(dataOffset, MAX_HEADER_END));
  if (dataOffset > bytes.length || !text.includes("'shape'")) {
    throw new GridSearchError("the .npy file is damaged or truncated; save it again");
  }
  const shapeText = /'shape':\s*\(([^)]*)\)/.exec(text)?.[1];
  const [, byteOrder, dtype = ""] = /'descr':\s*'([<>|=]?)(\w+)/.exec(text) ?? [];
  return {
    shape: shapeText?.match(/\d+/g)?.map(Number) ?? [],
    dtype,
    isBigEndian: byteOrder === ">",
    isColumnMajor: /'fortran_order':\s*True/.test(text),
    dataOffset,
  };
}

/** Converts 64-bit integers, given as pairs of low and high `halves`, to bytes if they all fit, and otherwise to doubles. */
function decodeInt64(halves: Int32Array | Uint32Array): Uint8Array | Float64Array {
  const bytes = new Uint8Array(halves.length / 2);
  let byteCount = 0;
  for (; byteCount < bytes.length && ((halves[2 * byteCount] >> 8) | halves[2 * byteCount + 1]) === 0; byteCount++) {
    bytes[byteCount] = halves[2 * byteCount];
  }
  if (byteCount === bytes.length) return bytes;

  const doubles = new Float64Array(bytes.length);
  for (let index = 0; index < doubles.length; index++) {
    doubles[index] = halves[2 * index + 1] * 2 ** 32 + (halves[2 * index] >>> 0);
  }
  return doubles;
}
