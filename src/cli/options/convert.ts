// Converts parsed options to the settings of the core, field by field.

import type { EndpointOptions } from "../../problem/endpoint-options.ts";
import type { ProblemSettings, RuleOptions } from "../../problem/settings.ts";
import type { GraphOptions, ProblemOptions } from "./moves.ts";

/** `T` with every key required. An optional field may still be undefined, but omitting it is a type error. */
export type Complete<T> = { [Key in keyof Required<T>]: T[Key] };

/** The endpoint settings that depend on the command rather than on an option. */
export type EndpointRequirements = Pick<EndpointOptions, "isTargetOptional" | "needsStart">;

export function toRuleOptions(options: GraphOptions & { readonly same?: boolean }): Complete<RuleOptions> {
  return {
    moves: options.moves,
    diagonal: options.diagonal,
    order: options.order,
    corners: options.corners,
    wrap: options.wrap,
    agentSize: options.agentSize,
    radius: options.radius,
    climb: options.climb,
    oneWay: options.oneWay,
    same: options.same,
    stepCost: options.stepCost,
    turnCost: options.turnCost,
    facing: options.facing,
    breaks: options.breaks,
    straight: options.straight,
    slide: options.slide,
    keys: options.keys,
    visit: options.visit,
    portals: options.portals,
  };
}

export function toProblemSettings(
  options: ProblemOptions,
  requirements: EndpointRequirements,
): Complete<ProblemSettings> {
  return {
    ...toRuleOptions(options),
    from: options.from,
    to: options.to,
    flood: options.flood,
    nearest: options.nearest,
    within: options.within,
    revisitStart: options.revisitStart,
    isTargetOptional: requirements.isTargetOptional,
    needsStart: requirements.needsStart,
  };
}
