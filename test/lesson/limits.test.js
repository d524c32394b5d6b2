import { test } from "vitest";
import { createLesson } from "../../src/lesson/lesson.ts";
import { createSearchProblem } from "../../src/problem/search-problem.ts";

import { createRowGraph, expectCallLimit, listIndices } from "../support/limits.js";

test("a lesson has at most 128 x 128 cells", () =>
  expectCallLimit(128 * 128, /128 x 128/, (cellCount) =>
    createLesson("", [], createSearchProblem(createRowGraph(cellCount), [0], []), {}),
  ));

test("a lesson has at most 2^17 states", () => {
  // 5 waypoints give 2^5 states per cell.
  const visit = listIndices(5).map((column) => [0, column]);
  return expectCallLimit(2 ** 12, /2\^17 states/, (cellCount) =>
    createLesson("", [], createSearchProblem(createRowGraph(cellCount, { visit }), [0], []), {}),
  );
});
