import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "vitest";
import { DOT, parseValue, parseValueBytes } from "../../../src/input/text/values.ts";
import { forAll } from "../../support/map-fixtures.js";

const numberLikeArbitrary = fc.oneof(
  fc.stringMatching(/^-?[0-9]{0,9}0{0,9}\.?0{0,9}[0-9]{0,9}(e[+-][0-3][0-9])?$/),
  fc.stringMatching(/^[-+.e019a]{1,6}$/),
);

test("parseValueBytes returns the same value as parseValue", () =>
  forAll([numberLikeArbitrary], 5000, (text) => {
    assert.equal(parseValueBytes(Buffer.from(text), 0, text.length, DOT), parseValue(text));
  }));
