// Graphs, queries and planners for the tests of src/batch.
import assert from "node:assert/strict";
import fc from "fast-check";
import { QueryPlanner } from "../../src/batch/query-planner.ts";
import { generateMap } from "../../src/generate/generate-map.ts";
import { createSeededRandom, nextRandomIndex } from "../../src/generate/random.ts";
import { GridGraph } from "../../src/graph/grid-graph.ts";
import { DEFAULT_RULES } from "../../src/graph/movement-rules.ts";
import { createSearchProblem } from "../../src/problem/search-problem.ts";
import { createTestGraph, listOccupiableCells, toCellIndices, validatePath } from "../support/map-fixtures.js";
import { computeExpectedDistances, isClose } from "../support/oracle.js";

export const DEFAULT_MAX_BYTES = 2 ** 32;

/** Returns a single-threaded planner. */
export function createPlanner(graph, options = {}) {
  const { method, shouldIncludePaths = false, maxDistance = Infinity, maxBytes = DEFAULT_MAX_BYTES } = options;
  const template = { ...createSearchProblem(graph, [0], [0]), maxDistance };
  const resources = { maxThreads: 1, maxBytes };
  return new QueryPlanner(template, { method, shouldIncludePaths, resources, reportProgress: () => {} });
}

/** Returns the result of each query. A query is an array of a start cell and a target cell. */
export async function solveQueries(planner, queries) {
  const results = [];
  await planner.solveQueries(Int32Array.from(queries.flat()), (result) => results.push(result));
  return results;
}

export const listCosts = (results) => results.map((result) => result?.cost);

/**
 * Generates a map with `rows` rows, whose costs are 1 to 9 if `isWeighted`. Returns its graph, and seeded generators of
 * open cells and of queries.
 */
export function generateFixture(kind, rows, { isWeighted, ...rules } = {}) {
  const { grid } = generateMap(kind, { rows, cols: rows + 30 }, 1, {});
  const random = createSeededRandom(rows);
  const costs = isWeighted
    ? { table: grid.open.map(() => 1 + nextRandomIndex(random, 9)), minCost: 1, maxCost: 9, areIntegers: true }
    : grid.costs;
  const openCells = [...grid.open.keys()].filter((cell) => grid.open[cell]);
  const pickCell = () => openCells[nextRandomIndex(random, openCells.length)];
  const createQueries = (count) => Array.from({ length: count }, () => [pickCell(), pickCell()]);
  return { graph: new GridGraph({ ...grid, costs }, { ...DEFAULT_RULES, ...rules }), pickCell, createQueries };
}

/** Solves random queries on `generatedFixture` by `method`, and compares their costs and paths with the oracle. */
export async function assertMatchesOracle(method, generatedFixture, random) {
  const fixture = { ...generatedFixture, order: [] };
  const positions = listOccupiableCells(fixture);
  fc.pre(positions.length > 0);
  const graph = createTestGraph(fixture);
  const maxDistance = random.pick([Infinity, Infinity, 12]);
  const shouldIncludePaths = random.chance(0.7);
  const planner = createPlanner(graph, { method, maxDistance, shouldIncludePaths });
  const pickPosition = () => random.pick(positions);
  const starts = Array.from({ length: 8 }, pickPosition);
  const distancesByStart = new Map(starts.map((start) => [start, computeExpectedDistances(fixture, [start])]));

  function assertResult(result, start, target) {
    const label = `${start} to ${target}`;
    const expectedCost = distancesByStart.get(start)[target[0]][target[1]];
    assert.equal(result !== null, expectedCost < maxDistance + 1e-9, label);
    if (!result) return;
    assert(isClose(result.cost, expectedCost), `${label}: the cost is ${result.cost}, expected ${expectedCost}`);
    if (!shouldIncludePaths) return;
    const { cells, cost } = validatePath(fixture, graph, result.path);
    assert(isClose(cost, expectedCost), `${label}: the path costs ${cost}, expected ${expectedCost}`);
    assert.deepEqual([cells[0], cells.at(-1), cells.length - 1], [start, target, result.moves]);
  }

  // A small batch exercises upward searches, a shared target exercises trees, and a large batch exercises hub sweeps.
  const sharedTarget = pickPosition();
  for (const { queryCount, pickTarget } of [
    { queryCount: 5, pickTarget: pickPosition },
    { queryCount: 20, pickTarget: () => sharedTarget },
    { queryCount: 200, pickTarget: pickPosition },
  ]) {
    const positionPairs = Array.from({ length: queryCount }, () => [random.pick(starts), pickTarget()]);
    const queries = positionPairs.map((pair) => toCellIndices(graph, pair));
    const results = await solveQueries(planner, queries);
    for (const [i, [start, target]] of positionPairs.entries()) assertResult(results[i], start, target);
  }
}
