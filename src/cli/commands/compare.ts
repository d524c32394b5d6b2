import { MATRICES, type MatrixKind } from "../../analysis/matrices.ts";
import { TimingSummary, timeAlgorithms, timeAlgorithmsOnProblems } from "../../analysis/timing.ts";
import type { GridGraph } from "../../graph/grid-graph.ts";
import { QueryReader } from "../../input/query-reader.ts";
import {
  COMPARISON_FORMATTERS,
  createSummaryRow,
  createTimingRow,
  formatQueryLines,
} from "../../output/comparison-formats.ts";
import { isDelimitedFormat } from "../../output/separators.ts";
import { createGridGraph } from "../../problem/resolve-problem.ts";
import { createSearchProblem, type SearchProblem } from "../../problem/search-problem.ts";
import { findUnsupportedFeature } from "../../search/feature-support.ts";
import { ALGORITHMS, type Algorithm, getAlgorithm } from "../../search/registry.ts";
import type { SearchResult } from "../../search/solve.ts";
import { GridSearchError } from "../../util/errors.ts";
import { describeUnsupportedRequest, formatUnsupportedFeature } from "../feature-flags.ts";
import {
  getExtension,
  getRenderTarget,
  getTextExtension,
  RENDER_EXTENSIONS,
  TEXT_EXTENSIONS,
} from "../io/file-names.ts";
import { readLineBatches } from "../io/line-batches.ts";
import { runWithProgress } from "../io/progress.ts";
import { formatInputName } from "../io/read.ts";
import { getTerminalInfo, isTerminal } from "../io/terminal.ts";
import { isStdout, printDiagnostic, writeOutput, writeOutputLines } from "../io/write.ts";
import type { Launcher } from "../launcher.ts";
import { loadMapFromOptions, loadProblemFromOptions } from "../load-map.ts";
import { validateMemoryUsage } from "../memory-limits.ts";
import { createAliasParser } from "../options/aliases.ts";
import { toRuleOptions } from "../options/convert.ts";
import { PROBLEM_OPTION_GROUPS, type ProblemOptions } from "../options/moves.ts";
import { RENDER_OPTIONS } from "../options/output.ts";
import { createListParser, FILE_PARSER, RUN_COUNT_PARSER } from "../options/parsers.ts";
import { type CommandSpec, createChoiceOption, MAP_ARGUMENT, type ParsedOptions } from "../options/spec.ts";
import { QueryStrokeValidator } from "../thin-strokes.ts";

/** Below this time, the setup of a search takes as long as the search itself. */
const MIN_RELIABLE_TIME_MS = 0.01;

type TableFormat = keyof typeof COMPARISON_FORMATTERS;

const ALGORITHM_NAMES = ALGORITHMS.map(({ name }) => name);

const COMPARE_OPTIONS = {
  algorithms: {
    flags: "--algorithms <a,b>",
    help: "algorithms to compare",
    defaultText: "all that support the problem",
    parser: createListParser(createAliasParser(ALGORITHM_NAMES)),
    isRepeatable: true,
    choices: ALGORITHM_NAMES,
    isCommon: true,
  },
  queries: {
    flags: "--queries <FILE>",
    help: "compare on a file of ROW,COL ROW,COL lines, or a MovingAI .scen file",
    parser: FILE_PARSER,
    isCommon: true,
  },
  runs: {
    flags: "--runs <N>",
    help: "number of timed runs per algorithm",
    defaultText: "as many as fit a short time budget",
    parser: RUN_COUNT_PARSER,
  },
  format: {
    ...createChoiceOption(
      "--format <format>",
      "output format",
      ["table", "csv", "tsv", "markdown", "json", "picture"],
      "table",
    ),
    isCommon: true,
  },
  show: createChoiceOption(
    "--show <matrix>",
    "matrix to draw in a visualization",
    Object.keys(MATRICES) as MatrixKind[],
    "order",
  ),
  ...RENDER_OPTIONS,
} as const;
type CompareOptions = ProblemOptions & ParsedOptions<typeof COMPARE_OPTIONS>;

