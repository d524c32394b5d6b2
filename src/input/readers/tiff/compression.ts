// Decompresses a block (a strip or a tile) of a TIFF. The LZW and PackBits decoders follow TIFF 6.0, sections 13 and 9.

import { inflateSync } from "node:zlib";
import type { GeoTIFFImage } from "geotiff";
import { createUnsupportedError } from "./errors.ts";

/** Given truncated or corrupt `input`, a decompressor throws or returns fewer than `byteCount` bytes. */
type Decompressor = (input: Uint8Array, byteCount: number) => Uint8Array;

export interface Codec {
  readonly decompress: Decompressor;
  /** Whether the Predictor tag applies. */
  readonly usesPredictor?: boolean;
}

const COMPRESSION_NAMES: Record<number, string | undefined> = {
  2: "CCITT RLE",
  3: "CCITT Group 3",
  4: "CCITT Group 4",
  6: "old-style JPEG",
  7: "JPEG", // The decoded values depend on the decoder.
  34887: "LERC",
  34925: "LZMA",
  50000: "Zstandard",
  50001: "WebP",
  50002: "JPEG XL",
};

/** The compressions that sharp decodes. It reads the TIFFs that are images. */
const IMAGE_COMPRESSIONS = [1, 2, 3, 4, 5, 6, 7, 8, 32771, 32773, 32946, 50001];

function createCompressionError(compression: number): Error {
  return createUnsupportedError(`${COMPRESSION_NAMES[compression] ?? `type ${compression}`} compression`);
}

export function validateImageCompression(image: GeoTIFFImage): void {
  const compression = image.fileDirectory.getValue("Compression") ?? 1;
  if (!IMAGE_COMPRESSIONS.includes(compression)) throw createCompressionError(compression);
}

export async function loadCodec(image: GeoTIFFImage): Promise<Codec> {
  const compression = image.fileDirectory.getValue("Compression") ?? 1;
  switch (compression) {
    case 1:
      return { decompress: (input) => input };
    case 5:
      return { decompress: decompressLzw, usesPredictor: true };
    case 8:
    case 32946:
      return { decompress: decompressDeflate, usesPredictor: true };
    case 32773:
      return { decompress: decompressPackBits };
    case 34887:
      return { decompress: await loadLerc(image) };
    case 50000:
      return { decompress: await loadZstd(), usesPredictor: true };
    default:
      throw createCompressionError(compression);
  }
}

/** A block may extend below the last row of the image. This limit bounds the memory that such padding takes. */
const MAX_PADDING_BYTES = 2 ** 28;

function decompressDeflate(input: Uint8Array, byteCount: number): Uint8Array {
  return inflateSync(input, { maxOutputLength: byteCount + MAX_PADDING_BYTES });
}

function decompressPackBits(input: Uint8Array, byteCount: number): Uint8Array {
  const output = new Uint8Array(byteCount);
  let length = 0;
  let index = 0;
  while (length < byteCount && index + 1 < input.length) {
    const header = input[index++];
    if (header < 128) {
      const endIndex = Math.min(index + header + 1, input.length);
      while (index < endIndex) output[length++] = input[index++];
    } else if (header > 128) {
      output.fill(input[index++], length, length + 257 - header);
      length += 257 - header;
    }
  }
  return output.subarray(0, length);
}

const CLEAR_CODE = 256;
const END_CODE = 257;
const MAX_CODE_COUNT = 4096;
/** The LZW table. The string of a code is a range of the output that is already written. */
const stringOffsets = new Uint32Array(MAX_CODE_COUNT);
const stringLengths = new Uint16Array(MAX_CODE_COUNT);

function decompressLzw(input: Uint8Array, byteCount: number): Uint8Array {
  // Before TIFF 5.0, the initial clear code was written with its least significant bit first.
  if (input[0] === 0 && input[1] & 1) throw createUnsupportedError("old-style LZW compression");
  const output = new Uint8Array(byteCount);
  let length = 0;
  let index = 0;
  let bitBuffer = 0;
  let bitCount = 0;
  let codeWidth = 9;
  // The highest defined code. Its string ends with the first byte of the next string.
  let lastCode = END_CODE;
  while (length < byteCount) {
    for (; bitCount < codeWidth; bitCount += 8) {
      if (index === input.length) return output.subarray(0, length);
      bitBuffer = (bitBuffer << 8) | input[index++];
    }
    bitCount -= codeWidth;
    const code = (bitBuffer >> bitCount) & ((1 << codeWidth) - 1);
    if (code === END_CODE || code > lastCode) break;
    if (code === CLEAR_CODE) {
      codeWidth = 9;
      lastCode = END_CODE;
      continue;
    }

    const startOffset = length;
    if (code < CLEAR_CODE) output[length++] = code;
    else {
      const endOffset = stringOffsets[code] + stringLengths[code];
      for (let offset = stringOffsets[code]; offset < endOffset; offset++) output[length++] = output[offset];
    }
    if (lastCode + 1 < MAX_CODE_COUNT) {
      lastCode++;
      stringOffsets[lastCode] = startOffset;
      stringLengths[lastCode] = length - startOffset + 1;
      if (lastCode + 1 === 1 << codeWidth && codeWidth < 12) codeWidth++;
    }
  }
  return output.subarray(0, length);
}

async function loadZstd(): Promise<Decompressor> {
  const decoder = new (await import("zstddec")).ZSTDDecoder();
  await decoder.init();
  // Given a capacity, the library returns no bytes for corrupt input. Without one, it returns stale memory or hangs.
  return (input, byteCount) => decoder.decode(input, byteCount + MAX_PADDING_BYTES);
}

async function loadLerc(image: GeoTIFFImage): Promise<Decompressor> {
  const { default: lerc } = await import("lerc");
  const outerCompression = image.fileDirectory.getValue("LercParameters")?.[1];
  let decompressOuter: Decompressor = (input) => input;
  if (outerCompression === 1) decompressOuter = decompressDeflate;
  if (outerCompression === 2) decompressOuter = await loadZstd();
  const hasOneSample = image.getSamplesPerPixel() === 1 || image.planarConfiguration === 2;
  const canStoreNaN = hasOneSample && image.getSampleFormat() === 3 && image.littleEndian;

  function decodeBlob(blob: ArrayBuffer): ReturnType<typeof lerc.decode> {
    try {
      return lerc.decode(blob, { returnPixelInterleavedDims: true });
    } catch (error) {
      // The library throws strings for invalid data. Its TypeError is a defect that affects some valid UInt32 blocks.
      if (error instanceof TypeError || String(error).startsWith("unsupported")) {
        throw createUnsupportedError("this variant of LERC compression");
      }
      throw error;
    }
  }

  return (input, byteCount) => {
    const blob = new Uint8Array(decompressOuter(input, byteCount)).buffer;
    const { pixels, mask, dimCount } = decodeBlob(blob);
    const [samples] = pixels;
    if (pixels.length > 1 || (!hasOneSample && dimCount !== image.getSamplesPerPixel()) || (mask && !canStoreNaN)) {
      throw createUnsupportedError("a LERC mask on multi-band, integer or big-endian data");
    }
    for (let index = 0; mask && index < mask.length; index++) {
      if (!mask[index]) samples[index] = Number.NaN;
    }
    return new Uint8Array(samples.buffer, samples.byteOffset, samples.byteLength);
  };
}
