import { createConvexHullMetric } from "./convex-hull-metric.ts";
import type { DistanceMetric, Offset } from "./offset.ts";

export interface Move extends Offset {
  readonly name: string;
  /** The cost of a move is its length times the cost per unit length of the cells that it connects. */
  readonly length: number;
}

/** The moves that an agent can try from any cell, before walls and constraints are applied. */
export interface MoveSet {
  /** The moves, in the order in which a search tries them. */
  readonly moves: readonly Move[];
  readonly distanceMetric: DistanceMetric;
}

/** The maximum size of a move set, so that a mask of legal moves fits in one byte. */
export const MAX_MOVES = 8;

/** The eight compass moves in their default order: the article's four, then the diagonals. */
export const COMPASS_MOVES: readonly Move[] = [
  { name: "D", down: 1, right: 0, length: 1 },
  { name: "R", down: 0, right: 1, length: 1 },
  { name: "U", down: -1, right: 0, length: 1 },
  { name: "L", down: 0, right: -1, length: 1 },
  { name: "DR", down: 1, right: 1, length: Math.SQRT2 },
  { name: "UR", down: -1, right: 1, length: Math.SQRT2 },
  { name: "UL", down: -1, right: -1, length: Math.SQRT2 },
  { name: "DL", down: 1, right: -1, length: Math.SQRT2 },
];

const computeManhattanDistance: DistanceMetric = (down, right) => Math.abs(down) + Math.abs(right);
const computeOctileDistance: DistanceMetric = (down, right) =>
  computeManhattanDistance(down, right) - (2 - Math.SQRT2) * Math.min(Math.abs(down), Math.abs(right));

/** Returns the four orthogonal moves, or all eight if `hasDiagonals`. The moves named in `order` come first. */
export function createCompassMoveSet(hasDiagonals: boolean, order: readonly string[]): MoveSet {
  const getRank = ({ name }: Move): number => (order.includes(name) ? order.indexOf(name) : MAX_MOVES);
  return {
    moves: COMPASS_MOVES.slice(0, hasDiagonals ? 8 : 4).sort((a, b) => getRank(a) - getRank(b)),
    distanceMetric: hasDiagonals ? computeOctileDistance : computeManhattanDistance,
  };
}

/** Returns a move set with the given `offsets`. Every move has length 1, regardless of its offset. */
export function createCustomMoveSet(offsets: readonly Offset[]): MoveSet {
  return {
    moves: offsets.map(({ down, right }) => createMove(down, right, 1)),
    distanceMetric: createConvexHullMetric(offsets),
  };
}

/** Returns a move whose name is its compass name if it has one, and otherwise its offset, as in `2:1`. */
export function createMove(down: number, right: number, length: number): Move {
  const compassMove = COMPASS_MOVES.find((move) => move.down === down && move.right === right);
  return { name: compassMove?.name ?? `${down}:${right}`, down, right, length };
}

/** Whether `value` is an offset of integers other than 0:0. */
export function isValidOffset(value: unknown): value is Offset {
  const { down, right } = (value ?? {}) as Partial<Offset>;
  return Number.isSafeInteger(down) && Number.isSafeInteger(right) && (down !== 0 || right !== 0);
}

/** Whether `values` are distinct valid offsets, at least one, and few enough for a move mask. */
export function isValidMoveList(values: unknown[]): values is Offset[] {
  if (values.length === 0 || values.length > MAX_MOVES || !values.every(isValidOffset)) return false;
  return new Set(values.map(({ down, right }) => `${down}:${right}`)).size === values.length;
}
