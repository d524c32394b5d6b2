import { RELATIVE_TOLERANCE } from "../../graph/grid-graph.ts";
import { findLowestSetBit } from "../../util/bitset.ts";
import type { PriorityFrontier } from "./frontier.ts";

/**
 * A calendar queue (Brown, 1988): a circular array of narrow buckets, each a short sorted linked list, so that an
 * operation takes constant time on average. No priority may be below the last one popped, and all queued priorities
 * must be within `span` of each other. Ties are last in, first out.
 */
export class CalendarFrontier implements PriorityFrontier {
  /** Per bucket, the first slot of its list. Slot 0 terminates a list. */
  private readonly bucketHeads: Int32Array;
  /** One bit per bucket, set if the bucket is not empty. */
  private readonly occupiedBits: Int32Array;
  /** The number of buckets per unit of priority. */
  private readonly bucketsPerUnit: number;
  private readonly bucketMask: number;
  private currentBucket: number;
  /** Two entries per slot: its item, and the next slot of its list. */
  private links = new Int32Array(16);
  private priorities = new Float64Array(8);
  private freeListHead = 0;
  private slotCount = 1;
  readonly hasLifoTies = true;
  length = 0;

  constructor(minPriority: number, span: number, bucketsPerUnit: number) {
    this.bucketHeads = new Int32Array(Math.max(32, 2 ** Math.ceil(Math.log2(span * bucketsPerUnit + 4))));
    this.occupiedBits = new Int32Array(this.bucketHeads.length / 32);
    this.bucketsPerUnit = bucketsPerUnit;
    this.bucketMask = this.bucketHeads.length - 1;
    this.currentBucket = this.getBucket(minPriority);
  }

  private getBucket(priority: number): number {
    return (priority * this.bucketsPerUnit + 0.5) & this.bucketMask;
  }

  push(item: number, priority: number): void {
    const slot = this.freeListHead || this.allocateSlot();
    const { bucketHeads, links, priorities } = this;
    // Rounding error can map a tie to the bucket before the current one, where it would be delayed by a whole cycle.
    const exactBucket = this.getBucket(priority);
    const bucket = ((exactBucket + 1) & this.bucketMask) === this.currentBucket ? this.currentBucket : exactBucket;
    const minEqualPriority = priority * (1 - RELATIVE_TOLERANCE);
    this.freeListHead = links[2 * slot + 1];
    let previousSlot = 0;
    let nextSlot = bucketHeads[bucket];
    while (nextSlot !== 0 && priorities[nextSlot] < minEqualPriority) {
      previousSlot = nextSlot;
      nextSlot = links[2 * nextSlot + 1];
    }
    if (previousSlot === 0) bucketHeads[bucket] = slot;
    else links[2 * previousSlot + 1] = slot;
    links[2 * slot] = item;
    links[2 * slot + 1] = nextSlot;
    priorities[slot] = priority;
    this.occupiedBits[bucket >> 5] |= 1 << bucket;
    this.length++;
  }

  pop(): number {
    const { bucketHeads, links, occupiedBits } = this;
    let wordIndex = this.currentBucket >> 5;
    let remainingBits = occupiedBits[wordIndex] & (-1 << this.currentBucket);
    while (remainingBits === 0) {
      wordIndex = (wordIndex + 1) & (this.bucketMask >> 5);
      remainingBits = occupiedBits[wordIndex];
    }
    const bucket = wordIndex * 32 + findLowestSetBit(remainingBits);
    const slot = bucketHeads[bucket];
    bucketHeads[bucket] = links[2 * slot + 1];
    if (bucketHeads[bucket] === 0) occupiedBits[wordIndex] ^= 1 << bucket;
    links[2 * slot + 1] = this.freeListHead;
    this.freeListHead = slot;
    this.currentBucket = bucket;
    this.length--;
    return links[2 * slot];
  }

  *[Symbol.iterator](): Iterator<number> {
    for (
      let bucket = this.currentBucket, remainingCount = this.length;
      remainingCount > 0;
      bucket = (bucket + 1) & this.bucketMask
    ) {
      for (let slot = this.bucketHeads[bucket]; slot !== 0; slot = this.links[2 * slot + 1], remainingCount--) {
        yield this.links[2 * slot];
      }
    }
  }

  private allocateSlot(): number {
    if (this.slotCount === this.priorities.length) {
      const { links, priorities } = this;
      this.links = new Int32Array(4 * links.length);
      this.priorities = new Float64Array(4 * priorities.length);
      this.links.set(links);
      this.priorities.set(priorities);
    }
    return this.slotCount++;
  }
}
