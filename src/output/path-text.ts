import { smoothPath } from "../analysis/path-smoothing.ts";
import type { GridGraph } from "../graph/grid-graph.ts";
import { computePolyline, forEachPathCell, getPortalMoveOffset, type Path } from "../graph/path.ts";
import { PORTAL_MOVE_BASE } from "../graph/portals.ts";
import { getCol, getRow } from "../grid/grid.ts";
import { formatCellPosition } from "../grid/position.ts";
import { getWrappedCell } from "../grid/wrapped-cell.ts";
import type { BufferedWriter } from "./buffered-writer.ts";

/** Writes `row,col`; or, on a grid with a geotransform, the world `x,y` of the center of `cell`. */
function writeCell(writer: BufferedWriter, graph: GridGraph, cell: number): void {
  if (graph.grid.geoTransform) {
    writer.writeAscii(formatCellPosition(graph.grid, cell));
    return;
  }
  writer.writeInteger(getRow(graph, cell));
  writer.writeAscii(",");
  writer.writeInteger(getCol(graph, cell));
}

/** Writes the position of every cell of `path`, with `separator` between positions. */
export function writeCoords(writer: BufferedWriter, graph: GridGraph, path: Path, separator: string): void {
  forEachPathCell(graph, path, (cell, index) => {
    if (index > 0) writer.writeAscii(separator);
    writeCell(writer, graph, cell);
  });
}

/** Writes the cells of `path` as one field of a line whose fields are delimited by `separator`. */
export function writePathField(writer: BufferedWriter, graph: GridGraph, path: Path, separator: string): void {
  const quote = separator === "," ? '"' : "";
  writer.writeAscii(quote);
  writeCoords(writer, graph, path, " ");
  writer.writeAscii(quote);
}

/** Writes `path` as a JSON array of coordinate pairs, or as null. */
export function writeJsonPath(writer: BufferedWriter, graph: GridGraph, path: Path | null): void {
  if (!path) {
    writer.writeAscii("null");
    return;
  }
  writer.writeAscii("[[");
  writeCoords(writer, graph, path, "],[");
  writer.writeAscii("]]");
}

/**
 * Writes the name of each move, or the `down:right` offset of a portal move. Spaces separate the moves if any may be
 * longer than one character.
 */
export function writeDirections(writer: BufferedWriter, graph: GridGraph, { start, moves }: Path): void {
  const needsSeparator = graph.portals || graph.moves.some(({ name }) => name.length > 1);
  let cell = start;
  for (let index = 0; index < moves.length; index++) {
    const move = moves[index];
    if (index > 0 && needsSeparator) writer.writeAscii(" ");
    if (move >= PORTAL_MOVE_BASE) {
      const { down, right } = getPortalMoveOffset(graph, cell, move);
      writer.writeAscii(`${down}:${right}`);
    } else {
      writer.writeAscii(graph.moves[move].name);
    }
    cell = graph.getDestination(cell, move);
  }
}

/** Writes the vertices of `path`, one per line. `shouldSmooth` first shortens it by line of sight. */
export function writeWaypoints(writer: BufferedWriter, graph: GridGraph, path: Path, shouldSmooth: boolean): void {
  const { rows, cols } = shouldSmooth ? smoothPath(graph, path) : computePolyline(graph, path);
  for (let index = 0; index < rows.length; index++) {
    if (index > 0) writer.writeAscii("\n");
    writeCell(writer, graph, getWrappedCell(graph, rows[index], cols[index]));
  }
}
