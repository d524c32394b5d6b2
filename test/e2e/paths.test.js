import { expect, test } from "vitest";
import { runCommand, runInProcess } from "../support/command.js";

test.each([
  ["--rows 2 --cols 2", "DR\nRD\n"],
  ["--rows 2 --cols 2 --format matrix --count-start", "1 0\n1 1\n\n1 1\n0 1\n"],
  ["--rows 1 --cols 2 --format json", '{"moves":1,"cost":1,"path":[[0,0],[0,1]]}\n'],
  ["--rows 5 --cols 5 --print count", "8512\n"],
  ["--rows 5 --cols 5 --moves knight --cover --flood --print count", "304\n"],
  ["--rows 5 --cols 5 --print longest --count-start", "25\n"],
  ["--rows 40 --cols 40 --moves D,R --within 78 --print count", "27217014869199032015600\n"],
])("paths %s prints the expected output", async (options, stdout) => {
  expect(await runInProcess(`paths ${options}`)).toMatchObject({ stdout, status: 0 });
});

test("a large dead end is searched once, rather than in every order", () => {
  const map = `SE########\n.#########\n${"..........\n".repeat(30)}`;
  expect(runCommand("paths", map)).toMatchObject({ stdout: "R\n", status: 0 });
});

test("with no path, --print longest prints -inf and exits 1", async () => {
  expect(await runInProcess("paths --print longest", "S#E\n")).toMatchObject({ stdout: "-inf\n", status: 1 });
});
