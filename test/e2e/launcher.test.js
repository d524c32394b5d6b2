import { expect, test } from "vitest";
import { expectUsageError, ROOT, runShell, UNPRIVILEGED } from "../support/command.js";

const CACHE_FILE_NAME = `node-${process.version}.cache`;
const SEARCH_COMMAND = "node app/bin/gridsearch.cjs bfs --rows 1 --cols 3";
const EXPECTED_OUTPUT = "1 2 3\n";
const COPY_BUNDLE = `mkdir app/dist; cp ${ROOT}/dist/gridsearch.js app/dist`;
const COPY_PACKAGE = `mkdir app home; cp -r ${ROOT}/{bin,src,examples,package.json,tsconfig.json} app`;
const INSTALL = `${COPY_PACKAGE}; ln -s ${ROOT}/node_modules app; export HOME=$PWD/home; trap 'chmod -R u+w .' EXIT`;

/** Runs a shell `line` in a directory with `app`, a copy of the package without a bundle, and `home`. Returns stdout. */
function runInInstallation(line, files) {
  const { status, stdout, stderr } = runShell(`set -e; ${INSTALL}; ${line}`, { files });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout;
}

test("concurrent first runs succeed, and leave one cache that needs neither the source nor esbuild", () => {
  const line = `for i in 1 2 3; do ${SEARCH_COMMAND} & done; wait; ls -A app/dist home; rm -r app/{src,node_modules}; ${SEARCH_COMMAND}`;
  expect(runInInstallation(line)).toBe(
    `${EXPECTED_OUTPUT.repeat(3)}app/dist:\n${CACHE_FILE_NAME}\n\nhome:\n${EXPECTED_OUTPUT}`,
  );
});

test("V8 accepts the bytecode, even after a first run with other flags", () => {
  // The spy loads the launcher itself, because a --require flag would count as a custom flag.
  const spy = `const vm = require("vm"); vm.Script = class extends vm.Script {
    constructor(...args) { super(...args); console.log("rejected:", this.cachedDataRejected); } };
    require("./app/bin/gridsearch.cjs").loadProgram();`;
  const line = `${COPY_BUNDLE}; NODE_OPTIONS=--max-old-space-size=500 ${SEARCH_COMMAND}; ${SEARCH_COMMAND}; node spy.cjs`;
  expect(runInInstallation(line, { "spy.cjs": spy })).toBe(`${EXPECTED_OUTPUT.repeat(2)}rejected: false\n`);
});

test.each([
  ["an edit to the bundle that keeps its length and date", COPY_BUNDLE, "app/dist/gridsearch.js", ""],
  ["an upgrade of an install that has no bundle", ":", "app/src/cli/program.ts", "touch app/package.json;"],
])("%s takes effect", (_, setupCommand, file, finalCommand) => {
  const edit = `sed 's/Search a 2-D/Hunt in 2-D./' ${file} > new; touch -r ${file} new; cp -p new ${file}; ${finalCommand}`;
  expect(runInInstallation(`${setupCommand}; ${SEARCH_COMMAND}; ${edit} node app/bin/gridsearch.cjs --help`)).toContain(
    "Hunt in 2-D.",
  );
});

test.each([
  [
    "another build of the same Node version",
    'node=$(node -p process.execPath); cp "$node" .; export LD_LIBRARY_PATH=$(dirname "$node")/../lib PATH=$PWD:$PATH',
  ],
  ["a truncated cache", "head -c 150000 before > $cache"],
  ["a cache with damaged bytecode", "dd if=/dev/zero of=$cache bs=1024 seek=600 count=50 conv=notrunc 2> /dev/null"],
  ...(process.getuid() === 0 ? [["a cache that another user owns", "chown 12 $cache"]] : []),
])("%s causes the cache to be rebuilt", (_, change) => {
  const line = `${COPY_BUNDLE}; ${SEARCH_COMMAND}; cache=app/dist/${CACHE_FILE_NAME}; cp $cache before; ln $cache old; ${change}; ${SEARCH_COMMAND}`;
  expect(runInInstallation(`${line}; test ! old -ef $cache`)).toBe(EXPECTED_OUTPUT.repeat(2));
});

test("a read-only install keeps its cache in the user's cache directory", () => {
  const line = `chmod -R a-w app; ${UNPRIVILEGED} ${SEARCH_COMMAND}; chmod u+w app; rm app/node_modules; ${SEARCH_COMMAND}`;
  expect(runInInstallation(`${line}; ls home/.cache/gridsearch/$(pwd -P)/app`)).toBe(
    `${EXPECTED_OUTPUT.repeat(2)}${CACHE_FILE_NAME}\n`,
  );
});

test.each([
  ["nothing is writable", "chmod -R a-w app home"],
  ["only a shared directory is writable", "chmod -R a-w app; chmod 1777 home; export XDG_CACHE_HOME=$HOME"],
])("the launcher runs without writing a cache if %s", (_, change) => {
  expect(runInInstallation(`${change}; ${UNPRIVILEGED} ${SEARCH_COMMAND}; find . -name '*.cache*'`)).toBe(
    EXPECTED_OUTPUT,
  );
});

test.each([
  ["a missing esbuild", "rm app/node_modules", /esbuild/],
  ["a syntax error in the source", "echo '(' >> app/src/util/errors.ts", /errors\.ts/],
  ["a truncated bundle", "mkdir app/dist; echo '(' > app/dist/gridsearch.js", /Unexpected/],
  ["a missing launcher module", "rm app/bin/bytecode-cache.cjs", /bytecode-cache/],
  ["a missing package.json", "rm app/package.json", /package\.json/],
])("%s exits with code 2 and one line", (_, change, pattern) => {
  expectUsageError(runShell(`${INSTALL}; ${change}; ${SEARCH_COMMAND}`), pattern);
});

test.each([
  ["an exception in a callback", "setImmediate(() => { throw new Error('first\\nsecond'); })", "", /first second/],
  ["an unhandled rejection", "Promise.reject(new Error('rejected'))", "", /rejected/],
  ["a rejection that Node would ignore", "Promise.reject(null)", "--unhandled-rejections=none", /null/],
  ["a promise that never settles", "stream._read = () => {}", "", /never completed/],
])("%s exits with code 2 and one line", (_, statement, flags, pattern) => {
  const hook = `const fs = require("fs"), { createReadStream } = fs;
    fs.createReadStream = (...args) => { const stream = createReadStream(...args); ${statement}; return stream; };`;
  const { status, stderr } = runShell("gridsearch batch map queries", {
    files: { "hook.cjs": hook, map: "..\n", queries: "0,0 0,1\n" },
    env: { NODE_OPTIONS: `-r ./hook.cjs ${flags}` },
  });
  expect(stderr).toMatch(/^gridsearch: internal error .*\n$/);
  expect(stderr).toMatch(pattern);
  expect(status).toBe(2);
});

test.each([
  ["gridsearch generate maze --rows 9 --cols 9 --seed 1 | gridsearch compare -o race.gif", 0],
  ["gridsearch bfs --rows 3 --cols 3 -o a.png && gridsearch regions a.png --input-format pixels -o a.svg", 0],
  ["gridsearch bfs --rows 3 --cols 3 -o a.html", 0],
  ["echo 'S#E' | gridsearch astar", 1],
])("without code generation from strings, %s exits with code %i", (line, status) => {
  const env = { NODE_OPTIONS: "--disallow-code-generation-from-strings" };
  expect(runShell(line, { env })).toMatchObject({ status, stderr: "" });
});
