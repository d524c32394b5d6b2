import type { Path } from "../graph/path.ts";
import type { CellTable } from "../search/types.ts";

/** A value for each cell, with the rules for printing it. */
export interface OutputMatrix extends CellTable {
  /** The number that is printed for an unreached cell: 0 or Infinity. */
  readonly unreachedOutput: number;
  /** Returns the text of `cell`. If absent, the entry of `values` is printed. */
  formatCell?(cell: number): string;
  /** Whether `formatCell` returns non-numeric text, which JSON must quote. */
  readonly isTextual?: boolean;
  /** Whether every value is 0 or 1, and is printed unchanged. */
  readonly isBinary?: boolean;
  /** Returns the path that the matrix encodes from `start`. Only a flow field has this method. */
  getPathFrom?(start: number): Path;
}
