import { type AdjacencyArray, AdjacencyArrayBuilder } from "./adjacency-array.ts";
import type { BatchResults, ContractionHierarchy, QueryBatch } from "./contraction-hierarchy.ts";
import { filterUnsettled, HUB_BLOCK_SIZE, HubSweeper } from "./hub-sweeper.ts";
import { createRange, gatherValues, listNonzeroCells } from "./index-arrays.ts";
import { addAccessArcs, computeUnobstructedLength, hasDirectPath, type SubgoalTables } from "./subgoal-graph.ts";
import { UpwardSearch } from "./upward-search.ts";

// A range of n ranks is swept if it has more than MIN_SWEEP_QUERIES + n / RANKS_PER_QUERY queries. Otherwise each
// of its queries gets an upward search.
const MIN_SWEEP_QUERIES = 16;
const RANKS_PER_QUERY = 100;

/** One of `partCount` parts of the work on some queries. A query's result is the shortest over all the parts. */
export interface QueryTask {
  /** Each query's start cell followed by its target cell. */
  readonly pairs: Int32Array;
  readonly partIndex: number;
  readonly partCount: number;
}

/** The arguments of one call to `HubSweeper.sweepDomain`. */
interface PlannedSweep {
  readonly domain: number;
  readonly queries: Int32Array;
  readonly hubBlocks: number[];
}

/** Finds shortest paths in a hierarchy. It holds scratch memory, so each thread needs its own instance. */
export class QueryRunner {
  private readonly upwardSearch: UpwardSearch;
  private readonly sweeper: HubSweeper;
  /** Valid only for the endpoints of the current batch. */
  private readonly endpointByCell: Int32Array;

  constructor(private readonly hierarchy: ContractionHierarchy) {
    this.upwardSearch = new UpwardSearch(hierarchy);
    this.sweeper = new HubSweeper(hierarchy);
    this.endpointByCell = new Int32Array(hierarchy.rankByCell.length);
  }

  /** `reportProgress` receives the completed fraction. */
  runTask(task: QueryTask, reportProgress: (fraction: number) => void = () => {}): BatchResults {
    const { domainEnd } = this.hierarchy;
    const { batch, unsettledQueries } = this.createBatch(task.pairs);
    const sweeps = this.dispatchQueries(batch, unsettledQueries, task);

    let totalWork = 0;
    for (const { domain, hubBlocks } of sweeps) totalWork += hubBlocks.length * (domainEnd[domain] - domain);
    let completedWork = 0;
    for (const { domain, queries, hubBlocks } of sweeps) {
      this.sweeper.sweepDomain(batch, queries, domain, hubBlocks, (blockFraction) => {
        completedWork += blockFraction * (domainEnd[domain] - domain);
        reportProgress(completedWork / totalWork);
      });
    }
    return { lengths: batch.lengths, routes: batch.routes };
  }

  /**
   * Distributes `unsettledQueries` over the elimination tree: the highest node of a path is on the separator of a
   * domain to which both endpoints have access arcs. Runs the upward searches for ranges with few queries, and returns
   * the sweeps for the rest, children first. Searches and hub blocks are assigned to the task's parts round-robin.
   */
  private dispatchQueries(batch: QueryBatch, unsettledQueries: Int32Array, task: QueryTask): PlannedSweep[] {
    const { separatorEnd, domainEnd } = this.hierarchy;
    const sweeps: PlannedSweep[] = [];
    let workItemCount = 0;
    const claimNextWorkItem = (): boolean => workItemCount++ % task.partCount === task.partIndex;

    // The range consists of zero or more sibling domains.
    const dispatchRange = (candidates: Int32Array, startRank: number, endRank: number): void => {
      if (startRank === endRank) return;
      const queries = filterByRankRange(batch, candidates, startRank, endRank);
      if (queries.length <= MIN_SWEEP_QUERIES + (endRank - startRank) / RANKS_PER_QUERY) {
        for (const query of queries) {
          if (claimNextWorkItem()) this.upwardSearch.searchRange(batch, query, startRank, endRank);
        }
      } else if (domainEnd[startRank] === endRank) {
        dispatchRange(queries, separatorEnd[startRank], endRank);
        const hubBlocks = listHubBlocks(startRank, separatorEnd[startRank]).filter(claimNextWorkItem);
        if (hubBlocks.length > 0) sweeps.push({ domain: startRank, queries, hubBlocks });
      } else {
        let splitRank = domainEnd[startRank];
        while (2 * splitRank < startRank + endRank && domainEnd[splitRank] < endRank) splitRank = domainEnd[splitRank];
        dispatchRange(queries, startRank, splitRank);
        dispatchRange(queries, splitRank, endRank);
      }
    };
    dispatchRange(unsettledQueries, 0, domainEnd.length);
    return sweeps;
  }

  /** `unsettledQueries` lists the queries that need the hierarchy. Only those have valid endpoints in `batch`. */
  private createBatch(pairs: Int32Array): { batch: QueryBatch; unsettledQueries: Int32Array } {
    const { subgoals, shouldRecordRoutes } = this.hierarchy;
    const queryCount = pairs.length / 2;
    const lowerBounds = new Float64Array(queryCount);
    const lengths = new Float64Array(queryCount).fill(Infinity);
    if (subgoals) solveDirectQueries(subgoals, pairs, lowerBounds, lengths);
    const unsettledQueries = filterUnsettled({ lowerBounds, lengths }, createRange(queryCount));
    const accessArcs = this.buildAccessArcs(this.listDistinctCells(pairs, unsettledQueries));
    const batch: QueryBatch = {
      lowerBounds,
      endpoints: gatherValues(this.endpointByCell, pairs),
      accessArcs,
      accessRankRanges: computeAccessRankRanges(accessArcs),
      lengths,
      routes: new Array(shouldRecordRoutes ? queryCount : 0),
    };
    return { batch, unsettledQueries };
  }

