import type { StateSpace } from "../../graph/state/state-space.ts";
import { ObjectPool } from "../../util/object-pool.ts";
import { AugmentedSearchTree } from "./augmented-search-tree.ts";
import type { ParentTable } from "./parent-table.ts";
import { SearchTree } from "./search-tree.ts";

const treePool = new ObjectPool((space: StateSpace) =>
  space.isCellOnly ? new SearchTree(space) : new AugmentedSearchTree(space),
);

/** Returns an empty tree for `space`, in which the cells `targets` are marked as targets. */
export function acquireTree(space: StateSpace, targets: Int32Array = new Int32Array(0)): SearchTree {
  return treePool.acquire(space).reset(targets);
}

/** Makes `tree` available to later searches. The caller must not use it afterwards. */
export function releaseTree(tree: ParentTable): void {
  if (tree instanceof SearchTree && tree.isWorthReusing()) treePool.release(tree.space, tree);
}
