// --animate and --format picture in a pseudo-terminal of 80 x 24 characters.
import { stripVTControlCharacters } from "node:util";
import { describe, expect, test } from "vitest";
import { runInProcess } from "../support/command.js";
import { captureTerminalOutput, ESCAPE, spawnTerminal } from "../support/terminal.js";

const RIGHT_ARROW_KEY = `${ESCAPE}[C`;
const LEFT_ARROW_KEY = `${ESCAPE}[D`;
const CURSOR_HOME = `${ESCAPE}[H`;
const GENERATE_MAZE = "generate maze --rows 21 --cols 41 --seed 1";
/** Prints the exit code and the terminal modes, then keeps the terminal open. */
const REPORT_STATE = 'echo "exit $?"; stty -a; sleep 9';

/** Asserts that the cursor is visible, the main screen is active, and canonical mode and echo are on. */
function expectTerminalRestored(output) {
  expect(output.lastIndexOf("[?25h")).toBeGreaterThan(output.lastIndexOf("[?25l"));
  expect(output.lastIndexOf("[?1049l")).toBeGreaterThan(output.lastIndexOf("[?1049h"));
  expect(output).toMatch(/ icanon .* echo /s);
}

describe("--animate", () => {
  test("reads keys from the terminal when the map comes from stdin", async () => {
    const session = spawnTerminal(
      `gridsearch ${GENERATE_MAZE} | gridsearch compare --algorithms dfs,bfs --animate; ${REPORT_STATE}`,
    );
    async function pressKeyAndReadStep(key) {
      const [, stepIndex] = await session.type(key, /dfs: step (\d+)(?:(?!step).)*paused/s);
      return Number(stepIndex);
    }
    await session.type("", /playing/);
    const pausedStep = await pressKeyAndReadStep(" ");
    expect(await pressKeyAndReadStep(RIGHT_ARROW_KEY)).toBe(pausedStep + 1);
    expect(await pressKeyAndReadStep(LEFT_ARROW_KEY)).toBe(pausedStep);
    await session.type("+", /paused 2x/);
    await session.type("--", /paused 0.5x/);
    await session.type("\t", /bfs: step 1, queue: 2,1 1,2.*page 2\/2/s);
    await session.type("q", /exit 0.*echo /s);
    expectTerminalRestored(session.output);
  });

  test("restores the terminal after Ctrl-C", async () => {
    const session = spawnTerminal(`gridsearch bfs --rows 9 --cols 9 --animate; ${REPORT_STATE}`);
    await session.type("", /playing/);
    await session.type("\x03", /exit 130.*echo /s);
    expectTerminalRestored(session.output);
  });

  test("restores the terminal after SIGTERM", async () => {
    const session = spawnTerminal(
      `bash -c 'echo "pid $$"; exec gridsearch bfs --rows 9 --cols 9 --animate'; ${REPORT_STATE}`,
    );
    const [, processId] = await session.type("", /pid (\d+).*playing/s);
    process.kill(Number(processId), "SIGTERM");
    await session.type("", /exit 143.*echo /s);
    expectTerminalRestored(session.output);
  });

  test("waits after the last step, can step backward, and prints the final state on exit", async () => {
    const session = spawnTerminal(`echo S.E | gridsearch dfs --animate --no-color; ${REPORT_STATE}`);
    await session.type("", /dfs: 2 moves.*done/s);
    await session.type(LEFT_ARROW_KEY, /dfs: step 3, stack: 0,2 0,1 0,0/);
    await session.type("q", /exit 0/);
    const mainScreenOutput = session.output.split("[?1049l")[1];
    expect(mainScreenOutput).toMatch(/S1 \*2 E3\r\n.*exit 0/s);
  });

  test.each([
    ["--no-color", 1],
    ["--color", 2],
  ])("draws every wall of a 21 x 41 maze with %s", async (option, rowsPerLine) => {
    const session = spawnTerminal(`gridsearch ${GENERATE_MAZE} | gridsearch compare --animate ${option}`);
    await session.type("", /playing.*page 1\/7.*playing/s);
    const frameLines = stripVTControlCharacters(session.output.split(CURSOR_HOME)[1]).split(/\r+\n/);
    const mapRows = (await runInProcess(GENERATE_MAZE)).stdout.trim().split("\n");
    // A character that represents two rows is a full block only where both are walls.
    const expectedWalls = Array.from({ length: Math.ceil(21 / rowsPerLine) }, (_, lineIndex) => {
      const rows = mapRows.slice(lineIndex * rowsPerLine, (lineIndex + 1) * rowsPerLine);
      return [...rows[0]].map((_, col) => (rows.every((row) => row[col] === "#") ? "#" : ".")).join("");
    });
    const drawnWalls = frameLines.slice(1, -2).map((line) => line.replace(/[^█]/g, ".").replaceAll("█", "#"));
    expect(drawnWalls).toEqual(expectedWalls);
    expect(frameLines.length).toBeLessThanOrEqual(24);
  });

  test("is rejected with --show next, which has no steps", async () => {
    const output = await captureTerminalOutput("echo S.E | gridsearch bfs --show next --animate");
    expect(output).toMatch(/--format picture\nexit 2/);
  });
});

test("a small map is drawn with large, labeled cells", async () => {
  const output = await captureTerminalOutput("gridsearch bfs --rows 2 --cols 3 --format picture");
  expect(stripVTControlCharacters(output)).toMatch(/^ +\n +S1 {6}2 {6}3 *\n +\n +\n +2 {6}3 {6}4 *\n/m);
});

test.each(["bfs", "regions"])("a %s matrix much wider than the terminal is followed by a hint", async (command) => {
  const output = await captureTerminalOutput(`gridsearch ${command} --rows 2 --cols 90`);
  expect(output).toMatch(/\ngridsearch: .* wide; --format picture .*\nexit 0/);
});

test("a narrow or piped matrix is not followed by a hint", async () => {
  const commands = "gridsearch bfs --rows 2 --cols 20; gridsearch bfs --rows 2 --cols 90 | cat";
  expect(await captureTerminalOutput(commands)).not.toContain("wide");
});
