import fc from "fast-check";
import { expect, test } from "vitest";
import { GridSearchError } from "../../../src/util/errors.ts";
import { toLines } from "../../support/command.js";
import { loadTestMap } from "../../support/map-fixtures.js";

test.each([
  ["0 2 1/0 0 0", [0], [0, 1, 1, 0, 0, 0]],
  ["1 1/1 1", [0], [1, 1, 1, 1]],
  ["0 2 1/0 0 0", [0, 2], [0, 0, 1, 0, 0, 0]],
  ["2109/3987", [9], [1, 1, 1, 0, 1, 0, 1, 1]],
  ["X../.XX", ["."], [1, 0, 0, 0, 1, 1]],
  ["#+./.+.", ["#"], [0, 1, 1, 1, 1, 1]],
  ["0 # 1/0 0 0", [], [1, 0, 0, 1, 1, 1]],
])("%s with --walls %j has the expected open cells", async (map, walls, expectedOpen) => {
  const { grid } = await loadTestMap(toLines(map), { walls });
  expect([...grid.open]).toEqual(expectedOpen);
});

test.each([
  { floor: 0, defaultWall: 1, addedWall: 2, separator: "," },
  { floor: 0, defaultWall: 1, addedWall: 7, separator: "" },
  { floor: 0, defaultWall: "X", addedWall: 1, separator: " " },
  { floor: ".", defaultWall: "X", addedWall: "~", separator: "" },
  { floor: ".", defaultWall: "X", addedWall: "#", separator: "," },
  { floor: ".", defaultWall: "|", addedWall: "~", separator: "," },
])("adding $addedWall never opens $defaultWall", async ({ floor, defaultWall, addedWall, separator }) => {
  const rowArbitrary = fc.array(fc.constantFrom(floor, defaultWall, addedWall), { minLength: 4, maxLength: 4 });
  const property = fc.asyncProperty(rowArbitrary, async (randomRow) => {
    const rows = [[floor, floor, addedWall, floor], randomRow, [floor, defaultWall, floor, floor]];
    const map = rows.map((row) => row.join(separator)).join("/");
    const mapPromise = loadTestMap(toLines(map), { walls: [addedWall] });
    await expect(mapPromise).rejects.toThrow(GridSearchError);
    await expect(mapPromise).rejects.toThrow(`--walls omits "${defaultWall}"`);

    const { grid } = await loadTestMap(toLines(map), { walls: [addedWall], open: [defaultWall] });
    expect([...grid.open]).toEqual(rows.flat().map((value) => (value === addedWall ? 0 : 1)));
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});
