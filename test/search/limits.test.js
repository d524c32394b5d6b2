import { expect, test } from "vitest";
import { createSearchProblem } from "../../src/problem/search-problem.ts";
import { getAlgorithm } from "../../src/search/registry.ts";
import { solveProblem } from "../../src/search/solve.ts";
import { createRowGraph, listBoundaryValues, listIndices } from "../support/limits.js";
import { createTestGraph } from "../support/map-fixtures.js";

test("jps jumps one cell at a time from more than 256 starts", () => {
  const graph = createRowGraph(1000);
  const results = listBoundaryValues(256).map((startCount) =>
    solveProblem(getAlgorithm("jps"), createSearchProblem(graph, listIndices(startCount), [999])),
  );
  expect(results.map(({ cost }) => cost)).toEqual([745, 744, 743]);
  expect(results.map(({ visitedCount }) => visitedCount > 743)).toEqual([false, false, true]);
});

test.each(listBoundaryValues(8))("astar finds the nearest of %i targets", (targetCount) => {
  const targets = [...listIndices(targetCount - 1), 59];
  expect(solveProblem(getAlgorithm("astar"), createSearchProblem(createRowGraph(60), [40], targets))).toMatchObject({
    cost: 19,
    visitedCount: 20,
  });
});

// The frontier's data structure changes at these costs.
test.each([255, 7999].flatMap(listBoundaryValues))("a cell cost of %i gives the least cost", (cost) => {
  const problem = createSearchProblem(createTestGraph({ costs: [[1, cost, cost, 1]] }), [0], [3]);
  for (const name of ["dijkstra", "astar"]) expect(solveProblem(getAlgorithm(name), problem).cost).toBe(2 * cost + 1);
});
