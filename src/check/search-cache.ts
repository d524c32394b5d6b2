// The searches that checking needs, cached so that any number of answers to one request share them.
// Callers must not modify the returned values.

import { MATRICES } from "../analysis/matrices.ts";
import { METRICS, type MetricKind } from "../analysis/metrics.ts";
import type { OutputMatrix } from "../analysis/output-matrix.ts";
import { computeRequestedMatrix, runSearchRequest, type SearchRequest } from "../analysis/search-request.ts";
import { buildDagToTarget, buildDagWithin } from "../analysis/shortest-paths.ts";
import type { SearchResult } from "../search/solve.ts";
import type { ShortestPathDag } from "../search/tree/shortest-path-dag.ts";

/** Caches the return value of `compute` for as long as its argument is referenced. */
export function memoize<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>();
  return (key) => {
    if (!cache.has(key)) cache.set(key, compute(key));
    return cache.get(key) as Value;
  };
}

export const getSearchResult = memoize((request: SearchRequest): SearchResult => runSearchRequest(request));

/** Returns the matrix that the command prints. `steps` and `cost` run their own search, because they modify its tables. */
export const getOutputMatrix = memoize((request: SearchRequest): OutputMatrix => {
  const { show } = request;
  if (show === "steps" || show === "cost") return computeRequestedMatrix(request).matrix;
  return MATRICES[show].compute(getSearchResult(request), request);
});

/** Returns the number that the command prints. `request.print` must be set. */
export const getExpectedMetric = memoize((request: SearchRequest): number | bigint =>
  METRICS[request.print as MetricKind].compute(getSearchResult(request), request.countStart),
);

export const getDagToTarget = memoize(buildDagToTarget);

/** Returns the shortest-path DAG to every reachable cell, ignoring --within. */
export const getFullDag = memoize((result: SearchResult): ShortestPathDag => buildDagWithin(result, Infinity));

/** Returns the shortest-path DAG to every cell that --within allows. */
export const getDagInRange = memoize((result: SearchResult): ShortestPathDag => {
  const { maxDistance } = result.problem;
  return maxDistance === Infinity ? getFullDag(result) : buildDagWithin(result, maxDistance);
});
