// npm run bench -- [SECTION...] [--maps DIRECTORY] [--native FILE.c] [--dissect FILE.cpp] [--python PROGRAM]
// Prints Markdown. docs/performance.md explains the method.
import { cpus } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { raiseInliningLimit } from "../../src/cli/v8-workarounds.ts";
import { benchmarkBatch, benchmarkBatchMethods } from "./batch.js";
import { benchmarkCommands } from "./commands.js";
import { benchmarkFormats } from "./formats.js";
import { benchmarkAnalyses, benchmarkMemory, benchmarkRejections, benchmarkWholeRuns } from "./runs.js";
import { benchmarkAgainstScipy } from "./scipy.js";
import { benchmarkSearch } from "./search.js";
import { benchmarkStateSpace } from "./state-space.js";
import { runInNewProcess } from "./tools.js";

// Searches that are timed in this process get the compiler that the command has.
raiseInliningLimit();

const SECTIONS = {
  whole: benchmarkWholeRuns,
  search: benchmarkSearch,
  scipy: benchmarkAgainstScipy,
  analyses: benchmarkAnalyses,
  states: benchmarkStateSpace,
  batch: benchmarkBatch,
  methods: benchmarkBatchMethods,
  memory: benchmarkMemory,
  rejections: benchmarkRejections,
  formats: benchmarkFormats,
  commands: benchmarkCommands,
};

const text = { type: "string" };
const options = {
  maps: text,
  native: text,
  dissect: text,
  python: { ...text, default: "python3" },
  comparison: text,
  alone: { type: "boolean" },
};
const { values, positionals } = parseArgs({ allowPositionals: true, options });
const names = positionals.filter((name) => name in SECTIONS);
const mapDirectory = values.maps ?? positionals.find((name) => !(name in SECTIONS));

if (values.alone) {
  await SECTIONS[names[0]]({
    ...values,
    maps: mapDirectory && resolve(mapDirectory),
    native: values.native && resolve(values.native),
    dissect: values.dissect && resolve(values.dissect),
  });
} else {
  console.log(`Node ${process.version}, ${process.platform}, ${cpus().length} cores of ${cpus()[0].model.trim()}`);
  const settings = Object.entries({ ...values, maps: mapDirectory }).flatMap(([name, value]) =>
    value ? [`--${name}`, value] : [],
  );
  for (const name of names.length > 0 ? names : Object.keys(SECTIONS)) runInNewProcess(name, ...settings);
}
