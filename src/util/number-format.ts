/** Formats a cost to six decimals, or below 0.1 to six significant digits, without trailing zeros. */
export function formatCost(value: number): string {
  if (value === Infinity) return "inf";
  // Above 2^53 even an integer cost is inexact, so it must not be printed with all its digits.
  if (value > Number.MAX_SAFE_INTEGER) return Number(value.toPrecision(11)).toExponential();
  return String(Number(value < 0.1 ? value.toPrecision(6) : value.toFixed(6)));
}

/** Returns the maximum absolute difference between `value` and the number that `formatCost(value)` denotes. */
export function getMaxFormattingError(value: number): number {
  if (value < 0.1) return 5e-6 * value;
  return value > Number.MAX_SAFE_INTEGER ? 5e-11 * value : 5e-7;
}

/** Rounds a cost to 13 significant digits, which removes floating-point noise. Safe integers are unchanged. */
export function roundCostForJson(value: number | null): number | null {
  return value === null || Number.isSafeInteger(value) ? value : Number(value.toPrecision(13));
}

/** Formats a cell's value as an option would give it, with `inf` and `nan` for the non-finite numbers. */
export function formatCellValue(value: number | string): string {
  return typeof value === "string" ? value : String(value).replace("Infinity", "inf").replace("NaN", "nan");
}

/**
 * Formats a number in about seven characters, for a cell label or a legend. A string `value` is the digits of an
 * integer.
 */
export function formatCompactNumber(value: number | string): string {
  if (typeof value === "string") {
    return value.length <= 7 ? value : `${value[0]}.${value[1]}e${value.length - 1}`;
  }
  const magnitude = Math.abs(value);
  if (magnitude >= 1e7 || (magnitude < 1e-3 && magnitude > 0)) return value.toExponential(1).replace("+", "");
  if (magnitude >= 100) return String(Math.round(value));
  return String(Number(value.toPrecision(magnitude >= 1 ? 3 : 2)));
}
