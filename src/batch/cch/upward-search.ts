import FlatQueue from "flatqueue";
import type { AdjacencyArray } from "./adjacency-array.ts";
import type { ContractionHierarchy, QueryBatch } from "./contraction-hierarchy.ts";

const FORWARD = 0;
const BACKWARD = 1;
const NO_RANK = -1;

/** Solves one query at a time by a bidirectional search over upward shortcuts, which expands the lowest node first. */
export class UpwardSearch {
  private readonly queue = new FlatQueue<number>();
  /** Per direction and rank, the tentative length. Every entry is Infinity between searches. */
  private readonly distances: Float64Array[];
  /** Per direction and rank, the previous rank, or NO_RANK for the head of an access arc. */
  private readonly parents: Int32Array[];

  constructor(private readonly hierarchy: ContractionHierarchy) {
    const nodeCount = hierarchy.domainEnd.length;
    this.distances = [FORWARD, BACKWARD].map(() => new Float64Array(nodeCount).fill(Infinity));
    this.parents = [FORWARD, BACKWARD].map(() => new Int32Array(nodeCount));
  }

  /** Updates the result of `query` in `batch` if a shorter path uses only ranks from `startRank` to `endRank - 1`. */
  searchRange(batch: QueryBatch, query: number, startRank: number, endRank: number): void {
    const { endpoints, accessArcs, lengths, routes } = batch;
    const { queue } = this;
    const { shortcuts, shouldRecordRoutes } = this.hierarchy;
    const forward = this.distances[FORWARD];
    const backward = this.distances[BACKWARD];
    let meetingRank = NO_RANK;
    this.relaxArcs(FORWARD, accessArcs, endpoints[2 * query], NO_RANK, startRank, endRank);
    this.relaxArcs(BACKWARD, accessArcs, endpoints[2 * query + 1], NO_RANK, startRank, endRank);
    while (queue.length > 0) {
      const rank = queue.pop() as number;
      if (forward[rank] + backward[rank] < lengths[query]) {
        lengths[query] = forward[rank] + backward[rank];
        meetingRank = rank;
      }
      if (forward[rank] < lengths[query]) this.relaxArcs(FORWARD, shortcuts[0], rank, rank, startRank, endRank);
      if (backward[rank] < lengths[query]) {
        this.relaxArcs(BACKWARD, shortcuts[shortcuts.length - 1], rank, rank, startRank, endRank);
      }
      forward[rank] = Infinity;
      backward[rank] = Infinity;
    }
    if (meetingRank !== NO_RANK && shouldRecordRoutes) routes[query] = this.traceRoute(meetingRank);
  }

  private traceRoute(meetingRank: number): number[] {
    const forwardParents = this.parents[FORWARD];
    const backwardParents = this.parents[BACKWARD];
    const route = [];
    for (let rank = meetingRank; rank !== NO_RANK; rank = forwardParents[rank]) route.push(rank);
    route.reverse();
    for (let rank = backwardParents[meetingRank]; rank !== NO_RANK; rank = backwardParents[rank]) route.push(rank);
    return route;
  }

  /** Relaxes the arcs of `tail` whose heads are in the rank range. `tailRank` is NO_RANK if `tail` is an endpoint. */
  private relaxArcs(
    direction: number,
    arcs: AdjacencyArray,
    tail: number,
    tailRank: number,
    startRank: number,
    endRank: number,
  ): void {
    const { firstArc, heads, lengths } = arcs;
    const distances = this.distances[direction];
    const oppositeDistances = this.distances[1 - direction];
    const parents = this.parents[direction];
    const tailDistance = tailRank < 0 ? 0 : distances[tailRank];
    for (let arc = firstArc[tail], endArc = firstArc[tail + 1]; arc < endArc; arc++) {
      const head = heads[arc];
      const distance = tailDistance + lengths[arc];
      if (distance >= distances[head] || head < startRank || head >= endRank) continue;
      if (distances[head] === Infinity && oppositeDistances[head] === Infinity) this.queue.push(head, -head);
      distances[head] = distance;
      parents[head] = tailRank;
    }
  }
}
