// Parses and matches the values and ranges that options such as --walls select.

import type { CellValue } from "../../grid/cell-values.ts";
import { isValueRange, type ValueSelector } from "../../grid/value-selector.ts";
import { isOneCharacter, parseValue } from "../text/values.ts";

/** Results of `computeMatchSpecificity`. */
const NO_MATCH = 0;
const RANGE_MATCH = 1;
export const EXACT_MATCH = 2;

/** Parses a value, or a range such as `1..9`, `..200` or `a..z`. Returns undefined for "" and for an empty range. */
export function parseValueSelector(text: string): ValueSelector | undefined {
  const [, minText, maxText] = /^(.*?)\.\.(.*)$/.exec(text) ?? [];
  if (!minText && !maxText) return text === "" ? undefined : parseValue(text);
  const min = minText ? parseValue(minText) : -Infinity;
  const max = maxText ? parseValue(maxText) : Infinity;
  const areComparable = typeof min === typeof max && isOrdered(min) && isOrdered(max);
  return areComparable && min <= max ? { min, max, text } : undefined;
}

/** Returns whether `value` can be in a range: it is a number or a single character. */
function isOrdered(value: CellValue): boolean {
  return typeof value === "number" || isOneCharacter(value);
}

/** Returns whether `selector` equals `value` or is a range that includes it. NaN matches NaN. */
export function matchesSelector(selector: ValueSelector, value: CellValue): boolean {
  if (!isValueRange(selector)) return selector === value || Object.is(selector, value);
  return typeof value === typeof selector.min && isOrdered(value) && value >= selector.min && value <= selector.max;
}

export function matchesAnySelector(selectors: Iterable<ValueSelector>, value: CellValue): boolean {
  return computeMatchSpecificity(selectors, value) !== NO_MATCH;
}

/** Returns 2 if one of `selectors` equals `value`, 1 if only a range includes it, and 0 otherwise. */
export function computeMatchSpecificity(selectors: Iterable<ValueSelector>, value: CellValue): number {
  let specificity = NO_MATCH;
  for (const selector of selectors) {
    if (!matchesSelector(selector, value)) continue;
    specificity = Math.max(specificity, isValueRange(selector) ? RANGE_MATCH : EXACT_MATCH);
  }
  return specificity;
}

/** Returns whether `first` and `second` match a common value with equal specificity, so that neither has precedence. */
export function areSelectorsInConflict(first: ValueSelector, second: ValueSelector): boolean {
  if (isValueRange(first) && isValueRange(second)) {
    return matchesSelector(first, second.min) || matchesSelector(second, first.min);
  }
  return !isValueRange(first) && !isValueRange(second) && matchesSelector(first, second);
}
