// The errors of the core. Each has a stable code and typed values, from which a front end can format its own message.
// A `position` is "row,col", or "x,y" on a georeferenced grid. An `option` is a field name, such as "turnCost".

export type EndpointRole = "start" | "target";

/** Where a position came from: an option, or a noun phrase such as "the start" for one in a file. */
export type PositionSource = { readonly option: string } | string;

/** A cell that the agent cannot occupy. */
export interface BlockedCell {
  readonly position: string;
  /** The position and the reason as a clause, such as "3,4 is a wall". */
  readonly description: string;
}

/** A start or target that no option or marker gives, and that was taken from a border opening or a default. */
export interface InferredEndpoint {
  readonly role: EndpointRole;
  /** A position or a rectangle that selects the endpoint explicitly. Null for the absent target of a flood fill. */
  readonly selector: string | null;
  readonly isOpening: boolean;
  readonly blockedCell?: BlockedCell;
  /** The marker letter that would give the endpoint, if an option did not give the letter another meaning. */
  readonly overriddenMarker?: { readonly letter: string; readonly option: string };
  /** Characters that occur once in the map, and may be meant as the endpoint. */
  readonly candidates: readonly string[];
}

/** The facts about a map from which to suggest another endpoint. */
export interface EndpointHints {
  readonly isGeoreferenced: boolean;
  /** The positions of the openings in the outer wall. */
  readonly openings: readonly string[];
  /** The reader's remedy for an endpoint on a cell that is a wall only by default. */
  readonly wallHint?: string;
}

/** The values of each error code. */
interface ErrorValues {
  EMPTY_GRID: { rows: number; cols: number };
  GRID_TOO_LARGE: { rows: number; cols: number; maxCellCount: number };
  FRACTIONAL_POSITION: { source: PositionSource; row: number; col: number };
  POSITION_OUTSIDE_GRID: {
    source: PositionSource;
    row: number;
    col: number;
    rows: number;
    cols: number;
    isInsideIfSwapped: boolean;
  };
  POINT_OUTSIDE_MAP: { source: PositionSource; x: number; y: number; bottomLeft: string; topRight: string };

  INVALID_OPTION: { option: string; value: unknown; expected: string };
  CONFLICTING_OPTIONS: { option: string; otherOption: string };
  MISSING_OPTION: { option: string; requiredOption: string };
  UNSUPPORTED_WITH_THIN_WALLS: { option: "agentSize" | "radius" | "breaks" };

  NEAREST_WITHOUT_TARGET: Record<never, never>;
  VALUE_ON_EMPTY_GRID: { option: string; value: string | number };
  NO_OPEN_CELL_TO_VISIT: Record<never, never>;
  BLOCKED_ENDPOINT: { role: EndpointRole | "cell to visit"; blockedCell: BlockedCell; hints: EndpointHints };
  NO_TARGET_ON_EDGE: { isGeoreferenced: boolean };
  UNRESOLVED_ENDPOINTS: { endpoints: readonly InferredEndpoint[]; targetMarker?: string; hints: EndpointHints };
  MISSING_IMAGE_ENDPOINTS: { roles: readonly EndpointRole[]; isTargetOptional: boolean; openings: readonly string[] };
  POSITION_OUTSIDE_MAZE: { positions: readonly { option: string; position: string }[] };
  AMBIGUOUS_IMAGE_AREA: { position: string; action: string; mazeEffect: string };
  INVALID_KEYED_ENDPOINTS: { endpoints: readonly { role: EndpointRole; key: string }[] };
  AMBIGUOUS_KEYED_ENDPOINTS: {
    endpoints: readonly { role: EndpointRole; key: string; rowFirst: string; colFirst: string }[];
  };
}

export type ErrorCode = keyof ErrorValues;

/** A union that is discriminated by `code`. `ErrorDetails<"EMPTY_GRID">` is one member. */
export type ErrorDetails<Code extends ErrorCode = ErrorCode> = {
  [Member in Code]: { readonly code: Member } & Readonly<ErrorValues[Member]>;
}[Code];

/** The option that gives each kind of endpoint. */
export const ENDPOINT_OPTIONS = { start: "from", target: "to", "cell to visit": "visit" } as const;

