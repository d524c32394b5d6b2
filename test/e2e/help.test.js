import { statSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import manifest from "../../package.json";
import { getLongFlag, listOfferedOptions } from "../../src/cli/options/spec.ts";
import { COMMANDS } from "../../src/cli/program.ts";
import { createTestDirectory, expectUsageError, runCommand, runInProcess } from "../support/command.js";

test("help starts with examples", async () => {
  for (const args of ["--help", "bfs --help", "help batch"]) {
    expect(await runInProcess(args)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^Examples:\n {2}gridsearch .*(Options|Grid):/s),
    });
  }
});

test("--version prints the package version", () => {
  expect(runCommand("--version").stdout).toBe(`${manifest.version}\n`);
});

test("--stats prints a summary on stderr", async () => {
  expect(await runInProcess("bfs --stats", "S.E")).toMatchObject({
    stdout: "1 2 3\n",
    stderr: expect.stringContaining("2 moves, cost 2, 3 visited"),
  });
});

test.each(COMMANDS)("$name --help lists every option, and -h the common ones in at most 40 lines", async (command) => {
  const options = listOfferedOptions(command);
  const filterListedOptions = (help) => options.filter(({ flags }) => help.includes(`\n  ${flags} `));
  const commonOptions = options.filter(({ isCommon }) => isCommon);
  const shortHelp = (await runInProcess(`${command.name} -h`)).stdout;
  expect(filterListedOptions((await runInProcess(`${command.name} --help`)).stdout)).toEqual(options);
  expect(filterListedOptions(shortHelp)).toEqual(commonOptions.length > 0 ? commonOptions : options);
  expect(shortHelp.split("\n").length).toBeLessThanOrEqual(40);
});

test.each([
  ["'A*' --height 2 --width=3 --start 0,1 --goal -1,-1", "astar --rows 2 --cols 3 --from 0,1 --to -1,-1"],
  ["djikstra --rows 2 --columns 2 --diagonals --source 1,1", "dijkstra --rows 2 --cols 2 --diagonal --from 1,1"],
  ["bfs --rows 1 --cols 4 --start 0,0 --start 0,3", "bfs --rows 1 --cols 4 --from 0,0 --from 0,3"],
  ["islands --rows 1 --cols 3 --block 0,1", "regions --rows 1 --cols 3 --block 0,1"],
  ["help a-star", "astar --help"],
  ["BFS -h", "bfs -h"],
])("%s is an alias of %s", async (aliasArgs, canonicalArgs) => {
  expect(await runInProcess(aliasArgs)).toMatchObject({
    status: 0,
    stdout: (await runInProcess(canonicalArgs)).stdout,
    stderr: "",
  });
});

test.each([
  ["floodfill", /regions.*bfs --flood/],
  ["help batc", /unknown command 'batc'. Did you mean batch/],
  ["bfs --obstacle 1,1", /--block ROW,COL.*--walls V/],
  ["bfs --json", /use --format json/],
  ["generate maze --json", /see gridsearch generate --help/],
  ["generate maze --start 1,1", /unknown option '--start'/],
  ["bfs --diagonals=yes", /--diagonal takes no value/],
  ["--start 1,1", /see gridsearch --help/],
])("%s is rejected with a suggestion", async (args, message) => {
  expectUsageError(await runInProcess(args), message);
});

test("a value may start with a dash", async () => {
  const { stdout } = await runInProcess("bfs --climb -1:1 --unreached -1 --from -1,-1", "1 5 4\n");
  expect(stdout).toBe("-1 2 1\n");
  expect((await runInProcess("bfs --rows 1 --cols 2 --check -", "1 2\n")).status).toBe(0);
});

test("with no arguments, the help goes to stderr", async () => {
  expect(runCommand("")).toMatchObject({ status: 2, stdout: "", stderr: (await runInProcess("--help")).stdout });
});

test("a command's help lists only the options that it supports", async () => {
  const bfsHelp = (await runInProcess("bfs --help")).stdout;
  const dfsHelp = (await runInProcess("dfs --help")).stdout;
  const jpsHelp = (await runInProcess("jps --help")).stdout;
  expect(dfsHelp).toContain("--revisit-start");
  expect(bfsHelp).not.toMatch(/--revisit-start|best/);
  expect(jpsHelp).not.toMatch(/--wrap|--weights|--flood|farthest/);
  expectUsageError(await runInProcess("bfs --rows 2 --cols 2 --revisit-start"), /use dfs/);
});

