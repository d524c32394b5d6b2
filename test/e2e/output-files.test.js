import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  createTestDirectory,
  ENV,
  expectUsageError,
  LAUNCHER_PATH,
  runCommand,
  runInProcess,
  runShell,
  UNPRIVILEGED,
} from "../support/command.js";
import { captureTerminalOutput } from "../support/terminal.js";

describe("pipes and files", () => {
  test("a closed pipe ends the command without an error", () => {
    expect(runShell("gridsearch bfs --rows 90000 --cols 3 | head -1")).toMatchObject({
      status: 0,
      stdout: "1 2 3\n",
      stderr: "",
    });
  });

  test("a slow reader and a slow writer lose nothing, even on pipes that do not block", () => {
    const nonBlockingPrefix = "NODE_OPTIONS='--import=data:text/javascript,process.stdin;process.stdout'";
    const line = `(echo ..; sleep 0.4; yes .. | head -99999; true) | ${nonBlockingPrefix} gridsearch bfs | (sleep 0.8; tail -1)`;
    expect(runShell(line).stdout).toBe("100000 100001\n");
  });

  test.runIf(process.platform === "linux")("a full disk is an error", () => {
    expectUsageError(runCommand("bfs --rows 2 --cols 2 > /dev/full"), /disk is full/);
    expectUsageError(runCommand("bfs --rows 2 --cols 2 --output /dev/full"), /disk is full/);
  });

  test("input larger than 1 GiB is rejected", () => {
    expectUsageError(runShell("dd if=/dev/null of=big bs=1 seek=2000000000 2>/dev/null; gridsearch bfs big"), /1 GiB/);
  });

  test.each(["gridsearch bfs missing.txt", "ulimit -f 8; trap '' XFSZ; gridsearch bfs --rows 500 --cols 500"])(
    "after `%s`, the output file is unchanged",
    (line) => {
      const { status, cwd } = runShell(`${line} --output out`, { files: { out: "old" } });
      expect([status, readdirSync(cwd), readFileSync(join(cwd, "out"), "utf8")]).toEqual([2, ["out"], "old"]);
    },
  );

  test("--output keeps a link and a file's mode, and never replaces the map", () => {
    const { cwd, stdout } = runShell("chmod 600 out; ln -s out link; gridsearch bfs map -o link", {
      files: { out: "old", map: "S." },
    });
    expect([stdout, readFileSync(join(cwd, "out"), "utf8"), statSync(join(cwd, "out")).mode & 0o777]).toEqual([
      "",
      "1 2\n",
      0o600,
    ]);
    expectUsageError(runShell("gridsearch bfs map -o ./map", { cwd }), /overwrite/);
  });
});

