// Uses the openings in the outer wall of a maze as the endpoints that no option or marker gives.

import type { GridGraph } from "../graph/grid-graph.ts";
import { type Grid, getCol, getRow } from "../grid/grid.ts";
import { areOpeningsConnected, findBorderOpenings } from "./border-openings.ts";
import type { EndpointOptions } from "./endpoint-options.ts";
import {
  type EndpointSelection,
  getBottomRightCell,
  OPENING_ORIGIN,
  type PartialSelections,
} from "./endpoint-selection.ts";
import { type BorderOpening, createCellSet, type GridMap } from "./grid-map.ts";
import { computeBoundingBox } from "./rectangles.ts";

/** Returns the openings of `map`. The border is scanned only if an endpoint is missing. */
export function listOpenings(map: GridMap, { start, target }: PartialSelections): readonly BorderOpening[] {
  const { borderOpenings = [], grid } = map;
  if (borderOpenings !== "border") return borderOpenings;
  return start && target ? [] : findBorderOpenings(grid);
}

/** Returns `selections` with the unoccupied openings as the missing endpoints, if every known endpoint is at an opening. */
export function assignOpenings(
  map: GridMap,
  graph: GridGraph,
  options: EndpointOptions,
  selections: PartialSelections,
  openings: readonly BorderOpening[],
): PartialSelections {
  if (map.hasNumericBorder && !canUseNumericOpenings(map, graph, options, selections, openings)) return selections;

  const knownSelections = [selections.start, selections.target]
    .filter((selection) => selection !== undefined)
    .filter(({ groups }) => groups.length > 0);
  const freeOpenings = openings.filter(
    (opening) => !knownSelections.some((selection) => isAtOpening(map.grid, selection, opening)),
  );
  const hasOpeningPerEndpoint = openings.length === 2 && freeOpenings.length === 2 - knownSelections.length;
  // A maze image may have one opening, and its other endpoint inside.
  const hasSingleEntrance =
    map.borderOpenings !== "border" && openings.length === 1 && !(options.from && options.isTargetOptional);
  if (!hasOpeningPerEndpoint && !hasSingleEntrance) return selections;

  const openingSelections = freeOpenings.map(
    ({ cells }): EndpointSelection => ({ groups: [createCellSet(cells)], origin: OPENING_ORIGIN, isUnexpected: true }),
  );
  const start = selections.start ?? openingSelections.shift();
  const target = selections.target ?? openingSelections.shift();
  return { start, target };
}

/**
 * In a map of numbers, openings replace only a default endpoint that is a wall. If 1 is a wall only by default, the
 * openings must also be connected: otherwise they are as likely to be two obstacles in a map whose floor is 1.
 */
function canUseNumericOpenings(
  map: GridMap,
  graph: GridGraph,
  options: EndpointOptions,
  { start, target }: PartialSelections,
  openings: readonly BorderOpening[],
): boolean {
  // A border has openings only if the default start, 0,0, is a wall.
  const isStartBlocked = !start && options.needsStart;
  const isTargetBlocked =
    !target && !options.isTargetOptional && !options.nearest && !graph.enterableMask[getBottomRightCell(graph)];
  if (openings.length !== 2 || !(isStartBlocked || isTargetBlocked)) return false;
  return !map.wallHint || areOpeningsConnected(map.grid, openings[0], openings[1]);
}

/** Whether every cell of `selection` is at `opening`. */
function isAtOpening(grid: Grid, selection: EndpointSelection, opening: BorderOpening): boolean {
  const { top, bottom, left, right } = computeBoundingBox(grid, opening.cells);
  let maxDistance = 0;
  for (const forEachCell of selection.groups) {
    forEachCell((cell) => {
      const row = getRow(grid, cell);
      const col = getCol(grid, cell);
      maxDistance = Math.max(maxDistance, top - row, row - bottom, left - col, col - right);
    });
  }
  return maxDistance <= opening.maxEndpointDistance;
}
