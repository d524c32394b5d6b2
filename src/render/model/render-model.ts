import type { GridGraph } from "../../graph/grid-graph.ts";
import type { Offset } from "../../graph/offset.ts";
import type { GridSize } from "../../grid/grid.ts";
import type { Route } from "./route.ts";
import type { SearchTimeline } from "./timeline.ts";

/** The content of a visualization, independent of the output device. `svg/` and `terminal/` lay it out. */
export interface RenderModel {
  readonly graph: GridGraph;
  readonly baseLayer: BaseLayer;
  readonly panels: readonly Panel[];
  /** Candidates for the legend. A still image lists only the entries with a visible color. */
  readonly legendEntries: readonly LegendEntry[];
  /** The legend's description of the cell labels. */
  readonly labelDescription: string;
  /** Whether --draw or --show requested labels explicitly, which gives them priority in the layout. */
  readonly areLabelsRequested: boolean;
}

/** The map, which is drawn under the overlay of every panel. */
export interface BaseLayer {
  /** The color of each cell. */
  readonly paletteIndices: Uint8Array;
  readonly terrain?: TerrainLayer;
  readonly thinWalls?: Uint8Array;
  /** One marker per special cell, and one per group of adjacent starts or targets. */
  readonly markers: readonly CellMarker[];
  readonly maze?: MazeImage;
}

/** The costs or heights of the cells, on a map where they vary. */
export interface TerrainLayer {
  readonly name: string;
  readonly getLabel: (cell: number) => string | null;
  /** Whether there are few enough distinct values for the legend to list each one. */
  readonly isListedInLegend: boolean;
}

/** A maze that was read from an image, with corridors several cells wide. */
export interface MazeImage {
  /** The typical corridor width, in cells. */
  readonly corridorWidth: number;
  /** Resamples the source image to one opaque RGBA pixel per tile. Absent when the source image is not drawn. */
  readonly samplePixels?: (tileGridSize: GridSize) => Int32Array;
}

/** The result of one search or analysis. */
export interface Panel {
  readonly title: string;
  /** The parts of the caption, such as "12 moves". */
  readonly summaryPhrases: readonly string[];
  /** The final overlay color of each cell. */
  readonly overlay: Uint8Array;
  readonly getLabel?: CellLabelGetter;
  /** Returns the terms of the priority in a cell's label, as "cost+heuristic". */
  readonly getAnnotation?: (cell: number) => string | null;
  /** Returns the offset from `cell` to its parent in the search tree. */
  readonly getParentOffset?: (cell: number) => Offset | null;
  readonly route?: Route;
  /** Present in an animation. `settledOverlay` is the color of each cell after it is settled. */
  readonly animation?: { readonly timeline: SearchTimeline; readonly settledOverlay: Uint8Array };
}

/** The text in a cell, or an offset that is drawn as an arrow. */
export type CellLabel = string | Offset;
export type CellLabelGetter = (cell: number) => CellLabel | null;

/** A letter that marks an endpoint or a special cell. */
export interface CellMarker {
  readonly cell: number;
  readonly paletteIndex: number;
  readonly letter: string;
  /** All cells that the marker represents, including `cell`. */
  readonly groupCells: readonly number[];
}

export interface LegendEntry {
  readonly text: string;
  readonly paletteIndices: readonly number[];
  /** For a color ramp: the formatted minimum and maximum values. */
  readonly range?: readonly [string, string];
}

/** The values of --draw. */
export type LayerName = "map" | "path" | "visited" | "numbers" | "parents" | "estimates";

/** The layers that put text or arrows in the cells. */
export const LABEL_LAYERS: readonly LayerName[] = ["numbers", "parents", "estimates"];

/** Returns the maximum of `measureLabel` over the labels of all cells, or 0 if there are no labels. */
export function computeMaxLabelWidth(
  graph: GridGraph,
  labelGetters: (CellLabelGetter | undefined)[],
  measureLabel: (label: CellLabel) => number,
): number {
  let maxWidth = 0;
  for (const getLabel of labelGetters) {
    if (!getLabel) continue;
    for (let cell = 0; cell < graph.cellCount; cell++) {
      const label = getLabel(cell);
      if (label !== null) maxWidth = Math.max(maxWidth, measureLabel(label));
    }
  }
  return maxWidth;
}
