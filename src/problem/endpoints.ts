import type { GridGraph } from "../graph/grid-graph.ts";
import { type Grid, NONE } from "../grid/grid.ts";
import { formatCellPosition, resolvePosition } from "../grid/position.ts";
import type { EndpointRole } from "../util/error-details.ts";
import { GridSearchError } from "../util/errors.ts";
import { validateAmbiguousAreas } from "./ambiguous-areas.ts";
import { createBlockedEndpointError, listOpeningPositions, validateInferredEndpoints } from "./endpoint-errors.ts";
import type { EndpointOptions } from "./endpoint-options.ts";
import {
  DEFAULT_ORIGIN,
  type EndpointSelection,
  type EndpointSelector,
  getBottomRightCell,
  getSinglePosition,
  type PartialSelections,
  selectByMarker,
  selectByOption,
} from "./endpoint-selection.ts";
import { type BorderOpening, type CellSet, createCellSet, type GridMap } from "./grid-map.ts";
import { resolveKeyedEndpoints } from "./keyed-endpoints.ts";
import { assignOpenings, listOpenings } from "./opening-endpoints.ts";

/** The resolved starts and targets. Each array has distinct cells, and the agent can occupy every start. */
export interface Endpoints {
  readonly starts: Int32Array;
  readonly targets: Int32Array;
  /** Whether no target is sought. `targets` is also empty if the target is an area of only walls. */
  readonly isExhaustive: boolean;
  /** A one-line description of the start, the target, and the source of each. */
  readonly summary: string;
  /** Whether an endpoint has an unusual source, so that the user should see `summary` without requesting it. */
  readonly isUnexpected: boolean;
}

/**
 * Resolves the starts and the targets, and throws if they are blocked or ambiguous. In order of precedence, the sources
 * are `options`, the map's markers, its keys, the openings in its outer wall, and the corners of the grid.
 */
export function resolveEndpoints(map: GridMap, graph: GridGraph, options: EndpointOptions): Endpoints {
  validateMazePositions(map, options);
  const explicitSelections = selectExplicitEndpoints(map, graph, options);
  const openings = listOpenings(map, explicitSelections);
  const selections = assignOpenings(map, graph, options, explicitSelections, openings);
  if (map.requiresExplicitEndpoints) validateImageEndpoints(map, options, selections, openings);
  const { start, target } = applyDefaults(graph, options, selections);
  validateInferredEndpoints(map, graph, options, { start, target }, openings);

  const starts = collectCells(map, graph, start, "start", openings);
  const targetSelection = excludeStartsFromEdge(graph, target, options.to, starts);
  const targets = collectCells(map, graph, targetSelection, "target", openings, options.nearest);
  if (starts.length > 0 || targets.length > 0) validateAmbiguousAreas(map, graph, starts, targets);

  const startDescription = describeEndpoint(map.grid, "start", starts, start.origin);
  const targetDescription = describeEndpoint(map.grid, "target", targets, target.origin);
  return {
    starts,
    targets,
    isExhaustive: target.groups.length === 0,
    summary: [...(map.decisions ?? []), `${startDescription}, ${targetDescription}`].join("; "),
    isUnexpected: Boolean(start.isUnexpected || target.isUnexpected),
  };
}

/** Returns the distinct enterable cells that the `visit` option selects. Throws if there are none. */
export function resolveCellsToVisit(
  map: GridMap,
  graph: GridGraph,
  selectors: readonly EndpointSelector[],
): Int32Array {
  const cells = collectCells(map, graph, selectByOption(map, graph, "visit", selectors), "cell to visit", []);
  if (cells.length === 0) throw new GridSearchError({ code: "NO_OPEN_CELL_TO_VISIT" });
  return cells;
}

/** Rejects the positions that are in no corridor of a maze image, all in one error. */
function validateMazePositions({ grid, snapToCorridor }: GridMap, options: EndpointOptions): void {
  if (!snapToCorridor) return;
  const positions: { option: string; position: string }[] = [];
  for (const option of ["from", "to"] as const) {
    for (const selector of options[option] ?? []) {
      const position = getSinglePosition(selector);
      if (!position) continue;
      const cell = resolvePosition(grid, position, { option });
      if (snapToCorridor(cell).length === 0) positions.push({ option, position: formatCellPosition(grid, cell) });
    }
  }
  if (positions.length > 0) throw new GridSearchError({ code: "POSITION_OUTSIDE_MAZE", positions });
}

/** Returns the endpoints that options, markers or an object's keys give. */
function selectExplicitEndpoints(map: GridMap, graph: GridGraph, options: EndpointOptions): PartialSelections {
  let start = options.from ? selectByOption(map, graph, "from", options.from) : selectByMarker(map.start, "S");
  let target = selectExplicitTarget(map, graph, options);
  if (map.keyedEndpoints) {
    const isRequired = { start: !start && options.needsStart, target: !target };
    const markers = resolveKeyedEndpoints(map.grid, map.keyedEndpoints, isRequired);
    start ??= selectByMarker(markers.start, "S");
    target ??= selectByMarker(markers.target, "E");
  }
  const { visit } = graph.rules;
  if (visit) target ??= { groups: [createCellSet(visit)], origin: "the last to be visited" };
  return { start, target };
}

