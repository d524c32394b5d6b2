import type { GridGraph } from "../graph/grid-graph.ts";
import type { ComponentLabels } from "./connected-components.ts";

/** Measurements of the connected components. Each table is indexed by component label. */
export interface ComponentProperties {
  readonly cellCounts: Int32Array;
  /** The number of cell sides that face a cell outside the component, or the border of an unwrapped grid. */
  readonly perimeters: Int32Array;
  /** The component's first cell in row-major order. */
  readonly firstCells: Int32Array;
  /** 1 if the component has a cell in the first or last row or column. */
  readonly borderFlags: Uint8Array;
}

/** Returns the cell count of each component, indexed by label. Index 0 is unused, and is 0. */
export function computeComponentSizes({ componentCount, labels }: ComponentLabels): Int32Array {
  const sizes = new Int32Array(componentCount + 1);
  for (let cell = 0; cell < labels.length; cell++) sizes[labels[cell]]++;
  sizes[0] = 0;
  return sizes;
}

export function computeComponentProperties(
  { rows, cols, cellCount, rules }: GridGraph,
  components: ComponentLabels,
): ComponentProperties {
  const { componentCount, labels } = components;
  const cellCounts = computeComponentSizes(components);
  const perimeters = cellCounts.map((size) => 4 * size);
  const firstCells = new Int32Array(componentCount + 1);
  const borderFlags = new Uint8Array(componentCount + 1);
  for (let row = rows - 1; row >= 0; row--) {
    const hasRowAbove = row > 0 || rules.wrap;
    const offsetAbove = row > 0 ? -cols : cellCount - cols;
    for (let col = cols - 1; col >= 0; col--) {
      const cell = row * cols + col;
      const label = labels[cell];
      const leftCell = col > 0 ? cell - 1 : cell + cols - 1;
      const leftLabel = col > 0 || rules.wrap ? labels[leftCell] : 0;
      const aboveLabel = hasRowAbove ? labels[cell + offsetAbove] : 0;
      // Each adjacent pair within a component removes two sides. The sum is branchless.
      perimeters[label] -= 2 * (+(leftLabel === label) + +(aboveLabel === label));
      firstCells[label] = cell;
      if (row === 0 || col === 0 || row === rows - 1 || col === cols - 1) borderFlags[label] = 1;
    }
  }
  return { cellCounts, perimeters, firstCells, borderFlags };
}
