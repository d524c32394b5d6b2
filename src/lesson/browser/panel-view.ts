import { getDefaultMatrixKind } from "../../analysis/matrices.ts";
import { computeRequestedMatrix, type SearchRequest } from "../../analysis/search-request.ts";
import { formatCell, getCol, getRow, NONE } from "../../grid/grid.ts";
import { formatMatrixCell } from "../../output/matrix-text.ts";
import type { SearchProblem } from "../../problem/search-problem.ts";
import { recordSearch } from "../../render/model/recording.ts";
import type { LayerName, RenderModel } from "../../render/model/render-model.ts";
import { resolveRenderOptions } from "../../render/model/render-options.ts";
import { DownsampledGrid, PanelScene } from "../../render/model/scene.ts";
import { createSearchRenderModel } from "../../render/model/search-model.ts";
import { SearchSnapshot } from "../../render/model/search-snapshot.ts";
import { computeLevelOfDetail, listLegendNotes } from "../../render/svg/level-of-detail.ts";
import { drawMap } from "../../render/svg/map.ts";
import { createSvgDocument, drawVectorBitmap } from "../../render/svg/markup.ts";
import type { Algorithm } from "../../search/registry.ts";
import type { FrontierEntry } from "../../search/types.ts";
import { formatCompactNumber } from "../../util/number-format.ts";
import type { Lesson } from "../lesson.ts";
import { formatLessonCommand } from "../shell-command.ts";

// All sizes are in CSS pixels.
/** The space for the rulers, above and to the left of the map. */
const RULER_MARGIN = 24;
/** The space below and to the right of the map. */
const TRAILING_MARGIN = 2;
const FONT_SIZE = 14;
const FRONTIER_LIST_WIDTH = 185;
/** Up to this window width, the page's style sheet puts the frontier list below the map. */
const MAX_NARROW_WIDTH = 600;
const MAX_CELL_SIZE = 84;

const MAX_LISTED_ENTRIES = 60;
const DEFAULT_LAYERS: readonly LayerName[] = ["map", "path", "visited", "numbers", "parents", "estimates"];

/** A position in cell units. It can be fractional, and outside the map. */
export interface PointerPosition {
  readonly row: number;
  readonly col: number;
}

/** The section of the page for one algorithm. It repeats the search for each step, which is fast on a small map. */
export class PanelView {
  /** The number of steps in the complete search. */
  stepCount = 0;
  private request!: SearchRequest;
  private cellSize = 1;
  /** The step on display, or NONE if the panel has to be redrawn. */
  private renderedStep = NONE;

  constructor(
    private readonly algorithm: Algorithm,
    private readonly lesson: Lesson,
    readonly section: HTMLElement,
  ) {
    this.getElement("h2").textContent = `${algorithm.name}: ${algorithm.title}`;
    this.getElement("h3").textContent = `${algorithm.frontierKind}, next first`;
    const list = this.getElement("ol");
    list.onpointerover = ({ target }) => this.highlightCell((target as HTMLElement).closest("li")?.value ?? NONE);
    list.onpointerleave = () => this.highlightCell(NONE);
    for (const copyButton of section.querySelectorAll("button")) {
      copyButton.onclick = () => {
        getSelection()?.selectAllChildren(copyButton.previousElementSibling as Element);
        document.execCommand("copy");
      };
    }
  }

  getElement(selector: string): HTMLElement {
    return this.section.querySelector(selector) as HTMLElement;
  }

  getPointerPosition({ clientX, clientY }: PointerEvent): PointerPosition {
    const { top, left } = this.getElement(".map").getBoundingClientRect();
    return {
      row: (clientY - top - RULER_MARGIN) / this.cellSize,
      col: (clientX - left - RULER_MARGIN) / this.cellSize,
    };
  }

  /** Solves `problem`, and updates the matrix, the command and `stepCount`. Call it before `renderStep`. */
  setProblem(problem: SearchProblem): void {
    const { algorithm, lesson } = this;
    const { show = getDefaultMatrixKind(algorithm, problem), countStart } = lesson.displayOptions;
    this.request = { algorithm, problem, show, countStart, getCountMemoryLimit: () => 1e8 };
    const snapshot = new SearchSnapshot(algorithm, problem.graph, 0);
    const { matrix } = computeRequestedMatrix(this.request, { observer: snapshot });
    const matrixLines = Array.from({ length: lesson.rows }, (_, row) =>
      Array.from({ length: lesson.cols }, (_, col) => formatMatrixCell(matrix, row * lesson.cols + col)).join(" "),
    );
    this.getElement(".matrix").textContent = matrixLines.join("\n");
    this.getElement(".command").textContent = formatLessonCommand(lesson, problem.graph, algorithm.name);
    this.stepCount = snapshot.stepCount;
    this.renderedStep = NONE;
  }

