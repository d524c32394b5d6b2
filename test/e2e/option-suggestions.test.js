import { test } from "vitest";
import { expectUsageError, runInProcess } from "../support/command.js";

test.each([
  ["bfs --rows 5 --cols 4 --to 3 3", /--to 3,3$/m],
  ["bfs m.txt --from 1, 2", /--from 1,2$/m],
  ["bfs --rows 2 --cols 2 --format png", /--output FILE\.png/],
])("the error for %s suggests the correct option", async (args, message) => {
  expectUsageError(await runInProcess(args), message);
});
