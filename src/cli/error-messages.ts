// The command line's message for each error code of the core. Unlike the default messages, these name flags.

import { describeCandidates, describeOverriddenMarker } from "../input/classify/endpoint-suggestions.ts";
import {
  ENDPOINT_OPTIONS,
  type EndpointHints,
  type ErrorDetails,
  formatDefaultMessage,
  formatOptionValue,
  type InferredEndpoint,
  type PositionSource,
} from "../util/error-details.ts";
import { type GridSearchError, quoteValue } from "../util/errors.ts";

const MAX_LISTED_OPENINGS = 6;

/** Returns the message of `error` for the command line, including its location. */
export function formatErrorMessage({ details, locations, message }: GridSearchError): string {
  return details ? [...locations, formatDetails(details)].join(": ") : message;
}

/** Returns the flag that sets an option of the core: `--turn-cost` for `turnCost`. */
export function formatFlag(option: string): string {
  return `--${option.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
}

function formatDetails(details: ErrorDetails): string {
  switch (details.code) {
    case "EMPTY_GRID":
    case "GRID_TOO_LARGE":
      return formatDefaultMessage(details);
    case "FRACTIONAL_POSITION":
      return `${formatSource(details.source)} ${details.row},${details.col}: row and column must be integers; add --world if these are X,Y in the map's units`;
    case "POSITION_OUTSIDE_GRID":
      return formatPositionOutsideGrid(details);
    case "POINT_OUTSIDE_MAP":
      return formatDefaultMessage({ ...details, source: formatSource(details.source) });
    case "INVALID_OPTION":
      return `${formatFlag(details.option)} ${formatOptionValue(details.value)}: expected ${details.expected}`;
    case "CONFLICTING_OPTIONS":
      return `${formatFlag(details.option)} and ${formatFlag(details.otherOption)} cannot be combined; keep one of them`;
    case "MISSING_OPTION":
      return `${formatFlag(details.option)} requires ${formatFlag(details.requiredOption)}; add it`;
    case "UNSUPPORTED_WITH_THIN_WALLS": {
      const reason =
        details.option === "breaks" ? "has no wall cells for --breaks to enter" : "supports only an agent of one cell";
      return `a thin-walled maze ${reason}; add --input-format chars to measure it in characters`;
    }
    case "NEAREST_WITHOUT_TARGET":
      return "--nearest needs a target; give one with --to";
    case "VALUE_ON_EMPTY_GRID":
      return `${formatFlag(details.option)} ${quoteValue(details.value)}: an empty grid has no cell values; give ROW,COL`;
    case "NO_OPEN_CELL_TO_VISIT":
      return "--visit selects only walls; give an open cell";
    case "BLOCKED_ENDPOINT": {
      const { role, blockedCell, hints } = details;
      const option = `${getEndpointFlag(role)} ${getPositionPlaceholder(hints.isGeoreferenced)}`;
      const wallHint = hints.wallHint ? `, or ${hints.wallHint}` : "";
      return `the ${role} ${blockedCell.description}; choose another cell with ${option}${wallHint}${formatOpenings(hints.openings)}`;
    }
    case "NO_TARGET_ON_EDGE":
      return `every cell of the edge is a start; choose another target with --to ${getPositionPlaceholder(details.isGeoreferenced)}`;
    case "UNRESOLVED_ENDPOINTS":
      return formatUnresolvedEndpoints(details);
    case "MISSING_IMAGE_ENDPOINTS":
      return formatMissingImageEndpoints(details);
    case "POSITION_OUTSIDE_MAZE": {
      const positions = details.positions.map(({ option, position }) => `${formatFlag(option)} ${position}`);
      return `${positions.join(" and ")} ${positions.length > 1 ? "are" : "is"} outside the maze, or on a marker that merges with its walls; give a pixel in a corridor or by an opening, or add --input-format pixels if the image is not a maze`;
    }
    case "AMBIGUOUS_IMAGE_AREA":
      return `no maze was detected in this image, and a path could ${details.action} at ${details.position}; add --input-format maze-image to ${details.mazeEffect}, or --input-format pixels to allow it`;
    case "INVALID_KEYED_ENDPOINTS": {
      const options = details.endpoints.map(({ role }) => `${getEndpointFlag(role)} ROW,COL`);
      return `${formatKeys(details.endpoints)} does not give one open cell, counting from 0; add ${options.join(" ")}`;
    }
    case "AMBIGUOUS_KEYED_ENDPOINTS": {
      const { endpoints } = details;
      const rowFirstOptions = endpoints.map(({ role, rowFirst }) => `${getEndpointFlag(role)} ${rowFirst}`).join(" ");
      const colFirstOptions = endpoints.map(({ role, colFirst }) => `${getEndpointFlag(role)} ${colFirst}`).join(" ");
      return `${formatKeys(endpoints)} may be in either order: add ${rowFirstOptions} for row and column, or ${colFirstOptions} for x and y`;
    }
  }
}

