import type { EndpointSelector } from "./endpoint-selection.ts";

/** The settings that determine the starts and the targets. */
export interface EndpointOptions {
  readonly from?: readonly EndpointSelector[];
  readonly to?: readonly EndpointSelector[];
  /** Whether to ignore a target that the map marks, and search exhaustively. */
  readonly flood?: boolean;
  /** Whether the search may stop at the reachable cell nearest to a target, so that a target may be a wall. */
  readonly nearest?: boolean;
  /** If no target is given or marked: true searches exhaustively, and false makes the bottom right cell the target. */
  readonly isTargetOptional: boolean;
  /** Whether the requested output needs a start. If false, there is no default start. */
  readonly needsStart: boolean;
}
