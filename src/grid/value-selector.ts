import type { CellValue } from "./cell-values.ts";

/** An inclusive range of numbers or of characters. */
export interface ValueRange {
  readonly min: CellValue;
  readonly max: CellValue;
  /** The range as the user wrote it, such as `1..9`. */
  readonly text: string;
}

/** Selects cells by their value: a single value, or a range of values. */
export type ValueSelector = CellValue | ValueRange;

export function createValueRange(min: number, max: number): ValueRange {
  return { min, max, text: `${min}..${max}` };
}

export function isValueRange(selector: ValueSelector): selector is ValueRange {
  return typeof selector === "object";
}

/** Returns the text of a range, or the single value, for use in a message. */
export function getSelectorText(selector: ValueSelector): CellValue {
  return isValueRange(selector) ? selector.text : selector;
}
