import type { GridGraph } from "../../graph/grid-graph.ts";
import type { AdjacencyArray, BaseGraph } from "./adjacency-array.ts";
import { createBisector } from "./bisection.ts";
import { createRange } from "./index-arrays.ts";
import { findMinimumVertexCover } from "./vertex-cover.ts";

/** A domain of at most this many nodes is not bisected: all its nodes form its separator. */
const MAX_LEAF_SIZE = 10;
/** Progress is reported after each range of more than this many nodes. */
const PROGRESS_THRESHOLD = 1000;
const UNRANKED = 2 ** 30;

/**
 * The tree of a nested dissection (George, 1973), which defines the node order.
 *
 * - A domain is a connected set of nodes.
 * - Its separator is a subset whose removal splits the rest into smaller domains, its children in the tree.
 * - Its boundary is the set of adjacent nodes outside it, so every path that leaves the domain crosses the boundary.
 *   All boundary nodes belong to separators of its ancestors.
 * - Its front is the union of its boundary and its separator.
 *
 * Rank 0 is the highest node. Each domain is a contiguous range of ranks, and is identified by its first rank:
 *
 *     domain          separatorEnd[domain]        domainEnd[domain]
 *     | its separator | a child   | another child |
 */
export interface EliminationTree {
  readonly separatorEnd: Int32Array;
  readonly domainEnd: Int32Array;
}

export interface NestedDissection extends EliminationTree {
  readonly nodeByRank: Int32Array;
  readonly rankByNode: Int32Array;
  /**
   * A domain's boundary is the `boundarySize[domain]` ranks from index `boundaryOffset[domain]`, highest node
   * first.
   */
  readonly boundaries: readonly number[];
  readonly boundaryOffset: Int32Array;
  readonly boundarySize: Int32Array;
}

/**
 * Orders the nodes of `baseGraph`, using their positions in `graph`. `reportProgress` receives the completed
 * fraction.
 */
