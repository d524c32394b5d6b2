import assert from "node:assert/strict";
import { expect, test } from "vitest";
import { createSearchProblem } from "../../src/problem/search-problem.ts";
import { createHeuristic } from "../../src/search/heuristic.ts";
import { getAlgorithm } from "../../src/search/registry.ts";
import { solveProblem } from "../../src/search/solve.ts";
import {
  createFixtureArbitrary,
  createIndexArbitrary,
  createTestGraph,
  createTestProblem,
  forAll,
} from "../support/map-fixtures.js";

const KNIGHT_MOVES = "2:1 1:2 -1:2 -2:1 -2:-1 -1:-2 1:-2 2:-1";

function parseOffset(text) {
  const [down, right] = text.split(":").map(Number);
  return { down, right };
}

test("the heuristic is consistent for any move set", () =>
  forAll([createFixtureArbitrary(9, false), createIndexArbitrary(14)], 300, (fixture, cellIndices) => {
    const { graph, problem } = createTestProblem(fixture, cellIndices);
    const targets = problem.starts;
    const heuristic = createHeuristic(graph, targets);
    for (const target of targets) assert.equal(Math.abs(heuristic(target)), 0);
    for (let cell = 0; cell < graph.cellCount; cell++) {
      for (const [move, { length }] of graph.moves.entries()) {
        if (!graph.isLegalMove(cell, move)) continue;
        assert(heuristic(cell) <= length + heuristic(graph.getNeighbor(cell, move)) + 1e-9);
      }
    }
  }));

test.each([
  ["1:0 0:1", false, [20, 30]],
  ["1:0 0:1", true, [2, 3]],
  ["1:0 0:1 -1:0 0:-1 -1:1 1:-1", false, [50, 45]],
  [KNIGHT_MOVES, false, [55, 58]],
  [KNIGHT_MOVES, true, [45, 50]],
])("astar visits under a quarter of dijkstra's cells with moves %s and wrap %s", (moveList, wrap, [row, col]) => {
  const moves = moveList.split(" ").map(parseOffset);
  const graph = createTestGraph({ costs: Array.from({ length: 60 }, () => Array(60).fill(1)), moves, wrap });
  const problem = createSearchProblem(graph, [305], [row * 60 + col]);
  const astarResult = solveProblem(getAlgorithm("astar"), problem);
  const dijkstraResult = solveProblem(getAlgorithm("dijkstra"), problem);
  expect(astarResult.cost).toBe(dijkstraResult.cost);
  expect(astarResult.visitedCount * 4).toBeLessThan(dijkstraResult.visitedCount);
});
