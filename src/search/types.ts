import type { Offset } from "../graph/offset.ts";
import type { Path } from "../graph/path.ts";
import type { SearchProblem } from "../problem/search-problem.ts";
import type { ParentTable } from "./tree/parent-table.ts";

/**
 * Selects the optional fields of `RawSearchResult` that a search records; each flag has the name of its field. No
 * option changes the path, and only `shouldKeepTies` changes which cells are visited.
 */
export interface RecordingOptions {
  readonly steps?: boolean;
  readonly order?: boolean;
  /** Only the best-first searches record costs. */
  readonly costs?: boolean;
  readonly tree?: boolean;
  /** With `tree`: allows a kernel to return `sources` instead of `tree`, if that is faster. */
  readonly sources?: boolean;
  readonly frontier?: boolean;
  /** Whether to settle every state of every optimal path, which may continue the search after the first target. */
  readonly shouldKeepTies?: boolean;
  readonly observer?: SearchObserver;
}

/** The return value of a search algorithm. The caller owns every array. `RecordingOptions` selects the tables. */
export interface RawSearchResult {
  /** A path from a start to a target, or null. */
  readonly path: Path | null;
  readonly visitedCount: number;
  /** For breadth-first search, the number of moves to the last visited cell. */
  readonly maxDepth: number;
  /** Per cell, its step count: 1 at a start and 1 more per move, or 0 if it was not visited. */
  readonly steps?: Int32Array;
  /** Per cell, its 1-based index in the visit order, or 0 if it was not visited. */
  readonly order?: Int32Array;
  /** Per visited cell, its least cost. */
  readonly costs?: CellTable;
  /** Per cell, the 1-based index of the start of its path, or 0 if it was not visited. */
  readonly sources?: Int32Array;
  /** The parent of each reached state. */
  readonly tree?: ParentTable;
  /** With `tree`, from a best-first search that no kernel replaced: the cost of each settled state. */
  readonly stateCosts?: Int32Array | Float64Array;
  /** The cells that were still on the stack or in a queue when the search stopped. */
  readonly frontier?: Int32Array;
}

/** A number for each cell. */
export interface CellTable {
  readonly values: Uint8Array | Int32Array | Float64Array;
  /** The entry in `values` for a wall or an unreached cell. */
  readonly unreachedValue: number;
}

export type SearchFunction = (problem: SearchProblem, options: RecordingOptions) => RawSearchResult;

/** Receives the events of a running search. */
export interface SearchObserver {
  /**
   * Called when `cell` is added to the frontier, which can happen repeatedly in a priority queue. `getEntry` is valid
   * only during the call.
   */
  onEnqueue(cell: number, getEntry: () => FrontierEntry): void;
  /** Called after each step. `step` is valid only during the call. */
  onStep(step: SearchStep): void;
}

export interface SearchStep {
  /** `visit` when a cell is dequeued or depth-first search enters it; `back` when depth-first search backtracks. */
  readonly action: "visit" | "back";
  readonly cell: number;
  /**
   * Returns the cost of the path to `cell` from a start, or from a target in the backward half of bidirectional BFS.
   */
  getCost(): number;
  /** The estimated cost from `cell` to a target, or null if the algorithm has no heuristic. */
  readonly heuristicCost: number | null;
  /** The cells of the frontier, starting with the next to be expanded. They are generated lazily. */
  readonly frontier: Iterable<number>;
  /** Returns the entry of each cell of `frontier`, in the same order. */
  getFrontierEntries(): Iterable<FrontierEntry>;
}

/** An element of the stack or queue. */
export interface FrontierEntry {
  readonly cell: number;
  /** The offset from `cell` to its parent, or null at a start. */
  readonly parentOffset: Offset | null;
  readonly cost: number;
  readonly heuristicCost: number | null;
  /** The sort key in a priority queue, or null in a stack or FIFO queue. */
  readonly priority: number | null;
}
