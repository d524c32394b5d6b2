import { NONE } from "../../grid/grid.ts";
import { findLowestSetBit } from "../../util/bitset.ts";
import type { GridGraph } from "../grid-graph.ts";
import { MAX_MOVES } from "../moves.ts";
import { EMPTY_COMPONENT, type StateComponent } from "./state-component.ts";

/** Per move mask, its moves in ascending order. */
export const MOVES_BY_MASK: number[][] = [[]];
for (let mask = 1; mask < 2 ** MAX_MOVES; mask++) {
  MOVES_BY_MASK.push([findLowestSetBit(mask)].concat(MOVES_BY_MASK[mask & (mask - 1)]));
}

/**
 * The interface between a graph and a search: states, their moves, successors and transition costs. In this base class
 * a state is a cell. The kernels, jump point search and the batch index support only this class.
 */
export class StateSpace {
  readonly statesPerCell: number;
  readonly stateCount: number;
  /** Whether there is neither a state component nor a portal. */
  readonly isCellOnly: boolean;

  constructor(
    readonly graph: GridGraph,
    readonly component: StateComponent = EMPTY_COMPONENT,
  ) {
    this.statesPerCell = component.valueCount;
    this.stateCount = graph.cellCount * component.valueCount;
    this.isCellOnly = component === EMPTY_COMPONENT && graph.portals === null;
  }

  /** Returns the state of an agent that starts on the cell `start`. */
  getStartState(start: number): number {
    return start * this.statesPerCell + this.component.getInitialValue(start);
  }

  getCell(state: number): number {
    return state;
  }

  getComponentValue(state: number): number {
    return state - this.getCell(state) * this.statesPerCell;
  }

  /** Returns the graph's legal moves from `state`, without portal moves, in the order in which they are tried. */
  getMoves(state: number): readonly number[] {
    return MOVES_BY_MASK[this.graph.outgoingMoveMasks[this.getCell(state)]];
  }

  /**
   * Returns an identifier for the portal group and component value of `state`, or NONE if its cell is not a portal.
   * States with the same identifier have the same portal moves, to the same successors.
   */
  getPortalStateGroup(state: number): number {
    const group = this.graph.portals?.getGroup(this.getCell(state)) ?? NONE;
    return group === NONE ? NONE : group * this.statesPerCell + this.getComponentValue(state);
  }

  /** Returns the portal moves for a result of `getPortalStateGroup` other than NONE. */
  getPortalMoves(portalStateGroup: number): readonly number[] {
    return this.graph.portals?.movesByGroup[Math.floor(portalStateGroup / this.statesPerCell)] ?? [];
  }

  /** Returns the state to which `move` leads from `state`, or NONE if the state component forbids `move`. */
  getSuccessor(state: number, move: number): number {
    return this.graph.getNeighbor(state, move);
  }

  /** Returns the cost of `move` from `state` to its successor `next`, including the component's extra cost. */
  getTransitionCost(state: number, move: number, next: number): number {
    return this.graph.getMoveCost(move, state, next);
  }
}

/** A state space with a state component or portals. A state is encoded as `cell * statesPerCell + componentValue`. */
export class AugmentedStateSpace extends StateSpace {
  /** Multiplying by this is faster than dividing by `statesPerCell`. */
  private readonly inverseStatesPerCell = 1 / this.statesPerCell;

  override getCell(state: number): number {
    return ((state + 0.5) * this.inverseStatesPerCell) | 0;
  }

  override getSuccessor(state: number, move: number): number {
    const cell = this.getCell(state);
    const to = this.graph.getDestination(cell, move);
    const value = this.component.getNextValue(state - cell * this.statesPerCell, move, to);
    return value === NONE || to === cell ? NONE : to * this.statesPerCell + value;
  }

  override getTransitionCost(state: number, move: number, next: number): number {
    const cell = this.getCell(state);
    return (
      this.graph.getMoveCost(move, cell, this.getCell(next)) +
      this.component.getExtraCost(state - cell * this.statesPerCell, move)
    );
  }
}
