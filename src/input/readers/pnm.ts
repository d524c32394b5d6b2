import { type GridSize, validateGridSize } from "../../grid/grid.ts";
import { GridSearchError, quoteValue } from "../../util/errors.ts";
import type { Pixels } from "../image/pixels.ts";
import type { MapFile } from "../map-file.ts";
import { decodeTextFile, joinLines } from "../text/lines.ts";

const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;
const HASH = 0x23;
const ZERO = 0x30;

const MAX_DIGIT_COUNT = 16;

interface PnmHeader extends GridSize {
  readonly channelCount: number;
  readonly maxSample: number;
  /** Whether the file is a PBM, which has one bit per pixel. */
  readonly isBitmap: boolean;
  /** Whether the samples are decimal text (P1 to P3) rather than binary (P4 to P6). */
  readonly isPlain: boolean;
}

/** Reads the first image of a plain or binary PBM, PGM or PPM. The samples may be a read-only view of `file.bytes`. */
export function readPnm(file: MapFile): Pixels {
  // A plain image may be preceded by a byte order mark, a code fence or skipped lines.
  const startsWithMagic = /^P[1-6]/.test(file.bytes.toString("latin1", 0, 2));
  const bytes = startsWithMagic ? file.bytes : Buffer.from(joinLines(decodeTextFile(file).lines));
  const parser = new PnmParser(bytes.subarray(Math.max(0, bytes.indexOf("P"))));
  const header = parser.readHeader();
  const samples = header.isPlain ? parser.readPlainSamples(header) : parser.readBinarySamples(header);
  parser.validateEnd(header);
  const { rows, cols, channelCount, maxSample, isBitmap } = header;
  return { rows, cols, channelCount, samples, maxSample, netpbm: isBitmap ? "bitmap" : "shades" };
}

/** A cursor over `bytes`, which start with the magic number. */
class PnmParser {
  private offset = 2;

  constructor(private readonly bytes: Buffer) {}

  readHeader(): PnmHeader {
    const magic = this.bytes.toString("latin1", 0, 2);
    if (!/^P[1-6]$/.test(magic)) {
      throw new GridSearchError(`${quoteValue(magic)} does not begin a PBM, PGM or PPM; expected P1 to P6`);
    }
    const isBitmap = magic === "P1" || magic === "P4";
    const cols = this.readInteger("the width", Infinity);
    const rows = this.readInteger("the height", Infinity);
    validateGridSize(rows, cols);
    const maxSample = isBitmap ? 1 : this.readInteger("the maximum gray value, up to 65535", 65535);
    if (maxSample === 0) throw new GridSearchError("the maximum gray value is 0; it must be from 1 to 65535");
    const channelCount = magic === "P3" || magic === "P6" ? 3 : 1;
    return { rows, cols, channelCount, maxSample, isBitmap, isPlain: magic <= "P3" };
  }

  readPlainSamples({ rows, cols, channelCount, maxSample, isBitmap }: PnmHeader): Uint8Array | Uint16Array {
    const samples = new (maxSample > 255 ? Uint16Array : Uint8Array)(rows * cols * channelCount);
    const description = `a pixel from 0 to ${maxSample}`;
    // The digits of a PBM need no separators.
    const maxDigitCount = isBitmap ? 1 : MAX_DIGIT_COUNT;
    for (let index = 0; index < samples.length; index++) {
      samples[index] = this.readInteger(description, maxSample, maxDigitCount);
    }
    return samples;
  }

  readBinarySamples({ rows, cols, channelCount, maxSample, isBitmap }: PnmHeader): Uint8Array | Uint16Array {
    const bytesPerSample = maxSample > 255 ? 2 : 1;
    const byteCount = rows * (isBitmap ? Math.ceil(cols / 8) : cols * channelCount * bytesPerSample);
    this.skipHeaderTerminator(byteCount);
    const dataOffset = this.offset;
    if (this.bytes.length - dataOffset < byteCount) {
      throw new GridSearchError(`the image is truncated: ${cols} x ${rows} pixels need ${byteCount} bytes`);
    }
    this.offset += byteCount;
    const data = this.bytes.subarray(dataOffset, this.offset);
    if (isBitmap) return unpackBits(data, rows, cols);

    // 16-bit samples are big-endian, and are swapped in a copy.
    const samples =
      bytesPerSample === 2 ? new Uint16Array(Buffer.from(new Uint8Array(data).buffer).swap16().buffer) : data;
    if (maxSample !== 255 && maxSample !== 65535) validateSampleRange(samples, maxSample, dataOffset);
    return samples;
  }

