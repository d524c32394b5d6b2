import { RELATIVE_TOLERANCE } from "../../graph/grid-graph.ts";
import { getStateSpace } from "../../graph/state/graph-state-spaces.ts";
import { MOVES_BY_MASK, type StateSpace } from "../../graph/state/state-space.ts";
import type { SearchProblem } from "../../problem/search-problem.ts";
import { ObjectPool } from "../../util/object-pool.ts";
import { runBestFirstSearch } from "../best-first.ts";
import { HeapFrontier } from "../frontiers/heap.ts";
import { createHeuristic } from "../heuristic.ts";
import { JumpPointFinder } from "../jps/jump-point-finder.ts";
import type { RawSearchResult, RecordingOptions } from "../types.ts";

/**
 * The jumps from each start may scan the whole grid. With more starts than this, every jump is one move, so that no
 * cell is scanned repeatedly.
 */
const MAX_STARTS_FOR_JUMPS = 256;

const jumpFinderPool = new ObjectPool(({ graph }: StateSpace) => new JumpPointFinder(graph));

/**
 * Jump point search (Harabor and Grastien): A* that expands only the cells where a shortest path may have to turn.
 *
 * Searches from `problem.starts` to any of `problem.targets`, and records the tables that `options` request; only jump
 * points count as visited. The graph must have uniform cell costs, the default compass moves and corner policy, and no
 * wrapping or other constraint. Returns a least-cost path.
 *
 * Tie-breaking: of two jump points with equal g + h, the one with the lower h is preferred. Of symmetric paths, the
 * result takes diagonal moves first, or vertical moves first if there are no diagonals.
 */
export function runJps(problem: SearchProblem, options: RecordingOptions): RawSearchResult {
  const { graph, starts, targets } = problem;
  const space = getStateSpace(graph);
  const jumpFinder = jumpFinderPool.acquire(space);

  jumpFinder.toggleTargets(targets);
  const result = runBestFirstSearch(problem, options, {
    space,
    frontier: new HeapFrontier(true),
    heuristic: createHeuristic(graph, targets),
    heuristicWeight: 1 + RELATIVE_TOLERANCE,
    costPerLength: graph.grid.costs.minCost,
    createExpander:
      ({ tree, costs }, relaxEdge) =>
      (cell) => {
        const moveMask = tree.isStart(cell) ? 0xff : jumpFinder.getPrunedMoveMask(cell, tree.getIncomingMove(cell));
        for (const move of MOVES_BY_MASK[moveMask & graph.outgoingMoveMasks[cell]]) {
          const jumpLength = starts.length > MAX_STARTS_FOR_JUMPS ? 1 : jumpFinder.findJumpLength(cell, move, tree);
          const next = cell + jumpLength * graph.cellOffsets[move];
          if (jumpLength === 0 || tree.isSettled(next)) continue;
          const isImproved = relaxEdge(cell, move, next, costs[cell] + jumpLength * graph.moveLengths[move]);
          if (isImproved) tree.setDistantParent(next, cell);
        }
      },
  });
  jumpFinder.toggleTargets(targets);
  jumpFinderPool.release(space, jumpFinder);
  return result;
}
