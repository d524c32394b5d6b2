import { describe, expect, test } from "vitest";
import { runInProcess, runJsonInProcess, toLines } from "../support/command.js";

describe.each(["--count-start", "--mark-start"])("%s", (flag) => {
  test.each([
    ["bfs --rows 2 --cols 2 --moves king --to 1,1 --print moves", "", "2"],
    ["bfs --rows 1 --cols 3 --show cost", "", "1 2 3"],
    ["astar --weights --moves D,R --print cost", "[[2,3,1],[1,5,1],[4,2,1]]", "8"],
    ["dijkstra --weights --from 0,0:0,-1 --to -1,0:-1,-1 --print cost", "9 2\n1 3\n", "5"],
    ["dijkstra --weights --from 0,0:0,-1", "9 2\n1 3\n", "9 2/6 5"],
  ])("includes the start cell in %s", async (args, map, expected) => {
    expect((await runInProcess(`${args} ${flag}`, map)).stdout).toBe(toLines(expected));
  });
});

test("--count-start does not change the JSON cost unless a cost is requested", async () => {
  expect((await runJsonInProcess("astar --weights --count-start", "5 1\n")).cost).toBe(1);
});
