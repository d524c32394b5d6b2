import type { Offset } from "../graph/offset.ts";
import type { CellValue, CellValues } from "../grid/cell-values.ts";
import type { GridSize } from "../grid/grid.ts";
import type { Position } from "../grid/position.ts";

/** A matrix in a submitted answer. Its values are unclassified. */
export interface SubmittedMatrix extends GridSize, CellValues {
  /** Returns the source text of the value at `cell`. */
  getCellText(cell: number): string;
}

/** A scalar in a submitted answer, with its source text, which determines its precision. */
export interface SubmittedNumber {
  readonly value: CellValue;
  readonly text: string;
}

/** The parsed output of the program under test. A path field is null if the answer states that no path exists. */
export interface SubmittedAnswer {
  /** The answer to --print. */
  readonly number?: SubmittedNumber;
  readonly directions?: readonly Offset[] | null;
  /** The path of --format coords, or the JSON field `path`. */
  readonly pathCells?: readonly Position[] | null;
  readonly waypoints?: readonly Position[] | null;
  readonly matrix?: SubmittedMatrix;
  /** This field, `moves` and `cost` occur only in JSON answers. */
  readonly found?: SubmittedNumber;
  readonly moves?: SubmittedNumber;
  readonly cost?: SubmittedNumber;
}
