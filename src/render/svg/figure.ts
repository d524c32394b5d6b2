import type { GridSize } from "../../grid/grid.ts";
import { GridSearchError } from "../../util/errors.ts";
import { MUTED_TEXT, TEXT } from "../model/palette.ts";
import type { LegendEntry, RenderModel } from "../model/render-model.ts";
import { DownsampledGrid, filterVisibleLegendEntries, PanelScene } from "../model/scene.ts";
import { createContourOverlay, MIN_CONTOUR_GRID_SIDE, toContourLegendEntry } from "./contours.ts";
import { layOutLegend } from "./legend.ts";
import { computeLevelOfDetail, type LevelOfDetail, listLegendNotes, MIN_LABEL_SCALE } from "./level-of-detail.ts";
import { drawMap } from "./map.ts";
import { type Box, type Drawing, drawText, estimateTextWidth } from "./markup.ts";

/** The default and maximum sizes of an image format, in pixels. */
export interface FigureLimits {
  /** Without --scale, small maps are enlarged until they together fill `width` x `height` or reach `maxCellSize`. */
  readonly width: number;
  readonly height: number;
  readonly maxCellSize: number;
  /** Without --scale, a larger map is downsampled to this many tiles per side, or half as many with several panels. */
  readonly maxTilesPerSide: number;
  readonly maxPixels: number;
}

/** Each map has `rows` x `cols` tiles of `scale` pixels. */
interface PanelArrangement extends GridSize {
  /** The number of cells along each side of a tile. */
  readonly downsampleFactor: number;
  readonly scale: number;
  readonly panelsPerRow: number;
  readonly panelRowCount: number;
}

interface PositionedPanel {
  readonly scene: PanelScene;
  readonly mapBox: Box;
  /** The bounds of the title, the caption, the map and their margins. */
  readonly panelBox: Box;
}

const MAX_IMAGE_SIDE = 65535;
// A route with more points, in total or per pixel of the map's width plus height, is rasterized into the overlay.
// As a line it would be slow to draw, and its segments would merge.
const MAX_ROUTE_POINTS = 50000;
const MAX_ROUTE_POINTS_PER_PIXEL = 5;
/** The mean width of the digits and commas in a frontier caption, in em. */
const CAPTION_CHARACTER_WIDTH = 0.48;

/** The layout of a render model as an image: a grid of captioned panels above a legend. */
export class Figure {
  readonly area: Box;
  readonly detail: LevelOfDetail;
  readonly panels: readonly PositionedPanel[];
  private readonly legendMarkup: string;

  /** `requestedScale` is the value of --scale. Throws if the image would exceed `limits`. */
  constructor(model: RenderModel, limits: FigureLimits, requestedScale: number | undefined) {
    const { graph, panels } = model;
    const arrangement = arrangePanels(graph, panels.length, limits, requestedScale);
    const { downsampleFactor, scale, panelsPerRow, panelRowCount } = arrangement;
    const captionWidthInEm = Math.max(...panels.map((panel) => estimateTextWidth(panel.summaryPhrases.join(", "))));
    const em = computeBaseFontSize(arrangement, captionWidthInEm);
    this.detail = computeLevelOfDetail(model, new DownsampledGrid(model, arrangement), scale, em);
    this.panels = positionPanels(this.detail, panelsPerRow, captionWidthInEm);

    const scenes = this.panels.map(({ scene }) => scene);
    const { tiles } = this.detail;
    const hasContours = shouldDrawContours(this.detail);
    if (hasContours) {
      for (const scene of scenes)
        scene.finalOverlay = createContourOverlay(tiles, scene.finalOverlay, tiles.baseColors);
    }

    const { mapBox, panelBox } = this.panels[0];
    const panelGridWidth = panelsPerRow * panelBox.width;
    const notes = listLegendNotes(this.detail);
    if (downsampleFactor > 1) notes.push(`${downsampleFactor} x ${downsampleFactor} cells a dot`);
    const legendBounds = {
      x: mapBox.x,
      y: panelRowCount * panelBox.height,
      width: Math.max(panelGridWidth, 20 * em) - mapBox.x - em,
    };
    const legend = layOutLegend(model, selectLegendEntries(this.detail, scenes, hasContours), notes, legendBounds, em);
    this.legendMarkup = legend.markup;
    this.area = {
      x: 0,
      y: 0,
      width: Math.ceil(Math.max(panelGridWidth, legend.right + em)),
      height: Math.ceil(legend.bottom + 0.6 * em),
    };
    validateFigureSize(this.area, limits, scale);
  }

