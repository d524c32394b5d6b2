import type { AdjacencyArray } from "./adjacency-array.ts";
import { LANE_COUNT, relaxGroup } from "./min-plus.ts";

/**
 * The labels of a hub sweep in one direction. A label has LANE_COUNT entries: the upward distance from a rank or an
 * endpoint to the nearest hub of each lane.
 */
export class HubLabels {
  /** Per endpoint, 1 if it is to be labeled. */
  isEndpointActive = new Uint8Array(0);
  /** A view of the endpoints' part of `labels`. */
  endpointLabels = new Float64Array(0);
  /** One label per rank, then one per endpoint. The labels of ranks outside the current domain are all Infinity. */
  private labels = new Float64Array(0);
  private accessArcs: AdjacencyArray;
  private readonly rankCount: number;
  /** The ranks that need labels, lowest node first. */
  private readonly selectedRanks: Int32Array;
  private selectedCount = 0;
  private readonly isRankSelected: Uint8Array;

  constructor(private readonly shortcuts: AdjacencyArray) {
    // A placeholder until `setAccessArcs` is called.
    this.accessArcs = shortcuts;
    this.rankCount = shortcuts.firstArc.length - 1;
    this.selectedRanks = new Int32Array(this.rankCount);
    this.isRankSelected = new Uint8Array(this.rankCount);
  }

  /** Sets the endpoints of the next sweep, and grows the tables if they are too small. */
  setAccessArcs(accessArcs: AdjacencyArray): void {
    const endpointCount = accessArcs.firstArc.length - 1;
    this.accessArcs = accessArcs;
    if (endpointCount <= this.isEndpointActive.length) return;
    this.isEndpointActive = new Uint8Array(endpointCount);
    this.labels = new Float64Array((this.rankCount + endpointCount) * LANE_COUNT);
    this.endpointLabels = this.labels.subarray(this.rankCount * LANE_COUNT);
    this.clearRanks(0, this.rankCount);
  }

  clearRanks(startRank: number, endRank: number): void {
    this.labels.fill(Infinity, startRank * LANE_COUNT, endRank * LANE_COUNT);
  }

  /** Selects the ranks from `startRank` to `endRank - 1` that an upward path from an active endpoint reaches. */
  selectRanks(startRank: number, endRank: number): void {
    const { isEndpointActive, isRankSelected, selectedRanks } = this;
    isRankSelected.fill(0, startRank, endRank);
    for (let endpoint = 0; endpoint < isEndpointActive.length; endpoint++) {
      if (isEndpointActive[endpoint] === 1) markHeads(this.accessArcs, endpoint, isRankSelected);
    }
    this.selectedCount = 0;
    for (let rank = endRank - 1; rank >= startRank; rank--) {
      if (isRankSelected[rank] === 0) continue;
      selectedRanks[this.selectedCount++] = rank;
      markHeads(this.shortcuts, rank, isRankSelected);
    }
  }

  /** Labels the selected ranks, highest node first, for the hubs from `startHub` to `endHub - 1`. */
  labelRanks(startHub: number, endHub: number, hubsPerLane: number): void {
    const { labels, selectedRanks } = this;
    const { firstArc, heads, lengths } = this.shortcuts;
    for (let i = this.selectedCount - 1; i >= 0; i--) {
      const rank = selectedRanks[i];
      relaxGroup(labels, rank, true, heads, lengths, firstArc[rank], firstArc[rank + 1], 0);
      if (rank < endHub && rank >= startHub) {
        labels[rank * LANE_COUNT + Math.floor((rank - startHub) / hubsPerLane)] = 0;
      }
    }
  }

  /** Labels the active endpoints. Call `labelRanks` first. */
  labelEndpoints(): void {
    const { labels, isEndpointActive, rankCount } = this;
    const { firstArc, heads, lengths } = this.accessArcs;
    for (let endpoint = 0; endpoint < isEndpointActive.length; endpoint++) {
      if (isEndpointActive[endpoint] === 1) {
        relaxGroup(labels, rankCount + endpoint, true, heads, lengths, firstArc[endpoint], firstArc[endpoint + 1], 0);
      }
    }
  }

  /** Returns the ranks on a shortest upward path from `endpoint` to `hub`, the only hub of `lane`, excluding `hub`. */
  traceToHub(endpoint: number, hub: number, lane: number): number[] {
    const route = [];
    let rank = this.findNextRank(this.accessArcs, endpoint, this.rankCount + endpoint, lane);
    while (rank !== hub) {
      route.push(rank);
      rank = this.findNextRank(this.shortcuts, rank, rank, lane);
    }
    return route;
  }

  /** Returns the head of the first arc of `tail` that attains the distance in `lane` of the label at `labelIndex`. */
  private findNextRank(arcs: AdjacencyArray, tail: number, labelIndex: number, lane: number): number {
    const { firstArc, heads, lengths } = arcs;
    const { labels } = this;
    let arc = firstArc[tail];
    while (lengths[arc] + labels[heads[arc] * LANE_COUNT + lane] > labels[labelIndex * LANE_COUNT + lane]) arc++;
    return heads[arc];
  }
}

/** Sets `flags[head]` to 1 for each arc of `tail`. */
function markHeads({ firstArc, heads }: AdjacencyArray, tail: number, flags: Uint8Array): void {
  for (let arc = firstArc[tail], endArc = firstArc[tail + 1]; arc < endArc; arc++) flags[heads[arc]] = 1;
}
