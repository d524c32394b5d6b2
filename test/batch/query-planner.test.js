import { describe, expect, test } from "vitest";
import { START_SIDE, TARGET_SIDE } from "../../src/batch/direct-query-solver.ts";
import { createFixtureArbitrary, forAll, randomArbitrary } from "../support/map-fixtures.js";
import { assertMatchesOracle, createPlanner, generateFixture, listCosts, solveQueries } from "./query-fixtures.js";

async function countIndexedQueries(graph, queries, options) {
  const planner = createPlanner(graph, options);
  await solveQueries(planner, queries);
  return planner.queryCounts.index;
}

test("the default method matches the oracle under any rules", () =>
  forAll([createFixtureArbitrary(9, false), randomArbitrary], 200, (fixture, random) =>
    assertMatchesOracle(undefined, fixture, random),
  ));

describe("the index", () => {
  const { graph, pickCell, createQueries } = generateFixture("noise", 150, { isWeighted: true });

  test("is built for many long queries", async () => {
    expect(await countIndexedQueries(graph, createQueries(5000))).toBeGreaterThan(4500);
  });

  test("is not built for a few queries", async () => {
    expect(await countIndexedQueries(graph, createQueries(10))).toBe(0);
  });

  test("is not built for many short queries", async () => {
    const queries = Array.from({ length: 5000 }, () => {
      const start = pickCell();
      const hasRightNeighbor = graph.occupiableMask[start + 1] && (start + 1) % graph.cols !== 0;
      return [start, hasRightNeighbor ? start + 1 : start];
    });
    expect(await countIndexedQueries(graph, queries)).toBe(0);
  });
});

describe.each([1e5, 2.5e6])("an index that needs more than %d bytes", (maxBytes) => {
  const { graph, createQueries } = generateFixture("noise", 60, { isWeighted: true });
  const queries = createQueries(2000);

  test("is abandoned by default", async () => {
    expect(await countIndexedQueries(graph, queries, { maxBytes })).toBe(0);
  });

  test("is an error if it is forced", async () => {
    await expect(countIndexedQueries(graph, queries, { maxBytes, method: "index" })).rejects.toThrow(/memory/);
  });
});

test.each([
  ["start", START_SIDE],
  ["target", TARGET_SIDE],
])("queries with the same %s share a tree, in one batch or in separate ones", async (_, side) => {
  const { graph, pickCell } = generateFixture("cave", 100, { turnCost: 1 });
  const sharedCells = [pickCell(), pickCell(), pickCell()];
  const queries = Array.from({ length: 150 }, (_, i) =>
    side === START_SIDE ? [sharedCells[i % 3], pickCell()] : [pickCell(), sharedCells[i % 3]],
  );
  const expectedCosts = listCosts(await solveQueries(createPlanner(graph, { method: "astar" }), queries));

  const batchPlanner = createPlanner(graph);
  expect(listCosts(await solveQueries(batchPlanner, queries))).toEqual(expectedCosts);
  expect(batchPlanner.queryCounts.search).toBeLessThan(10);

  const incrementalPlanner = createPlanner(graph);
  for (let i = 0; i < queries.length; i += 3) {
    expect(listCosts(await solveQueries(incrementalPlanner, [queries[i]]))).toEqual([expectedCosts[i]]);
  }
  expect(incrementalPlanner.queryCounts.search).toBeLessThan(20);
});
