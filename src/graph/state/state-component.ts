import { NONE } from "../../grid/grid.ts";

/** The movement rules that need state besides the cell. */
export type StateRuleName = "turnCost" | "breaks" | "straight" | "slide" | "visit" | "keys";

/**
 * A part of a search state besides the cell: a small integer with a transition function. A transition may also forbid a
 * move, or add to its cost.
 */
export interface StateComponent {
  /** The movement rules that require this state, for messages. */
  readonly ruleNames: readonly StateRuleName[];
  /** The number of values. A value is an integer from 0 to `valueCount - 1`. */
  readonly valueCount: number;
  /** Returns the value of an agent that starts on `cell`. */
  getInitialValue(cell: number): number;
  /** Returns the value after `move` into the cell `to`, or NONE if the move is forbidden. */
  getNextValue(value: number, move: number, to: number): number;
  /** Returns the cost that this component adds to `move`. */
  getExtraCost(value: number, move: number): number;
  /** Whether a path may end with `value`. */
  isAccepting(value: number): boolean;
  /**
   * Returns an upper bound on the extra cost for an agent with value `a` to follow any path that an agent with value
   * `b` can follow from the same cell. Searches use it to prune dominated states, so Infinity is always safe.
   */
  getDominanceMargin(a: number, b: number): number;
}

/** The component with a single value and no effect. Other components spread it for their defaults. */
export const EMPTY_COMPONENT: StateComponent = {
  ruleNames: [],
  valueCount: 1,
  getInitialValue: () => 0,
  getNextValue: () => 0,
  getExtraCost: () => 0,
  isAccepting: () => true,
  getDominanceMargin: (a, b) => (a === b ? 0 : Infinity),
};

/** Returns the product of two state components, encoded as `lowValue + low.valueCount * highValue`. */
export function combineStateComponents(low: StateComponent, high: StateComponent): StateComponent {
  if (low === EMPTY_COMPONENT) return high;
  if (high === EMPTY_COMPONENT) return low;
  const radix = low.valueCount;
  const getHighValue = (value: number): number => (value / radix) | 0;
  return {
    ruleNames: [...low.ruleNames, ...high.ruleNames],
    valueCount: radix * high.valueCount,
    getInitialValue: (cell) => low.getInitialValue(cell) + radix * high.getInitialValue(cell),
    getNextValue(value, move, to) {
      const lowValue = low.getNextValue(value % radix, move, to);
      if (lowValue === NONE) return NONE;
      const highValue = high.getNextValue(getHighValue(value), move, to);
      return highValue === NONE ? NONE : lowValue + radix * highValue;
    },
    getExtraCost: (value, move) => low.getExtraCost(value % radix, move) + high.getExtraCost(getHighValue(value), move),
    isAccepting: (value) => low.isAccepting(value % radix) && high.isAccepting(getHighValue(value)),
    getDominanceMargin: (a, b) =>
      low.getDominanceMargin(a % radix, b % radix) + high.getDominanceMargin(getHighValue(a), getHighValue(b)),
  };
}
