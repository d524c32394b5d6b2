import { expect, test } from "vitest";
import { findIndexSizeViolation } from "../../../src/batch/cch/build.ts";

import { createRowGraph, listBoundaryValues } from "../../support/limits.js";

test("the batch index takes at most 2^26 cells", () => {
  const messages = listBoundaryValues(2 ** 26).map((cellCount) =>
    findIndexSizeViolation(Object.create(createRowGraph(2), { cellCount: { value: cellCount } })),
  );
  expect(messages).toEqual([null, null, "takes at most 67108864 cells"]);
});
