// Lists the options under which an incorrect answer may be correct, most likely first.

import type { SearchRequest } from "../analysis/search-request.ts";
import { GridGraph } from "../graph/grid-graph.ts";
import { COMPASS_MOVES, type Move } from "../graph/moves.ts";

const CHECKABLE_MATRIX_KINDS = ["path", "steps", "cost", "order", "best", "count"] as const;

/** All permutations of a move set are tried only up to this size. */
const MAX_PERMUTED_MOVE_COUNT = 4;

export interface AlternativeRequest {
  /** The difference from the original request, as in "with --show cost". */
  readonly description: string;
  readonly request: SearchRequest;
}

interface AlternativeMoveOrder {
  /** The option that selects the order, as in "--order RDUL". */
  readonly option: string;
  readonly graph: GridGraph;
}

/** Returns the variants of `request` that have another --show, or the opposite --count-start. */
export function listAlternativeRequests(request: SearchRequest): AlternativeRequest[] {
  const { show, print, countStart } = request;
  const alternatives: AlternativeRequest[] = [];
  if (["moves", "cost"].includes(print ?? show)) {
    const description = `${countStart ? "without" : "with"} --count-start`;
    alternatives.push({ description, request: { ...request, countStart: !countStart } });
  }
  if (print) return alternatives;
  for (const kind of CHECKABLE_MATRIX_KINDS) {
    if (kind !== show) alternatives.push({ description: `with --show ${kind}`, request: { ...request, show: kind } });
  }
  return alternatives;
}

/** Yields copies of `graph` with other move orders, by ascending number of inversions from its own order. */
export function* generateAlternativeMoveOrders(graph: GridGraph): Generator<AlternativeMoveOrder> {
  const { grid, rules, moves } = graph;
  const orders = listCandidateOrders(graph).sort((a, b) => countInversions(a, moves) - countInversions(b, moves));
  const seenOptions = new Set<string>();
  for (const order of orders) {
    const names = order.map(({ name }) => name);
    const separator = rules.moves || names.length > 4 ? "," : "";
    const option = `${rules.moves ? "--moves" : "--order"} ${names.join(separator)}`;
    if (countInversions(order, moves) === 0 || seenOptions.has(option)) continue;
    seenOptions.add(option);
    const reorderedRules = rules.moves ? { ...rules, moves: order } : { ...rules, order: names };
    yield { option, graph: new GridGraph(grid, reorderedRules) };
  }
}

/** Returns the clockwise, counterclockwise and row-major orders, and every permutation of a small move set. */
function listCandidateOrders({ rules, moves }: GridGraph): Move[][] {
  const getAngle = ({ down, right }: Move): number => Math.atan2(down, right);
  const clockwise = moves.toSorted((a, b) => getAngle(a) - getAngle(b));
  const rowMajor = moves.toSorted((a, b) => a.down - b.down || a.right - b.right);
  const orders = [...listRotations(clockwise), ...listRotations(clockwise.toReversed()), rowMajor];
  const permutedMoves = rules.moves ? moves : COMPASS_MOVES.slice(0, 4);
  if (permutedMoves.length <= MAX_PERMUTED_MOVE_COUNT) orders.push(...listPermutations(permutedMoves));
  return orders;
}

/** Returns the number of pairs that `order` and `referenceOrder` list in opposite orders. */
function countInversions(order: readonly Move[], referenceOrder: readonly Move[]): number {
  const ranks = order.map(({ name }) => referenceOrder.findIndex((move) => move.name === name));
  return ranks.reduce((sum, rank, index) => sum + ranks.slice(index).filter((later) => later < rank).length, 0);
}

function listRotations<T>(items: readonly T[]): T[][] {
  return items.map((_, index) => [...items.slice(index), ...items.slice(0, index)]);
}

function listPermutations<T>(items: readonly T[]): T[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((item, index) => listPermutations(items.toSpliced(index, 1)).map((rest) => [item, ...rest]));
}
