import { expect, test } from "vitest";
import { runCommand, runShell } from "../support/command.js";
import { captureTerminalOutput, ESCAPE } from "../support/terminal.js";

test("columns align, and color follows the terminal, NO_COLOR and the options", async () => {
  const command = "gridsearch bfs --rows 1 --cols 10 --from 0,1 --to 0,9 --block 0,0 --show order --from 0,2";
  const plainOutput = " 1  2  3  4  5  6  7  8  9 10\nexit 0\n";
  expect(await captureTerminalOutput("NO_COLOR=1 gridsearch bfs --rows 1 --cols 10")).toBe(plainOutput);
  expect(await captureTerminalOutput("gridsearch bfs --rows 1 --cols 10 --no-color")).toBe(plainOutput);
  expect(
    new Set((await captureTerminalOutput(command)).split(ESCAPE).map((part) => /^\[\d+m/.exec(part)?.[0])),
  ).toEqual(new Set([undefined, "[100m", "[42m", "[45m", "[33m", "[30m", "[97m", "[1m", "[22m", "[39m", "[49m"]));
  expect(runCommand("bfs --color", "SE").stdout).toContain(ESCAPE);
});

test.each([
  ["FORCE_COLOR=1 gridsearch bfs", true],
  ["FORCE_COLOR=1 NO_COLOR=1 gridsearch bfs", true],
  ["FORCE_COLOR= gridsearch bfs", false],
  ["FORCE_COLOR=1 gridsearch bfs --no-color", false],
  ["FORCE_COLOR=0 gridsearch bfs --color", true],
  ["FORCE_COLOR=1 gridsearch bfs --format csv", false],
  ["FORCE_COLOR=1 gridsearch bfs -o out && cat out", false],
])("in a pipe, `%s` gives color: %s", (line, expectsColor) => {
  const { status, stdout } = runShell(line, { input: "SE" });
  expect([status, stdout.includes(ESCAPE)]).toEqual([0, expectsColor]);
});

test("FORCE_COLOR=0 turns color off at a terminal", async () => {
  expect(await captureTerminalOutput("echo SE | FORCE_COLOR=0 gridsearch bfs")).toBe("1 2\nexit 0\n");
});
