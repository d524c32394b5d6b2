import type { MovementRules } from "../movement-rules.ts";
import { COMPASS_MOVES } from "../moves.ts";
import type { MoveConstraint } from "./constraint.ts";

/** The arrow characters, in the order of `COMPASS_MOVES`. */
export const ONE_WAY_ARROWS = ["v", ">", "^", "<"];

/**
 * Returns a constraint under which a cell with an arrow can be left only in that direction, or null without `oneWay`.
 */
export function createOneWayConstraint(rules: MovementRules): MoveConstraint | null {
  if (!rules.oneWay) return null;
  return {
    isSymmetric: false,
    removeMoves({ grid, moves }, moveMasks) {
      if (!grid.values) return;
      const { codes, palette } = grid.values;
      const masksByCode = Uint8Array.from(palette, (value) => {
        const direction = COMPASS_MOVES[ONE_WAY_ARROWS.indexOf(value as string)];
        let mask = 0;
        for (const [move, { down, right }] of moves.entries()) {
          const isAllowed = !direction || (Math.sign(down) === direction.down && Math.sign(right) === direction.right);
          if (isAllowed) mask |= 1 << move;
        }
        return mask;
      });
      // An arrow on a wall has no effect, even if the agent can break that wall.
      for (let cell = 0; cell < moveMasks.length; cell++)
        if (grid.open[cell]) moveMasks[cell] &= masksByCode[codes[cell]];
    },
  };
}
