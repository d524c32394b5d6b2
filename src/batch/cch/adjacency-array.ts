/** Weighted arcs, grouped by tail node. The arcs of node n have indices `firstArc[n]` to `firstArc[n + 1] - 1`. */
export interface AdjacencyArray {
  readonly firstArc: Int32Array;
  /** The head node of each arc. */
  readonly heads: Int32Array;
  readonly lengths: Float64Array;
}

/** Builds an AdjacencyArray in node order: call `addArc` for each arc of a node, then `finishNode`. */
export class AdjacencyArrayBuilder implements AdjacencyArray {
  readonly firstArc: Int32Array;
  heads: Int32Array;
  lengths: Float64Array;
  arcCount = 0;
  private nodeCount = 0;

  /** `capacityPerNode` sets the initial capacity only. Capacity that is never written uses no physical memory. */
  constructor(nodeCount: number, capacityPerNode: number) {
    this.firstArc = new Int32Array(nodeCount + 1);
    this.heads = new Int32Array(capacityPerNode * nodeCount + 1);
    this.lengths = new Float64Array(this.heads.length);
  }

  addArc(head: number, length: number): void {
    if (this.arcCount === this.heads.length) this.doubleCapacity();
    this.heads[this.arcCount] = head;
    this.lengths[this.arcCount++] = length;
  }

  finishNode(): void {
    this.firstArc[++this.nodeCount] = this.arcCount;
  }

  /** Returns views of the arcs added so far, without copying them. */
  build(): AdjacencyArray {
    const { firstArc, heads, lengths, arcCount } = this;
    return { firstArc, heads: heads.subarray(0, arcCount), lengths: lengths.subarray(0, arcCount) };
  }

  private doubleCapacity(): void {
    const { heads, lengths } = this;
    this.heads = new Int32Array(2 * heads.length);
    this.lengths = new Float64Array(2 * heads.length);
    this.heads.set(heads);
    this.lengths.set(lengths);
  }
}

/** Returns the transposed graph. The arcs of each node are sorted by ascending head. */
export function reverseArcs({ firstArc, heads, lengths }: AdjacencyArray): AdjacencyArray {
  const nodeCount = firstArc.length - 1;
  const reversed: AdjacencyArray = {
    firstArc: new Int32Array(nodeCount + 1),
    heads: new Int32Array(heads.length),
    lengths: new Float64Array(heads.length),
  };
  for (let arc = 0; arc < heads.length; arc++) reversed.firstArc[heads[arc]]++;
  for (let node = 0; node < nodeCount; node++) reversed.firstArc[node + 1] += reversed.firstArc[node];
  for (let node = nodeCount - 1; node >= 0; node--) {
    for (let arc = firstArc[node]; arc < firstArc[node + 1]; arc++) {
      const reversedArc = --reversed.firstArc[heads[arc]];
      reversed.heads[reversedArc] = node;
      reversed.lengths[reversedArc] = lengths[arc];
    }
  }
  return reversed;
}

/** The graph that a contraction hierarchy is built on. Its nodes are a subset of the cells of a GridGraph. */
export interface BaseGraph {
  /** The cell of each node, in row-major order. */
  readonly cells: Int32Array;
  readonly outgoing: AdjacencyArray;
  /** The transpose of `outgoing`. */
  readonly incoming: AdjacencyArray;
  /** Whether each arc can also be traversed from head to tail, at the same length. */
  readonly isUndirected: boolean;
}