/** Returns a message that names options by their fields, for callers other than the command line. */
export function formatDefaultMessage(details: ErrorDetails): string {
  switch (details.code) {
    case "EMPTY_GRID":
      return `the grid is empty: it is ${details.rows} x ${details.cols}`;
    case "GRID_TOO_LARGE": {
      const { rows, cols, maxCellCount } = details;
      const maxSide = Math.sqrt(maxCellCount);
      return `a ${rows} x ${cols} grid is too large: the limit is ${maxCellCount} cells (${maxSide} x ${maxSide})`;
    }
    case "FRACTIONAL_POSITION":
      return `${formatSource(details.source)} ${details.row},${details.col}: the row and the column must be integers`;
    case "POSITION_OUTSIDE_GRID": {
      const { source, row, col, rows, cols } = details;
      return `${formatSource(source)} ${row},${col} is outside the ${rows} x ${cols} grid`;
    }
    case "POINT_OUTSIDE_MAP": {
      const { source, x, y, bottomLeft, topRight } = details;
      return `${formatSource(source)} ${x},${y} is outside the map, whose cells run from ${bottomLeft} to ${topRight}`;
    }
    case "INVALID_OPTION":
      return `option "${details.option}" is ${formatOptionValue(details.value)}; expected ${details.expected}`;
    case "CONFLICTING_OPTIONS":
      return `options "${details.option}" and "${details.otherOption}" cannot be combined; omit one of them`;
    case "MISSING_OPTION":
      return `option "${details.option}" requires option "${details.requiredOption}"`;
    case "UNSUPPORTED_WITH_THIN_WALLS":
      return `a thin-walled maze does not support option "${details.option}"`;
    case "NEAREST_WITHOUT_TARGET":
      return 'option "nearest" requires a target; set option "to"';
    case "VALUE_ON_EMPTY_GRID":
      return `option "${details.option}" selects cells by value, but an empty grid holds no values; give a position`;
    case "NO_OPEN_CELL_TO_VISIT":
      return 'option "visit" selects only walls; give an open cell';
    case "BLOCKED_ENDPOINT":
      return `the ${details.role} ${details.blockedCell.position} is blocked; ${formatRemedy([details.role])}`;
    case "NO_TARGET_ON_EDGE":
      return `every cell of the edge is a start; ${formatRemedy(["target"])}`;
    case "UNRESOLVED_ENDPOINTS": {
      const roles = details.endpoints.map(({ role }) => role);
      return `the default ${roles.join(" or ")} is blocked or ambiguous; ${formatRemedy(roles)}`;
    }
    case "MISSING_IMAGE_ENDPOINTS":
      return `the image does not show its ${details.roles.join(" or ")}; ${formatRemedy(details.roles)}`;
    case "POSITION_OUTSIDE_MAZE": {
      const positions = details.positions.map(({ option, position }) => `option "${option}" ${position}`);
      return `${positions.join(" and ")}: outside the maze; give a pixel in a corridor or by an opening`;
    }
    case "AMBIGUOUS_IMAGE_AREA":
      return `no maze was detected in the image, and a path could ${details.action} at ${details.position}; set the input format`;
    case "INVALID_KEYED_ENDPOINTS": {
      const roles = details.endpoints.map(({ role }) => role);
      return `the map's key for the ${roles.join(" or ")} does not give one open cell; ${formatRemedy(roles)}`;
    }
    case "AMBIGUOUS_KEYED_ENDPOINTS": {
      const roles = details.endpoints.map(({ role }) => role);
      return `the map's key for the ${roles.join(" or ")} may be row,col or x,y; ${formatRemedy(roles)}`;
    }
  }
}

/** Returns an option's value as JSON, except that a number is exact even if it is NaN or infinite. */
export function formatOptionValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(formatOptionValue).join(",")}]`;
  return typeof value === "object" || typeof value === "string" ? JSON.stringify(value) : String(value);
}

function formatSource(source: PositionSource): string {
  return typeof source === "string" ? source : `option "${source.option}"`;
}

function formatRemedy(roles: readonly (keyof typeof ENDPOINT_OPTIONS)[]): string {
  return `set ${roles.map((role) => `option "${ENDPOINT_OPTIONS[role]}"`).join(" and ")}`;
}
