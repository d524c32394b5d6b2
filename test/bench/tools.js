// Timing, memory and tables for the benchmark.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const resolveBenchPath = (name) => fileURLToPath(new URL(name, import.meta.url));
export const GRIDSEARCH = `node ${resolveBenchPath("../../bin/gridsearch.cjs")}`;

const scratchDirectory = mkdtempSync(join(tmpdir(), "gridsearch-bench-"));
process.on("exit", () => rmSync(scratchDirectory, { recursive: true }));

/** Returns the path of `name` in the scratch directory, where all commands run. Writes `content` to it if given. */
export function createScratchFile(name, content) {
  if (content !== undefined) writeFileSync(join(scratchDirectory, name), content);
  return join(scratchDirectory, name);
}

// Variables such as NODE_EXTRA_CA_CERTS slow every start of Node, which would flatter the ratios.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(NODE_|OPENBLAS_)/.test(name)));

export const computeMedian = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const computeGeometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
export const formatNumber = (value) => String(Number(value.toPrecision(3)));

export function measureMilliseconds(callback) {
  const startTime = performance.now();
  callback();
  return performance.now() - startTime;
}

/** Runs a command, through a shell only if it needs one. Its output is thrown away unless `capture` is set. */
export function executeCommand(command, { capture = false, exits = [0, 1] } = {}) {
  const [program, ...args] = /[|>']/.test(command) ? ["sh", "-c", command] : command.split(" ");
  const result = spawnSync(program, args, {
    cwd: scratchDirectory,
    env,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    stdio: ["ignore", capture ? "pipe" : "ignore", "pipe"],
  });
  if (!exits.includes(result.status)) throw new Error(`${command}: ${result.error ?? result.stderr}`);
  return result;
}

/** Returns the median milliseconds of each command. Runs are interleaved, so that drift affects all commands equally. */
export function timeCommands(commands, runs, options) {
  const times = commands.map(() => []);
  for (let run = 0; run < runs; run++) {
    for (const [index, command] of commands.entries())
      times[index].push(measureMilliseconds(() => executeCommand(command, options)));
  }
  return times.map(computeMedian);
}

/** The peak resident bytes of a Node command, above those of an empty script. */
export function measurePeakBytes(command, options) {
  const measurePeak = (line, settings) =>
    Number(
      /peak (\d+)/.exec(
        executeCommand(line.replace("node ", `node -r ${resolveBenchPath("peak.cjs")} `), settings).stderr,
      )[1],
    );
  return measurePeak(command, options) - measurePeak(`node ${createScratchFile("empty.cjs", "")}`);
}

export function printHeading(title, columns) {
  console.log(`\n### ${title}\n`);
  printRow(...columns);
  printRow(...columns.map(() => "---"));
}

export function printRow(...cells) {
  console.log(`| ${cells.map((cell) => (typeof cell === "number" ? formatNumber(cell) : cell)).join(" | ")} |`);
}

/** Formats `value` with its target, and marks a miss. */
export function formatWithTarget(value, relation, target, unit = "x") {
  const met = relation === "at least" ? value >= target : value <= target;
  return `${formatNumber(value)}${unit} (${relation} ${target}${met ? "" : ": MISSED"})`;
}

/** Runs part of the benchmark in a new process, where no other part has shaped the compiled code. */
export function runInNewProcess(...args) {
  const { status } = spawnSync(
    process.execPath,
    [...process.execArgv, resolveBenchPath("main.js"), "--alone", ...args],
    {
      stdio: "inherit",
    },
  );
  if (status !== 0) process.exit(1);
}
