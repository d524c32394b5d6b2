import type { MatrixKind } from "../../analysis/matrices.ts";
import type { GridGraph } from "../../graph/grid-graph.ts";
import { isLargeCostRaster } from "../../search/cost-raster.ts";
import type { Algorithm } from "../../search/registry.ts";
import { LABEL_LAYERS, type LayerName, type MazeImage } from "./render-model.ts";

/** The caller's options. `show`, `draw`, `smooth` and `step` are the values of the flags with those names. */
export interface RenderOptions {
  readonly show?: MatrixKind;
  readonly draw?: readonly LayerName[];
  readonly smooth?: boolean;
  readonly step?: number;
  /** Whether the output format supports animation. */
  readonly isAnimated: boolean;
  /** Whether the output is an image or goes to a terminal, as opposed to a pipe or a text file. */
  readonly isHumanReadable: boolean;
  readonly maze?: MazeImage;
}

/** `RenderOptions` with the defaults applied. */
export interface ResolvedRenderOptions {
  readonly matrixKind: MatrixKind;
  readonly layers: ReadonlySet<LayerName>;
  /** Whether --draw or --show requested labels explicitly. Unreached cells are then labeled 0, as in the matrix. */
  readonly areLabelsRequested: boolean;
  readonly shouldSmooth: boolean;
  /** Whether the output format supports animation and a layer changes between steps. */
  readonly isAnimated: boolean;
  /** The step to show, or Infinity for the completed search. */
  readonly stepIndex: number;
  readonly maze?: MazeImage;
}

/** Applies the defaults for rendering one panel for each of `algorithms`, which must not be empty. */
export function resolveRenderOptions(
  algorithms: readonly Algorithm[],
  graph: GridGraph,
  options: RenderOptions,
): ResolvedRenderOptions {
  const { show, draw, smooth = false, step = Infinity, isAnimated, maze } = options;
  const matrixKind = show ?? getDefaultMatrixKind(algorithms, graph);
  const layers = new Set(draw ?? listDefaultLayers(algorithms.length, options));
  const hasExplicitLayers = draw !== undefined || show !== undefined;
  return {
    matrixKind,
    layers,
    areLabelsRequested: hasExplicitLayers && LABEL_LAYERS.some((layer) => layers.has(layer)),
    shouldSmooth: smooth,
    isAnimated: isAnimated && matrixKind !== "next" && (layers.has("visited") || layers.has("numbers")),
    stepIndex: step,
    maze: maze && maze.corridorWidth > 1 ? maze : undefined,
  };
}

function getDefaultMatrixKind(algorithms: readonly Algorithm[], graph: GridGraph): MatrixKind {
  if (algorithms.length > 1) return "order";
  const { defaultMatrix, supportedFeatures } = algorithms[0];
  if (defaultMatrix) return defaultMatrix;
  // On a cost raster, cost contours are more informative than the visit order, and the fast kernel computes them.
  return supportedFeatures.includes("costMatrix") && isLargeCostRaster(graph, true) ? "cost" : "order";
}

function listDefaultLayers(
  panelCount: number,
  { show, smooth, step = Infinity, isAnimated, isHumanReadable, maze }: RenderOptions,
): LayerName[] {
  const layers: LayerName[] = ["map", "path"];
  const isMazeSolution = maze && !show && panelCount === 1 && !isAnimated && step === Infinity;
  if (isMazeSolution) return layers;
  layers.push("visited");
  const shouldDrawNumbers = show ? show !== "best" : isHumanReadable && !smooth;
  if (shouldDrawNumbers) layers.push("numbers");
  return layers;
}
