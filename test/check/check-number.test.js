import { expect, test } from "vitest";
import { matchesCost } from "../../src/check/check-number.ts";

test.each([
  [Math.SQRT2 * 10, ["14.1", "14.14", "1.41e1", "1414e-2"], ["0e2", "0e999", "1e1", "0.1e2", "1.4e1", "14.", "000014"]],
  [0.0025, ["0.003", "2.5e-3"], ["0.0", "0e0", "0.00"]],
  [1500000.3, ["1.5e+06", "1500000"], ["2e6", "0e7"]],
  [1540000.3, ["1.54e6"], ["1.5e6"]],
])("the tolerance for %d follows from the significant digits", (expected, acceptedTexts, rejectedTexts) => {
  const isAccepted = (text) => matchesCost(Number(text), () => text, expected, false);
  expect([...acceptedTexts, ...rejectedTexts].filter(isAccepted)).toEqual(acceptedTexts);
});
