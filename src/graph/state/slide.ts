import { NONE } from "../../grid/grid.ts";
import type { GridGraph } from "../grid-graph.ts";
import { EMPTY_COMPONENT, type StateComponent } from "./state-component.ts";

/**
 * Wraps `inner` in the component for `rules.slide`, whose value is the move that the agent must repeat, or
 * `moves.length` at rest. The agent stops where `graph` or `inner` forbids that move. No state dominates another: an
 * agent that holds a key may slide past the cell where it would otherwise have stopped.
 */
export function createSlideComponent(graph: GridGraph, inner: StateComponent): StateComponent {
  if (!graph.rules.slide) return inner;
  const atRest = graph.moves.length;
  const radix = atRest + 1;
  return {
    ...EMPTY_COMPONENT,
    ruleNames: ["slide", ...inner.ruleNames],
    valueCount: radix * inner.valueCount,
    getInitialValue: (cell) => atRest + radix * inner.getInitialValue(cell),
    getNextValue(value, move, to) {
      const heading = value % radix;
      const innerValue =
        heading === atRest || heading === move ? inner.getNextValue((value / radix) | 0, move, to) : NONE;
      if (innerValue === NONE) return NONE;
      const canContinue =
        graph.isLegalMove(to, move) && inner.getNextValue(innerValue, move, graph.getNeighbor(to, move)) !== NONE;
      return (canContinue ? move : atRest) + radix * innerValue;
    },
    isAccepting: (value) => value % radix === atRest && inner.isAccepting((value / radix) | 0),
  };
}
