import { hasThinWall } from "../../graph/constraints/thin-walls.ts";
import type { GridGraph } from "../../graph/grid-graph.ts";
import { getCol, getRow } from "../../grid/grid.ts";
import { BROKEN_WALL, blendLayers, MUTED_TEXT, PATH, WALL } from "../model/palette.ts";
import { forEachRouteCell, type Route } from "../model/route.ts";
import type { PanelScene } from "../model/scene.ts";
import { drawCellContents } from "./cell-contents.ts";
import { type LevelOfDetail, MIN_GRID_LINE_SCALE, MIN_LABEL_SCALE, MIN_THIN_WALL_SCALE } from "./level-of-detail.ts";
import {
  type Box,
  createPillPath,
  createRectanglePath,
  createSquarePath,
  drawShape,
  drawText,
  estimateTextWidth,
  formatPathData,
  getCellCenter,
  type IndexedBitmap,
} from "./markup.ts";
import { drawRoute } from "./route.ts";

const GRID_LINE_OPACITY = 0.18;

/** Draws the map of one panel in `box`, with its tiles at `stages`, or in its final state if `stages` is null. */
export function drawMap(
  detail: LevelOfDetail,
  scene: PanelScene,
  box: Box,
  stages: Uint8Array | null,
): { bitmap: IndexedBitmap; markup: string } {
  const { tiles, scale, model } = detail;
  const { rows, cols, baseColors, backgroundPixels } = tiles;
  const overlay = scene.computeOverlay(stages);
  // On terrain with large cells, tokens show the overlay, and the cells keep their terrain colors.
  const tokenColors = model.baseLayer.terrain && scale >= MIN_LABEL_SCALE ? overlay : null;
  const cellColors = tokenColors
    ? baseColors.map((color, tile) => (overlay[tile] === BROKEN_WALL ? BROKEN_WALL : color))
    : blendLayers(baseColors, overlay);
  const route = stages || scene.isRouteRasterized ? undefined : scene.panel.route;
  const layers = [
    backgroundPixels ? "" : drawBorder(detail, box) + drawGridLines(detail, box) + drawAxisLabels(detail, box),
    drawAgentFootprints(detail, box, route),
    route ? drawRoute(detail, box, route) : "",
    drawCellContents(detail, box, { scene, stages, cellColors, tokenColors, route }),
    drawThinWalls(detail, box),
  ];
  return {
    bitmap: { x: box.x, y: box.y, rows, cols, scale, paletteIndices: cellColors, backgroundPixels },
    markup: layers.join(""),
  };
}

/** Returns the offset that aligns the edges of a stroke with pixel boundaries: 0.5 for an odd width, otherwise 0. */
function getPixelAlignment(strokeWidth: number): number {
  return (strokeWidth % 2) / 2;
}

/** The border of a thin-walled maze is translucent, so that it is not mistaken for a wall. */
function drawBorder({ model }: LevelOfDetail, { x, y, width, height }: Box): string {
  const pathData = createRectanglePath({ x: x - 1, y: y - 1, width: width + 2, height: height + 2 });
  const opacity = model.baseLayer.thinWalls ? GRID_LINE_OPACITY : undefined;
  return drawShape(pathData, { stroke: WALL, strokeWidth: 2, opacity });
}

function drawGridLines({ scale }: LevelOfDetail, { x, y, width, height }: Box): string {
  if (scale < MIN_GRID_LINE_SCALE) return "";
  const strokeWidth = Math.ceil(scale / 64);
  const alignment = getPixelAlignment(strokeWidth);
  let pathData = "";
  for (let offset = scale; offset < width; offset += scale) {
    pathData += formatPathData`M${x + offset + alignment} ${y}v${height}`;
  }
  for (let offset = scale; offset < height; offset += scale) {
    pathData += formatPathData`M${x} ${y + offset + alignment}h${width}`;
  }
  return drawShape(pathData, { stroke: WALL, strokeWidth, opacity: GRID_LINE_OPACITY });
}

/** Draws the row and column numbers, or every fifth one if they are too wide for the cells. */
function drawAxisLabels({ model: { graph }, scale, axisLabelSize: fontSize }: LevelOfDetail, box: Box): string {
  if (fontSize === 0) return "";
  const interval = estimateTextWidth(String(graph.cols - 1)) * fontSize > 0.75 * scale ? 5 : 1;
  const style = { fontSize, color: MUTED_TEXT };
  let markup = "";
  for (let i = 0; i < Math.max(graph.rows, graph.cols); i += interval) {
    const [x, y] = getCellCenter(box, graph, i, i);
    if (i < graph.rows) markup += drawText(String(i), [box.x - 0.5 * fontSize, y], { ...style, anchor: "end" });
    if (i < graph.cols) markup += drawText(String(i), [x, box.y - 0.8 * fontSize], style);
  }
  return markup;
}

function drawThinWalls({ model: { graph, baseLayer }, scale }: LevelOfDetail, { x, y }: Box): string {
  const { thinWalls } = baseLayer;
  if (!thinWalls || scale < MIN_THIN_WALL_SCALE) return "";
  const strokeWidth = Math.ceil(scale / 10);
  const alignment = getPixelAlignment(strokeWidth);
  let pathData = "";
  for (let row = 0; row <= graph.rows; row++) {
    for (let col = 0; col <= graph.cols; col++) {
      const left = x + col * scale + alignment;
      const top = y + row * scale + alignment;
      if (hasThinWall(graph, thinWalls, row, col, 1)) pathData += `M${left} ${top}h${scale}`;
      if (hasThinWall(graph, thinWalls, row, col, 0)) pathData += `M${left} ${top}v${scale}`;
    }
  }
  return drawShape(pathData, { stroke: WALL, strokeWidth });
}

/** Draws the agent's footprint at regular intervals along `route`, or at the markers if there is no route. */
function drawAgentFootprints({ model, em, pathWidth }: LevelOfDetail, box: Box, route: Route | undefined): string {
  const { graph, baseLayer } = model;
  if (!graph.footprint) return "";
  const { width, centerOffset, isRound } = graph.footprint;
  const pixelsPerCell = box.width / graph.cols;
  const minSpacing = route?.kind === "nonadjacent" ? 1 : Math.max(2.5 * width, (2 * em) / pixelsPerCell);
  const cells = route ? sampleRouteCells(graph, route, minSpacing) : baseLayer.markers.map(({ cell }) => cell);
  const createOutlinePath = isRound ? createPillPath : createSquarePath;
  const pathData = cells
    .map((cell) => getCellCenter(box, graph, getRow(graph, cell) + centerOffset, getCol(graph, cell) + centerOffset))
    .map((center) => createOutlinePath(center, width * pixelsPerCell))
    .join("");
  return (
    drawShape(pathData, { fill: PATH, opacity: 0.16 }) +
    drawShape(pathData, { stroke: PATH, strokeWidth: 0.45 * pathWidth })
  );
}

/** Returns both endpoints of `route`, and evenly spaced cells between them that are about `minSpacing` or more apart. */
function sampleRouteCells(graph: GridGraph, route: Route, minSpacing: number): number[] {
  const cells: number[] = [];
  forEachRouteCell(graph, route, (cell) => cells.push(cell));
  const lastIndex = cells.length - 1;
  const intervalCount = Math.max(1, Math.floor(lastIndex / minSpacing));
  return Array.from({ length: intervalCount + 1 }, (_, i) => cells[Math.round((i * lastIndex) / intervalCount)]);
}
