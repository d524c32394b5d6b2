import { getCellValue } from "../../grid/cell-values.ts";
import { forEachMoveSpan } from "../move-spans.ts";
import type { MovementRules } from "../movement-rules.ts";
import type { MoveConstraint } from "./constraint.ts";

/** Returns a constraint that removes the moves between cells of different values, or null without `rules.same`. */
export function createSameValueConstraint(rules: MovementRules): MoveConstraint | null {
  if (!rules.same) return null;
  return {
    isSymmetric: true,
    removeMoves(graph, moveMasks) {
      const { values } = graph.grid;
      if (!values) return;
      const { codes, overflowValues } = values;
      // Without `overflowValues`, equal values have equal codes. Otherwise `includes` compares the values, because it
      // treats NaN as equal to NaN.
      const haveDifferentValues = (a: number, b: number): boolean =>
        overflowValues ? ![getCellValue(values, a)].includes(getCellValue(values, b)) : codes[a] !== codes[b];
      forEachMoveSpan(graph, (move, from, to, count) => {
        for (let i = 0; i < count; i++) moveMasks[from + i] &= ~(+haveDifferentValues(from + i, to + i) << move);
      });
    },
  };
}
