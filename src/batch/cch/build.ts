import type { GridGraph } from "../../graph/grid-graph.ts";
import { getStateSpace } from "../../graph/state/graph-state-spaces.ts";
import { type GraphFeature, listGraphFeatures } from "../../search/features.ts";
import type { CchIndexData } from "./cch-index.ts";
import { buildCellGraph } from "./cell-graph.ts";
import type { ContractionHierarchy } from "./contraction-hierarchy.ts";
import { computeShortcuts, computeWorkload } from "./customization.ts";
import { gatherValues, invertCellList } from "./index-arrays.ts";
import { createIntegerMetric, hasUniformPositiveCosts, MAX_INDEXED_CELLS } from "./integer-metric.ts";
import { computeNestedDissection } from "./nested-dissection.ts";
import { buildSubgoalGraph, computeSubgoalTables, estimateAccessArcCount, MAX_SUBGOAL_SIDE } from "./subgoal-graph.ts";

/** Large fronts also slow down the first queries, so `perAddition` includes that time. */
const ESTIMATED_MICROSECONDS = { fixed: 80000, perCell: 0.06, perArc: 1.5, perAddition: 0.004 };
/** `perEntry` covers a frontal matrix entry and the shortcuts that result from it. */
const ESTIMATED_BYTES = { perCell: 48, perNode: 400, perEntry: 24 };
/** A denser subgoal graph is discarded, and the cell graph is used instead. */
const MAX_SUBGOAL_ARCS_PER_CELL = 8;

/** The features that a subgoal graph supports. It depends only on which cells the agent can occupy. */
const SUBGOAL_FEATURES: readonly GraphFeature[] = ["diagonal", "agentSize", "radius"];

/** The features that can add state besides the cell, or portal moves. */
const STATE_SPACE_FEATURES: readonly GraphFeature[] = [
  "turnCost",
  "breaks",
  "straight",
  "slide",
  "keys",
  "visit",
  "portals",
];

const OUT_OF_MEMORY_REASON = "would not fit in memory";

/** Returns a feature of `graph` that the index does not support, or undefined. */
export function findUnsupportedIndexFeature(graph: GridGraph): GraphFeature | undefined {
  const features = listGraphFeatures(graph);
  if (getStateSpace(graph).isCellOnly) return features.find((feature) => feature === "order");
  return features.find((feature) => STATE_SPACE_FEATURES.includes(feature));
}

/** Returns the size limit that `graph` exceeds, as a phrase that follows "the index", or null. */
export function findIndexSizeViolation(graph: GridGraph): string | null {
  return graph.cellCount > MAX_INDEXED_CELLS ? `takes at most ${MAX_INDEXED_CELLS} cells` : null;
}

function supportsSubgoals(graph: GridGraph): boolean {
  return (
    hasUniformPositiveCosts(graph) &&
    listGraphFeatures(graph).every((feature) => SUBGOAL_FEATURES.includes(feature)) &&
    Math.max(graph.rows, graph.cols) <= MAX_SUBGOAL_SIDE
  );
}

/**
 * Builds the index in three stages: base graph, node order, and customization. Before each stage it yields the
 * estimated remaining build time in microseconds, so that the caller can postpone or abandon the build.
 *
 * Returns the data for a CchIndex, or the reason for failure as a phrase that follows "the index". The build fails if
 * its estimated memory use exceeds `maxBytes`. `reportProgress` receives the completed fraction.
 */
export function* buildIndexInStages(
  graph: GridGraph,
  shouldIncludePaths: boolean,
  maxBytes: number,
  reportProgress: (fraction: number) => void,
): Generator<number, CchIndexData | string> {
  const { cellCount } = graph;
  const time = ESTIMATED_MICROSECONDS;
  const bytes = ESTIMATED_BYTES;
  const canUseSubgoals = supportsSubgoals(graph);
  if (cellCount * (bytes.perCell + (canUseSubgoals ? 0 : bytes.perNode)) > maxBytes) return OUT_OF_MEMORY_REASON;
  yield time.fixed + cellCount * (canUseSubgoals ? time.perCell : (time.perArc * graph.moves.length) / 2);

  const metric = createIntegerMetric(graph);
  if (!metric) return "cannot represent costs that span so many orders of magnitude";
  const subgoals = canUseSubgoals ? computeSubgoalTables(graph) : null;
  const subgoalGraph = subgoals ? buildSubgoalGraph(subgoals, MAX_SUBGOAL_ARCS_PER_CELL * cellCount) : null;
  const baseGraph = subgoalGraph ?? buildCellGraph(graph, metric);
  const nodeCount = baseGraph.cells.length;
  const remainingBytes = maxBytes - bytes.perCell * cellCount - bytes.perNode * nodeCount;
  if (remainingBytes < 0) return OUT_OF_MEMORY_REASON;
  yield time.fixed + time.perArc * baseGraph.outgoing.heads.length;

  const dissection = computeNestedDissection(graph, baseGraph, (fraction) => reportProgress(fraction / 4));
  const workload = computeWorkload(dissection);
  const directionCount = baseGraph.isUndirected ? 1 : 2;
  const entryCount = workload.savedEntryCount + workload.stackEntryCount;
  if (entryCount >= 2 ** 31 || bytes.perEntry * directionCount * entryCount > remainingBytes) {
    return OUT_OF_MEMORY_REASON;
  }
  yield time.fixed + directionCount * (time.perAddition * workload.additionCount + nodeCount);

  const cellByRank = gatherValues(baseGraph.cells, dissection.nodeByRank);
  const hierarchy: ContractionHierarchy = {
    separatorEnd: dissection.separatorEnd,
    domainEnd: dissection.domainEnd,
    shortcuts: computeShortcuts(baseGraph, dissection, workload, (fraction) => reportProgress((1 + 3 * fraction) / 4)),
    cellByRank,
    rankByCell: invertCellList(cellByRank, cellCount),
    subgoals: subgoalGraph ? subgoals : null,
    shouldRecordRoutes: shouldIncludePaths || !metric.decodeLength,
  };
  const meanAccessArcCount = hierarchy.subgoals ? estimateAccessArcCount(hierarchy.subgoals) : 1;
  return { graph, metric, hierarchy, shouldIncludePaths, meanAccessArcCount, maxFrontSize: workload.maxFrontSize };
}