export const COMPARE_COMMAND: CommandSpec = {
  name: "compare",
  summary: "run and time several algorithms on one problem",
  arguments: [MAP_ARGUMENT],
  examples: [
    "compare --rows 5 --cols 4 --to 3,3",
    "compare maze.txt --algorithms dfs,bfs --format picture",
    "compare maze.txt --output race.gif",
  ],
  options: { ...PROBLEM_OPTION_GROUPS, Comparison: COMPARE_OPTIONS },
  outputExtensions: [...TEXT_EXTENSIONS, "md", ...RENDER_EXTENSIONS],
  run: ([mapPath], options, launcher) => runCompare(mapPath, options, launcher),
};

async function runCompare(mapPath: string | undefined, options: CompareOptions, launcher: Launcher): Promise<number> {
  const defaultFormat = getExtension(options.output) === "md" ? "markdown" : "table";
  const { format = getTextExtension(options.output) ?? defaultFormat, queries } = options;
  const renderTarget = getRenderTarget(options);
  if (options.show && !renderTarget)
    throw new GridSearchError(
      "in compare, --show requires a visualization; add --format picture, or --output FILE.png",
    );
  if (queries) {
    const problems = await loadQueryProblems(mapPath, queries, options);
    return runSupportedAlgorithms(problems[0], options, 0, (algorithms) =>
      compareOnQueries(algorithms, problems, format as TableFormat, options),
    );
  }

  const resolved = await loadProblemFromOptions("compare", mapPath, options, {
    isTargetOptional: false,
    needsStart: true,
  });
  return runSupportedAlgorithms(resolved.problem, options, renderTarget ? 1 : 0, async (algorithms) => {
    let results: SearchResult[];
    if (renderTarget) {
      const { renderSearches } = await import("../render.ts");
      results = await renderSearches(algorithms, resolved, renderTarget, options, mapPath, launcher);
    } else {
      results = await compareOnProblem(algorithms, resolved.problem, format as TableFormat, options);
    }
    return results.some(({ isFound }) => isFound !== false);
  });
}

/** Returns a problem for each query in `queriesPath` whose endpoints are open, all on one graph. Throws if there is none. */
async function loadQueryProblems(
  mapPath: string | undefined,
  queriesPath: string,
  options: CompareOptions,
): Promise<SearchProblem[]> {
  const { within = Infinity, revisitStart = false } = options;
  const map = await loadMapFromOptions("compare", mapPath, options);
  const reader = new QueryReader(formatInputName(queriesPath), (isScenario) =>
    createGridGraph(map, toRuleOptions(options), isScenario),
  );
  const problems: SearchProblem[] = [];
  const obstructions: string[] = [];
  for await (const { lines } of readLineBatches(queriesPath)) {
    for (const query of lines.map((line) => reader.readLine(line))) {
      if (query?.obstruction) {
        obstructions.push(`${reader.formatLocation(query.lineNumber)}: ${query.obstruction}`);
      } else if (query) {
        const problem = createSearchProblem(reader.graph as GridGraph, [query.from], [query.to]);
        problems.push({ ...problem, maxDistance: within, canRevisitStart: revisitStart });
      }
    }
  }
  if (problems.length === 0) {
    throw new GridSearchError(
      obstructions[0] ?? `${formatInputName(queriesPath)} contains no query; give a line such as 0,0 3,4 for each`,
    );
  }
  const validator = new QueryStrokeValidator(map, options);
  for (const problem of problems) await validator.validateNoPath(problem);
  const remainder = obstructions.length > 1 ? `, and ${obstructions.length - 1} more like it` : "";
  if (obstructions.length > 0) printDiagnostic(`skipped: ${obstructions[0]}${remainder}`);
  return problems;
}

