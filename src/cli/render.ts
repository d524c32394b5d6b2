// Writes the visualization of a search or of connected components. Commands import this module only when they need it.

import { basename } from "node:path";
import type { ComponentLabels } from "../analysis/connected-components.ts";
import type { MatrixKind } from "../analysis/matrices.ts";
import type { GridGraph } from "../graph/grid-graph.ts";
import { createLesson } from "../lesson/lesson.ts";
import { renderLessonPage } from "../lesson/page.ts";
import type { TerminalInfo } from "../output/buffered-writer.ts";
import type { GridMap } from "../problem/grid-map.ts";
import type { ResolvedProblem } from "../problem/resolve-problem.ts";
import { IMAGE_ENCODERS } from "../render/encoders/registry.ts";
import { createComponentRenderModel } from "../render/model/component-model.ts";
import { recordSearch } from "../render/model/recording.ts";
import { LABEL_LAYERS, type MazeImage, type RenderModel } from "../render/model/render-model.ts";
import { type RenderOptions, resolveRenderOptions } from "../render/model/render-options.ts";
import { createSearchRenderModel } from "../render/model/search-model.ts";
import { MAX_DETAILED_CELLS } from "../render/model/search-snapshot.ts";
import { Figure } from "../render/svg/figure.ts";
import { TerminalView } from "../render/terminal/terminal-view.ts";
import type { Algorithm } from "../search/registry.ts";
import { type SearchResult, solveProblem } from "../search/solve.ts";
import { GridSearchError } from "../util/errors.ts";
import { playAnimation } from "./io/animation-player.ts";
import type { RenderTarget } from "./io/file-names.ts";
import { runWithProgress } from "./io/progress.ts";
import { getTerminalInfo } from "./io/terminal.ts";
import { printDiagnostic, writeOutput, writeOutputLines } from "./io/write.ts";
import type { Launcher } from "./launcher.ts";
import { getHeapBudgetBytes } from "./memory-limits.ts";
import type { Complete } from "./options/convert.ts";
import type { ParsedRenderOptions } from "./options/output.ts";

type SearchRenderOptions = ParsedRenderOptions & {
  show?: MatrixKind;
  smooth?: boolean;
  countStart?: boolean;
  block?: unknown;
};

/** Runs each of `algorithms` on the problem, and writes one visualization of all. `mapPath` gives the title of a page. */
export async function renderSearches(
  algorithms: readonly Algorithm[],
  { problem, map }: ResolvedProblem,
  renderTarget: RenderTarget,
  options: SearchRenderOptions,
  mapPath: string | undefined,
  launcher: Launcher,
): Promise<SearchResult[]> {
  const { show, smooth, step, countStart } = options;
  const draw = options.draw?.flat();
  if (renderTarget === "html") {
    const title = mapPath && mapPath !== "-" ? basename(mapPath) : algorithms.map(({ name }) => name).join(", ");
    const lesson = createLesson(title, algorithms, problem, { show, draw, smooth, step, countStart });
    const page = renderLessonPage(lesson, await launcher.buildLesson());
    await writeOutput(options.output, (writer) => writer.writeText(page));
    return algorithms.map((algorithm) => solveProblem(algorithm, problem));
  }

  const hasDetailedLayer = draw?.some((layer) => layer === "parents" || layer === "estimates");
  if (hasDetailedLayer && problem.graph.cellCount > MAX_DETAILED_CELLS) {
    throw new GridSearchError("parents and estimates are drawn on at most 128 x 128 cells; remove them from --draw");
  }
  const isImageFile = renderTarget !== "text" && renderTarget !== "animation";
  // The source image lacks the walls that --block adds.
  const shouldDrawSource = isImageFile && !options.block && (draw?.includes("map") ?? true);
  const renderOptions = resolveRenderOptions(algorithms, problem.graph, {
    show,
    smooth,
    step,
    draw,
    isAnimated: renderTarget === "animation" || renderTarget === "gif",
    maze: await loadMazeImage(map, shouldDrawSource),
    isHumanReadable: isImageFile || (await getTerminalInfo(options)).isTerminal,
  } satisfies Complete<RenderOptions>);
  const { matrixKind } = renderOptions;
  if (renderTarget === "animation" && !renderOptions.isAnimated) {
    const reason =
      matrixKind === "next" ? "--show next shows none; use --format picture" : "this --draw shows none; add visited";
    throw new GridSearchError(`--animate plays the steps of a search, and ${reason}`);
  }

  const recordings = await runWithProgress(algorithms.length > 1, (reportProgress) =>
    algorithms.map((algorithm, index) => {
      reportProgress(`running ${algorithm.name}`, index / algorithms.length);
      return recordSearch(
        { algorithm, problem, show: matrixKind, countStart, getCountMemoryLimit: getHeapBudgetBytes },
        renderOptions,
      );
    }),
  );
  if (draw?.includes("estimates") && !recordings.some(({ snapshot }) => snapshot?.hasHeuristicCosts)) {
    throw new GridSearchError("--draw estimates needs a heuristic; use astar, greedy or jps, or remove estimates");
  }
  await writeVisualization(createSearchRenderModel(recordings, renderOptions), renderTarget, options);
  return recordings.map(({ result }) => result);
}

/** Returns undefined unless `map` was read from an image of a maze. */
async function loadMazeImage({ sourceImage }: GridMap, shouldLoadPixels: boolean): Promise<MazeImage | undefined> {
  if (!sourceImage?.corridorWidth) return undefined;
  return {
    corridorWidth: sourceImage.corridorWidth,
    samplePixels: shouldLoadPixels ? await sourceImage.loadPixelSampler() : undefined,
  };
}

export function renderComponents(
  graph: GridGraph,
  components: ComponentLabels,
  renderTarget: Exclude<RenderTarget, "html">,
  options: ParsedRenderOptions,
): Promise<void> {
  return writeVisualization(createComponentRenderModel(graph, components, options.draw?.flat()), renderTarget, options);
}

/** Writes `model` to the terminal or an image file, with a hint if the labels that --draw requests do not fit. */
async function writeVisualization(
  model: RenderModel,
  renderTarget: Exclude<RenderTarget, "html">,
  options: ParsedRenderOptions,
): Promise<void> {
  const areLabelsRequested = options.draw?.flat().some((layer) => LABEL_LAYERS.includes(layer));
  if (renderTarget === "text" || renderTarget === "animation") {
    const terminal = await getTerminalInfo(options);
    const measureTerminal = (): TerminalInfo => ({
      ...terminal,
      columnCount: process.stdout.columns || terminal.columnCount,
      lineCount: process.stdout.rows || terminal.lineCount,
    });
    if (renderTarget === "animation") await playAnimation(() => new TerminalView(model, measureTerminal(), true));
    const view = new TerminalView(model, renderTarget === "animation" ? measureTerminal() : terminal, false);
    await writeOutputLines(options.output, view.renderLines());
    if (areLabelsRequested && !view.hasLabels) {
      printDiagnostic("gridsearch: the numbers do not fit the screen; draw to --output FILE.png");
    }
    return;
  }

  // The canvas library would otherwise read every installed font when it loads. Figures use only the bundled font.
  process.env.DISABLE_SYSTEM_FONTS_LOAD = "1";
  const encoder = IMAGE_ENCODERS[renderTarget];
  const figure = new Figure(model, encoder, options.scale);
  await writeOutput(options.output, (writer) => encoder.write(writer, figure));
  if (areLabelsRequested && model.panels[0].getLabel && !figure.detail.hasLabels) {
    printDiagnostic("gridsearch: the cells are too small for numbers; add --scale 50");
  }
}
