import { type CellValue, OVERFLOW_CODE } from "../../grid/cell-values.ts";
import { MAX_COST } from "../../grid/grid.ts";
import { isValueRange, type ValueSelector } from "../../grid/value-selector.ts";
import { forEachIndexBlock } from "../../util/index-blocks.ts";
import type { ParsedRaster } from "../parsed-raster.ts";
import { MIN_LENGTH_FOR_PAIRS } from "./lookup-table.ts";
import { matchesSelector } from "./selectors.ts";

/** The ID of the first bin of overflow values. A lower ID is a palette code. */
export const FIRST_OVERFLOW_BIN = 256;
/** Bounds the time of one `findRunEnd` call, for the reason given at `forEachIndexBlock`. */
const MAX_RUN_LENGTH = 4096;

/** Cells that every option classifies identically: those of one value, or of the numbers between two bin edges. */
export interface ValueBin {
  /** A palette code, or for overflow values `FIRST_OVERFLOW_BIN` plus an index that follows from the bin edges. */
  readonly id: number;
  /** The value of one of the bin's cells. */
  readonly value: CellValue;
  readonly cellCount: number;
}

/**
 * The cell counts of a raster by bin. Classification runs once per bin, instead of once per cell or distinct number.
 */
export class ValueHistogram {
  /** The nonempty bins, in ascending order of ID. */
  readonly bins: ValueBin[] = [];
  private readonly raster: ParsedRaster;
  /**
   * The numbers at which the classification may change, in ascending order. Overflow bin `2 * i` holds the numbers
   * between `edges[i - 1]` and `edges[i]`, bin `2 * i + 1` holds `edges[i]`, and the last bin holds NaN.
   */
  private readonly edges: Float64Array;

  /** `selectors` must include every selector that the bins will be matched against. */
  constructor(raster: ParsedRaster, selectors: readonly ValueSelector[]) {
    const { codes, palette, overflowValues } = raster;
    this.raster = raster;
    this.edges = computeBinEdges(selectors);

    const cellCounts = new Int32Array(FIRST_OVERFLOW_BIN + 2 * this.edges.length + 1);
    const sampleValues = new Float64Array(cellCounts.length);
    if (overflowValues) {
      this.forEachRun((binId, startCell, endCell) => {
        cellCounts[binId] += endCell - startCell;
        sampleValues[binId] = overflowValues[startCell];
      });
    } else {
      countCodes(codes, cellCounts);
    }
    for (const [id, cellCount] of cellCounts.entries()) {
      if (cellCount === 0) continue;
      this.bins.push({ id, value: id < FIRST_OVERFLOW_BIN ? palette[id] : sampleValues[id], cellCount });
    }
  }

  /**
   * Partitions the cells into runs of one bin, and calls `callback` for each run in row-major order. `endCell` is
   * exclusive. `callback` may overwrite the raster's cells in the current run.
   */
  forEachRun(callback: (binId: number, startCell: number, endCell: number) => void): void {
    const { edges } = this;
    const { codes, overflowValues } = this.raster;
    for (let startCell = 0, endCell = 1; startCell < codes.length; startCell = endCell++) {
      let binId = codes[startCell];
      if (overflowValues && binId === OVERFLOW_CODE) {
        const value = overflowValues[startCell];
        let edgeIndex = 0;
        while (value > edges[edgeIndex]) edgeIndex++;
        binId =
          FIRST_OVERFLOW_BIN + (Number.isNaN(value) ? 2 * edges.length : 2 * edgeIndex + +(value === edges[edgeIndex]));
        if (value < edges[edgeIndex]) {
          endCell = findRunEnd(codes, overflowValues, endCell, edges[edgeIndex - 1], edges[edgeIndex]);
        }
      }
      callback(binId, startCell, endCell);
    }
  }

  /** Returns the number of cells whose value matches `filter`, which is a selector or a predicate. */
  countCells(filter: ValueSelector | ((value: CellValue) => boolean | undefined)): number {
    const isCounted = (value: CellValue): boolean | undefined =>
      typeof filter === "function" ? filter(value) : matchesSelector(filter, value);
    return this.bins.reduce((sum, { value, cellCount }) => (isCounted(value) ? sum + cellCount : sum), 0);
  }
}

/** Returns the numbers in `selectors` and the limits of a valid cost, in ascending order and without duplicates. */
function computeBinEdges(selectors: readonly ValueSelector[]): Float64Array {
  const values = selectors.flatMap((selector) => (isValueRange(selector) ? [selector.min, selector.max] : [selector]));
  const numbers = values.filter((value) => typeof value === "number").filter((value) => !Number.isNaN(value));
  return Float64Array.from(new Set([-Infinity, 0, MAX_COST, Infinity, ...numbers])).sort();
}

/** Adds the frequency of each code to `cellCounts`. A large raster is counted in pairs of codes, in half the time. */
function countCodes(codes: Uint8Array, cellCounts: Int32Array): void {
  const words = new DataView(codes.buffer, codes.byteOffset, codes.length);
  const pairedLength = codes.length < MIN_LENGTH_FOR_PAIRS ? 0 : codes.length & ~3;
  const pairCounts = new Int32Array(pairedLength > 0 ? 65536 : 0);
  forEachIndexBlock(pairedLength, (startCell, endCell) => {
    for (let cell = startCell; cell < endCell; cell += 4) {
      const word = words.getInt32(cell, true);
      pairCounts[word & 65535]++;
      pairCounts[word >>> 16]++;
    }
  });
  for (let cell = pairedLength; cell < codes.length; cell++) cellCounts[codes[cell]]++;
  for (let pair = 0; pair < pairCounts.length; pair++) {
    cellCounts[pair & 255] += pairCounts[pair];
    cellCounts[pair >> 8] += pairCounts[pair];
  }
}

/** Returns the first cell from `startCell` without an overflow value strictly between `lowerEdge` and `upperEdge`. */
function findRunEnd(
  codes: Uint8Array,
  values: ArrayLike<number>,
  startCell: number,
  lowerEdge: number,
  upperEdge: number,
): number {
  let cell = startCell;
  const maxEndCell = Math.min(codes.length, startCell + MAX_RUN_LENGTH);
  while (cell < maxEndCell && codes[cell] === OVERFLOW_CODE && values[cell] > lowerEdge && values[cell] < upperEdge) {
    cell++;
  }
  return cell;
}
