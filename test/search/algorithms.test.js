import assert from "node:assert/strict";
import fc from "fast-check";
import { describe, test } from "vitest";
import { MATRICES } from "../../src/analysis/matrices.ts";
import { isRequestSupported } from "../../src/analysis/search-request.ts";
import { ALGORITHMS, getAlgorithm } from "../../src/search/registry.ts";
import { solveProblem } from "../../src/search/solve.ts";
import {
  createFixtureArbitrary,
  createIndexArbitrary,
  createTestProblem,
  fixtureArbitrary,
  forAll,
  selectByIndices,
  toCellIndices,
  validatePath,
} from "../support/map-fixtures.js";
import {
  computeExpectedDistances,
  computeFewestMovesAtLeastCost,
  computeSquaredDistance,
  containsCell,
  isClose,
  listCells,
  listShortestPathCells,
  listWalls,
} from "../support/oracle.js";

/** The indices of the starts, and those of the targets. */
const ENDPOINT_ARBITRARIES = [createIndexArbitrary(3), createIndexArbitrary(14)];

/**
 * Solves a problem from `createTestProblem`, and validates the path with the oracle. `getMatrixValue` looks up a
 * `[row, col]` in the matrix `show`. `pathDistance` and `getExpectedDistance` are in the unit that `algorithm` minimizes.
 */
function solveAndValidate(algorithm, fixture, { graph, starts, targets, problem }, show) {
  fc.pre(isRequestSupported({ algorithm, problem, show }));
  const result = solveProblem(algorithm, problem, MATRICES[show].getRecordingOptions?.(algorithm));
  const path = result.path && validatePath(fixture, graph, result.path);
  const countMoves = algorithm.guarantee === "fewest moves";
  let pathDistance = Infinity;
  if (path) {
    assert(containsCell(starts, path.cells[0]), "the path begins at a start");
    assert(isClose(result.cost, path.cost), "the reported cost is the cost of the path");
    assert(!path.cells.slice(0, -1).some((cell) => containsCell(targets, cell)), "the path ends at its first target");
    pathDistance = countMoves ? path.cells.length - 1 : path.cost;
  }
  const { values, unreachedValue, unreachedOutput } = MATRICES[show].compute(result, { countStart: false });
  const getMatrixValue = ([row, col]) => {
    const value = values[row * graph.cols + col];
    return value === unreachedValue ? unreachedOutput : value;
  };
  // The oracle dominates the run time, so it runs only for the tests that read its result.
  let expectedDistances;
  const getExpectedDistance = ([row, col]) => {
    expectedDistances ??= computeExpectedDistances(fixture, starts, { countMoves });
    return expectedDistances[row][col];
  };
  return { result, path, pathDistance, getMatrixValue, getExpectedDistance };
}

/** Returns `test.each` for the algorithms that support `feature`. Fails if there are none, as for a misspelled name. */
function testEachSupporting(feature) {
  const algorithms = ALGORITHMS.filter(({ supportedFeatures }) => supportedFeatures.includes(feature));
  assert(algorithms.length > 0, feature);
  return test.each(algorithms);
}

const swapEndpoints = (problem) => ({ ...problem, starts: problem.targets, targets: problem.starts });

