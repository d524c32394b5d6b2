import { getPathObjective } from "../analysis/shortest-paths.ts";
import type { GridGraph } from "../graph/grid-graph.ts";
import { createMove } from "../graph/moves.ts";
import type { Offset } from "../graph/offset.ts";
import { PORTAL_MOVE_BASE } from "../graph/portals.ts";
import { getSpaceWithoutTurnCosts, getStateSpace } from "../graph/state/graph-state-spaces.ts";
import type { StateSpace } from "../graph/state/state-space.ts";
import { getCol, getRow, isInsideGrid, NONE } from "../grid/grid.ts";
import { formatCellPosition } from "../grid/position.ts";
import { getWrappedCell } from "../grid/wrapped-cell.ts";
import { describeObstruction } from "../problem/obstruction.ts";
import { getStartCost } from "../problem/search-problem.ts";
import type { SearchResult } from "../search/solve.ts";
import { formatCount } from "../util/errors.ts";
import { formatCost } from "../util/number-format.ts";
import { type CheckResult, createFailure, createPass } from "./check-result.ts";

/** The number of path cells that are tracked to detect a revisit. It is well below the capacity of a `Set`. */
const MAX_TRACKED_CELL_COUNT = 1e6;

export interface ReplayResult extends CheckResult {
  /** The number of legal moves, plus 1 if the path also ends at a target. */
  readonly progress: number;
}

/**
 * How the offsets of a path were written. A direction names one move. The offset between two cells stands for any move
 * that connects them, including one across a wrap boundary.
 */
type PathNotation = "directions" | "cells";

/** The minimum path cost of each state that the agent may be in. A narrow wrapped grid has several moves to one cell. */
type StateCosts = Map<number, number>;

/** Applies `offsets` from `start`, and checks that they are legal, end in `targets`, and meet the algorithm's guarantee. */
export function replayMoves(
  result: SearchResult,
  targets: Set<number>,
  start: number,
  offsets: readonly Offset[],
  notation: PathNotation,
): ReplayResult {
  const { graph } = result.problem;
  const space = getStateSpace(graph);
  let cell = start;
  let stateCosts: StateCosts = new Map([[space.getStartState(start), getStartCost(result.problem, start)]]);
  const visitedCells = new Set([start]);
  let firstRevisitedCell: number | undefined;
  for (const [index, offset] of offsets.entries()) {
    const row = getRow(graph, cell) + offset.down;
    const col = getCol(graph, cell) + offset.right;
    const isInside = graph.rules.wrap || isInsideGrid(graph, row, col);
    const nextCell = getWrappedCell(graph, row, col);
    const matchingMoves = listMatchingMoves(graph, cell, nextCell, offset, notation);
    const legalMoves = matchingMoves.filter((move) => graph.isLegalMove(cell, move));
    if (isInside && graph.portals?.areConnected(cell, nextCell)) legalMoves.push(PORTAL_MOVE_BASE + nextCell);

    stateCosts = advanceStates(space, stateCosts, legalMoves);
    if (stateCosts.size === 0) {
      const moveName = notation === "directions" ? `, ${createMove(offset.down, offset.right, 1).name},` : "";
      const violation = isInside
        ? describeIllegalMove(graph, cell, nextCell, matchingMoves, legalMoves)
        : "leaves the grid";
      const reason = `move ${index + 1}${moveName} from ${formatCellPosition(graph.grid, cell)} to ${formatPossiblyOutsideCell(graph, row, col)} ${violation}.`;
      return { ...createFailure(isInside ? nextCell : cell, reason), progress: index };
    }
    cell = nextCell;
    if (visitedCells.has(cell)) firstRevisitedCell ??= cell;
    else if (index < MAX_TRACKED_CELL_COUNT) visitedCells.add(cell);
  }

  const verdict = checkPathEnd(result, targets, cell, offsets.length, stateCosts);
  const reasons = [...verdict.reasons];
  if (firstRevisitedCell !== undefined && getSpaceWithoutTurnCosts(graph).isCellOnly) {
    const position = formatCellPosition(graph.grid, firstRevisitedCell);
    reasons.push(`It revisits ${position}, so it may be the visit order rather than the path.`);
  }
  return { ...verdict, reasons, progress: offsets.length + (verdict.cell === undefined ? 1 : 0) };
}

/** Returns the indices of the moves that `offset` from `fromCell` may stand for, whether or not they are legal. */
function listMatchingMoves(
  graph: GridGraph,
  fromCell: number,
  toCell: number,
  offset: Offset,
  notation: PathNotation,
): number[] {
  const moves = [...graph.moves.keys()];
  if (notation === "cells" && graph.rules.wrap) {
    return moves.filter((move) => graph.getNeighbor(fromCell, move) === toCell);
  }
  const exactMove = graph.findMove(offset.down, offset.right);
  return moves.filter((move) => move === exactMove);
}

