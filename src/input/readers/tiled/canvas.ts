import type { GridSize } from "../../../grid/grid.ts";
import type { TiledNode } from "./document.ts";
import type { ReferenceResolver } from "./references.ts";

/** The value of a cell whose center is inside an object. */
export const OBJECT_VALUE = -1;

/** The grid that the selected layers are drawn into, with the map that they belong to. */
export interface Canvas extends GridSize {
  /** Per cell, a tile ID, 0 for no tile, or `OBJECT_VALUE`. */
  readonly values: Int32Array;
  /** Descriptions of content that does not affect `values`, for --stats. */
  readonly ignored: Set<string>;
  readonly map: TiledNode;
  readonly resolver: ReferenceResolver;
}

/** Returns the index of the first cell whose center is at or after `coordinate`, which is measured in cells. */
export function computeFirstCellIndex(coordinate: number): number {
  return Math.ceil(coordinate - 0.5);
}
