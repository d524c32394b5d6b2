import type { GridGraph } from "../../graph/grid-graph.ts";
import { computePolyline, type Path, type Polyline } from "../../graph/path.ts";
import { forEachDistanceTransformRow } from "../../grid/distance-transform.ts";
import { getCol, getRow } from "../../grid/grid.ts";
import type { CellMarker } from "./render-model.ts";
import type { Route } from "./route.ts";

/** [row, col], not necessarily integers. */
type Point = readonly number[];

const POINTS_PER_CORRIDOR_WIDTH = 6;
const RELAXATION_ROUNDS = 6;
/** Clearance saturates at this fraction of the corridor width. */
const MAX_CLEARANCE_FRACTION = 0.6;
/** Gradient ascent stops below this slope. The slope is 1 perpendicular to a wall, and near 0 along a centerline. */
const MIN_CLEARANCE_SLOPE = 0.55;

/**
 * Returns a function that moves a path to the centerline of a maze whose corridors are `corridorWidth` cells wide.
 *
 * A shortest path runs along the walls. As in the elastic band method, each round smooths the polyline and then moves
 * each point up the gradient of the clearance: the distance to the nearest wall. The ascent never crosses a wall.
 */
export function createCenterlineRouter(
  graph: GridGraph,
  corridorWidth: number,
  markers: readonly CellMarker[],
): (path: Path) => Route {
  const clearance = new ClearanceField(graph, MAX_CLEARANCE_FRACTION * corridorWidth);
  const sampleSpacing = Math.ceil(corridorWidth / POINTS_PER_CORRIDOR_WIDTH);

  /** A path ends at the side of a border opening. Returns the position of that opening's marker, if it is nearby. */
  function snapToMarker(row: number, col: number): Point {
    const endpoint = [row, col];
    const marker = markers.find(({ groupCells }) => groupCells.includes(row * graph.cols + col));
    if (!marker) return endpoint;
    const markerPoint = [getRow(graph, marker.cell), getCol(graph, marker.cell)];
    return computePointDistance(markerPoint, endpoint) < 2 * corridorWidth ? markerPoint : endpoint;
  }

  return (path) => {
    const polyline = computePolyline(graph, path, () => true);
    const firstPoint = snapToMarker(polyline.rows[0], polyline.cols[0]);
    const lastPoint = snapToMarker(polyline.rows[path.moves.length], polyline.cols[path.moves.length]);
    let points = [firstPoint, ...sampleCenterline(polyline, sampleSpacing, clearance).slice(1, -1), lastPoint];
    for (let round = 0; round < RELAXATION_ROUNDS; round++) {
      const interiorPoints = smoothPolyline(removeSpurs(points, clearance))
        .slice(1, -1)
        .map(([row, col]) => clearance.ascendGradient(Math.round(row), Math.round(col)));
      points = [firstPoint, ...interiorPoints, lastPoint];
    }
    // The ascent moves by whole cells, so two more passes remove its quantization noise.
    points = smoothPolyline(smoothPolyline(removeSpurs(points, clearance)));
    return { rows: points.map(([row]) => row), cols: points.map(([, col]) => col), kind: "centerline" };
  };
}

/** The distance from each cell to the nearest wall, quantized so that `maxClearance` cells is level 255. */
class ClearanceField {
  readonly levelsPerCell: number;
  private readonly rows: number;
  private readonly cols: number;
  private readonly levels: Uint8Array;

