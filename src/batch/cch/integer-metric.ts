// The index represents lengths as integers below 2^53, so that sums are exact and equal lengths compare equal.

import type { GridGraph } from "../../graph/grid-graph.ts";
import type { QueryResult } from "../query-result.ts";

// The move lengths on a grid with uniform costs. DIAGONAL_LENGTH / STRAIGHT_LENGTH is a convergent of sqrt(2), accurate
// enough to order any two paths on an indexed grid correctly. Also, DIAGONAL_LENGTH^2 = 2 * STRAIGHT_LENGTH^2 + 1, so
// the numbers of straight and diagonal moves can be recovered from a path's length.
export const STRAIGHT_LENGTH = 93222358;
export const DIAGONAL_LENGTH = 131836323;

/**
 * Up to this cell count, every shortest path is shorter than 2^53 and has fewer than STRAIGHT_LENGTH diagonal
 * moves.
 */
export const MAX_INDEXED_CELLS = 2 ** 26;

/** If costs have to be rounded, their harmonic mean must be at least this many length units. */
const MIN_UNITS_PER_COST = 2 ** 24;

/** Assigns an integer length to each move of a GridGraph. */
export interface IntegerMetric {
  /** Whether every move has a reverse move of the same length. */
  readonly isUndirected: boolean;
  getMoveLength(move: number, fromCell: number, toCell: number): number;
  /** Computes a path's move count and cost from its length. Null if the length does not determine them. */
  readonly decodeLength: ((length: number, start: number, target: number) => QueryResult) | null;
}

/** Statistics of the entry costs of the occupiable cells. */
interface CostStatistics {
  zeroCount: number;
  positiveCount: number;
  sum: number;
  /** The sum of 1 / cost over the positive costs. */
  reciprocalSum: number;
  minPositive: number;
  /** The smallest power of ten that scales every cost to an integer, up to 1e15. */
  decimalScale: number;
}

/** The number of length units per unit of cost, for each kind of move. */
interface LengthScales {
  readonly straightScale: number;
  readonly diagonalScale: number;
}

/** Whether all cells have the same positive cost. Paths of equal cost then have equal move counts. */
export function hasUniformPositiveCosts({ grid }: GridGraph): boolean {
  return grid.costs.table === null && grid.costs.minCost > 0;
}

/** Returns null if the costs span too many orders of magnitude to be represented as integers. */
export function createIntegerMetric(graph: GridGraph): IntegerMetric | null {
  return hasUniformPositiveCosts(graph) ? createUniformMetric(graph) : createWeightedMetric(graph);
}

function createUniformMetric({ isSymmetric, moveLengths, grid }: GridGraph): IntegerMetric {
  const cellCost = grid.costs.minCost;
  // Equivalent to `value % STRAIGHT_LENGTH`, which is slow on numbers this large.
  const computeRemainder = (value: number): number => value - Math.floor(value / STRAIGHT_LENGTH) * STRAIGHT_LENGTH;
  return {
    isUndirected: isSymmetric,
    getMoveLength: (move) => (moveLengths[move] === 1 ? STRAIGHT_LENGTH : DIAGONAL_LENGTH),
    decodeLength(length) {
      const diagonalCount = computeRemainder(computeRemainder(length) * (DIAGONAL_LENGTH - STRAIGHT_LENGTH));
      const straightCount = (length - diagonalCount * DIAGONAL_LENGTH) / STRAIGHT_LENGTH;
      const cost = straightCount * cellCost + diagonalCount * cellCost * Math.SQRT2;
      return { moves: straightCount + diagonalCount, cost, path: null };
    },
  };
}

function computeCostStatistics(graph: GridGraph): CostStatistics {
  const stats = { zeroCount: 0, positiveCount: 0, sum: 0, reciprocalSum: 0, minPositive: Infinity, decimalScale: 1 };
  for (let cell = 0; cell < graph.cellCount; cell++) {
    if (!graph.occupiableMask[cell]) continue;
    const cost = graph.getEntryCost(cell);
    if (cost === 0) {
      stats.zeroCount++;
      continue;
    }
    stats.positiveCount++;
    stats.sum += cost;
    stats.reciprocalSum += 1 / cost;
    stats.minPositive = Math.min(stats.minPositive, cost);
    while (stats.decimalScale < 1e15 && Math.round(cost * stats.decimalScale) / stats.decimalScale !== cost) {
      stats.decimalScale *= 10;
    }
  }
  return stats;
}

/**
 * Returns the largest suitable scales below `maxScale`: a power of ten without diagonal moves, which keeps decimal
 * costs exact, and otherwise the denominator and numerator of a convergent of sqrt(2).
 */
function chooseLengthScales(maxScale: number, hasOnlyStraightMoves: boolean): LengthScales {
  if (hasOnlyStraightMoves) return { straightScale: 10 ** Math.floor(Math.log10(maxScale)), diagonalScale: 1 };
  let straightScale = 1;
  let diagonalScale = 1;
  while (straightScale + diagonalScale < maxScale) {
    const nextStraightScale = straightScale + diagonalScale;
    diagonalScale = 2 * straightScale + diagonalScale;
    straightScale = nextStraightScale;
  }
  return { straightScale, diagonalScale };
}

/**
 * A move's length is its scaled cost plus 1, so ties in cost are broken by move count. Returns null if those extra
 * units could outweigh a real difference in cost, even on a long path over zero-cost cells.
 */
function createWeightedMetric(graph: GridGraph): IntegerMetric | null {
  const stats = computeCostStatistics(graph);
  // A shortest path enters each cell at most once, so the sum of all costs bounds its length.
  const maxScale = Math.min(2 ** 51 / stats.sum, 1e30);
  const hasOnlyStraightMoves = graph.moves.every(({ length }) => length === 1);
  const { straightScale, diagonalScale } = chooseLengthScales(maxScale, hasOnlyStraightMoves);
  const isExact = hasOnlyStraightMoves && straightScale / stats.decimalScale > graph.cellCount;
  const isPreciseEnough =
    straightScale * stats.positiveCount >= MIN_UNITS_PER_COST * stats.reciprocalSum &&
    straightScale * stats.minPositive >= MIN_UNITS_PER_COST * stats.zeroCount;
  if (!isExact && !isPreciseEnough) return null;

  // Counting the costs of both cells of a straight move preserves the order of all paths between two endpoints. It
  // makes the graph undirected, which halves the work.
  const usesMeanCost = graph.originCostWeight === 0.5;
  const isUndirected = graph.isSymmetric && (hasOnlyStraightMoves || usesMeanCost);
  const scaleCellCost = (move: number, cell: number): number =>
    Math.round(graph.getEntryCost(cell) * (graph.moveLengths[move] === 1 ? straightScale : diagonalScale));
  const decodeLength = (length: number, start: number, target: number): QueryResult => {
    const moves = length % straightScale;
    const costSum = (length - moves) / straightScale;
    const cost = isUndirected ? (costSum + graph.getEntryCost(target) - graph.getEntryCost(start)) / 2 : costSum;
    return { moves, cost, path: null };
  };
  return {
    isUndirected,
    getMoveLength: (move, fromCell, toCell) =>
      scaleCellCost(move, toCell) + (isUndirected || usesMeanCost ? scaleCellCost(move, fromCell) : 0) + 1,
    decodeLength: isExact && graph.hasIntegerCosts ? decodeLength : null,
  };
}
