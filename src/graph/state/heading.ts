import type { GridGraph } from "../grid-graph.ts";
import { computeTurnCosts } from "../turn-costs.ts";
import { EMPTY_COMPONENT, type StateComponent } from "./state-component.ts";

/**
 * Returns the component for `rules.turnCost`. Its value is the previous move, or `moves.length` before the first move.
 * Each move has an extra cost that is proportional to its angle from that heading.
 */
export function createHeadingComponent({ rules, moves, isReversed }: GridGraph): StateComponent {
  if (rules.turnCost === 0) return EMPTY_COMPONENT;
  const moveCount = moves.length;
  const turnCosts = computeTurnCosts(moves, rules, isReversed);
  return {
    ...EMPTY_COMPONENT,
    ruleNames: ["turnCost"],
    valueCount: moveCount + 1,
    getInitialValue: () => moveCount,
    getNextValue: (_, move) => move,
    getExtraCost: (heading, move) => turnCosts[heading * moveCount + move],
    // An agent with heading `a` can first turn to heading `b`.
    getDominanceMargin: (a, b) => (b < moveCount ? turnCosts[a * moveCount + b] : Infinity),
  };
}
