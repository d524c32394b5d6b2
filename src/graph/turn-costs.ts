import type { MovementRules } from "./movement-rules.ts";
import type { Offset } from "./offset.ts";

/**
 * Returns the cost of each turn, at the index `heading * moves.length + move`. A heading is the previous move, or
 * `moves.length` before the first move, when the agent has the direction `rules.facing` unless the graph `isReversed`.
 */
export function computeTurnCosts(moves: readonly Offset[], rules: MovementRules, isReversed: boolean): Float64Array {
  const headings = [...moves, isReversed ? null : rules.facing];
  const turnCosts = headings.flatMap((heading) =>
    moves.map((move) => (heading && rules.turnCost > 0 ? rules.turnCost * computeQuarterTurns(heading, move) : 0)),
  );
  return Float64Array.from(turnCosts);
}

/** Returns the angle between `a` and `b` in units of 90 degrees. The result is exact for multiples of 45 degrees. */
function computeQuarterTurns(a: Offset, b: Offset): number {
  const angle = Math.atan2(a.down * b.right - a.right * b.down, a.down * b.down + a.right * b.right);
  const eighths = Math.abs(angle) / (Math.PI / 4);
  return (Math.abs(eighths - Math.round(eighths)) < 1e-12 ? Math.round(eighths) : eighths) / 2;
}
