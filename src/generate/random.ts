import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** Returns a uniform random number in [0, 1). */
export type RandomSource = () => number;

/** Returns a generator that uses only integer arithmetic, so that `seed` gives the same sequence on every platform. */
export function createSeededRandom(seed: number): RandomSource {
  const generator = xoroshiro128plus(seed);
  // Without a jump, the sequences of consecutive seeds begin with similar numbers.
  generator.jump();
  return () => (generator.next() >>> 0) / 2 ** 32;
}

/** Returns a uniform random integer in [0, count). */
export function nextRandomIndex(random: RandomSource, count: number): number {
  return Math.floor(random() * count);
}
