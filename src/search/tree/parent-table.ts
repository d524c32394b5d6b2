import type { ParentLinks, Path } from "../../graph/path.ts";
import type { StateSpace } from "../../graph/state/state-space.ts";

/** The read-only view of a search tree: which states a search reached, and by which moves. */
export interface ParentTable extends ParentLinks {
  readonly space: StateSpace;
  /** Whether the search has reached `state`. */
  has(state: number): boolean;
  /** Whether the path to `state` is final. */
  isSettled(state: number): boolean;
  isTarget(state: number): boolean;
  /** Returns the settled state of `cell` that is closest to a start, or NONE. */
  getBestState(cell: number): number;
  /** Calls `callback` with each settled state, in ascending order. */
  forEachSettledState(callback: (state: number) => void): void;
  /** Returns the path from a start to the reached state `endState`. */
  getPathTo(endState: number): Path;
}
