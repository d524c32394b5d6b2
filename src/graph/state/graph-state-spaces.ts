// The state spaces of a graph. Each is built on first use and then shared, so that pooled search tables can be reused.

import type { GridGraph } from "../grid-graph.ts";
import { createHeadingComponent } from "./heading.ts";
import { createConstrainingComponent } from "./registry.ts";
import { combineStateComponents, EMPTY_COMPONENT } from "./state-component.ts";
import { AugmentedStateSpace, StateSpace } from "./state-space.ts";

interface StateSpaces {
  readonly withTurnCosts: StateSpace;
  readonly withoutTurnCosts: StateSpace;
}

const stateSpacesByGraph = new WeakMap<GridGraph, StateSpaces>();

/** Returns the state space of `graph` under all its rules. */
export function getStateSpace(graph: GridGraph): StateSpace {
  return (stateSpacesByGraph.get(graph) ?? buildStateSpaces(graph)).withTurnCosts;
}

/** Returns the state space of `graph` without the agent's heading, for the searches that do not minimize cost. */
export function getSpaceWithoutTurnCosts(graph: GridGraph): StateSpace {
  return (stateSpacesByGraph.get(graph) ?? buildStateSpaces(graph)).withoutTurnCosts;
}

function buildStateSpaces(graph: GridGraph): StateSpaces {
  const heading = createHeadingComponent(graph);
  const otherComponents = createConstrainingComponent(graph, heading.valueCount);
  const isCellOnly = otherComponents === EMPTY_COMPONENT && !graph.portals;
  const withoutTurnCosts = isCellOnly ? new StateSpace(graph) : new AugmentedStateSpace(graph, otherComponents);
  const withTurnCosts =
    heading === EMPTY_COMPONENT
      ? withoutTurnCosts
      : new AugmentedStateSpace(graph, combineStateComponents(heading, otherComponents));
  const stateSpaces = { withTurnCosts, withoutTurnCosts };
  stateSpacesByGraph.set(graph, stateSpaces);
  return stateSpaces;
}
