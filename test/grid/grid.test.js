import { test } from "vitest";
import { validateGridSize } from "../../src/grid/grid.ts";

import { expectCallLimit } from "../support/limits.js";

test("a grid has at most 2^28 cells", async () => {
  await expectCallLimit(2 ** 28, /268435456 cells/, (cellCount) => validateGridSize(1, cellCount));
  await expectCallLimit(16384, /268435456 cells/, (rowCount) => validateGridSize(rowCount, 16384));
});
