import assert from "node:assert/strict";
import { describe, test } from "vitest";
import { countShortestPaths } from "../../src/analysis/path-counts.ts";
import { computeRequestedMatrix } from "../../src/analysis/search-request.ts";
import { getAlgorithm } from "../../src/search/registry.ts";
import { solveProblem } from "../../src/search/solve.ts";
import {
  createIndexArbitrary,
  createTestProblem,
  forAll,
  statefulFixtureArbitrary,
  validatePath,
} from "../support/map-fixtures.js";
import {
  computeExpectedDistances,
  containsCell,
  createPathCounter,
  isClose,
  listCells,
  listShortestPathCells,
} from "../support/oracle.js";

function computeMatrix(algorithm, problem, show) {
  const request = { algorithm, problem, show, countStart: show === "best", getCountMemoryLimit: () => 1e9 };
  return computeRequestedMatrix(request).matrix;
}

/** Returns the arbitraries of a fixture, the indices of up to two starts, and those of the targets. */
function createArbitraries(maxTargetCount) {
  return [statefulFixtureArbitrary, createIndexArbitrary(2), createIndexArbitrary(maxTargetCount)];
}

describe.each(["bfs", "dijkstra", "astar"].map(getAlgorithm))("$name in an augmented state space", (algorithm) => {
  const countMoves = algorithm.name === "bfs";

  test("finds a shortest path to an accepting state", () =>
    forAll(createArbitraries(10), 700, (fixture, ...endpointIndices) => {
      const { graph, problem, starts, targets } = createTestProblem(fixture, ...endpointIndices);
      const expectedDistances = computeExpectedDistances(fixture, starts, { countMoves, finished: true });
      const expectedDistance = Math.min(...targets.map(([row, col]) => expectedDistances[row][col]));
      const { path, cost } = solveProblem(algorithm, problem);
      assert.equal(path !== null, expectedDistance < Infinity);
      if (!path) return;
      const validatedPath = validatePath(fixture, graph, path);
      assert(validatedPath.isFinished);
      assert(containsCell(starts, validatedPath.cells[0]));
      assert(containsCell(targets, validatedPath.cells.at(-1)));
      assert(isClose(cost, validatedPath.cost));
      assert(isClose(countMoves ? path.moves.length : cost, expectedDistance));
    }));

  test.runIf(algorithm.defaultMatrix)("computes the distance and the shortest path count of every cell", () =>
    forAll(createArbitraries(2), 300, (fixture, startIndices, targetIndices) => {
      const { graph, problem, starts, targets } = createTestProblem(fixture, startIndices, targetIndices);
      const exhaustiveProblem = createTestProblem(fixture, startIndices).problem;
      const expectedDistances = computeExpectedDistances(fixture, starts, { countMoves }).flat();
      const { values, unreachedValue } = computeMatrix(algorithm, exhaustiveProblem, algorithm.defaultMatrix);
      const startValue = countMoves ? 1 : 0;
      for (const [cell, value] of values.entries()) {
        const distance = value === unreachedValue ? Infinity : value - startValue;
        assert(isClose(distance, expectedDistances[cell]), `cell ${cell}`);
      }

      if (graph.grid.costs.minCost === 0) return;
      const countExpectedPaths = createPathCounter(fixture, starts, countMoves);
      const { formatCell } = computeMatrix(algorithm, exhaustiveProblem, "count");
      for (const [cellIndex, cell] of listCells(fixture).entries()) {
        assert.equal(formatCell(cellIndex), `${countExpectedPaths([cell])}`);
      }
      assert.equal(countShortestPaths(solveProblem(algorithm, problem)), countExpectedPaths(targets, true));
    }),
  );

  test.runIf(!countMoves)("marks the cells of all least-cost paths", () =>
    forAll(createArbitraries(2), 300, (fixture, ...endpointIndices) => {
      const { graph, problem, starts, targets } = createTestProblem(fixture, ...endpointIndices);
      if (graph.grid.costs.minCost === 0) return;
      const pathCells = listShortestPathCells(fixture, starts, targets);
      const markedCells = pathCells.length > 0 ? pathCells : starts;
      const expected = listCells(fixture).map((cell) => (containsCell(markedCells, cell) ? 1 : 0));
      assert.deepEqual([...computeMatrix(algorithm, problem, "best").values], expected);
    }),
  );
});
