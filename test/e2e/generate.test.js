import { describe, expect, test } from "vitest";
import { MAP_KIND_DEFAULTS } from "../../src/generate/map-kinds.ts";
import { expectUsageError, runInProcess, runShell } from "../support/command.js";

describe.each(Object.keys(MAP_KIND_DEFAULTS))("generate %s", (kind) => {
  const command = `generate ${kind} --rows 12 --cols 31`;

  test("prints a map of the requested size that bfs solves", async () => {
    const { stdout } = await runInProcess(command);
    expect(stdout).toMatch(/^([#.SE]{31}\n){12}$/);
    expect((await runInProcess("bfs", stdout)).status).toBe(0);
  });

  test("reports a seed that reproduces the map", async () => {
    const { stdout, stderr } = await runInProcess(command);
    const [, seed] = /^seed: (\d+)\n$/.exec(stderr);
    expect(await runInProcess(`${command} --seed ${seed}`)).toMatchObject({ stdout, stderr: "" });
  });
});

test("a seed gives the same maps in every release", () => {
  const line =
    "for kind in maze rooms cave noise; do gridsearch generate $kind --rows 30 --cols 50 --seed 7; done | cksum";
  expect(runShell(line).stdout).toBe("751266213 6120\n");
});

test.each([
  ["maze --rows 5", /--cols/],
  ["maze --rows 1 --cols 1", /no room/],
  ["maze --rows 5 --cols 5 --density 0.2", /--loops/],
  ["noise --rows 5 --cols 5 --density 20", /0 to 1/],
  ["forest --rows 5 --cols 5", /maze, rooms/],
])("generate %s is rejected", async (args, expectedMessage) => {
  expectUsageError(await runInProcess(`generate ${args}`), expectedMessage);
});
