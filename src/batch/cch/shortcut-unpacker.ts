import type { GridGraph } from "../../graph/grid-graph.ts";
import type { QueryResult } from "../query-result.ts";
import { type AdjacencyArray, reverseArcs } from "./adjacency-array.ts";
import { findMoveBetween } from "./cell-graph.ts";
import type { ContractionHierarchy } from "./contraction-hierarchy.ts";

// Each unpacked shortcut is cached as a record of RECORD_SIZE consecutive numbers, identified by its offset.
/** The number of base graph arcs that the shortcut represents. */
const ARC_COUNT = 0;
/** The sum of the costs per unit length of its straight moves. */
const STRAIGHT_COST = 1;
/** The sum of the costs per unit length of its diagonal moves. */
const DIAGONAL_COST = 2;
/** The record of its first half. Unused for a single arc. */
const FIRST_HALF = 3;
/** The record of its second half; for a single arc, the destination cell. */
const SECOND_HALF = 4;
const RECORD_SIZE = 5;

/** The upward shortcuts or the downward shortcuts. */
interface ShortcutDirection {
  /** Grouped by their lower node. */
  readonly shortcuts: AdjacencyArray;
  /** The same shortcuts, grouped by their higher node. */
  readonly reversed: AdjacencyArray;
  /** Per shortcut, the offset of its record, or 0 if it has not been unpacked. */
  readonly recordOffsets: Int32Array;
}

/**
 * Converts routes of shortcuts to paths in the base graph. A shortcut is either an arc of the base graph, or the
 * concatenation of a downward shortcut to a lower middle node and an upward shortcut from that node.
 */
export class ShortcutUnpacker {
  private readonly upward: ShortcutDirection;
  private readonly downward: ShortcutDirection;
  private records = new Float64Array(64 * RECORD_SIZE);
  /** Offset 0 is reserved to mean "no record". */
  private nextOffset = RECORD_SIZE;

  constructor(
    private readonly graph: GridGraph,
    private readonly hierarchy: ContractionHierarchy,
  ) {
    const { shortcuts } = hierarchy;
    const reversed = shortcuts.map(reverseArcs);
    const createDirection = (index: number): ShortcutDirection => ({
      shortcuts: shortcuts[index],
      reversed: reversed[index],
      recordOffsets: new Int32Array(shortcuts[index].heads.length),
    });
    this.upward = createDirection(0);
    this.downward = createDirection(shortcuts.length - 1);
  }

  /** Returns the cell of each base graph node on the path that `route` represents. */
  unpackCells(route: readonly number[]): number[] {
    const cells = [this.hierarchy.cellByRank[route[0]]];
    for (let i = 1; i < route.length; i++) this.appendCells(this.getRecord(route[i - 1], route[i]), cells);
    return cells;
  }

  /**
   * Returns the move count and cost of `route`, much faster than unpacking its cells. Not valid for a subgoal
   * graph.
   */
  summarizeRoute(route: readonly number[]): QueryResult {
    let moves = 0;
    let straightCost = 0;
    let diagonalCost = 0;
    for (let i = 1; i < route.length; i++) {
      const record = this.getRecord(route[i - 1], route[i]);
      moves += this.records[record + ARC_COUNT];
      straightCost += this.records[record + STRAIGHT_COST];
      diagonalCost += this.records[record + DIAGONAL_COST];
    }
    return { moves, cost: straightCost + diagonalCost * Math.SQRT2, path: null };
  }

  /** Appends the destination cell of each arc of `record` to `cells`. */
  private appendCells(record: number, cells: number[]): void {
    const { records } = this;
    let remainder = record;
    while (records[remainder + ARC_COUNT] > 1) {
      this.appendCells(records[remainder + FIRST_HALF] | 0, cells);
      remainder = records[remainder + SECOND_HALF] | 0;
    }
    cells.push(records[remainder + SECOND_HALF] | 0);
  }

  /** Returns the record of the shortcut from `fromRank` to `toRank`, and creates it on first use. */
  private getRecord(fromRank: number, toRank: number): number {
    const { shortcuts, recordOffsets } = toRank < fromRank ? this.upward : this.downward;
    let arc = shortcuts.firstArc[Math.max(fromRank, toRank)];
    while (shortcuts.heads[arc] !== Math.min(fromRank, toRank)) arc++;
    recordOffsets[arc] ||= this.unpackShortcut(fromRank, toRank, shortcuts.lengths[arc]);
    return recordOffsets[arc];
  }

  private unpackShortcut(fromRank: number, toRank: number, length: number): number {
    const middleRank = this.findMiddleRank(fromRank, toRank, length);
    if (middleRank < 0) return this.createArcRecord(fromRank, toRank);
    const firstHalf = this.getRecord(fromRank, middleRank);
    const secondHalf = this.getRecord(middleRank, toRank);
    const record = this.allocateRecord(firstHalf, secondHalf);
    for (let field = ARC_COUNT; field <= DIAGONAL_COST; field++) {
      this.records[record + field] = this.records[firstHalf + field] + this.records[secondHalf + field];
    }
    return record;
  }

  private createArcRecord(fromRank: number, toRank: number): number {
    const { graph, hierarchy } = this;
    const fromCell = hierarchy.cellByRank[fromRank];
    const toCell = hierarchy.cellByRank[toRank];
    const isDiagonal = !hierarchy.subgoals && graph.moveLengths[findMoveBetween(graph, fromCell, toCell)] > 1;
    const record = this.allocateRecord(0, toCell);
    this.records[record + ARC_COUNT] = 1;
    this.records[record + (isDiagonal ? DIAGONAL_COST : STRAIGHT_COST)] = graph.getCostPerLength(fromCell, toCell);
    return record;
  }

  /**
   * Returns the highest middle node of the shortcut, by intersecting the sorted lists of lower neighbors of `fromRank`
   * and `toRank`. Returns -1 for an arc of the base graph.
   */
  private findMiddleRank(fromRank: number, toRank: number, length: number): number {
    const down = this.downward.reversed;
    const up = this.upward.reversed;
    let downArc = down.firstArc[fromRank];
    let upArc = up.firstArc[toRank];
    while (downArc < down.firstArc[fromRank + 1] && upArc < up.firstArc[toRank + 1]) {
      if (down.heads[downArc] === up.heads[upArc] && down.lengths[downArc] + up.lengths[upArc] === length) {
        return up.heads[upArc];
      }
      if (down.heads[downArc] < up.heads[upArc]) downArc++;
      else upArc++;
    }
    return -1;
  }

  /** May replace `this.records` with a larger array. */
  private allocateRecord(firstHalf: number, secondHalf: number): number {
    const { records, nextOffset: record } = this;
    if (record === records.length) {
      this.records = new Float64Array(2 * records.length);
      this.records.set(records);
    }
    this.records[record + FIRST_HALF] = firstHalf;
    this.records[record + SECOND_HALF] = secondHalf;
    this.nextOffset += RECORD_SIZE;
    return record;
  }
}
