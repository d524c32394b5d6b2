import { expect, test } from "vitest";
import { LessonEditor } from "../../src/lesson/editor.ts";
import { createLesson } from "../../src/lesson/lesson.ts";
import { createSearchProblem } from "../../src/problem/search-problem.ts";
import { createTestGraph } from "../support/map-fixtures.js";

function createEditor(fixture, start, target) {
  return new LessonEditor(createLesson("", [], createSearchProblem(createTestGraph(fixture), [start], [target]), {}));
}

/** Returns whether the lesson changed. */
const clickCell = (editor, cell) => editor.beginStroke(cell)(cell);

test("erasing a drawn wall restores the cell's cost", () => {
  const editor = createEditor({ costs: [[1, 5, 1]] }, 0, 2);
  expect(clickCell(editor, 1)).toBe(true);
  expect(editor.lesson.costs).toEqual([1, Infinity, 1]);
  expect(clickCell(editor, 1)).toBe(true);
  expect(editor.lesson.costs).toEqual([1, 5, 1]);
});

test("an erased wall of the original map gets the map's uniform cost", () => {
  const editor = createEditor({ costs: [[3, Infinity, 3]] }, 0, 2);
  expect(clickCell(editor, 1)).toBe(true);
  expect(editor.lesson.costs).toEqual([3, 3, 3]);
});

test("a wall cannot overlap the footprint of the agent at an endpoint", () => {
  const editor = createEditor({ costs: [Array(4).fill(1), Array(4).fill(1)], agentSize: 2 }, 0, 2);
  expect(clickCell(editor, 5)).toBe(false);
  expect(editor.lesson.costs).toEqual(Array(8).fill(1));
});
