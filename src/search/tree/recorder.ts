import type { Offset } from "../../graph/offset.ts";
import { getPortalMoveOffset, type Path } from "../../graph/path.ts";
import type { SearchProblem } from "../../problem/search-problem.ts";
import type { FrontierEntry, RawSearchResult, RecordingOptions, SearchObserver, SearchStep } from "../types.ts";
import type { ParentTable } from "./parent-table.ts";
import { createPathCostLookup } from "./path-values.ts";
import { releaseTree } from "./tree-pool.ts";

/** Read access to the stack or queue of a search, for an observer. */
export interface FrontierView {
  /** Returns the states of the frontier, starting with the next to be expanded. */
  getStates(): Iterable<number>;
  /** Returns the path cost of `state`. The default is the cost of its path in the recorder's tree. */
  getCost?(state: number): number;
  /** Returns the tree that contains `state`, in a search that has two trees. */
  getTree?(state: number): ParentTable;
  getHeuristicCost?(cell: number): number;
  getPriority?(state: number): number;
}

/** Records the tables that `options` request, and notifies the observer. It receives states and reports their cells. */
export class SearchRecorder {
  private readonly steps: Int32Array | null;
  private readonly order: Int32Array | null;
  private readonly observer: SearchObserver | undefined;
  private readonly getCost: (state: number) => number;
  private visitedCount = 0;
  private maxDepth = 0;

  constructor(
    problem: SearchProblem,
    private readonly tree: ParentTable,
    private readonly options: RecordingOptions,
    private readonly view: FrontierView,
  ) {
    this.observer = options.observer;
    this.steps = options.steps ? new Int32Array(problem.graph.cellCount) : null;
    this.order = options.order ? new Int32Array(problem.graph.cellCount) : null;
    this.getCost = view.getCost ?? createPathCostLookup(tree, problem);
  }

  /**
   * Counts the cell of `state` as visited, if `state` is the best state of that cell. `stepCount` is 1 at a start, and
   * 0 if it is unknown.
   */
  recordVisit(state: number, stepCount: number): void {
    const { tree } = this;
    const cell = tree.space.getCell(state);
    if (!tree.space.isCellOnly && tree.getBestState(cell) !== state) return;
    this.visitedCount++;
    this.maxDepth = stepCount - 1;
    if (this.steps !== null) this.steps[cell] = stepCount;
    if (this.order !== null) this.order[cell] = this.visitedCount;
  }

  /** Notifies the observer that `state` was added to the frontier. */
  recordEnqueue(state: number): void {
    if (this.observer !== undefined) this.notifyEnqueue(this.observer, state);
  }

  private notifyEnqueue(observer: SearchObserver, state: number): void {
    observer.onEnqueue(this.tree.space.getCell(state), () => this.createEntry(state));
  }

  /** Calls `recordVisit` and `recordEnqueue`, for a search that visits a state when it discovers it. */
  recordDiscovery(state: number, stepCount: number): void {
    this.recordVisit(state, stepCount);
    this.recordEnqueue(state);
  }

  /** Notifies the observer that a step has ended. */
  recordStep(action: SearchStep["action"], state: number): void {
    if (this.observer !== undefined) this.notifyStep(this.observer, action, state);
  }

  private notifyStep(observer: SearchObserver, action: SearchStep["action"], state: number): void {
    const cell = this.tree.space.getCell(state);
    observer.onStep({
      action,
      cell,
      getCost: () => this.getCost(state),
      heuristicCost: this.view.getHeuristicCost?.(cell) ?? null,
      frontier: this.iterateFrontierCells(),
      getFrontierEntries: () => this.iterateFrontierEntries(),
    });
  }

  private createEntry(state: number): FrontierEntry {
    const { view } = this;
    const tree = view.getTree?.(state) ?? this.tree;
    const cell = tree.space.getCell(state);
    return {
      cell,
      parentOffset: getParentOffset(tree, state),
      cost: this.getCost(state),
      heuristicCost: view.getHeuristicCost?.(cell) ?? null,
      priority: view.getPriority?.(state) ?? null,
    };
  }

  private *iterateFrontierEntries(): Iterable<FrontierEntry> {
    for (const state of this.view.getStates()) yield this.createEntry(state);
  }

  private *iterateFrontierCells(): Iterable<number> {
    for (const state of this.view.getStates()) yield this.tree.space.getCell(state);
  }

  /** Returns the result of the search. Releases the tree to its pool, unless `options.tree` is set. */
  buildResult(path: Path | null): RawSearchResult {
    const { tree, options, visitedCount, maxDepth } = this;
    const frontier = options.frontier ? Int32Array.from(this.iterateFrontierCells()) : undefined;
    if (!options.tree) releaseTree(tree);
    const steps = this.steps ?? undefined;
    const order = this.order ?? undefined;
    return { path, visitedCount, maxDepth, steps, order, frontier, tree: options.tree ? tree : undefined };
  }
}

/** Returns the opposite of the offset of the move into `state`, or null if `state` is a start. */
function getParentOffset(tree: ParentTable, state: number): Offset | null {
  if (tree.isStart(state)) return null;
  const { space } = tree;
  const move = tree.getIncomingMove(state);
  const { down, right } =
    space.graph.moves[move] ?? getPortalMoveOffset(space.graph, space.getCell(tree.getParent(state)), move);
  return { down: -down, right: -right };
}
