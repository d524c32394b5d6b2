import assert from "node:assert/strict";
import fc from "fast-check";
import { describe, test } from "vitest";
import { METRICS } from "../../src/analysis/metrics.ts";
import { getAlgorithm } from "../../src/search/registry.ts";
import { solveProblem } from "../../src/search/solve.ts";
import {
  createIndexArbitrary,
  createTestProblem,
  fixtureArbitrary,
  forAll,
  listOccupiableCells,
} from "../support/map-fixtures.js";
import { computeExpectedDistances, createPathCounter, isClose } from "../support/oracle.js";

describe.each(["bfs", "dijkstra"])("%s", (algorithmName) => {
  const algorithm = getAlgorithm(algorithmName);
  const countMoves = algorithmName === "bfs";

  function computeMetric(kind, problem) {
    const recording = METRICS[kind].getRecordingOptions?.(algorithm, problem.graph);
    return METRICS[kind].compute(solveProblem(algorithm, problem, recording));
  }

  test("count is the number of shortest paths to the targets", () =>
    forAll(
      [fixtureArbitrary, createIndexArbitrary(3), createIndexArbitrary(5)],
      200,
      (fixture, startIndices, targetIndices) => {
        const { graph, problem, starts, targets } = createTestProblem(fixture, startIndices, targetIndices);
        fc.pre(graph.grid.costs.minCost > 0);
        const countPathsTo = createPathCounter(fixture, starts, countMoves);
        assert.equal(computeMetric("count", problem), countPathsTo(targets));
      },
    ));

  test("farthest and unreached match the oracle's distance map", () =>
    forAll([fixtureArbitrary, createIndexArbitrary(3)], 100, (fixture, startIndices) => {
      const { problem, starts } = createTestProblem(fixture, startIndices);
      const finiteDistances = computeExpectedDistances(fixture, starts, { countMoves }).flat().filter(Number.isFinite);
      assert(isClose(computeMetric("farthest", problem), Math.max(...finiteDistances)));
      assert.equal(computeMetric("unreached", problem), listOccupiableCells(fixture).length - finiteDistances.length);
    }));
});
