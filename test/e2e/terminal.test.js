import { expect, test } from "vitest";
import { runShell } from "../support/command.js";
import { captureTerminalOutput } from "../support/terminal.js";

test("without a map, a search prints its usage instead of reading the terminal", async () => {
  expect(await captureTerminalOutput("gridsearch bfs")).toMatch(/Example: gridsearch bfs --rows.*exit 2/s);
});

test("a long batch shows progress, at a terminal only", async () => {
  const line = "(echo 0,0 0,1; sleep 1.6; echo 0,0 0,1) | gridsearch batch <(echo ..) - > answers";
  expect(await captureTerminalOutput(line)).toContain("2 queries");
  expect(runShell(line).stderr).toBe("");
});
