import { MAX_MOVES } from "./moves.ts";

/** A portal move is encoded as `PORTAL_MOVE_BASE + destinationCell`. */
export const PORTAL_MOVE_BASE = MAX_MOVES;

/** The portal groups of a graph. Cells that the agent cannot occupy, and groups with only one cell, are omitted. */
export class Portals {
  /** Per group, the portal moves to its cells. */
  readonly movesByGroup: readonly (readonly number[])[];
  readonly cells: Int32Array;
  /** Per cell, 1 + the index of its group, or 0 if it is not a portal. */
  private readonly groupNumbers: Int32Array;

  constructor(groups: readonly (readonly number[])[], occupiableMask: Uint8Array) {
    const usableGroups = groups
      .map((cells) => cells.filter((cell) => occupiableMask[cell]))
      .filter(({ length }) => length > 1);
    this.movesByGroup = usableGroups.map((cells) => cells.map((cell) => PORTAL_MOVE_BASE + cell));
    this.cells = Int32Array.from(usableGroups.flat());
    this.groupNumbers = new Int32Array(occupiableMask.length);
    for (const [group, cells] of usableGroups.entries()) {
      for (const cell of cells) this.groupNumbers[cell] = group + 1;
    }
  }

  /** Returns the index of the group of `cell`, or -1 if `cell` is not a portal. */
  getGroup(cell: number): number {
    return this.groupNumbers[cell] - 1;
  }

  /** Whether a portal move leads from the cell `from` to the cell `to`. */
  areConnected(from: number, to: number): boolean {
    return from !== to && this.groupNumbers[from] > 0 && this.groupNumbers[from] === this.groupNumbers[to];
  }
}
