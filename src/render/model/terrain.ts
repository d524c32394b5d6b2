import { createHeightLookup } from "../../graph/constraints/climb.ts";
import type { GridGraph } from "../../graph/grid-graph.ts";
import { getCellValue } from "../../grid/cell-values.ts";
import { formatCompactNumber } from "../../util/number-format.ts";
import { FLOOR, ONE_WAY, TERRAIN } from "./palette.ts";
import type { LegendEntry, TerrainLayer } from "./render-model.ts";
import { MAX_LISTED_VALUES } from "./shading.ts";

/** The per-cell value that terrain shading shows: cost or height. */
interface TerrainQuantity {
  readonly name: string;
  /** Returns NaN for a cell that has no value. */
  getValue(cell: number): number;
  formatValue(value: number): string;
}

/**
 * Recolors the `FLOOR` cells of `colors` by height or cost, and returns the layer and its legend entries. Returns null
 * if the map has neither heights nor a cost table.
 */
export function paintTerrain(
  graph: GridGraph,
  colors: Uint8Array,
): { terrain: TerrainLayer; legendEntries: LegendEntry[] } | null {
  const quantity = getTerrainQuantity(graph);
  if (!quantity) return null;
  const { name, getValue, formatValue } = quantity;
  const { open } = graph.grid;
  const legendEntries = shadeTerrain(quantity, colors);

  function getLabel(cell: number): string | null {
    if (!open[cell] || ONE_WAY.includes(colors[cell])) return null;
    const value = getValue(cell);
    return Number.isNaN(value) ? null : formatValue(value);
  }
  return { terrain: { name, getLabel, isListedInLegend: !legendEntries[0]?.range }, legendEntries };
}

function getTerrainQuantity({ grid: { costs, values }, rules }: GridGraph): TerrainQuantity | null {
  if (rules.climb && values) {
    const getHeight = createHeightLookup(values, rules.oneWay);
    const hasLetterHeights = values.codes.some(
      (_, cell) => typeof getCellValue(values, cell) === "string" && getHeight(cell) >= 0,
    );
    return {
      name: "height",
      getValue: getHeight,
      formatValue: hasLetterHeights ? formatLetterHeight : formatCompactNumber,
    };
  }
  const { table } = costs;
  return table && { name: "cell cost", getValue: (cell) => table[cell], formatValue: formatCompactNumber };
}

/** Formats the heights 0 to 25 as "a" to "z", and other heights as numbers. */
function formatLetterHeight(height: number): string {
  return height >= 0 && height < 26 ? (height + 10).toString(36) : formatCompactNumber(height);
}

/**
 * Assigns a `TERRAIN` color to each `FLOOR` cell of `colors` that has a value, and returns the legend entries. The
 * thresholds are quantiles of the distinct values, so that outliers do not compress the other values into one color.
 */
function shadeTerrain({ name, getValue, formatValue }: TerrainQuantity, colors: Uint8Array): LegendEntry[] {
  let minValue = Infinity;
  let maxValue = -Infinity;
  /** Collection stops at `MAX_LISTED_VALUES + 1` values. */
  const distinctValues: number[] = [];
  const sampledValues: number[] = [];
  const sampleStride = (colors.length >> 12) | 1;
  for (let cell = 0; cell < colors.length; cell++) {
    const value = colors[cell] === FLOOR ? getValue(cell) : Number.NaN;
    if (Number.isNaN(value)) continue;
    if (value < minValue) minValue = value;
    if (value > maxValue) maxValue = value;
    if (cell % sampleStride === 0) sampledValues.push(value);
    if (distinctValues.length <= MAX_LISTED_VALUES && !distinctValues.includes(value)) distinctValues.push(value);
  }

  const shouldListValues = distinctValues.length <= MAX_LISTED_VALUES;
  const sortedValues = (shouldListValues ? distinctValues : [...new Set(sampledValues)]).sort((a, b) => a - b);
  const thresholdCount = TERRAIN.length - 1;
  const thresholds = Float64Array.from(
    { length: thresholdCount },
    (_, i) => sortedValues[Math.ceil(((i + 1) * (sortedValues.length - 1)) / TERRAIN.length) - 1] ?? minValue,
  );
  function getColor(value: number): number {
    // Branchless, because it runs for every cell.
    let level = 0;
    for (let i = 0; i < thresholdCount; i++) level += +(value > thresholds[i]);
    return TERRAIN[level];
  }
  for (let cell = 0; cell < colors.length; cell++) {
    const value = colors[cell] === FLOOR ? getValue(cell) : Number.NaN;
    if (!Number.isNaN(value)) colors[cell] = getColor(value);
  }

  if (shouldListValues) {
    return sortedValues.map((value) => ({ text: `${name} ${formatValue(value)}`, paletteIndices: [getColor(value)] }));
  }
  return [{ text: name, paletteIndices: TERRAIN, range: [formatValue(minValue), formatValue(maxValue)] }];
}
