// Assembles the bands of a TIFF from its blocks (strips or tiles).

import type { GeoTIFFImage } from "geotiff";
import { GridSearchError } from "../../../util/errors.ts";
import { decodeHalf } from "../floats.ts";
import { type Codec, loadCodec } from "./compression.ts";
import { createDamagedError, createUnsupportedError } from "./errors.ts";

/** Values of the SampleFormat tag. */
export const UNSIGNED = 1;
const SIGNED = 2;
export const FLOAT = 3;

export type Band =
  Uint8Array | Uint16Array | Uint32Array | Int8Array | Int16Array | Int32Array | Float32Array | Float64Array;
type BandConstructor = { new (length: number): Band; new (buffer: ArrayBuffer): Band };

/** The array type by sample format and bits per sample. 16-bit floats are widened. */
const BAND_TYPES: Record<number, Record<number, BandConstructor | undefined> | undefined> = {
  [UNSIGNED]: { 8: Uint8Array, 16: Uint16Array, 32: Uint32Array },
  [SIGNED]: { 8: Int8Array, 16: Int16Array, 32: Int32Array },
  [FLOAT]: { 16: Float32Array, 32: Float32Array, 64: Float64Array },
};

interface BlockLayout {
  readonly BandType: BandConstructor;
  readonly bitsPerSample: number;
  readonly isFloat: boolean;
  readonly isLittleEndian: boolean;
  readonly predictor: number;
  /** The number of interleaved samples per pixel. */
  readonly stride: number;
  readonly samplesPerRow: number;
  readonly bytesPerRow: number;
}

async function readBlockLayout(image: GeoTIFFImage, codec: Codec): Promise<BlockLayout> {
  const { fileDirectory } = image;
  const format = image.getSampleFormat();
  const bitsPerSample = image.getBitsPerSample() || 1;
  const isPacked = format === UNSIGNED && bitsPerSample % 8 !== 0;
  const BandType =
    BAND_TYPES[format]?.[isPacked ? Math.max(8, 2 ** Math.ceil(Math.log2(bitsPerSample))) : bitsPerSample];
  if (!BandType) {
    const typeName = ["integers", "integers", "floats", "untyped samples"][format - 1] ?? "complex numbers";
    throw createUnsupportedError(`${bitsPerSample}-bit ${typeName}`, "-ot Float64");
  }
  if (fileDirectory.getValue("BitsPerSample")?.some((bitCount) => bitCount !== bitsPerSample)) {
    throw createUnsupportedError("bands of different bit depths");
  }
  if ((await fileDirectory.loadValue("FillOrder")) === 2)
    throw createUnsupportedError("reversed bit order (FillOrder 2)");
  if (Number(fileDirectory.getValue("PhotometricInterpretation")) > 4) {
    throw createUnsupportedError("CMYK, YCbCr or Lab colors", "-b 1 -colorinterp gray");
  }
  const predictor = codec.usesPredictor ? Number((await fileDirectory.loadValue("Predictor")) ?? 1) : 1;
  if (predictor > 3 || (predictor > 1 && isPacked)) throw createUnsupportedError(`predictor ${predictor}`);

  const stride = image.planarConfiguration === 1 ? image.getSamplesPerPixel() : 1;
  const samplesPerRow = image.getTileWidth() * stride;
  const bytesPerRow = Math.ceil((samplesPerRow * bitsPerSample) / 8);
  const isFloat = format === FLOAT;
  const isLittleEndian = image.littleEndian;
  return { BandType, bitsPerSample, isFloat, isLittleEndian, predictor, stride, samplesPerRow, bytesPerRow };
}

/**
 * Returns the bands of `image`, a directory of the file `bytes`. A sparse (unwritten) block holds `noData`, or else 0.
 */
export async function readBands(image: GeoTIFFImage, bytes: Buffer, noData?: number): Promise<Band[]> {
  const codec = await loadCodec(image);
  const layout = await readBlockLayout(image, codec);
  const { stride, samplesPerRow } = layout;
  const width = image.getWidth();
  const height = image.getHeight();
  const blockWidth = image.getTileWidth();
  const blockHeight = image.getTileHeight();
  const offsets = (await image.fileDirectory.loadValue(image.isTiled ? "TileOffsets" : "StripOffsets")) ?? [];
  const byteCounts = (await image.fileDirectory.loadValue(image.isTiled ? "TileByteCounts" : "StripByteCounts")) ?? [];
  const blocksPerRow = Math.ceil(width / blockWidth);
  const blocksPerPlane = blocksPerRow * Math.ceil(height / blockHeight);
  const blockCount = (blocksPerPlane * image.getSamplesPerPixel()) / stride;
  if (!(blockCount > 0 && blockCount <= Math.min(offsets.length, byteCounts.length))) {
    throw createDamagedError("its table of blocks is incomplete");
  }

  const bands = Array.from({ length: image.getSamplesPerPixel() }, () => new layout.BandType(width * height));
  const fillValue = convertToSample(noData ?? 0, layout);
  for (let blockIndex = 0; blockIndex < blockCount; blockIndex++) {
    const top = Math.floor((blockIndex % blocksPerPlane) / blocksPerRow) * blockHeight;
    const left = (blockIndex % blocksPerRow) * blockWidth;
    const rowCount = Math.min(blockHeight, height - top);
    const colCount = Math.min(blockWidth, width - left);
    const offset = Number(offsets[blockIndex]);
    const endOffset = offset + Number(byteCounts[blockIndex]);
    if (endOffset > bytes.length) throw createDamagedError(`it is truncated at byte ${bytes.length} of ${endOffset}`);
    let samples: Band | undefined;
    if (endOffset > offset) {
      const block = decompressBlock(codec, bytes.subarray(offset, endOffset), rowCount * layout.bytesPerRow);
      if (!block) throw createDamagedError(`the block at byte ${offset} is truncated or corrupt`);
      samples = decodeSamples(block, layout);
    }

    for (let sampleIndex = 0; sampleIndex < stride; sampleIndex++) {
      const band = bands[Math.floor(blockIndex / blocksPerPlane) + sampleIndex];
      for (let row = 0; row < rowCount; row++) {
        const cell = (top + row) * width + left;
        const startIndex = row * samplesPerRow + sampleIndex;
        if (!samples) band.fill(fillValue, cell, cell + colCount);
        else if (stride === 1) band.set(samples.subarray(startIndex, startIndex + colCount), cell);
        else for (let col = 0; col < colCount; col++) band[cell + col] = samples[startIndex + col * stride];
      }
    }
  }
  return bands;
}

