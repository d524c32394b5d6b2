import { expect, test } from "vitest";
import { getAlgorithm } from "../../../src/search/registry.ts";
import { runAlgorithm } from "../../../src/search/solve.ts";
import { releaseTree } from "../../../src/search/tree/tree-pool.ts";
import { createTestProblem } from "../../support/map-fixtures.js";

test.each([
  ["integer", [1, 2, 3]],
  ["fractional", [1, 1.5, 2.25]],
])("an exhaustive search over %s costs reuses a released tree", (_, cellCosts) => {
  const costs = Array.from({ length: 9 }, (_, row) =>
    Array.from({ length: 9 }, (_, col) => cellCosts[(row * col) % 3]),
  );
  const { problem } = createTestProblem({ costs }, [0]);
  const buildTree = () => runAlgorithm(getAlgorithm("dijkstra"), problem, { tree: true }).tree;
  const firstTree = buildTree();
  releaseTree(firstTree);
  expect(buildTree()).toBe(firstTree);
});