  /** Draws the search after `requestedStep` steps. Returns the model that was drawn, or null if nothing has changed. */
  renderStep(requestedStep: number): RenderModel | null {
    const step = Math.min(requestedStep, this.stepCount);
    const cellSize = this.computeCellSize();
    if (step === this.renderedStep && cellSize === this.cellSize) return null;
    this.renderedStep = step;
    this.cellSize = cellSize;

    const { displayOptions } = this.lesson;
    const options = resolveRenderOptions([this.algorithm], this.request.problem.graph, {
      ...displayOptions,
      draw: displayOptions.draw ?? DEFAULT_LAYERS,
      step,
      isAnimated: false,
      isHumanReadable: true,
    });
    const recording = recordSearch({ ...this.request, show: options.matrixKind }, options);
    const model = createSearchRenderModel([recording], {
      ...options,
      areLabelsRequested: displayOptions.show === "path",
    });
    const snapshot = recording.snapshot as SearchSnapshot;
    this.renderCaption(model, snapshot);
    this.renderFrontier(snapshot.frontier);
    this.renderMap(model);
    return model;
  }

  /** Returns the largest cell size at which the map fits the section and, except in the large layout, the window. */
  private computeCellSize(): number {
    const { rows, cols } = this.lesson;
    const listWidth = innerWidth > MAX_NARROW_WIDTH ? FRONTIER_LIST_WIDTH : 0;
    const maxWidth = this.section.clientWidth - RULER_MARGIN - TRAILING_MARGIN - listWidth;
    const maxHeight = this.section.closest(".large") ? Infinity : 0.85 * innerHeight;
    return Math.max(1, Math.floor(Math.min(MAX_CELL_SIZE, maxWidth / cols, maxHeight / rows)));
  }

  private renderCaption(model: RenderModel, { lastStep, isFinished }: SearchSnapshot): void {
    const phrases = [...model.panels[0].summaryPhrases];
    if (lastStep && !isFinished) {
      const verb = lastStep.action === "back" ? "backtracks from" : "visits";
      phrases.push(`${verb} ${formatCell(this.lesson, lastStep.cell)}`);
    }
    this.getElement(".caption").textContent = phrases.join(", ");
  }

  private renderFrontier(entries: readonly FrontierEntry[]): void {
    const list = this.getElement("ol");
    list.replaceChildren(...entries.slice(0, MAX_LISTED_ENTRIES).map((entry) => this.createListItem(entry)));
    if (entries.length > MAX_LISTED_ENTRIES) list.append("…");
  }

  private renderMap(model: RenderModel): void {
    const { cellSize, lesson } = this;
    const grid = new DownsampledGrid(model, lesson);
    const detail = computeLevelOfDetail({ ...model, areLabelsRequested: true }, grid, cellSize, FONT_SIZE);
    const mapBox = { x: RULER_MARGIN, y: RULER_MARGIN, width: lesson.cols * cellSize, height: lesson.rows * cellSize };
    const { bitmap, markup } = drawMap(detail, new PanelScene(model, model.panels[0], grid, false), mapBox, null);
    const totalMargin = RULER_MARGIN + TRAILING_MARGIN;
    const viewBox = { x: 0, y: 0, width: mapBox.width + totalMargin, height: mapBox.height + totalMargin };
    this.getElement(".drawing").innerHTML = createSvgDocument(viewBox, drawVectorBitmap(bitmap) + markup);
    this.getElement(".notes").textContent = listLegendNotes(detail).join("; ");
  }

  /** The item's `value` is the cell index. */
  private createListItem(entry: FrontierEntry): HTMLElement {
    const item = document.createElement("li");
    item.value = entry.cell;
    for (const text of [formatCell(this.lesson, entry.cell), this.formatPriority(entry)]) {
      const span = document.createElement("span");
      span.textContent = text;
      item.append(span);
    }
    return item;
  }

  /** Returns "g+h=f" if the priority is the cost plus a heuristic, and otherwise the priority alone, if any. */
  private formatPriority({ cost, heuristicCost, priority }: FrontierEntry): string {
    if (priority === null) return "";
    if (heuristicCost === null || this.algorithm.guarantee !== "least cost") return formatCompactNumber(priority);
    return `${formatCompactNumber(cost)}+${formatCompactNumber(heuristicCost)}=${formatCompactNumber(priority)}`;
  }

  /** Outlines `cell` on the map, or hides the outline if `cell` is NONE. */
  private highlightCell(cell: number): void {
    const { cellSize, lesson } = this;
    const highlight = this.getElement(".highlight");
    highlight.hidden = cell === NONE;
    highlight.style.top = `${RULER_MARGIN + getRow(lesson, cell) * cellSize}px`;
    highlight.style.left = `${RULER_MARGIN + getCol(lesson, cell) * cellSize}px`;
    highlight.style.width = `${cellSize}px`;
    highlight.style.height = `${cellSize}px`;
  }
}
