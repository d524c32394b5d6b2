import type { GridGraph } from "../../graph/grid-graph.ts";
import { createQueryResult, type QueryResult, type ResultCallback } from "../query-result.ts";
import { findMoveBetween } from "./cell-graph.ts";
import type { BatchResults, ContractionHierarchy } from "./contraction-hierarchy.ts";
import type { IntegerMetric } from "./integer-metric.ts";
import { QueryRunner, type QueryTask } from "./query-runner.ts";
import { ShortcutUnpacker } from "./shortcut-unpacker.ts";
import { expandWaypoints } from "./subgoal-graph.ts";
import type { WorkerPool } from "./worker-pool.ts";

/** Queries are solved in chunks of approximately this many access arcs at most, which bounds memory use. */
const MAX_ACCESS_ARCS_PER_CHUNK = 2 ** 23;

/** An additional n threads recover their startup time once the estimated work exceeds n^2 times this amount. */
const WORK_PER_THREAD = 2e7;

/** The result of `buildIndexInStages`. */
export interface CchIndexData {
  readonly graph: GridGraph;
  readonly metric: IntegerMetric;
  readonly hierarchy: ContractionHierarchy;
  readonly shouldIncludePaths: boolean;
  /** The estimated number of access arcs per cell. */
  readonly meanAccessArcCount: number;
  readonly maxFrontSize: number;
}

/** Solves least-cost queries with a customizable contraction hierarchy (CCH). */
export class CchIndex {
  private readonly runner: QueryRunner;
  private readonly unpacker: ShortcutUnpacker | null;

  constructor(
    private readonly data: CchIndexData,
    private readonly workerPool: WorkerPool,
  ) {
    const { graph, hierarchy } = data;
    this.runner = new QueryRunner(hierarchy);
    this.unpacker = hierarchy.shouldRecordRoutes ? new ShortcutUnpacker(graph, hierarchy) : null;
  }

  /**
   * Returns the number of threads that `queryCount` queries can use profitably. It is 1 if paths are requested,
   * because the choice among equal-cost paths depends on the thread count.
   */
  estimateThreadCount(queryCount: number): number {
    const { shouldIncludePaths, meanAccessArcCount, maxFrontSize, hierarchy } = this.data;
    if (shouldIncludePaths) return 1;
    const work = queryCount * maxFrontSize * (hierarchy.subgoals ? 1 + meanAccessArcCount / 30 : 3);
    return 1 + Math.floor(Math.sqrt(work / WORK_PER_THREAD));
  }

  /**
   * Calls `onResult` once per query, in order. `pairs` holds each query's start cell followed by its target cell.
   * `threadCount` includes the calling thread. `reportProgress` receives the completed fraction.
   */
  async solveQueries(
    pairs: Int32Array,
    threadCount: number,
    onResult: ResultCallback,
    reportProgress: (fraction: number) => void,
  ): Promise<void> {
    this.workerPool.startWorkers(threadCount - 1);
    const chunkLength = 2 * Math.ceil(MAX_ACCESS_ARCS_PER_CHUNK / (2 * this.data.meanAccessArcCount + 1));
    for (let offset = 0; offset < pairs.length; offset += chunkLength) {
      const chunk = pairs.slice(offset, offset + chunkLength);
      const { lengths, routes } = await this.solveChunk(chunk, threadCount, (fraction) =>
        reportProgress((offset + fraction * chunk.length) / pairs.length),
      );
      for (let i = 0; i < lengths.length; i++) {
        if (lengths[i] === Infinity) onResult(null);
        else onResult(this.createResult(chunk[2 * i], chunk[2 * i + 1], lengths[i], routes[i]));
      }
    }
  }

  /** The calling thread runs the first task, and any task whose worker fails. */
  private async solveChunk(
    pairs: Int32Array,
    threadCount: number,
    reportProgress: (fraction: number) => void,
  ): Promise<BatchResults> {
    const { hierarchy } = this.data;
    const queryCount = pairs.length / 2;
    // With subgoals, most of the work is per endpoint, so the threads divide the queries. Otherwise they divide the
    // hubs.
    const getFirstQuery = (thread: number): number =>
      hierarchy.subgoals ? Math.floor((queryCount * thread) / threadCount) : 0;
    const tasks = Array.from({ length: threadCount }, (_, thread): QueryTask => {
      if (!hierarchy.subgoals) return { pairs, partIndex: thread, partCount: threadCount };
      return {
        pairs: pairs.slice(2 * getFirstQuery(thread), 2 * getFirstQuery(thread + 1)),
        partIndex: 0,
        partCount: 1,
      };
    });
    const workerResults = tasks.map((task, thread) =>
      thread > 0 ? this.workerPool.runTask(thread - 1, hierarchy, task) : null,
    );

    const merged: BatchResults = {
      lengths: new Float64Array(queryCount).fill(Infinity),
      routes: new Array(queryCount),
    };
    for (const [thread, task] of tasks.entries()) {
      const results = (await workerResults[thread]) ?? this.runner.runTask(task, reportProgress);
      mergeResults(merged, getFirstQuery(thread), results);
    }
    return merged;
  }

  /** `route` is undefined if routes are not recorded, or if the path passes through no subgoal. */
  private createResult(
    start: number,
    target: number,
    length: number,
    route: readonly number[] | undefined,
  ): QueryResult {
    const { graph, metric, hierarchy, shouldIncludePaths } = this.data;
    const summary = metric.decodeLength?.(length, start, target);
    const unpacker = this.unpacker as ShortcutUnpacker;
    if (!shouldIncludePaths) return summary ?? unpacker.summarizeRoute(route as number[]);

    const cells = route ? unpacker.unpackCells(route) : [];
    if (hierarchy.subgoals && summary) {
      const moves = expandWaypoints(hierarchy.subgoals, graph, [start, ...cells, target], summary.moves);
      return { ...summary, path: { start, moves } };
    }
    const moves = new Uint8Array(cells.length - 1);
    for (let i = 0; i < moves.length; i++) moves[i] = findMoveBetween(graph, cells[i], cells[i + 1]);
    return createQueryResult(graph, { start, moves });
  }
}

/** Copies each result that is shorter than the one in `merged`. Result i belongs to query `firstQuery + i`. */
function mergeResults(merged: BatchResults, firstQuery: number, { lengths, routes }: BatchResults): void {
  for (let i = 0; i < lengths.length; i++) {
    if (lengths[i] >= merged.lengths[firstQuery + i]) continue;
    merged.lengths[firstQuery + i] = lengths[i];
    if (routes.length > 0) merged.routes[firstQuery + i] = routes[i];
  }
}
