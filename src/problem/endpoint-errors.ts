import type { GridGraph } from "../graph/grid-graph.ts";
import { isLetter } from "../grid/cell-values.ts";
import { type Grid, getCol, getRow, NONE } from "../grid/grid.ts";
import { formatCellPosition } from "../grid/position.ts";
import type { BlockedCell, EndpointHints, EndpointRole, InferredEndpoint } from "../util/error-details.ts";
import { GridSearchError } from "../util/errors.ts";
import { findBorderOpenings } from "./border-openings.ts";
import { DEFAULT_ORIGIN, type EndpointSelection, OPENING_ORIGIN } from "./endpoint-selection.ts";
import type { BorderOpening, GridMap } from "./grid-map.ts";
import { describeObstruction } from "./obstruction.ts";

/** An inferred endpoint, and whether it is on a wall, as opposed to an open cell that is too narrow for the agent. */
interface EndpointInspection {
  readonly endpoint: InferredEndpoint;
  readonly isOnWall: boolean;
}

/**
 * Rejects inferred endpoints that are blocked, or that a letter in the map may be meant to replace. One error covers
 * both endpoints.
 */
export function validateInferredEndpoints(
  map: GridMap,
  graph: GridGraph,
  { needsStart, nearest }: { readonly needsStart: boolean; readonly nearest?: boolean },
  selections: Record<EndpointRole, EndpointSelection>,
  openings: readonly BorderOpening[],
): void {
  const start = needsStart ? inspectEndpoint(map, graph, "start", selections.start, graph.occupiableMask) : undefined;
  const target = inspectEndpoint(map, graph, "target", selections.target, nearest ? null : graph.enterableMask);
  const inspections = [start, target].filter((inspection) => inspection !== undefined);
  const endpoints = inspections.map(({ endpoint }) => endpoint);
  const isAnyBlocked = endpoints.some(({ blockedCell }) => blockedCell);
  if (!isAnyBlocked && !endpoints.some(isAmbiguous)) return;

  let suggestedOpenings: readonly BorderOpening[] = [];
  if (isAnyBlocked) suggestedOpenings = map.borderOpenings ? openings : findBorderOpenings(map.grid);
  const isAnyOnWall = inspections.some(({ isOnWall }) => isOnWall);
  throw new GridSearchError({
    code: "UNRESOLVED_ENDPOINTS",
    endpoints,
    targetMarker: map.target?.label,
    hints: createHints(map, suggestedOpenings, isAnyOnWall),
  });
}

/**
 * Returns undefined unless `selection` was inferred. `allowedMask` has 1 for each cell that may be the endpoint, or is
 * null if any cell may.
 */
function inspectEndpoint(
  map: GridMap,
  graph: GridGraph,
  role: EndpointRole,
  selection: EndpointSelection,
  allowedMask: Uint8Array | null,
): EndpointInspection | undefined {
  if (selection.origin !== DEFAULT_ORIGIN && selection.origin !== OPENING_ORIGIN) return undefined;
  const cells: number[] = [];
  selection.groups[0]?.((cell) => cells.push(cell));
  const isBlocked = allowedMask !== null && cells.length > 0 && !cells.some((cell) => allowedMask[cell]);
  const endpoint: InferredEndpoint = {
    role,
    selector: formatSelector(map.grid, cells),
    isOpening: selection.origin === OPENING_ORIGIN,
    blockedCell: isBlocked ? describeBlockedCell(graph, cells[0]) : undefined,
    overriddenMarker: map.overriddenMarkers?.[role],
    candidates: listCandidates(map, role),
  };
  return { endpoint, isOnWall: isBlocked && !map.grid.open[cells[0]] };
}

function isAmbiguous({ selector, overriddenMarker, candidates }: InferredEndpoint): boolean {
  // A flood fill from the target's marker, as in `bfs --from E`, loses no target.
  const isFloodFromMarker = overriddenMarker?.option === "--from" && selector === null;
  return (overriddenMarker !== undefined && !isFloodFromMarker) || candidates.some(isLetter);
}

/** Returns the characters that may be meant as the endpoint. A wall's letter, such as `X`, may only be the target. */
function listCandidates({ endpointCandidates = [] }: GridMap, role: EndpointRole): string[] {
  return endpointCandidates.filter(({ isWall }) => role === "target" || !isWall).map(({ character }) => character);
}

/** Returns `cells` as a rectangle if they are in one row or column, and otherwise the first; or null for no cells. */
function formatSelector(grid: Grid, cells: readonly number[]): string | null {
  if (cells.length === 0) return null;
  const firstCell = cells[0];
  const lastCell = cells[cells.length - 1];
  const isStraight =
    getRow(grid, firstCell) === getRow(grid, lastCell) || getCol(grid, firstCell) === getCol(grid, lastCell);
  if (firstCell !== lastCell && isStraight) {
    return `${formatCellPosition(grid, firstCell)}:${formatCellPosition(grid, lastCell)}`;
  }
  return formatCellPosition(grid, firstCell);
}

/** Returns the error for a given endpoint that the agent cannot occupy. `cell` is NONE if the endpoint has no cells. */
export function createBlockedEndpointError(
  map: GridMap,
  graph: GridGraph,
  cell: number,
  role: EndpointRole | "cell to visit",
  openings: readonly BorderOpening[],
): GridSearchError {
  const { grid } = map;
  if (cell === NONE) {
    return new GridSearchError({ code: "NO_TARGET_ON_EDGE", isGeoreferenced: grid.geoTransform !== undefined });
  }
  const suggestedOpenings = Array.isArray(map.borderOpenings) ? openings : findBorderOpenings(grid);
  const hints = createHints(map, suggestedOpenings, !grid.open[cell]);
  return new GridSearchError({ code: "BLOCKED_ENDPOINT", role, blockedCell: describeBlockedCell(graph, cell), hints });
}

function describeBlockedCell(graph: GridGraph, cell: number): BlockedCell {
  return { position: formatCellPosition(graph.grid, cell), description: describeObstruction(graph, cell) };
}

function createHints(
  { grid, wallHint }: GridMap,
  openings: readonly BorderOpening[],
  isOnWall: boolean,
): EndpointHints {
  return {
    isGeoreferenced: grid.geoTransform !== undefined,
    openings: listOpeningPositions(grid, openings),
    wallHint: isOnWall ? wallHint : undefined,
  };
}

/** Returns the position of the middle cell of each opening. */
export function listOpeningPositions(grid: Grid, openings: readonly BorderOpening[]): string[] {
  return openings.map(({ cells }) => formatCellPosition(grid, cells[cells.length >> 1]));
}
