import type { Grid } from "../../grid/grid.ts";
import type { MoveGeometry } from "../move-geometry.ts";
import type { MovementRules } from "../movement-rules.ts";

/** The part of a graph from which its legal moves are computed. */
export interface ConstraintContext extends MoveGeometry {
  readonly grid: Grid;
  readonly rules: MovementRules;
  /** 1 for each cell that the agent can occupy. */
  readonly occupiableMask: Uint8Array;
  /** 1 for each cell that the agent can enter, which includes breakable walls. */
  readonly enterableMask: Uint8Array;
}

/** The shape of an agent that is larger than one cell. */
export interface AgentFootprint {
  /** Returns 1 for each position at which the agent overlaps no wall. */
  computeOccupiableMask(grid: Grid): Uint8Array;
  /**
   * The predicate of the error message for an open cell that the agent cannot occupy. It follows the cell's position.
   */
  readonly collisionMessage: string;
  readonly isRound: boolean;
  /** The side length or diameter, in cells. */
  readonly width: number;
  /** The offset from the agent's position to its center, in cells, both down and to the right. */
  readonly centerOffset: number;
}

/** A movement rule that removes moves from a graph. */
export interface MoveConstraint {
  /** Clears the bits of illegal moves in `moveMasks`, which has one mask of outgoing moves per cell. */
  removeMoves(graph: ConstraintContext, moveMasks: Uint8Array): void;
  /** Whether the constraint removes the opposite of every move that it removes. */
  readonly isSymmetric: boolean;
}
