import { type AdjacencyArray, AdjacencyArrayBuilder, type BaseGraph } from "./adjacency-array.ts";
import { LANE_COUNT, relaxGroup } from "./min-plus.ts";
import type { NestedDissection } from "./nested-dissection.ts";

/** Progress is reported after each domain whose front has more than this many nodes. */
const PROGRESS_THRESHOLD = 40;

/** The time and memory that `computeShortcuts` needs per direction, as predicted from the front sizes. */
export interface CustomizationWorkload {
  /** The number of length additions in the bottom-up pass. */
  additionCount: number;
  /** The number of matrix entries that the bottom-up pass saves for the top-down pass. */
  savedEntryCount: number;
  /** The peak size of the frontal matrix stack, which holds the matrices of one domain and its ancestors. */
  stackEntryCount: number;
  maxFrontSize: number;
}

/** Rounds `size` up to a multiple of LANE_COUNT. */
const padToLanes = (size: number): number => Math.ceil(size / LANE_COUNT) * LANE_COUNT;

/** Estimates the number of additions needed to eliminate the separator from a front. */
const countAdditions = (boundarySize: number, frontSize: number): number =>
  (frontSize * frontSize * frontSize - boundarySize * boundarySize * boundarySize) / 6;

export function computeWorkload({ separatorEnd, domainEnd, boundarySize }: NestedDissection): CustomizationWorkload {
  const workload = { additionCount: 0, savedEntryCount: 0, stackEntryCount: 0, maxFrontSize: 0 };
  const addDomains = (startRank: number, endRank: number, stackSize: number): void => {
    workload.stackEntryCount = Math.max(workload.stackEntryCount, stackSize);
    for (let domain = startRank; domain < endRank; domain = domainEnd[domain]) {
      const boundaryCount = boundarySize[domain];
      const frontSize = boundaryCount + separatorEnd[domain] - domain;
      workload.additionCount += countAdditions(boundaryCount, frontSize);
      workload.savedEntryCount += ((frontSize - boundaryCount) * (frontSize + boundaryCount - 1)) / 2;
      workload.maxFrontSize = Math.max(workload.maxFrontSize, frontSize);
      addDomains(separatorEnd[domain], domainEnd[domain], stackSize + frontSize * padToLanes(frontSize));
    }
  };
  addDomains(0, domainEnd.length, 0);
  return workload;
}

/**
 * Computes the shortcuts of a customizable contraction hierarchy (Dibbelt, Strasser and Wagner, 2016). A shortcut
 * connects a node to a higher node if every shortest path between the two has only lower nodes in its interior. Any
 * two nodes then have a shortest path that consists of upward shortcuts followed by downward shortcuts.
 *
 * Each domain has a frontal matrix per direction: a square matrix of lengths over its front, boundary nodes first. Row
 * i holds the lengths from node i in direction 0 (forward), and to node i in direction 1 (backward). The matrix is
 * stored above its parent's on a stack. In the inner functions, `base` is its offset in that stack, and `stride` is its
 * padded row length.
 *
 * Returns the shortcuts of each direction, indexed by rank; an undirected graph has only direction 0.
 * `reportProgress` receives the completed fraction.
 */