/** Returns the states that any of `moves` reaches from any of `stateCosts`. */
function advanceStates(space: StateSpace, stateCosts: StateCosts, moves: readonly number[]): StateCosts {
  const nextStateCosts: StateCosts = new Map();
  for (const [state, cost] of stateCosts) {
    for (const move of moves) {
      const successor = space.getSuccessor(state, move);
      if (successor === NONE) continue;
      const successorCost = cost + space.getTransitionCost(state, move, successor);
      nextStateCosts.set(successor, Math.min(nextStateCosts.get(successor) ?? Infinity, successorCost));
    }
  }
  return nextStateCosts;
}

/** Formats a position in map coordinates, or as `ROW,COL` if it is outside the grid. */
export function formatPossiblyOutsideCell(graph: GridGraph, row: number, col: number): string {
  return isInsideGrid(graph, row, col) ? formatCellPosition(graph.grid, row * graph.cols + col) : `${row},${col}`;
}

/** Names the rules of `graph` that need state besides the cell, as in "--slide and --keys". Turn costs forbid no move. */
function formatStateRules(graph: GridGraph): string {
  const { ruleNames } = getSpaceWithoutTurnCosts(graph).component;
  return ruleNames.map((name) => `--${name}`).join(" and ");
}

/** Returns the predicate of a sentence about a rejected move. `legalMoves` are those that only state rules reject. */
function describeIllegalMove(
  graph: GridGraph,
  fromCell: number,
  toCell: number,
  matchingMoves: readonly number[],
  legalMoves: readonly number[],
): string {
  if (legalMoves.length > 0) return `is not legal under ${formatStateRules(graph)}`;
  if (matchingMoves.length === 0) return `is not one of the moves ${graph.moves.map(({ name }) => name).join(", ")}`;
  return `is not legal: ${describeBlockedMove(graph, fromCell, toCell)}`;
}

function describeBlockedMove(graph: GridGraph, fromCell: number, toCell: number): string {
  if (!graph.enterableMask[toCell]) return describeObstruction(graph, toCell);
  if (fromCell === toCell) return "it ends on the same cell";
  const constraints: string[] = [];
  if (graph.grid.thinWalls) constraints.push("a wall between them");
  if (graph.rules.diagonal) constraints.push("the corner of a wall (see --corners)");
  if (graph.rules.climb) constraints.push("--climb");
  if (graph.rules.oneWay) constraints.push("--one-way");
  return `${constraints.join(" or ")} forbids it`;
}

/** Checks that a path of `moveCount` legal moves may end on `endCell`, in one of the states of `stateCosts`. */
function checkPathEnd(
  result: SearchResult,
  targets: Set<number>,
  endCell: number,
  moveCount: number,
  stateCosts: StateCosts,
): CheckResult {
  if (!targets.has(endCell)) return createMissedTargetFailure(result, targets, endCell);
  const { graph, maxDistance } = result.problem;
  const space = getStateSpace(graph);
  const acceptingCosts = [...stateCosts]
    .filter(([state]) => space.component.isAccepting(space.getComponentValue(state)))
    .map(([, cost]) => cost);
  if (acceptingCosts.length === 0) {
    return createFailure(
      endCell,
      `the moves are legal, but the path may not end yet under ${formatStateRules(graph)}.`,
    );
  }
  if (!result.path) {
    return createFailure(undefined, `the path is legal, but exceeds --within ${formatCost(maxDistance)}.`);
  }
  return checkOptimality(result, moveCount, Math.min(...acceptingCosts));
}

function createMissedTargetFailure(
  { problem, path, isFound }: SearchResult,
  targets: Set<number>,
  endCell: number,
): CheckResult {
  const { grid } = problem.graph;
  const [firstTarget] = targets;
  const expectedKind = isFound === false && problem.shouldFindNearest ? "a nearest cell" : "a target";
  const example = targets.size > 0 ? ` such as ${formatCellPosition(grid, firstTarget)}` : "";
  const reasons = [
    `the path is legal, but ends at ${formatCellPosition(grid, endCell)}; expected ${expectedKind}${example}.`,
  ];
  if (!path) reasons.push("No target is reachable.");
  return createFailure(endCell, ...reasons);
}

/** Checks a legal path of `moveCount` moves and `cost` against the guarantee of `result.algorithm`. */
function checkOptimality(result: SearchResult, moveCount: number, cost: number): CheckResult {
  const { algorithm, problem } = result;
  const moveCountText = formatCount(moveCount, "move");
  const summary = `a legal path of ${moveCountText} and cost ${formatCost(cost)}`;
  const acceptPath = (reason: string): CheckResult => ({ ...createPass(reason), metrics: { moves: moveCount, cost } });
  const optimum = getPathObjective(result);
  if (algorithm.guarantee === "some path") {
    return acceptPath(`${summary}; ${algorithm.name} does not guarantee a shortest path.`);
  }
  if (algorithm.guarantee === "fewest moves") {
    if (moveCount <= optimum) return acceptPath(`${summary}, and none has fewer moves.`);
    return createFailure(undefined, `the path is legal, but takes ${moveCountText}, and the minimum is ${optimum}.`);
  }
  if (cost <= problem.graph.addCostTolerance(optimum)) return acceptPath(`${summary}, and none costs less.`);
  return createFailure(
    undefined,
    `the path is legal, but costs ${formatCost(cost)}, and the minimum is ${formatCost(optimum)}.`,
  );
}
