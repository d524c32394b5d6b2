import { expect, test } from "vitest";
import { DirectQuerySolver } from "../../src/batch/direct-query-solver.ts";
import { createSearchProblem } from "../../src/problem/search-problem.ts";
import { getAlgorithm } from "../../src/search/registry.ts";
import { createTestGraph } from "../support/map-fixtures.js";

test("queries between disconnected components cause at most two searches", () => {
  const costs = Array.from({ length: 100 }, (_, row) => Array(100).fill(row === 50 ? Infinity : 1));
  const template = createSearchProblem(createTestGraph({ costs }), [0], [0]);
  const solver = new DirectQuerySolver(template, getAlgorithm("astar"));
  const totalTimes = [];
  for (let i = 0; i < 10; i++) {
    expect(solver.solveQuery(i, 9999 - i)).toBe(null);
    totalTimes.push(solver.totalTime);
  }
  expect(totalTimes[1]).toBeGreaterThan(0);
  expect(totalTimes[9]).toBe(totalTimes[1]);
});
