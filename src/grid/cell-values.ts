/** The content of a cell in a map file. Numeric text is parsed, so `1`, `1.0` and `"1"` are the same value. */
export type CellValue = number | string;

/** The code of a cell whose value is in `CellValues.overflowValues`, if that table exists. */
export const OVERFLOW_CODE = 0;

/** The values of a map's cells, palette-encoded at one byte per cell. */
export interface CellValues {
  /** Per cell, an index into `palette`. */
  readonly codes: Uint8Array;
  readonly palette: readonly CellValue[];
  /** Per cell, the value if its code is OVERFLOW_CODE. Null if the palette holds every distinct value. */
  readonly overflowValues: ArrayLike<number> | null;
}

export function getCellValue({ codes, palette, overflowValues }: CellValues, cell: number): CellValue {
  return overflowValues && codes[cell] === OVERFLOW_CODE ? overflowValues[cell] : palette[codes[cell]];
}

/** Whether `value` is a single ASCII letter. */
export function isLetter(value: CellValue): boolean {
  return /^[A-Za-z]$/.test(String(value));
}
