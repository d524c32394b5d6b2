import { type CellValues, OVERFLOW_CODE } from "../../grid/cell-values.ts";
import { forEachMoveSpan } from "../move-spans.ts";
import type { MovementRules } from "../movement-rules.ts";
import type { MoveConstraint } from "./constraint.ts";

const ALPHABET = [..."abcdefghijklmnopqrstuvwxyz"];

/**
 * Returns a function that looks up the height of a cell. A number is its own height, and `a` to `z` are 0 to 25. In a
 * map that has letters, `S` has the height of `a` and `E` that of `z`. Any other value has the height NaN, as does `v`
 * if `oneWay` makes it an arrow.
 */
export function createHeightLookup(
  { codes, palette, overflowValues }: CellValues,
  oneWay: boolean,
): (cell: number) => number {
  const isLetter = (value: unknown): boolean => ALPHABET.includes(value as string) && !(oneWay && value === "v");
  const hasLetters = palette.some((value, code) => isLetter(value) && codes.includes(code));
  const heights = Float64Array.from(palette, (value) => {
    if (typeof value === "number") return value;
    if (hasLetters && value === "S") return ALPHABET.indexOf("a");
    if (hasLetters && value === "E") return ALPHABET.indexOf("z");
    return isLetter(value) ? ALPHABET.indexOf(value) : Number.NaN;
  });
  return (cell) => (overflowValues && codes[cell] === OVERFLOW_CODE ? overflowValues[cell] : heights[codes[cell]]);
}

/**
 * Returns a constraint that limits the change in height of a move to the range `climb`, or null if there is no range. A
 * move to or from a cell that has no height is always legal.
 */
export function createClimbConstraint({ climb: range, oneWay }: MovementRules): MoveConstraint | null {
  if (!range) return null;
  // The tolerance covers the floating-point error in heights such as 0.1.
  const minRise = range[0] - 1e-9;
  const maxRise = range[1] + 1e-9;
  return {
    isSymmetric: range[0] === -range[1],
    removeMoves(graph, moveMasks) {
      const getHeight = createHeightLookup(graph.grid.values as CellValues, oneWay);
      forEachMoveSpan(graph, (move, from, to, count) => {
        for (let i = 0; i < count; i++) {
          const rise = getHeight(to + i) - getHeight(from + i);
          moveMasks[from + i] &= ~((+(rise < minRise) | +(rise > maxRise)) << move);
        }
      });
    },
  };
}
