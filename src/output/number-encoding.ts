// Encodes numbers as ASCII directly into a buffer. Each function returns the offset after the text, and may overwrite
// a few bytes from that offset on.

import { formatCost } from "../util/number-format.ts";

/** An upper bound on the number of bytes that one call writes. */
export const MAX_NUMBER_BYTES = 32;

const ZERO_BYTE = 0x30;
const DECIMAL_POINT_BYTE = 0x2e;
const FOUR_ZEROS = 0x30303030;

/** The ASCII digits of each number below 10000 as one word, with the first digit in the lowest byte. Filled lazily. */
const DIGIT_WORDS = new Int32Array(10000);

function cacheDigitWord(value: number): number {
  let word = 0;
  for (let remainder = value; remainder > 0 || word === 0; remainder = (remainder / 10) | 0)
    word = (word << 8) | (ZERO_BYTE + (remainder % 10));
  DIGIT_WORDS[value] = word;
  return word;
}

/** Encodes an integer from 0 to 2^31 - 1. */
export function encodeInteger(view: DataView, offset: number, value: number): number {
  if (value >= 10000) return encodeLargeInteger(view, offset, value);
  const word = DIGIT_WORDS[value] || cacheDigitWord(value);
  view.setInt32(offset, word, true);
  return offset + 4 - (Math.clz32(word) >> 3);
}

function encodeLargeInteger(view: DataView, offset: number, value: number): number {
  const high = (value / 10000) | 0;
  const low = value - high * 10000;
  const word = DIGIT_WORDS[low] || cacheDigitWord(low);
  const endOffset = encodeInteger(view, offset, high);
  // Pads the low four digits with leading zeros.
  view.setInt32(endOffset, (word << (Math.clz32(word) & 24)) | FOUR_ZEROS, true);
  return endOffset + 4;
}

function encodeAscii(view: DataView, offset: number, text: string): number {
  for (let i = 0; i < text.length; i++) view.setUint8(offset + i, text.charCodeAt(i));
  return offset + text.length;
}

/** Encodes `formatCost(value)`, or `infinityText` for Infinity. For most costs, it allocates no string. */
export function encodeCost(view: DataView, offset: number, value: number, infinityText: string): number {
  if (value === Infinity) return encodeAscii(view, offset, infinityText);
  if (value >= 2e9 || (value < 0.1 && value > 0)) return encodeAscii(view, offset, formatCost(value));
  const integerPart = value | 0;
  const millionths = Math.round((value - integerPart) * 1e6) | 0;
  if (millionths === 0 || millionths === 1e6)
    return encodeInteger(view, offset, millionths ? integerPart + 1 : integerPart);
  const pointOffset = encodeInteger(view, offset, integerPart);
  // Adding 1e6 pads the fraction to six digits. The decimal point then overwrites the leading 1.
  let endOffset = encodeInteger(view, pointOffset, millionths + 1e6);
  view.setUint8(pointOffset, DECIMAL_POINT_BYTE);
  while (view.getUint8(endOffset - 1) === ZERO_BYTE) endOffset--;
  return endOffset;
}

const scratchView = new DataView(new ArrayBuffer(MAX_NUMBER_BYTES));

/** Returns the length of the text that `encodeCost` writes for `value`. */
export function measureCostWidth(value: number): number {
  return encodeCost(scratchView, 0, value, "inf");
}