describe.each(ALGORITHMS)("$name", (algorithm) => {
  const supportedFixtureArbitrary = algorithm.supportedFeatures.includes("wrap")
    ? fixtureArbitrary
    : fc.oneof(...[8, 20, 45].map((side) => createFixtureArbitrary(side, true)));
  const arbitraries = [supportedFixtureArbitrary, ...ENDPOINT_ARBITRARIES];

  test(`meets its guarantee (${algorithm.guarantee}) exactly when a path exists`, () =>
    forAll(arbitraries, 400, (fixture, ...endpointIndices) => {
      const testProblem = createTestProblem(fixture, ...endpointIndices);
      const { result, path, pathDistance, getMatrixValue, getExpectedDistance } = solveAndValidate(
        algorithm,
        fixture,
        testProblem,
        "path",
      );
      const expectedDistance = Math.min(...testProblem.targets.map(getExpectedDistance));
      assert.equal(result.isFound, expectedDistance < Infinity);
      const markedCells = path?.cells.slice(1) ?? [];
      for (const cell of listCells(fixture))
        assert.equal(getMatrixValue(cell), containsCell(markedCells, cell) ? 1 : 0);
      if (!path) return;
      assert(containsCell(testProblem.targets, path.cells.at(-1)));
      if (algorithm.guarantee === "some path") return;
      assert(isClose(pathDistance, expectedDistance), `${pathDistance} is not ${expectedDistance}`);
    }));

  test("numbers the visited cells consecutively from 1", () =>
    forAll(arbitraries, 50, (fixture, ...endpointIndices) => {
      const testProblem = createTestProblem(fixture, ...endpointIndices);
      const { result, getMatrixValue } = solveAndValidate(algorithm, fixture, testProblem, "order");
      const visitNumbers = listCells(fixture).map(getMatrixValue).filter(Boolean);
      assert.deepEqual(
        visitNumbers.sort((a, b) => a - b),
        Array.from({ length: result.visitedCount }, (_, index) => index + 1),
      );
    }));

  test("records step counts that a legal path can achieve", () =>
    forAll(arbitraries, 60, (fixture, ...endpointIndices) => {
      const testProblem = createTestProblem(fixture, ...endpointIndices);
      const { path, getMatrixValue } = solveAndValidate(algorithm, fixture, testProblem, "steps");
      const minMoveCounts = computeExpectedDistances(fixture, testProblem.starts, { countMoves: true });
      for (const [row, col] of listCells(fixture).filter(getMatrixValue)) {
        const stepCount = getMatrixValue([row, col]);
        assert(stepCount > minMoveCounts[row][col]);
        if (algorithm.guarantee === "fewest moves") assert.equal(stepCount, minMoveCounts[row][col] + 1);
      }
      if (path) assert.equal(getMatrixValue(path.cells.at(-1)), path.cells.length);
    }));

  test("returns the same path regardless of recording options and earlier searches on the graph", () =>
    forAll(arbitraries, 150, (fixture, ...endpointIndices) => {
      const { problem } = createTestProblem(fixture, ...endpointIndices);
      const expected = solveProblem(algorithm, problem);
      const observer = { onEnqueue() {}, onStep() {} };
      const optionSets = [
        {},
        { steps: true },
        { order: true, costs: true },
        { tree: true },
        { observer },
        { shouldKeepTies: true },
      ];
      for (const options of optionSets) {
        solveProblem(algorithm, swapEndpoints(problem));
        const { path, visitedCount } = solveProblem(algorithm, problem, options);
        assert.deepEqual(path, expected.path);
        if (!options.shouldKeepTies) assert.equal(visitedCount, expected.visitedCount);
      }
    }));

  test("returns arrays that a later search does not modify", () =>
    forAll(arbitraries, 30, (fixture, ...endpointIndices) => {
      const { problem } = createTestProblem(fixture, ...endpointIndices);
      const options = { steps: true, order: true, costs: true };
      const { path, steps, order, costs } = solveProblem(algorithm, problem, options);
      const snapshot = structuredClone({ path, steps, order, costs });
      solveProblem(algorithm, swapEndpoints(problem), options);
      assert.deepEqual({ path, steps, order, costs }, snapshot);
    }));
});

testEachSupporting("costMatrix")("$name reports no tentative cost", (algorithm) =>
  forAll([fixtureArbitrary, ...ENDPOINT_ARBITRARIES], 100, (fixture, ...endpointIndices) => {
    const testProblem = createTestProblem(fixture, ...endpointIndices);
    const { path, getMatrixValue } = solveAndValidate(algorithm, fixture, testProblem, "cost");
    const expectedCosts = computeExpectedDistances(fixture, testProblem.starts);
    for (const [row, col] of listCells(fixture)) {
      const cost = getMatrixValue([row, col]);
      assert(cost === Infinity || isClose(cost, expectedCosts[row][col]));
    }
    if (path) assert(isClose(getMatrixValue(path.cells.at(-1)), path.cost));
  }),
);

testEachSupporting("exhaustiveSearch")("$name visits every reachable cell if there is no target", (algorithm) =>
  forAll([fixtureArbitrary, createIndexArbitrary(3)], 200, (fixture, startIndices) => {
    const testProblem = createTestProblem(fixture, startIndices);
    const show = algorithm.defaultMatrix ?? "order";
    const { result, getMatrixValue, getExpectedDistance } = solveAndValidate(algorithm, fixture, testProblem, show);
    for (const cell of listCells(fixture)) {
      if (show === "cost") assert(isClose(getMatrixValue(cell), getExpectedDistance(cell)), `at ${cell}`);
      else assert.equal(getMatrixValue(cell) > 0, getExpectedDistance(cell) < Infinity);
    }
    assert.equal(result.visitedCount, listCells(fixture).map(getExpectedDistance).filter(Number.isFinite).length);
  }),
);

