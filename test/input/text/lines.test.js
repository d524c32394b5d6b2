import { expect, test } from "vitest";
import { loadTestMap } from "../../support/map-fixtures.js";
import { loadAndFormatGrid } from "../../support/wall-rows.js";

test.each([["a string in triple quotes", 'maze = """\n.#\n..\n"""\n', {}, ".#/.."]])(
  "reads %s",
  async (_, input, options, expectedGrid) => {
    expect(await loadAndFormatGrid(input, options)).toBe(expectedGrid);
  },
);

test.each([["UTF-16", Buffer.from("\ufeff..\n", "utf16le"), {}, /UTF-16/]])(
  "rejects %s",
  async (_, input, options, messagePattern) => {
    await expect(loadTestMap(input, options)).rejects.toThrow(messagePattern);
  },
);
