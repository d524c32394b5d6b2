import { expect, test } from "vitest";
import { validateMemoryUsage } from "../../src/cli/memory-limits.ts";
import { createSearchProblem } from "../../src/problem/search-problem.ts";
import { getAlgorithm } from "../../src/search/registry.ts";
import { createTestGraph } from "../support/map-fixtures.js";

/** Returns a problem on an open grid whose first `waypointCount` cells after the start must be visited. */
function createWaypointProblem(rows, cols, waypointCount) {
  const costs = Array.from({ length: rows }, () => Array(cols).fill(1));
  const visit = Array.from({ length: waypointCount }, (_, index) => [0, index + 1]);
  return createSearchProblem(createTestGraph({ costs, visit }), [0], [cols - 1]);
}

const getUnlimitedBytes = () => Infinity;

test("2^30 states are accepted, and one more cell is rejected", () => {
  const validateColumns = (cols) =>
    validateMemoryUsage(getAlgorithm("bfs"), createWaypointProblem(1, cols, 24), {}, getUnlimitedBytes);
  expect(() => validateColumns(63)).not.toThrow();
  expect(() => validateColumns(64)).not.toThrow();
  expect(() => validateColumns(65)).toThrow(/2\^30 in total/);
});

test("the memory check includes the tables that count paths", () => {
  const problem = createWaypointProblem(81, 81, 17);
  const validateOutput = (print) => validateMemoryUsage(getAlgorithm("bfs"), problem, { print }, () => 8e9);
  expect(() => validateOutput("moves")).not.toThrow();
  expect(() => validateOutput("count")).toThrow(/would need 22.4 GB of memory, and there is 8.0 GB/);
});
