/** A double-ended queue of 32-bit integers, in a ring buffer whose capacity doubles when it is full. */
export class Int32Deque {
  private buffer = new Int32Array(16);
  private head = 0;
  length = 0;

  push(value: number): void {
    if (this.length === this.buffer.length) this.grow();
    this.buffer[(this.head + this.length++) & (this.buffer.length - 1)] = value;
  }

  /** Removes and returns the oldest value. The deque must not be empty. */
  shift(): number {
    const value = this.buffer[this.head];
    this.head = (this.head + 1) & (this.buffer.length - 1);
    this.length--;
    return value;
  }

  /** Removes and returns the newest value. The deque must not be empty. */
  pop(): number {
    return this.buffer[(this.head + --this.length) & (this.buffer.length - 1)];
  }

  /** Returns the value at `index`, where index 0 is the oldest. */
  at(index: number): number {
    return this.buffer[(this.head + index) & (this.buffer.length - 1)];
  }

  *[Symbol.iterator](): Iterator<number> {
    for (let index = 0; index < this.length; index++) yield this.at(index);
  }

  private grow(): void {
    const newBuffer = new Int32Array(this.buffer.length * 2);
    newBuffer.set(this.buffer.subarray(this.head));
    newBuffer.set(this.buffer.subarray(0, this.head), this.buffer.length - this.head);
    this.buffer = newBuffer;
    this.head = 0;
  }
}
