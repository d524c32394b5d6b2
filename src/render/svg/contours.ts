import type { GridSize } from "../../grid/grid.ts";
import { CONTOUR, HEATMAP, NO_OVERLAY, WALL } from "../model/palette.ts";
import type { LegendEntry } from "../model/render-model.ts";

/** With fewer tiles per side, contour lines would hide most of the terrain. */
export const MIN_CONTOUR_GRID_SIDE = 64;
/** A contour line is one tile thick per this many tiles of the grid's longer side. */
const TILES_PER_LINE_WIDTH = 700;

/** Returns `overlay` with its heatmap replaced by lines where the level changes, so that the terrain stays visible. */
export function createContourOverlay(
  { rows, cols }: GridSize,
  overlay: Uint8Array,
  baseColors: Uint8Array,
): Uint8Array {
  const lineWidth = Math.ceil(Math.max(rows, cols) / TILES_PER_LINE_WIDTH);
  const maxHeatmapColor = HEATMAP[HEATMAP.length - 1];
  const hasDifferentLevel = (tile: number, neighbor: number): boolean =>
    overlay[neighbor] !== overlay[tile] && overlay[neighbor] <= maxHeatmapColor && baseColors[neighbor] !== WALL;
  return overlay.map((color, tile) => {
    if (color > maxHeatmapColor) return color;
    const isOnContour =
      (tile % cols >= lineWidth && hasDifferentLevel(tile, tile - lineWidth)) ||
      (tile >= lineWidth * cols && hasDifferentLevel(tile, tile - lineWidth * cols));
    return isOnContour ? CONTOUR : NO_OVERLAY;
  });
}

/** Converts the heatmap's legend entry to one for contour lines. Returns any other entry unchanged. */
export function toContourLegendEntry(entry: LegendEntry): LegendEntry {
  if (entry.paletteIndices !== HEATMAP) return entry;
  return {
    text: `${entry.text} ${entry.range?.join(" to ")}, in ${HEATMAP.length} equal steps`,
    paletteIndices: [CONTOUR],
  };
}
