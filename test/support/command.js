import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, inject } from "vitest";
import { createInProcessRunner } from "./in-process.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const LAUNCHER_PATH = join(ROOT, "bin/gridsearch.cjs");

const scratchDirectory = mkdtempSync(join(inject("scratchRoot"), "worker-"));
mkdirSync(join(scratchDirectory, "bin"));
symlinkSync(LAUNCHER_PATH, join(scratchDirectory, "bin/gridsearch"));

/** A minimal environment whose PATH has `gridsearch`. */
export const ENV = {
  PATH: join(scratchDirectory, "bin") + delimiter + process.env.PATH,
  HOME: scratchDirectory,
  TERM: "xterm-256color",
  LANG: "C.UTF-8",
};

/** A command prefix that makes file permissions apply to it even when the tests run as root. */
export const UNPRIVILEGED = process.getuid() === 0 ? "setpriv --bounding-set=-all --inh-caps=-all" : "";

/** Creates a temporary directory that holds `files`, an object of contents by file name. */
export function createTestDirectory(files = {}) {
  const directory = mkdtempSync(join(scratchDirectory, "case-"));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(directory, name), content);
  return directory;
}

/** Runs `line` in bash with pipefail, by default in a new directory that holds `files`. */
export function runShell(line, { input = "", files, cwd = createTestDirectory(files), env } = {}) {
  const options = { input, cwd, env: { ...ENV, ...env }, encoding: "utf8", maxBuffer: 2 ** 28, timeout: 50000 };
  const { status, stdout, stderr } = spawnSync("bash", ["--norc", "-o", "pipefail", "-c", line], options);
  return { status, stdout, stderr, cwd };
}

export const runCommand = (args, input, options) => runShell(`gridsearch ${args}`, { input, ...options });
export const runJson = (args, input, options) => JSON.parse(runCommand(`${args} --format json`, input, options).stdout);

let inProcessRunner;

/** The asynchronous equivalent of `runCommand`, without a new process. `args` may have quotes, but no other shell syntax. */
export function runInProcess(args, input = "", { files, cwd = createTestDirectory(files), env } = {}) {
  inProcessRunner ??= createInProcessRunner(LAUNCHER_PATH, createTestDirectory());
  return inProcessRunner(args, { input, cwd, env: { ...ENV, ...env } });
}

/** The asynchronous equivalent of `runJson`, without a new process. */
export async function runJsonInProcess(args, input, options) {
  return JSON.parse((await runInProcess(`${args} --format json`, input, options)).stdout);
}

/** Replaces each `/` in `text` with a newline, and appends a final newline. */
export const toLines = (text) => `${text.replaceAll("/", "\n")}\n`;

/** Expects exit code 2, no stdout, and one short message on stderr that matches `pattern`. */
export function expectUsageError({ status, stdout, stderr }, pattern) {
  expect(stderr).toMatch(pattern);
  expect(stderr).toMatch(/^gridsearch: (?!internal).{1,330}\n$/);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
}
