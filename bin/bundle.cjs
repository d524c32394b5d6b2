// Builds the program as one script; run as a command, it also writes that to dist.
const { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } = require("node:fs");
const { dirname } = require("node:path");

const ROOT = dirname(__dirname);
const BUNDLE_PATH = `${ROOT}/dist/gridsearch.js`;
/** Libraries that are native, or too large for every run to read. They load from node_modules when they are needed. */
const EXTERNAL_MODULES = [
  "sharp",
  "@napi-rs/canvas",
  "./geotiff.cjs",
  "lerc",
  "zstddec",
  "gifenc",
  "yaml",
  "fast-xml-parser",
  "cli-progress",
];

/** Returns the minified bundle of `entryPath`, which is relative to the package root. */
async function buildBundle(entryPath, buildOptions) {
  const { outputFiles } = await require("esbuild").build({
    absWorkingDir: ROOT,
    entryPoints: [entryPath],
    // esbuild does not look for this in an installed package.
    tsconfig: `${ROOT}/tsconfig.json`,
    bundle: true,
    minify: true,
    write: false,
    // The caller reports the errors, which the rejection lists.
    logLevel: "silent",
    ...buildOptions,
  });
  return outputFiles[0].text;
}

const buildProgram = () =>
  buildBundle("src/cli/main.ts", {
    format: "cjs",
    platform: "node",
    target: "node20",
    external: EXTERNAL_MODULES,
    alias: {
      // Commander needs this only for subcommands that are other programs. There are none, and it adds 10% to the startup time.
      "node:child_process": "node:path",
      // The bundle's `require` is the launcher's, so this path is relative to bin.
      geotiff: "./geotiff.cjs",
    },
    supported: { "dynamic-import": false },
  });

/** Returns the source of the bundle. An install from a git URL has no bundle file, so it is built in memory. */
exports.loadBundle = async () => (existsSync(BUNDLE_PATH) ? readFileSync(BUNDLE_PATH, "utf8") : buildProgram());

/** Returns the browser script of a lesson. It is built on demand, so that no other run has to load it. */
exports.buildLesson = () => buildBundle("src/lesson/browser/main.ts", { format: "iife", target: "es2022" });

async function writeBundle() {
  const source = await buildProgram();
  const temporaryPath = `${BUNDLE_PATH}.${process.pid}.tmp`;
  mkdirSync(dirname(BUNDLE_PATH), { recursive: true });
  writeFileSync(temporaryPath, source);
  renameSync(temporaryPath, BUNDLE_PATH);
}

if (require.main === module) {
  writeBundle().catch((error) => {
    console.error(error.message);
    process.exitCode = 2;
  });
}
