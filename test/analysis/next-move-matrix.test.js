import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "vitest";
import { computeRequestedMatrix } from "../../src/analysis/search-request.ts";
import { getAlgorithm } from "../../src/search/registry.ts";
import { solveProblem } from "../../src/search/solve.ts";
import {
  createIndexArbitrary,
  createTestProblem,
  fixtureArbitrary,
  forAll,
  validatePath,
} from "../support/map-fixtures.js";
import { isClose } from "../support/oracle.js";

const ARBITRARIES = [fixtureArbitrary, createIndexArbitrary(2), createIndexArbitrary(3)];

test.each(["bfs", "dijkstra"])(
  "%s --show next returns an optimal path that begins with the start's next move",
  (name) =>
    forAll(ARBITRARIES, 300, (generatedFixture, startIndices, targetIndices) => {
      const fixture = { ...generatedFixture, facing: null };
      const { graph, problem } = createTestProblem(fixture, startIndices, targetIndices);
      const algorithm = getAlgorithm(name);
      const { result, matrix } = computeRequestedMatrix({ algorithm, problem, show: "next" });
      fc.pre(result.path?.moves.length > 0);
      assert.equal(matrix.values[result.path.start], result.path.moves[0]);
      assert(isClose(validatePath(fixture, graph, result.path).cost, result.cost));

      const expected = solveProblem(algorithm, problem);
      if (name === "bfs") assert.equal(result.path.moves.length, expected.path.moves.length);
      else assert(isClose(result.cost, expected.cost));
    }),
);
