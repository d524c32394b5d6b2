import { NONE } from "../../grid/grid.ts";
import type { GridGraph } from "../grid-graph.ts";
import { EMPTY_COMPONENT, type StateComponent } from "./state-component.ts";

/**
 * Returns the component for `rules.breaks`, whose value is the number of moves into walls so far. No count is needed if
 * the limit allows entering every wall once for each of the `otherValueCount` values of the other components.
 */
export function createWallBreakComponent(
  { rules, grid: { open } }: GridGraph,
  otherValueCount: number,
): StateComponent {
  if (rules.breaks === 0) return EMPTY_COMPONENT;
  const maxBreakCount = rules.breaks;
  let wallCount = 0;
  for (let cell = 0; cell < open.length; cell++) wallCount += 1 - open[cell];
  if (maxBreakCount >= wallCount * otherValueCount) return { ...EMPTY_COMPONENT, ruleNames: ["breaks"] };
  return {
    ...EMPTY_COMPONENT,
    ruleNames: ["breaks"],
    valueCount: maxBreakCount + 1,
    getNextValue(breakCount, _move, to) {
      if (open[to]) return breakCount;
      return breakCount < maxBreakCount ? breakCount + 1 : NONE;
    },
    getDominanceMargin: (a, b) => (a <= b ? 0 : Infinity),
  };
}
