import { PORTAL_MOVE_BASE } from "../../graph/portals.ts";
import { MOVES_BY_MASK, type StateSpace } from "../../graph/state/state-space.ts";
import { NONE } from "../../grid/grid.ts";
import { Int32Deque } from "../../util/int32-deque.ts";
import type { ParentTable } from "./parent-table.ts";

/**
 * The directed graph of all shortest paths from the starts. Its edges are the moves between settled states whose cost
 * equals the difference of the two distances. It is acyclic unless some moves cost 0.
 */
export class ShortestPathDag {
  readonly space: StateSpace;
  /** Per portal state group, the minimum distance of its states. Only states at that distance have portal edges. */
  private readonly portalGroupDistances = new Map<number, number>();

  /**
   * `getSettledDistance` returns the distance of a settled state of `tree`. If `isUnweighted`, that distance is a step
   * count, and every move costs 1.
   */
  constructor(
    readonly tree: ParentTable,
    private readonly getSettledDistance: (state: number) => number,
    readonly isUnweighted = false,
  ) {
    this.space = tree.space;
  }

  /** Returns the distance of `state`, or Infinity if it is not settled. */
  getDistance(state: number): number {
    return this.tree.isSettled(state) ? this.getSettledDistance(state) : Infinity;
  }

  /** Returns the distance of the best state of `cell`, or Infinity if it has none. */
  getCellDistance(cell: number): number {
    const state = this.tree.getBestState(cell);
    return state === NONE ? Infinity : this.getSettledDistance(state);
  }

  private hasEdge(from: number, move: number, to: number): boolean {
    const { tree, space } = this;
    if (!tree.isSettled(to) || !tree.isSettled(from) || tree.isTarget(from)) return false;
    const moveCost = this.isUnweighted ? 1 : space.getTransitionCost(from, move, to);
    return this.getSettledDistance(from) + moveCost <= space.graph.addCostTolerance(this.getSettledDistance(to));
  }

  forEachState(callback: (state: number) => void): void {
    this.tree.forEachSettledState(callback);
  }

  /** Calls `callback` with the destination and the move of each edge from `state`. */
  forEachSuccessor(state: number, callback: (next: number, move: number) => void): void {
    const moves = this.getCandidateMoves(state);
    for (let i = 0; i < moves.length; i++) {
      const next = this.space.getSuccessor(state, moves[i]);
      if (next !== NONE && !this.tree.isStart(next) && this.hasEdge(state, moves[i], next)) callback(next, moves[i]);
    }
  }

  /** Returns the legal moves from `state`, and the portal moves that do not duplicate an ordinary edge. */
  private getCandidateMoves(state: number): readonly number[] {
    const { space } = this;
    const moves = space.getMoves(state);
    const group = space.getPortalStateGroup(state);
    if (group === NONE) return moves;
    const groupDistance = this.getPortalGroupDistance(group, space.getComponentValue(state));
    if (this.getDistance(state) > space.graph.addCostTolerance(groupDistance)) return moves;
    const hasOrdinaryEdgeTo = (next: number): boolean =>
      moves.some((move) => space.getSuccessor(state, move) === next && this.hasEdge(state, move, next));
    return moves.concat(
      space.getPortalMoves(group).filter((move) => !hasOrdinaryEdgeTo(space.getSuccessor(state, move))),
    );
  }

  /** Returns the minimum distance of the states of the portal state group `group`, which have `componentValue`. */
  private getPortalGroupDistance(group: number, componentValue: number): number {
    const cachedDistance = this.portalGroupDistances.get(group);
    if (cachedDistance !== undefined) return cachedDistance;
    let minDistance = Infinity;
    for (const move of this.space.getPortalMoves(group)) {
      const state = (move - PORTAL_MOVE_BASE) * this.space.statesPerCell + componentValue;
      minDistance = Math.min(minDistance, this.getDistance(state));
    }
    this.portalGroupDistances.set(group, minDistance);
    return minDistance;
  }

  /** Returns a function that calls `callback` with the origin of each edge into `state`. */
  private createPredecessorIterator(): (state: number, callback: (predecessor: number) => void) => void {
    const { tree, space } = this;
    const { graph } = space;
    if (space.isCellOnly) {
      return (cell, callback) => {
        for (const move of MOVES_BY_MASK[graph.incomingMoveMasks[cell]]) {
          const predecessor = graph.getPredecessor(cell, move);
          if (this.hasEdge(predecessor, move, cell)) callback(predecessor);
        }
      };
    }
    // Component transitions are not invertible, so each state gets a linked list of predecessors. A list node is two
    // entries: a predecessor, and the end index of the next node, or 0.
    const listHeads = new Int32Array(space.stateCount);
    const entries = new Int32Deque();
    tree.forEachSettledState((state) => {
      this.forEachSuccessor(state, (next) => {
        entries.push(state);
        entries.push(listHeads[next]);
        listHeads[next] = entries.length;
      });
    });
    return (state, callback) => {
      for (let nodeEnd = listHeads[state]; nodeEnd > 0; nodeEnd = entries.at(nodeEnd - 1))
        callback(entries.at(nodeEnd - 2));
    };
  }

  /** Returns the accepting states of `cells` that have the minimum distance, within the cost tolerance. */
  findNearestAcceptingStates(cells: Iterable<number>): number[] {
    const { statesPerCell, component, graph } = this.space;
    let nearestStates: number[] = [];
    let minDistance = Infinity;
    for (const cell of cells) {
      for (let value = 0; value < statesPerCell; value++) {
        const state = cell * statesPerCell + value;
        const distance = component.isAccepting(value) ? this.getDistance(state) : Infinity;
        if (graph.addCostTolerance(distance) < minDistance) {
          minDistance = distance;
          nearestStates = [];
        }
        if (distance < Infinity && distance <= graph.addCostTolerance(minDistance)) nearestStates.push(state);
      }
    }
    return nearestStates;
  }

  /** Returns 1 for each state that is on a shortest path to one of `endStates`, including those states. */
  computeAncestorMask(endStates: readonly number[]): Uint8Array {
    const ancestorMask = new Uint8Array(this.space.stateCount);
    const pendingStates = new Int32Deque();
    const markState = (state: number): void => {
      if (!ancestorMask[state]) pendingStates.push(state);
      ancestorMask[state] = 1;
    };
    endStates.forEach(markState);
    const forEachPredecessor = this.createPredecessorIterator();
    while (pendingStates.length > 0) forEachPredecessor(pendingStates.pop(), markState);
    return ancestorMask;
  }
}