  /** Throws unless the remaining bytes are whitespace, comments or another image. */
  validateEnd({ rows, cols }: GridSize): void {
    this.skipWhitespaceAndComments();
    const { bytes, offset } = this;
    const hasAnotherImage = /^P[1-7]\s/.test(bytes.toString("latin1", offset, offset + 3));
    if (offset < bytes.length && !hasAnotherImage) {
      throw new GridSearchError(
        `byte ${offset + 1}: there are more pixels than the header's ${cols} x ${rows}; correct the header`,
      );
    }
  }

  /** Skips a comment and the one whitespace byte before the binary data, or a CRLF if `dataByteCount` bytes follow it. */
  private skipHeaderTerminator(dataByteCount: number): void {
    const { bytes } = this;
    if (bytes[this.offset] === HASH) {
      while (this.offset < bytes.length && bytes[this.offset] !== LF) this.offset++;
    }
    const isCrLf = bytes[this.offset] === CR && bytes[this.offset + 1] === LF;
    this.offset += isCrLf && bytes.length - this.offset - 2 >= dataByteCount ? 2 : 1;
  }

  private skipWhitespaceAndComments(): void {
    const { bytes } = this;
    let { offset } = this;
    for (
      ;
      offset < bytes.length && ((bytes[offset] <= SPACE && bytes[offset] > 0) || bytes[offset] === HASH);
      offset++
    ) {
      if (bytes[offset] !== HASH) continue;
      while (offset + 1 < bytes.length && bytes[offset + 1] !== LF && bytes[offset + 1] !== CR) offset++;
    }
    this.offset = offset;
  }

  /** Reads the next decimal integer, which must not exceed `maxValue`. `description` names it in errors. */
  private readInteger(description: string, maxValue: number, maxDigitCount = MAX_DIGIT_COUNT): number {
    this.skipWhitespaceAndComments();
    const { bytes } = this;
    const start = this.offset;
    let end = start;
    let value = 0;
    while (end - start < maxDigitCount && bytes[end] >= ZERO && bytes[end] <= ZERO + 9) {
      value = value * 10 + bytes[end++] - ZERO;
    }
    this.offset = end;
    if (end > start && value <= maxValue) return value;
    if (start >= bytes.length)
      throw new GridSearchError(`the image is truncated: it ends where ${description} should be`);
    const word = bytes.toString("latin1", start, start + 12).split(/\s/)[0];
    throw new GridSearchError(`byte ${start + 1}: expected ${description}, not ${quoteValue(word)}`);
  }
}

/** Throws if a sample exceeds `maxSample`. `dataOffset` is the offset of the first sample in the file. */
function validateSampleRange(samples: Uint8Array | Uint16Array, maxSample: number, dataOffset: number): void {
  for (let index = 0; index < samples.length; index++) {
    if (samples[index] <= maxSample) continue;
    const byteNumber = dataOffset + index * samples.BYTES_PER_ELEMENT + 1;
    throw new GridSearchError(
      `byte ${byteNumber}: a pixel is ${samples[index]}, above the header's maximum gray value of ${maxSample}; correct the header`,
    );
  }
}

/** Expands each bit of `data` to a byte. The padding bits of a row overflow into the next row, which overwrites them. */
function unpackBits(data: Buffer, rows: number, cols: number): Uint8Array {
  const result = new DataView(new ArrayBuffer(rows * cols + 8));
  const bytesPerRow = data.length / rows;
  const unpackRow = (row: number): void => {
    for (
      let offset = row * bytesPerRow, end = offset + bytesPerRow, cell = row * cols;
      offset < end;
      offset++, cell += 8
    ) {
      // The product has four shifted copies of the nibble, so that each bit becomes the low bit of one byte.
      result.setInt32(cell, ((data[offset] >> 4) * 0x204081) & 0x1010101);
      result.setInt32(cell + 4, ((data[offset] & 15) * 0x204081) & 0x1010101);
    }
  };
  for (let row = 0; row < rows; row++) unpackRow(row);
  return new Uint8Array(result.buffer, 0, rows * cols);
}
