import { NO_OVERLAY } from "../model/palette.ts";
import { type CellLabel, type CellLabelGetter, computeMaxLabelWidth, type RenderModel } from "../model/render-model.ts";
import type { DownsampledGrid } from "../model/scene.ts";
import { estimateTextWidth } from "./markup.ts";

// The minimum size of a cell, in pixels, at which each feature is drawn.
export const MIN_THIN_WALL_SCALE = 3;
export const MIN_GRID_LINE_SCALE = 7;
/** For cell labels, axis labels, parent arrows and terrain tokens. */
export const MIN_LABEL_SCALE = 14;
/** For a marker's letter and a label in the same cell. */
export const MIN_TWO_LABEL_SCALE = 36;

const MIN_FONT_SIZE = 8;
const MIN_ANNOTATION_FONT_SIZE = 7;

/** The features that fit in the cells of a figure, and their sizes in pixels. A font size of 0 omits that text. */
export interface LevelOfDetail {
  readonly model: RenderModel;
  readonly tiles: DownsampledGrid;
  /** The side length of a tile. */
  readonly scale: number;
  /** The base font size of the figure. */
  readonly em: number;
  /** Whether the panels have labels and they fit. If false, `labelSize` applies to the terrain labels. */
  readonly hasLabels: boolean;
  readonly labelSize: number;
  readonly annotationSize: number;
  /** The font size of the row and column numbers. */
  readonly axisLabelSize: number;
  /** The stroke width of the route. Its minimum is proportional to `em`, so that it is visible at any cell size. */
  readonly pathWidth: number;
  /** The side length of an endpoint's badge. */
  readonly markerSize: number;
}

/** The maximum size of text, as fractions of the side length of a cell. */
interface TextBounds {
  readonly heightFraction: number;
  readonly widthFraction: number;
}

const ANNOTATION_BOUNDS: TextBounds = { heightFraction: 0.22, widthFraction: 0.86 };

/** Computes the level of detail for tiles of `scale` pixels and a base font size of `em` pixels. */
export function computeLevelOfDetail(
  model: RenderModel,
  tiles: DownsampledGrid,
  scale: number,
  em: number,
): LevelOfDetail {
  const { graph, baseLayer, panels } = model;
  const { terrain, maze } = baseLayer;
  const canFitText = scale >= MIN_LABEL_SCALE && tiles.isFullResolution;

  /** Returns the largest font size at which all labels fit in `bounds`, or 0 if it is below `minSize` or there are none. */
  function fitFontSize(labelGetters: (CellLabelGetter | undefined)[], bounds: TextBounds, minSize: number): number {
    const maxWidth = canFitText ? computeMaxLabelWidth(graph, labelGetters, measureLabel) : 0;
    if (maxWidth === 0) return 0;
    const fontSize = Math.min(bounds.heightFraction * scale, (bounds.widthFraction * scale) / maxWidth);
    return fontSize >= minSize ? fontSize : 0;
  }

  const labelBounds = getLabelBounds(scale, terrain !== undefined);
  // Labels that are on by default are drawn only if they are legible on a slide.
  const minLabelSize = model.areLabelsRequested ? MIN_FONT_SIZE : 0.5 * em;
  const labelGetters = panels.map(({ getLabel }) => getLabel);
  let labelSize = fitFontSize(labelGetters, labelBounds, minLabelSize);
  let annotationSize = 0;
  const hasLabels = labelSize > 0;
  if (hasLabels) {
    const annotationGetters = panels.map(({ getAnnotation }) => getAnnotation);
    annotationSize = fitFontSize(annotationGetters, ANNOTATION_BOUNDS, MIN_ANNOTATION_FONT_SIZE);
  } else if (canFitText && shouldLabelTerrain(model)) {
    labelSize = fitFontSize([terrain?.getLabel], labelBounds, MIN_FONT_SIZE);
  }

  const corridorPixels = ((maze?.corridorWidth ?? 0) * scale * tiles.cols) / graph.cols;
  return {
    model,
    tiles,
    scale,
    em,
    hasLabels,
    labelSize,
    annotationSize,
    markerSize: canFitText ? scale : Math.max(scale, em, Math.min(0.7 * corridorPixels, 2.5 * em)),
    axisLabelSize: canFitText && !maze?.samplePixels ? Math.min(0.85 * em, 0.8 * scale) : 0,
    pathWidth: Math.max(
      Math.min(0.3 * corridorPixels, em),
      Math.min(0.45 * scale, 0.08 * scale + 4),
      em / 6,
      Math.min(scale, 2),
    ),
  };
}

/** Returns the width of `label` in em. */
function measureLabel(label: CellLabel): number {
  return typeof label === "string" ? estimateTextWidth(label) : 1;
}

function getLabelBounds(scale: number, hasTerrain: boolean): TextBounds {
  if (scale < MIN_TWO_LABEL_SCALE) return { heightFraction: 0.55, widthFraction: 0.8 };
  return { heightFraction: hasTerrain ? 0.35 : 0.42, widthFraction: 0.64 };
}

/** Values that the legend lists are labeled only on a map without an overlay, where they cannot be mistaken for results. */
function shouldLabelTerrain({ baseLayer, panels }: RenderModel): boolean {
  return !baseLayer.terrain?.isListedInLegend || panels[0].overlay.every((color) => color === NO_OVERLAY);
}

/** Lists the legend's descriptions of the features that have no color of their own. */
export function listLegendNotes({ model, hasLabels, labelSize, annotationSize, scale }: LevelOfDetail): string[] {
  const { graph, baseLayer, panels, labelDescription } = model;
  const hasParentArrows = scale >= MIN_LABEL_SCALE && panels.some(({ getParentOffset }) => getParentOffset);
  const notes: string[] = [];
  if (hasLabels) notes.push(labelDescription);
  else if (labelSize > 0) notes.push(`labels: ${baseLayer.terrain?.name}`);
  if (annotationSize > 0) notes.push("small: cost + estimate");
  if (hasParentArrows) notes.push("arrows: to the parent");
  if (graph.footprint && baseLayer.markers.length > 0) notes.push("outlines: the agent");
  if (graph.rules.wrap) notes.push("opposite edges join");
  if (baseLayer.thinWalls && scale < MIN_THIN_WALL_SCALE) notes.push(`--scale ${MIN_THIN_WALL_SCALE} shows the walls`);
  return notes;
}
