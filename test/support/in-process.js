// Runs the bundled command inside the test process, which is about ten times as fast as starting Node for it.
import fs from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { compileFunction } from "node:vm";

/** The functions of node:fs whose first argument may be a standard file descriptor. */
const DESCRIPTOR_FUNCTIONS = ["readSync", "writeSync", "fstatSync"];

/** Splits `commandLine` at spaces, and removes single and double quotes. Throws if it needs a shell. */
function splitArguments(commandLine) {
  const quotedText = /'([^']*)'|"([^"$`\\]*)"/g;
  if (/[|&;<>$`\\*"']|(^|\s)[#~]/.test(commandLine.replace(quotedText, "x"))) {
    throw new Error(`this command line needs a shell: ${commandLine}`);
  }
  const words = commandLine.match(/(?:'[^']*'|"[^"]*"|[^\s'"])+/g) ?? [];
  return words.map((word) => word.replace(quotedText, "$1$2"));
}

/**
 * Loads the bundle of the launcher at `launcherPath`, and returns a function that runs it. That function resolves to the
 * exit status and the output. The standard streams are regular files in `streamDirectory`. Runs must not overlap.
 */
export function createInProcessRunner(launcherPath, streamDirectory) {
  const requireFromLauncher = createRequire(launcherPath);
  const streamPaths = ["stdin", "stdout", "stderr"].map((name) => join(streamDirectory, name));
  const processView = Object.create(process, { env: { value: {}, writable: true } });
  let descriptors = [];

  const redirectedFs = { ...fs };
  for (const name of DESCRIPTOR_FUNCTIONS) {
    redirectedFs[name] = (descriptor, ...args) => fs[name](descriptors[descriptor] ?? descriptor, ...args);
  }
  redirectedFs.createReadStream = (path, options) =>
    fs.createReadStream(path, options.fd === 0 ? { ...options, fd: fs.openSync(streamPaths[0]) } : options);

  const bundle = { exports: {} };
  const source = fs.readFileSync(requireFromLauncher.resolve("../dist/gridsearch.js"), "utf8");
  const requireRedirected = (name) => (name === "node:fs" ? redirectedFs : requireFromLauncher(name));
  requireRedirected.resolve = requireFromLauncher.resolve;
  compileFunction(source, ["module", "require", "process"])(bundle, requireRedirected, processView);
  const launcher = { path: launcherPath, buildLesson: () => requireFromLauncher("./bundle.cjs").buildLesson() };

  return async (commandLine, { input, cwd, env }) => {
    const args = splitArguments(commandLine);
    const previousDirectory = process.cwd();
    fs.writeFileSync(streamPaths[0], input);
    descriptors = streamPaths.map((path, descriptor) => fs.openSync(path, descriptor === 0 ? "r" : "w"));
    processView.env = env;
    process.chdir(cwd);
    try {
      const status = await bundle.exports.main(args, launcher);
      const [stdout, stderr] = streamPaths.slice(1).map((path) => fs.readFileSync(path, "utf8"));
      return { status, stdout, stderr, cwd };
    } finally {
      process.chdir(previousDirectory);
      for (const descriptor of descriptors) fs.closeSync(descriptor);
    }
  };
}
