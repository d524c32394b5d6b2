// SVG primitives. `draw*` functions return elements, and `create*Path` functions return path data. Lengths are in
// pixels, and colors are palette indices. No text comes from the user, so none is escaped.

import type { Offset } from "../../graph/offset.ts";
import type { GridSize } from "../../grid/grid.ts";
import { PALETTE_COLORS } from "../model/palette.ts";

/** [x, y] in pixels. */
export type Point = readonly number[];

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** SVG markup on top of bitmaps. */
export interface Drawing {
  readonly area: Box;
  readonly bitmaps: readonly IndexedBitmap[];
  readonly markup: string;
}

/** `rows` x `cols` tiles, each a square of `scale` pixels, with the top left corner at `x`, `y`. */
export interface IndexedBitmap {
  readonly x: number;
  readonly y: number;
  readonly rows: number;
  readonly cols: number;
  readonly scale: number;
  readonly paletteIndices: Uint8Array;
  /** RGBA pixels, one per tile, which replace the floor color. */
  readonly backgroundPixels?: Int32Array;
}

export interface ShapeStyle {
  readonly fill?: number;
  readonly stroke?: number;
  readonly strokeWidth?: number;
  readonly dashLength?: number;
  readonly opacity?: number;
}

export interface TextStyle {
  readonly fontSize: number;
  readonly color: number;
  /** The default is "middle". */
  readonly anchor?: "start" | "middle" | "end";
  readonly isBold?: boolean;
}

/** The height of a digit or a capital letter, as a fraction of the font size. */
const CAP_HEIGHT = 0.72;

/** Metric-compatible fonts. Nearly every system has one of them. */
const FONT_FAMILIES = "Arimo, Arial, Helvetica, 'Liberation Sans', sans-serif";

function roundLength(length: number): number {
  return Math.round(length * 10) / 10;
}

/** Formats XML attributes, each with a leading space. Omits undefined values, and rounds numbers. */
function formatAttributes(attributes: Record<string, string | number | undefined>): string {
  return Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${name}="${typeof value === "number" ? roundLength(value) : value}"`)
    .join("");
}

export function createSvgDocument({ x, y, width, height }: Box, markup: string): string {
  const attributes = formatAttributes({
    xmlns: "http://www.w3.org/2000/svg",
    width,
    height,
    viewBox: `${x} ${y} ${width} ${height}`,
    "font-family": FONT_FAMILIES,
    "text-anchor": "middle",
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  });
  return `<svg${attributes}>\n${markup}</svg>\n`;
}

export function drawShape(pathData: string, { fill, stroke, strokeWidth, dashLength, opacity }: ShapeStyle): string {
  const attributes = formatAttributes({
    d: pathData,
    fill: fill === undefined ? "none" : PALETTE_COLORS[fill],
    stroke: stroke === undefined ? undefined : PALETTE_COLORS[stroke],
    "stroke-width": strokeWidth,
    "stroke-dasharray": dashLength,
    // As a string, the opacity is not rounded.
    opacity: opacity?.toString(),
  });
  return `<path${attributes}/>\n`;
}

/** Draws `text` with its digits and capital letters centered vertically on the point. */
export function drawText(text: string, [x, y]: Point, { fontSize, color, anchor, isBold }: TextStyle): string {
  const attributes = formatAttributes({
    x,
    y: y + (fontSize * CAP_HEIGHT) / 2,
    "font-size": fontSize,
    fill: PALETTE_COLORS[color],
    "text-anchor": anchor,
    "font-weight": isBold ? "bold" : undefined,
  });
  return `<text${attributes}>${text}</text>\n`;
}

/** Draws a bitmap as one path per color, with one rectangle per horizontal run of tiles. */
export function drawVectorBitmap({ x, y, cols, scale, paletteIndices: colors }: IndexedBitmap): string {
  const pathDataByColor = PALETTE_COLORS.map(() => "");
  let tile = 0;
  while (tile < colors.length) {
    let runLength = 1;
    while ((tile + runLength) % cols > 0 && colors[tile + runLength] === colors[tile]) runLength++;
    pathDataByColor[colors[tile]] += `M${tile % cols} ${Math.floor(tile / cols)}h${runLength}v1h-${runLength}z`;
    tile += runLength;
  }
  const shapes = pathDataByColor.map((pathData, fill) => (pathData ? drawShape(pathData, { fill }) : ""));
  return `<g transform="translate(${x} ${y}) scale(${scale})" shape-rendering="crispEdges">\n${shapes.join("")}</g>\n`;
}

/** Returns the approximate width of `text` in em. It reads no font metrics, so the layout is the same on every system. */
export function estimateTextWidth(text: string): number {
  const countMatches = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const narrowCount = countMatches(/[ijlft.,:; ]/g);
  const semiNarrowCount = countMatches(/[r()-]/g);
  const wideCount = countMatches(/[mwA-Z]/g);
  return 0.56 * text.length - 0.28 * narrowCount - 0.2 * semiNarrowCount + 0.2 * wideCount;
}

/** Returns the center of a cell in a grid that fills the box. `row` and `col` need not be integers. */
export function getCellCenter({ x, y, width, height }: Box, { rows, cols }: GridSize, row: number, col: number): Point {
  return [x + ((col + 0.5) * width) / cols, y + ((row + 0.5) * height) / rows];
}

/** A template tag for path data, which rounds each interpolated number to one decimal. */
export function formatPathData(literals: TemplateStringsArray, ...lengths: number[]): string {
  return lengths.reduce((pathData, length, i) => pathData + roundLength(length) + literals[i + 1], literals[0]);
}

export function createRectanglePath({ x, y, width, height }: Box): string {
  return formatPathData`M${x} ${y}h${width}v${height}h${-width}z`;
}

/** Returns a square centered on the point. */
export function createSquarePath([x, y]: Point, sideLength: number): string {
  return createRectanglePath({ x: x - sideLength / 2, y: y - sideLength / 2, width: sideLength, height: sideLength });
}

/** Returns a rectangle with semicircular ends, centered on the point. It is a circle if `width` is at most `height`. */
export function createPillPath([x, y]: Point, height: number, width = height): string {
  const radius = roundLength(height / 2);
  const edgeLength = roundLength(Math.max(0, width - height));
  const createHalfPath = (sign: number): string =>
    formatPathData`h${sign * edgeLength}a${radius} ${radius} 0 0 1 0 ${sign * 2 * radius}`;
  return `${formatPathData`M${x - edgeLength / 2} ${y - radius}`}${createHalfPath(1)}${createHalfPath(-1)}z`;
}

export function createPolylinePath(points: readonly Point[]): string {
  return points.map(([x, y], i) => (i === 0 ? formatPathData`M${x} ${y}` : formatPathData`L${x} ${y}`)).join("");
}

/** Returns an open arrow to be stroked, centered on the point and parallel to the offset. */
export function createArrowPath([x, y]: Point, { down, right }: Offset, length: number): string {
  const offsetLength = Math.sqrt(down * down + right * right);
  const dx = (right * length) / 2 / offsetLength;
  const dy = (down * length) / 2 / offsetLength;
  const getHeadCorner = (sign: number): Point => [x + 0.25 * dx + 0.6 * sign * dy, y + 0.25 * dy - 0.6 * sign * dx];
  const tail = [x - dx, y - dy];
  const tip = [x + dx, y + dy];
  return createPolylinePath([tail, tip]) + createPolylinePath([getHeadCorner(1), tip, getHeadCorner(-1)]);
}