  /** Draws the final state. If `stages` is given, draws every panel with its tiles at those stages, and no captions. */
  draw(stages: Uint8Array | null = null): Drawing {
    const { area, detail } = this;
    const { em } = detail;
    const maps = this.panels.map(({ scene, mapBox }) => drawMap(detail, scene, mapBox, stages));
    let markup = this.legendMarkup;
    for (const [panelIndex, { scene, mapBox, panelBox }] of this.panels.entries()) {
      const { title, summaryPhrases } = scene.panel;
      const titlePosition = [mapBox.x, panelBox.y + 1.4 * em];
      markup += drawText(title, titlePosition, { fontSize: 1.2 * em, color: TEXT, anchor: "start", isBold: true });
      const caption = summaryPhrases.join(", ");
      if (caption && !stages) markup += this.drawCaption(panelIndex, caption).markup;
      markup += maps[panelIndex].markup;
    }
    return { area, bitmaps: maps.map(({ bitmap }) => bitmap), markup };
  }

  /** Draws only the line of text under the title of a panel. */
  drawCaption(panelIndex: number, text: string): Drawing {
    const { em } = this.detail;
    const { mapBox, panelBox } = this.panels[panelIndex];
    return {
      area: { ...panelBox, y: panelBox.y + Math.round(2.1 * em), height: Math.round(1.3 * em) },
      bitmaps: [],
      markup: drawText(text, [mapBox.x, panelBox.y + 2.7 * em], { fontSize: em, color: MUTED_TEXT, anchor: "start" }),
    };
  }

  /** The number of digits and commas that fit in a caption. */
  get maxCaptionLength(): number {
    const { mapBox, panelBox } = this.panels[0];
    return Math.floor((panelBox.x + panelBox.width - mapBox.x) / this.detail.em / CAPTION_CHARACTER_WIDTH);
  }
}

/** Chooses the resolution of the maps, and the number of panels per row that maximizes their scale. */
function arrangePanels(
  gridSize: GridSize,
  panelCount: number,
  limits: FigureLimits,
  requestedScale: number | undefined,
): PanelArrangement {
  const maxTilesPerSide = limits.maxTilesPerSide / Math.min(2, panelCount);
  const downsampleFactor = requestedScale ? 1 : Math.ceil(Math.max(gridSize.rows, gridSize.cols) / maxTilesPerSide);
  const rows = Math.ceil(gridSize.rows / downsampleFactor);
  const cols = Math.ceil(gridSize.cols / downsampleFactor);
  const captionHeight = panelCount > 3 ? limits.height / 10 : 0;

  function computeScale(panelsPerRow: number): number {
    const maxMapHeight = limits.height / Math.ceil(panelCount / panelsPerRow) - captionHeight;
    return Math.min(limits.width / panelsPerRow / cols, maxMapHeight / rows, limits.maxCellSize);
  }

  // Up to three panels always share one row, and four can form a square.
  const minPanelsPerRow = Math.min(panelCount, panelCount === 4 ? 2 : 3);
  const panelsPerRow = Array.from({ length: panelCount }, (_, i) => Math.ceil(panelCount / (i + 1)))
    .filter((candidate) => candidate >= minPanelsPerRow)
    .reduce((best, candidate) => (computeScale(candidate) > computeScale(best) ? candidate : best));
  const scale = requestedScale ?? Math.max(1, Math.floor(computeScale(panelsPerRow)));
  return { downsampleFactor, rows, cols, scale, panelsPerRow, panelRowCount: Math.ceil(panelCount / panelsPerRow) };
}

