import type { GridGraph } from "../../graph/grid-graph.ts";
import { getCol, getRow } from "../../grid/grid.ts";

/** A set with fewer nodes than this is cut by a straight line through its middle instead of a seam. */
const MIN_SEAM_NODES = 32;
/** A node set whose bounding box has more cells per node than this is also cut by a straight line. */
const MAX_SEAM_CELLS_PER_NODE = 100;
/** The fraction of the bounding box's longer side, at each end, that a seam cannot enter. */
const MARGIN_FRACTION = 0.27;
/** The cost of an occupiable cell on a seam. A sideways step costs 1. */
const OCCUPIABLE_CELL_COST = 1024;

/** The row axis or the column axis. */
interface Axis {
  /** The coordinate of each node on this axis. */
  readonly coordinates: Int32Array;
  /** The difference in cell index between consecutive coordinates. */
  readonly stride: number;
}

/** The interval that a node set covers on one axis. */
interface Extent {
  readonly axis: Axis;
  readonly min: number;
  readonly size: number;
}

/**
 * Returns a function that bisects two or more nodes across the longer axis of their bounding box. That function sets
 * `sideByNode[node]` to 0 or 1 for each of them, and returns the coordinates on the shorter axis, along which the cut
 * runs, indexed by node. That array is shared between calls. `cells` holds the cell of each node.
 *
 * The cut is a minimum-cost seam that follows walls, as in seam carving. With straight cuts, queries on city maps and
 * on dense noise take 50% longer.
 */
export function createBisector(
  graph: GridGraph,
  cells: Int32Array,
  sideByNode: Uint8Array,
): (nodes: Int32Array) => Int32Array {
  const { occupiableMask, cols } = graph;
  const rowAxis: Axis = { coordinates: cells.map((cell) => getRow(graph, cell)), stride: cols };
  const colAxis: Axis = { coordinates: cells.map((cell) => getCol(graph, cell)), stride: 1 };
  /** Per cell of the band: the x offset of its predecessor on the best seam, or 0 if that is in the previous line. */
  const parentOffsets = new Int8Array(occupiableMask.length);

  /**
   * Finds the minimum-cost seam through a band of `length` lines of `width` cells, whose first cell is `originCell`.
   * Returns the seam's largest x offset in each line.
   */
  function findSeam(originCell: number, along: Axis, across: Axis, length: number, width: number): Int32Array {
    const centerDistances = Float64Array.from({ length: width }, (_, x) => Math.abs(2 * x + 1 - width) >> 1);
    const costs = centerDistances.slice();
    for (let y = 0; y < length; y++) {
      const firstCell = originCell + y * along.stride;
      const lineOffset = y * width;
      for (let x = 0; x < width; x++) {
        const cellCost = occupiableMask[firstCell + x * across.stride] * OCCUPIABLE_CELL_COST;
        const isSideways = x > 0 && costs[x - 1] + 1 < costs[x];
        costs[x] = cellCost + (isSideways ? costs[x - 1] + 1 : costs[x]);
        parentOffsets[lineOffset + x] = isSideways ? -1 : 0;
      }
      for (let x = width - 2; x >= 0; x--) {
        const cost = costs[x + 1] + 1 + occupiableMask[firstCell + x * across.stride] * OCCUPIABLE_CELL_COST;
        if (cost >= costs[x]) continue;
        costs[x] = cost;
        parentOffsets[lineOffset + x] = 1;
      }
    }
    const lastX = costs.reduce(
      (bestX, cost, x) => (cost + centerDistances[x] < costs[bestX] + centerDistances[bestX] ? x : bestX),
      0,
    );
    return traceSeam(lastX, length, width);
  }

  /** Follows `parentOffsets` back from offset `lastX` of the last line. */
  function traceSeam(lastX: number, length: number, width: number): Int32Array {
    const seam = new Int32Array(length);
    let x = lastX;
    for (let y = length - 1; y >= 0; y--) {
      const exitX = x;
      while (parentOffsets[y * width + x] !== 0) x += parentOffsets[y * width + x];
      seam[y] = Math.max(exitX, x);
    }
    return seam;
  }

  return (nodes) => {
    const rowExtent = computeExtent(rowAxis, nodes);
    const colExtent = computeExtent(colAxis, nodes);
    const isTall = rowExtent.size > colExtent.size;
    const { axis: along, min: minAlong, size: length } = isTall ? colExtent : rowExtent;
    const { axis: across, min: minAcross, size: width } = isTall ? rowExtent : colExtent;

    const shouldUseSeam = nodes.length >= MIN_SEAM_NODES && length * width <= MAX_SEAM_CELLS_PER_NODE * nodes.length;
    const margin = shouldUseSeam ? Math.floor(MARGIN_FRACTION * width) : (width - 1) >> 1;
    const originCell = minAlong * along.stride + (minAcross + margin) * across.stride;
    const seam = shouldUseSeam ? findSeam(originCell, along, across, length, width - 2 * margin - 1) : null;
    for (let i = 0; i < nodes.length; i++) {
      const node = nodes[i];
      const cutCoordinate = minAcross + margin + (seam?.[along.coordinates[node] - minAlong] ?? 0);
      sideByNode[node] = across.coordinates[node] > cutCoordinate ? 1 : 0;
    }
    return along.coordinates;
  };
}

function computeExtent(axis: Axis, nodes: Int32Array): Extent {
  const { coordinates } = axis;
  let min = coordinates[nodes[0]];
  let max = min;
  for (let i = 1; i < nodes.length; i++) {
    min = Math.min(min, coordinates[nodes[i]]);
    max = Math.max(max, coordinates[nodes[i]]);
  }
  return { axis, min, size: max - min + 1 };
}
