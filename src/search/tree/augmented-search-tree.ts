import { PORTAL_MOVE_BASE } from "../../graph/portals.ts";
import { NONE } from "../../grid/grid.ts";
import { DominanceTable } from "./dominance-table.ts";
import { PARENT_VALUE_SHIFT, SearchTree } from "./search-tree.ts";

/** The number of 32-bit marks in a 4 KiB page of memory. */
const MARKS_PER_PAGE = 1024;

/** The search tree of an augmented state space. A mark also holds the component value of the state's parent. */
export class AugmentedSearchTree extends SearchTree {
  readonly dominance = new DominanceTable(this.space);
  private linkCount = 0;
  /** 1 for each component value of a settled state. With keys behind doors, few of the values are reachable. */
  private readonly settledValues = new Uint8Array(this.space.statesPerCell);

  /**
   * The system allocates a page when it is first written. Clearing a sparsely used range would write, and so allocate,
   * more pages than the search did.
   */
  override isWorthReusing(): boolean {
    return this.maxState - this.minState <= this.linkCount * MARKS_PER_PAGE;
  }

  protected override clear(): void {
    this.linkCount = 0;
    this.settledValues.fill(0);
    this.dominance.clear(this.space.getCell(this.minState), this.space.getCell(this.maxState));
    super.clear();
  }

  override add(state: number, move: number, parent: number): void {
    this.setLink(state, Math.min(move, PORTAL_MOVE_BASE) + 1);
    if (move >= PORTAL_MOVE_BASE) this.setDistantParent(state, parent);
    else this.marks[state] |= this.space.getComponentValue(parent) << PARENT_VALUE_SHIFT;
  }

  protected override setLink(state: number, link: number): void {
    super.setLink(state, link);
    this.linkCount++;
    if (this.initialFlags) this.settle(state);
  }

  override settle(state: number): void {
    super.settle(state);
    const cell = this.space.getCell(state);
    const value = state - cell * this.space.statesPerCell;
    this.settledValues[value] = 1;
    this.dominance.recordSettled(cell, value);
  }

  override forEachSettledState(callback: (state: number) => void): void {
    const { statesPerCell, graph } = this.space;
    const values: number[] = [];
    for (let value = 0; value < statesPerCell; value++) if (this.settledValues[value]) values.push(value);
    for (let cell = 0; cell < graph.cellCount; cell++) {
      if (this.getBestState(cell) === NONE) continue;
      for (const value of values) {
        const state = cell * statesPerCell + value;
        if (this.isSettled(state)) callback(state);
      }
    }
  }

  override getBestState(cell: number): number {
    return this.dominance.getBestState(cell);
  }

  override setBestState(state: number): void {
    this.dominance.setBestState(state);
  }
}
