// The markers, labels, tokens and arrows in the cells of a map.
//
// A token is a small shape in the center of a cell, under its label. It masks the path line behind the label. On
// terrain it has the cell's overlay color, so that both the terrain and the overlay are visible.

import { COMPASS_MOVES } from "../../graph/moves.ts";
import type { Offset } from "../../graph/offset.ts";
import { getCol, getRow } from "../../grid/grid.ts";
import {
  BACKGROUND,
  FLOOR,
  getTextColor,
  MUTED_TEXT,
  NO_OVERLAY,
  ONE_WAY,
  PATH,
  TARGET,
  TEXT,
} from "../model/palette.ts";
import type { CellLabel, CellMarker } from "../model/render-model.ts";
import { forEachRouteCell, type Route } from "../model/route.ts";
import type { PanelScene } from "../model/scene.ts";
import { type LevelOfDetail, MIN_GRID_LINE_SCALE, MIN_LABEL_SCALE, MIN_TWO_LABEL_SCALE } from "./level-of-detail.ts";
import {
  type Box,
  createArrowPath,
  createPillPath,
  createPolylinePath,
  createSquarePath,
  drawShape,
  drawText,
  estimateTextWidth,
  getCellCenter,
  type Point,
  type ShapeStyle,
} from "./markup.ts";

interface CellContentOptions {
  readonly scene: PanelScene;
  /** The stage of each cell in an animation frame, or null for the final state. */
  readonly stages: Uint8Array | null;
  /** The fill color of each cell. */
  readonly cellColors: Uint8Array;
  /** The overlay, if tokens show it. */
  readonly tokenColors: Uint8Array | null;
  /** The route, if it is drawn as a line. */
  readonly route: Route | undefined;
}

/** Draws the contents of the cells of the map that fills `box`. */
export function drawCellContents(detail: LevelOfDetail, box: Box, options: CellContentOptions): string {
  return new CellContentRenderer(detail, box, options).render();
}

/** Draws a square with a letter, so that the start and the target differ by more than color. `letter` may be empty. */
export function drawBadge(center: Point, sideLength: number, color: number, letter: string): string {
  const square = drawShape(createSquarePath(center, sideLength), { fill: color });
  return letter ? square + drawMarkerLetter(letter, center, 0.72 * sideLength) : square;
}

/** Draws a string as text, or an offset as an arrow. */
export function drawLabel(label: CellLabel, center: Point, fontSize: number, color: number): string {
  if (typeof label === "string") return drawText(label, center, { fontSize, color });
  return drawShape(createArrowPath(center, label, fontSize), { stroke: color, strokeWidth: fontSize / 8 });
}

function drawMarkerLetter(letter: string, center: Point, fontSize: number): string {
  return drawText(letter, center, { fontSize, color: BACKGROUND, isBold: true });
}

class CellContentRenderer {
  // The three output layers, from bottom to top.
  private tokenMarkup = "";
  private labelMarkup = "";
  private parentArrowPathData = "";
  /** The cells that have a marker's letter in the center, and therefore no label. */
  private readonly letterCells = new Set<number>();

  constructor(
    private readonly detail: LevelOfDetail,
    private readonly box: Box,
    private readonly options: CellContentOptions,
  ) {}

  render(): string {
    const { model, tiles, scale } = this.detail;
    for (const marker of model.baseLayer.markers) this.addMarker(marker);
    if (scale < MIN_GRID_LINE_SCALE || !tiles.isFullResolution) return this.labelMarkup;

    const routeCells = this.findRouteTokenCells();
    for (let cell = 0; cell < model.graph.cellCount; cell++) this.addCell(cell, routeCells.has(cell));
    const markup = this.tokenMarkup + this.labelMarkup;
    if (!this.parentArrowPathData) return markup;
    return markup + drawShape(this.parentArrowPathData, { fill: TEXT, stroke: BACKGROUND, strokeWidth: scale / 60 });
  }

  private addMarker({ cell, paletteIndex, letter }: CellMarker): void {
    const { scale, markerSize, annotationSize } = this.detail;
    const isEndpoint = paletteIndex <= TARGET;
    if (!isEndpoint && scale < MIN_LABEL_SCALE) return;
    const center = this.getCenter(cell);
    const isLetterCentered = scale < MIN_TWO_LABEL_SCALE || this.getPanelLabel(cell) === null;
    if (isLetterCentered) this.letterCells.add(cell);

    if (isEndpoint) {
      this.labelMarkup += drawBadge(center, markerSize, paletteIndex, isLetterCentered ? letter : "");
    } else if (isLetterCentered) {
      // A special cell already has its fill color. Without a badge, the path stays visible on it.
      this.labelMarkup += drawMarkerLetter(letter, center, 0.55 * scale);
    }
    if (!isLetterCentered) {
      // The top left corner, or the bottom left one if annotations occupy the top.
      const corner = [center[0] - 0.34 * scale, center[1] + (annotationSize > 0 ? 0.34 : -0.34) * scale];
      this.labelMarkup += drawMarkerLetter(letter, corner, 0.24 * scale);
    }
  }

  /** Returns the route's cells that can have a token: all cells of an adjacent route, otherwise only its points. */
  private findRouteTokenCells(): Set<number> {
    const { route } = this.options;
    const cells = new Set<number>();
    if (!route || route.hasRepeatedCell || route.kind === "centerline") return cells;
    if (route.kind === "adjacent" && this.detail.labelSize === 0) return cells;
    forEachRouteCell(this.detail.model.graph, route, (cell) => cells.add(cell), route.kind !== "adjacent");
    return cells;
  }

