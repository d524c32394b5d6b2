import assert from "node:assert/strict";
import { test } from "vitest";
import { createHeuristic } from "../../src/search/heuristic.ts";
import { ALGORITHMS, getAlgorithm } from "../../src/search/registry.ts";
import { solveProblem } from "../../src/search/solve.ts";
import {
  createFixtureArbitrary,
  createIndexArbitrary,
  createTestProblem,
  fixtureArbitrary,
  forAll,
} from "../support/map-fixtures.js";
import { computeExpectedDistances } from "../support/oracle.js";

/** The indices of the starts, and those of the targets. */
const ENDPOINT_ARBITRARIES = [createIndexArbitrary(3), createIndexArbitrary(14)];

/** Returns the steps that an observer receives, each with a copy of the frontier after that step. */
function recordSteps(algorithm, problem) {
  const steps = [];
  const onStep = ({ action, cell, getCost, heuristicCost, frontier }) =>
    steps.push({ action, cell, cost: getCost(), heuristicCost, frontier: [...frontier] });
  solveProblem(algorithm, problem, { observer: { onEnqueue() {}, onStep } });
  return steps;
}

function assertAscending(numbers) {
  assert.deepEqual(
    numbers,
    numbers.toSorted((a, b) => a - b),
  );
}

test.each(ALGORITHMS.filter(({ name }) => name !== "dfs" && name !== "bibfs"))(
  "$name reports its frontier in expansion order",
  (algorithm) => {
    const supportedFixtureArbitrary = algorithm.supportedFeatures.includes("wrap")
      ? fixtureArbitrary
      : createFixtureArbitrary(20, true);
    return forAll([supportedFixtureArbitrary, ...ENDPOINT_ARBITRARIES], 100, (fixture, ...endpointIndices) => {
      const { problem } = createTestProblem({ ...fixture, turnCost: 0, facing: null }, ...endpointIndices);
      const steps = recordSteps(algorithm, problem);
      const stepIndexByCell = new Map(steps.map(({ cell }, stepIndex) => [cell, stepIndex]));
      for (const [stepIndex, { frontier }] of steps.slice(0, -1).entries()) {
        assert.equal(frontier[0], steps[stepIndex + 1].cell);
        // In a priority queue, a later decrease of a priority may reorder the other cells.
        if (algorithm.frontierKind !== "queue") continue;
        assertAscending(frontier.flatMap((cell) => stepIndexByCell.get(cell) ?? []));
      }
    });
  },
);

test("greedy reports and expands its frontier in ascending heuristic order", () =>
  forAll([fixtureArbitrary, ...ENDPOINT_ARBITRARIES], 150, (fixture, ...endpointIndices) => {
    const { graph, problem } = createTestProblem(fixture, ...endpointIndices);
    const heuristic = createHeuristic(graph, problem.targets);
    const steps = recordSteps(getAlgorithm("greedy"), problem);
    for (const [stepIndex, { frontier }] of steps.slice(0, -1).entries()) {
      const distances = frontier.map(heuristic);
      assertAscending(distances);
      assert.equal(steps[stepIndex + 1].heuristicCost, distances[0]);
    }
  }));

test("dijkstra reports its frontier in ascending cost order", () =>
  forAll([fixtureArbitrary, createIndexArbitrary(3)], 150, (baseFixture, startIndices) => {
    // Under these rules the first path to a cell is optimal, so a queued cell already has its final cost.
    const fixture = { ...baseFixture, diagonal: false, corners: "avoid", turnCost: 0, facing: null };
    const { starts, problem } = createTestProblem(fixture, startIndices);
    const expectedCosts = computeExpectedDistances(fixture, starts).flat();
    for (const { frontier } of recordSteps(getAlgorithm("dijkstra"), problem)) {
      assert(
        frontier.every((cell, index) => index === 0 || expectedCosts[frontier[index - 1]] < expectedCosts[cell] + 1e-9),
      );
    }
  }));
