import type { ContractionHierarchy, QueryBatch } from "./contraction-hierarchy.ts";
import { HubLabels } from "./hub-labels.ts";
import { LANE_COUNT } from "./min-plus.ts";

/** The number of hubs for which one pass computes lower bounds: one group of LANE_COUNT hubs in each lane. */
export const HUB_BLOCK_SIZE = LANE_COUNT * LANE_COUNT;
/** The order in which a block's groups are processed. In sequential order, nearly every group would improve a query. */
const GROUP_ORDER = [3, 6, 1, 4, 7, 0, 5, 2];

/**
 * Solves many queries at once, over the paths whose highest node is on the separator of one domain. The nodes of that
 * separator are the hubs. A node's label holds its upward distances to eight hubs, and is computed from the labels at
 * the heads of its shortcuts. One top-down pass over the ranks therefore labels every endpoint, and the length of a
 * query through a hub is the sum of two label entries.
 *
 * A preliminary pass over each block puts a group of eight hubs in each lane. Its sums are lower bounds, which let most
 * queries skip most groups.
 */
export class HubSweeper {
  /** One instance per direction. `forward` and `backward` are the same instance if the graph is undirected. */
  private readonly directions: HubLabels[];
  private readonly forward: HubLabels;
  private readonly backward: HubLabels;

  constructor(private readonly hierarchy: ContractionHierarchy) {
    this.directions = hierarchy.shortcuts.map((shortcuts) => new HubLabels(shortcuts));
    this.forward = this.directions[0];
    this.backward = this.directions[this.directions.length - 1];
  }

  /**
   * Updates the results in `batch` of the queries in `candidates`. `hubBlocks` holds the first rank of each block of
   * hubs to try, all on the separator of `domain`. `advanceProgress` receives increments, as fractions of one block.
   */
  sweepDomain(
    batch: QueryBatch,
    candidates: Int32Array,
    domain: number,
    hubBlocks: readonly number[],
    advanceProgress: (blockFraction: number) => void,
  ): void {
    const { separatorEnd, domainEnd } = this.hierarchy;
    let queries = filterUnsettled(batch, candidates);
    for (const labels of this.directions) labels.setAccessArcs(batch.accessArcs);
    this.activateEndpoints(batch, queries);
    for (const labels of this.directions) labels.selectRanks(domain, domainEnd[domain]);

    const groupBounds = new Float64Array(LANE_COUNT * queries.length);
    for (const blockStart of hubBlocks) {
      const blockEnd = Math.min(blockStart + HUB_BLOCK_SIZE, separatorEnd[domain]);
      const groupCount = Math.ceil((blockEnd - blockStart) / LANE_COUNT);
      if (groupCount > 1) {
        this.computeLabels(batch, queries, blockStart, blockEnd, LANE_COUNT);
        this.sumLabels(batch, queries, groupBounds);
      }
      for (const group of GROUP_ORDER) {
        if (group >= groupCount) continue;
        const startHub = blockStart + group * LANE_COUNT;
        const endHub = Math.min(startHub + LANE_COUNT, blockEnd);
        const improvable =
          groupCount > 1 ? filterUnsettled(batch, filterImprovable(batch, queries, groupBounds, group)) : queries;
        if (improvable.length > 0) this.computeLabels(batch, improvable, startHub, endHub, 1);
        this.updateResults(batch, improvable, startHub);
        advanceProgress(1 / groupCount);
      }
      queries = filterUnsettled(batch, queries);
    }
    for (const labels of this.directions) labels.clearRanks(domain, domainEnd[domain]);
  }

  /** Makes the endpoints of `queries` the only active ones. */
  private activateEndpoints({ endpoints }: QueryBatch, queries: Int32Array): void {
    const isActiveStart = this.forward.isEndpointActive.fill(0);
    const isActiveTarget = this.backward.isEndpointActive.fill(0);
    for (let i = 0; i < queries.length; i++) {
      isActiveStart[endpoints[2 * queries[i]]] = 1;
      isActiveTarget[endpoints[2 * queries[i] + 1]] = 1;
    }
  }

  /** Labels the endpoints of `queries` for the hubs from `startHub` to `endHub - 1`. */
  private computeLabels(
    batch: QueryBatch,
    queries: Int32Array,
    startHub: number,
    endHub: number,
    hubsPerLane: number,
  ): void {
    this.activateEndpoints(batch, queries);
    for (const labels of this.directions) {
      labels.labelRanks(startHub, endHub, hubsPerLane);
      labels.labelEndpoints();
    }
  }

  /** Sets `sums[lane * queries.length + i]` to the sum of the two endpoint labels of `queries[i]` in that lane. */
  private sumLabels({ endpoints }: QueryBatch, queries: Int32Array, sums: Float64Array): void {
    const startLabels = this.forward.endpointLabels;
    const targetLabels = this.backward.endpointLabels;
    for (let i = 0; i < queries.length; i++) {
      const startOffset = endpoints[2 * queries[i]] * LANE_COUNT;
      const targetOffset = endpoints[2 * queries[i] + 1] * LANE_COUNT;
      for (let lane = 0; lane < LANE_COUNT; lane++) {
        sums[lane * queries.length + i] = startLabels[startOffset + lane] + targetLabels[targetOffset + lane];
      }
    }
  }

  /** Records each shorter path through a hub. The labels must have one hub per lane, beginning with `startHub`. */
  private updateResults({ endpoints, lengths, routes }: QueryBatch, queries: Int32Array, startHub: number): void {
    const { forward, backward } = this;
    for (let i = 0; i < queries.length; i++) {
      const query = queries[i];
      const start = endpoints[2 * query];
      const target = endpoints[2 * query + 1];
      let bestLane = -1;
      for (let lane = 0; lane < LANE_COUNT; lane++) {
        const length =
          forward.endpointLabels[start * LANE_COUNT + lane] + backward.endpointLabels[target * LANE_COUNT + lane];
        if (length >= lengths[query]) continue;
        lengths[query] = length;
        bestLane = lane;
      }
      if (bestLane < 0 || !this.hierarchy.shouldRecordRoutes) continue;
      const hub = startHub + bestLane;
      const upwardRanks = forward.traceToHub(start, hub, bestLane);
      const downwardRanks = backward.traceToHub(target, hub, bestLane).reverse();
      routes[query] = upwardRanks.concat(hub, downwardRanks);
    }
  }
}

/** Returns the `queries` whose length is still above their lower bound. The loop is branch-free. */
export function filterUnsettled(
  { lengths, lowerBounds }: Pick<QueryBatch, "lengths" | "lowerBounds">,
  queries: Int32Array,
): Int32Array {
  const unsettled = new Int32Array(queries.length);
  let count = 0;
  for (let i = 0; i < queries.length; i++) {
    unsettled[count] = queries[i];
    count += +(lowerBounds[queries[i]] < lengths[queries[i]]);
  }
  return unsettled.subarray(0, count);
}

/** Returns the `queries` whose length is above their lower bound for the hubs of `group`. The loop is branch-free. */
function filterImprovable(
  { lengths }: QueryBatch,
  queries: Int32Array,
  groupBounds: Float64Array,
  group: number,
): Int32Array {
  const improvable = new Int32Array(queries.length);
  let count = 0;
  for (let i = 0; i < queries.length; i++) {
    improvable[count] = queries[i];
    count += +(groupBounds[group * queries.length + i] < lengths[queries[i]]);
  }
  return improvable.subarray(0, count);
}