export function computeNestedDissection(
  graph: GridGraph,
  baseGraph: BaseGraph,
  reportProgress: (fraction: number) => void,
): NestedDissection {
  const nodeCount = baseGraph.cells.length;
  const sideByNode = new Uint8Array(nodeCount);
  const bisectNodes = createBisector(graph, baseGraph.cells, sideByNode);
  const nodeByRank = createRange(nodeCount);
  const rankByNode = new Int32Array(nodeCount).fill(UNRANKED);
  const separatorEnd = new Int32Array(nodeCount);
  const domainEnd = new Int32Array(nodeCount);
  const boundaries: number[] = [];
  const boundaryOffset = new Int32Array(nodeCount);
  const boundarySize = new Int32Array(nodeCount);

  /** A copy of the range of `nodeByRank` that the flood fills are overwriting. */
  const pendingNodes = new Int32Array(nodeCount);
  /** Per node, the `fillId` of the last flood fill that visited it. */
  const lastFillId = new Int32Array(nodeCount);
  const currentBoundary = new Int32Array(nodeCount);
  let currentBoundarySize = 0;
  let fillId = 0;

  /** Groups the nodes in a range of `nodeByRank` into domains, and dissects each domain recursively. */
  function dissectRange(startRank: number, endRank: number): void {
    const previousFillId = fillId;
    for (let i = startRank; i < endRank; i++) pendingNodes[i] = nodeByRank[i];
    for (let i = startRank, domain = startRank; domain < endRank; i++) {
      if (lastFillId[pendingNodes[i]] <= previousFillId) domain = collectDomain(domain, pendingNodes[i]);
    }
    for (let domain = startRank; domain < endRank; domain = domainEnd[domain]) {
      rankSeparator(domain);
      dissectRange(separatorEnd[domain], domainEnd[domain]);
    }
    if (endRank - startRank > PROGRESS_THRESHOLD) reportProgress(endRank / nodeCount);
  }

  /**
   * Flood-fills the unranked nodes from `seedNode`, records them and their boundary as `domain`, and returns
   * its end.
   */
  function collectDomain(domain: number, seedNode: number): number {
    lastFillId[seedNode] = ++fillId;
    nodeByRank[domain] = seedNode;
    currentBoundarySize = 0;
    let endRank = domain + 1;
    for (let i = domain; i < endRank; i++) {
      endRank = visitNeighbors(baseGraph.outgoing, nodeByRank[i], endRank);
      endRank = visitNeighbors(baseGraph.incoming, nodeByRank[i], endRank);
    }
    boundaryOffset[domain] = boundaries.length;
    boundarySize[domain] = currentBoundarySize;
    for (const rank of currentBoundary.subarray(0, currentBoundarySize).sort()) boundaries.push(rank);
    domainEnd[domain] = endRank;
    return endRank;
  }

  /**
   * Appends each unvisited neighbor of `node` to the current domain, which ends at `endRank`, or to the boundary if
   * the neighbor is ranked. Returns the new end of the domain.
   */
  function visitNeighbors({ firstArc, heads }: AdjacencyArray, node: number, endRank: number): number {
    let nextRank = endRank;
    for (let arc = firstArc[node]; arc < firstArc[node + 1]; arc++) {
      const head = heads[arc];
      if (lastFillId[head] === fillId) continue;
      lastFillId[head] = fillId;
      if (rankByNode[head] === UNRANKED) nodeByRank[nextRank++] = head;
      else currentBoundary[currentBoundarySize++] = rankByNode[head];
    }
    return nextRank;
  }

  /** Adds the arcs from `node`, on side 0, to unranked nodes on side 1. */
  function addCutEdges({ firstArc, heads }: AdjacencyArray, node: number, cutEdges: Map<number, number[]>): void {
    for (let arc = firstArc[node]; arc < firstArc[node + 1]; arc++) {
      const head = heads[arc];
      if (sideByNode[head] === 0 || rankByNode[head] !== UNRANKED) continue;
      if (!cutEdges.has(node)) cutEdges.set(node, []);
      cutEdges.get(node)?.push(head);
    }
  }

  /**
   * Bisects `members`, the nodes of `domain`, and moves the separator to the start of that array. The separator is a
   * minimum vertex cover of the edges between the two sides. Returns its size.
   */
  function selectSeparator(domain: number, members: Int32Array): number {
    const cutCoordinates = bisectNodes(members);
    const cutEdges = new Map<number, number[]>();
    for (let i = 0; i < members.length; i++) {
      if (sideByNode[members[i]] === 1) continue;
      addCutEdges(baseGraph.outgoing, members[i], cutEdges);
      addCutEdges(baseGraph.incoming, members[i], cutEdges);
    }
    // This provisional rank only marks the node as part of the separator.
    for (const node of findMinimumVertexCover(cutEdges)) rankByNode[node] = domain;

    let separatorSize = 0;
    for (let i = 0; i < members.length; i++) {
      const node = members[i];
      if (rankByNode[node] === UNRANKED) continue;
      members[i] = members[separatorSize];
      members[separatorSize++] = node;
    }
    // Hub sweeps are faster when nodes with consecutive ranks are close together on the grid.
    members.subarray(0, separatorSize).sort((a, b) => cutCoordinates[a] - cutCoordinates[b]);
    return separatorSize;
  }

  /** Chooses the separator of `domain`, and assigns the final ranks of its nodes. */
  function rankSeparator(domain: number): void {
    const members = nodeByRank.subarray(domain, domainEnd[domain]);
    const separatorSize = members.length > MAX_LEAF_SIZE ? selectSeparator(domain, members) : members.length;
    for (let i = 0; i < separatorSize; i++) rankByNode[members[i]] = domain + i;
    separatorEnd[domain] = domain + separatorSize;
  }

  dissectRange(0, nodeCount);
  return { separatorEnd, domainEnd, nodeByRank, rankByNode, boundaries, boundaryOffset, boundarySize };
}
