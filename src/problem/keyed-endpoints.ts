import type { Grid } from "../grid/grid.ts";
import type { Position } from "../grid/position.ts";
import type { EndpointRole } from "../util/error-details.ts";
import { GridSearchError, quoteValue } from "../util/errors.ts";
import { createCellSet, type EndpointMarker, type KeyedEndpoint } from "./grid-map.ts";

const COORDINATE_ORDERS = ["rowFirst", "colFirst"] as const;
type CoordinateOrder = (typeof COORDINATE_ORDERS)[number];

/** A keyed endpoint, with its position under each coordinate order. */
interface KeyedPositions extends Record<CoordinateOrder, Position> {
  readonly role: EndpointRole;
  readonly key: string;
}

/**
 * Returns the cells that an object's keys give for the roles in `isRequired`. `keyedEndpoints` is the start and then
 * the target. A bare pair may be row,col or x,y: the order that puts both endpoints on open cells is used, and it is an
 * error if neither does, or if both do and they differ.
 */
export function resolveKeyedEndpoints(
  grid: Grid,
  keyedEndpoints: readonly (KeyedEndpoint | undefined)[],
  isRequired: Record<EndpointRole, boolean>,
): Partial<Record<EndpointRole, EndpointMarker>> {
  const endpoints = [listPositions("start", keyedEndpoints[0]), listPositions("target", keyedEndpoints[1])].flat();
  const required = endpoints.filter(({ role }) => isRequired[role]);
  if (required.length === 0) return {};

  // An endpoint that is not required still helps to determine the order, unless it is open in neither.
  const usable = endpoints.filter((endpoint) => COORDINATE_ORDERS.some((order) => isOpen(grid, endpoint[order])));
  const invalid = required.filter((endpoint) => !usable.includes(endpoint));
  if (invalid.length > 0) throw createInvalidKeyError(invalid);
  const orders = COORDINATE_ORDERS.filter((order) => usable.every((endpoint) => isOpen(grid, endpoint[order])));
  if (orders.length === 0) throw createInvalidKeyError(required);
  if (orders.length > 1) validateOrderIsIrrelevant(required);

  const markers: Partial<Record<EndpointRole, EndpointMarker>> = {};
  for (const endpoint of required) {
    const { row, col } = endpoint[orders[0]];
    markers[endpoint.role] = {
      cells: createCellSet([row * grid.cols + col]),
      label: `the key ${quoteValue(endpoint.key)}`,
    };
  }
  return markers;
}

/** Returns one element, or none if the map has no key for `role`. */
function listPositions(role: EndpointRole, endpoint: KeyedEndpoint | undefined): KeyedPositions[] {
  if (!endpoint) return [];
  const rowFirst = { row: endpoint.first, col: endpoint.second };
  const colFirst = endpoint.mayBeSwapped ? { row: endpoint.second, col: endpoint.first } : rowFirst;
  return [{ role, key: endpoint.key, rowFirst, colFirst }];
}

function isOpen({ rows, cols, open }: Grid, { row, col }: Position): boolean {
  return row < rows && col < cols && open[row * cols + col] === 1;
}

function createInvalidKeyError(endpoints: readonly KeyedPositions[]): GridSearchError {
  return new GridSearchError({
    code: "INVALID_KEYED_ENDPOINTS",
    endpoints: endpoints.map(({ role, key }) => ({ role, key })),
  });
}

/** Throws if the two coordinate orders give different positions for any of `required`. */
function validateOrderIsIrrelevant(required: readonly KeyedPositions[]): void {
  const endpoints = required.map(({ role, key, rowFirst, colFirst }) => ({
    role,
    key,
    rowFirst: `${rowFirst.row},${rowFirst.col}`,
    colFirst: `${colFirst.row},${colFirst.col}`,
  }));
  if (endpoints.some(({ rowFirst, colFirst }) => rowFirst !== colFirst)) {
    throw new GridSearchError({ code: "AMBIGUOUS_KEYED_ENDPOINTS", endpoints });
  }
}
