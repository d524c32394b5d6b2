import { NONE } from "../../grid/grid.ts";
import type { GridGraph } from "../grid-graph.ts";
import { EMPTY_COMPONENT, type StateComponent } from "./state-component.ts";

/**
 * Returns the component for `rules.straight`. The low bits of its value hold the previous move, and the high bits the
 * number of consecutive times that it was made.
 */
export function createStraightRunComponent(graph: GridGraph): StateComponent {
  const { rules, moves, rows, cols } = graph;
  if (!rules.straight) return EMPTY_COMPONENT;
  const minRunLength = Math.max(0, rules.straight[0]);
  const maxRunLength = rules.wrap || rules.straight[1] < Math.max(rows, cols) ? rules.straight[1] : Infinity;
  // Without a maximum, all run lengths from the minimum up are equivalent.
  const maxStoredLength = maxRunLength === Infinity ? Math.max(1, minRunLength) : maxRunLength;
  const moveBitCount = Math.ceil(Math.log2(moves.length));
  const lengthUnit = 1 << moveBitCount;
  const oppositeMoves = graph.findOppositeMoves(graph);
  return {
    ...EMPTY_COMPONENT,
    ruleNames: ["straight"],
    valueCount: (maxStoredLength + 1) * lengthUnit,
    getNextValue(value, move) {
      const previousMove = value & (lengthUnit - 1);
      const runLength = value >> moveBitCount;
      if (move === previousMove) {
        if (runLength < maxStoredLength) return value + lengthUnit;
        return runLength < maxRunLength ? value : NONE;
      }
      return runLength === 0 || (runLength >= minRunLength && move !== oppositeMoves[previousMove])
        ? lengthUnit + move
        : NONE;
    },
    isAccepting: (value) => value >> moveBitCount >= minRunLength,
  };
}
