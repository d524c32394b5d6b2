import { expect, test } from "vitest";
import { runInProcess } from "../support/command.js";

test("--climb does not treat a --one-way arrow as a height", async () => {
  expect((await runInProcess("bfs --one-way --climb :1", "a>b\n")).stdout).toBe("1 2 3\n");
});