  constructor(graph: GridGraph, maxClearance: number) {
    const { rows, cols } = graph;
    const { open } = graph.grid;
    const levelsPerCell = 255 / maxClearance;
    const levels = new Uint8Array(graph.cellCount);
    // The transform skips the all-wall rows at the top and bottom, except for the one next to the open cells.
    const startRow = Math.max(0, getRow(graph, open.indexOf(1)) - 1);
    const endRow = Math.min(rows, getRow(graph, open.lastIndexOf(1)) + 2);
    forEachDistanceTransformRow(
      { rows: endRow - startRow, cols },
      { mask: open.subarray(startRow * cols, endRow * cols), siteValue: 0, wrap: false, maxDistance: maxClearance },
      (rowOffset, squaredDistances) => {
        for (let col = 0; col < cols; col++) {
          levels[startRow * cols + rowOffset + col] = Math.min(255, Math.sqrt(squaredDistances[col]) * levelsPerCell);
        }
      },
    );
    this.rows = rows;
    this.cols = cols;
    this.levelsPerCell = levelsPerCell;
    this.levels = levels;
  }

  /** Returns 0 for a wall or a position outside the grid. */
  getLevel(row: number, col: number): number {
    if (row < 0 || col < 0 || row >= this.rows || col >= this.cols) return 0;
    return this.levels[row * this.cols + col];
  }

  /** Follows the steepest ascent from a cell while the slope exceeds `MIN_CLEARANCE_SLOPE`, and returns the last cell. */
  ascendGradient(startRow: number, startCol: number): Point {
    let row = startRow;
    let col = startCol;
    while (this.getLevel(row, col) > 0) {
      let maxSlope = MIN_CLEARANCE_SLOPE * this.levelsPerCell;
      let nextRow = row;
      let nextCol = col;
      for (let down = -1; down <= 1; down++) {
        for (let right = -1; right <= 1; right++) {
          const rise = this.getLevel(row + down, col + right) - this.getLevel(row, col);
          const slope = down * right === 0 ? rise : rise / Math.SQRT2;
          if (slope > maxSlope) {
            maxSlope = slope;
            nextRow = row + down;
            nextCol = col + right;
          }
        }
      }
      if (nextRow === row && nextCol === col) break;
      row = nextRow;
      col = nextCol;
    }
    return [row, col];
  }
}

/**
 * Moves every `spacing`-th point of a polyline up the clearance gradient. The stride is halved where the results are
 * far apart, as around the tip of a wall, so that no segment cuts across the wall.
 */
function sampleCenterline({ rows, cols }: Polyline, spacing: number, clearance: ClearanceField): Point[] {
  const points = [clearance.ascendGradient(rows[0], cols[0])];
  let index = 0;
  let stride = spacing;
  while (index + 1 < rows.length) {
    const nextIndex = Math.min(index + stride, rows.length - 1);
    const point = clearance.ascendGradient(rows[nextIndex], cols[nextIndex]);
    if (stride > 1 && computePointDistance(point, points[points.length - 1]) > 2 * spacing) {
      stride >>= 1;
    } else {
      points.push(point);
      index = nextIndex;
      stride = spacing;
    }
  }
  return points;
}

/** Removes each point where the polyline turns by 90 degrees or more, if the shortcut is within the clearance. */
function removeSpurs(points: Point[], clearance: ClearanceField): Point[] {
  function isSpur(previous: Point, tip: Point, next: Point): boolean {
    const dotProduct = (tip[0] - previous[0]) * (next[0] - tip[0]) + (tip[1] - previous[1]) * (next[1] - tip[1]);
    if (dotProduct > 0) return false;
    const isShortcutBlocked =
      computePointDistance(previous, next) * clearance.levelsPerCell > clearance.getLevel(next[0], next[1]);
    return !isShortcutBlocked;
  }

  const stack: Point[] = [];
  for (const point of points) {
    while (stack.length > 1 && isSpur(stack[stack.length - 2], stack[stack.length - 1], point)) stack.pop();
    stack.push(point);
  }
  return stack;
}

function computePointDistance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** One pass of Laplacian smoothing: moves each interior point halfway to the mean of its two neighbors. */
function smoothPolyline(points: Point[]): Point[] {
  return points.map((point, i) => {
    if (i === 0 || i === points.length - 1) return point;
    return point.map((coordinate, axis) => (points[i - 1][axis] + 2 * coordinate + points[i + 1][axis]) / 4);
  });
}
