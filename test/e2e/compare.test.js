import { describe, expect, test } from "vitest";
import { ALGORITHMS } from "../../src/search/registry.ts";
import { expectUsageError, runCommand, runInProcess, runJson, runJsonInProcess, runShell } from "../support/command.js";
import { spawnTerminal } from "../support/terminal.js";

const ARTICLE_OPTIONS = "--rows 5 --cols 4 --to 3,3";

test("each row equals the result of running that algorithm alone", async () => {
  const expectedRows = [];
  for (const { name } of ALGORITHMS) {
    const { algorithm, found, moves, cost, visited } = await runJsonInProcess(`${name} ${ARTICLE_OPTIONS}`);
    expectedRows.push({ algorithm, found, moves, cost, optimal: cost === 6, visited, ms: expect.any(Number) });
  }
  expect(runJson(`compare ${ARTICLE_OPTIONS}`)).toEqual(expectedRows);
});

test("the excess cost is reported even if no selected algorithm is optimal", () => {
  const { stdout, stderr } = runCommand(
    "compare --weights --to 0,2 --algorithms bfs,jps --runs 2 --format csv",
    "191\n111\n",
  );
  expect(stdout).toMatch(
    /^algorithm,found,moves,cost,optimal,visited,ms,spread_ms,relative,runs,excess\nbfs,true,2,10,false,\d+,[^,]+,[^,]+,1,2,6\n$/,
  );
  expect(stderr).toMatch(/^skipped: jps does not support .*--weights/);
});

test("Markdown shows the excess cost and its percentage", () => {
  expect(runCommand(`compare ${ARTICLE_OPTIONS} --algorithms dfs --format markdown`).stdout).toMatch(
    /^\| algorithm .*\n\| :-+ \| -+: .*\n\| dfs +\| +yes .* \+2 \(33\.3%\) /,
  );
});

test("the exit code is 1 if there is no path", () => {
  expect(runCommand("compare --runs 1", "S#E\n").status).toBe(1);
});

test.each([
  ["--wrap --algorithms jps", /--wrap/],
  ["--algorithms bfs,nope", /nope/],
])("compare %s is rejected", async (args, expectedMessage) => {
  expectUsageError(await runInProcess(`compare ${args}`, "S#E\n"), expectedMessage);
});

describe("--queries", () => {
  // The last cell is enclosed by walls. On the first query, bfs goes straight through the 9.
  const files = { "m.csv": "1,9,1,inf,1\n1,1,1,inf,inf\n", "q.txt": "0,0 0,2\n1,0 1,2\n0,0 0,4\n" };
  const runComparison = (args, input) =>
    runInProcess(`compare m.csv --weights --algorithms bfs,astar ${args}`, input, { files });

  test("the table has totals", async () => {
    expect((await runComparison("--queries q.txt")).stdout).toMatch(
      /^algorithm +solved +optimal +mean excess +worst +visited +time +relative\nbfs +2\/3 +1 +\+3 \(100%\) +\+6 \(150%\) .*\nastar +2\/3 +2 +0 +0 /,
    );
  });

  test("each CSV row equals the result of that search alone, and JSON has the sums", async () => {
    const { stdout } = await runComparison("--queries - --format csv --runs 3", files["q.txt"]);
    const [header, ...rows] = stdout.trim().split("\n");
    expect(header).toBe("from_row,from_col,to_row,to_col,algorithm,found,moves,cost,optimal,visited,ms,excess");
    expect(rows).toHaveLength(6);
    let bfsVisitedCount = 0;
    for (const row of rows) {
      const [fromRow, fromCol, toRow, toCol, algorithm, found, moves, cost, , visited] = row.split(",");
      const args = `${algorithm} m.csv --weights --from ${fromRow},${fromCol} --to ${toRow},${toCol}`;
      const result = await runJsonInProcess(args, "", { files });
      expect([found, moves, cost, visited].join()).toBe(
        [result.found, result.moves, result.cost, result.visited].join(),
      );
      if (algorithm === "bfs") bfsVisitedCount += result.visited;
    }
    const [bfsSummary] = JSON.parse((await runComparison("--queries q.txt --format json")).stdout);
    expect(bfsSummary).toEqual({
      algorithm: "bfs",
      queries: 3,
      solved: 2,
      optimal: 1,
      mean_excess: 3,
      worst_excess: 6,
      visited: bfsVisitedCount,
      ms: expect.any(Number),
    });
  });

  test("a scenario implies diagonal moves, and its queries with an endpoint on a wall are skipped", () => {
    const scenario = "version 1\n0\tm\t3\t2\t0\t0\t1\t1\t1.41421\n0\tm\t3\t2\t0\t0\t2\t0\t2\n";
    const { stdout, stderr } = runCommand("compare --queries s.scen --algorithms jps --format csv", "..#\n...\n", {
      files: { "s.scen": scenario },
    });
    expect(stdout).toMatch(/\n0,0,1,1,jps,true,1,1\.414\d+,true,[^\n]*\n$/);
    expect(stderr).toMatch(/^skipped: .*line 3: the target 0,2 is a wall\n$/);
  });

  test.each([
    ["--queries q.txt --to 1,1", /--to/],
    ["--queries q.txt --nearest", /--nearest/],
    ["--queries q.txt -o a.png", /visualization/],
    ["--queries q.txt -o q.txt", /overwrite/],
    ["--queries /dev/null", /no query/],
    ["--queries m.csv", /line 1: .* not a query/],
  ])("%s is rejected", async (args, expectedMessage) => expectUsageError(await runComparison(args), expectedMessage));
});

test("a long comparison shows progress, at a terminal only", async () => {
  const args = "compare --rows 1000 --cols 1000 --algorithms dfs,bfs --runs 1000000";
  await spawnTerminal(`gridsearch ${args}`).type("", /\d+% +timing [bd]fs/);
  expect(runShell(`timeout 2 gridsearch ${args}`).stderr).toBe("");
});
