import { Int32Deque } from "../../util/int32-deque.ts";
import type { PriorityFrontier } from "./frontier.ts";

/**
 * Dial's buckets: a circular array of FIFO queues. Every priority must be an integer that is at least the last one
 * popped, and exceeds it by less than `span`.
 */
export class DialFrontier implements PriorityFrontier {
  private readonly buckets: Int32Deque[];
  private currentBucket = 0;
  readonly hasLifoTies = false;
  length = 0;

  constructor(span: number) {
    this.buckets = Array.from({ length: span }, () => new Int32Deque());
  }

  push(item: number, priority: number): void {
    this.buckets[priority % this.buckets.length].push(item);
    this.length++;
  }

  pop(): number {
    while (this.buckets[this.currentBucket].length === 0) {
      this.currentBucket = (this.currentBucket + 1) % this.buckets.length;
    }
    this.length--;
    return this.buckets[this.currentBucket].shift();
  }

  *[Symbol.iterator](): Iterator<number> {
    for (let offset = 0; offset < this.buckets.length; offset++) {
      yield* this.buckets[(this.currentBucket + offset) % this.buckets.length];
    }
  }
}
