#!/usr/bin/env node
// Loads the bundle and runs it. Compiling takes longer than a small search, so the bundle's bytecode is cached.
const { writeSync } = require("node:fs");
const { Script } = require("node:vm");

/** The services that the bundle needs from the installed package; see src/cli/launcher.ts. */
const LAUNCHER = { path: __filename, buildLesson: () => require("./bundle.cjs").buildLesson() };

/** Evaluates the compiled bundle, and returns the exports of src/cli/main.ts. */
function evaluateBundle(script) {
  const bundleModule = { exports: {} };
  script.runInThisContext()(bundleModule, require);
  return bundleModule.exports;
}

/** Runs two small searches, because V8 caches the bytecode of only those functions that have run. */
async function warmUp({ main }) {
  const outputArgs = ["--output", require("node:os").devNull];
  await main(["dfs", "--rows", "5", "--cols", "4", "--to", "3,3", ...outputArgs], LAUNCHER);
  await main(["bfs", `${__dirname}/../examples/maps/maze.txt`, ...outputArgs], LAUNCHER);
}

/** Returns the exports of src/cli/main.ts. Only the main module writes the cache: a worker inherits changed V8 flags. */
async function loadProgram() {
  const { BUNDLE_PATH: filename, readCache, writeCache } = require("./bytecode-cache.cjs");
  const isMainModule = require.main === module;
  const cache = readCache();
  if (cache) {
    const script = new Script(cache.source, { filename, cachedData: cache.bytecode });
    // V8 rejects bytecode that was compiled under other flags. A run with custom flags does not replace the cache.
    const hasCustomFlags = !isMainModule || process.env.NODE_OPTIONS || process.execArgv.length > 0;
    if (!script.cachedDataRejected || hasCustomFlags) return evaluateBundle(script);
  }

  const source = cache?.source ?? `(function (module, require) {${await require("./bundle.cjs").loadBundle()}\n})`;
  const script = new Script(source, { filename });
  const program = evaluateBundle(script);
  if (isMainModule) {
    await warmUp(program);
    writeCache(source, script.createCachedData());
  }
  return program;
}

/** Exits with code 2, because Node's default of 1 means "no path". */
function exitOnLoadError(error) {
  const reason = String(error?.message ?? error).replace(/[\s\p{C}]+/gu, " ");
  try {
    writeSync(2, `gridsearch: cannot load the program (${reason.slice(0, 200)}); reinstall gridsearch\n`);
  } finally {
    process.exit(2);
  }
}

exports.loadProgram = loadProgram;

if (require.main === module) {
  process.on("uncaughtException", exitOnLoadError);
  loadProgram()
    .then(({ runProcess }) => {
      process.off("uncaughtException", exitOnLoadError);
      return runProcess(process.argv.slice(2), LAUNCHER);
    })
    .catch(exitOnLoadError);
}