describe("the extension of --output", () => {
  const GRID = "--rows 2 --cols 2";
  const files = { map: "..\n", queries: "0,0 0,1\n" };

  test.each([
    [`bfs ${GRID}`, /^1\t2\n2\t3\n$/],
    [`regions ${GRID} --block 0,1`, /^1\t0\n1\t1\n$/],
    [`paths ${GRID}`, /^moves\tcost\tpath\n2\t2\t0,0 1,0 1,1\n2\t2\t0,0 0,1 1,1\n$/],
    [`compare ${GRID} --algorithms bfs --runs 1`, /^algorithm\tfound\t.*\nbfs\ttrue\t2\t/],
    ["compare map --queries queries --algorithms bfs --runs 1", /^from_row\t.*\n0\t0\t0\t1\tbfs\t/],
    ["batch map queries", /^from_row\t.*\n0\t0\t0\t1\t1\t1\n$/],
    ["generate noise --rows 1 --cols 3 --seed 1", /^[SE.#]\t[SE.#]\t[SE.#]\n$/],
  ])("%s writes tabs to a .tsv", (args, expected) => {
    expect(runCommand(`${args} -o out.TSV && cat out.TSV`, "", { files }).stdout).toMatch(expected);
  });

  test.each(["tsv", "csv"])("a saved .%s reads back as an answer and as a map", (extension) => {
    const search = `gridsearch dijkstra ${GRID} --block 0,1`;
    const line = `${search} -o a.${extension}; ${search} --check a.${extension}; gridsearch bfs a.${extension} --walls inf`;
    expect(runShell(line).stdout).toMatch(/^right.*\n1 0\n2 3\n$/);
    const generate = "gridsearch generate maze --rows 7 --cols 9 --seed 1";
    expect(runShell(`${generate} -o m.${extension}; gridsearch bfs m.${extension}`)).toMatchObject({
      status: 0,
      stdout: runShell(`${generate} | gridsearch bfs`).stdout,
    });
  });

  test.each([
    [`astar ${GRID} -o a.geojson`, /astar does not write \.geojson.*add --format/],
    [`regions ${GRID} -o a.PGM`, /regions does not write \.pgm/],
    [`compare ${GRID} -o a.asc`, /compare does not write \.asc/],
    [`paths ${GRID} -o a.gpx`, /paths does not write \.gpx/],
    ["batch map queries -o a.yaml", /use one of \.txt, \.csv, \.tsv, \.json, or/],
    [`generate maze ${GRID} -o a.json`, /use one of \.txt, \.csv, \.tsv\n/],
    [`bfs ${GRID} --format csv -o a.xlsx`, /does not write \.xlsx/],
    [`bfs ${GRID} --format csv -o a.npy`, /omit --format/],
    [`astar ${GRID} --print cost -o a.asc`, /--print writes one number/],
    [`bfs ${GRID} --format json --check map -o a.json`, /--check writes plain text/],
  ])("rejects %s, and creates no file", async (args, pattern) => {
    const result = await runInProcess(args, "", { files });
    expectUsageError(result, pattern);
    expect(readdirSync(result.cwd)).toEqual(["map", "queries"]);
  });

  test.each([
    [`astar ${GRID} --format directions`, "a.geojson", /^DR\n$/],
    [`bfs ${GRID}`, "a.out", /^1 2\n/],
    [`astar ${GRID} --print moves`, "a.json", /^2\n$/],
    [`paths ${GRID}`, "a.csv", /^moves,cost,path\n2,2,"0,0 1,0 1,1"\n/],
    [`compare ${GRID} --runs 1`, "a.md", /^\| algorithm/],
  ])("%s writes %s", (args, name, expected) => {
    expect(runCommand(`${args} -o ${name} && cat ${name}`).stdout).toMatch(expected);
  });
});

describe("--output", () => {
  const SEARCH = "gridsearch bfs --rows 1 --cols 2";
  const isLinux = process.platform === "linux";

  test.each([
    `{ echo a >&2; ${SEARCH} -o /dev/stderr; echo b >&2; } 2> log`,
    `{ echo a >&7; ${SEARCH} -o /dev/fd/7; echo b >&7; } 7> log`,
    `ln -s /dev/stdout link; { echo a; ${SEARCH} -o link; echo b; } > log`,
    `{ echo a; ${SEARCH} -o >(cat); wait $!; echo b; } > log`,
    `mkfifo pipe; { echo a; cat pipe & ${SEARCH} -o pipe; wait; echo b; } > log`,
    ...(isLinux ? [`exec 7>> log; echo a >&7; ${SEARCH} -o /proc/$$/fd/7; echo b >&7`] : []),
  ])("appends to an open descriptor: %s", (line) => {
    expect(runShell(`${line}; cat log`).stdout).toBe("a\n1 2\nb\n");
  });

  test.runIf(isLinux)("rejects a descriptor that the shell did not open", () => {
    for (const fd of [3, 4, 5, 6, 7, 8, 9, 99]) expectUsageError(runShell(`${SEARCH} -o /dev/fd/${fd}`), /not open/);
  });

  test.each([
    ["a dangling link", "mkdir d; ln -s ../other d/out", "d/out", "test -L d/out"],
    ["a hard link to a longer file", "echo a longer text > out; ln out other", "out", "test out -ef other"],
    ["a hard link to a shorter file", "echo > out; ln out other", "out", "test out -ef other"],
  ])("writes through %s", (_, setupCommand, name, checkCommand) => {
    expect(runShell(`${setupCommand}; ${SEARCH} -o ${name} && ${checkCommand} && cat other`).stdout).toBe("1 2\n");
  });

  test.runIf(isLinux && process.getuid() === 0).each(["", UNPRIVILEGED])("keeps a file's owner: %s", (prefix) => {
    const line = `chown 12:34 out; chmod 666 out; ${prefix} ${SEARCH} -o out; stat -c %u:%g:%a out; cat out; ls -A`;
    expect(runShell(line, { files: { out: "old" } }).stdout).toBe("12:34:666\n1 2\nout\n");
  });

  test("in a read-only directory, overwrites an existing file, and names the directory in the error for a new file", () => {
    const writeOutputFile = (name) =>
      runShell(`chmod a-w .; ${UNPRIVILEGED} ${SEARCH} -o ${name} && cat out; s=$?; chmod u+w .; exit $s`, {
        files: { out: "an old text" },
      });
    expect(writeOutputFile("out").stdout).toBe("1 2\n");
    expectUsageError(writeOutputFile("new"), /create a file in the directory ".*": permission denied/);
  });

  test.each([
    ["touch out; chmod a-w out", "out", /"out": permission denied/],
    ["ln -s out out", "out", /too many symbolic links/],
    ["mkdir out", "out", /it is a directory/],
    [":", "out/", /no such file or directory/],
    [":", "no/out", /no such file or directory/],
  ])("after `%s`, rejects %s", (setupCommand, name, message) => {
    expectUsageError(runShell(`${setupCommand}; ${UNPRIVILEGED} ${SEARCH} -o ${name}`), message);
  });

  test.each(["SIGINT", "SIGTERM", "SIGKILL"])("%s leaves the old file and no temporary file", async (signal) => {
    const cwd = createTestDirectory({ out: "old", map: "..\n" });
    const child = spawn(LAUNCHER_PATH, ["batch", "map", "-", "-o", "out"], { cwd, env: ENV });
    // The input exceeds the pipe buffer, so the child is writing results by the time that the write completes.
    await new Promise((resolve) => child.stdin.write("0,0 0,1\n".repeat(200000), resolve));
    child.kill(signal);
    expect(await once(child, "exit")).toEqual([null, signal]);
    expect([readdirSync(cwd), readFileSync(join(cwd, "out"), "utf8")]).toEqual([["map", "out"], "old"]);
  });

  test("a signal during the replacement leaves the old file and no temporary file", () => {
    const hook = `const fs = require("fs"), { fchmodSync } = fs;
      fs.fchmodSync = (...args) => (process.kill(process.pid, "SIGTERM"), fchmodSync(...args));`;
    const line = `NODE_OPTIONS='-r ./hook.cjs' ${SEARCH} -o out; echo $?; ls -A; cat out`;
    expect(runShell(line, { files: { out: "old", "hook.cjs": hook } }).stdout).toBe("143\nhook.cjs\nout\nold");
  });
});

test("a terminal is written through Node's streams, which convert text for a Windows console", async () => {
  const hook = `for (const s of [process.stdout, process.stderr]) { const w = s.write; s.write = (b) => w.call(s, "~" + b); }`;
  const line = `echo '${hook}' > hook.cjs; echo SE | NODE_OPTIONS='-r ./hook.cjs' gridsearch bfs --no-color --stats`;
  expect(await captureTerminalOutput(line)).toMatch(/^~1 2\n~bfs: /);
});
