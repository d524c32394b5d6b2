import fc from "fast-check";
import { expect, test } from "vitest";
import { MAP_KIND_DEFAULTS } from "../../../src/generate/map-kinds.ts";
import { createFixtureArbitrary, createTestGraph, forAll, randomArbitrary } from "../../support/map-fixtures.js";
import { assertMatchesOracle, createPlanner, generateFixture, listCosts, solveQueries } from "../query-fixtures.js";

const uniformFixtureArbitrary = fc.oneof(...[6, 20, 50].map((maxSide) => createFixtureArbitrary(maxSide, true)));
const turnFreeFixtureArbitrary = fc
  .oneof(...[4, 9, 24].map((maxSide) => createFixtureArbitrary(maxSide, false)))
  .map((fixture) => ({ ...fixture, turnCost: 0, facing: null }));

test.each([
  ["with uniform costs and standard moves", uniformFixtureArbitrary, 150],
  ["under any rules except turn costs", turnFreeFixtureArbitrary, 300],
])("the index matches the oracle %s", (_, arbitrary, runCount) =>
  forAll([arbitrary, randomArbitrary], runCount, (fixture, random) => assertMatchesOracle("index", fixture, random)),
);

const LARGE_MAP_CASES = Object.keys(MAP_KIND_DEFAULTS).flatMap((kind) =>
  [{}, { diagonal: true }, { isWeighted: true, diagonal: true }].map((options) => [kind, options]),
);

test.each(LARGE_MAP_CASES)(
  "the index returns exactly the costs of A* on a large %s map with %j",
  async (kind, options) => {
    const { graph, createQueries } = generateFixture(kind, 150, options);
    const queries = createQueries(1500);
    const indexResults = await solveQueries(createPlanner(graph, { method: "index" }), queries);
    const searchResults = await solveQueries(createPlanner(graph, { method: "astar" }), queries.slice(0, 150));
    expect(listCosts(indexResults.slice(0, 150))).toEqual(listCosts(searchResults));

    // A move count that is computed without the path must equal the number of moves in the path.
    const pathResults = await solveQueries(
      createPlanner(graph, { method: "index", shouldIncludePaths: true }),
      queries,
    );
    expect(indexResults.map((result) => result?.moves)).toEqual(pathResults.map((result) => result?.path.moves.length));
  },
);

test("the index returns the fewest moves over zero-cost cells", async () => {
  const costs = Array.from({ length: 9 }, (_, row) => Array(9).fill(row < 8 ? 0 : 1));
  const planner = createPlanner(createTestGraph({ costs, diagonal: true }), { method: "index" });
  expect(await solveQueries(planner, [[0, 5 * 9 + 7]])).toMatchObject([{ moves: 7, cost: 0 }]);
});
