import { labelsVisitedCells } from "../../analysis/matrices.ts";
import type { GridGraph } from "../../graph/grid-graph.ts";
import { getCol, getRow } from "../../grid/grid.ts";
import type { Algorithm } from "../../search/registry.ts";
import type { FrontierEntry, SearchObserver, SearchStep } from "../../search/types.ts";
import { formatCompactNumber } from "../../util/number-format.ts";
import { CURRENT_CELL, FRONTIER, NO_OVERLAY } from "./palette.ts";
import type { CellLabel, Panel } from "./render-model.ts";
import type { ResolvedRenderOptions } from "./render-options.ts";
import type { Route } from "./route.ts";
import { STAGE_FRONTIER, STAGE_SETTLED, STAGE_UNSEEN } from "./timeline.ts";

/** The maximum cell count for which per-cell frontier entries are stored. Larger grids have no space for labels. */
export const MAX_DETAILED_CELLS = 128 * 128;
/** A longer queue is truncated. A stack is stored in full, because it is drawn as a path. */
const MAX_FRONTIER_ENTRIES = 200;

/** An observer that captures the state of a search after step `stepIndex`. At step 0, only the starts are enqueued. */
export class SearchSnapshot implements SearchObserver {
  /** The number of steps observed, including those after `stepIndex`. */
  stepCount = 0;
  /** The `STAGE_*` value of each cell. */
  readonly stages: Uint8Array;
  /** The lowest-priority entry of each cell. Empty on a grid with more than `MAX_DETAILED_CELLS`, except at step 0. */
  readonly entries: (FrontierEntry | undefined)[] = [];
  /** The frontier in removal order. */
  readonly frontier: FrontierEntry[] = [];
  /** Step `stepIndex`, or null if the search has no such step. */
  lastStep: { readonly action: SearchStep["action"]; readonly cell: number } | null = null;
  readonly isPriorityCostPlusHeuristic: boolean;
  private readonly isStack: boolean;

  constructor(
    { frontierKind, guarantee }: Algorithm,
    private readonly graph: GridGraph,
    readonly stepIndex: number,
  ) {
    this.isPriorityCostPlusHeuristic = guarantee === "least cost";
    this.isStack = frontierKind === "stack";
    this.stages = new Uint8Array(graph.cellCount);
  }

  get hasHeuristicCosts(): boolean {
    return this.entries.find(Boolean)?.heuristicCost != null;
  }

  /** Whether the search ended at or before `stepIndex`. */
  get isFinished(): boolean {
    return this.stepIndex >= this.stepCount;
  }

  /** The stack as a route from the start, or undefined if the frontier is not a stack or is empty. */
  get route(): Route | undefined {
    if (!this.isStack || this.stepIndex === 0 || this.frontier.length === 0) return undefined;
    const { graph } = this;
    const stack = this.frontier.toReversed();
    const rows = [getRow(graph, stack[0].cell)];
    const cols = [getCol(graph, stack[0].cell)];
    for (const [i, { parentOffset, cell }] of stack.slice(1).entries()) {
      rows.push(parentOffset ? rows[i] - parentOffset.down : getRow(graph, cell));
      cols.push(parentOffset ? cols[i] - parentOffset.right : getCol(graph, cell));
    }
    return { rows, cols, kind: graph.hasOnlyAdjacentMoves ? "adjacent" : "nonadjacent" };
  }

  onEnqueue(cell: number, createEntry: () => FrontierEntry): void {
    const { stages, entries, stepIndex } = this;
    if (this.stepCount >= Math.max(1, stepIndex) || stages[cell] === STAGE_SETTLED) return;
    if (this.graph.cellCount <= MAX_DETAILED_CELLS || stepIndex === 0) {
      const entry = createEntry();
      if (stepIndex === 0) {
        // An entry with a parent was enqueued by step 1.
        if (entry.parentOffset) return;
        this.frontier.push(entry);
      }
      const hasLowerPriority = (entry.priority ?? Infinity) < (entries[cell]?.priority ?? 0);
      if (stages[cell] === STAGE_UNSEEN || hasLowerPriority) entries[cell] = entry;
    }
    stages[cell] = STAGE_FRONTIER;
  }

  onStep({ action, cell, getFrontierEntries }: SearchStep): void {
    this.stepCount++;
    if (this.stepCount > this.stepIndex) return;
    if (!this.isStack || action === "back") this.stages[cell] = STAGE_SETTLED;
    if (this.stepCount < this.stepIndex) return;
    this.lastStep = { action, cell };
    for (const entry of getFrontierEntries()) {
      this.frontier.push(entry);
      if (!this.isStack && this.frontier.length >= MAX_FRONTIER_ENTRIES) break;
    }
  }
}

/** Converts `finalPanel`, which shows a completed search, to a panel of the same search at `snapshot`. */
export function createSnapshotPanel(
  finalPanel: Panel,
  snapshot: SearchSnapshot,
  { layers }: ResolvedRenderOptions,
): Panel {
  const { stages, lastStep, stepIndex, stepCount } = snapshot;
  const route = layers.has("path") ? snapshot.route : undefined;
  const frontierColor = layers.has("visited") && !route ? FRONTIER : NO_OVERLAY;
  const overlay = finalPanel.overlay.map((finalColor, cell) => {
    if (stages[cell] === STAGE_SETTLED) return finalColor;
    return stages[cell] === STAGE_FRONTIER ? frontierColor : NO_OVERLAY;
  });
  if (route) {
    for (const { cell } of snapshot.frontier) overlay[cell] = finalPanel.overlay[cell];
  }
  if (lastStep && layers.has("visited")) overlay[lastStep.cell] = CURRENT_CELL;
  const { title, getLabel } = finalPanel;
  return {
    title,
    summaryPhrases: [`step ${stepIndex} of ${stepCount}`],
    overlay,
    route,
    getLabel: getLabel && ((cell) => (stages[cell] === STAGE_UNSEEN ? null : getLabel(cell))),
  };
}

/** Returns a copy of `panel` with priorities as the labels of frontier cells, and the `parents` and `estimates` layers. */
export function addSearchAnnotations(
  panel: Panel,
  { stages, entries, isPriorityCostPlusHeuristic }: SearchSnapshot,
  { layers, matrixKind }: ResolvedRenderOptions,
): Panel {
  const shouldShowHeuristic = layers.has("estimates");
  const shouldLabelFrontier = layers.has("numbers") && labelsVisitedCells(matrixKind);

  function getLabel(cell: number): CellLabel | null {
    const { priority = null, heuristicCost = null } = entries[cell] ?? {};
    const shouldShowPriority =
      (shouldShowHeuristic && heuristicCost !== null) || (shouldLabelFrontier && stages[cell] === STAGE_FRONTIER);
    if (shouldShowPriority && priority !== null) return formatCompactNumber(priority);
    return panel.getLabel?.(cell) ?? null;
  }

  function getAnnotation(cell: number): string | null {
    const entry = entries[cell];
    if (entry?.heuristicCost == null) return null;
    return `${formatCompactNumber(entry.cost)}+${formatCompactNumber(entry.heuristicCost)}`;
  }

  return {
    ...panel,
    getLabel: panel.getLabel || shouldShowHeuristic ? getLabel : undefined,
    getAnnotation: shouldShowHeuristic && isPriorityCostPlusHeuristic ? getAnnotation : undefined,
    getParentOffset: layers.has("parents") ? (cell) => entries[cell]?.parentOffset ?? null : undefined,
  };
}
