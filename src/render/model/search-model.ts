import { FLOW_TARGET } from "../../analysis/flow-field.ts";
import { labelsVisitedCells, type MatrixKind } from "../../analysis/matrices.ts";
import type { OutputMatrix } from "../../analysis/output-matrix.ts";
import type { GridGraph } from "../../graph/grid-graph.ts";
import { forEachPathCell, type Path } from "../../graph/path.ts";
import { getSpaceWithoutTurnCosts } from "../../graph/state/graph-state-spaces.ts";
import { describeSearchResult } from "../../output/search-summary.ts";
import { createSearchProblem } from "../../problem/search-problem.ts";
import type { SearchResult } from "../../search/solve.ts";
import { formatCompactNumber } from "../../util/number-format.ts";
import { createBaseLayer } from "./base-layer.ts";
import { createCenterlineRouter } from "./centerline.ts";
import { BEST_PATH, BROKEN_WALL, CATEGORY_COLORS, CURRENT_CELL, FRONTIER, NO_OVERLAY, PATH } from "./palette.ts";
import type { SearchRecording } from "./recording.ts";
import type { BaseLayer, CellLabelGetter, LegendEntry, Panel, RenderModel } from "./render-model.ts";
import type { ResolvedRenderOptions } from "./render-options.ts";
import { createRoute, type Route } from "./route.ts";
import { addSearchAnnotations, createSnapshotPanel } from "./search-snapshot.ts";
import { createCategoryShading, createHeatmapShading, type Shading } from "./shading.ts";

type RouteBuilder = (path: Path) => Route;

const LABEL_DESCRIPTIONS: Record<MatrixKind, string> = {
  path: "numbers: 1 on the path",
  best: "numbers: 1 on a best path",
  steps: "numbers: steps",
  cost: "numbers: cost",
  order: "numbers: order",
  count: "numbers: best paths",
  source: "numbers: nearest start",
  next: "arrows: next move",
};

/** Creates a model with one panel per recording. `recordings` must be nonempty and share one problem. */
export function createSearchRenderModel(
  recordings: readonly SearchRecording[],
  options: ResolvedRenderOptions,
): RenderModel {
  const { matrixKind, layers, areLabelsRequested, shouldSmooth, maze } = options;
  const { problem } = recordings[0].result;
  const { graph } = problem;
  const shouldDrawEndpoints = layers.has("map") || layers.has("path");
  const drawnProblem = shouldDrawEndpoints ? problem : createSearchProblem(graph, [], []);
  const baseLayer = createBaseLayer(drawnProblem, layers.has("map"), maze);
  const shading = layers.has("visited") ? createShading(recordings, matrixKind) : null;
  const shouldDrawRoute = layers.has("path") && matrixKind !== "best";
  const buildRoute = shouldDrawRoute ? createRouteBuilder(graph, baseLayer, shouldSmooth) : null;
  const panels = recordings.map((recording, i) =>
    createPanel(recording, shading?.overlays[i] ?? new Uint8Array(graph.cellCount), buildRoute, options),
  );
  return {
    graph,
    baseLayer,
    panels,
    legendEntries: [
      ...baseLayer.legendEntries,
      ...listSearchLegendEntries(recordings, panels, matrixKind),
      ...(shading?.legendEntries ?? []),
    ],
    labelDescription: describeLabels(recordings, options),
    areLabelsRequested,
  };
}

/** Creates the panel of one search. `overlay` contains the shading of the visited cells, and is modified in place. */
function createPanel(
  { result, matrix, timeline, snapshot }: SearchRecording,
  overlay: Uint8Array,
  buildRoute: RouteBuilder | null,
  options: ResolvedRenderOptions,
): Panel {
  const { matrixKind, layers } = options;
  const { algorithm, problem, path } = result;
  const { graph } = problem;
  const panel: Panel = {
    title: algorithm.name,
    summaryPhrases: createCaptionPhrases(result, options),
    overlay,
    getLabel: matrix && layers.has("numbers") ? createLabelGetter(graph, matrix, options) : undefined,
    animation: timeline && { timeline, settledOverlay: overlay.slice() },
  };
  if (snapshot && !snapshot.isFinished) {
    return addSearchAnnotations(createSnapshotPanel(panel, snapshot, options), snapshot, options);
  }

  const route = buildRoute && path ? buildRoute(path) : undefined;
  // The final stack of a depth-first search is the path, so it is not also drawn as a frontier.
  const isFrontierThePath = route && algorithm.frontierKind === "stack";
  if (!isFrontierThePath) {
    for (const cell of result.frontier ?? []) overlay[cell] = FRONTIER;
  }
  if (route && path && graph.rules.breaks > 0) {
    forEachPathCell(graph, path, (cell) => {
      if (!graph.occupiableMask[cell]) overlay[cell] = BROKEN_WALL;
    });
  }
  if (matrix && matrixKind === "best" && layers.has("path")) {
    for (let cell = 0; cell < overlay.length; cell++) {
      if (matrix.values[cell]) overlay[cell] = BEST_PATH;
    }
  }
  const finalPanel = { ...panel, route };
  return snapshot ? addSearchAnnotations(finalPanel, snapshot, options) : finalPanel;
}

