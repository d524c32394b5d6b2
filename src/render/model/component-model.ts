import type { ComponentLabels } from "../../analysis/connected-components.ts";
import type { GridGraph } from "../../graph/grid-graph.ts";
import { createSearchProblem } from "../../problem/search-problem.ts";
import { formatCount } from "../../util/errors.ts";
import { createBaseLayer } from "./base-layer.ts";
import type { LayerName, Panel, RenderModel } from "./render-model.ts";
import { createCategoryShading } from "./shading.ts";

/**
 * Creates the model of the connected components. The `visited` layer colors each component, and the `numbers` layer
 * shows its label. If `layers` is undefined, all layers are drawn.
 */
export function createComponentRenderModel(
  graph: GridGraph,
  { componentCount, labels }: ComponentLabels,
  layers?: readonly LayerName[],
): RenderModel {
  const hasLayer = (layer: LayerName): boolean => layers?.includes(layer) ?? true;
  const getLabel = (cell: number): string | null => (labels[cell] > 0 ? String(labels[cell]) : null);
  const baseLayer = createBaseLayer(createSearchProblem(graph, [], []), hasLayer("map"));
  const shading = hasLayer("visited") ? createCategoryShading(graph, labels, componentCount, "region") : null;
  const panel: Panel = {
    title: "regions",
    summaryPhrases: hasLayer("visited") || hasLayer("numbers") ? [formatCount(componentCount, "region")] : [],
    overlay: shading?.overlays[0] ?? new Uint8Array(graph.cellCount),
    getLabel: hasLayer("numbers") ? getLabel : undefined,
  };
  return {
    graph,
    baseLayer,
    panels: [panel],
    legendEntries: [...baseLayer.legendEntries, ...(shading?.legendEntries ?? [])],
    labelDescription: "numbers: region",
    areLabelsRequested: layers?.includes("numbers") ?? false,
  };
}
