import type { StateSpace } from "../graph/state/state-space.ts";
import { NONE } from "../grid/grid.ts";
import { getStartCost, type SearchProblem } from "../problem/search-problem.ts";
import { ObjectPool } from "../util/object-pool.ts";
import type { PriorityFrontier } from "./frontiers/frontier.ts";
import type { Heuristic } from "./heuristic.ts";
import { createPruner, type Pruner } from "./pruning.ts";
import { computeStepTable } from "./tree/path-values.ts";
import { SearchRecorder } from "./tree/recorder.ts";
import type { SearchTree } from "./tree/search-tree.ts";
import { acquireTree } from "./tree/tree-pool.ts";
import type { CellTable, RawSearchResult, RecordingOptions } from "./types.ts";

/**
 * Relaxes the edge `move` from the settled `state` to the unsettled state `next`, where `nextCost` is the cost of the
 * whole path to `next`. Returns whether that path is the best so far, and was therefore stored.
 */
export type RelaxEdge = (state: number, move: number, next: number, nextCost: number) => boolean;

/** Per reached state, the cost of the best path so far. The entries of other states are arbitrary. */
export type StateCosts = Int32Array | Float64Array;

/** The tables of one running best-first search. */
export interface BestFirstTables {
  readonly tree: SearchTree;
  readonly costs: StateCosts;
  readonly pruner: Pruner;
}

const costTablePool = new ObjectPool<StateSpace, StateCosts>(({ stateCount, graph }) => {
  const fitsInt32 = graph.hasIntegerCosts && (stateCount + 1) * graph.maxMoveCost < 2 ** 31;
  return fitsInt32 ? new Int32Array(stateCount) : new Float64Array(stateCount);
});

/** The parts in which the best-first algorithms differ. */
export interface BestFirstStrategy {
  readonly space: StateSpace;
  readonly frontier: PriorityFrontier;
  /** The priority of a state is its cost plus `heuristic(cell) * heuristicWeight`. */
  readonly heuristic: Heuristic | null;
  readonly heuristicWeight: number;
  /** The factor that converts a `heuristic` value to a cost. Unlike `heuristicWeight`, it has no tie-breaking bias. */
  readonly costPerLength: number;
  /** Whether to continue after the first target, and settle every state whose priority equals that target's cost. */
  readonly shouldSettleTies?: boolean;
  /** Returns a function that calls `relaxEdge` for the successors of a state. */
  createExpander(tables: BestFirstTables, relaxEdge: RelaxEdge): (state: number) => void;
  /** Called after the search, to select a different path of equal cost. Returns the last state of the path, or NONE. */
  revisePath?(tables: BestFirstTables, endState: number): number;
}

/**
 * The main loop of Dijkstra's algorithm, A*, greedy search and jump point search: settles the state of lowest priority
 * and expands it, until a target is settled or the frontier is empty. Targets are not expanded.
 *
 * The steps are closures because V8 then compiles their tables as constants, which saves a quarter of the time.
 */
