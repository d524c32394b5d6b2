import assert from "node:assert/strict";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MATRICES } from "../../src/analysis/matrices.ts";
import { createSearchProblem } from "../../src/problem/search-problem.ts";
import { getAlgorithm } from "../../src/search/registry.ts";
import { solveProblem } from "../../src/search/solve.ts";
import {
  createFixtureArbitrary,
  createIndexArbitrary,
  createTestGraph,
  createTestProblem,
  fixtureArbitrary,
  forAll,
} from "../support/map-fixtures.js";
import {
  canOccupy,
  computeExpectedDistances,
  containsCell,
  createPathCounter,
  isClose,
  listCells,
  walkPath,
} from "../support/oracle.js";

describe.each(["bfs", "dijkstra"])("%s", (algorithmName) => {
  const algorithm = getAlgorithm(algorithmName);
  const countMoves = algorithmName === "bfs";

  function computeMatrix(kind, problem, memoryLimitBytes = 1e9) {
    const result = solveProblem(algorithm, problem, MATRICES[kind].getRecordingOptions?.(algorithm));
    return MATRICES[kind].compute(result, { getCountMemoryLimit: () => memoryLimitBytes });
  }

  test("the count matrix has the number of shortest paths to each cell", () =>
    forAll(
      [fixtureArbitrary, createIndexArbitrary(3), createIndexArbitrary(5)],
      200,
      (fixture, startIndices, targetIndices) => {
        const { graph, problem, starts } = createTestProblem(fixture, startIndices, targetIndices);
        fc.pre(graph.grid.costs.minCost > 0);
        const countPathsTo = createPathCounter(fixture, starts, countMoves);
        const { formatCell } = computeMatrix("count", problem);
        for (const [cellIndex, cell] of listCells(fixture).entries()) {
          assert.equal(formatCell(cellIndex), String(countPathsTo([cell])), `at ${cell}`);
        }
      },
    ));

  test("the count matrix throws above the memory limit", () => {
    const graph = createTestGraph({ costs: Array.from({ length: 50 }, () => Array(50).fill(1)) });
    expect(() => computeMatrix("count", createSearchProblem(graph, [0], []), 50000)).toThrow(/--print count/);
  });

  test("the source matrix labels each cell with a nearest start", () =>
    forAll([fixtureArbitrary, createIndexArbitrary(4)], 150, (fixture, startIndices) => {
      const { problem, starts } = createTestProblem(fixture, startIndices);
      const distancesByStart = starts.map((start) => computeExpectedDistances(fixture, [start], { countMoves }).flat());
      for (const [cellIndex, label] of computeMatrix("source", problem).values.entries()) {
        const minDistance = Math.min(...distancesByStart.map((distances) => distances[cellIndex]));
        if (minDistance === Infinity) assert.equal(label, 0, `at ${cellIndex}`);
        else assert(isClose(distancesByStart[label - 1][cellIndex], minDistance), `at ${cellIndex}`);
      }
    }));

  test("the flow field has the first move of a shortest path from each cell", () =>
    forAll([createFixtureArbitrary(6, false), createIndexArbitrary(3)], 200, (baseFixture, targetIndices) => {
      const fixture = { ...baseFixture, facing: null };
      const { graph, problem, starts: targets } = createTestProblem(fixture, targetIndices);
      const { formatCell } = computeMatrix("next", createSearchProblem(graph, [], problem.starts));

      // The oracle dominates the run time. Without turn costs, its result does not depend on `facing`.
      const distanceCache = new Map();
      function computeDistanceToTarget(cell, facing) {
        const key = `${cell} ${fixture.turnCost && facing ? facing.name : ""}`;
        if (!distanceCache.has(key)) {
          const distances = computeExpectedDistances({ ...fixture, facing }, [cell], { countMoves });
          distanceCache.set(key, Math.min(...targets.map(([row, col]) => distances[row][col])));
        }
        return distanceCache.get(key);
      }

      for (const [cellIndex, cell] of listCells(fixture).entries()) {
        const symbol = formatCell(cellIndex);
        const distance = canOccupy(fixture, ...cell) ? computeDistanceToTarget(cell, null) : Infinity;
        if (fixture.costs[cell[0]][cell[1]] === Infinity) assert.equal(symbol, "#");
        else if (containsCell(targets, cell)) assert.equal(symbol, "*");
        else if (distance === Infinity) assert.equal(symbol, ".");
        else {
          const move = graph.moves.find(({ name }) => name === symbol);
          const { cells, cost } = walkPath(fixture, cell, [move]);
          assert(isClose((countMoves ? 1 : cost) + computeDistanceToTarget(cells[1], move), distance), `at ${cell}`);
        }
      }
    }));
});