  private addCell(cell: number, isOnRoute: boolean): void {
    const { scale, labelSize, annotationSize } = this.detail;
    const { scene, cellColors, tokenColors, route } = this.options;
    const center = this.getCenter(cell);
    const hasLetter = this.letterCells.has(cell);
    const annotation = annotationSize > 0 && !hasLetter ? scene.panel.getAnnotation?.(cell) : null;
    const label = hasLetter ? null : this.getVisibleLabel(cell);
    const labelCenter = annotation ? [center[0], center[1] + 0.1 * scale] : center;
    const textColor = getTextColor(cellColors[cell]);
    const isLightCell = textColor === TEXT;

    const tokenColor = tokenColors?.[cell] ?? NO_OVERLAY;
    const hasRouteToken = isOnRoute && (route?.kind !== "adjacent" || Boolean(label));
    if (isLightCell && (tokenColor !== NO_OVERLAY || hasRouteToken)) {
      this.tokenMarkup += drawToken(this.detail, labelCenter, label, tokenColor, hasRouteToken);
    }
    if (label) {
      const isUnreached = label === "0" && cellColors[cell] === FLOOR;
      this.labelMarkup += drawLabel(label, labelCenter, labelSize, isUnreached ? MUTED_TEXT : textColor);
    }
    if (annotation) this.addAnnotation(annotation, center, textColor, isOnRoute && isLightCell);
    const parentOffset = scale >= MIN_LABEL_SCALE ? scene.panel.getParentOffset?.(cell) : null;
    if (parentOffset) this.parentArrowPathData += createParentArrowPath(center, parentOffset, scale);
    this.addOneWayArrow(cell, center, textColor);
  }

  private addAnnotation(annotation: string, [x, y]: Point, color: number, shouldMaskRoute: boolean): void {
    const { scale, annotationSize: fontSize } = this.detail;
    const position = [x, y - 0.25 * scale];
    if (shouldMaskRoute) {
      const maskPath = createPillPath(position, 1.1 * fontSize, (estimateTextWidth(annotation) + 0.3) * fontSize);
      this.tokenMarkup += drawShape(maskPath, { fill: BACKGROUND });
    }
    this.labelMarkup += drawText(annotation, position, { fontSize, color });
  }

  /** Draws the direction of a one-way cell: in the bottom right corner if the cells have labels, else in the center. */
  private addOneWayArrow(cell: number, [x, y]: Point, color: number): void {
    const { tiles, scale, hasLabels } = this.detail;
    const direction = COMPASS_MOVES[ONE_WAY.indexOf(tiles.baseColors[cell])];
    if (!direction) return;
    this.labelMarkup += hasLabels
      ? drawLabel(direction, [x + 0.33 * scale, y + 0.33 * scale], 0.24 * scale, color)
      : drawLabel(direction, [x, y], 0.6 * scale, color);
  }

  private getCenter(cell: number): Point {
    const { graph } = this.detail.model;
    return getCellCenter(this.box, graph, getRow(graph, cell), getCol(graph, cell));
  }

  private getPanelLabel(cell: number): CellLabel | null {
    const { scene, stages } = this.options;
    return this.detail.hasLabels ? scene.getLabel(stages, cell) : null;
  }

  /** Returns the panel's label if those fit, otherwise the terrain label if those fit, otherwise null. */
  private getVisibleLabel(cell: number): CellLabel | null {
    const { model, labelSize, hasLabels } = this.detail;
    if (labelSize === 0) return null;
    if (hasLabels) return this.getPanelLabel(cell);
    return model.baseLayer.terrain?.getLabel(cell) ?? null;
  }
}

/** Returns a small triangle at the point where the line from a cell's center to its parent leaves the cell. */
function createParentArrowPath([centerX, centerY]: Point, { down, right }: Offset, scale: number): string {
  const edgeFraction = 0.5 / Math.max(Math.abs(down), Math.abs(right));
  const offsetLength = Math.hypot(down, right);
  const dx = (0.09 * scale * right) / offsetLength;
  const dy = (0.09 * scale * down) / offsetLength;
  const x = centerX + edgeFraction * scale * right;
  const y = centerY + edgeFraction * scale * down;
  const vertices = [
    [x + dx, y + dy],
    [x - dx + dy, y - dy - dx],
    [x - dx - dy, y - dy + dx],
  ];
  return `${createPolylinePath(vertices)}z`;
}

/** Draws a token that is large enough for `label`. A token on the route has an outline in the path color. */
function drawToken(
  { scale, labelSize }: LevelOfDetail,
  center: Point,
  label: CellLabel | null,
  overlayColor: number,
  isOnRoute: boolean,
): string {
  const height = label ? Math.min(0.8 * scale, 1.55 * labelSize) : 0.42 * scale;
  const width = typeof label === "string" ? Math.min(0.94 * scale, (estimateTextWidth(label) + 0.5) * labelSize) : 0;
  const defaultFill = label ? BACKGROUND : PATH;
  const fill = overlayColor === NO_OVERLAY ? defaultFill : overlayColor;
  const outline: ShapeStyle = isOnRoute ? { stroke: PATH, strokeWidth: Math.max(1.5, scale / 24) } : {};
  return drawShape(createPillPath(center, height, width), { fill, ...outline });
}
