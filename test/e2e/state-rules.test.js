import { expect, test } from "vitest";
import { expectUsageError, runCommand, runInProcess } from "../support/command.js";

test.each([
  ["bfs --breaks 1 --format directions", "S#.E", "RRR"],
  ["bfs --breaks 1 --to 0,2 --print moves", "S.#", "2"],
  ["dijkstra --breaks 1 --weights --to 0,2 --print cost", "5 inf 3", "4"],
  ["bfs --breaks 1 --print unreached", "S#.#.", "1"],
  ["astar --portals o --format directions", "So#oE", "R 0:2 R"],
  ["astar --portals a..z --format coords", "Sab#bE#a", "0,0\n0,1\n0,2\n0,4\n0,5"],
  ["bfs --portals 1 --print count", "S11E", "1"],
  ["bfs --visit 1..2 --from 0 --print moves", "1.0..2", "7"],
  ["bfs --visit 0,0 --visit 0,4 --to S --print moves", "..S..", "8"],
  ["bfs --keys --slide --format directions", "a.S.AE", "LLRRRRR"],
  ["bfs --keys --print moves", "e.S.E\n####T", "7"],
  ["bfs --keys --from @ --to a --corners cut --print moves", "@A\nBa\nb.", "inf"],
  ["bfs --breaks 2147483647 --print moves", "S##E", "3"],
  ["bfs --from 0 --visit 1..2 --print moves", "0.1\n...\n2..", "6"],
  ["bfs --straight 2: --print moves", "S..\n.E.\n...", "inf"],
])("%s on %j prints the expected result", async (command, map, expectedOutput) =>
  expect((await runInProcess(command, `${map}\n`)).stdout).toBe(`${expectedOutput}\n`),
);

test.each([
  ["--visit 0,2 --to S", "S#.", 4],
  ["--keys", "a#SAE", 6],
])("--breaks counts each entry into the same wall under %s", async (options, map, expectedMoves) => {
  expect((await runInProcess(`bfs ${options} --breaks 1 --print moves`, map)).stdout).toBe("inf\n");
  expect((await runInProcess(`bfs ${options} --breaks 2 --print moves`, map)).stdout).toBe(`${expectedMoves}\n`);
});

test("under --wrap, --straight limits a run that is longer than the grid", async () => {
  const command = "bfs --rows 2 --cols 3 --wrap --moves 1:1 --to 1,2 --print moves";
  expect((await runInProcess(`${command} --straight :4`)).stdout).toBe("inf\n");
  expect((await runInProcess(`${command} --straight :5`)).stdout).toBe("5\n");
});

test("batch and compare apply --breaks", async () => {
  const files = { m: ".#.#.\n" };
  const queries = "0,0 0,2\n0,0 0,4\n0,0 0,1\n".repeat(300);
  const { stdout } = await runInProcess("batch m - --breaks 1 --format csv", queries, { files });
  expect([...new Set(stdout.trim().split("\n").slice(1))]).toEqual(["0,0,0,2,2,2", "0,0,0,4,inf,inf", "0,0,0,1,1,1"]);
  const comparison = await runInProcess("compare m --breaks 2 --format csv --runs 1", "", { files });
  expect(comparison.stdout.match(/^\w+/gm).slice(1)).toEqual(["bfs", "dijkstra", "astar"]);
});

test.each([
  ["--keys", "S.AaE", "RRRR", /move 2.* under --keys/],
  ["--visit k", "k.S.E", "RR", /may not end yet under --visit/],
  ["--slide", "S..\n.E.", "RD", /move 2.* under --slide/],
])("--check names %s when the answer violates it", async (option, map, answer, expectedReason) => {
  expect(
    (await runInProcess(`bfs m ${option} --format directions --check -`, answer, { files: { m: map } })).stdout,
  ).toMatch(expectedReason);
});

test.each([
  ["bfs --rows 50 --cols 50 --visit 1,0:1,39", /2\^30.*--visit/],
  ["bfs --rows 1 --cols 30 --visit 0,0:0,24", /2\^24 per cell.*--visit/],
  ["bfs --rows 5 --cols 5 --slide --breaks 1", /cannot be combined/],
  ["bfs --rows 5 --cols 5 --straight 3:2", /MIN <= MAX/],
  ["dfs --rows 5 --cols 5 --slide", /use bfs, dijkstra or astar/],
  ["bfs --rows 5 --cols 5 --breaks 1 --to 1,1 --show next", /--show next/],
])("%s is rejected", async (command, expectedMessage) =>
  expectUsageError(await runInProcess(command), expectedMessage),
);

test("figures show keys, doors, portals and broken walls", () => {
  const map = "a.S.A#1#1E\n";
  const options = "astar --keys --portals 1 --breaks 1 --draw map,path";
  expect(runCommand(`${options} --format picture`, map).stdout).toMatch(
    /a \*\*S \*\*A xx1 ██1 E\n.*portal.*key.*door.*broken wall/s,
  );
  const svg = runCommand(`${options} -o p.svg && cat p.svg`, map).stdout;
  expect(svg).toMatch(/stroke-dasharray/);
  expect(svg.match(/>[aA1]</g).length).toBeGreaterThanOrEqual(4);
});

// A search tree mark is 16 bits up to 9 waypoints, and 32 bits from 10.
test.each([9, 10, 23, 24])("a path visits %i waypoints", async (waypointCount) => {
  const args = `bfs --rows 1 --cols ${waypointCount + 1} --visit 0,1:0,-1 --to 0,-1 --print moves`;
  expect((await runInProcess(args)).stdout).toBe(`${waypointCount}\n`);
});

test.each([25, 32, 33, 2000])("%i waypoints are rejected", async (waypointCount) => {
  expectUsageError(await runInProcess(`bfs --rows 1 --cols ${waypointCount + 1} --visit 0,1:0,-1`), /limit is 2\^24/);
});

test("a path collects 24 keys", async () => {
  const map = "SabcdfghijklmnopqrtuvwxyzABCDFGHIJKLMNOPQRTUVWXYZE\n";
  expect((await runInProcess("bfs --keys --print moves", map)).stdout).toBe("49\n");
});

test.each([
  ["a door", "--keys --walls A", "S.A.E\na####\n", "4"],
  ["a blocked door", "--keys --block 0,2", "S.A.E\na####\n", "4"],
  ["a key", "--keys --walls a", "SaA.E\n", "inf"],
  ["an arrow", "--one-way --walls '<'", "S.<.E\n", "4"],
])("%s that is a wall acts only as a wall", async (_, options, map, expectedMoves) => {
  expect((await runInProcess(`bfs ${options} --breaks 1 --print moves`, map)).stdout).toBe(`${expectedMoves}\n`);
});