function formatPositionOutsideGrid(details: ErrorDetails<"POSITION_OUTSIDE_GRID">): string {
  const { source, row, col, rows, cols, isInsideIfSwapped } = details;
  const remedy = isInsideIfSwapped
    ? `the row comes first, so did you mean ${col},${row}?`
    : `the last cell is ${rows - 1},${cols - 1}`;
  return `${formatDefaultMessage({ ...details, source: formatSource(source) })}; ${remedy}`;
}

function formatMissingImageEndpoints(details: ErrorDetails<"MISSING_IMAGE_ENDPOINTS">): string {
  const { roles, isTargetOptional, openings } = details;
  const subject = roles.length > 1 ? "endpoints" : roles[0];
  const options = roles.map((role) => `${getEndpointFlag(role)} ROW,COL`).join(" ");
  const targetOption = isTargetOptional ? ", and --to ROW,COL for a path" : "";
  return `this image does not show its ${subject}; add ${options}${targetOption}, in pixels from the top left${formatOpenings(openings)}`;
}

function formatUnresolvedEndpoints({ endpoints, targetMarker, hints }: ErrorDetails<"UNRESOLVED_ENDPOINTS">): string {
  const clauses = endpoints.flatMap((endpoint) => describeInferredEndpoint(endpoint, hints, targetMarker) ?? []);
  if (hints.wallHint) clauses.push(`or ${hints.wallHint}`);
  return `${clauses.join("; ")}${formatOpenings(hints.openings)}`;
}

/** Returns what is unresolved about `endpoint`, with the flags that resolve it; or undefined if nothing is. */
function describeInferredEndpoint(
  endpoint: InferredEndpoint,
  hints: EndpointHints,
  targetMarker: string | undefined,
): string | undefined {
  const { role, isOpening, blockedCell, overriddenMarker, candidates } = endpoint;
  const option = formatExplicitOption(endpoint, hints);
  if (overriddenMarker) return `${describeOverriddenMarker(role, overriddenMarker)}, or ${option} if not`;
  if (candidates.length > 0) return `${describeCandidates(role, candidates, targetMarker)}, or ${option} if not`;
  if (blockedCell) {
    return `the ${isOpening ? role : `default ${role}`} ${blockedCell.description}; choose another cell with ${option}`;
  }
  // Giving only the other endpoint would stop this opening from being used.
  return isOpening ? `add ${option} to keep the ${role} at its opening` : undefined;
}

/** Returns the option that selects an inferred endpoint explicitly, with a placeholder if the endpoint is blocked. */
function formatExplicitOption({ role, selector, blockedCell }: InferredEndpoint, hints: EndpointHints): string {
  if (selector === null) return "--flood";
  return `${getEndpointFlag(role)} ${blockedCell ? getPositionPlaceholder(hints.isGeoreferenced) : selector}`;
}

function formatOpenings(openings: readonly string[]): string {
  if (openings.length === 0) return "";
  return `; the outer wall is open at ${openings.slice(0, MAX_LISTED_OPENINGS).join(" and ")}`;
}

function formatKeys(endpoints: readonly { key: string }[]): string {
  return `the key ${endpoints.map(({ key }) => quoteValue(key)).join(" or ")}`;
}

function formatSource(source: PositionSource): string {
  return typeof source === "string" ? source : formatFlag(source.option);
}

function getEndpointFlag(role: keyof typeof ENDPOINT_OPTIONS): string {
  return formatFlag(ENDPOINT_OPTIONS[role]);
}

function getPositionPlaceholder(isGeoreferenced: boolean): string {
  return isGeoreferenced ? "X,Y" : "ROW,COL";
}
