import { COMPASS_MOVES } from "../../graph/moves.ts";
import { forEachBorderCell, type GridSize, getCol, getRow, isInsideGrid, validateGridSize } from "../../grid/grid.ts";
import type { BorderOpening } from "../../problem/grid-map.ts";
import { type ParsedRaster, RasterBuilder } from "../parsed-raster.ts";
import type { TextFile } from "../text/lines.ts";

/** The bits of a cell's wall mask, in the order of `COMPASS_MOVES`. */
const DOWN = 1;
const RIGHT = 2;
const UP = 4;
const LEFT = 8;

/**
 * Accumulates the walls between the cells of a thin-walled maze, and the text inside the cells.
 * A `row` may equal the row count and a `col` the column count, which addresses the bottom or right border.
 */
export class ThinWallBuilder {
  private readonly wallMasks: Uint8Array;
  private readonly builder: RasterBuilder;
  /** The text of each cell in the row `currentRow`. Earlier rows are already in `builder`. */
  private readonly rowTexts: string[];
  private currentRow = 0;

  constructor(private readonly size: GridSize) {
    validateGridSize(size.rows, size.cols);
    this.wallMasks = new Uint8Array(size.rows * size.cols);
    this.builder = new RasterBuilder(this.wallMasks.length);
    this.rowTexts = new Array(size.cols).fill("");
  }

  addWallAbove(row: number, col: number): void {
    const { rows, cols } = this.size;
    if (row < rows) this.wallMasks[row * cols + col] |= UP;
    if (row > 0) this.wallMasks[(row - 1) * cols + col] |= DOWN;
  }

  addWallToLeft(row: number, col: number): void {
    const { cols } = this.size;
    if (col < cols) this.wallMasks[row * cols + col] |= LEFT;
    if (col > 0) this.wallMasks[row * cols + col - 1] |= RIGHT;
  }

  /**
   * Appends `text` to the value of the nearest cell to `row`, `col`.
   * Calls whose `text` has anything but spaces and dots must be in ascending order of `row`.
   */
  appendText(row: number, col: number, text: string): void {
    if (!/[^ .]/.test(text)) return;
    this.flushRowsBefore(Math.min(row, this.size.rows - 1));
    this.rowTexts[Math.min(col, this.size.cols - 1)] += text;
  }

  build(file: TextFile, formatLocation: (cell: number) => string): ParsedRaster {
    this.flushRowsBefore(this.size.rows);
    return {
      ...this.builder.build(this.size, formatLocation),
      thinWalls: this.wallMasks,
      borderOpenings: this.findBorderOpenings(),
      omissions: file.omissions,
    };
  }

  private flushRowsBefore(endRow: number): void {
    for (; this.currentRow < endRow; this.currentRow++) {
      for (const text of this.rowTexts) this.builder.addText(normalizeCellText(text));
      this.rowTexts.fill("");
    }
  }

  /** Returns one opening for each outer side of a border cell that has no wall. */
  private findBorderOpenings(): BorderOpening[] {
    const { size, wallMasks } = this;
    const openings: BorderOpening[] = [];
    forEachBorderCell(size, (cell) => {
      for (const [direction, { down, right }] of COMPASS_MOVES.slice(0, 4).entries()) {
        const isOuterSide = !isInsideGrid(size, getRow(size, cell) + down, getCol(size, cell) + right);
        const hasWall = (wallMasks[cell] & (1 << direction)) !== 0;
        if (isOuterSide && !hasWall) openings.push({ cells: [cell], maxEndpointDistance: 0 });
      }
    });
    return openings;
  }
}

/** Strips the floor characters around `text`, and reduces a repeated symbol such as `SS` to one. An empty cell is " ". */
function normalizeCellText(text: string): string {
  if (text.length <= 1) return text || " ";
  const trimmed = text.replace(/^[ .]+|[ .]+$/g, "");
  return trimmed.length > 1 && /^(\D)(\1| )*$/u.test(trimmed) ? [...trimmed][0] : trimmed;
}
