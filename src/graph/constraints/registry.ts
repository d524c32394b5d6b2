import type { Grid } from "../../grid/grid.ts";
import type { MovementRules } from "../movement-rules.ts";
import { createClimbConstraint } from "./climb.ts";
import type { AgentFootprint, MoveConstraint } from "./constraint.ts";
import { createCornerConstraint } from "./corners.ts";
import { createDiskFootprint } from "./disk-footprint.ts";
import { createOneWayConstraint } from "./one-way.ts";
import { createSameValueConstraint } from "./same-value.ts";
import { createSquareFootprint } from "./square-footprint.ts";
import { createThinWallConstraint } from "./thin-walls.ts";

/** Returns the footprint that `rules` select, or null for an agent that occupies one cell. */
export function createAgentFootprint(rules: MovementRules): AgentFootprint | null {
  return createSquareFootprint(rules) ?? createDiskFootprint(rules);
}

/** Each factory returns null if its rule is disabled. */
const CONSTRAINT_FACTORIES: readonly ((rules: MovementRules, grid: Grid) => MoveConstraint | null)[] = [
  // This must be first, because it infers the walls from the moves that are still legal.
  createCornerConstraint,
  createClimbConstraint,
  createOneWayConstraint,
  createSameValueConstraint,
  createThinWallConstraint,
];

/** Returns the constraints that `rules` and `grid` enable, in the order in which they must be applied. */
export function createMoveConstraints(rules: MovementRules, grid: Grid): MoveConstraint[] {
  return CONSTRAINT_FACTORIES.flatMap((createConstraint) => createConstraint(rules, grid) ?? []);
}
