import { type Path, reconstructPath } from "../../graph/path.ts";
import { PORTAL_MOVE_BASE } from "../../graph/portals.ts";
import type { StateSpace } from "../../graph/state/state-space.ts";
import { NONE } from "../../grid/grid.ts";
import type { ParentTable } from "./parent-table.ts";

// Each state has one integer, its mark, which is a single byte if there is one state per cell:
//
//     bit  ... 8 7                    6                5         4        3 2 1 0
//          parent's component value   DISTANT_PARENT   SETTLED   TARGET   link
//
// The link is 0 for an unreached state, START_LINK for a start, and otherwise 1 + the incoming move.
const LINK_MASK = 0x0f;
const START_LINK = 0x0f;
const TARGET = 0x10;
const SETTLED = 0x20;
const DISTANT_PARENT = 0x40;
export const PARENT_VALUE_SHIFT = 7;

/** The number of component values that fit in a 32-bit mark. */
export const MAX_STATES_PER_CELL = 2 ** (31 - PARENT_VALUE_SHIFT);

const EMPTY_ARRAY = new Int32Array(0);

/** Returns the narrowest array type whose elements hold the flags and any component value of `space`. */
export function getMarkArrayType(space: StateSpace): typeof Uint8Array | typeof Uint16Array | typeof Int32Array {
  if (space.statesPerCell === 1) return Uint8Array;
  return space.statesPerCell <= 2 ** (16 - PARENT_VALUE_SHIFT) ? Uint16Array : Int32Array;
}

/** The states that a search has reached, each with its parent, and with flags for settled states and targets. */
export class SearchTree implements ParentTable {
  protected readonly marks: Uint8Array | Uint16Array | Int32Array;
  /** The flags of a newly reached state: SETTLED, or 0 after `deferSettling`. */
  protected initialFlags = SETTLED;
  /** Every reached state is in the inclusive range from `minState` to `maxState`. */
  protected minState: number;
  protected maxState = 0;
  /** The parent of each state that has the DISTANT_PARENT flag. Allocated on first use. */
  private distantParents = EMPTY_ARRAY;
  private targets: Int32Array = EMPTY_ARRAY;

  constructor(readonly space: StateSpace) {
    this.marks = new (getMarkArrayType(space))(space.stateCount);
    this.minState = space.stateCount;
  }

  /** Whether `reset` costs less than allocating another tree. */
  isWorthReusing(): boolean {
    return true;
  }

  /** Removes all states, and marks the accepting states of the cells `targets` as targets. */
  reset(targets: Int32Array): this {
    this.clear();
    this.targets = targets;
    this.markTargets(TARGET);
    return this;
  }

  /** Clears the marks. The time is proportional to the range of reached states. */
  protected clear(): void {
    this.marks.fill(0, this.minState, this.maxState + 1);
    this.markTargets(0);
    this.minState = this.space.stateCount;
    this.maxState = 0;
    this.initialFlags = SETTLED;
  }

  private markTargets(mark: number): void {
    const { statesPerCell, component } = this.space;
    for (let value = 0; value < statesPerCell; value++) {
      if (!component.isAccepting(value)) continue;
      for (const cell of this.targets) this.marks[cell * statesPerCell + value] = mark;
    }
  }

  /** Until the next `reset`, a state is settled only by `settle`, so that a better path may replace its first one. */
  deferSettling(): void {
    this.initialFlags = 0;
  }

  /** Adds the start state of `cell` as a root, and returns that state. */
  addStart(cell: number): number {
    const state = this.space.getStartState(cell);
    this.setLink(state, START_LINK);
    return state;
  }

  /** Records that `move` leads from the parent to `state`, replacing any previous link of `state`. */
  add(state: number, move: number, _parent: number): void {
    this.setLink(state, move + 1);
  }

  protected setLink(state: number, link: number): void {
    this.marks[state] = (this.marks[state] & TARGET) | link | this.initialFlags;
    if (state < this.minState) this.minState = state;
    if (state > this.maxState) this.maxState = state;
  }

  /** Records a `parent` that is not one ordinary move from `state`: the origin of a jump or of a portal move. */
  setDistantParent(state: number, parent: number): void {
    if (this.distantParents.length === 0) this.distantParents = new Int32Array(this.space.stateCount);
    this.marks[state] |= DISTANT_PARENT;
    this.distantParents[state] = parent;
  }

  /** Marks the path to the reached `state` as final. */
  settle(state: number): void {
    this.marks[state] |= SETTLED;
  }

  /**
   * Returns a 4-bit mask of the moves `move` to `move + 3` that lead from `cell` to a settled cell. The space must be
   * cell-only, and the moves must stay inside the grid. The code has no branches, so its cache misses overlap.
   */
  getSettledNeighborMask(cell: number, move: number): number {
    const { marks } = this;
    const { cellOffsets } = this.space.graph;
    const lowBits =
      (marks[cell + cellOffsets[move]] & SETTLED) | ((marks[cell + cellOffsets[move + 1]] & SETTLED) << 1);
    return (
      (lowBits |
        ((marks[cell + cellOffsets[move + 2]] & SETTLED) << 2) |
        ((marks[cell + cellOffsets[move + 3]] & SETTLED) << 3)) >>
      5
    );
  }

  has(state: number): boolean {
    return (this.marks[state] & LINK_MASK) !== 0;
  }

  /** Whether `state` is within the range of reached states. Unlike `has`, this check causes no cache miss. */
  isInReachedRange(state: number): boolean {
    return state >= this.minState && state <= this.maxState;
  }

  isStart(state: number): boolean {
    return (this.marks[state] & LINK_MASK) === START_LINK;
  }

  isTarget(state: number): boolean {
    return (this.marks[state] & TARGET) !== 0;
  }

  isSettled(state: number): boolean {
    return (this.marks[state] & SETTLED) !== 0;
  }

  forEachSettledState(callback: (state: number) => void): void {
    for (let state = this.minState; state <= this.maxState; state++) if (this.isSettled(state)) callback(state);
  }

  getBestState(cell: number): number {
    return this.isSettled(cell) ? cell : NONE;
  }

  /** Makes the given state the best state of its cell. Its distance must equal that of the current best state. */
  setBestState(_state: number): void {}

  getIncomingMove(state: number): number {
    const move = (this.marks[state] & LINK_MASK) - 1;
    return move === PORTAL_MOVE_BASE ? PORTAL_MOVE_BASE + this.space.getCell(state) : move;
  }

  getIncomingMoveCount(state: number): number {
    return this.marks[state] & DISTANT_PARENT && this.space.isCellOnly
      ? (state - this.distantParents[state]) / this.space.graph.cellOffsets[this.getIncomingMove(state)]
      : 1;
  }

  getParent(state: number): number {
    if (this.marks[state] & DISTANT_PARENT) return this.distantParents[state];
    const { space } = this;
    return (
      space.graph.getPredecessor(space.getCell(state), this.getIncomingMove(state)) * space.statesPerCell +
      (this.marks[state] >> PARENT_VALUE_SHIFT)
    );
  }

  getPathTo(endState: number): Path {
    return reconstructPath(this.space, this, endState);
  }
}
