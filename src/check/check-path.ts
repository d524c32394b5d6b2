import type { GridGraph } from "../graph/grid-graph.ts";
import type { Offset } from "../graph/offset.ts";
import { isInsideGrid } from "../grid/grid.ts";
import { formatCellPosition, type Position } from "../grid/position.ts";
import type { SearchResult } from "../search/solve.ts";
import { formatCount } from "../util/errors.ts";
import { type CheckResult, createFailure, createPass } from "./check-result.ts";
import { formatPossiblyOutsideCell, type ReplayResult, replayMoves } from "./replay-moves.ts";

const NO_START_FAILURE = createFailure(undefined, "there is no path, because no start is open.");

/** A common mistake in a list of coordinates. */
interface CoordinateMistake {
  readonly hint: string;
  correct(cells: readonly Position[]): Position[];
}

const COORDINATE_MISTAKES: readonly CoordinateMistake[] = [
  {
    hint: "The path appears to be reversed; the start must come first.",
    correct: (cells) => cells.toReversed(),
  },
  {
    hint: "The coordinates appear to be COL,ROW; expected ROW,COL.",
    correct: (cells) => cells.map(({ row, col }) => ({ row: col, col: row })),
  },
  {
    hint: "The coordinates appear to be 1-based; expected 0-based.",
    correct: (cells) => cells.map(({ row, col }) => ({ row: row - 1, col: col - 1 })),
  },
];

/**
 * Checks a path given as move `offsets`; null claims that no path exists. Directions do not identify their start, so
 * they pass if they are correct from any start. A failure describes the start from which they get farthest.
 */
export function checkDirections(result: SearchResult, offsets: readonly Offset[] | null): CheckResult {
  const { problem, path } = result;
  if (problem.starts.length === 0 && offsets?.length) return NO_START_FAILURE;
  if (offsets === null || (offsets.length === 0 && path?.moves.length !== 0)) return checkNoPathClaim(result);
  const targets = new Set(result.effectiveTargets);
  let farthestReplay: ReplayResult | undefined;
  for (const start of problem.starts) {
    const replay = replayMoves(result, targets, start, offsets, "directions");
    if (replay.isCorrect) return replay;
    if (!farthestReplay || replay.progress > farthestReplay.progress) farthestReplay = replay;
  }
  return farthestReplay as ReplayResult;
}

/**
 * Checks a path given as `cells`; null or an empty list claims that no path exists. A failure gets a hint if one of
 * `COORDINATE_MISTAKES` explains it.
 */
export function checkPathCells(result: SearchResult, cells: readonly Position[] | null): CheckResult {
  if (cells === null || cells.length === 0) return checkNoPathClaim(result);
  if (result.problem.starts.length === 0) return NO_START_FAILURE;
  const verdict = checkPathCellsLiterally(result, cells);
  if (verdict.isCorrect) return verdict;
  const mistake = COORDINATE_MISTAKES.find(({ correct }) => checkPathCellsLiterally(result, correct(cells)).isCorrect);
  return mistake ? { ...verdict, reasons: [...verdict.reasons, mistake.hint] } : verdict;
}

function checkPathCellsLiterally(result: SearchResult, cells: readonly Position[]): CheckResult {
  const { graph, starts } = result.problem;
  const { row, col } = cells[0];
  const firstCell = row * graph.cols + col;
  if (!isInsideGrid(graph, row, col) || !starts.includes(firstCell)) {
    return createFailure(
      undefined,
      `the path begins at ${formatPossiblyOutsideCell(graph, row, col)}; expected a start such as ${formatCellPosition(graph.grid, starts[0])}.`,
    );
  }
  if (graph.rules.wrap) {
    // `replayMoves` would reduce an outside position modulo the grid size.
    const outsideCell = cells.find((cell) => !isInsideGrid(graph, cell.row, cell.col));
    if (outsideCell) return createFailure(undefined, `${outsideCell.row},${outsideCell.col} is outside the grid.`);
  }
  const offsets = cells
    .slice(1)
    .map((cell, index) => ({ down: cell.row - cells[index].row, right: cell.col - cells[index].col }));
  return replayMoves(result, new Set(result.effectiveTargets), firstCell, offsets, "cells");
}

/** Returns `waypoints` with the cells between them. A segment that is no multiple of a move is left unexpanded. */
export function expandWaypoints({ moves, cellCount }: GridGraph, waypoints: readonly Position[]): Position[] {
  const cells = waypoints.slice(0, 1);
  for (const to of waypoints.slice(1)) {
    const from = cells[cells.length - 1];
    for (const { down, right } of moves) {
      const repeatCount = down === 0 ? (to.col - from.col) / right : (to.row - from.row) / down;
      const reachesWaypoint = from.row + repeatCount * down === to.row && from.col + repeatCount * right === to.col;
      if (!reachesWaypoint || !Number.isInteger(repeatCount) || repeatCount <= 0 || repeatCount > cellCount) continue;
      for (let step = 1; step < repeatCount; step++) {
        cells.push({ row: from.row + step * down, col: from.col + step * right });
      }
      break;
    }
    cells.push(to);
  }
  return cells;
}

/** Checks an answer that states that no path exists. */
export function checkNoPathClaim({ path, problem }: SearchResult): CheckResult {
  if (!path) return createPass("there is no path.");
  const start = formatCellPosition(problem.graph.grid, path.start);
  return createFailure(
    undefined,
    `the answer has no path, but there is one of ${formatCount(path.moves.length, "move")} from ${start}.`,
  );
}
