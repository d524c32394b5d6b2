import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "vitest";
import { createSeededRandom } from "../../../src/generate/random.ts";
import { createSearchProblem } from "../../../src/problem/search-problem.ts";
import { createHeuristic } from "../../../src/search/heuristic.ts";
import { runDeltaStepping } from "../../../src/search/kernels/delta-stepping.ts";
import { getAlgorithm } from "../../../src/search/registry.ts";
import {
  createIndexArbitrary,
  createTestGraph,
  createTestProblem,
  fixtureArbitrary,
  forAll,
  randomArbitrary,
  validatePath,
} from "../../support/map-fixtures.js";
import { computeExpectedDistances, containsCell, isClose, listCells } from "../../support/oracle.js";

/** The kernel does not support turn costs. */
const supportedFixtureArbitrary = fixtureArbitrary.map((fixture) => ({ ...fixture, turnCost: 0 }));
const endpointArbitrary = createIndexArbitrary(3);

test("delta-stepping returns the least costs, and a path of least cost", () =>
  forAll(
    [supportedFixtureArbitrary, endpointArbitrary, endpointArbitrary, randomArbitrary],
    600,
    (fixture, startIndices, targetIndices, { chance }) => {
      const { graph, problem, starts, targets } = createTestProblem(
        fixture,
        startIndices,
        chance(0.3) ? [] : targetIndices,
      );
      fc.pre(graph.grid.costs.minCost > 0);
      const heuristic = chance(0.5) ? createHeuristic(graph, problem.targets) : null;
      const { path, costs, visitedCount } = runDeltaStepping(problem, { costs: true }, heuristic);

      const expectedDistances = computeExpectedDistances(fixture, starts, { stops: targets });
      const expectedPathCost = Math.min(...targets.map(([row, col]) => expectedDistances[row][col]));
      assert(isClose(path ? validatePath(fixture, graph, path).cost : Infinity, expectedPathCost));
      const expectedCosts = expectedDistances.flat();
      for (const [cell, cost] of costs.values.entries()) {
        assert((path && cost === Infinity) || isClose(cost, expectedCosts[cell]));
      }
      assert.equal(visitedCount, costs.values.filter(Number.isFinite).length);
    },
  ));

test("delta-stepping leaves the move masks unchanged", () =>
  forAll(
    [supportedFixtureArbitrary, endpointArbitrary, endpointArbitrary],
    100,
    (fixture, startIndices, targetIndices) => {
      const { graph, problem } = createTestProblem(fixture, startIndices, targetIndices);
      fc.pre(graph.grid.costs.minCost > 0);
      const expectedMasks = [...graph.outgoingMoveMasks];
      runDeltaStepping(problem, {}, null);
      assert.deepEqual([...graph.outgoingMoveMasks], expectedMasks);
    },
  ));

test("the search tree of delta-stepping has a least-cost path to every reachable cell", () =>
  forAll([supportedFixtureArbitrary, endpointArbitrary], 100, (fixture, startIndices) => {
    const { graph, problem, starts } = createTestProblem(fixture, startIndices);
    fc.pre(graph.grid.costs.minCost > 0);
    const { tree } = runDeltaStepping(problem, { tree: true }, null);
    const expectedCosts = computeExpectedDistances(fixture, starts).flat();
    for (const [cell, position] of listCells(fixture).entries()) {
      assert.equal(tree.has(cell), expectedCosts[cell] < Infinity);
      if (!tree.has(cell)) continue;
      // Parents are checked before getPathTo, which does not terminate on a cycle.
      assert(tree.isStart(cell) || expectedCosts[tree.getParent(cell)] < expectedCosts[cell], `parent of ${position}`);
    }
    for (const [cell, position] of listCells(fixture).entries()) {
      if (!tree.has(cell)) continue;
      const { cells, cost } = validatePath(fixture, graph, tree.getPathTo(cell));
      assert(containsCell(starts, cells[0]) && isClose(cost, expectedCosts[cell]), `path to ${position}`);
      assert.deepEqual(cells.at(-1), position);
    }
  }));

test.each([
  ["single-digit costs", (random) => 1 + Math.floor(9 * random())],
  ["costs in tenths", (random) => (1 + Math.floor(4 * random())) / 10],
  ["log-uniform costs", (random) => 10 ** (9 * random())],
  ["a low-cost half and a high-cost half", (random, col) => (1 + random()) * (col < 60 ? 1 : 1e5)],
])("the kernel equals the generic search on a large raster with %s", (_, generateCost) =>
  forAll([randomArbitrary], 8, ({ seed, chance, between, pick }) => {
    const random = createSeededRandom(seed);
    const generateCell = (_, col) => (random() < 0.1 ? Infinity : generateCost(random, col));
    const costs = Array.from({ length: 130 }, () => Array.from({ length: 131 }, generateCell));
    const graph = createTestGraph({
      costs,
      diagonal: chance(0.5),
      wrap: chance(0.3),
      stepCost: pick(["mean", "enter"]),
    });
    const pickCells = () => [...new Set([0, 1, 2].map(() => graph.occupiableMask.indexOf(1, between(0, 16000))))];
    const problem = { ...createSearchProblem(graph, pickCells(), pickCells()), includesStartCost: chance(0.3) };
    for (const { kernel, search } of ["dijkstra", "astar"].map(getAlgorithm)) {
      const actual = kernel(problem, {});
      if (!actual) {
        assert(graph.hasIntegerCosts);
        continue;
      }
      const expected = search(problem, { steps: true });
      assert(expected.visitedCount > 0);
      assert.deepEqual([actual.path, actual.visitedCount], [expected.path, expected.visitedCount]);
    }
  }),
);
