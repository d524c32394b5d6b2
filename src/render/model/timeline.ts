import type { GridGraph } from "../../graph/grid-graph.ts";
import { formatCellList } from "../../output/trace.ts";
import type { Algorithm } from "../../search/registry.ts";
import type { SearchObserver, SearchStep } from "../../search/types.ts";

// The stages of a cell during a search, in chronological order.
export const STAGE_UNSEEN = 0;
export const STAGE_FRONTIER = 1;
export const STAGE_CURRENT = 2;
export const STAGE_SETTLED = 3;

/** The maximum number of frontier cells in a caption. A keyframe stores one more, to detect truncation. */
const MAX_LISTED_FRONTIER_CELLS = 24;

/** A step whose cell and frontier are stored. */
interface Keyframe {
  readonly cell: number;
  readonly frontier: number[];
}

/** Returns the number of steps between keyframes at `stepIndex`: 1 below 4096, 2 below 8192, 4 below 16384, and so on. */
export function getKeyframeInterval(stepIndex: number): number {
  return 1 << Math.max(0, 20 - Math.clz32(stepIndex));
}

/** Returns the index of the last keyframe at or before `stepIndex`. */
export function floorToKeyframe(stepIndex: number): number {
  return stepIndex - (stepIndex % getKeyframeInterval(stepIndex));
}

/** An observer that records when each cell enters and leaves the frontier. Step indices start at 1. */
export class SearchTimeline implements SearchObserver {
  stepCount: number;
  /** For each cell, the step that first inserted it into the frontier, or 0 if none did. */
  readonly insertionSteps: Int32Array;
  /** For each cell, the step that first removed it from the frontier, or 0 if none did. */
  readonly removalSteps: Int32Array;
  /** Whether a cell's label is final on insertion. In a priority queue, it is final only on removal. */
  readonly isLabelKnownOnInsertion: boolean;
  private readonly graph: GridGraph;
  private readonly frontierName: "stack" | "queue";
  private readonly keyframes = new Map<number, Keyframe>();

  /** If `visits` is given, the timeline replays the visit order of a completed search, with one step per visit. */
  constructor({ frontierKind }: Algorithm, graph: GridGraph, visits?: { order: Int32Array; visitedCount: number }) {
    this.graph = graph;
    this.frontierName = frontierKind === "stack" ? "stack" : "queue";
    this.isLabelKnownOnInsertion = frontierKind !== "priority queue";
    this.insertionSteps = visits?.order ?? new Int32Array(graph.cellCount);
    this.removalSteps = visits?.order ?? new Int32Array(graph.cellCount);
    this.stepCount = visits?.visitedCount ?? 0;
  }

  /** False if the timeline replays a visit order, and therefore has no frontier or keyframes. */
  get isObserved(): boolean {
    return this.insertionSteps !== this.removalSteps;
  }

  onEnqueue(cell: number): void {
    this.insertionSteps[cell] ||= this.stepCount + 1;
  }

  onStep(step: SearchStep): void {
    this.stepCount++;
    const stepIndex = this.stepCount;
    if (this.frontierName === "queue" || step.action === "back") this.removalSteps[step.cell] ||= stepIndex;
    if (floorToKeyframe(stepIndex) !== stepIndex) return;
    const frontier: number[] = [];
    for (const cell of step.frontier) {
      frontier.push(cell);
      if (frontier.length > MAX_LISTED_FRONTIER_CELLS) break;
    }
    this.keyframes.set(stepIndex, { cell: step.cell, frontier });
  }

  getKeyframe(stepIndex: number): Keyframe | undefined {
    return this.keyframes.get(stepIndex);
  }

  /** Formats the frontier after a step, in removal order, in about `maxLength` characters. Returns "" for a non-keyframe. */
  formatFrontier(stepIndex: number, maxLength: number): string {
    const keyframe = this.keyframes.get(stepIndex);
    if (!keyframe) return "";
    const prefix = `${this.frontierName}: `;
    const maxListLength = maxLength - prefix.length;
    const cellList = formatCellList(this.graph, keyframe.frontier, maxListLength, MAX_LISTED_FRONTIER_CELLS, "…");
    return prefix + (cellList || "empty");
  }
}
