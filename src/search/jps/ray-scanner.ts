import type { GridGraph } from "../../graph/grid-graph.ts";
import { findLowestSetBit } from "../../util/bitset.ts";

/**
 * The walls of a graph, packed one bit per cell along one orthogonal move, so that a jump scans 32 cells at a time.
 * Each row or column is one line of bits, whose indices increase in the direction of the move.
 */
export class RayScanner {
  /** Set at walls, after the end of each line, and at cells that have a forced neighbor. */
  private readonly stopBits: Int32Array;
  private readonly wallBits: Int32Array;
  private readonly targetBits: Int32Array;
  // The bit index of a cell is `originBit + row * rowStride + col * colStride`.
  private readonly originBit: number;
  private readonly rowStride: number;
  private readonly colStride: number;

  constructor({ rows, cols, occupiableMask, moves }: GridGraph, move: number) {
    const { down, right } = moves[move];
    const lineCount = down ? cols : rows;
    const lineLength = down ? rows : cols;
    const lineStride = lineLength + 1; // a sentinel wall follows each line
    const originBit = down + right < 0 ? lineLength - 1 : 0;
    const rowStride = down || lineStride;
    const colStride = right || lineStride;

    const wallBits = new Int32Array(((lineCount * lineStride) >>> 5) + 2).fill(-1);
    for (let row = 0, cell = 0; row < rows; row++) {
      for (let col = 0, bit = originBit + row * rowStride; col < cols; col++, bit += colStride) {
        wallBits[bit >>> 5] ^= occupiableMask[cell++] << bit;
      }
    }

    const readWallWord = (bit: number): number => {
      const wordIndex = bit >> 5;
      const low = wordIndex >= 0 && wordIndex < wallBits.length ? wallBits[wordIndex] : -1;
      const high = wordIndex + 1 >= 0 && wordIndex + 1 < wallBits.length ? wallBits[wordIndex + 1] : -1;
      return (low >>> bit) | ((high << 1) << ~bit);
    };
    const findWallEnds = (bit: number): number => readWallWord(bit - 1) & ~readWallWord(bit);
    this.stopBits = wallBits.map(
      (bits, i) => bits | findWallEnds(i * 32 - lineStride) | findWallEnds(i * 32 + lineStride),
    );
    this.wallBits = wallBits;
    this.targetBits = new Int32Array(wallBits.length);
    this.originBit = originBit;
    this.rowStride = rowStride;
    this.colStride = colStride;
  }

  /** Toggles whether jumps stop at the cell at `row`, `col`. */
  toggleTarget(row: number, col: number): void {
    const bit = this.originBit + row * this.rowStride + col * this.colStride;
    this.targetBits[bit >>> 5] ^= 1 << bit;
  }

  /** Returns the number of moves from `row`, `col` to the next jump point or target, or 0 if a wall comes first. */
  findJumpLength(row: number, col: number): number {
    const startBit = this.originBit + row * this.rowStride + col * this.colStride;
    let wordIndex = (startBit + 1) >>> 5;
    let remainingBits = (this.stopBits[wordIndex] | this.targetBits[wordIndex]) & (-1 << (startBit + 1));
    while (remainingBits === 0) remainingBits = this.stopBits[++wordIndex] | this.targetBits[wordIndex];
    const stopBit = findLowestSetBit(remainingBits);
    return (this.wallBits[wordIndex] >> stopBit) & 1 ? 0 : wordIndex * 32 + stopBit - startBit;
  }
}