test("an algorithm's alias works as an option value", async () => {
  const { stdout } = await runInProcess("compare --rows 2 --cols 2 --runs 1 --algorithms 'BFS,ucs,a*' --format csv");
  expect(stdout.match(/^\w+/gm)).toEqual(["algorithm", "bfs", "dijkstra", "astar"]);
  expect((await runInProcess("batch map - --algo=ucs", "0,0 0,1\n", { files: { map: "..\n" } })).stdout).toMatch(
    /\t1\t1\n$/,
  );
});

test.each([
  ["jps --show x", /expected one of/, /best|count/],
  ["regions --draw x", /expected one of map, path, visited, numbers,/, /parents|estimates/],
  ["jps --wrp", /unknown option/, /--wrap/],
  ["bfs --revisit-star", /unknown option/, /--revisit-start/],
  ["batch map queries --format png", /expected one of tsv/, /--output/],
  ["regions --format html", /expected one of/, /--output/],
  ["generate maze --map m", /generate --help/, /name the map/],
  ["jps --facing up", /does not support --facing.*dijkstra/, /--turn-cost/],
  ["jps --order U,UR,R,DR,D,DL,L,UL", /does not support --order/, /--diagonal/],
  ["jps --rows 2 --cols 2 --weights", /does not support --weights/, /give a map/],
  ["dfs --check a --smooth --format waypoints", /--format coords/, /--show cost/],
])("the error for %s suggests nothing that the command rejects", async (args, expected, unexpected) => {
  const result = await runInProcess(args);
  expectUsageError(result, expected);
  expect(result.stderr).not.toMatch(unexpected);
});

describe.each(COMMANDS.filter(({ name }) => name !== "completion"))("$name", (command) => {
  const options = listOfferedOptions(command);

  test("help mentions only the options that the command offers", async () => {
    const mentionedFlags = (await runInProcess(`${command.name} --help`)).stdout.match(/--[a-z][a-z-]*/g);
    expect(["--help", ...options.map(getLongFlag)]).toEqual(expect.arrayContaining(mentionedFlags));
  });

  test("accepts every value that its help lists", async () => {
    const directory = createTestDirectory({ map: "S..\n..E\n", queries: "0,0 0,1\n" });
    const operands = {
      batch: [`${directory}/map`, `${directory}/queries`],
      generate: ["maze", "--rows", "5", "--cols", "5", "--seed", "1"],
      compare: [`${directory}/map`, "--algorithms", "astar"],
    }[command.name] ?? [`${directory}/map`];
    const argumentLists = [["-o", devNull]];
    for (const option of options) {
      const flag = getLongFlag(option);
      if (!/^--(show|format|print|draw|algorithm|corners|step-cost)$/.test(flag)) continue;
      const needsPicture = flag === "--draw" || (flag === "--show" && command.name === "compare");
      for (const value of option.choices) {
        // astar, the algorithm of these comparisons, does not support every matrix.
        const extraArgs = command.name === "compare" && flag === "--show" ? ["--algorithms", "dijkstra"] : [];
        if (needsPicture) extraArgs.push("--format", "picture");
        argumentLists.push([flag, value, ...extraArgs, "-o", devNull]);
      }
    }
    for (const args of argumentLists) {
      const commandLine = [command.name, ...operands, ...args].join(" ");
      expect((await runInProcess(commandLine)).status, commandLine).toBe(0);
    }
  });
});

test.each(["jps map", "regions map", "compare map --algorithms bfs", "paths map", "batch map queries"])(
  "%s writes every extension that its help lists",
  async (args) => {
    const help = (await runInProcess(`${args} --help`)).stdout.replace(/\s+/g, " ");
    const extensions = /select a format:([^-]*)/.exec(help)[1].match(/\.\w+/g);
    const cwd = createTestDirectory({ map: "S.E\n", queries: "0,0 0,1\n" });
    for (const extension of extensions) {
      expect((await runInProcess(`${args} -o a${extension}`, "", { cwd })).status, extension).toBe(0);
      expect(statSync(join(cwd, `a${extension}`)).size, extension).toBeGreaterThan(0);
    }
  },
);

test.each([
  ["bfs", /matrix to print:[^(]*\(default: steps\)/],
  ["dijkstra", /matrix to print:[^(]*\(default: cost\)/],
  ["astar", /matrix to print:[^(]*\(default: path\)/],
  ["bfs", /default: E, else none\)/],
  ["astar", /default: E, else -1,-1\)/],
  ["generate", /default: 0 for maze, 0\.5 for rooms\)/],
])("the help of %s states its own default: %s", async (commandName, pattern) => {
  expect((await runInProcess(`${commandName} --help`)).stdout.replace(/\s+/g, " ")).toMatch(pattern);
});

test.each(["parents", "estimates"])("regions rejects --draw %s", async (layer) => {
  expectUsageError(
    await runInProcess(`regions --format picture --draw map,${layer}`, "..\n"),
    /regions does not support --draw/,
  );
});
