import type { GridSize } from "./grid.ts";

/** One byte per pixel, in row-major order. */
export interface Mask extends GridSize {
  readonly bytes: Uint8Array;
}

/** All four limits are inclusive. */
export interface BoundingBox {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

/** With 8, diagonal neighbors are connected too. */
export type Connectivity = 4 | 8;

export interface PixelComponent extends BoundingBox {
  /** One of the component's pixels. */
  readonly seed: number;
  /** The number of pixels. */
  area: number;
}

/** Relabels the component of `seed` with a scanline flood fill. `newLabel` must differ from the label of `seed`. */
export function floodFillComponent(
  { rows, cols, bytes }: Mask,
  seed: number,
  newLabel: number,
  connectivity: Connectivity = 4,
): PixelComponent {
  const oldLabel = bytes[seed];
  const spanPadding = connectivity === 8 ? 1 : 0;
  const component = { seed, area: 0, top: rows, bottom: 0, left: cols, right: 0 };
  const stack = [seed];
  while (stack.length > 0) {
    const cell = stack.pop() as number;
    if (bytes[cell] !== oldLabel) continue;
    const row = (cell / cols) | 0;
    const rowStart = row * cols;
    let left = cell - rowStart;
    let right = left;
    bytes[cell] = newLabel;
    while (left > 0 && bytes[rowStart + left - 1] === oldLabel) bytes[rowStart + --left] = newLabel;
    while (right < cols - 1 && bytes[rowStart + right + 1] === oldLabel) bytes[rowStart + ++right] = newLabel;
    component.area += right - left + 1;
    component.top = Math.min(component.top, row);
    component.bottom = Math.max(component.bottom, row);
    component.left = Math.min(component.left, left);
    component.right = Math.max(component.right, right);
    // Pushes one pixel of each adjacent span in the rows above and below.
    for (let nextRowStart = rowStart - cols; nextRowStart <= rowStart + cols; nextRowStart += 2 * cols) {
      if (nextRowStart < 0 || nextRowStart >= bytes.length) continue;
      const lastNeighbor = nextRowStart + Math.min(cols - 1, right + spanPadding);
      for (let neighbor = nextRowStart + Math.max(0, left - spanPadding); neighbor <= lastNeighbor; neighbor++) {
        if (bytes[neighbor] !== oldLabel) continue;
        stack.push(neighbor);
        while (neighbor < lastNeighbor && bytes[neighbor + 1] === oldLabel) neighbor++;
      }
    }
  }
  return component;
}
