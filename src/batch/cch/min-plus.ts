/** Length tables are processed in groups of this many consecutive entries, called lanes. */
export const LANE_COUNT = 8;

/**
 * The min-plus inner loop of customization and of hub sweeps. For each arc from `startArc` to `endArc - 1`, it adds
 * `lengths[arc]` to group `heads[arc] + groupOffset` of `table`, and stores the minimum of each lane in `targetGroup`.
 * The minimum includes the previous contents of `targetGroup` unless `shouldOverwrite`.
 *
 * Holding the lanes in local variables is twice as fast as a loop over them.
 */
export function relaxGroup(
  table: Float64Array,
  targetGroup: number,
  shouldOverwrite: boolean,
  heads: Int32Array,
  lengths: Float64Array,
  startArc: number,
  endArc: number,
  groupOffset: number,
): void {
  const targetIndex = targetGroup << 3;
  let min0 = shouldOverwrite ? Infinity : table[targetIndex];
  let min1 = shouldOverwrite ? Infinity : table[targetIndex | 1];
  let min2 = shouldOverwrite ? Infinity : table[targetIndex | 2];
  let min3 = shouldOverwrite ? Infinity : table[targetIndex | 3];
  let min4 = shouldOverwrite ? Infinity : table[targetIndex | 4];
  let min5 = shouldOverwrite ? Infinity : table[targetIndex | 5];
  let min6 = shouldOverwrite ? Infinity : table[targetIndex | 6];
  let min7 = shouldOverwrite ? Infinity : table[targetIndex | 7];
  for (let arc = startArc; arc < endArc; arc++) {
    const sourceIndex = (heads[arc] + groupOffset) << 3;
    const length = lengths[arc];
    let sum = length + table[sourceIndex];
    if (sum < min0) min0 = sum;
    sum = length + table[sourceIndex | 1];
    if (sum < min1) min1 = sum;
    sum = length + table[sourceIndex | 2];
    if (sum < min2) min2 = sum;
    sum = length + table[sourceIndex | 3];
    if (sum < min3) min3 = sum;
    sum = length + table[sourceIndex | 4];
    if (sum < min4) min4 = sum;
    sum = length + table[sourceIndex | 5];
    if (sum < min5) min5 = sum;
    sum = length + table[sourceIndex | 6];
    if (sum < min6) min6 = sum;
    sum = length + table[sourceIndex | 7];
    if (sum < min7) min7 = sum;
  }
  table[targetIndex] = min0;
  table[targetIndex | 1] = min1;
  table[targetIndex | 2] = min2;
  table[targetIndex | 3] = min3;
  table[targetIndex | 4] = min4;
  table[targetIndex | 5] = min5;
  table[targetIndex | 6] = min6;
  table[targetIndex | 7] = min7;
}
