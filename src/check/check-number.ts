import { type GridGraph, RELATIVE_TOLERANCE } from "../graph/grid-graph.ts";
import type { CellValue } from "../grid/cell-values.ts";
import { escapeUnprintable } from "../util/errors.ts";
import { formatCost, getMaxFormattingError } from "../util/number-format.ts";
import { type CheckResult, createFailure, createPass } from "./check-result.ts";
import type { SubmittedNumber } from "./submitted-answer.ts";

const NUMERAL_PATTERN = /^[+-]?(\d*)(?:[.,](\d*))?(?:e([+-]?\d+))?$/i;

/** The minimum positive sentinel for "unreached". Typical ones are 999, 1e9 and 2^31 - 1. */
const MIN_SENTINEL = 999;

/** The usual sentinels: all nines, a power of ten, or the greatest 16-bit or 32-bit integer. */
const COMMON_SENTINEL_PATTERN = /^(9+|10+|32767|65535|2147483647|4294967295)$/;

/** The significant digits that `%g` and C++ streams print by default. They drop trailing zeros. */
const DEFAULT_PRECISION = 6;

/** The fewest significant digits with which exponent notation may be rounded to an integer, as `%.2e` does. */
const MIN_EXPONENT_PRECISION = 3;

/**
 * Whether `value` means "unreached", given that no true distance exceeds `maxDistance`. A large number must also
 * be a common sentinel or exceed the cost of visiting every cell; otherwise it may be a distance measured through a wall.
 */
export function isUnreachedSentinel(value: CellValue, maxDistance: number, graph: GridGraph): boolean {
  if (typeof value === "string") return /^(#|none|null|\u221e)$/i.test(value);
  if (value === -1 || !Number.isFinite(value)) return true;
  if (value < MIN_SENTINEL || value <= maxDistance) return false;
  return value > graph.cellCount * Math.max(1, graph.maxMoveCost) || COMMON_SENTINEL_PATTERN.test(String(value));
}

/**
 * Whether `actual` equals the cost `expected`. Unless `isExact` is set, the comparison uses the precision of the source
 * text that `getText` returns, but never a higher precision than gridsearch prints.
 */
export function matchesCost(actual: number, getText: () => string, expected: number, isExact: boolean): boolean {
  if (isExact && expected <= Number.MAX_SAFE_INTEGER) return actual === expected;
  const error = Math.abs(actual - expected) - RELATIVE_TOLERANCE * expected;
  return error <= getMaxFormattingError(expected) || error <= computeRoundingTolerance(getText());
}

/** Returns the greatest rounding error that the notation of `text` accounts for; 0 if it is taken as exact. */
function computeRoundingTolerance(text: string): number {
  const [, integerDigits = "", fractionDigits = "", exponent] = NUMERAL_PATTERN.exec(text) ?? [];
  const significantDigitCount = (integerDigits + fractionDigits).replace(/^0+/, "").length;
  if (significantDigitCount === 0) return 0;
  const lastDigitPower = Number(exponent ?? 0) - fractionDigits.length;
  const minDigitCount = exponent === undefined ? DEFAULT_PRECISION : MIN_EXPONENT_PRECISION;
  if (lastDigitPower < 0 || significantDigitCount >= minDigitCount) return 0.5 * 10 ** lastDigitPower;
  if (exponent === undefined) return 0;
  return 0.5 * 10 ** (lastDigitPower + significantDigitCount - DEFAULT_PRECISION);
}

/** Whether `text` equals the decimal integer `expectedDigits` exactly. A double is exact for up to 15 digits. */
export function matchesCount(text: string, expectedDigits: string): boolean {
  if (text.replace(/\.0*$/, "") === expectedDigits) return true;
  return expectedDigits.length <= 15 && Number(text) === Number(expectedDigits);
}

/**
 * Checks a scalar, which the verdict calls `name`. An `expected` of Infinity means that no path exists, and matches the
 * standard sentinels and `customSentinel`. `isExact` disables the rounding tolerance.
 */
export function checkNumber(
  name: string,
  expected: number | bigint,
  { value, text }: SubmittedNumber,
  isExact: boolean,
  graph: GridGraph,
  customSentinel?: CellValue,
): CheckResult {
  const expectedText = typeof expected === "bigint" ? String(expected) : formatCost(expected);
  let isCorrect: boolean;
  if (typeof expected === "bigint") {
    isCorrect = matchesCount(text, expectedText);
  } else if (expected === Infinity) {
    isCorrect = isUnreachedSentinel(value, 0, graph) || value === customSentinel;
  } else {
    const isNumeral = typeof value === "number" && NUMERAL_PATTERN.test(text);
    isCorrect = isNumeral && matchesCost(value, () => text, expected, isExact);
  }
  if (isCorrect) return createPass(`${name} is ${expectedText}.`);
  return createFailure(undefined, `expected ${expectedText} for ${name}, but got ${escapeUnprintable(text)}.`);
}
