import type { StateSpace } from "../../graph/state/state-space.ts";
import { NONE } from "../../grid/grid.ts";

// Each cell has three adjacent entries, so that one cache miss fetches all of them:
//
//     3 * cell        1 + the component value of its best state, or 0
//     3 * cell + 1    1 + the component value of its dominant state, or 0
//     3 * cell + 2    the step count at which the dominant state was settled
const ENTRIES_PER_CELL = 3;

/**
 * Tracks two settled states of each cell of an augmented state space. The best state is the first that was settled.
 * The dominant state is the latest that can make every move of the previous dominant state at no extra cost.
 */
export class DominanceTable {
  /** The step count of the state that is being expanded, in a search that counts steps. */
  currentStepCount = 0;
  private readonly entries: Int32Array;

  constructor(private readonly space: StateSpace) {
    this.entries = new Int32Array(ENTRIES_PER_CELL * space.graph.cellCount);
  }

  /** Clears the cells from `firstCell` to `lastCell` inclusive. */
  clear(firstCell: number, lastCell: number): void {
    this.currentStepCount = 0;
    this.entries.fill(0, ENTRIES_PER_CELL * firstCell, ENTRIES_PER_CELL * (lastCell + 1));
  }

  /** Records that the state of `cell` with the component value `value` was settled. */
  recordSettled(cell: number, value: number): void {
    const { entries } = this;
    const index = ENTRIES_PER_CELL * cell;
    if (entries[index] === 0) entries[index] = value + 1;
    else if (this.space.component.getDominanceMargin(value, entries[index + 1] - 1) > 0) return;
    entries[index + 1] = value + 1;
    entries[index + 2] = this.currentStepCount;
  }

  /** Returns the best state of `cell`, or NONE. */
  getBestState(cell: number): number {
    const value = this.entries[ENTRIES_PER_CELL * cell] - 1;
    return value === NONE ? NONE : cell * this.space.statesPerCell + value;
  }

  setBestState(state: number): void {
    this.entries[ENTRIES_PER_CELL * this.space.getCell(state)] = this.space.getComponentValue(state) + 1;
  }

  /** Returns the component value of the dominant state of `cell`, or NONE. */
  getDominantValue(cell: number): number {
    return this.entries[ENTRIES_PER_CELL * cell + 1] - 1;
  }

  getDominantStepCount(cell: number): number {
    return this.entries[ENTRIES_PER_CELL * cell + 2];
  }
}
