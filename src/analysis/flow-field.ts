import { MAX_MOVES } from "../graph/moves.ts";
import type { Path } from "../graph/path.ts";
import { NONE } from "../grid/grid.ts";
import { createSearchProblem, type SearchProblem } from "../problem/search-problem.ts";
import type { Algorithm } from "../search/registry.ts";
import { runAlgorithm } from "../search/solve.ts";
import type { ParentTable } from "../search/tree/parent-table.ts";
import type { OutputMatrix } from "./output-matrix.ts";

// A flow field value is a move index, or one of these codes.
export const FLOW_TARGET = MAX_MOVES;
const FLOW_UNREACHABLE = MAX_MOVES + 1;
const FLOW_WALL = MAX_MOVES + 2;

/**
 * Returns, for every cell, the first move of a shortest path to the nearest target. Searches the reverse graph from
 * the targets: the opposite of the move that enters a cell there is the move that leaves it, at the same cost.
 */
export function computeFlowField(algorithm: Algorithm, problem: SearchProblem): OutputMatrix {
  const { graph, targets, maxDistance } = problem;
  const reverseGraph = canSkipReversal(algorithm, problem) ? graph : graph.getReverseGraph();
  const reverseProblem = { ...createSearchProblem(reverseGraph, targets, []), maxDistance };
  const tree = runAlgorithm(algorithm, reverseProblem, { tree: true }).tree as ParentTable;
  const oppositeMoves = graph.findOppositeMoves(reverseGraph);
  const { open } = graph.grid;
  const values = new Uint8Array(graph.cellCount);
  for (let cell = 0; cell < values.length; cell++) {
    const state = tree.getBestState(cell);
    // `open[cell]` is 0 or 1, so the subtraction selects FLOW_WALL or FLOW_UNREACHABLE without a branch.
    if (state === NONE) values[cell] = FLOW_WALL - open[cell];
    else if (tree.isStart(state)) values[cell] = FLOW_TARGET;
    else values[cell] = oppositeMoves[tree.getIncomingMove(state)];
  }

  const symbols = graph.moves.map(({ name }) => name);
  symbols[FLOW_TARGET] = "*";
  symbols[FLOW_UNREACHABLE] = ".";
  symbols[FLOW_WALL] = "#";
  return {
    values,
    unreachedValue: FLOW_UNREACHABLE,
    unreachedOutput: 0,
    isTextual: true,
    formatCell: (cell) => symbols[values[cell]],
    getPathFrom(start): Path {
      const { moves } = tree.getPathTo(tree.getBestState(start));
      return { start, moves: moves.reverse().map((move) => oppositeMoves[move]) };
    },
  };
}

/**
 * Whether searching `graph` itself finds the same paths as searching its reverse, which allows a faster kernel.
 * A path's cost includes its last cell and excludes its first. If all moves have length 1 and all targets have the same
 * cost, reversal changes the cost of every path from a cell by the same amount.
 */
function canSkipReversal({ guarantee }: Algorithm, { graph, targets, maxDistance }: SearchProblem): boolean {
  if (!graph.isSymmetric) return false;
  if (guarantee === "fewest moves" || graph.originCostWeight === 0.5) return true;
  const hasEqualTargetCosts = targets.every((target) => graph.getEntryCost(target) === graph.getEntryCost(targets[0]));
  return hasEqualTargetCosts && maxDistance === Infinity && graph.moves.every(({ length }) => length === 1);
}
