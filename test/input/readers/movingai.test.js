import { expect, test } from "vitest";
import { loadTestMap } from "../../support/map-fixtures.js";
import { loadAndFormatGrid } from "../../support/wall-rows.js";

test.each([
  ["MovingAI water with a cost", "type octile\nheight 1\nwidth 4\nmap\nSWTO\n", { costs: [["W", 3]] }, "1 3 ##"],
])("reads %s", async (_, input, options, expectedGrid) => {
  expect(await loadAndFormatGrid(input, options)).toBe(expectedGrid);
});

test.each([
  ["a short MovingAI map", "type octile\nheight 2\nwidth 2\nmap\n..\n", {}, /height 2/],
  ["a huge MovingAI header", "type octile\nheight 99999\nwidth 99999\nmap\n", {}, /limit/],
])("rejects %s", async (_, input, options, messagePattern) => {
  await expect(loadTestMap(input, options)).rejects.toThrow(messagePattern);
});
