import assert from "node:assert/strict";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createSeededRandom } from "../../src/generate/random.ts";
import { createSearchProblem } from "../../src/problem/search-problem.ts";
import { runDeltaStepping } from "../../src/search/kernels/delta-stepping.ts";
import { ALGORITHMS } from "../../src/search/registry.ts";
import { solveProblem } from "../../src/search/solve.ts";
import {
  createIndexArbitrary,
  createTestGraph,
  createTestProblem,
  fixtureArbitrary,
  forAll,
} from "../support/map-fixtures.js";

/** The algorithms whose kernel also runs on small grids. */
const DIAL_KERNEL_ALGORITHMS = ALGORITHMS.filter(({ defaultMatrix }) => defaultMatrix);

/** Returns the fields of a result in which a kernel and its reference algorithm must agree. */
function normalizeResult({ path, visitedCount, steps, order, costs, maxDepth }) {
  const roundedCosts =
    costs && Array.from(costs.values, (cost) => (cost === costs.unreachedValue ? null : cost.toFixed(9)));
  return { path, visitedCount, steps, order, roundedCosts, maxDepth: costs ? 0 : maxDepth };
}

test.each(DIAL_KERNEL_ALGORITHMS)(
  "the kernel of $name returns the result of the reference algorithm",
  async (algorithm) => {
    const arbitraries = [
      fixtureArbitrary,
      createIndexArbitrary(3),
      createIndexArbitrary(14),
      fc.boolean(),
      fc.constantFrom(Infinity, 0, 2, 4.5),
      fc.constantFrom({ steps: true, order: true, costs: true }, { costs: true }),
    ];
    let comparisonCount = 0;
    await forAll(arbitraries, 800, (fixture, startIndices, targetIndices, isExhaustive, maxDistance, options) => {
      const testProblem = createTestProblem(fixture, startIndices, isExhaustive ? [] : targetIndices);
      const problem = { ...testProblem.problem, maxDistance };
      const kernelResult = algorithm.kernel(problem, options);
      if (!kernelResult) return;
      comparisonCount++;
      assert.deepEqual(normalizeResult(kernelResult), normalizeResult(algorithm.search(problem, options)));
    });
    expect(comparisonCount).toBeGreaterThan(100);
  },
);

test.each(DIAL_KERNEL_ALGORITHMS)("$name uses its kernel unless the frontier is recorded", (algorithm) => {
  const { problem } = createTestProblem({ costs: [[1, 1, 1]] }, [0]);
  const kernelOnlyAlgorithm = { ...algorithm, search: () => assert.fail("the reference algorithm ran") };
  expect(solveProblem(kernelOnlyAlgorithm, problem).visitedCount).toBe(3);
  expect(() => solveProblem(kernelOnlyAlgorithm, problem, { frontier: true })).toThrow("the reference algorithm ran");
});

test("delta-stepping returns the same results with a reused cost table", () => {
  const random = createSeededRandom(1);
  const costs = Array.from({ length: 30 }, () => Array.from({ length: 30 }, () => 1 + random()));
  const sharedGraph = createTestGraph({ costs });
  for (let query = 0; query < 50; query++) {
    const start = Math.floor(random() * 900);
    const target = Math.floor(random() * 900);
    const runQuery = (graph) => runDeltaStepping(createSearchProblem(graph, [start], [target]), {}, null);
    assert.deepEqual(runQuery(sharedGraph), runQuery(createTestGraph({ costs })));
  }
});
