import type { GeoTransform, Grid, GridSize } from "../grid/grid.ts";
import type { ValueSelector } from "../grid/value-selector.ts";
import type { EndpointRole } from "../util/error-details.ts";

/** A set of cells, as a function that calls `callback` with each cell. */
export type CellSet = (callback: (cell: number) => void) => void;

/** The cells that a map marks as the start or the target. */
export interface EndpointMarker {
  readonly cells: CellSet;
  /** The marker letter or, for an image or a key, a noun phrase that describes the marker. */
  readonly label: string;
}

/** A marker letter that an option gives another meaning, such as `E` as a door under `--keys`. */
export interface OverriddenMarker {
  readonly letter: string;
  readonly option: string;
}

/** A letter or symbol that occurs once, and that no marker or option accounts for. */
export interface EndpointCandidate {
  readonly character: string;
  readonly isWall: boolean;
}

/** An endpoint that a key of an object gives as two coordinates. Both are NaN if the value is not a position. */
export interface KeyedEndpoint {
  readonly key: string;
  readonly first: number;
  readonly second: number;
  /** Whether the order is unspecified, so that `first` may be the column. Otherwise `first` is the row. */
  readonly mayBeSwapped: boolean;
}

/** An opening in the outer wall of a maze. */
export interface BorderOpening {
  readonly cells: readonly number[];
  /** An endpoint is at this opening if it is within this many rows and columns of the bounding box of `cells`. */
  readonly maxEndpointDistance: number;
}

/** Open pixels of an image that would be walls if it were a maze. */
export interface AmbiguousArea {
  readonly cells: readonly number[];
  /** What a path does that enters the area, as a verb phrase. */
  readonly action: string;
  /** What `--input-format maze-image` does about it, as a verb phrase. */
  readonly mazeEffect: string;
}

/** The image that a map was read from, for use as the background of a figure. */
export interface SourceImage {
  /**
   * Resolves to a function that returns the opaque RGBA pixels of the image, resampled to `size`. The file is decoded
   * again, so that a run that draws nothing retains no pixels.
   */
  loadPixelSampler(): Promise<(size: GridSize) => Int32Array>;
  /** The typical width of a corridor in pixels if the image was read as a maze; otherwise null. */
  readonly corridorWidth: number | null;
}

/** A grid, with the markers and metadata that were read from the map's file. */
export interface GridMap {
  readonly grid: Grid;
  readonly start?: EndpointMarker;
  readonly target?: EndpointMarker;
  /** The start and then the target, as given by keys of the object that contains the grid. */
  readonly keyedEndpoints?: readonly (KeyedEndpoint | undefined)[];
  /** The cells that match each value selector of the endpoint, `visit` and `portals` options. */
  readonly cellsBySelector?: ReadonlyMap<ValueSelector, CellSet>;
  readonly endpointCandidates?: readonly EndpointCandidate[];
  /** An endpoint that is listed here has no default. */
  readonly overriddenMarkers?: Partial<Record<EndpointRole, OverriddenMarker>>;
  /** The openings that the reader found, or "border" if they are to be found among the border cells of the grid. */
  readonly borderOpenings?: readonly BorderOpening[] | "border";
  /** Whether the border's values are numbers. Its openings then replace only a default endpoint that is a wall. */
  readonly hasNumericBorder?: boolean;
  /** Whether the corners are unsuitable as default endpoints, as in a drawing or a photo. */
  readonly requiresExplicitEndpoints?: boolean;
  /** Returns the cells to use for an endpoint given at `cell` of a maze image; none if `cell` is outside the maze. */
  readonly snapToCorridor?: (cell: number) => readonly number[];
  /** The openings in the outline of a maze image, which count as cells of its edge. */
  readonly openingCells?: readonly number[];
  /** Set for an image in which no maze was detected. */
  findAmbiguousAreas?(): readonly AmbiguousArea[];
  /** The remedy to suggest if an endpoint is on a cell that is a wall only by default, as an imperative clause. */
  readonly wallHint?: string;
  /** Phrases that describe what the reader inferred about the map. */
  readonly decisions?: readonly string[];
  readonly warnings?: readonly string[];
  /** Returns the file's georeference. Throws if the georeference is invalid or unsupported. */
  getGeoTransform?(): GeoTransform;
  readonly sourceImage?: SourceImage;
  /** Whether a pixel is outside the outline of a maze image. */
  readonly isInMargin?: (cell: number) => boolean;
  /** Loads the image again under --min-wall-width. Set only for a drawing or photo that was loaded without it. */
  reloadWithMinWallWidth?(minWallWidth: number): Promise<GridMap>;
}

export function createCellSet(cells: Iterable<number>): CellSet {
  return (callback) => {
    for (const cell of cells) callback(cell);
  };
}
