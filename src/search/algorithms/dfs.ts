import { getSpaceWithoutTurnCosts } from "../../graph/state/graph-state-spaces.ts";
import type { SearchProblem } from "../../problem/search-problem.ts";
import { PathStack } from "../frontiers/path-stack.ts";
import { SearchRecorder } from "../tree/recorder.ts";
import { acquireTree } from "../tree/tree-pool.ts";
import type { RawSearchResult, RecordingOptions } from "../types.ts";

/**
 * Depth-first search: takes the first legal move to an unvisited cell, and backtracks when there is none.
 *
 * Searches from `problem.starts` to any of `problem.targets`, or every reachable cell if there is no target, and
 * records the tables that `options` request. A state must be a cell; move costs are ignored. Returns a path if one
 * exists, but not necessarily a shortest one.
 *
 * Tie-breaking: starts are tried in the given order, and moves in the order of `graph.moves`. A cell is one integer,
 * and a move is an index into `graph.moves`, which corresponds to the article's `moveX` and `moveY`.
 *
 * `stack` replaces the article's recursion, so that a large grid cannot overflow the call stack. The article unmarks a
 * dead end; here it stays in `passed`, which finds the same path in linear time. The article never marks its start, so
 * its path may cross the start again; here that requires `problem.canRevisitStart`.
 */
export function runDfs(problem: SearchProblem, options: RecordingOptions): RawSearchResult {
  const { graph, starts } = problem;
  const space = getSpaceWithoutTurnCosts(graph);
  const passed = acquireTree(space, problem.targets); // the visited cells, each with its parent
  const stack = new PathStack(graph);
  const recorder = new SearchRecorder(problem, passed, options, { getStates: () => stack }); // output only
  const revisitableStarts = new Set(problem.canRevisitStart ? starts : []);
  const canEnter = (cell: number): boolean =>
    !passed.has(cell) || (problem.canRevisitStart && revisitableStarts.has(cell));

  // Mark all starts first, so that no path passes through another start.
  for (const start of starts) {
    passed.addStart(start);
    recorder.recordDiscovery(start, 1);
    if (passed.isTarget(start)) return recorder.buildResult(passed.getPathTo(start));
  }

  for (const start of starts) {
    stack.reset(start);
    recorder.recordStep("visit", start);
    let move = 0; // the next move to try from the current cell

    while (stack.length > 0) {
      const { currentCell } = stack;
      if (move === graph.moves.length) {
        // Dead end: backtrack, and continue with the move after the one that led to this cell.
        const incomingMove = stack.popMove();
        move = incomingMove + 1;
        recorder.recordStep("back", currentCell);
      } else if (graph.isLegalMove(currentCell, move) && canEnter(graph.getNeighbor(currentCell, move))) {
        const next = stack.pushMove(move);
        if (passed.isStart(next)) revisitableStarts.delete(next);
        else {
          passed.add(next, move, currentCell);
          recorder.recordDiscovery(next, stack.length); // a cell's step count is the depth of the stack
        }
        recorder.recordStep("visit", next);
        if (passed.isTarget(next)) return recorder.buildResult(stack.getPath());
        move = 0;
      } else {
        move++;
      }
    }
  }
  return recorder.buildResult(null);
}
