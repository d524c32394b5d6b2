import { forEachIndexBlock } from "../../util/index-blocks.ts";

/** From this many bytes, a table of all 65,536 byte pairs saves more time than it takes to build. */
export const MIN_LENGTH_FOR_PAIRS = 1 << 18;

/** Sets `output[i]` to `table[input[i]]` for every `i`, and returns `output`, which may be `input` itself. */
export function applyLookupTable(input: Uint8Array, table: Uint8Array, output: Uint8Array): Uint8Array {
  const startIndex = input.length < MIN_LENGTH_FOR_PAIRS ? 0 : applyPairLookupTable(input, table, output);
  for (let index = startIndex; index < input.length; index++) output[index] = table[input[index]];
  return output;
}

/** Looks up two bytes at a time, which is twice as fast. Returns the number of bytes converted, a multiple of 4. */
function applyPairLookupTable(input: Uint8Array, table: Uint8Array, output: Uint8Array): number {
  const pairTable = new Uint16Array(65536);
  for (let pair = 0; pair < pairTable.length; pair++) pairTable[pair] = table[pair & 255] | (table[pair >> 8] << 8);
  const inputWords = new DataView(input.buffer, input.byteOffset, input.length);
  const outputWords = new DataView(output.buffer, output.byteOffset, output.length);
  const byteCount = input.length & ~3;
  const convertBlock = (startIndex: number, endIndex: number): void => {
    for (let index = startIndex; index < endIndex; index += 4) {
      const word = inputWords.getInt32(index, true);
      outputWords.setInt32(index, pairTable[word & 65535] | (pairTable[word >>> 16] << 16), true);
    }
  };
  forEachIndexBlock(byteCount, convertBlock, 16384);
  return byteCount;
}
