import { expect, test } from "vitest";
import { ALGORITHMS } from "../../src/search/registry.ts";
import { runInProcess, runJsonInProcess, runShell, toLines } from "../support/command.js";
import { captureTerminalOutput } from "../support/terminal.js";

/** Returns the trace of a search, with `|` in place of each tab. */
async function runTrace(args, map) {
  const { stdout } = await runInProcess(`${args} --format trace`, map);
  return stdout.replaceAll("\t", "|");
}

test("the trace of bfs lists its queue", async () => {
  expect(await runTrace("bfs --rows 2 --cols 2")).toBe(
    toLines(
      "step|action|cell|cost|estimate|frontier/1|visit|0,0|0|-|1,0 0,1/2|visit|1,0|1|-|0,1 1,1/3|visit|0,1|1|-|1,1/4|visit|1,1|2|-|",
    ),
  );
});

test("the trace of dfs lists its stack and its backtracking steps", async () => {
  expect(await runTrace("dfs", toLines("SE/.#"))).toContain(
    toLines("1|visit|0,0|0|-|0,0/2|visit|1,0|1|-|1,0 0,0/3|back|1,0|1|-|0,0/4|visit|0,1|1|-|0,1 0,0"),
  );
});

test.each(ALGORITHMS.filter(({ guarantee }) => guarantee === "least cost"))(
  "the trace of $name has one step per visited cell, and ends at the target",
  async ({ name }) => {
    const args = `${name} --rows 6 --cols 6 --block 1,1:4,3 --to 5,4 --diagonal`;
    const steps = (await runTrace(args)).trim().split("\n").slice(1);
    const { visited, cost } = await runJsonInProcess(args);
    expect(steps).toHaveLength(visited);
    expect(steps.at(-1).split("|").slice(2, 5)).toEqual([
      "5,4",
      `${Number(cost.toFixed(6))}`,
      name === "dijkstra" ? "-" : "0",
    ]);
  },
);

test("a long frontier is truncated with a mark", async () => {
  expect(await runTrace("dfs --rows 1 --cols 99")).toMatch(/\|0,98( 0,\d+){31} \.\.\. \(more\)\n$/);
});

test("the exit code is that of the search even if the pipe closes early", () => {
  const { stdout, stderr, status } = runShell(
    "gridsearch bfs --rows 900 --cols 900 --block 800,0:800,-1 --to -1,-1 --format trace | head -2",
  );
  expect([stdout.split("\n").length, stderr, status]).toEqual([3, "", 1]);
});

test("at a terminal, the columns are aligned and fit its width", async () => {
  const rows = (await captureTerminalOutput("gridsearch dfs --rows 12 --cols 12 --format trace"))
    .split("\n")
    .slice(0, -2);
  expect(new Set(rows.map((row) => /^\s*(\S+\s+){5}/.exec(row)[0].length)).size).toBe(1);
  expect(Math.max(...rows.map((row) => row.length))).toBeLessThanOrEqual(80);
});
