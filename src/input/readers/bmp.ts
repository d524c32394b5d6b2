import { createCanvas, loadImage } from "@napi-rs/canvas";
import { type GridSize, validateGridSize } from "../../grid/grid.ts";
import { GridSearchError } from "../../util/errors.ts";
import type { Pixels } from "../image/pixels.ts";
import { decodeRunLength } from "./bmp-run-length.ts";

const FILE_HEADER_SIZE = 14;
/** The size of the OS/2 header, which has 16-bit dimensions and no compression. */
const CORE_HEADER_SIZE = 12;
const INFO_HEADER_SIZE = 40;

/** Values of the header's compression field. */
const RLE8 = 1;
const RLE4 = 2;
const UNSUPPORTED_COMPRESSIONS: Record<number, string | undefined> = { 4: "JPEG", 5: "PNG" };

function throwDamagedError(): never {
  throw new GridSearchError("the BMP is damaged or truncated; download it again, or save it again as a PNG");
}

/** Reads a BMP, which sharp does not. The canvas would fill in a truncated file, so its length is checked here. */
export async function readBmp(bytes: Buffer): Promise<Pixels> {
  const hasCoreHeader = bytes[FILE_HEADER_SIZE] === CORE_HEADER_SIZE;
  if (bytes.length < FILE_HEADER_SIZE + (hasCoreHeader ? CORE_HEADER_SIZE : INFO_HEADER_SIZE)) throwDamagedError();
  const cols = hasCoreHeader ? bytes.readUInt16LE(18) : Math.abs(bytes.readInt32LE(18));
  const rows = hasCoreHeader ? bytes.readUInt16LE(20) : Math.abs(bytes.readInt32LE(22));
  validateGridSize(rows, cols);

  const compression = hasCoreHeader ? 0 : bytes[30];
  const pixelData = bytes.subarray(bytes.readUInt32LE(10));
  if (UNSUPPORTED_COMPRESSIONS[compression]) {
    throw new GridSearchError(
      `a BMP with ${UNSUPPORTED_COMPRESSIONS[compression]} compression is not supported; save it as a PNG`,
    );
  }
  if (compression === RLE8 || compression === RLE4) {
    const indices = decodeRunLength(pixelData, { rows, cols }, compression === RLE8 ? 8 : 4) ?? throwDamagedError();
    return applyPalette(bytes, indices, { rows, cols });
  }

  const bitsPerPixel = Math.max(1, bytes[hasCoreHeader ? 24 : 28]);
  if (pixelData.length < rows * 4 * Math.ceil((cols * bitsPerPixel) / 32)) throwDamagedError();
  const image = await loadImage(bytes).catch(throwDamagedError);
  const context = createCanvas(cols, rows).getContext("2d");
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, cols, rows);
  const samples = new Uint8Array(data.buffer, data.byteOffset, data.length);
  return { rows, cols, channelCount: 4, samples, maxSample: 255, isPalette: bitsPerPixel <= 8 };
}

/** Converts `indices`, whose rows are in file order, to RGB pixels by the palette of the BMP `bytes`. */
function applyPalette(bytes: Buffer, indices: Uint8Array, { rows, cols }: GridSize): Pixels {
  // An entry is blue, green, red and one unused byte.
  const palette = bytes.subarray(FILE_HEADER_SIZE + bytes.readUInt32LE(FILE_HEADER_SIZE), bytes.readUInt32LE(10));
  const isBottomUp = bytes.readInt32LE(22) > 0;
  const samples = new Uint8Array(3 * rows * cols);
  for (let row = 0; row < rows; row++) {
    const rowOffset = (isBottomUp ? rows - 1 - row : row) * cols;
    for (let col = 0; col < cols; col++) {
      const entryOffset = 4 * indices[rowOffset + col];
      if (entryOffset + 3 > palette.length) throwDamagedError();
      const sampleOffset = 3 * (row * cols + col);
      samples[sampleOffset] = palette[entryOffset + 2];
      samples[sampleOffset + 1] = palette[entryOffset + 1];
      samples[sampleOffset + 2] = palette[entryOffset];
    }
  }
  return { rows, cols, channelCount: 3, samples, maxSample: 255, isPalette: true };
}
