import type { SearchProblem } from "../problem/search-problem.ts";
import { type Algorithm, getAlgorithm } from "../search/registry.ts";
import { runAlgorithm, type SearchResult, solveProblem } from "../search/solve.ts";

/** The measurements of one algorithm on one problem. */
export interface TimingResult {
  readonly result: SearchResult;
  /** Whether the path has the minimum cost; null if no path exists or the problem has no target. */
  readonly isOptimal: boolean | null;
  /** The path cost minus the minimum cost; null if the algorithm found no path. */
  readonly excessCost: number | null;
  /** The median duration of the search, excluding input and output. */
  readonly medianMs: number;
  /** Half the interquartile range of the durations; null for a single run. */
  readonly spreadMs: number | null;
  readonly runCount: number;
}

/** Called between searches with a label for the next search and the completed fraction of the work. */
export type TimingProgressCallback = (label: string, fraction: number) => void;

// The durations and run counts are per algorithm.
const WARM_UP_MS = 80;
const WARM_UP_ROUND_COUNT = 10;
const MIN_BUDGET_MS = 15;
const MAX_BUDGET_MS = 1000;
const MIN_RUN_COUNT = 3;
const DEFAULT_RUN_COUNT = 10;
const MAX_RUN_COUNT = 1000;

/** Below this cell count, noise dominates the durations regardless of warm-up, so the warm-up is shortened. */
const TINY_GRID_CELL_COUNT = 100;

/** The approximate fraction of a long comparison that the warm-up takes. */
const WARM_UP_FRACTION = 0.25;

/**
 * Times each of `algorithms`, all of which must support `problem`. If `runCount` is undefined, each algorithm's run
 * count is derived from its warm-up duration.
 */
export function timeAlgorithms(
  algorithms: readonly Algorithm[],
  problem: SearchProblem,
  runCount: number | undefined,
  onProgress: TimingProgressCallback,
): TimingResult[] {
  const durationsMs = warmUp(algorithms, [problem], (label, fraction) =>
    onProgress(label, WARM_UP_FRACTION * fraction),
  );
  const runCounts = durationsMs.map((durationMs) => runCount ?? chooseRunCount(durationMs));
  return runTimedRounds(algorithms, problem, runCounts, (label, fraction) =>
    onProgress(label, WARM_UP_FRACTION + (1 - WARM_UP_FRACTION) * fraction),
  );
}

/** Yields the timings of `algorithms` for each of `problems`, which share one graph. `runCount` defaults to 1. */
export function* timeAlgorithmsOnProblems(
  algorithms: readonly Algorithm[],
  problems: readonly SearchProblem[],
  runCount: number | undefined,
  onProgress: TimingProgressCallback,
): Generator<TimingResult[]> {
  warmUp(algorithms, problems, (label) => onProgress(label, 0));
  const runCounts = algorithms.map(() => runCount ?? 1);
  for (const [problemIndex, problem] of problems.entries()) {
    const label = `query ${problemIndex + 1} of ${problems.length}`;
    yield runTimedRounds(algorithms, problem, runCounts, (_, fraction) =>
      onProgress(label, (problemIndex + fraction) / problems.length),
    );
  }
}

/** Returns the run count that fits the time budget, for a search that takes `durationMs`. */
function chooseRunCount(durationMs: number): number {
  const cappedDefault = Math.min(DEFAULT_RUN_COUNT, MAX_BUDGET_MS / durationMs);
  const runCount = Math.max(MIN_BUDGET_MS / durationMs, cappedDefault, MIN_RUN_COUNT);
  return Math.floor(Math.min(runCount, MAX_RUN_COUNT));
}

/** Runs `algorithms[i]` `runCounts[i]` times, in round-robin order so that list position does not bias the timings. */
function runTimedRounds(
  algorithms: readonly Algorithm[],
  problem: SearchProblem,
  runCounts: readonly number[],
  onProgress: TimingProgressCallback,
): TimingResult[] {
  const results: SearchResult[] = [];
  const durationsMs = algorithms.map((): number[] => []);
  const totalRunCount = runCounts.reduce((sum, runCount) => sum + runCount);
  let completedRunCount = 0;
  for (let round = 0; completedRunCount < totalRunCount; round++) {
    for (const [index, algorithm] of algorithms.entries()) {
      if (round >= runCounts[index]) continue;
      onProgress(`timing ${algorithm.name}`, completedRunCount / totalRunCount);
      const startTime = performance.now();
      // Only the first run builds a `SearchResult`, which adds one traversal of the path to its duration.
      if (round === 0) results[index] = solveProblem(algorithm, problem);
      else runAlgorithm(algorithm, problem, {});
      durationsMs[index].push(performance.now() - startTime);
      completedRunCount++;
    }
  }

  const leastCost = findLeastCost(results, problem);
  return results.map((result, index) => ({
    result,
    ...compareWithLeastCost(result, leastCost),
    ...summarizeDurations(durationsMs[index]),
  }));
}

