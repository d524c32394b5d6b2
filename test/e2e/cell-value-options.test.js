import { expect, test } from "vitest";
import { expectUsageError, runCommand, runInProcess, toLines } from "../support/command.js";
import { encodeNpy } from "../support/encoders.js";

test.each([
  ["astar --walls '~'", "S~./##./..E", "0 0 0/0 0 0/0 0 0"],
  ["bfs --from @ --to '<' --open .", "sss/@#</.#.", "0 0 0/1 0 0/2 0 0"],
  ["bfs --walls .", "##./.#.", "1 2 0/0 3 0"],
  ["bfs --walls 2 --open 1", "0 1 2", "1 2 0"],
  ["bfs --walls 1..9 --open 0,5", "0 5 4", "1 2 0"],
  ["bfs --open a..c", "ab~/cca", "1 2 0/2 3 4"],
  ["dijkstra --cost 2..=5 --cost 3=1", "0 2 3 9.5", "0 5 6 11"],
  ["bfs --from 0,0 --open C --flood", "CCECC", "1 2 0 0 0"],
  ["bfs --from 0,0 --open . --flood", ".S.E.", "1 2 3 4 5"],
  ["dijkstra --cost .=2 --flood", "S.E.", "0 2 4 6"],
  ["regions --open C", "CSC", "1 0 2"],
  ["regions", "..X", "1 1 0"],
  ["bfs --one-way --open .", ".v./...", "1 2 5/2 3 4"],
])("%s classifies the cells of %s", async (args, map, expectedMatrix) => {
  expect(await runInProcess(args, toLines(map))).toMatchObject({ stdout: toLines(expectedMatrix), stderr: "" });
});

test("a value option that matches no cell causes a warning", () => {
  expect(runCommand("bfs --walls 6,7", "5,5\n")).toMatchObject({
    status: 0,
    stderr: 'gridsearch: no cell holds "6" or "7", which --walls names\n',
  });
});

test("all unclassified values are listed in one message, with their counts", () => {
  expectUsageError(runCommand("bfs --flood", "S~~T\n.w~w\n"), /"~" \(3 cells\), "w" \(2\) have no meaning/);
});

test.each([
  ["bfs --walls 1..5 --open 4..", "0", /in both --walls and --open/],
  ["bfs --walls 9..1", "0", /--walls "9..1"/],
  ["bfs --climb :1", "a.b", /"." has no height/],
  ["bfs --world", "..", /ROS map, an ESRI grid/],
  ["bfs --layer a", "..", /--layer/],
  ["bfs --skip 2", "..", /leaves nothing/],
])("%s is rejected on %s", async (args, map, expectedMessage) => {
  expectUsageError(await runInProcess(args, toLines(map)), expectedMessage);
});

test.each([
  ["", "0 300 1200/7 1007 1009"],
  ["--walls 300", "0 inf 1909/7 1007 1009"],
  ["--cost 300=0.5", "0 0.5 900.5/7 1000.5 902.5"],
])("the costs of a 16-bit array are its values, unless an option changes them: %s", async (args, expectedMatrix) => {
  const data = new Uint8Array(Uint16Array.of(5, 300, 900, 7, 1000, 2).buffer);
  const { stdout } = await runInProcess(`dijkstra --weights ${args}`, encodeNpy("<u2", [2, 3], data));
  expect(stdout).toBe(toLines(expectedMatrix));
});

test.each([
  ["text", `${"0".repeat(2100)}\n`.repeat(2100)],
  [".npy, which is read without a copy", encodeNpy("|u1", [2100, 2100], new Uint8Array(2100 ** 2))],
])("a large map remains valid after its input buffer is released: %s", (_, file) => {
  expect(runCommand("astar --print moves", file).stdout).toBe("4198\n");
});
