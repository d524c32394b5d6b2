// Converts 16-bit and 32-bit floats to the decimals that numpy and GDAL print: the shortest that round to them.
// A stored 0.1, whose exact value is 0.100000001, then prints and compares as 0.1.

import { forEachIndexBlock } from "../../util/index-blocks.ts";

/** Returns `value` rounded to the fewest significant digits that satisfy `roundTrips`, or `value` if 9 do not. */
function findShortestDecimal(value: number, roundTrips: (decimal: number) => boolean): number {
  if (!Number.isFinite(value)) return value;
  for (let digitCount = 1; digitCount < 10; digitCount++) {
    const decimal = Number(value.toPrecision(digitCount));
    if (roundTrips(decimal)) return decimal;
  }
  return value;
}

/**
 * By the biased exponent of a 32-bit float: the greatest power of ten `scale` for which `1 / scale` exceeds the spacing
 * of such floats, or 0 if a double cannot represent it exactly. At most one multiple of `1 / scale` rounds to a given
 * float. If none does, a multiple of `0.1 / scale` does.
 */
const SCALE_BY_EXPONENT = Float64Array.from({ length: 256 }, (_, exponent) => {
  const power = Math.floor((150 - exponent) * Math.log10(2));
  return power >= 0 && power < 22 ? Number(`1e${power}`) : 0;
});

const MAX_CACHED_DECIMALS = 1000;

/** Converts 32-bit floats to their shortest decimals. */
export function shortenSingles(singles: Float32Array): Float64Array {
  const bits = new Int32Array(singles.buffer, singles.byteOffset, singles.length);
  const decimals = new Float64Array(singles.length);
  const cache = new Map<number, number>();

  /** The slow path, for a float that has no scale. In most files, only the no-data value takes it. */
  function shortenExtreme(single: number): number {
    const decimal = cache.get(single) ?? findShortestDecimal(single, (candidate) => Math.fround(candidate) === single);
    if (cache.size < MAX_CACHED_DECIMALS) cache.set(single, decimal);
    return decimal;
  }

  forEachIndexBlock(singles.length, (startIndex, endIndex) => {
    for (let index = startIndex; index < endIndex; index++) {
      const single = singles[index];
      const scale = SCALE_BY_EXPONENT[(bits[index] >> 23) & 255];
      if (scale === 0) decimals[index] = single && shortenExtreme(single);
      else {
        // Selects `scale` or `10 * scale` without a branch, which would be unpredictable.
        const isScaleSufficient = +(Math.fround(roundHalfToEven(single * scale) / scale) === single);
        const finalScale = scale * (10 - 9 * isScaleSufficient);
        decimals[index] = roundHalfToEven(single * finalScale) / finalScale;
      }
    }
  });
  return decimals;
}

/** Rounds `value` to an integer, with ties to even. The intermediate sum is too large to have fraction bits. */
function roundHalfToEven(value: number): number {
  return value + 1.5 * 2 ** 52 - 1.5 * 2 ** 52;
}

/** Returns the exact value of a 16-bit float, whose `bits` are a sign, 5 bits of exponent and 10 of fraction. */
export function decodeHalf(bits: number): number {
  const sign = bits >> 15 ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  if (exponent === 31) return fraction ? Number.NaN : sign * Infinity;
  return (sign * (exponent > 0 ? (1024 + fraction) * (1 << (exponent - 1)) : fraction)) / 2 ** 24;
}

/** Returns the shortest decimal that rounds to `half`, the exact value of a 16-bit float. */
function shortenHalf(half: number): number {
  const step = 2 ** (Math.max(-14, Math.floor(Math.log2(Math.abs(half)))) - 10);
  return findShortestDecimal(half, (decimal) => Math.abs(decimal - half) < step / 2);
}

/** Converts the bit patterns of 16-bit floats to their shortest decimals. */
export function shortenHalfBits(halves: Uint16Array): Float64Array {
  const decimalByBits: number[] = [];
  const decimals = new Float64Array(halves.length);
  for (let index = 0; index < decimals.length; index++) {
    const bits = halves[index];
    decimalByBits[bits] ??= shortenHalf(decodeHalf(bits));
    decimals[index] = decimalByBits[bits];
  }
  return decimals;
}

/** Converts the exact values of 16-bit floats to their shortest decimals. */
export function shortenHalves(halves: Float32Array): Float64Array {
  const decimals = new Map<number, number>();
  return new Float64Array(halves).map((half) => {
    if (!decimals.has(half)) decimals.set(half, shortenHalf(half));
    return decimals.get(half) as number;
  });
}
