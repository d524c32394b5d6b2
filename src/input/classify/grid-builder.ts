// Builds the open mask and the cost table of a grid from a classified raster.

import { type CellCosts, type CostTable, type Grid, UNIT_COSTS } from "../../grid/grid.ts";
import type { ParsedRaster } from "../parsed-raster.ts";
import { applyLookupTable } from "./lookup-table.ts";
import { VALUE_AS_COST, WALL_COST } from "./value-classifier.ts";
import { FIRST_OVERFLOW_BIN, type ValueHistogram } from "./value-histogram.ts";

interface CostRange {
  minCost: number;
  maxCost: number;
  areIntegers: boolean;
}

/**
 * Returns the grid in which each cell has the cost `costByBin[binId] * costScale`. The grid reuses and overwrites the
 * arrays of `raster`, unless they are borrowed or `shouldKeepValues` is set.
 */
export function buildGrid(
  raster: ParsedRaster,
  histogram: ValueHistogram,
  costByBin: Float64Array,
  costScale: number,
  shouldKeepValues: boolean,
): Grid {
  const { rows, cols, codes, palette, overflowValues } = raster;
  const scaledCostByBin = costByBin.map((cost) => (cost === VALUE_AS_COST ? cost : cost * costScale));
  const openCosts = histogram.bins.map(({ id }) => scaledCostByBin[id]).filter((cost) => cost !== WALL_COST);
  const isUniform = openCosts.every((cost) => cost === openCosts[0] && cost !== VALUE_AS_COST);
  const costRange = computeCostRange(openCosts.filter((cost) => cost !== VALUE_AS_COST));

  // The memory of `codes` holds the last array that is computed from it: the byte cost table, or else `open`.
  const acquireByteArray = (): Uint8Array =>
    shouldKeepValues || raster.isBorrowed
      ? new Uint8Array(codes.length)
      : new Uint8Array(codes.buffer, codes.byteOffset, codes.length);
  const open = isUniform ? acquireByteArray() : new Uint8Array(codes.length);

  let table: CellCosts["table"] = null;
  if (overflowValues) {
    const hasUnchangedValues = costScale === 1 && areValuesCosts(histogram, costByBin);
    const wideTable = isUniform ? null : acquireWideTable(raster, hasUnchangedValues, shouldKeepValues);
    histogram.forEachRun((binId, startCell, endCell) => {
      const cost = scaledCostByBin[binId];
      if (endCell - startCell > 64) open.fill(+(cost !== WALL_COST), startCell, endCell);
      else for (let cell = startCell; cell < endCell; cell++) open[cell] = +(cost !== WALL_COST);
      if (!wideTable) return;
      if (cost === VALUE_AS_COST) copyCosts(overflowValues, wideTable, startCell, endCell, costScale, costRange);
      else for (let cell = startCell; cell < endCell; cell++) wideTable[cell] = cost;
    });
    if (wideTable && costRange.minCost < costRange.maxCost) {
      table = canStoreAsBytes(costRange) ? copyToBytes(acquireByteArray(), wideTable) : wideTable;
    }
  } else {
    const isOpenByCode = Uint8Array.from(scaledCostByBin, (cost) => (cost === WALL_COST ? 0 : 1));
    applyLookupTable(codes, isOpenByCode, open);
    if (!isUniform) {
      table = canStoreAsBytes(costRange)
        ? applyLookupTable(codes, Uint8Array.from(scaledCostByBin), acquireByteArray())
        : lookUpCosts(codes, scaledCostByBin);
    }
  }
  const costs: CellCosts = openCosts.length > 0 ? { ...costRange, table } : UNIT_COSTS;
  return { rows, cols, open, costs, values: shouldKeepValues ? { codes, palette, overflowValues } : undefined };
}

function computeCostRange(costs: readonly number[]): CostRange {
  return { minCost: Math.min(...costs), maxCost: Math.max(0, ...costs), areIntegers: costs.every(Number.isInteger) };
}

/** Returns whether the cost of every open cell is the cell's value. */
function areValuesCosts(histogram: ValueHistogram, costByBin: Float64Array): boolean {
  return histogram.bins.every(({ id, value }) => {
    const cost = costByBin[id];
    return cost === VALUE_AS_COST || cost === WALL_COST || (id < FIRST_OVERFLOW_BIN && cost === value);
  });
}

/**
 * Returns an array that can hold the cost of each cell: `raster.overflowValues` itself, if its type suffices and it may
 * be overwritten. A 16-bit type suffices only with `hasUnchangedValues`, when each open cell's cost is its value.
 */
function acquireWideTable(raster: ParsedRaster, hasUnchangedValues: boolean, shouldKeepValues: boolean): CostTable {
  const { codes, overflowValues, isBorrowed } = raster;
  if (shouldKeepValues) return new Float64Array(codes.length);
  if (hasUnchangedValues && overflowValues instanceof Uint16Array) {
    return isBorrowed ? new Uint16Array(codes.length) : overflowValues;
  }
  if (hasUnchangedValues && overflowValues instanceof Int16Array) {
    return isBorrowed ? new Int16Array(codes.length) : overflowValues;
  }
  return overflowValues instanceof Float64Array && !isBorrowed ? overflowValues : new Float64Array(codes.length);
}

/**
 * Writes `values * costScale` to `table` from `startCell` to before `endCell`, and extends `costRange` to cover them.
 */
function copyCosts(
  values: ArrayLike<number>,
  table: CostTable,
  startCell: number,
  endCell: number,
  costScale: number,
  costRange: CostRange,
): void {
  let { minCost, maxCost, areIntegers } = costRange;
  for (let cell = startCell; cell < endCell; cell++) {
    const cost = values[cell] * costScale;
    table[cell] = cost;
    if (cost < minCost) minCost = cost;
    if (cost > maxCost) maxCost = cost;
    if (areIntegers && cost !== Math.floor(cost)) areIntegers = false;
  }
  costRange.minCost = minCost;
  costRange.maxCost = maxCost;
  costRange.areIntegers = areIntegers;
}

function lookUpCosts(codes: Uint8Array, costByCode: Float64Array): Float64Array {
  const table = new Float64Array(codes.length);
  for (let cell = 0; cell < codes.length; cell++) table[cell] = costByCode[codes[cell]];
  return table;
}

function canStoreAsBytes({ areIntegers, maxCost }: CostRange): boolean {
  return areIntegers && maxCost < 256;
}

function copyToBytes(bytes: Uint8Array, costs: ArrayLike<number>): Uint8Array {
  bytes.set(costs);
  return bytes;
}
