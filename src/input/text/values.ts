import type { CellValue } from "../../grid/cell-values.ts";

/** The value of an empty cell of a table. */
export const BLANK_VALUE = "blank";

/** Longer fields are truncated to this many bytes, since they cannot be valid cells. */
const MAX_VALUE_LENGTH = 400;
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const NAMED_NUMBERS = new Map([
  ["inf", Infinity],
  ["+inf", Infinity],
  ["infinity", Infinity],
  ["-inf", -Infinity],
  ["-infinity", -Infinity],
  ["nan", Number.NaN],
  ["true", 1],
  ["false", 0],
]);

/** Returns the number that `text` denotes, including `inf`, `nan`, `true` and `false`, or else `text` itself. */
export function parseValue(text: string): CellValue {
  return NUMBER.test(text) ? Number(text) : (NAMED_NUMBERS.get(text.toLowerCase()) ?? text);
}

const PLUS = 0x2b;
const MINUS = 0x2d;
const ZERO = 0x30;
const LETTER_E = 0x65;
export const DOT = 0x2e;
export const COMMA = 0x2c;
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/**
 * Returns `parseValue` of the UTF-8 `bytes` in the range [`start`, `end`). The byte `decimalMark` is accepted as well as
 * a decimal point. No string is allocated if the significand and the power of ten are both exact as doubles, since one
 * division or multiplication then rounds correctly.
 */
export function parseValueBytes(bytes: Buffer, start: number, end: number, decimalMark: number): CellValue {
  const digitsStart = bytes[start] === MINUS ? start + 1 : start;
  let significand = 0;
  let zeroCount = 0; // zeros after the last nonzero digit, which `significand` does not include yet
  let pointOffset = -1;
  let offset = digitsStart;
  for (; offset < end; offset++) {
    const digit = bytes[offset] - ZERO;
    if (digit === 0) zeroCount++;
    else if (digit > 0 && digit <= 9) {
      significand = significand * POWERS_OF_TEN[Math.min(zeroCount + 1, 22)] + digit;
      zeroCount = 0;
    } else if (pointOffset < 0 && (bytes[offset] === DOT || bytes[offset] === decimalMark)) pointOffset = offset;
    else break;
  }
  let exponent = zeroCount - (pointOffset < 0 ? 0 : offset - pointOffset - 1);
  const hasDigits = offset - digitsStart > (pointOffset < 0 ? 0 : 1);
  if (end - offset === 4 && bytes[offset] === LETTER_E && (bytes[offset + 1] === PLUS || bytes[offset + 1] === MINUS)) {
    const tens = bytes[offset + 2] - ZERO;
    const units = bytes[offset + 3] - ZERO;
    exponent += (bytes[offset + 1] === PLUS ? 1 : -1) * (10 * tens + units);
    if (tens >>> 0 <= 9 && units >>> 0 <= 9) offset = end;
  }
  if (hasDigits && offset === end && significand < 1e15 && Math.abs(exponent) <= 22) {
    const magnitude = exponent < 0 ? significand / POWERS_OF_TEN[-exponent] : significand * POWERS_OF_TEN[exponent];
    return digitsStart > start ? -magnitude : magnitude;
  }

  const text = bytes.toString("utf8", start, Math.min(end, start + MAX_VALUE_LENGTH));
  const value =
    end - start > MAX_VALUE_LENGTH ? text : parseValue(decimalMark === COMMA ? text.replace(",", ".") : text);
  return typeof value === "number" ? value : text;
}

/** Returns whether `text` is exactly one code point. */
export function isOneCharacter(text: string): boolean {
  return text.length === ((text.codePointAt(0) ?? 0) > 0xffff ? 2 : 1);
}

/** Returns whether `text` is a number or one character, and so could be a table cell that no option names. */
export function isPlausibleCell(text: string): boolean {
  return isOneCharacter(text) || isNumeral(text);
}

/** Returns whether `text` is a number, with a decimal point or a decimal comma. */
export function isNumeral(text: string): boolean {
  return typeof parseValue(text.replace(",", ".")) === "number";
}

export function countCodePoints(text: string): number {
  return text.length - (text.match(/[\ud800-\udbff]/g)?.length ?? 0);
}

/** Returns whether `character` is a control, separator or combining character other than the ASCII space. */
export function isInvisible(character: string): boolean {
  // The ASCII test avoids compiling the Unicode pattern, which takes a millisecond.
  return !/^[ -~]$/.test(character) && /^[\p{C}\p{Z}\p{M}]$/u.test(character);
}
