import type { Offset } from "../../graph/offset.ts";
import { modulo } from "../../util/modulo.ts";
import { PATH, PORTAL } from "../model/palette.ts";
import { type Route, splitRouteIntoPolylines } from "../model/route.ts";
import { type LevelOfDetail, MIN_LABEL_SCALE } from "./level-of-detail.ts";
import {
  type Box,
  createArrowPath,
  createPolylinePath,
  drawShape,
  formatPathData,
  getCellCenter,
  type Point,
} from "./markup.ts";

/** The distance of an offset path from the cell centers, in cells. */
const LATERAL_OFFSET = 0.3;

/** Draws `route` as a line on the map that fills `box`, with a dashed arc for each portal move. */
export function drawRoute(detail: LevelOfDetail, box: Box, route: Route): string {
  return drawPortalArcs(detail, box, route) + drawRouteLines(detail, box, route);
}

function drawPortalArcs({ model: { graph }, pathWidth }: LevelOfDetail, box: Box, route: Route): string {
  const { rows, cols, portalExitIndices } = route;
  if (!portalExitIndices?.size) return "";
  const getPoint = (index: number): Point =>
    getCellCenter(box, graph, modulo(rows[index], graph.rows), modulo(cols[index], graph.cols));
  const pathData = [...portalExitIndices].map((index) => createArcPath(getPoint(index - 1), getPoint(index))).join("");
  return drawShape(pathData, { stroke: PORTAL, strokeWidth: 0.5 * pathWidth, dashLength: 1.5 * pathWidth });
}

function drawRouteLines({ model: { graph }, pathWidth, scale }: LevelOfDetail, box: Box, route: Route): string {
  const polylines = splitRouteIntoPolylines(graph, route).map((points) =>
    points.map(([row, col]) => getCellCenter(box, graph, row, col)),
  );
  if (route.hasRepeatedCell && scale >= MIN_LABEL_SCALE) {
    const pathData = polylines.map((points) => createOffsetPath(points, scale)).join("");
    return drawShape(pathData, { stroke: PATH, strokeWidth: 0.45 * pathWidth });
  }
  const strokeWidth = route.kind === "nonadjacent" ? 0.6 * pathWidth : pathWidth;
  return drawShape(polylines.map(createPolylinePath).join(""), { stroke: PATH, strokeWidth });
}

/** Returns a quadratic Bézier curve between two points. */
function createArcPath([startX, startY]: Point, [endX, endY]: Point): string {
  const controlX = (startX + endX) / 2 + (endY - startY) / 4;
  const controlY = (startY + endY) / 2 - (endX - startX) / 4;
  return formatPathData`M${startX} ${startY}Q${controlX} ${controlY} ${endX} ${endY}`;
}

/**
 * Returns the polyline of `points`, offset to the right of its direction and with an arrow on each segment, so that
 * opposite traversals of the same cells do not overlap. `scale` is the side length of a cell.
 */
function createOffsetPath(points: Point[], scale: number): string {
  const directions = points.slice(1).map((point, i) => computeUnitDirection(points[i], point));
  /** Moves a point `LATERAL_OFFSET` cells to the right of a direction, and `forwardOffset` cells along it. */
  const offsetPoint = ([x, y]: Point, { down, right }: Offset, forwardOffset = 0): Point => [
    x + scale * (forwardOffset * right - LATERAL_OFFSET * down),
    y + scale * (forwardOffset * down + LATERAL_OFFSET * right),
  ];
  const vertices = points.flatMap((point, i) => {
    const incoming = directions[i - 1] ?? directions[i];
    const outgoing = directions[i] ?? directions[i - 1];
    if (!incoming) return [point];
    // 1 + cos(turn angle). A turn of more than 120 degrees gets a square join instead of a miter join.
    const miterDivisor = 1 + incoming.down * outgoing.down + incoming.right * outgoing.right;
    if (miterDivisor < 0.5) {
      return [offsetPoint(point, incoming, LATERAL_OFFSET), offsetPoint(point, outgoing, -LATERAL_OFFSET)];
    }
    const miterDirection = {
      down: (incoming.down + outgoing.down) / miterDivisor,
      right: (incoming.right + outgoing.right) / miterDivisor,
    };
    return [offsetPoint(point, miterDirection)];
  });
  const arrows = directions.map((direction, i) =>
    createArrowPath(offsetPoint(points[i], direction, 0.5), direction, 0.36 * scale),
  );
  return createPolylinePath(vertices) + arrows.join("");
}

/** Returns the unit vector from the first point to the second, or the zero vector if they are equal. */
function computeUnitDirection([startX, startY]: Point, [endX, endY]: Point): Offset {
  const right = endX - startX;
  const down = endY - startY;
  const length = Math.hypot(right, down) || 1;
  return { right: right / length, down: down / length };
}