export function runBestFirstSearch(
  problem: SearchProblem,
  options: RecordingOptions,
  strategy: BestFirstStrategy,
): RawSearchResult {
  const { space, frontier, heuristic, heuristicWeight, costPerLength, shouldSettleTies } = strategy;
  const { graph } = space;
  const tree = acquireTree(space, problem.targets);
  tree.deferSettling();
  const costs = costTablePool.acquire(space);
  const pruner = createPruner(tree);
  const tables = { tree, costs, pruner };
  const getHeuristicCost = heuristic ? (cell: number): number => heuristic(cell) * costPerLength : undefined;
  const getPriority = (state: number): number => costs[state] + (getHeuristicCost?.(space.getCell(state)) ?? 0);
  const recorder = new SearchRecorder(
    problem,
    tree,
    { ...options, steps: false },
    { getStates: iterateOpenStates, getHeuristicCost, getPriority },
  );
  let costLimit = graph.addCostTolerance(problem.maxDistance);

  function enqueue(state: number): void {
    frontier.push(state, heuristic ? costs[state] + heuristic(space.getCell(state)) * heuristicWeight : costs[state]);
    recorder.recordEnqueue(state);
  }

  const expand = strategy.createExpander(tables, (state, move, next, nextCost) => {
    if (tree.has(next) && nextCost >= costs[next]) return false;
    if (nextCost > costLimit || pruner.isDominated(next, nextCost, costs)) return false;
    tree.add(next, move, state);
    costs[next] = nextCost;
    enqueue(next);
    return true;
  });

  /** The frontier uses lazy deletion: it may hold duplicate entries, and entries of settled or dominated states. */
  const isOpen = (state: number): boolean => !tree.isSettled(state) && !pruner.isDominated(state, costs[state], costs);

  function* iterateOpenStates(): Iterable<number> {
    const yieldedStates = new Set<number>();
    for (const state of frontier) {
      if (!isOpen(state) || yieldedStates.has(state)) continue;
      yieldedStates.add(state);
      yield state;
    }
  }

  /** Removing stale entries from a heap may reorder ties, so this runs before an observer reads the frontier. */
  function dropStaleEntries(): void {
    for (let [next] = frontier; next !== undefined && !isOpen(next); [next] = frontier) frontier.pop();
  }

  for (const start of problem.starts) {
    if (getStartCost(problem, start) > costLimit) continue;
    const state = tree.addStart(start);
    costs[state] = getStartCost(problem, start);
    enqueue(state);
  }

  let endState = NONE;
  while (frontier.length > 0 && (endState === NONE || shouldSettleTies)) {
    const state = frontier.pop();
    if (!isOpen(state)) continue;
    if (endState !== NONE && getPriority(state) > costLimit) break;
    tree.settle(state);
    recorder.recordVisit(state, 0);

    if (!tree.isTarget(state)) {
      expand(state);
    } else if (endState === NONE) {
      endState = state;
      costLimit = Math.min(costLimit, graph.addCostTolerance(costs[state]));
    }
    if (options.observer) dropStaleEntries();
    recorder.recordStep("visit", state);
  }

  endState = strategy.revisePath?.(tables, endState) ?? endState;
  const steps = options.steps ? computeStepTable(tree) : undefined;
  const result = { ...recorder.buildResult(endState === NONE ? null : tree.getPathTo(endState)), steps };
  if (!options.costs && !options.tree) {
    costTablePool.release(space, costs);
    return result;
  }
  return {
    ...result,
    costs: options.costs ? extractCellCosts(tables) : undefined,
    stateCosts: options.tree ? costs : undefined,
  };
}

/** Returns the least cost of each cell. If there is one state per cell, `costs` is converted in place. */
function extractCellCosts({ tree, costs }: BestFirstTables): CellTable {
  const { space } = tree;
  const unreachedValue = costs instanceof Int32Array ? -1 : Infinity;
  const values = space.statesPerCell === 1 ? costs : costs.slice(0, space.graph.cellCount);
  for (let cell = 0; cell < values.length; cell++) {
    const state = tree.getBestState(cell);
    values[cell] = state === NONE ? unreachedValue : costs[state];
  }
  return { values, unreachedValue };
}

/**
 * Returns the standard expander, which relaxes every unpruned move. Without `includesMoveCosts`, every path costs 0.
 */
export function createNeighborExpander(
  { hasLifoTies }: PriorityFrontier,
  includesMoveCosts: boolean,
): BestFirstStrategy["createExpander"] {
  return ({ tree, costs, pruner }, relaxEdge) => {
    const { space } = tree;
    return (state) => {
      const moves = pruner.getMovesToTry(state);
      for (let i = 0; i < moves.length; i++) {
        // Queue the moves so that, at equal priority, the earliest move is popped first.
        const move = moves[hasLifoTies ? moves.length - 1 - i : i];
        const next = space.getSuccessor(state, move);
        if (next === NONE || tree.isSettled(next)) continue;
        relaxEdge(state, move, next, includesMoveCosts ? costs[state] + space.getTransitionCost(state, move, next) : 0);
      }
    };
  };
}
