/** A min-priority queue of integers. Iteration yields the items in ascending priority, without removing them. */
export interface PriorityFrontier extends Iterable<number> {
  readonly length: number;
  /** Whether items of equal priority are popped last in, first out. */
  readonly hasLifoTies: boolean;
  push(item: number, priority: number): void;
  /** Removes and returns an item of minimum priority. The frontier must not be empty. */
  pop(): number;
}