export function computeShortcuts(
  baseGraph: BaseGraph,
  dissection: NestedDissection,
  workload: CustomizationWorkload,
  reportProgress: (fraction: number) => void,
): AdjacencyArray[] {
  const { separatorEnd, domainEnd, nodeByRank, rankByNode, boundaries, boundaryOffset, boundarySize } = dissection;
  const nodeCount = nodeByRank.length;
  const lastDirection = baseGraph.isUndirected ? 0 : 1;
  const createPerDirection = <T>(create: () => T): T[] => Array.from({ length: lastDirection + 1 }, create);

  const matrixStacks = createPerDirection(() => new Float64Array(workload.stackEntryCount));
  /** The separator rows of every domain after the bottom-up pass, left of the diagonal only. */
  const savedRows = createPerDirection(() => new Float64Array(workload.savedEntryCount));
  const savedOffset = new Int32Array(nodeCount);
  const shortcuts = createPerDirection(() => new AdjacencyArrayBuilder(nodeCount, 32));
  /** Valid for the front that was last passed to `indexFront`. */
  const frontIndexByRank = new Int32Array(nodeCount);
  /** A scratch list of indices into one front. */
  const frontIndices = new Int32Array(workload.maxFrontSize);
  /** The input of `relaxRow`: the first lane group of each source row, and the length to add to that row. */
  const sourceGroups = new Int32Array(workload.maxFrontSize);
  const sourceLengths = new Float64Array(workload.maxFrontSize);
  let savedCount = 0;
  let additionCount = 0;

  const getFrontSize = (domain: number): number => boundarySize[domain] + separatorEnd[domain] - domain;

  function advanceProgress(domain: number): void {
    additionCount += countAdditions(boundarySize[domain], getFrontSize(domain));
    if (getFrontSize(domain) > PROGRESS_THRESHOLD) reportProgress(additionCount / workload.additionCount / 2);
  }

  /** Fills `frontIndexByRank` for the front of `domain`. */
  function indexFront(domain: number): void {
    for (let i = 0; i < boundarySize[domain]; i++) frontIndexByRank[boundaries[boundaryOffset[domain] + i]] = i;
    for (let rank = domain; rank < separatorEnd[domain]; rank++) {
      frontIndexByRank[rank] = boundarySize[domain] + rank - domain;
    }
  }

  /** Fills `frontIndices` with the index of each boundary node of `child` in the front of `parent`. */
  function indexChildBoundary(child: number, parent: number): void {
    indexFront(parent);
    for (let i = 0; i < boundarySize[child]; i++) {
      frontIndices[i] = frontIndexByRank[boundaries[boundaryOffset[child] + i]];
    }
  }

  /** Relaxes the first `entryCount` entries of the row at `rowOffset` through the first `sourceCount` source rows. */
  function relaxRow(stack: Float64Array, rowOffset: number, entryCount: number, sourceCount: number): void {
    for (let group = 0; group * LANE_COUNT < entryCount; group++) {
      relaxGroup(stack, (rowOffset >> 3) + group, false, sourceGroups, sourceLengths, 0, sourceCount, group);
    }
  }

  /** Sets each entry left of the diagonal to the shortest length through lower nodes, children first. */
  function runBottomUpPass(domain: number, base: number): void {
    const stride = padToLanes(getFrontSize(domain));
    const childBase = base + getFrontSize(domain) * stride;
    for (let direction = 0; direction <= lastDirection; direction++) {
      matrixStacks[direction].fill(Infinity, base, childBase);
    }
    indexFront(domain);
    assembleArcs(baseGraph.outgoing, matrixStacks[0], domain, base, stride);
    assembleArcs(baseGraph.incoming, matrixStacks[lastDirection], domain, base, stride);
    for (let child = separatorEnd[domain]; child < domainEnd[domain]; child = domainEnd[child]) {
      runBottomUpPass(child, childBase);
      indexChildBoundary(child, domain);
      for (let direction = 0; direction <= lastDirection; direction++) {
        assembleChild(matrixStacks[direction], child, childBase, base, stride);
      }
    }
    eliminateSeparator(domain, base, stride);
    savedOffset[domain] = savedCount;
    for (let direction = 0; direction <= lastDirection; direction++) {
      saveSeparatorRows(matrixStacks[direction], savedRows[direction], domain, base, stride);
    }
    advanceProgress(domain);
  }

  /** Merges into the matrix the base graph's arcs from the separator of `domain` to higher nodes. */
  function assembleArcs(
    { firstArc, heads, lengths }: AdjacencyArray,
    stack: Float64Array,
    domain: number,
    base: number,
    stride: number,
  ): void {
    for (let rank = domain; rank < separatorEnd[domain]; rank++) {
      for (let arc = firstArc[nodeByRank[rank]]; arc < firstArc[nodeByRank[rank] + 1]; arc++) {
        if (rankByNode[heads[arc]] >= rank) continue;
        const offset = base + frontIndexByRank[rank] * stride + frontIndexByRank[rankByNode[heads[arc]]];
        if (lengths[arc] < stack[offset]) stack[offset] = lengths[arc];
      }
    }
  }

  /** Merges into the parent's matrix the lengths through `child` between its boundary nodes. */
  function assembleChild(stack: Float64Array, child: number, childBase: number, base: number, stride: number): void {
    const childStride = padToLanes(getFrontSize(child));
    for (let i = 1; i < boundarySize[child]; i++) {
      const childRow = childBase + i * childStride;
      const parentRow = base + frontIndices[i] * stride;
      for (let j = 0; j < i; j++) {
        if (stack[childRow + j] < stack[parentRow + frontIndices[j]]) {
          stack[parentRow + frontIndices[j]] = stack[childRow + j];
        }
      }
    }
  }

  /** Gaussian elimination in the (min, +) semiring: relaxes each row through the lower separator nodes. */
  function eliminateSeparator(domain: number, base: number, stride: number): void {
    const frontSize = getFrontSize(domain);
    for (let i = frontSize - 2; i > 0; i--) {
      for (let direction = 0; direction <= lastDirection; direction++) {
        const oppositeStack = matrixStacks[lastDirection - direction];
        let sourceCount = 0;
        for (let pivot = Math.max(i + 1, boundarySize[domain]); pivot < frontSize; pivot++) {
          sourceGroups[sourceCount] = (base + pivot * stride) >> 3;
          sourceLengths[sourceCount] = oppositeStack[base + pivot * stride + i];
          if (sourceLengths[sourceCount] < Infinity) sourceCount++;
        }
        if (sourceCount > 0) relaxRow(matrixStacks[direction], base + i * stride, i, sourceCount);
      }
    }
  }

  function saveSeparatorRows(
    stack: Float64Array,
    destination: Float64Array,
    domain: number,
    base: number,
    stride: number,
  ): void {
    let offset = savedOffset[domain];
    for (let i = boundarySize[domain], frontSize = getFrontSize(domain); i < frontSize; i++) {
      for (let j = 0; j < i; j++) destination[offset++] = stack[base + i * stride + j];
    }
    savedCount = offset;
  }

  /**
   * Sets every entry to the shortest length in the whole graph, and emits the shortcuts of the separator, parents
   * first. The entries between boundary nodes must already be final.
   */
  function runTopDownPass(domain: number, base: number): void {
    const frontSize = getFrontSize(domain);
    const stride = padToLanes(frontSize);
    let savedRow = savedOffset[domain];
    for (let i = boundarySize[domain]; i < frontSize; i++) {
      for (let direction = 0; direction <= lastDirection; direction++) {
        selectShortcuts(direction, domain, i, savedRow, base, stride);
      }
      for (let direction = 0; direction <= lastDirection; direction++) {
        transposeRow(matrixStacks[direction], matrixStacks[lastDirection - direction], i, base, stride);
      }
      savedRow += i;
    }
    advanceProgress(domain);
    const childBase = base + frontSize * stride;
    for (let child = separatorEnd[domain]; child < domainEnd[domain]; child = domainEnd[child]) {
      indexChildBoundary(child, domain);
      for (let direction = 0; direction <= lastDirection; direction++) {
        copyBoundaryToChild(matrixStacks[direction], child, childBase, base, stride);
      }
      runTopDownPass(child, childBase);
    }
  }

  /**
   * Emits the shortcuts of front node `i`, and computes its final row. The candidates are the finite entries of the
   * saved row at offset `savedRow`. Each round takes the shortest candidate as a shortcut, and discards the candidates
   * that are no shorter than a path through that shortcut.
   */
  function selectShortcuts(
    direction: number,
    domain: number,
    i: number,
    savedRow: number,
    base: number,
    stride: number,
  ): void {
    const stack = matrixStacks[direction];
    const saved = savedRows[direction];
    const boundaryCount = boundarySize[domain];
    let candidateCount = 0;
    let bestIndex = 0;
    let sourceCount = 0;
    for (let j = 0; j < i; j++) {
      stack[base + i * stride + j] = Infinity;
      if (saved[savedRow + j] < Infinity) frontIndices[candidateCount++] = j;
      if (saved[savedRow + j] < saved[savedRow + bestIndex]) bestIndex = j;
    }
    while (candidateCount > 0) {
      const length = saved[savedRow + bestIndex];
      const headRow = base + bestIndex * stride;
      const headRank =
        bestIndex < boundaryCount ? boundaries[boundaryOffset[domain] + bestIndex] : domain + bestIndex - boundaryCount;
      shortcuts[direction].addArc(headRank, length);
      sourceGroups[sourceCount] = headRow >> 3;
      sourceLengths[sourceCount++] = length;
      let keptCount = 0;
      for (let k = 0, minLength = Infinity; k < candidateCount; k++) {
        const j = frontIndices[k];
        const candidateLength = saved[savedRow + j];
        if (candidateLength >= length + stack[headRow + j]) continue;
        frontIndices[keptCount++] = j;
        if (candidateLength >= minLength) continue;
        minLength = candidateLength;
        bestIndex = j;
      }
      candidateCount = keptCount;
    }
    shortcuts[direction].finishNode();
    relaxRow(stack, base + i * stride, i, sourceCount);
  }

  /** Copies row `i` of one direction to column `i` of the opposite direction, and sets the diagonal entry to 0. */
  function transposeRow(
    stack: Float64Array,
    oppositeStack: Float64Array,
    i: number,
    base: number,
    stride: number,
  ): void {
    stack[base + i * stride + i] = 0;
    for (let j = 0; j < i; j++) oppositeStack[base + j * stride + i] = stack[base + i * stride + j];
  }

  function copyBoundaryToChild(
    stack: Float64Array,
    child: number,
    childBase: number,
    base: number,
    stride: number,
  ): void {
    const childStride = padToLanes(getFrontSize(child));
    for (let i = 0, boundaryCount = boundarySize[child]; i < boundaryCount; i++) {
      for (let j = 0; j < boundaryCount; j++) {
        stack[childBase + i * childStride + j] = stack[base + frontIndices[i] * stride + frontIndices[j]];
      }
    }
  }

  for (let domain = 0; domain < nodeCount; domain = domainEnd[domain]) {
    runBottomUpPass(domain, 0);
    runTopDownPass(domain, 0);
  }
  return shortcuts.map((builder) => builder.build());
}
