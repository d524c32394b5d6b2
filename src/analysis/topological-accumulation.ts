import type { StateSpace } from "../graph/state/state-space.ts";

/** A subset of the transitions of a state space. */
export interface StateSubgraph {
  readonly space: StateSpace;
  /** Calls `callback` with every state that has a transition in the subgraph, and possibly with others. */
  forEachState(callback: (state: number) => void): void;
  forEachSuccessor(state: number, callback: (successor: number) => void): void;
}

/** Defines a value that is aggregated over all paths to a state, such as their count or their maximum length. */
export interface PathAccumulator<T> {
  /** The value of the empty path at a start. */
  readonly initialValue: T;
  /** Merges the values of two disjoint sets of paths to one state. */
  combine(a: T, b: T): T;
  /** Returns `value` after one more move. Defaults to the identity. */
  extend?(value: T): T;
}

export const PATH_COUNT_ACCUMULATOR: PathAccumulator<bigint> = { initialValue: 1n, combine: (a, b) => a + b };

/**
 * Aggregates the paths from `starts` to each state that satisfies `isIncluded`, in topological order (Kahn's
 * algorithm), and passes each final value to `callback`. Stores only the values of the current frontier.
 * Returns false if a cycle left some states without a final value.
 */
export function accumulateTopologically<T>(
  subgraph: StateSubgraph,
  isIncluded: (state: number) => boolean,
  starts: Int32Array,
  { initialValue, combine, extend }: PathAccumulator<T>,
  callback: (state: number, value: T) => void,
): boolean {
  const { space } = subgraph;
  const inDegrees = new (space.isCellOnly ? Uint8Array : Int32Array)(space.stateCount);
  const incrementInDegree = (state: number): number => inDegrees[state]++;
  let remainingStateCount = 0;
  subgraph.forEachState((state) => {
    if (!isIncluded(state)) return;
    subgraph.forEachSuccessor(state, incrementInDegree);
    remainingStateCount++;
  });

  const startStates = Array.from(starts, (start) => space.getStartState(start));
  const startMask = new Uint8Array(space.stateCount);
  for (const state of startStates) startMask[state] = 1;
  const partialValues = new Map<number, T>();
  let readyStates = startStates.filter((state) => isIncluded(state) && inDegrees[state] === 0);
  let readyValues = readyStates.map(() => initialValue);
  let outgoingValue = initialValue;

  function propagateTo(successor: number): void {
    if (!isIncluded(successor)) return;
    const partialValue = partialValues.size > 0 ? partialValues.get(successor) : undefined;
    const value = partialValue === undefined ? outgoingValue : combine(partialValue, outgoingValue);
    if (--inDegrees[successor] > 0) {
      partialValues.set(successor, value);
      return;
    }
    if (partialValue !== undefined) partialValues.delete(successor);
    readyStates.push(successor);
    readyValues.push(startMask[successor] ? combine(value, initialValue) : value);
  }

  while (readyStates.length > 0) {
    const states = readyStates;
    const values = readyValues;
    readyStates = [];
    readyValues = [];
    remainingStateCount -= states.length;
    for (let index = 0; index < states.length; index++) {
      callback(states[index], values[index]);
      outgoingValue = extend ? extend(values[index]) : values[index];
      subgraph.forEachSuccessor(states[index], propagateTo);
    }
  }
  return remainingStateCount === 0;
}
