import type { SearchProblem } from "../problem/search-problem.ts";
import { runAstar } from "./algorithms/astar.ts";
import { runBfs } from "./algorithms/bfs.ts";
import { runBidirectionalBfs } from "./algorithms/bibfs.ts";
import { runDfs } from "./algorithms/dfs.ts";
import { runDijkstra } from "./algorithms/dijkstra.ts";
import { runGreedy } from "./algorithms/greedy.ts";
import { runJps } from "./algorithms/jps.ts";
import type { SearchFeature } from "./features.ts";
import { tryBfsKernel, tryCostRasterKernel, tryDijkstraKernel } from "./kernels/select-kernel.ts";
import type { RawSearchResult, RecordingOptions, SearchFunction } from "./types.ts";

/** A search algorithm and its capabilities. */
export interface Algorithm {
  readonly name: string;
  readonly title: string;
  readonly guarantee: "some path" | "fewest moves" | "least cost";
  /** The data structure that holds the discovered cells until they are expanded. */
  readonly frontierKind: "stack" | "queue" | "priority queue";
  /** The reference implementation. */
  readonly search: SearchFunction;
  /** Whether the algorithm computes heuristic values, which a figure can show. */
  readonly usesHeuristic?: true;
  /** An optimized implementation with the same result as `search`. It returns null if it does not apply. */
  readonly kernel?: (problem: SearchProblem, options: RecordingOptions) => RawSearchResult | null;
  readonly supportedFeatures: readonly SearchFeature[];
  /** Whether the algorithm expands cells in order of distance, and so visits every cell nearer than the target. */
  readonly expandsInDistanceOrder?: true;
  /** Whether the algorithm advances one move at a time, and expands each cell at its shortest distance. */
  readonly hasExactDistances?: true;
  /** The matrix that is printed by default. If set, the search is also exhaustive when there is no target. */
  readonly defaultMatrix?: "steps" | "cost";
}

const BASIC_FEATURES: SearchFeature[] = ["diagonal", "agentSize", "radius"];
// An algorithm that does not minimize cost supports costs by reporting the true cost of its path.
const COST_FEATURES: SearchFeature[] = ["cellCosts", "stepCost", "turnCost", "facing"];
const MOVEMENT_FEATURES: SearchFeature[] = [
  ...BASIC_FEATURES,
  ...COST_FEATURES,
  "moves",
  "corners",
  "order",
  "wrap",
  "climb",
  "oneWay",
  "thinWalls",
];
const STATE_FEATURES: SearchFeature[] = ["breaks", "straight", "slide", "visit", "keys", "portals"];
const SHORTEST_PATH_FEATURES: SearchFeature[] = [
  ...MOVEMENT_FEATURES,
  ...STATE_FEATURES,
  "maxDistance",
  "nearest",
  "costMatrix",
];
const LEAST_COST_FEATURES: SearchFeature[] = [...SHORTEST_PATH_FEATURES, "nonUniformCostMatrix", "shortestPathMatrix"];
const FLOOD_FILL_FEATURES: SearchFeature[] = ["exhaustiveSearch", "unreachedCount"];
const DISTANCE_MAP_FEATURES: SearchFeature[] = [
  ...FLOOD_FILL_FEATURES,
  "pathCountMatrix",
  "pathCount",
  "sourceMatrix",
  "flowField",
  "farthestDistance",
];

export const ALGORITHMS: readonly Algorithm[] = [
  {
    name: "dfs",
    title: "depth-first search",
    guarantee: "some path",
    frontierKind: "stack",
    search: runDfs,
    supportedFeatures: [...MOVEMENT_FEATURES, ...FLOOD_FILL_FEATURES, "revisitStart"],
  },
  {
    name: "bfs",
    title: "breadth-first search",
    guarantee: "fewest moves",
    frontierKind: "queue",
    search: runBfs,
    kernel: tryBfsKernel,
    supportedFeatures: [...SHORTEST_PATH_FEATURES, ...DISTANCE_MAP_FEATURES],
    expandsInDistanceOrder: true,
    hasExactDistances: true,
    defaultMatrix: "steps",
  },
  {
    name: "bibfs",
    title: "bidirectional BFS",
    guarantee: "fewest moves",
    frontierKind: "queue",
    search: runBidirectionalBfs,
    supportedFeatures: MOVEMENT_FEATURES,
  },
  {
    name: "dijkstra",
    title: "Dijkstra's algorithm",
    guarantee: "least cost",
    frontierKind: "priority queue",
    search: runDijkstra,
    kernel: tryDijkstraKernel,
    supportedFeatures: [...LEAST_COST_FEATURES, ...DISTANCE_MAP_FEATURES],
    expandsInDistanceOrder: true,
    hasExactDistances: true,
    defaultMatrix: "cost",
  },
  {
    name: "astar",
    title: "A* search",
    guarantee: "least cost",
    frontierKind: "priority queue",
    search: runAstar,
    usesHeuristic: true,
    kernel: tryCostRasterKernel,
    supportedFeatures: LEAST_COST_FEATURES,
    hasExactDistances: true,
  },
  {
    name: "greedy",
    title: "greedy best-first search",
    guarantee: "some path",
    frontierKind: "priority queue",
    search: runGreedy,
    usesHeuristic: true,
    supportedFeatures: MOVEMENT_FEATURES,
  },
  {
    name: "jps",
    title: "jump point search",
    guarantee: "least cost",
    frontierKind: "priority queue",
    search: runJps,
    usesHeuristic: true,
    supportedFeatures: BASIC_FEATURES,
  },
];

export function getAlgorithm(name: string): Algorithm {
  const match = ALGORITHMS.find((algorithm) => algorithm.name === name);
  if (!match) throw new Error(`no algorithm is named ${name}`);
  return match;
}