/** Rounds `value` and clamps it to the range of an integer band. */
function convertToSample(value: number, { BandType, isFloat }: BlockLayout): number {
  if (isFloat) return value;
  const probe = new BandType(1).fill(-1);
  const valueCount = 2 ** (8 * probe.byteLength);
  const minimum = probe[0] < 0 ? -valueCount / 2 : 0;
  return Math.min(Math.max(Math.round(value), minimum), minimum + valueCount - 1);
}

/** Returns the first `byteCount` bytes of a block in a new buffer, or undefined if `input` is truncated or corrupt. */
function decompressBlock(codec: Codec, input: Uint8Array, byteCount: number): Uint8Array<ArrayBuffer> | undefined {
  try {
    const output = codec.decompress(input, byteCount);
    return output.length < byteCount ? undefined : new Uint8Array(output.subarray(0, byteCount));
  } catch (error) {
    if (error instanceof GridSearchError) throw error;
    return undefined;
  }
}

/** Converts the bytes of `block` to samples, overwriting them. */
function decodeSamples(block: Uint8Array<ArrayBuffer>, layout: BlockLayout): Band {
  const { bitsPerSample, predictor } = layout;
  if (bitsPerSample % 8 !== 0) return unpackBits(block, layout);
  if (predictor === 3) undoFloatPredictor(block, layout);
  else if (!layout.isLittleEndian && bitsPerSample > 8)
    Buffer.from(block.buffer)[`swap${bitsPerSample as 16 | 32 | 64}`]();
  if (predictor === 2) {
    const IntegerArray = BAND_TYPES[UNSIGNED]?.[bitsPerSample] ?? BigUint64Array;
    accumulateRows(new IntegerArray(block.buffer) as Band, layout.samplesPerRow, layout.stride);
  }
  if (!layout.isFloat || bitsPerSample !== 16) return new layout.BandType(block.buffer);
  const halves = new Uint16Array(block.buffer);
  return new Float32Array(halves).map(decodeHalf);
}

/** Undoes horizontal differencing: adds to each value the one that is `stride` before it in its row. */
function accumulateRows(values: Band, rowLength: number, stride: number): void {
  for (let rowStart = 0; rowStart < values.length; rowStart += rowLength) {
    for (let index = rowStart + stride; index < rowStart + rowLength; index++) values[index] += values[index - stride];
  }
}

/**
 * With predictor 3, a row holds the differences of byte planes, most significant first. The result is little-endian.
 */
function undoFloatPredictor(
  block: Uint8Array,
  { bitsPerSample, bytesPerRow, samplesPerRow, stride }: BlockLayout,
): void {
  accumulateRows(block, bytesPerRow, stride);
  const planes = block.slice();
  const bytesPerSample = bitsPerSample / 8;
  let planeIndex = 0;
  for (let rowStart = 0; rowStart < block.length; rowStart += bytesPerRow) {
    for (let byte = bytesPerSample - 1; byte >= 0; byte--) {
      for (let col = 0; col < samplesPerRow; col++)
        block[rowStart + col * bytesPerSample + byte] = planes[planeIndex++];
    }
  }
}

/** Unpacks samples that are not whole bytes. The most significant bit comes first, and each row starts a new byte. */
function unpackBits(block: Uint8Array, { BandType, bitsPerSample, bytesPerRow, samplesPerRow }: BlockLayout): Band {
  const samples = new BandType((block.length / bytesPerRow) * samplesPerRow);
  let index = 0;
  for (let rowStart = 0; rowStart < block.length; rowStart += bytesPerRow) {
    for (let bit = 0; bit < samplesPerRow * bitsPerSample; ) {
      let value = 0;
      for (const endBit = bit + bitsPerSample; bit < endBit; bit++) {
        value = (value << 1) | ((block[rowStart + (bit >> 3)] >> (7 - (bit & 7))) & 1);
      }
      samples[index++] = value;
    }
  }
  return samples;
}
