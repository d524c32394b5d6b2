import FlatQueue from "flatqueue";
import { Int32Deque } from "../../util/int32-deque.ts";
import type { PriorityFrontier } from "./frontier.ts";

/**
 * A binary heap. With `hasLifoTies`, an item that ties with the last one popped bypasses the heap and is popped next;
 * such ties are very common on a grid. That option requires priorities that never decrease, except by rounding error.
 */
export class HeapFrontier implements PriorityFrontier {
  private readonly heap = new FlatQueue<number>();
  private readonly tiedItems = new Int32Deque();
  private lastPriority = -0.5;
  length = 0;

  constructor(readonly hasLifoTies: boolean) {}

  push(item: number, priority: number): void {
    if (priority <= this.lastPriority) this.tiedItems.push(item);
    else this.heap.push(item, priority);
    this.length++;
  }

  pop(): number {
    this.length--;
    if (this.tiedItems.length > 0) return this.tiedItems.pop();
    if (this.hasLifoTies) this.lastPriority = this.heap.values[0];
    return this.heap.pop() as number;
  }

  *[Symbol.iterator](): Iterator<number> {
    for (let index = this.tiedItems.length - 1; index >= 0; index--) yield this.tiedItems.at(index);
    yield* iterateInPriorityOrder(this.heap);
  }
}

/** Yields the items of a heap in ascending priority, without modifying the heap. */
function* iterateInPriorityOrder({ ids, values, length }: FlatQueue<number>): Iterable<number> {
  const pendingIndices = new FlatQueue<number>();
  if (length > 0) pendingIndices.push(0, values[0]);
  for (let index = pendingIndices.pop(); index !== undefined; index = pendingIndices.pop()) {
    yield ids[index];
    for (const child of [2 * index + 1, 2 * index + 2]) if (child < length) pendingIndices.push(child, values[child]);
  }
}
