import assert from "node:assert/strict";
import fc from "fast-check";
import { expect, test } from "vitest";
import { shortenHalfBits, shortenSingles } from "../../../src/input/readers/floats.ts";
import { runInProcess } from "../../support/command.js";
import { encodeNpy } from "../../support/encoders.js";
import { forAll } from "../../support/map-fixtures.js";

const float32Arbitrary = fc.oneof(
  fc.float({ noNaN: true }),
  fc.integer().map((integer) => Math.fround(integer / 1e6)),
);

test("shortenSingles returns the shortest decimal that rounds to each 32-bit float", () =>
  forAll([float32Arbitrary], 3000, (value) => {
    const minDigitCount = [1, 2, 3, 4, 5, 6, 7, 8, 9].find(
      (digitCount) => Math.fround(Number(value.toPrecision(digitCount))) === value,
    );
    const [decimal] = shortenSingles(Float32Array.of(value));
    assert.equal(Math.fround(decimal), value);
    // Adding 0 converts -0, whose sign toPrecision omits.
    assert.equal(Number(decimal.toPrecision(minDigitCount)) + 0, decimal + 0);
  }));

test("shortenHalfBits returns the shortest decimal that rounds to each 16-bit float", () => {
  const decimals = shortenHalfBits(Uint16Array.of(0x2e66, 0xbc00, 0x7bff, 0, 0x7c00));
  expect([...decimals]).toEqual([0.1, -1, 65500, 0, Infinity]);
});

test.each([
  ["--climb :0.1", "1 2 3 4 0\n"],
  ["--walls 0.7..", "1 2 3 4 0\n"],
  ["--walls 0.3", "1 2 3 0 0\n"],
])("%s compares 32-bit floats by their shortest decimals", async (args, expected) => {
  const files = { "m.npy": encodeNpy("<f4", [1, 5], Float32Array.of(0, 0.1, 0.2, 0.3, 0.7)) };
  expect((await runInProcess(`bfs m.npy ${args}`, "", { files })).stdout).toBe(expected);
});
