/** The predecessor of a right node that is adjacent to the root of an alternating path. */
const ROOT = -1;

/**
 * Returns a minimum vertex cover of a bipartite graph. `edges` maps each left node to its right neighbors. Nodes are
 * nonnegative integers.
 *
 * By König's theorem, the cover has one endpoint of each edge of a maximum matching: the right endpoint if an
 * alternating path reaches it from an unmatched left node, and otherwise the left endpoint.
 */
export function findMinimumVertexCover(edges: ReadonlyMap<number, readonly number[]>): number[] {
  /** Maps each matched right node to its left node. */
  const matching = new Map<number, number>();
  /** Maps each right node that an alternating path has reached to the previous right node on that path, or ROOT. */
  const predecessors = new Map<number, number>();

  /** Searches breadth-first for an augmenting path from the unmatched left node `root`, and applies it. */
  function augmentMatching(root: number): void {
    const queue = [ROOT];
    const getLeftNode = (right: number): number => matching.get(right) ?? root;
    for (const previous of queue) {
      for (const right of edges.get(getLeftNode(previous)) as number[]) {
        if (predecessors.has(right)) continue;
        predecessors.set(right, previous);
        queue.push(right);
        if (matching.has(right)) continue;
        for (let node = right; node !== ROOT; node = predecessors.get(node) as number) {
          matching.set(node, getLeftNode(predecessors.get(node) as number));
        }
        // Only a failed search leaves its nodes marked: no later augmenting path can pass through them.
        for (const node of queue) predecessors.delete(node);
        return;
      }
    }
  }

  for (const left of edges.keys()) augmentMatching(left);
  return Array.from(matching, ([right, left]) => (predecessors.has(right) ? right : left));
}
