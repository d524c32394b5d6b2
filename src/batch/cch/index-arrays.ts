// Operations on typed arrays of indices. The built-in `map` and `from` take several times as long as these loops.

/** Returns a table of `cellCount` entries that maps each member of `cells` to its index. Other entries are 0. */
export function invertCellList(cells: Int32Array, cellCount: number): Int32Array {
  const indexByCell = new Int32Array(cellCount);
  for (let i = 0; i < cells.length; i++) indexByCell[cells[i]] = i;
  return indexByCell;
}

/** Returns the integers from 0 to `count - 1`. */
export function createRange(count: number): Int32Array {
  const range = new Int32Array(count);
  for (let i = 0; i < count; i++) range[i] = i;
  return range;
}

/** Returns `table[index]` for each index in `indices`. */
export function gatherValues(table: Int32Array, indices: Int32Array): Int32Array {
  const values = new Int32Array(indices.length);
  for (let i = 0; i < indices.length; i++) values[i] = table[indices[i]];
  return values;
}

/** Returns the cells whose entry in `table` is not 0, in row-major order. */
export function listNonzeroCells(table: Uint8Array): Int32Array {
  const cells = new Int32Array(table.length);
  let count = 0;
  for (let cell = 0; cell < table.length; cell++) {
    if (table[cell] !== 0) cells[count++] = cell;
  }
  return cells.subarray(0, count);
}
