import { expect, test } from "vitest";
import { getStateSpace } from "../../src/graph/state/graph-state-spaces.ts";
import { acquireTree, releaseTree } from "../../src/search/tree/tree-pool.ts";
import { createTestGraph } from "../support/map-fixtures.js";

test("a tree is reused unless its states are sparse", () => {
  const costs = Array.from({ length: 9 }, () => Array(30).fill(1));
  const visit = Array.from({ length: 16 }, (_, index) => [0, index + 1]);
  const space = getStateSpace(createTestGraph({ costs, visit }));
  const tree = acquireTree(space);
  tree.addStart(0);
  releaseTree(tree);
  expect(acquireTree(space)).toBe(tree);
  tree.addStart(0);
  tree.addStart(269);
  releaseTree(tree);
  // `not.toBe` would compare the two large trees element by element.
  expect(acquireTree(space) === tree).toBe(false);
});