/**
 * Calls `runComparison` with the selected algorithms that support `problem`, reports the others as skipped, and returns
 * the exit code. `runComparison` resolves to whether any algorithm found a path. Throws if none supports `problem`.
 */
async function runSupportedAlgorithms(
  problem: SearchProblem,
  { algorithms: algorithmNames, show }: CompareOptions,
  imagesPerAlgorithm: number,
  runComparison: (algorithms: Algorithm[]) => Promise<boolean>,
): Promise<number> {
  const selectedAlgorithms = algorithmNames ? [...new Set(algorithmNames.flat())].map(getAlgorithm) : ALGORITHMS;
  const algorithms: Algorithm[] = [];
  const skipReasons: string[] = [];
  for (const algorithm of selectedAlgorithms) {
    const reason = findSkipReason(algorithm, problem, show);
    if (reason) skipReasons.push(reason);
    else algorithms.push(algorithm);
  }
  if (algorithms.length === 0) throw new GridSearchError(skipReasons[0]);
  // A* computes the least cost against which each result is compared.
  for (const algorithm of [...algorithms, getAlgorithm("astar")]) {
    validateMemoryUsage(algorithm, problem, { show, imageCount: imagesPerAlgorithm * algorithms.length });
  }
  const isFound = await runComparison(algorithms);
  // The remedy after the semicolon does not apply to a skipped algorithm.
  for (const reason of skipReasons) printDiagnostic(`skipped: ${reason.replace(/;.*/, "")}`);
  return isFound ? 0 : 1;
}

function findSkipReason(algorithm: Algorithm, problem: SearchProblem, show: MatrixKind | undefined): string | null {
  if (show) return describeUnsupportedRequest({ algorithm, problem, show });
  const unsupported = findUnsupportedFeature(algorithm, problem);
  return unsupported ? formatUnsupportedFeature(unsupported) : null;
}

async function compareOnProblem(
  algorithms: Algorithm[],
  problem: SearchProblem,
  format: TableFormat,
  options: CompareOptions,
): Promise<SearchResult[]> {
  const timings = await runWithProgress(true, (reportProgress) =>
    timeAlgorithms(algorithms, problem, options.runs, reportProgress),
  );
  const lines = COMPARISON_FORMATTERS[format](timings.map(createTimingRow), await getTerminalInfo(options));
  await writeOutputLines(options.output, lines);
  if (format === "table" && timings.some(({ medianMs }) => medianMs < MIN_RELIABLE_TIME_MS)) {
    printDiagnostic("note: times under 10 µs are mostly setup; a larger grid ranks the algorithms better");
  }
  return timings.map(({ result }) => result);
}

/** Streams a row per query and algorithm for CSV and TSV, or else writes totals. Returns whether any path was found. */
async function compareOnQueries(
  algorithms: Algorithm[],
  problems: SearchProblem[],
  format: TableFormat,
  options: CompareOptions,
): Promise<boolean> {
  const summaries = algorithms.map(({ name }) => new TimingSummary(name));
  const areRowsVisible = isDelimitedFormat(format) && isStdout(options.output) && isTerminal("stdout");
  await writeOutput(options.output, async (writer) => {
    await runWithProgress(!areRowsVisible, (reportProgress) => {
      for (const timings of timeAlgorithmsOnProblems(algorithms, problems, options.runs, reportProgress)) {
        for (const [index, timing] of timings.entries()) summaries[index].add(timing);
        if (isDelimitedFormat(format))
          writer.writeText(`${formatQueryLines(timings, summaries[0].queryCount === 1, format).join("\n")}\n`);
        if (areRowsVisible) writer.flush();
      }
    });
    if (isDelimitedFormat(format)) return;
    const lines = COMPARISON_FORMATTERS[format](summaries.map(createSummaryRow), await getTerminalInfo(options));
    writer.writeText(`${lines.join("\n")}\n`);
  });
  return summaries.some(({ solvedCount }) => solvedCount > 0);
}
