/** A growable list of cells, in insertion order. Only the first `length` entries of `cells` are valid. */
export class CellBucket {
  cells = new Int32Array(0);
  length = 0;

  /** Ensures capacity for `additionalCount` more cells. This may replace `cells`. */
  reserve(additionalCount: number): void {
    if (this.length + additionalCount <= this.cells.length) return;
    const { cells } = this;
    this.cells = new Int32Array(2 * (this.length + additionalCount));
    this.cells.set(cells.subarray(0, this.length));
  }

  push(cell: number): void {
    if (this.length === this.cells.length) this.reserve(16);
    this.cells[this.length++] = cell;
  }
}
