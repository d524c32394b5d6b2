/**
 * Splits the indices below `length` into consecutive blocks, and calls `callback` with each; `endIndex` is exclusive.
 * V8 optimizes a function that is called often better than a long loop that is entered once.
 */
export function forEachIndexBlock(
  length: number,
  callback: (startIndex: number, endIndex: number) => void,
  blockSize = 4096,
): void {
  for (let startIndex = 0; startIndex < length; startIndex += blockSize) {
    callback(startIndex, Math.min(length, startIndex + blockSize));
  }
}