/** Lists the legend entries of the overlay colors other than the shading. */
function listSearchLegendEntries(
  recordings: readonly SearchRecording[],
  panels: readonly Panel[],
  matrixKind: MatrixKind,
): LegendEntry[] {
  const { rules } = recordings[0].result.problem.graph;
  const isInProgress = recordings.some(({ snapshot }) => snapshot && !snapshot.isFinished);
  const hasFrontier = isInProgress || recordings.some(({ result, timeline }) => timeline || result.frontier?.length);
  const hasCurrentCell = isInProgress || recordings.some(({ timeline }) => timeline?.isObserved);
  const entries: LegendEntry[] = [];
  if (panels.some(({ route }) => route)) entries.push({ text: "path", paletteIndices: [PATH] });
  if (rules.breaks > 0) entries.push({ text: "broken wall", paletteIndices: [BROKEN_WALL] });
  if (matrixKind === "best") entries.push({ text: "on a best path", paletteIndices: [BEST_PATH] });
  if (hasFrontier) entries.push({ text: "frontier", paletteIndices: [FRONTIER] });
  if (hasCurrentCell) entries.push({ text: "now", paletteIndices: [CURRENT_CELL] });
  return entries;
}

/** Returns the legend's description of the cell labels. */
function describeLabels(recordings: readonly SearchRecording[], { matrixKind, layers }: ResolvedRenderOptions): string {
  if (!layers.has("numbers") && !layers.has("estimates")) return "arrows: to the parent";
  const description = LABEL_DESCRIPTIONS[matrixKind];
  if (layers.has("estimates")) {
    const heuristicPanelCount = recordings.filter(({ snapshot }) => snapshot?.hasHeuristicCosts).length;
    if (heuristicPanelCount === recordings.length) return "numbers: priority";
    if (heuristicPanelCount > 0) return `${description}; priority where there is an estimate, and on the frontier`;
  }
  const hasFrontierPriorities =
    labelsVisitedCells(matrixKind) &&
    recordings.some(({ snapshot, result }) => snapshot && result.algorithm.frontierKind === "priority queue");
  return hasFrontierPriorities ? `${description}; priority on the frontier` : description;
}

/** Selects the centerline for a maze image, unless a movement rule or --smooth makes the exact path significant. */
function createRouteBuilder(graph: GridGraph, { maze, markers }: BaseLayer, shouldSmooth: boolean): RouteBuilder {
  const hasBasicMovement =
    graph.hasOnlyAdjacentMoves &&
    !graph.rules.wrap &&
    graph.occupiableMask === graph.grid.open &&
    getSpaceWithoutTurnCosts(graph).isCellOnly;
  if (maze && hasBasicMovement && !shouldSmooth) return createCenterlineRouter(graph, maze.corridorWidth, markers);
  return (path) => createRoute(graph, path, shouldSmooth);
}

/** Describes only the layers that are drawn, so that the caption of an exercise does not reveal its solution. */
function createCaptionPhrases(result: SearchResult, { layers, matrixKind }: ResolvedRenderOptions): string[] {
  const roundedCost = result.cost && Number(result.cost.toFixed(result.cost < 1 ? 6 : 2));
  const phrases = describeSearchResult({ ...result, cost: roundedCost });
  // The last phrase is the visited count, and the others describe the path.
  const pathPhrases = layers.has("path") ? phrases.slice(0, -1) : [];
  const visitedPhrases = layers.has("visited") && matrixKind !== "next" ? phrases.slice(-1) : [];
  return [...pathPhrases, ...visitedPhrases];
}

function formatCellLabel({ values, formatCell }: OutputMatrix, cell: number): string {
  return formatCompactNumber(formatCell?.(cell) ?? values[cell]);
}

function createLabelGetter(
  { moves, occupiableMask }: GridGraph,
  matrix: OutputMatrix,
  { matrixKind, areLabelsRequested }: ResolvedRenderOptions,
): CellLabelGetter {
  const { values, unreachedValue, unreachedOutput } = matrix;
  if (matrixKind === "next") return (cell) => (values[cell] < FLOW_TARGET ? moves[values[cell]] : null);
  const unreachedLabel = areLabelsRequested && unreachedOutput === 0 ? "0" : null;
  return (cell) => {
    if (values[cell] !== unreachedValue) return formatCellLabel(matrix, cell);
    return occupiableMask[cell] ? unreachedLabel : null;
  };
}

/** Creates the `visited` layer of each recording. */
function createShading(recordings: readonly SearchRecording[], matrixKind: MatrixKind): Shading {
  const { graph, starts } = recordings[0].result.problem;
  const matrices = recordings.map(({ result, matrix }): OutputMatrix => {
    // These two matrices are binary masks, so the visit order is shaded instead.
    if (matrixKind === "path" || matrixKind === "best") {
      return { values: result.order as Int32Array, unreachedValue: 0, unreachedOutput: 0 };
    }
    return matrix as OutputMatrix;
  });
  const { values } = matrices[0];
  if (matrixKind === "source") return createCategoryShading(graph, values, starts.length, "source");
  if (matrixKind === "next") return createFlowFieldShading(graph, values as Uint8Array);
  return createHeatmapShading(matrices, describeHeatmap(matrixKind), (panelIndex, cell) =>
    formatCellLabel(matrices[panelIndex], cell),
  );
}

function createFlowFieldShading({ moves }: GridGraph, moveIndices: Uint8Array): Shading {
  return {
    overlays: [moveIndices.map((moveIndex) => (moveIndex < FLOW_TARGET ? CATEGORY_COLORS[moveIndex] : NO_OVERLAY))],
    legendEntries: moves.map(({ name }, moveIndex) => ({ text: name, paletteIndices: [CATEGORY_COLORS[moveIndex]] })),
  };
}

function describeHeatmap(matrixKind: MatrixKind): string {
  if (matrixKind === "count") return "best paths";
  if (matrixKind === "steps" || matrixKind === "cost") return `visited: ${matrixKind}`;
  return "visited: order";
}
