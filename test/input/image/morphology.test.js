import { describe, expect, test } from "vitest";
import { removeNarrowRidges } from "../../../src/input/image/morphology.ts";

describe("removeNarrowRidges", () => {
  const size = { rows: 81, cols: 81 };
  function drawRidge(width, degrees) {
    const angle = (degrees * Math.PI) / 180;
    return Uint16Array.from({ length: 81 * 81 }, (_, cell) => {
      const distance = (Math.floor(cell / 81) - 40) * Math.cos(angle) + ((cell % 81) - 40) * Math.sin(angle);
      return distance >= -width / 2 && distance < width / 2 ? 200 : 0;
    });
  }

  test.each([2, 3, 4, 7, 12, 20])("separates ridges around width %i at any angle", (width) => {
    for (let degrees = 0; degrees < 180; degrees += 7.5) {
      expect(removeNarrowRidges(size, drawRidge(width - 1.5, degrees), width).includes(200)).toBe(false);
      expect(removeNarrowRidges(size, drawRidge(1.1 * width + 1, degrees), width)[40 * 81 + 40]).toBe(200);
    }
  });

  test("preserves squares of exactly that width, with their corners", () => {
    const checkerboard = Uint16Array.from({ length: 81 * 81 }, (_, cell) => {
      return (Math.floor(cell / 81 / 9) + Math.floor((cell % 81) / 9)) % 2;
    });
    expect(removeNarrowRidges(size, checkerboard, 9)).toEqual(checkerboard);
    expect(removeNarrowRidges(size, checkerboard, 1000).includes(1)).toBe(false);
  });
});
