// Pruning skips the moves and states that cannot improve on the paths that a search has already found.

import { EMPTY_COMPONENT } from "../graph/state/state-component.ts";
import { MOVES_BY_MASK } from "../graph/state/state-space.ts";
import { NONE } from "../grid/grid.ts";
import { AugmentedSearchTree } from "./tree/augmented-search-tree.ts";
import type { SearchTree } from "./tree/search-tree.ts";

export interface Pruner {
  /** Returns the moves to try from `state`, which is being expanded. Breadth-first search passes its `stepCount`. */
  getMovesToTry(state: number, stepCount?: number): readonly number[];
  /** Whether `state` is not NONE, has not been reached, and is not dominated by a settled state of its cell. */
  isNew(state: number): boolean;
  /**
   * Whether a settled state of the same cell reaches everything that `state` does for less, if `state` costs `cost`.
   */
  isDominated(state: number, cost: number, costs: ArrayLike<number>): boolean;
}

/** Returns the pruner for one search that fills `tree`. With `shouldKeepTies`, it keeps all optimal paths. */
export function createPruner(tree: SearchTree, shouldKeepTies = false): Pruner {
  return tree instanceof AugmentedSearchTree ? new DominancePruner(tree, shouldKeepTies) : new SettledCellPruner(tree);
}

/** If a state is a cell, only the moves to settled cells can be pruned. */
class SettledCellPruner implements Pruner {
  constructor(private readonly tree: SearchTree) {}

  getMovesToTry(cell: number): readonly number[] {
    const { tree } = this;
    const { outgoingMoveMasks, maxCellOffset, cellCount, moves, rules } = tree.space.graph;
    if (rules.wrap || cell < maxCellOffset || cell >= cellCount - maxCellOffset)
      return MOVES_BY_MASK[outgoingMoveMasks[cell]];
    const settledMask =
      tree.getSettledNeighborMask(cell, 0) | (moves.length > 4 ? tree.getSettledNeighborMask(cell, 4) << 4 : 0);
    return MOVES_BY_MASK[outgoingMoveMasks[cell] & ~settledMask];
  }

  isNew(cell: number): boolean {
    return !this.tree.has(cell);
  }

  isDominated(): boolean {
    return false;
  }
}

/** Prunes the states that the dominant state of their cell makes redundant, and repeated portal moves. */
class DominancePruner implements Pruner {
  /** The first state of a portal group to be expanded is the closest, so each group's moves are tried only once. */
  private readonly expandedPortalGroups = new Set<number>();

  constructor(
    private readonly tree: AugmentedSearchTree,
    private readonly shouldKeepTies: boolean,
  ) {}

  getMovesToTry(state: number, stepCount = 0): readonly number[] {
    const { space, dominance } = this.tree;
    const cell = space.getCell(state);
    const value = state - cell * space.statesPerCell;
    const dominantValue = dominance.getDominantValue(cell);
    dominance.currentStepCount = stepCount;
    const hasEarlierState = dominantValue !== value && dominance.getDominantStepCount(cell) < stepCount;
    if (hasEarlierState && !this.shouldKeepTies && space.component.getDominanceMargin(dominantValue, value) === 0)
      return MOVES_BY_MASK[0];

    const portalGroup = space.getPortalStateGroup(state);
    if (portalGroup === NONE || this.expandedPortalGroups.has(portalGroup)) return space.getMoves(state);
    this.expandedPortalGroups.add(portalGroup);
    return space.getMoves(state).concat(space.getPortalMoves(portalGroup));
  }

  isNew(state: number): boolean {
    if (state === NONE || this.tree.has(state)) return false;
    const { space, dominance } = this.tree;
    const cell = space.getCell(state);
    const dominantValue = this.shouldKeepTies ? NONE : dominance.getDominantValue(cell);
    return (
      dominantValue === NONE ||
      space.component.getDominanceMargin(dominantValue, state - cell * space.statesPerCell) > 0
    );
  }

  isDominated(state: number, cost: number, costs: ArrayLike<number>): boolean {
    const { space, dominance } = this.tree;
    if (space.component.getDominanceMargin === EMPTY_COMPONENT.getDominanceMargin) return false;
    const cell = space.getCell(state);
    const dominantValue = dominance.getDominantValue(cell);
    if (dominantValue === NONE) return false;
    const dominantCost = costs[cell * space.statesPerCell + dominantValue];
    if (dominantCost >= cost) return false;
    return (
      space.graph.addCostTolerance(
        dominantCost + space.component.getDominanceMargin(dominantValue, state - cell * space.statesPerCell),
      ) < cost
    );
  }
}
