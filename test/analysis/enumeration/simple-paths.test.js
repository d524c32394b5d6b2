import assert from "node:assert/strict";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createEnumerationProblem } from "../../../src/analysis/enumeration/enumeration-problem.ts";
import {
  countSimplePaths,
  findLongestPathLength,
  forEachSimplePath,
} from "../../../src/analysis/enumeration/simple-paths.ts";
import { GridGraph } from "../../../src/graph/grid-graph.ts";
import { DEFAULT_RULES } from "../../../src/graph/movement-rules.ts";
import { createEmptyGrid } from "../../../src/grid/grid.ts";
import { createSearchProblem } from "../../../src/problem/search-problem.ts";
import { getAlgorithm } from "../../../src/search/registry.ts";
import { solveProblem } from "../../../src/search/solve.ts";
import {
  createFixtureArbitrary,
  createIndexArbitrary,
  createTestProblem,
  forAll,
  listOccupiableCells,
  randomArbitrary,
  validatePath,
} from "../../support/map-fixtures.js";
import { applyMove, containsCell } from "../../support/oracle.js";

const MAX_ORACLE_CALL_COUNT = 1000;
const ignoreProgress = () => {};

/** Lists the simple paths by recursion without pruning. Each path's `key` is its start and its move indices. */
function listExpectedPaths(fixture, graph, starts, targets) {
  const paths = [];
  let callCount = 0;
  function extendPath(cells, moves) {
    callCount++;
    fc.pre(callCount <= MAX_ORACLE_CALL_COUNT);
    const isTarget = containsCell(targets, cells.at(-1));
    if (isTarget || targets.length === 0) paths.push({ key: `${cells[0]} ${moves}`, length: moves.length });
    if (isTarget) return;
    for (const [moveIndex, move] of graph.moves.entries()) {
      const step = applyMove(fixture, cells.at(-1), null, move);
      if (step && !containsCell(cells, step.cell)) extendPath([...cells, step.cell], [...moves, moveIndex]);
    }
  }
  for (const start of starts) extendPath([start], []);
  return paths;
}

const smallFixtureArbitrary = fc.oneof(
  createFixtureArbitrary(4, false),
  createFixtureArbitrary(7, false).filter(({ costs }) => costs.flat().includes(Infinity)),
);

test("the path list, count and longest length match naive backtracking", () =>
  forAll(
    [smallFixtureArbitrary, createIndexArbitrary(3), createIndexArbitrary(2), randomArbitrary],
    1000,
    (fixture, startIndices, targetIndices, { chance, between }) => {
      const { graph, problem, starts, targets } = createTestProblem(
        fixture,
        startIndices,
        chance(0.3) ? [] : targetIndices,
      );
      const isHamiltonian = chance(0.25);
      const maxDistance = chance(0.3) ? between(0, 8) : Infinity;
      const hamiltonianLength = listOccupiableCells(fixture).length - 1;
      const expectedPaths = listExpectedPaths(fixture, graph, starts, targets).filter(
        ({ length }) => length <= maxDistance && (!isHamiltonian || length === hamiltonianLength),
      );

      const enumeration = createEnumerationProblem({ ...problem, maxDistance }, isHamiltonian);
      const keys = [];
      forEachSimplePath(enumeration, ignoreProgress, (path) => {
        keys.push(`${validatePath(fixture, graph, path).cells[0]} ${path.moves}`);
      });
      assert.deepEqual(
        keys,
        expectedPaths.map(({ key }) => key),
      );
      assert.equal(countSimplePaths(enumeration, ignoreProgress), BigInt(expectedPaths.length));
      assert.equal(
        findLongestPathLength(enumeration, ignoreProgress),
        Math.max(...expectedPaths.map(({ length }) => length)),
      );

      if (starts.length !== 1 || isHamiltonian || maxDistance !== Infinity) return;
      const dfsPath = solveProblem(getAlgorithm("dfs"), problem).path;
      if (dfsPath) assert.equal(keys[0], `${starts[0]} ${dfsPath.moves}`, "the first path is the one that DFS finds");
    },
  ));

test("turn costs do not prevent counting an acyclic graph by dynamic programming", () => {
  const moves = [
    { down: 1, right: 0 },
    { down: 0, right: 1 },
  ];
  const graph = new GridGraph(createEmptyGrid(40, 40), { ...DEFAULT_RULES, moves, turnCost: 1 });
  const enumeration = createEnumerationProblem(createSearchProblem(graph, [0], [graph.cellCount - 1]), false);
  // The binomial coefficient C(78, 39).
  expect(countSimplePaths(enumeration, ignoreProgress)).toBe(27217014869199032015600n);
});

describe("the step limit", () => {
  const MAX_STEP_COUNT = 2 ** 20;

  /** Returns an enumeration problem from the first cell of an empty grid to the last. */
  function createEmptyGridEnumeration(rowCount, columnCount, isHamiltonian) {
    const graph = new GridGraph(createEmptyGrid(rowCount, columnCount), DEFAULT_RULES);
    return createEnumerationProblem(createSearchProblem(graph, [0], [graph.cellCount - 1]), isHamiltonian);
  }

  function countListedPaths(enumeration) {
    let pathCount = 0;
    forEachSimplePath(enumeration, ignoreProgress, () => pathCount++);
    return pathCount;
  }

  test("is 2^28 by default", () => expect(createEmptyGridEnumeration(2, 2, false).maxStepCount).toBe(2 ** 28));

  test("stops a listing exactly at maxStepCount", () => {
    // On one row, each cell between the endpoints takes one step.
    const listRow = (stepCount) =>
      countListedPaths({ ...createEmptyGridEnumeration(1, stepCount + 2, false), maxStepCount: MAX_STEP_COUNT });
    expect(listRow(MAX_STEP_COUNT - 1)).toBe(1);
    expect(() => listRow(MAX_STEP_COUNT)).toThrow(/limit of 2\^20 steps/);
  });

  test.each([
    ["a count", countSimplePaths],
    ["the search for the longest path", findLongestPathLength],
  ])("stops %s that needs more steps", (_, enumeratePaths) => {
    const enumeration = { ...createEmptyGridEnumeration(6, 6, false), maxStepCount: MAX_STEP_COUNT };
    expect(() => enumeratePaths(enumeration, ignoreProgress)).toThrow(/limit of 2\^20 steps/);
  });

  test("restarts at each listed path", () => {
    const enumeration = { ...createEmptyGridEnumeration(5, 7, false), maxStepCount: 2 * MAX_STEP_COUNT };
    // OEIS A064298
    expect(countListedPaths(enumeration)).toBe(752061);
  });
});
