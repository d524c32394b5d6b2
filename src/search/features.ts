// The features that a problem can require, and that not every algorithm supports.

import type { GridGraph } from "../graph/grid-graph.ts";
import { DEFAULT_RULES, type MovementRules } from "../graph/movement-rules.ts";
import { COMPASS_MOVES } from "../graph/moves.ts";
import type { SearchProblem } from "../problem/search-problem.ts";
import { GridSearchError } from "../util/errors.ts";

/** A movement rule that differs from its default, cells of different costs, or walls between cells. */
export type GraphFeature = keyof MovementRules | "cellCosts" | "thinWalls";

/** A setting that changes where a search goes or stops. */
export type ProblemFeature = "exhaustiveSearch" | "maxDistance" | "nearest" | "revisitStart";

/** A matrix or a metric that needs more than a path. `nonUniformCostMatrix` applies where moves differ in cost. */
export type OutputFeature =
  | "costMatrix"
  | "nonUniformCostMatrix"
  | "shortestPathMatrix"
  | "pathCountMatrix"
  | "sourceMatrix"
  | "flowField"
  | "pathCount"
  | "farthestDistance"
  | "unreachedCount";

export type SearchFeature = GraphFeature | ProblemFeature | OutputFeature;

/** A required feature that an algorithm does not support, with the algorithms to use instead. */
export interface UnsupportedFeature {
  readonly algorithmName: string;
  readonly feature: SearchFeature;
  /** The algorithms that support every required feature. Those with the same guarantee are preferred. */
  readonly alternatives: readonly string[];
  /** The algorithms that support `feature`, whether or not they support the other required features. */
  readonly supportingAlgorithms: readonly string[];
}

export class UnsupportedFeatureError extends GridSearchError {
  constructor(readonly unsupported: UnsupportedFeature) {
    super(`${unsupported.algorithmName} does not support ${unsupported.feature}`);
  }
}

/** Returns the features of the costs, walls and movement rules of `graph`. A rule that has no effect is omitted. */
export function listGraphFeatures(graph: GridGraph): GraphFeature[] {
  const { rules, moves, grid } = graph;
  const isReordered = !rules.moves && moves.some((move, index) => move !== COMPASS_MOVES[index]);
  const effectiveRules: MovementRules = {
    ...rules,
    stepCost: grid.costs.table ? rules.stepCost : DEFAULT_RULES.stepCost,
    order: isReordered ? rules.order : DEFAULT_RULES.order,
  };
  const features: GraphFeature[] = [];
  if (grid.costs.table) features.push("cellCosts");
  if (grid.thinWalls) features.push("thinWalls");
  for (const rule of Object.keys(DEFAULT_RULES) as (keyof MovementRules)[]) {
    if (effectiveRules[rule] !== DEFAULT_RULES[rule]) features.push(rule);
  }
  return features;
}

export function listRequiredFeatures(problem: SearchProblem): SearchFeature[] {
  const features: SearchFeature[] = listGraphFeatures(problem.graph);
  if (problem.isExhaustive) features.push("exhaustiveSearch");
  if (problem.maxDistance < Infinity) features.push("maxDistance");
  if (problem.shouldFindNearest) features.push("nearest");
  if (problem.canRevisitStart) features.push("revisitStart");
  return features;
}
