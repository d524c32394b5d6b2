/** Returns `value` modulo `size`, from 0 to `size - 1` even for a negative `value`. */
export function modulo(value: number, size: number): number {
  return ((value % size) + size) % size;
}