testEachSupporting("maxDistance")("$name reaches the cells at exactly maxDistance, and none beyond", (algorithm) =>
  forAll(
    [fixtureArbitrary, ...ENDPOINT_ARBITRARIES, fc.boolean(), createIndexArbitrary(1)],
    200,
    (fixture, startIndices, targetIndices, isExhaustive, distanceIndices) => {
      const testProblem = createTestProblem(fixture, startIndices, isExhaustive ? [] : targetIndices);
      const distances = computeExpectedDistances(fixture, testProblem.starts, { countMoves: algorithm.name === "bfs" });
      const [maxDistance] = selectByIndices(distances.flat().filter(Number.isFinite), distanceIndices);
      const problem = { ...testProblem.problem, maxDistance };
      const show = algorithm.defaultMatrix ?? "order";
      const { result, getMatrixValue, getExpectedDistance } = solveAndValidate(
        algorithm,
        fixture,
        { ...testProblem, problem },
        show,
      );
      const isInRange = (cell) => getExpectedDistance(cell) < maxDistance + 1e-9;
      if (!isExhaustive) {
        assert.equal(result.isFound, testProblem.targets.some(isInRange));
        return;
      }
      for (const cell of listCells(fixture)) {
        const isVisited = show === "cost" ? getMatrixValue(cell) < Infinity : getMatrixValue(cell) > 0;
        assert.equal(isVisited, isInRange(cell));
      }
    },
  ),
);

testEachSupporting("nearest")("$name ends at the reachable cell nearest to an unreachable target", (algorithm) =>
  forAll(
    [fixtureArbitrary, createIndexArbitrary(3), createIndexArbitrary(4)],
    200,
    (fixture, startIndices, wallIndices) => {
      const testProblem = createTestProblem(fixture, startIndices);
      const targets = selectByIndices(listWalls(fixture), wallIndices);
      const problem = {
        ...testProblem.problem,
        targets: Int32Array.from(toCellIndices(testProblem.graph, targets)),
        isExhaustive: false,
        shouldFindNearest: true,
      };
      const { result, path, getExpectedDistance } = solveAndValidate(
        algorithm,
        fixture,
        { ...testProblem, problem },
        "path",
      );
      const getSquaredDistance = (cell) =>
        Math.min(...targets.map((target) => computeSquaredDistance(fixture, cell, target)));
      const reachableCells = listCells(fixture).filter((cell) => getExpectedDistance(cell) < Infinity);
      const minSquaredDistance = Math.min(...reachableCells.map(getSquaredDistance));
      assert.equal(result.isFound, false);
      assert.equal(getSquaredDistance(path.cells.at(-1)), minSquaredDistance);
      if (algorithm.guarantee !== "least cost") return;
      const nearestCells = reachableCells.filter((cell) => getSquaredDistance(cell) === minSquaredDistance);
      assert(isClose(path.cost, Math.min(...nearestCells.map(getExpectedDistance))));
    },
  ),
);

testEachSupporting("shortestPathMatrix")("$name marks the cells of all least-cost paths", (algorithm) =>
  forAll([fixtureArbitrary, ...ENDPOINT_ARBITRARIES], 300, (fixture, ...endpointIndices) => {
    const testProblem = createTestProblem(fixture, ...endpointIndices);
    const { getMatrixValue } = solveAndValidate(algorithm, fixture, testProblem, "best");
    const pathCells = listShortestPathCells(fixture, testProblem.starts, testProblem.targets);
    for (const cell of listCells(fixture)) {
      const shouldBeMarked = containsCell(pathCells, cell) && !containsCell(testProblem.starts, cell);
      assert.equal(getMatrixValue(cell), shouldBeMarked ? 1 : 0, `at ${cell}`);
    }
  }),
);

testEachSupporting("shortestPathMatrix")("$name minimizes the move count across zero-cost cells", (algorithm) =>
  forAll([createFixtureArbitrary(9, false), ...ENDPOINT_ARBITRARIES], 200, (baseFixture, ...endpointIndices) => {
    const fixture = {
      ...baseFixture,
      costs: baseFixture.costs.map((rowCosts, row) =>
        rowCosts.map((cost, col) => (cost < Infinity && baseFixture.values[row][col] !== 1 ? 0 : cost)),
      ),
    };
    const testProblem = createTestProblem(fixture, ...endpointIndices);
    const { path } = solveAndValidate(algorithm, fixture, testProblem, "path");
    fc.pre(path && testProblem.graph.grid.costs.minCost === 0);
    assert.equal(
      path.cells.length - 1,
      computeFewestMovesAtLeastCost(fixture, testProblem.starts, testProblem.targets),
    );
  }),
);

test("jps finds a least-cost path from more than 256 starts", () =>
  forAll(
    [createFixtureArbitrary(45, true), createIndexArbitrary(1), createIndexArbitrary(3)],
    40,
    (fixture, [firstStartIndex], targetIndices) => {
      const startIndices = Array.from({ length: 300 }, (_, offset) => firstStartIndex + offset);
      const testProblem = createTestProblem(fixture, startIndices, targetIndices);
      fc.pre(testProblem.starts.length > 256);
      const { pathDistance, getExpectedDistance } = solveAndValidate(getAlgorithm("jps"), fixture, testProblem, "path");
      assert(isClose(pathDistance, Math.min(...testProblem.targets.map(getExpectedDistance))));
    },
  ));
