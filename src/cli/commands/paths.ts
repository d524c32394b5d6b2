import { createEnumerationProblem } from "../../analysis/enumeration/enumeration-problem.ts";
import { countSimplePaths, findLongestPathLength, forEachSimplePath } from "../../analysis/enumeration/simple-paths.ts";
import { createPathMatrix } from "../../analysis/matrices.ts";
import { computePathCost, type Path } from "../../graph/path.ts";
import type { BufferedWriter } from "../../output/buffered-writer.ts";
import { writeMatrixRows } from "../../output/matrix-text.ts";
import { writeDirections, writeJsonPath, writePathField } from "../../output/path-text.ts";
import { FIELD_SEPARATORS } from "../../output/separators.ts";
import type { SearchProblem } from "../../problem/search-problem.ts";
import { roundCostForJson } from "../../util/number-format.ts";
import { getTextExtension, TEXT_EXTENSIONS } from "../io/file-names.ts";
import { runWithProgress } from "../io/progress.ts";
import { isTerminal } from "../io/terminal.ts";
import { printDiagnostic, writeOutput, writeOutputLines } from "../io/write.ts";
import { loadProblemFromOptions } from "../load-map.ts";
import { ENDPOINT_OPTIONS } from "../options/map.ts";
import { ADJACENCY_OPTIONS, MOVE_OPTIONS, PROBLEM_OPTION_GROUPS, type ProblemOptions } from "../options/moves.ts";
import { FILE_OPTIONS } from "../options/output.ts";
import { NON_NEGATIVE_NUMBER_PARSER } from "../options/parsers.ts";
import { type CommandSpec, createChoiceOption, MAP_ARGUMENT, type ParsedOptions } from "../options/spec.ts";

type PathWriter = (
  writer: BufferedWriter,
  problem: SearchProblem,
  path: Path,
  isFirst: boolean,
  countStart?: boolean,
) => void;

/** Returns a writer of one record per path, with a header before the first. */
function createDelimitedWriter(separator: string): PathWriter {
  return (writer, { graph }, path, isFirst) => {
    if (isFirst) writer.writeAscii(`${["moves", "cost", "path"].join(separator)}\n`);
    writer.writeAscii(`${path.moves.length}${separator}${roundCostForJson(computePathCost(graph, path))}${separator}`);
    writePathField(writer, graph, path, separator);
    writer.writeAscii("\n");
  };
}

/** The writer for each value of --format. */
const PATH_WRITERS = {
  directions(writer, { graph }, path) {
    writeDirections(writer, graph, path);
    writer.writeAscii("\n");
  },
  matrix(writer, problem, path, isFirst, countStart) {
    if (!isFirst) writer.writeAscii("\n");
    writeMatrixRows(writer, problem.graph, createPathMatrix(problem, path, countStart), " ");
  },
  csv: createDelimitedWriter(FIELD_SEPARATORS.csv),
  tsv: createDelimitedWriter(FIELD_SEPARATORS.tsv),
  json(writer, { graph }, path) {
    writer.writeAscii(`{"moves":${path.moves.length},"cost":${roundCostForJson(computePathCost(graph, path))},"path":`);
    writeJsonPath(writer, graph, path);
    writer.writeAscii("}\n");
  },
} satisfies Record<string, PathWriter>;

const { oneWay, order } = MOVE_OPTIONS;
const PATHS_OPTIONS = {
  cover: { flags: "--cover", help: "include only the paths that visit every open cell", isCommon: true },
  within: {
    flags: "--within <N>",
    help: "include only the paths of at most N moves",
    defaultText: "unlimited",
    parser: NON_NEGATIVE_NUMBER_PARSER,
    isCommon: true,
  },
  flood: { flags: "--flood", help: "allow paths to end at any cell" },
  format: {
    ...createChoiceOption(
      "--format <format>",
      "output format",
      ["directions", "matrix", "csv", "tsv", "json"],
      "directions",
    ),
    isCommon: true,
  },
  print: {
    ...createChoiceOption("--print <metric>", "print one number instead of the paths", ["count", "longest"]),
    isCommon: true,
  },
  countStart: { flags: "--count-start", help: "include the start cell in a matrix and in the longest length" },
  ...FILE_OPTIONS,
} as const;
type PathsOptions = ProblemOptions & ParsedOptions<typeof PATHS_OPTIONS>;

export const PATHS_COMMAND: CommandSpec = {
  name: "paths",
  summary: "list or count all simple paths (no cell is repeated)",
  arguments: [MAP_ARGUMENT],
  examples: ["paths --rows 3 --cols 3", "paths --rows 5 --cols 5 --print count", "paths maze.txt --print longest"],
  options: {
    Grid: PROBLEM_OPTION_GROUPS.Grid,
    "Start and target": { from: ENDPOINT_OPTIONS.from, to: ENDPOINT_OPTIONS.to, world: ENDPOINT_OPTIONS.world },
    Moves: { ...ADJACENCY_OPTIONS, oneWay, order },
    Paths: PATHS_OPTIONS,
  },
  outputExtensions: TEXT_EXTENSIONS,
  run: ([mapPath], options) => runPaths(mapPath, options),
};

async function runPaths(mapPath: string | undefined, options: PathsOptions): Promise<number> {
  const { output, print, countStart, cover = false } = options;
  const { problem } = await loadProblemFromOptions("paths", mapPath, options, {
    isTargetOptional: false,
    needsStart: true,
  });
  const enumerationProblem = createEnumerationProblem(problem, cover);

  if (print) {
    const computeMetric = print === "count" ? countSimplePaths : findLongestPathLength;
    const metric = await runWithProgress(true, (reportProgress) =>
      computeMetric(enumerationProblem, (fraction) => reportProgress("of the step limit", fraction)),
    );
    // A count is a bigint. A length is a number, which is -Infinity if there is no path.
    const value = typeof metric === "number" && countStart ? metric + 1 : metric;
    await writeOutputLines(output, [metric === -Infinity ? "-inf" : String(value)]);
    return metric === 0n || metric === -Infinity ? 1 : 0;
  }

  const writePath = PATH_WRITERS[options.format ?? getTextExtension(output) ?? "directions"];
  let pathCount = 0;
  await writeOutput(output, (writer) =>
    forEachSimplePath(
      enumerationProblem,
      () => writer.flush(),
      (path) => {
        writePath(writer, problem, path, pathCount === 0, countStart);
        pathCount++;
        // Flushing at each power of two shows the first paths promptly, even if later ones take long to find.
        if ((pathCount & (pathCount - 1)) === 0) writer.flush();
      },
    ),
  );
  if (pathCount === 0 && isTerminal("stderr")) printDiagnostic("gridsearch: no path");
  return pathCount > 0 ? 0 : 1;
}
