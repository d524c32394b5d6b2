import { hasThinWall } from "../../graph/constraints/thin-walls.ts";
import { type GridSize, isInsideGrid } from "../../grid/grid.ts";
import { FLOOR, WALL } from "../model/palette.ts";
import type { StyledSpan } from "./glyphs.ts";

/** Indexed by the bitmask of the walls that meet at a junction: 1 for down, 2 for right, 4 for up and 8 for left. */
const JUNCTION_GLYPHS = " ╷╶┌╵│└├╴┐─┬┘┤┴┼";

/** Returns the spans of each line of a thin-walled maze. `renderCell` must return `cellWidth` characters. */
export function renderThinWalledMaze(
  size: GridSize,
  thinWalls: Uint8Array,
  cellWidth: number,
  renderCell: (cell: number) => StyledSpan,
): StyledSpan[][] {
  const { rows, cols } = size;
  const hasTopWall = (row: number, col: number): boolean => hasThinWall(size, thinWalls, row, col, 1);
  const hasLeftWall = (row: number, col: number): boolean => hasThinWall(size, thinWalls, row, col, 0);
  const getBackground = (row: number, col: number): number =>
    isInsideGrid(size, row, col) ? renderCell(row * cols + col).background : FLOOR;

  function renderTopEdge(row: number, col: number): StyledSpan {
    if (hasTopWall(row, col)) return createWallSpan("─".repeat(cellWidth));
    return createOpeningSpan(cellWidth, getBackground(row - 1, col), getBackground(row, col));
  }

  function renderLeftEdge(row: number, col: number): StyledSpan {
    if (hasLeftWall(row, col)) return createWallSpan("│");
    return createOpeningSpan(1, getBackground(row, col - 1), getBackground(row, col));
  }

  function renderTopLeftJunction(row: number, col: number): StyledSpan {
    let wallMask = 0;
    if (hasLeftWall(row, col)) wallMask |= 1;
    if (hasTopWall(row, col)) wallMask |= 2;
    if (hasLeftWall(row - 1, col)) wallMask |= 4;
    if (hasTopWall(row, col - 1)) wallMask |= 8;
    return createWallSpan(JUNCTION_GLYPHS[wallMask]);
  }

  /** Cells are at odd line and span indices, and walls at even ones. */
  function renderSpan(lineIndex: number, spanIndex: number): StyledSpan {
    const row = lineIndex >> 1;
    const col = spanIndex >> 1;
    const isCellColumn = spanIndex % 2 === 1;
    if (lineIndex % 2 === 1) return isCellColumn ? renderCell(row * cols + col) : renderLeftEdge(row, col);
    return isCellColumn ? renderTopEdge(row, col) : renderTopLeftJunction(row, col);
  }

  return Array.from({ length: 2 * rows + 1 }, (_, lineIndex) =>
    Array.from({ length: 2 * cols + 1 }, (_, spanIndex) => renderSpan(lineIndex, spanIndex)),
  );
}

function createWallSpan(text: string): StyledSpan {
  return { text, foreground: WALL, background: FLOOR };
}

/** An opening between two cells of the same color has that color. */
function createOpeningSpan(width: number, firstCellColor: number, secondCellColor: number): StyledSpan {
  const background = firstCellColor === secondCellColor ? firstCellColor : FLOOR;
  return { text: " ".repeat(width), foreground: WALL, background };
}
