import type { SearchProblem } from "../problem/search-problem.ts";
import { listRequiredFeatures, type OutputFeature, type SearchFeature, type UnsupportedFeature } from "./features.ts";
import { ALGORITHMS, type Algorithm } from "./registry.ts";

export function supportsFeature(algorithm: Algorithm, feature: SearchFeature): boolean {
  return algorithm.supportedFeatures.includes(feature);
}

/**
 * Returns the first of `outputFeatures` and the features of `problem` that `algorithm` does not support, or null if it
 * supports all of them. Alternatives are chosen from `candidates`.
 */
export function findUnsupportedFeature(
  algorithm: Algorithm,
  problem: SearchProblem,
  outputFeatures: readonly OutputFeature[] = [],
  candidates: readonly Algorithm[] = ALGORITHMS,
): UnsupportedFeature | null {
  const requiredFeatures = [...outputFeatures, ...listRequiredFeatures(problem)];
  const feature = requiredFeatures.find((required) => !supportsFeature(algorithm, required));
  if (!feature) return null;

  const capable = candidates.filter((other) => requiredFeatures.every((required) => supportsFeature(other, required)));
  const equivalent = capable.filter(({ guarantee }) => guarantee === algorithm.guarantee);
  return {
    algorithmName: algorithm.name,
    feature,
    alternatives: (equivalent.length > 0 ? equivalent : capable).map(({ name }) => name),
    supportingAlgorithms: candidates.filter((other) => supportsFeature(other, feature)).map(({ name }) => name),
  };
}