function compareWithLeastCost(
  { problem, isFound, cost }: SearchResult,
  leastCost: number | null,
): Pick<TimingResult, "isOptimal" | "excessCost"> {
  if (leastCost === null) return { isOptimal: null, excessCost: null };
  if (!isFound || cost === null) return { isOptimal: false, excessCost: null };
  const isOptimal = cost <= problem.graph.addCostTolerance(leastCost);
  return { isOptimal, excessCost: isOptimal ? 0 : cost - leastCost };
}

function summarizeDurations(durationsMs: readonly number[]): Pick<TimingResult, "medianMs" | "spreadMs" | "runCount"> {
  const sorted = durationsMs.toSorted((a, b) => a - b);
  const interquartileRange = computeQuantile(sorted, 0.75) - computeQuantile(sorted, 0.25);
  return {
    medianMs: computeQuantile(sorted, 0.5),
    spreadMs: sorted.length > 1 ? interquartileRange / 2 : null,
    runCount: sorted.length,
  };
}

/** Returns the `fraction` quantile of the ascending `sortedValues`, with midpoint interpolation. */
function computeQuantile(sortedValues: readonly number[], fraction: number): number {
  const index = (sortedValues.length - 1) * fraction;
  return (sortedValues[Math.floor(index)] + sortedValues[Math.ceil(index)]) / 2;
}

/**
 * Returns the minimum path cost, or null if none of `results` found a path. The reference search ignores
 * `problem.maxDistance`, which limits moves for BFS and cost for the other algorithms.
 */
function findLeastCost(results: readonly SearchResult[], problem: SearchProblem): number | null {
  if (!results.some(({ isFound }) => isFound)) return null;
  const optimalResult = results.find(({ algorithm, isFound }) => isFound && algorithm.guarantee === "least cost");
  return (optimalResult ?? solveProblem(getAlgorithm("astar"), { ...problem, maxDistance: Infinity })).cost;
}

/** Triggers JIT compilation and builds the graph's lazy tables. Returns each algorithm's last duration, in ms. */
function warmUp(
  algorithms: readonly Algorithm[],
  problems: readonly SearchProblem[],
  onProgress: TimingProgressCallback,
): number[] {
  const budgetMs = problems[0].graph.cellCount < TINY_GRID_CELL_COUNT ? WARM_UP_MS / 4 : WARM_UP_MS;
  const elapsedMs = algorithms.map(() => 0);
  const lastDurationsMs = algorithms.map(() => 0);
  const runCounts = algorithms.map(() => 0);
  // V8 compiles on a background thread. Interleaving the algorithms gives each compilation time to finish.
  for (let round = 1; round <= WARM_UP_ROUND_COUNT; round++) {
    const targetMs = (budgetMs * round) / WARM_UP_ROUND_COUNT;
    for (const [index, algorithm] of algorithms.entries()) {
      if (runCounts[index] === 0) onProgress(`warming up ${algorithm.name}`, index / algorithms.length);
      while (elapsedMs[index] < targetMs) {
        const startTime = performance.now();
        runAlgorithm(algorithm, problems[runCounts[index] % problems.length], {});
        lastDurationsMs[index] = performance.now() - startTime;
        elapsedMs[index] += lastDurationsMs[index];
        runCounts[index]++;
      }
    }
  }
  return lastDurationsMs;
}

/** The aggregated measurements of one algorithm over many problems. */
export class TimingSummary {
  queryCount = 0;
  solvedCount = 0;
  optimalCount = 0;
  visitedCount = 0;
  totalMs = 0;
  /** The excess cost and the least cost, each summed over the solved problems. */
  readonly costTotals = { excess: 0, least: 0 };
  /** The excess cost and the least cost of the problem with the greatest excess cost. */
  worstCase = { excess: 0, least: 0 };

  constructor(readonly algorithmName: string) {}

  add({ result, isOptimal, excessCost, medianMs }: TimingResult): void {
    this.queryCount++;
    this.visitedCount += result.visitedCount;
    this.totalMs += medianMs;
    if (excessCost === null) return;
    const leastCost = (result.cost as number) - excessCost;
    this.solvedCount++;
    if (isOptimal) this.optimalCount++;
    this.costTotals.excess += excessCost;
    this.costTotals.least += leastCost;
    if (excessCost > this.worstCase.excess) this.worstCase = { excess: excessCost, least: leastCost };
  }
}
