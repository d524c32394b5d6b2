import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { expectUsageError, LAUNCHER_PATH, ROOT, runCommand, runShell } from "../support/command.js";

describe("when the native image libraries fail to load", () => {
  const preloadScript = `
    const Module = require("module");
    const loadModule = Module._load;
    Module._load = (name, ...args) => {
      if (/sharp|canvas/.test(name)) throw new Error("no build");
      return loadModule(name, ...args);
    };`;
  const files = { "preload.cjs": preloadScript, m: readFileSync(join(ROOT, "examples/maps/round.png")) };
  const options = { files, env: { NODE_OPTIONS: "-r ./preload.cjs" } };

  test("image input is rejected", () => {
    expectUsageError(runCommand("bfs m", "", options), /sharp does not load/);
  });

  test("image output is rejected", () => {
    expectUsageError(runCommand("bfs --rows 2 --cols 2 -o a.png", "", options), /does not load/);
  });

  test("text input and output work", () => {
    expect(runCommand("bfs", "S.E", options).stdout).toBe("1 2 3\n");
  });
});

test("the process exits while a concurrent V8 compilation is waiting for garbage collection", () => {
  // When the output is written, this script retains 60 MB of external memory, and queues compilations that allocate.
  const preloadScript = `
    const fs = require("fs");
    const writeSync = fs.writeSync;
    fs.writeSync = (...args) => {
      const box = { half: 0.5 };
      const body = "return () => [" + "box.half,".repeat(3000) + "] //";
      const optimize = new Function("f", "%PrepareFunctionForOptimization(f); f(); %OptimizeFunctionOnNextCall(f, 'concurrent'); f()");
      for (let i = 0; i < 6; i++) optimize(new Function("box", body + i)(box));
      globalThis.retainedBuffers = Array.from({ length: 60 }, () => new ArrayBuffer(1 << 20));
      return writeSync(...args);
    };`;
  const v8Flags = "--allow-natives-syntax --concurrent-recompilation-delay=100 --initial-old-space-size=1";
  const command = `timeout 20 node ${v8Flags} -r ./preload.cjs ${LAUNCHER_PATH} bfs --rows 1 --cols 3`;
  const result = runShell(command, { files: { "preload.cjs": preloadScript } });
  expect(result).toMatchObject({ status: 0, stdout: "1 2 3\n" });
});
