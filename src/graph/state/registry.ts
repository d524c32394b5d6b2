import type { GridGraph } from "../grid-graph.ts";
import { createInventoryComponent } from "./inventory.ts";
import { createSlideComponent } from "./slide.ts";
import { combineStateComponents, type StateComponent } from "./state-component.ts";
import { createStraightRunComponent } from "./straight-run.ts";
import { createWallBreakComponent } from "./wall-breaks.ts";

/** The components that depend on no other. Each factory returns `EMPTY_COMPONENT` if its rule is disabled. */
const COMPONENT_FACTORIES = [createStraightRunComponent, createInventoryComponent];

/**
 * Returns the product of the components that can forbid a move or the end of a path: all except the heading, which has
 * `turnValueCount` values. The slide component wraps the others, because any of them can stop a slide.
 */
export function createConstrainingComponent(graph: GridGraph, turnValueCount: number): StateComponent {
  const baseComponent = COMPONENT_FACTORIES.map((createComponent) => createComponent(graph)).reduce(
    combineStateComponents,
  );
  const wallBreaks = createWallBreakComponent(graph, baseComponent.valueCount * turnValueCount);
  return createSlideComponent(graph, combineStateComponents(wallBreaks, baseComponent));
}
