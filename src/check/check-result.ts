import type { GridGraph } from "../graph/grid-graph.ts";
import type { Position } from "../grid/position.ts";

/** The verdict on a submitted answer. */
export interface CheckResult {
  readonly isCorrect: boolean;
  /** The explanation, as sentences. The first is printed after "right:" or "wrong:", so it begins in lowercase. */
  readonly reasons: readonly string[];
  /** The cell of the first error. */
  readonly cell?: number;
  /** Whether the expected answer depends on the move order. */
  readonly dependsOnOrder?: boolean;
  /** For a correct path, its move count and cost. */
  readonly metrics?: { readonly moves: number; readonly cost: number };
  /** For a correct path matrix, the marked cells in path order. */
  readonly markedPath?: readonly Position[];
}

export function createPass(...reasons: string[]): CheckResult {
  return { isCorrect: true, reasons };
}

/** `cell` locates the error, and is undefined if the error concerns the whole answer. */
export function createFailure(cell: number | undefined, ...reasons: string[]): CheckResult {
  return { isCorrect: false, reasons, cell };
}

/** Returns the move order and the option that sets it, as in "D, R, U, L (set by --order)". */
export function describeMoveOrder({ moves, rules }: GridGraph): string {
  return `${moves.map(({ name }) => name).join(", ")} (set by ${rules.moves ? "--moves" : "--order"})`;
}
