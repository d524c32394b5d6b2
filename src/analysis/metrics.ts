import type { GridGraph } from "../graph/grid-graph.ts";
import type { Algorithm } from "../search/registry.ts";
import type { SearchResult } from "../search/solve.ts";
import type { RecordingOptions } from "../search/types.ts";
import { countShortestPaths } from "./path-counts.ts";

interface MetricDefinition {
  /** "path" requires a target, "flood" requires an exhaustive search, and null accepts both. */
  readonly scope: "path" | "flood" | null;
  /** Returns the tables that the search must record for `compute`. */
  getRecordingOptions?(algorithm: Algorithm, graph: GridGraph): RecordingOptions;
  compute(result: SearchResult, countStart?: boolean): number | bigint;
}

const DEFINITIONS = {
  moves: { scope: "path", compute: ({ path }, countStart) => (path?.moves.length ?? Infinity) + (countStart ? 1 : 0) },
  cost: { scope: "path", compute: ({ cost }) => cost ?? Infinity },
  visited: { scope: null, compute: ({ visitedCount }) => visitedCount },
  count: { scope: "path", compute: countShortestPaths },
  farthest: {
    scope: "flood",
    getRecordingOptions: ({ guarantee }) => ({ costs: guarantee === "least cost" }),
    compute: findMaxDistance,
  },
  unreached: {
    scope: "flood",
    // With breakable walls, `visitedCount` includes wall cells, so the count needs a per-cell table.
    getRecordingOptions: (_, { enterableMask, occupiableMask }) => ({ order: enterableMask !== occupiableMask }),
    compute: countUnreachedCells,
  },
} satisfies Record<string, MetricDefinition>;

/** The values of --print. */
export type MetricKind = keyof typeof DEFINITIONS;
export const METRICS: Record<MetricKind, MetricDefinition> = DEFINITIONS;

/** Returns the maximum cost of a reached cell if `costs` was recorded, and otherwise `maxDepth`. */
function findMaxDistance({ costs, maxDepth }: SearchResult): number {
  if (!costs) return maxDepth;
  const { values, unreachedValue } = costs;
  let maxCost = 0;
  for (let cell = 0; cell < values.length; cell++) {
    if (values[cell] > maxCost && values[cell] !== unreachedValue) maxCost = values[cell];
  }
  return maxCost;
}

/** Returns the number of occupiable cells that the search did not visit. */
function countUnreachedCells({ problem, visitedCount, order }: SearchResult): number {
  const { occupiableMask } = problem.graph;
  let count = 0;
  for (let cell = 0; cell < occupiableMask.length; cell++) count += order?.[cell] ? 0 : occupiableMask[cell];
  return order ? count : count - visitedCount;
}
