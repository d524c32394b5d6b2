import { expect, test } from "vitest";
import { expectUsageError, runInProcess, toLines } from "../support/command.js";

test.each([
  ["--weights --cost 0=1e-9 --to 0,4", "1 500 0 0 1\n", "1"],
  ["--weights --cost 0=1e-9 --to -1,-1", "1 500 0 0\n1 501 0 0\n", "2"],
  ["--cost '~=1e12' --diagonal", "S~.E\n", "1"],
  ["--cost '~=1e12' --diagonal", "S~...\n##..E\n", "2"],
])("the path count is exact when costs differ by many orders of magnitude: %s on %j", async (args, map, expected) => {
  const { stdout } = await runInProcess(`dijkstra ${args} --print count`, map);
  expect(stdout).toBe(toLines(expected));
});

test.each(["0", "1e-15"])("--print count rejects a move cost of %s, and suggests a valid minimum", async (cost) => {
  const countPaths = (cellCost) =>
    runInProcess(`dijkstra --weights --cost 0=${cellCost} --to 0,4 --print count`, "1 500 0 0 1\n");
  const rejection = await countPaths(cost);
  expectUsageError(rejection, /at least/);
  const [, suggestedCost] = /at least (\S+)/.exec(rejection.stderr);
  expect((await countPaths(suggestedCost)).stdout).toBe("1\n");
});
