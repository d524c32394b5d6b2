import { forEachIndexBlock } from "./index-blocks.ts";

/** A packed array of bits, 32 to a word, with index 0 in the lowest bit of the first word. */
export type Bitset = Int32Array;

/** Returns a bitset of bit `bitIndex` of each of `bytes`. It ends with a padding word, which `getBitsetWord` needs. */
export function packBitset(bytes: Uint8Array, bitIndex: number): Bitset {
  const bitset = new Int32Array((bytes.length >> 5) + 2);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const fullWordBitCount = bytes.length & ~31;
  forEachIndexBlock(fullWordBitCount, (startIndex, endIndex) => {
    for (let index = startIndex; index < endIndex; index += 32) bitset[index >> 5] = packWord(view, index, bitIndex);
  });
  for (let index = fullWordBitCount; index < bytes.length; index++)
    bitset[index >> 5] |= ((bytes[index] >> bitIndex) & 1) << index;
  return bitset;
}

/** Packs bit `bitIndex` of the 32 bytes from `startIndex` into one word. */
function packWord(view: DataView, startIndex: number, bitIndex: number): number {
  let word = 0;
  for (let i = 0; i < 32; i += 8) {
    const low = (view.getInt32(startIndex + i, true) >> bitIndex) & 0x01010101;
    const high = (view.getInt32(startIndex + i + 4, true) >> bitIndex) & 0x01010101;
    word |= gatherByteBits(low | (high << 4)) << i;
  }
  return word;
}

/**
 * Returns bit 0 of each byte of `fourBytes` as bits 0 to 3, and bit 4 of each as bits 4 to 7. No other bit may be set.
 */
export function gatherByteBits(fourBytes: number): number {
  return Math.imul(fourBytes, 0x01020408) >>> 24;
}

/** Returns the 32 bits from `index` on, with bit `index` lowest. `index` need not be a multiple of 32. */
export function getBitsetWord(bitset: Bitset, index: number): number {
  return (bitset[index >> 5] >>> index) | ((bitset[(index >> 5) + 1] << 1) << ~index);
}

/** Returns the population count of a 32-bit `word`. */
export function countSetBits(word: number): number {
  const pairCounts = (word - ((word >> 1) & 0x55555555)) | 0;
  const nibbleCounts = (pairCounts & 0x33333333) + ((pairCounts >> 2) & 0x33333333);
  return Math.imul((nibbleCounts + (nibbleCounts >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
}

/** Returns the index of the lowest set bit of a non-zero `word`. `word &= word - 1` then clears that bit. */
export function findLowestSetBit(word: number): number {
  return 31 - Math.clz32(word & ((0 - word) | 0));
}
