import { addErrorLocation, GridSearchError, quoteValue } from "../../../util/errors.ts";
import { type Canvas, computeFirstCellIndex, OBJECT_VALUE } from "./canvas.ts";
import { getCellSize, getNumber, type Point, type TiledNode, toNodes, toText } from "./document.ts";
import { computeLayerOffset, type Layer } from "./layers.ts";
import { computeOutline, isPointObject } from "./shapes.ts";

/** Two adjacent cells with part of `object` between their centers. */
export interface Crossing {
  readonly layer: Layer;
  readonly object: TiledNode;
  readonly cells: readonly [number, number];
}

/** Marks each cell whose center is inside an object of `layer`. Returns where objects pass between cell centers. */
export async function drawObjectLayer(canvas: Canvas, layer: Layer): Promise<Crossing[]> {
  const cellSize = getCellSize(canvas.map);
  const offset = computeLayerOffset(layer);
  const crossings: Crossing[] = [];
  for (const instance of toNodes(layer.node.objects)) {
    try {
      const object = instance.template ? await canvas.resolver.applyTemplate(instance) : instance;
      if (isPointObject(object)) {
        canvas.ignored.add("point objects");
        continue;
      }
      const gid = getNumber(object, "gid");
      const tile = gid ? await canvas.resolver.resolveTile(gid, object.templateTileset) : null;
      if (tile?.hasCollisionShapes) canvas.ignored.add("the collision shapes of tiles");
      const polygon = computeOutline(object, tile).map(({ x, y }) => ({
        x: roundCoordinate((x + offset.x) / cellSize.x),
        y: roundCoordinate((y + offset.y) / cellSize.y),
      }));
      for (const cells of fillPolygon(canvas, polygon)) crossings.push({ layer, object, cells });
    } catch (error) {
      throw addErrorLocation(error, describeObject(instance));
    }
  }
  return crossings;
}

/** Throws if a move between two cells that no object covers would pass through an object. */
export function validateCrossings({ values, cols }: Canvas, crossings: Crossing[]): void {
  const crossing = crossings.find(({ cells }) => cells.every((cell) => values[cell] !== OBJECT_VALUE));
  if (!crossing) return;
  const positions = crossing.cells.map((cell) => `${Math.floor(cell / cols)},${cell % cols}`);
  throw new GridSearchError(
    `layer ${quoteValue(crossing.layer.name)}: ${describeObject(crossing.object)} passes between cells ${positions.join(" and ")} but covers neither center; enlarge it to cover one, or move it to another layer`,
  );
}

function describeObject({ id, x, y }: TiledNode): string {
  return id === undefined
    ? `the object at ${quoteValue(`${toText(x ?? 0)},${toText(y ?? 0)}`)}`
    : `object ${quoteValue(toText(id))}`;
}

/** Removes the floating-point error of a rotation, which would decide whether an edge covers a cell center on it. */
function roundCoordinate(coordinate: number): number {
  return Math.round(coordinate * 2 ** 30) / 2 ** 30;
}

/** Fills `polygon`, which is measured in cells. Returns the pairs of adjacent cells that it passes between. */
function fillPolygon({ rows, cols, values, ignored }: Canvas, polygon: Point[]): [number, number][] {
  const cellPairs: [number, number][] = [];
  let coversCell = false;
  scanPolygon(polygon, rows, cols, (row, startCol, endCol) => {
    const cell = row * cols + startCol;
    if (startCol === endCol) cellPairs.push([cell - 1, cell]);
    else {
      values.fill(OBJECT_VALUE, cell, row * cols + endCol);
      coversCell = true;
    }
  });
  const transposed = polygon.map(({ x, y }) => ({ x: y, y: x }));
  scanPolygon(transposed, cols, rows, (col, startRow, endRow) => {
    if (startRow === endRow) cellPairs.push([(startRow - 1) * cols + col, startRow * cols + col]);
  });
  if (!coversCell) ignored.add("objects that cover no cell center");
  return cellPairs;
}

/**
 * Calls `callback` for each span of `polygon` (even-odd rule) along the center line of a row, with the columns whose
 * centers the span covers. `startCol` equals `endCol` for a span between the centers of `startCol - 1` and `startCol`.
 */
function scanPolygon(
  polygon: Point[],
  rows: number,
  cols: number,
  callback: (row: number, startCol: number, endCol: number) => void,
): void {
  const intersectionsByRow = new Map<number, number[]>();
  let previous = polygon[polygon.length - 1];
  for (const point of polygon) {
    const startRow = Math.max(0, computeFirstCellIndex(Math.min(previous.y, point.y)));
    const endRow = Math.min(rows, computeFirstCellIndex(Math.max(previous.y, point.y)));
    for (let row = startRow; row < endRow; row++) {
      const intersections = intersectionsByRow.get(row) ?? [];
      intersections.push(previous.x + ((row + 0.5 - previous.y) * (point.x - previous.x)) / (point.y - previous.y));
      intersectionsByRow.set(row, intersections);
    }
    previous = point;
  }
  for (const [row, intersections] of intersectionsByRow) {
    intersections.sort((a, b) => a - b);
    for (let index = 0; index < intersections.length; index += 2) {
      const left = intersections[index];
      const right = intersections[index + 1];
      const startCol = Math.max(0, computeFirstCellIndex(left));
      const endCol = Math.min(cols, computeFirstCellIndex(right));
      // A span of length 0 at a vertex only touches the center line.
      const isVertex = left === right && polygon.some(({ y }) => y === row + 0.5);
      if (startCol < cols && endCol > 0 && !isVertex) callback(row, startCol, endCol);
    }
  }
}