  /**
   * Returns the distinct start and target cells of `queries`. A long list is in row-major order: neighboring cells have
   * similar access arcs, which improves locality and branch prediction.
   */
  private listDistinctCells(pairs: Int32Array, queries: Int32Array): Int32Array {
    const cellCount = this.endpointByCell.length;
    if (queries.length < cellCount / 512) {
      return Int32Array.from(new Set([...queries].flatMap((query) => [pairs[2 * query], pairs[2 * query + 1]])));
    }
    const isEndpoint = new Uint8Array(cellCount);
    for (let i = 0; i < queries.length; i++) {
      isEndpoint[pairs[2 * queries[i]]] = 1;
      isEndpoint[pairs[2 * queries[i] + 1]] = 1;
    }
    return listNonzeroCells(isEndpoint);
  }

  /** Numbers `cells` as endpoints in `endpointByCell`, and returns their access arcs. */
  private buildAccessArcs(cells: Int32Array): AdjacencyArray {
    const { subgoals, rankByCell } = this.hierarchy;
    const builder = new AdjacencyArrayBuilder(cells.length, subgoals ? 64 : 1);
    for (let endpoint = 0; endpoint < cells.length; endpoint++) {
      this.endpointByCell[cells[endpoint]] = endpoint;
      if (subgoals) addAccessArcs(subgoals, cells[endpoint], rankByCell, builder);
      else builder.addArc(rankByCell[cells[endpoint]], 0);
      builder.finishNode();
    }
    return builder.build();
  }
}

function computeAccessRankRanges({ firstArc, heads }: AdjacencyArray): Int32Array {
  const endpointCount = firstArc.length - 1;
  const ranges = new Int32Array(2 * endpointCount);
  for (let endpoint = 0; endpoint < endpointCount; endpoint++) {
    let minRank = 2 ** 30;
    let maxRank = -1;
    for (let arc = firstArc[endpoint]; arc < firstArc[endpoint + 1]; arc++) {
      minRank = Math.min(minRank, heads[arc]);
      maxRank = Math.max(maxRank, heads[arc]);
    }
    ranges[2 * endpoint] = minRank;
    ranges[2 * endpoint + 1] = maxRank;
  }
  return ranges;
}

/** Fills `lowerBounds` for all queries, and `lengths` for those whose shortest path needs no subgoal. */
function solveDirectQueries(
  subgoals: SubgoalTables,
  pairs: Int32Array,
  lowerBounds: Float64Array,
  lengths: Float64Array,
): void {
  for (let query = 0; query < lowerBounds.length; query++) {
    lowerBounds[query] = computeUnobstructedLength(subgoals, pairs[2 * query], pairs[2 * query + 1]);
    if (hasDirectPath(subgoals, pairs[2 * query], pairs[2 * query + 1])) lengths[query] = lowerBounds[query];
  }
}

/** Returns the `candidates` whose endpoints both have an access arc to a rank from `startRank` to `endRank - 1`. */
function filterByRankRange(batch: QueryBatch, candidates: Int32Array, startRank: number, endRank: number): Int32Array {
  const { endpoints } = batch;
  const queries = new Int32Array(candidates.length);
  let count = 0;
  for (let i = 0; i < candidates.length; i++) {
    const query = candidates[i];
    if (
      hasAccessInRange(batch, endpoints[2 * query], startRank, endRank) &&
      hasAccessInRange(batch, endpoints[2 * query + 1], startRank, endRank)
    ) {
      queries[count++] = query;
    }
  }
  return queries.subarray(0, count);
}

function hasAccessInRange(batch: QueryBatch, endpoint: number, startRank: number, endRank: number): boolean {
  const { accessArcs, accessRankRanges } = batch;
  const minRank = accessRankRanges[2 * endpoint];
  const maxRank = accessRankRanges[2 * endpoint + 1];
  if (maxRank < startRank || minRank >= endRank) return false;
  if (maxRank < endRank || minRank >= startRank) return true;
  const { firstArc, heads } = accessArcs;
  for (let arc = firstArc[endpoint]; arc < firstArc[endpoint + 1]; arc++) {
    if (heads[arc] >= startRank && heads[arc] < endRank) return true;
  }
  return false;
}

/**
 * Returns the first rank of each hub block of the separator from `startRank` to `endRank - 1`. The blocks are ordered
 * from the center outward, because most paths cross a separator near its center.
 */
function listHubBlocks(startRank: number, endRank: number): number[] {
  const blockCount = Math.ceil((endRank - startRank) / HUB_BLOCK_SIZE);
  const blockStarts = Array.from({ length: blockCount }, (_, i) => startRank + i * HUB_BLOCK_SIZE);
  const computeCenterDistance = (blockStart: number): number =>
    Math.abs(2 * blockStart + HUB_BLOCK_SIZE - startRank - endRank);
  return blockStarts.sort((a, b) => computeCenterDistance(a) - computeCenterDistance(b));
}