function selectExplicitTarget(map: GridMap, graph: GridGraph, options: EndpointOptions): EndpointSelection | undefined {
  if (options.flood) return { groups: [], origin: "--flood" };
  return options.to ? selectByOption(map, graph, "to", options.to) : selectByMarker(map.target, "E");
}

/** Rejects an image that lacks a required endpoint, because its corners are not a useful default. */
function validateImageEndpoints(
  { grid }: GridMap,
  options: EndpointOptions,
  { start, target }: PartialSelections,
  openings: readonly BorderOpening[],
): void {
  const roles: EndpointRole[] = [];
  if (!start && options.needsStart) roles.push("start");
  if (!target && !options.isTargetOptional) roles.push("target");
  if (roles.length === 0) return;
  throw new GridSearchError({
    code: "MISSING_IMAGE_ENDPOINTS",
    roles,
    isTargetOptional: !target && options.isTargetOptional,
    openings: listOpeningPositions(grid, openings),
  });
}

function applyDefaults(
  graph: GridGraph,
  options: EndpointOptions,
  selections: PartialSelections,
): Record<EndpointRole, EndpointSelection> {
  const startGroups = options.needsStart ? [createCellSet([0])] : [];
  const targetGroups = options.isTargetOptional ? [] : [createCellSet([getBottomRightCell(graph)])];
  return {
    start: selections.start ?? { groups: startGroups, origin: DEFAULT_ORIGIN },
    target: selections.target ?? { groups: targetGroups, origin: DEFAULT_ORIGIN },
  };
}

/** Returns `target` without `starts` in the groups that come from an edge selector. */
function excludeStartsFromEdge(
  graph: GridGraph,
  target: EndpointSelection,
  selectors: readonly EndpointSelector[] | undefined,
  starts: Int32Array,
): EndpointSelection {
  if (!selectors?.some((selector) => "edge" in selector)) return target;
  const startMask = new Uint8Array(graph.cellCount);
  for (const start of starts) startMask[start] = 1;
  const groups = target.groups.map((group, index) =>
    "edge" in selectors[index] ? excludeCells(group, startMask) : group,
  );
  return { ...target, groups };
}

function excludeCells(forEachCell: CellSet, excludedMask: Uint8Array): CellSet {
  return (callback) =>
    forEachCell((cell) => {
      if (!excludedMask[cell]) callback(cell);
    });
}

/**
 * Returns the distinct cells of `selection` in order, without the blocked ones unless `allowsBlockedCells`. Throws if a
 * group is empty, or if a group other than an area has only blocked cells.
 */
function collectCells(
  map: GridMap,
  graph: GridGraph,
  selection: EndpointSelection,
  role: EndpointRole | "cell to visit",
  openings: readonly BorderOpening[],
  allowsBlockedCells = false,
): Int32Array {
  const { groups, isAreaByGroup = [] } = selection;
  // A breakable wall may be a target, but an area selects only its open cells.
  const allowedMasks = groups.map((_, index) =>
    role === "start" || isAreaByGroup[index] ? graph.occupiableMask : graph.enterableMask,
  );

  let capacity = 0;
  for (const [index, forEachCell] of groups.entries()) {
    const allowedMask = allowedMasks[index];
    let allowedCount = 0;
    let firstBlockedCell = NONE;
    forEachCell((cell) => {
      if (allowsBlockedCells || allowedMask[cell]) allowedCount++;
      else if (firstBlockedCell === NONE) firstBlockedCell = cell;
    });
    const isNonEmptyArea = isAreaByGroup[index] && firstBlockedCell !== NONE;
    if (allowedCount === 0 && !isNonEmptyArea) {
      throw createBlockedEndpointError(map, graph, firstBlockedCell, role, openings);
    }
    capacity += allowedCount;
  }

  const cells = new Int32Array(capacity);
  const seenMask = groups.length > 1 ? new Uint8Array(graph.cellCount) : null;
  let cellCount = 0;
  for (const [index, forEachCell] of groups.entries()) {
    const allowedMask = allowedMasks[index];
    forEachCell((cell) => {
      if ((allowsBlockedCells || allowedMask[cell]) && !seenMask?.[cell]) cells[cellCount++] = cell;
      if (seenMask) seenMask[cell] = 1;
    });
  }
  return cells.subarray(0, cellCount);
}

function describeEndpoint(grid: Grid, role: EndpointRole, cells: Int32Array, origin: string): string {
  if (cells.length === 0) return `no ${role}`;
  const otherCells = cells.length > 1 ? ` and ${cells.length - 1} more` : "";
  return `${role} ${formatCellPosition(grid, cells[0])}${otherCells} (${origin})`;
}
