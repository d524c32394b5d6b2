// Turns endpoint options and markers into sets of cells, without testing whether the agent can occupy them.

import type { GridGraph } from "../graph/grid-graph.ts";
import { forEachBorderCell, type GridSize, getCol, getRow } from "../grid/grid.ts";
import { formatCellPosition, type Position, resolvePosition } from "../grid/position.ts";
import { getSelectorText, type ValueSelector } from "../grid/value-selector.ts";
import type { EndpointRole } from "../util/error-details.ts";
import { GridSearchError } from "../util/errors.ts";
import { type CellSet, createCellSet, type EndpointMarker, type GridMap } from "./grid-map.ts";
import { forEachRectangleRow, type Rectangle } from "./rectangles.ts";

/**
 * Selects cells by a rectangle, by value, or as the edge of the grid. A single position is a rectangle whose two corners
 * are the same object.
 */
export type EndpointSelector =
  { readonly corners: Rectangle } | { readonly value: ValueSelector } | { readonly edge: true };

/** The cells that are selected as starts or as targets, before validation. */
export interface EndpointSelection {
  /** One set for each selector or marker. Empty if the search has no such endpoint. */
  readonly groups: readonly CellSet[];
  /** Per group, whether it is an area. Unlike other groups, an area may consist only of walls. */
  readonly isAreaByGroup?: readonly boolean[];
  /** The source of the selection, as a phrase for the summary. */
  readonly origin: string;
  /** Whether the source is an unusual marker or a border opening. */
  readonly isUnexpected?: boolean;
}

/** The start and the target, each undefined until a source has supplied it. */
export type PartialSelections = Partial<Record<EndpointRole, EndpointSelection>>;

export const DEFAULT_ORIGIN = "by default";
export const OPENING_ORIGIN = "a gap in the outer wall";

/** Returns the selection for the value `selectors` of `option`. */
export function selectByOption(
  map: GridMap,
  graph: GridGraph,
  option: string,
  selectors: readonly EndpointSelector[],
): EndpointSelection {
  return {
    groups: selectors.map((selector) => selectCells(map, graph, option, selector)),
    isAreaByGroup: selectors.map((selector) => isArea(graph, selector)),
    origin: `--${option}`,
  };
}

/** Returns the selection for `marker`, if there is one. It is unexpected unless the marker is `standardLetter`. */
export function selectByMarker(
  marker: EndpointMarker | undefined,
  standardLetter: string,
): EndpointSelection | undefined {
  if (!marker) return undefined;
  const { cells, label } = marker;
  const origin = label.length === 1 ? `the letter ${label}` : label;
  return { groups: [cells], origin, isUnexpected: label !== standardLetter };
}

/** Returns the position if `selector` is a single position, and otherwise undefined. */
export function getSinglePosition(selector: EndpointSelector): Position | undefined {
  return "corners" in selector && selector.corners[0] === selector.corners[1] ? selector.corners[0] : undefined;
}

/** Returns the bottom right position of the agent: that of its top left cell, if it is a square of several cells. */
export function getBottomRightCell(graph: GridGraph): number {
  const { rows, cols } = getPositionRange(graph);
  return (rows - 1) * graph.cols + cols - 1;
}

/** Returns the number of rows and columns in which the top left cell of a square agent can be. */
function getPositionRange({ rows, cols, rules }: GridGraph): GridSize {
  const inset = rules.wrap ? 0 : rules.agentSize - 1;
  return { rows: Math.max(1, rows - inset), cols: Math.max(1, cols - inset) };
}

function isArea(graph: GridGraph, selector: EndpointSelector): boolean {
  if ("edge" in selector) return true;
  return "corners" in selector && !getSinglePosition(selector) && graph.rules.agentSize === 1;
}

function selectCells(map: GridMap, graph: GridGraph, option: string, selector: EndpointSelector): CellSet {
  if ("edge" in selector) return selectEdgeCells(map, graph);
  if ("value" in selector) {
    const cells = map.cellsBySelector?.get(selector.value);
    if (cells) return cells;
    throw new GridSearchError({ code: "VALUE_ON_EMPTY_GRID", option, value: getSelectorText(selector.value) });
  }

  const { grid, snapToCorridor } = map;
  const position = getSinglePosition(selector);
  if (position && snapToCorridor) {
    const cell = resolvePosition(grid, position, { option });
    const corridorCells = snapToCorridor(cell);
    if (corridorCells.length > 0) return createCellSet(corridorCells);
    const positions = [{ option, position: formatCellPosition(grid, cell) }];
    throw new GridSearchError({ code: "POSITION_OUTSIDE_MAZE", positions });
  }
  return (callback) =>
    forEachRectangleRow(grid, selector.corners, option, (startCell, endCell) => {
      for (let cell = startCell; cell < endCell; cell++) callback(cell);
    });
}

/** Returns the positions at which the agent touches the border of the grid, and the openings of a maze image. */
function selectEdgeCells({ grid, openingCells = [] }: GridMap, graph: GridGraph): CellSet {
  const range = getPositionRange(graph);
  const borderCells: CellSet = (callback) =>
    forEachBorderCell(range, (cell) => callback(getRow(range, cell) * grid.cols + getCol(range, cell)));
  if (openingCells.length === 0) return borderCells;
  const cells = new Set(openingCells);
  borderCells((cell) => cells.add(cell));
  return createCellSet(cells);
}
