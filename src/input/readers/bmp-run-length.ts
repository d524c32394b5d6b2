import type { GridSize } from "../../grid/grid.ts";

/** The second byte of an escape, whose first byte is 0. A greater value is the length of a literal run. */
const END_OF_LINE = 0;
const END_OF_BITMAP = 1;
const DELTA = 2;

/**
 * Decodes RLE8 or RLE4 pixel `data` into palette indices, with the rows in file order. Pixels that the data skips keep
 * index 0, as in GDAL. Returns null if the data ends before the last pixel without an end-of-bitmap escape.
 */
export function decodeRunLength(data: Uint8Array, { rows, cols }: GridSize, bitsPerPixel: 4 | 8): Uint8Array | null {
  const indices = new Uint8Array(rows * cols);
  let row = 0;
  let col = 0;

  /** Appends pixel number `position` of a run. With 4 bits per pixel, `byte` holds an even and an odd pixel. */
  function appendPixel(byte: number, position: number): void {
    const nibble = position % 2 === 0 ? byte >> 4 : byte & 0x0f;
    if (col < cols) indices[row * cols + col] = bitsPerPixel === 8 ? byte : nibble;
    col++;
  }

  let offset = 0;
  while (row < rows && offset + 2 <= data.length) {
    const repeatCount = data[offset];
    const operand = data[offset + 1];
    offset += 2;
    if (repeatCount > 0) {
      for (let position = 0; position < repeatCount; position++) appendPixel(operand, position);
    } else if (operand === END_OF_BITMAP) {
      return indices;
    } else if (operand === END_OF_LINE) {
      row++;
      col = 0;
    } else if (operand === DELTA) {
      if (offset + 2 > data.length) return null;
      col += data[offset];
      row += data[offset + 1];
      offset += 2;
    } else {
      const byteCount = Math.ceil((operand * bitsPerPixel) / 8);
      if (offset + byteCount > data.length) return null;
      for (let position = 0; position < operand; position++) {
        appendPixel(data[offset + ((position * bitsPerPixel) >> 3)], position);
      }
      // A literal run is padded to an even number of bytes.
      offset += byteCount + (byteCount % 2);
    }
  }
  return row >= rows || (row === rows - 1 && col >= cols) ? indices : null;
}
