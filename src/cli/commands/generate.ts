import { generateMap } from "../../generate/generate-map.ts";
import { type GeneratorSettings, MAP_KIND_DEFAULTS, type MapKind } from "../../generate/map-kinds.ts";
import { writeCharacterMap } from "../../output/character-map.ts";
import { FIELD_SEPARATORS, isDelimitedFormat } from "../../output/separators.ts";
import { GridSearchError } from "../../util/errors.ts";
import { getTextExtension } from "../io/file-names.ts";
import { printDiagnostic, writeOutput } from "../io/write.ts";
import type { Complete } from "../options/convert.ts";
import { SIZE_OPTIONS } from "../options/map.ts";
import { FILE_OPTIONS } from "../options/output.ts";
import { FRACTION_PARSER, SEED_PARSER } from "../options/parsers.ts";
import type { CommandSpec, ParsedOptions } from "../options/spec.ts";

/** Lists the default of `setting` for each map kind that has it, as in "0 for maze, 0.5 for rooms". */
function formatDefaults(setting: keyof GeneratorSettings): string {
  return Object.entries<GeneratorSettings>(MAP_KIND_DEFAULTS)
    .filter(([, defaults]) => setting in defaults)
    .map(([kind, defaults]) => `${defaults[setting]} for ${kind}`)
    .join(", ");
}

const GENERATE_OPTIONS = {
  rows: { ...SIZE_OPTIONS.rows, help: "row count of the map" },
  cols: { ...SIZE_OPTIONS.cols, help: "column count of the map" },
  seed: {
    flags: "--seed <N>",
    help: "random seed; the same seed gives the same map",
    defaultText: "random, printed on stderr",
    parser: SEED_PARSER,
  },
  density: {
    flags: "--density <0..1>",
    help: "approximate fraction of walls",
    defaultText: formatDefaults("density"),
    parser: FRACTION_PARSER,
  },
  loops: {
    flags: "--loops <0..1>",
    help: "fraction of dead ends that are opened into loops",
    defaultText: formatDefaults("loops"),
    parser: FRACTION_PARSER,
  },
  ...FILE_OPTIONS,
} as const;
type GenerateOptions = ParsedOptions<typeof GENERATE_OPTIONS>;

export const GENERATE_COMMAND: CommandSpec = {
  name: "generate",
  summary: "print a random map that has a path from S to E",
  arguments: [{ name: "<KIND>", help: "kind of map", choices: Object.keys(MAP_KIND_DEFAULTS) }],
  examples: [
    "generate maze --rows 21 --cols 41 | gridsearch compare",
    "generate cave --rows 40 --cols 80 --seed 7 --density 0.4",
  ],
  options: { Map: GENERATE_OPTIONS },
  outputExtensions: Object.keys(FIELD_SEPARATORS),
  run: ([kind], options) => runGenerate(kind as MapKind, options),
};

async function runGenerate(kind: MapKind, options: GenerateOptions): Promise<number> {
  const { rows, cols, seed = Math.floor(Math.random() * 1e9), output } = options;
  const settings: Complete<GeneratorSettings> = { density: options.density, loops: options.loops };
  if (rows === undefined || cols === undefined) {
    throw new GridSearchError(
      `generate needs --rows and --cols, as in: gridsearch generate ${kind} --rows 21 --cols 41`,
    );
  }
  for (const [setting, value] of Object.entries(settings)) {
    if (value !== undefined && !(setting in MAP_KIND_DEFAULTS[kind])) {
      throw new GridSearchError(`a ${kind} map has no --${setting}; use --${Object.keys(MAP_KIND_DEFAULTS[kind])[0]}`);
    }
  }
  const { grid, start, target } = generateMap(kind, { rows, cols }, seed, settings);
  if (options.seed === undefined) printDiagnostic(`seed: ${seed}`);
  const format = getTextExtension(output);
  const separator = isDelimitedFormat(format) ? FIELD_SEPARATORS[format] : undefined;
  await writeOutput(output, (writer) => writeCharacterMap(writer, grid, start, target, separator));
  return 0;
}
