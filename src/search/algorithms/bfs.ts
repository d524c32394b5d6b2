import { getSpaceWithoutTurnCosts } from "../../graph/state/graph-state-spaces.ts";
import { NONE } from "../../grid/grid.ts";
import { getMaxMoveCount, type SearchProblem } from "../../problem/search-problem.ts";
import { Int32Deque } from "../../util/int32-deque.ts";
import { createPruner } from "../pruning.ts";
import { SearchRecorder } from "../tree/recorder.ts";
import { acquireTree } from "../tree/tree-pool.ts";
import type { RawSearchResult, RecordingOptions } from "../types.ts";

/**
 * Breadth-first search: removes the oldest state from a queue, and appends its undiscovered neighbors.
 *
 * Searches from `problem.starts` to any of `problem.targets`, or every reachable state if there is no target, and
 * records the tables that `options` request. Move costs are ignored. Returns a path with the fewest moves.
 *
 * Tie-breaking: starts are queued in the given order, and moves are tried in the order of `graph.moves`. A state keeps
 * the parent that discovered it. As in the article, a state gets its step count when it is queued, and the search stops
 * as soon as a target is queued.
 *
 * A state is one integer: the cell, unless a rule such as `keys` needs more. A move is an index into `graph.moves`,
 * which corresponds to the article's `moveX` and `moveY`.
 */
export function runBfs(problem: SearchProblem, options: RecordingOptions): RawSearchResult {
  const space = getSpaceWithoutTurnCosts(problem.graph);
  const maxMoveCount = getMaxMoveCount(problem); // Infinity if there is no limit
  const passed = acquireTree(space, problem.targets); // the discovered states, each with its parent
  const pruner = createPruner(passed, options.shouldKeepTies);
  const queue = new Int32Deque();
  const queuedStepCounts = new Int32Deque(); // parallel to `queue`; a start has step count 1
  const recorder = new SearchRecorder(problem, passed, options, { getStates: () => queue }); // output only
  let reachedTarget = NONE;

  function enqueue(state: number, stepCount: number): void {
    queue.push(state);
    queuedStepCounts.push(stepCount);
    recorder.recordDiscovery(state, stepCount);
    if (reachedTarget === NONE && passed.isTarget(state)) reachedTarget = state;
  }

  for (const start of problem.starts) enqueue(passed.addStart(start), 1);

  while (reachedTarget === NONE && queue.length > 0) {
    const state = queue.shift();
    const stepCount = queuedStepCounts.shift();

    for (const move of pruner.getMovesToTry(state, stepCount)) {
      if (reachedTarget !== NONE || stepCount > maxMoveCount) break;
      const next = space.getSuccessor(state, move);
      if (!pruner.isNew(next)) continue;
      passed.add(next, move, state);
      enqueue(next, stepCount + 1);
    }
    recorder.recordStep("visit", state);
  }
  return recorder.buildResult(reachedTarget === NONE ? null : passed.getPathTo(reachedTarget));
}
