import type { GridGraph } from "../../graph/grid-graph.ts";
import type { Path } from "../../graph/path.ts";
import { getSpaceWithoutTurnCosts } from "../../graph/state/graph-state-spaces.ts";
import { NONE } from "../../grid/grid.ts";
import type { SearchProblem } from "../../problem/search-problem.ts";
import { Int32Deque } from "../../util/int32-deque.ts";
import { createPruner, type Pruner } from "../pruning.ts";
import { createPathCostLookup } from "../tree/path-values.ts";
import { SearchRecorder } from "../tree/recorder.ts";
import type { SearchTree } from "../tree/search-tree.ts";
import { acquireTree, releaseTree } from "../tree/tree-pool.ts";
import type { RawSearchResult, RecordingOptions } from "../types.ts";

/** The forward search from the starts, or the backward search from the targets. */
interface HalfSearch {
  readonly graph: GridGraph;
  readonly tree: SearchTree;
  readonly pruner: Pruner;
  readonly queue: Int32Deque;
  readonly getCost: (cell: number) => number;
  /** The step count of the deepest level, where the first level has step count 1. */
  stepCount: number;
}

function createHalfSearch(graph: GridGraph, problem: SearchProblem): HalfSearch {
  const tree = acquireTree(getSpaceWithoutTurnCosts(graph));
  return {
    graph,
    tree,
    pruner: createPruner(tree),
    queue: new Int32Deque(),
    getCost: createPathCostLookup(tree, problem),
    stepCount: 1,
  };
}

/**
 * Bidirectional BFS: alternates between a forward search from `problem.starts` and a backward search from
 * `problem.targets`, one whole level at a time, until they meet. Records the tables that `options` request.
 *
 * A state must be a cell; move costs are ignored. Returns a path with the fewest moves: each search completes a level
 * before the other continues, so they first meet between their deepest levels.
 *
 * Tie-breaking: the search with the shorter queue expands next, or the forward search if the lengths are equal. Moves
 * are tried in the order of `graph.moves`, and the path passes through the first cell that both searches reach.
 */
export function runBidirectionalBfs(problem: SearchProblem, options: RecordingOptions): RawSearchResult {
  const { graph, starts, targets } = problem;
  const forward = createHalfSearch(graph, problem);
  const backward = createHalfSearch(graph.isSymmetric ? graph : graph.getReverseGraph(), problem);
  let active = forward;
  const getInactive = (): HalfSearch => (active === forward ? backward : forward);
  const getOwner = (cell: number): HalfSearch => (active.tree.has(cell) ? active : getInactive());
  const recorder = new SearchRecorder(problem, forward.tree, options, {
    *getStates() {
      yield* active.queue;
      yield* getInactive().queue;
    },
    getCost: (cell) => getOwner(cell).getCost(cell),
    getTree: (cell) => getOwner(cell).tree,
  });

  function enqueue(cell: number): void {
    active.queue.push(cell);
    recorder.recordDiscovery(cell, active === forward ? active.stepCount : 0);
  }

  /** Expands the oldest cell of the active queue. Returns a neighbor that `opposite` has reached, or NONE. */
  function expandNextCell(opposite: HalfSearch): number {
    const { graph, tree, pruner, queue } = active;
    const cell = queue.shift();
    let meetingCell = NONE;
    const moves = pruner.getMovesToTry(cell);
    for (let i = 0; i < moves.length && meetingCell === NONE; i++) {
      const next = graph.getNeighbor(cell, moves[i]);
      if (tree.has(next)) continue;
      tree.add(next, moves[i], cell);
      if (opposite.tree.isInReachedRange(next) && opposite.tree.has(next)) meetingCell = next;
      else enqueue(next);
    }
    recorder.recordStep("visit", cell);
    return meetingCell;
  }

  function findMeetingCell(): number {
    for (const start of starts) enqueue(forward.tree.addStart(start));
    active = backward;
    for (const target of targets) {
      backward.tree.addStart(target);
      if (forward.tree.has(target)) return target;
      enqueue(target);
    }
    while (forward.queue.length > 0 && backward.queue.length > 0) {
      active = forward.queue.length <= backward.queue.length ? forward : backward;
      active.stepCount++;
      for (let remainingCount = active.queue.length; remainingCount > 0; remainingCount--) {
        const meetingCell = expandNextCell(getInactive());
        if (meetingCell !== NONE) return meetingCell;
      }
    }
    return NONE;
  }

  const meetingCell = findMeetingCell();
  const path = meetingCell === NONE ? null : joinPaths(forward, backward, meetingCell);
  releaseTree(backward.tree);
  return recorder.buildResult(path);
}

/** Returns the forward path to `meetingCell`, followed by the reverse of the backward path to `meetingCell`. */
function joinPaths(forward: HalfSearch, backward: HalfSearch, meetingCell: number): Path {
  const head = forward.tree.getPathTo(meetingCell);
  const tail = backward.tree.getPathTo(meetingCell);
  const oppositeMoves = forward.graph.findOppositeMoves(backward.graph);
  const moves = new Uint8Array(head.moves.length + tail.moves.length);
  moves.set(head.moves);
  moves.set(
    tail.moves.reverse().map((move) => oppositeMoves[move]),
    head.moves.length,
  );
  return { start: head.start, moves };
}
