// --format picture in a pipe, where the output has no color.
import { expect, test } from "vitest";
import { expectUsageError, runCommand, runInProcess, toLines } from "../support/command.js";

/** Returns the output lines of a command with --format picture. */
async function renderLines(args, map, env) {
  const { stdout } = await runInProcess(`${args} --format picture`, map, { env });
  return stdout.trimEnd().split("\n");
}

test.each([
  [
    "bfs",
    "S..#/.#../..E.",
    "S ░░░░██/**██++. /****E . ",
    "S start  E target  █ wall  * path  + frontier  ░▒ visited: steps 1..5",
  ],
  ["bfs --draw map", "S#E/...", "S ██E /. . . ", "S start  E target  █ wall"],
  ["bfs --rows 2 --cols 2 --show steps", "", "S1  2/ 2  3", "S start  numbers: steps"],
  ["bfs --show next", ".E/.#", " → E/ ↑ ███", "E target  █ wall  arrows: next move"],
  ["bfs --one-way --draw map,path", "S<E/.>.", "S < E /**>***", "S start  E target  > one way  * path"],
  [
    "astar --cost '~=9' --draw map,path",
    "S~E/...",
    "S ~ E /******",
    "S start  E target  . cell cost 1  ~ cell cost 9  * path",
  ],
  [
    "bfs --moves knight --draw map,path",
    "S..../...../....E",
    "S . . . . /. . **. . /. . . . E ",
    "S start  E target  * path",
  ],
  ["regions", ".#./.#.", " 1 ███ 2/ 1 ███ 2", "█ wall  numbers: region"],
])("%s prints the map and its legend", async (args, map, expectedMap, expectedLegend) => {
  const expectedRows = expectedMap.split("/").map((row) => row.trimEnd());
  const lines = await renderLines(args, toLines(map));
  expect(lines.slice(1)).toEqual([...expectedRows, expectedLegend]);
});

test("a square agent's footprint is drawn at both endpoints", async () => {
  const lines = await renderLines("bfs --rows 2 --cols 5 --to 0,3 --agent-size 2 --draw path");
  expect(lines.slice(1, 3)).toEqual(["S ****E oo", "oooo. oooo"]);
});

test("panels are drawn side by side", async () => {
  const lines = await renderLines("compare --algorithms dfs,bfs", toLines("S../..E"));
  expect(lines.join("\n")).toMatch(/dfs: .* bfs: .*\nS .* S /);
});

test.each([
  [40, 12],
  [80, 24],
  [200, 60],
])("a large map is downsampled to %i x %i with a connected path", async (columnCount, lineCount) => {
  const { stdout: map } = await runInProcess("generate cave --rows 300 --cols 500 --seed 2");
  const lines = await renderLines("astar", map, { COLUMNS: String(columnCount), LINES: String(lineCount) });
  expect(lines.length).toBeLessThan(lineCount);
  expect(lines.length).toBeGreaterThan(lineCount - 4);
  expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(columnCount);
  const pathOnlyMap = lines.filter((line) => /^[█░▒.*+SE]+$/.test(line)).map((line) => line.replace(/[█░▒.+]/g, "#"));
  expect((await runInProcess("bfs --open '*'", pathOnlyMap.join("\n"))).status).toBe(0);
});

test("a map that is slightly too large is downsampled by a fractional factor", async () => {
  const lines = await renderLines("bfs --rows 22 --cols 84", "", { COLUMNS: "80", LINES: "24" });
  expect(lines.at(-1)).toMatch(/scaled to 20 x 80/);
});

test("without native modules, text and SVG output work, and PNG output is rejected", () => {
  const env = { NODE_OPTIONS: "--no-addons" };
  expect(runCommand("bfs --format picture", "S.E", { env }).stdout.split("\n")[1]).toBe("S **E");
  expect(runCommand("bfs -o a.svg", "S.E", { env }).status).toBe(0);
  expectUsageError(runCommand("bfs -o a.png", "S.E", { env }), /does not load .* --format picture/);
});
