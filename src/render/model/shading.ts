import type { GridSize } from "../../grid/grid.ts";
import type { CellTable } from "../../search/types.ts";
import { CATEGORY_COLORS, HEATMAP, NO_OVERLAY } from "./palette.ts";
import type { LegendEntry } from "./render-model.ts";

/** With more distinct values than this, the legend shows one color bar instead of one entry per value. */
export const MAX_LISTED_VALUES = 6;

/** One overlay per panel, and the legend entries of their colors. */
export interface Shading {
  readonly overlays: Uint8Array[];
  readonly legendEntries: LegendEntry[];
}

/** Shades all `tables` from light to dark on one linear scale. `formatCell` formats the limits of the legend's range. */
export function createHeatmapShading(
  tables: readonly CellTable[],
  legendText: string,
  formatCell: (tableIndex: number, cell: number) => string,
): Shading {
  let minValue = Infinity;
  let maxValue = -Infinity;
  let minLabel = "";
  let maxLabel = "";
  for (const [tableIndex, table] of tables.entries()) {
    const { min, max } = findValueRange(table);
    if (min < minValue) {
      minValue = min;
      minLabel = formatCell(tableIndex, table.values.indexOf(min));
    }
    if (max > maxValue) {
      maxValue = max;
      maxLabel = formatCell(tableIndex, table.values.indexOf(max));
    }
  }
  // The subtracted epsilon keeps `maxValue` in the last level.
  const levelsPerUnit = (HEATMAP.length - 0.001) / (maxValue - minValue || 1);
  return {
    overlays: tables.map((table) => createHeatmapOverlay(table, minValue, levelsPerUnit)),
    legendEntries: [{ text: legendText, paletteIndices: HEATMAP, range: [minLabel, maxLabel] }],
  };
}

/** Returns the range of the values of the reached cells. */
function findValueRange({ values, unreachedValue }: CellTable): { min: number; max: number } {
  let min = Infinity;
  let max = -Infinity;
  for (let cell = 0; cell < values.length; cell++) {
    const value = values[cell];
    if (value > max && value !== unreachedValue) max = value;
    if (value < min && value !== unreachedValue) min = value;
  }
  return { min, max };
}

function createHeatmapOverlay(
  { values, unreachedValue }: CellTable,
  minValue: number,
  levelsPerUnit: number,
): Uint8Array {
  const overlay = new Uint8Array(values.length);
  const lightestColor = HEATMAP[0];
  for (let cell = 0; cell < values.length; cell++) {
    // Branchless: an unreached cell gets 0, which is NO_OVERLAY.
    overlay[cell] =
      +(values[cell] !== unreachedValue) * (lightestColor + (((values[cell] - minValue) * levelsPerUnit) | 0));
  }
  return overlay;
}

/** Colors each cell by its entry in `categories`: 1 to `categoryCount`, or 0 for none. `noun` names one in the legend. */
export function createCategoryShading(
  { cols }: GridSize,
  categories: CellTable["values"],
  categoryCount: number,
  noun: string,
): Shading {
  const colorByCategory = assignCategoryColors(cols, categories, categoryCount);
  const overlay = new Uint8Array(categories.length);
  for (let cell = 0; cell < overlay.length; cell++) overlay[cell] = colorByCategory[categories[cell]];
  const usedColors = CATEGORY_COLORS.slice(0, categoryCount);
  const legendEntries: LegendEntry[] =
    categoryCount > MAX_LISTED_VALUES
      ? [{ text: `${noun}s`, paletteIndices: usedColors }]
      : usedColors.map((color, i) => ({ text: `${noun} ${i + 1}`, paletteIndices: [color] }));
  return { overlays: [overlay], legendEntries };
}

/** Assigns colors cyclically, then recolors adjacent categories that share a color, for a bounded number of rounds. */
function assignCategoryColors(cols: number, categories: CellTable["values"], categoryCount: number): Uint8Array {
  const colorCount = CATEGORY_COLORS.length;
  const colors = new Uint8Array(categoryCount + 1).map((_, category) =>
    category === 0 ? NO_OVERLAY : CATEGORY_COLORS[(category - 1) % colorCount],
  );
  let hasConflict = categoryCount > colorCount;

  function resolveConflict(category: number, adjacentCategory: number): void {
    if (category === adjacentCategory || colors[category] !== colors[adjacentCategory]) return;
    const higherCategory = Math.max(category, adjacentCategory);
    const rotation = 1 + (higherCategory % (colorCount - 1));
    colors[higherCategory] = CATEGORY_COLORS[(colors[higherCategory] - CATEGORY_COLORS[0] + rotation) % colorCount];
    hasConflict = true;
  }

  for (let round = 0; hasConflict && round < colorCount; round++) {
    hasConflict = false;
    for (let cell = 1; cell < categories.length; cell++) {
      resolveConflict(categories[cell], categories[cell - 1]);
      if (cell >= cols) resolveConflict(categories[cell], categories[cell - cols]);
    }
  }
  return colors;
}
