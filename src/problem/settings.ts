import type { MovementRules } from "../graph/movement-rules.ts";
import type { ValueSelector } from "../grid/value-selector.ts";
import type { EndpointOptions } from "./endpoint-options.ts";
import type { EndpointSelector } from "./endpoint-selection.ts";

/**
 * Movement rules as a caller gives them. Each is optional, `radius` is in world units if the grid has them, and `visit`
 * and `portals` are selectors instead of cells.
 */
export type RuleOptions = {
  readonly [Rule in Exclude<keyof MovementRules, "visit" | "portals">]?: NonNullable<MovementRules[Rule]>;
} & {
  readonly visit?: readonly EndpointSelector[];
  readonly portals?: readonly (readonly ValueSelector[])[];
};

/** Everything besides the map that defines a search problem. */
export interface ProblemSettings extends EndpointOptions, RuleOptions {
  /** The value of `SearchProblem.maxDistance`. */
  readonly within?: number;
  /** The value of `SearchProblem.canRevisitStart`. */
  readonly revisitStart?: boolean;
}