/** The font size grows with the figure, to stay legible when it is fitted to a slide, until a caption is as wide as a map. */
function computeBaseFontSize(
  { rows, cols, scale, panelsPerRow, panelRowCount }: PanelArrangement,
  captionWidthInEm: number,
): number {
  const mapWidth = cols * scale;
  const mapHeight = rows * scale;
  const slideFontSize = Math.max((panelsPerRow * mapWidth) / 64, (panelRowCount * mapHeight) / 40);
  return Math.floor(Math.max(16, Math.min(22, scale / 6), Math.min(slideFontSize, mapWidth / captionWidthInEm)));
}

/** Creates the scene of each panel, and positions the panels in row-major order. */
function positionPanels(
  { model, tiles, scale, em, axisLabelSize }: LevelOfDetail,
  panelsPerRow: number,
  captionWidthInEm: number,
): PositionedPanel[] {
  const { graph, baseLayer, panels } = model;
  const mapWidth = tiles.cols * scale;
  const mapHeight = tiles.rows * scale;
  const rowAxisWidth = Math.ceil((estimateTextWidth(String(graph.rows - 1)) + 0.5) * axisLabelSize);
  const colAxisHeight = 1.3 * axisLabelSize;
  const hasCaption = captionWidthInEm > 0 || panels[0].animation;
  const headerHeight = Math.round((hasCaption ? 3.8 : 2.6) * em + colAxisHeight);
  const width = Math.ceil(Math.max(mapWidth, captionWidthInEm * em) + rowAxisWidth + 2 * em);
  const height = headerHeight + mapHeight + em;
  const maxRoutePoints = baseLayer.maze
    ? MAX_ROUTE_POINTS
    : Math.min(MAX_ROUTE_POINTS, MAX_ROUTE_POINTS_PER_PIXEL * (mapWidth + mapHeight));

  return panels.map((panel, panelIndex) => {
    const x = (panelIndex % panelsPerRow) * width;
    const y = Math.floor(panelIndex / panelsPerRow) * height;
    const isRouteRasterized = (panel.route?.rows.length ?? 0) > maxRoutePoints;
    return {
      scene: new PanelScene(model, panel, tiles, isRouteRasterized),
      mapBox: { x: x + em + rowAxisWidth, y: y + headerHeight, width: mapWidth, height: mapHeight },
      panelBox: { x, y, width, height },
    };
  });
}

/** Contours replace the heatmap in a still image of terrain whose cells are too small for tokens. */
function shouldDrawContours({ model, tiles, scale }: LevelOfDetail): boolean {
  if (!model.baseLayer.terrain || model.panels[0].animation) return false;
  return scale < MIN_LABEL_SCALE && Math.min(tiles.rows, tiles.cols) >= MIN_CONTOUR_GRID_SIDE;
}

/** An animation lists all entries, and a still image only the visible ones. */
function selectLegendEntries(
  { model, tiles }: LevelOfDetail,
  scenes: readonly PanelScene[],
  hasContours: boolean,
): readonly LegendEntry[] {
  const entries = hasContours ? model.legendEntries.map(toContourLegendEntry) : model.legendEntries;
  return model.panels[0].animation ? entries : filterVisibleLegendEntries(entries, tiles, scenes);
}

/** Throws if an image has more than `maxPixels` pixels or a side longer than `MAX_IMAGE_SIDE`. */
export function validateFigureSize({ width, height }: Box, { maxPixels }: FigureLimits, scale: number): void {
  if (width * height <= maxPixels && Math.max(width, height) <= MAX_IMAGE_SIDE) return;
  const limit = `the limit is ${maxPixels} pixels in total and ${MAX_IMAGE_SIDE} a side`;
  throw new GridSearchError(
    `--scale ${scale} makes the image ${width} x ${height} pixels, and ${limit}; reduce or omit --scale`,
  );
}
