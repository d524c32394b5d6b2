// The flag for each search feature, and the messages about unsupported features.

import { findUnsupportedRequestFeature, isTargetMissing, type RequestedOutput } from "../analysis/search-request.ts";
import { supportsFeature } from "../search/feature-support.ts";
import type { SearchFeature, UnsupportedFeature } from "../search/features.ts";
import { ALGORITHMS, type Algorithm } from "../search/registry.ts";

/** The option that requests each feature, or a description if no single option does. */
export const FEATURE_FLAGS: Readonly<Record<SearchFeature, string>> = {
  cellCosts: "cells of different costs (--weights, --cost)",
  thinWalls: "walls between cells",
  moves: "--moves",
  diagonal: "--diagonal",
  order: "--order",
  corners: "--corners",
  wrap: "--wrap",
  agentSize: "--agent-size",
  radius: "--radius",
  climb: "--climb",
  oneWay: "--one-way",
  same: "--same",
  stepCost: "--step-cost",
  turnCost: "--turn-cost",
  facing: "--facing",
  breaks: "--breaks",
  straight: "--straight",
  slide: "--slide",
  keys: "--keys",
  visit: "--visit",
  portals: "--portals",
  exhaustiveSearch: "--flood",
  maxDistance: "--within",
  nearest: "--nearest",
  revisitStart: "--revisit-start",
  costMatrix: "--show cost",
  nonUniformCostMatrix: "--show cost when moves differ in cost",
  shortestPathMatrix: "--show best",
  pathCountMatrix: "--show count",
  sourceMatrix: "--show source",
  flowField: "--show next",
  pathCount: "--print count",
  farthestDistance: "--print farthest",
  unreachedCount: "--print unreached",
};

/** Whether `algorithm` supports `option`, which is a flag such as `--wrap`, or a flag and a value such as `--show cost`. */
export function supportsOption(algorithm: Algorithm, option: string): boolean {
  if (option === "--draw estimates") return algorithm.usesHeuristic === true;
  if (option === "--weights" || option === "--cost") return supportsFeature(algorithm, "cellCosts");
  const feature = (Object.keys(FEATURE_FLAGS) as SearchFeature[]).find((key) => FEATURE_FLAGS[key] === option);
  return feature === undefined || supportsFeature(algorithm, feature);
}

/** Returns the message for an `option` that the command `commandName` rejects on every map. */
export function formatUnsupportedOption(commandName: string, option: string): string {
  const names = ALGORITHMS.filter((algorithm) => supportsOption(algorithm, option)).map(({ name }) => name);
  return `${commandName} does not support ${option}; omit it, or use one of ${names.join(", ")}`;
}

/** Joins `names` as in "a, b or c". */
function formatAlternatives(names: readonly string[]): string {
  return names.join(", ").replace(/, (\w+)$/, " or $1");
}

export function formatUnsupportedFeature(unsupported: UnsupportedFeature): string {
  const { algorithmName, feature, alternatives, supportingAlgorithms } = unsupported;
  const remedy =
    alternatives.length > 0
      ? `use ${formatAlternatives(alternatives)}`
      : `${formatAlternatives(supportingAlgorithms)} can, but not with all the other options`;
  return `${algorithmName} does not support ${FEATURE_FLAGS[feature]}; ${remedy}`;
}

export function formatMissingTarget(option: string): string {
  return `${option} needs a target; give one with --to, such as --to -1,-1, and omit any --flood`;
}

/** Returns the reason that `request` cannot be answered, or null if it can. */
export function describeUnsupportedRequest(request: RequestedOutput): string | null {
  const unsupported = findUnsupportedRequestFeature(request);
  if (unsupported) return formatUnsupportedFeature(unsupported);
  if (!isTargetMissing(request)) return null;
  return formatMissingTarget(request.print ? `--print ${request.print}` : `--show ${request.show}`);
}
