import type { Grid } from "../grid/grid.ts";
import type { AgentFootprint } from "./constraints/constraint.ts";
import { createAgentFootprint, createMoveConstraints } from "./constraints/registry.ts";
import { MoveGeometry } from "./move-geometry.ts";
import { computeIncomingMoveMasks, computeOutgoingMoveMasks } from "./move-masks.ts";
import type { MovementRules } from "./movement-rules.ts";
import { createCompassMoveSet, createCustomMoveSet, createMove, type MoveSet } from "./moves.ts";
import { PORTAL_MOVE_BASE, Portals } from "./portals.ts";
import { computeTurnCosts } from "./turn-costs.ts";
import { assignWallCosts } from "./wall-costs.ts";

/** Non-integer costs are equal if they differ by at most this fraction, so that rounding error never breaks a tie. */
export const RELATIVE_TOLERANCE = 1e-11;

/**
 * A grid and its movement rules, compiled into tables of legal moves and their costs, so that no search algorithm
 * depends on an individual rule. A vertex is a cell, and a move is an index into `moves`. For the states that a search
 * visits, see `getStateSpace`.
 */
export class GridGraph extends MoveGeometry {
  readonly grid: Grid;
  readonly rules: MovementRules;
  /** 1 for each cell that the agent can occupy. */
  readonly occupiableMask: Uint8Array;
  /** 1 for each cell that the agent can enter, which includes breakable walls. */
  readonly enterableMask: Uint8Array;
  readonly portals: Portals | null;
  /** Null for an agent that occupies one cell. */
  readonly footprint: AgentFootprint | null;

  /** Whether the opposite of every legal move is also legal. */
  readonly isSymmetric: boolean;
  /** Whether every move cost, including turn costs, is an integer. */
  readonly hasIntegerCosts: boolean;
  /** Whether all moves have equal cost, so that a path with the fewest moves also has the least cost. */
  readonly hasUniformCosts: boolean;
  /** An upper bound on the cost of one move, including its turn cost. */
  readonly maxMoveCost: number;
  /** Whether this graph was created by `getReverseGraph`. */
  readonly isReversed: boolean;

  /** The weight of the origin cell's cost in a move's cost: 0, 0.5 or 1. The destination cell has the remainder. */
  readonly originCostWeight: number;

  private reverseGraph: GridGraph | null;
  private cachedMoveMasks: Uint8Array | null = null;

  /** `rules` must be valid for `sourceGrid`. Only `getReverseGraph` passes `forwardGraph`. */
  constructor(sourceGrid: Grid, rules: MovementRules, forwardGraph: GridGraph | null = null) {
    super(sourceGrid, createMoveSet(rules, forwardGraph !== null), rules.wrap);
    const grid = rules.breaks > 0 && !forwardGraph ? assignWallCosts(sourceGrid) : sourceGrid;
    this.grid = grid;
    this.rules = rules;
    this.reverseGraph = forwardGraph;
    this.isReversed = forwardGraph !== null;
    if (rules.stepCost === "mean" && grid.costs.table) this.originCostWeight = 0.5;
    else this.originCostWeight = this.isReversed ? 1 : 0;
    this.footprint = createAgentFootprint(rules);
    this.occupiableMask = forwardGraph?.occupiableMask ?? this.footprint?.computeOccupiableMask(grid) ?? grid.open;
    this.enterableMask = rules.breaks > 0 ? new Uint8Array(this.cellCount).fill(1) : this.occupiableMask;
    this.portals = rules.portals && new Portals(rules.portals, this.occupiableMask);
    this.isSymmetric =
      !this.findOppositeMoves(this).includes(-1) &&
      createMoveConstraints(rules, grid).every(({ isSymmetric }) => isSymmetric);

    const hasUnitLengths = this.moves.every(({ length }) => length === 1);
    const turnCosts = computeTurnCosts(this.moves, rules, this.isReversed);
    this.hasIntegerCosts =
      grid.costs.areIntegers && this.originCostWeight !== 0.5 && hasUnitLengths && turnCosts.every(Number.isInteger);
    this.hasUniformCosts = grid.costs.table === null && hasUnitLengths && turnCosts.every((turnCost) => turnCost === 0);
    this.maxMoveCost = grid.costs.maxCost * Math.max(...this.moveLengths) + Math.max(...turnCosts);
  }

  /** Per cell, a mask in which bit i is set if move i from that cell is legal. Computed on first use. */
  get outgoingMoveMasks(): Uint8Array {
    this.cachedMoveMasks ??= this.isReversed
      ? computeIncomingMoveMasks(this.getReverseGraph(), this.getReverseGraph().outgoingMoveMasks)
      : computeOutgoingMoveMasks(this, createMoveConstraints(this.rules, this.grid));
    return this.cachedMoveMasks;
  }

  /** Per cell, a mask in which bit i is set if move i into that cell is legal. Computed on first use. */
  get incomingMoveMasks(): Uint8Array {
    return this.getReverseGraph().outgoingMoveMasks;
  }

  /** Returns the transpose graph, in which move i is the opposite of this graph's move i and has the same cost. */
  getReverseGraph(): GridGraph {
    this.reverseGraph ??= new GridGraph(this.grid, this.rules, this);
    return this.reverseGraph;
  }

  isLegalMove(cell: number, move: number): boolean {
    return ((this.outgoingMoveMasks[cell] >> move) & 1) === 1;
  }

  getEntryCost(cell: number): number {
    const { table, minCost } = this.grid.costs;
    return table === null ? minCost : table[cell];
  }

  /** Returns the cost of `move` from the cell `from` to the cell `to`, excluding any turn cost. */
  getMoveCost(move: number, from: number, to: number): number {
    return move >= PORTAL_MOVE_BASE ? this.getEntryCost(to) : this.moveLengths[move] * this.getCostPerLength(from, to);
  }

  /** Returns the cost of one unit of move length between the cells `from` and `to`. */
  getCostPerLength(from: number, to: number): number {
    if (this.originCostWeight === 0.5) return (this.getEntryCost(from) + this.getEntryCost(to)) / 2;
    return this.getEntryCost(this.isReversed ? from : to);
  }

  /**
   * Returns `cost` plus the floating-point tolerance: 0 for integer costs, otherwise at most `cost *
   * RELATIVE_TOLERANCE`. The tolerance is also well below the cost of one move, if the precision of `cost` allows.
   */
  addCostTolerance(cost: number): number {
    if (this.hasIntegerCosts && cost <= Number.MAX_SAFE_INTEGER) return cost;
    const maxTolerance = Math.max(this.grid.costs.minCost / 64 || Infinity, 2 * Number.EPSILON * cost);
    return cost + Math.min(cost * RELATIVE_TOLERANCE, maxTolerance);
  }
}

/** Returns the moves that `rules` select. With `isReversed`, each has the opposite direction and keeps its index. */
function createMoveSet(rules: MovementRules, isReversed: boolean): MoveSet {
  const moveSet = rules.moves ? createCustomMoveSet(rules.moves) : createCompassMoveSet(rules.diagonal, rules.order);
  if (!isReversed) return moveSet;
  return {
    moves: moveSet.moves.map(({ down, right, length }) => createMove(-down, -right, length)),
    distanceMetric: (down, right) => moveSet.distanceMetric(-down, -right),
  };
}
