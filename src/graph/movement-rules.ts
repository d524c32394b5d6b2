import type { Offset } from "./offset.ts";

/** The index of a policy is the number of walls that a diagonal move may pass between: 0, 1 or 2. */
export const CORNER_POLICIES = ["avoid", "cut", "squeeze"] as const;
export type CornerPolicy = (typeof CORNER_POLICIES)[number];

/** The settings that define a graph on a grid. */
export interface MovementRules {
  /** A custom move set, or null for the compass moves that `diagonal` and `order` select. */
  readonly moves: readonly Offset[] | null;
  readonly diagonal: boolean;
  /** Names of compass moves to try first. The rest follow in the default order. */
  readonly order: readonly string[];
  readonly corners: CornerPolicy;
  /** Whether opposite borders are adjacent, which makes the grid a torus. */
  readonly wrap: boolean;
  /** The side length of a square agent, in cells. */
  readonly agentSize: number;
  /** The radius of a round agent, in cells. */
  readonly radius: number;
  /** The minimum and maximum change in height of one move. */
  readonly climb: readonly [number, number] | null;
  /** Whether a cell that holds an arrow can be left only in the direction of the arrow. */
  readonly oneWay: boolean;
  /** Whether moves connect only cells of equal value. */
  readonly same: boolean;
  /** Whether a move has the cost of its destination cell, or the mean cost of its two cells. */
  readonly stepCost: "enter" | "mean";
  /** The cost of turning 90 degrees. */
  readonly turnCost: number;
  /** The heading at the start, or null if the first move has no turn cost. */
  readonly facing: Offset | null;
  /** The maximum number of moves into a wall. */
  readonly breaks: number;
  /** The minimum and maximum number of consecutive moves in one direction. */
  readonly straight: readonly [number, number] | null;
  /** Whether the agent repeats each move until that move is illegal. */
  readonly slide: boolean;
  /** Whether an uppercase letter is a door that opens after the agent has entered its lowercase letter. */
  readonly keys: boolean;
  /** The cells that a path must enter, in any order. */
  readonly visit: Int32Array | null;
  /** Groups of cells. One portal move leads from a cell to any other cell of its group. */
  readonly portals: readonly (readonly number[])[] | null;
}

export const DEFAULT_RULES: MovementRules = {
  moves: null,
  diagonal: false,
  order: [],
  corners: "avoid",
  wrap: false,
  agentSize: 1,
  radius: 0,
  climb: null,
  oneWay: false,
  same: false,
  stepCost: "enter",
  turnCost: 0,
  facing: null,
  breaks: 0,
  straight: null,
  slide: false,
  keys: false,
  visit: null,
  portals: null,
};
