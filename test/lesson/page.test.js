import { expect, test } from "vitest";
import { createLesson, parseLesson } from "../../src/lesson/lesson.ts";
import { renderLessonPage } from "../../src/lesson/page.ts";
import { createTestProblem } from "../support/map-fixtures.js";

test.each(["</script><h1>", "<!--<script>"])("the title %s is escaped inside the page's script element", (title) => {
  const { problem } = createTestProblem({ costs: [[1, 1]] }, [0], [1]);
  const page = renderLessonPage(createLesson(title, [], problem, {}), "");
  const [, json] = /<script id="lesson"[^>]*>(.*?)<\/script>/s.exec(page);
  expect(json).not.toContain("<");
  expect(parseLesson(json).title).toBe(title);
});
