import { getDefaultMatrixKind, labelsVisitedCells, MATRICES, type MatrixKind } from "../../analysis/matrices.ts";
import { METRICS, type MetricKind } from "../../analysis/metrics.ts";
import { findUnsupportedSmoothingFeature } from "../../analysis/path-smoothing.ts";
import {
  computeFlowFieldOnly,
  computeRequestedMatrix,
  runSearchRequest,
  type SearchRequest,
} from "../../analysis/search-request.ts";
import { RASTER_WRITERS } from "../../output/raster-formats.ts";
import { SEARCH_FORMAT_WRITERS, type SearchTextFormat, type TextOutputOptions } from "../../output/search-formats.ts";
import { describeSearchResult, formatDuration } from "../../output/search-summary.ts";
import { createTraceWriter } from "../../output/trace.ts";
import type { GridMap } from "../../problem/grid-map.ts";
import type { Algorithm } from "../../search/registry.ts";
import { type SearchResult, solveProblem } from "../../search/solve.ts";
import { GridSearchError } from "../../util/errors.ts";
import { formatCost } from "../../util/number-format.ts";
import { listAnswerFiles, runCheck } from "../check-answers.ts";
import { describeUnsupportedRequest, FEATURE_FLAGS, formatMissingTarget, supportsOption } from "../feature-flags.ts";
import {
  getRasterExtension,
  getRenderTarget,
  getTextExtension,
  RASTER_EXTENSIONS,
  RENDER_EXTENSIONS,
  TEXT_EXTENSIONS,
} from "../io/file-names.ts";
import { getTerminalInfo, isTerminal, warnIfTooWide } from "../io/terminal.ts";
import { printDiagnostic, writeOutput, writeOutputLines } from "../io/write.ts";
import type { Launcher } from "../launcher.ts";
import { loadProblemFromOptions } from "../load-map.ts";
import { getHeapBudgetBytes, validateMemoryUsage } from "../memory-limits.ts";
import type { EndpointRequirements } from "../options/convert.ts";
import { PROBLEM_OPTION_GROUPS, type ProblemOptions } from "../options/moves.ts";
import { RENDER_OPTIONS } from "../options/output.ts";
import { FILE_PARSER, UNREACHED_TEXT_PARSER } from "../options/parsers.ts";
import { type CommandSpec, createChoiceOption, MAP_ARGUMENT, type ParsedOptions } from "../options/spec.ts";

const SEARCH_OPTIONS = {
  show: {
    ...createChoiceOption("--show <matrix>", "matrix to print", Object.keys(MATRICES) as MatrixKind[]),
    isCommon: true,
  },
  format: {
    ...createChoiceOption(
      "--format <format>",
      "output format",
      [...(Object.keys(SEARCH_FORMAT_WRITERS) as SearchTextFormat[]), "trace", "picture"],
      "matrix",
    ),
    isCommon: true,
  },
  print: {
    ...createChoiceOption(
      "--print <metric>",
      "print one number instead of a matrix",
      Object.keys(METRICS) as MetricKind[],
    ),
    isCommon: true,
  },
  check: {
    flags: "--check <FILE>",
    help: "check your own output for this command: a file, a directory, or - for stdin",
    isRepeatable: true,
    parser: FILE_PARSER,
    isCommon: true,
  },
  unreached: {
    flags: "--unreached <V>",
    help: "text for walls, unreached cells and infinite values",
    defaultText: "0 or inf, depending on --show",
    parser: UNREACHED_TEXT_PARSER,
  },
  countStart: { flags: "--count-start", help: "include the start cell in a path matrix, a move count and a cost" },
  smooth: { flags: "--smooth", help: "remove the waypoints that a straight line can skip" },
  stats: { flags: "--stats", help: "print a summary on stderr" },
  ...RENDER_OPTIONS,
} as const;
type SearchOptions = ProblemOptions & ParsedOptions<typeof SEARCH_OPTIONS>;

export function createSearchCommand(algorithm: Algorithm): CommandSpec {
  const { name, title, guarantee, defaultMatrix } = algorithm;
  const show = { ...SEARCH_OPTIONS.show, defaultText: defaultMatrix ?? "path" };
  const endpointOptions = PROBLEM_OPTION_GROUPS["Start and target"];
  // An algorithm with a default matrix searches every reachable cell if there is no target.
  const to = defaultMatrix ? { ...endpointOptions.to, defaultText: "E, else none" } : endpointOptions.to;
  return {
    name,
    summary: `${title}: ${guarantee}`,
    arguments: [MAP_ARGUMENT],
    examples: [
      `${name} --rows 5 --cols 4 --to 3,3`,
      `${name} maze.txt --format picture`,
      `${name} maze.txt --from 1,1 --to 1,3 --format json`,
    ],
    options: {
      ...PROBLEM_OPTION_GROUPS,
      "Start and target": { ...endpointOptions, to },
      Output: { ...SEARCH_OPTIONS, show },
    },
    outputExtensions: [...TEXT_EXTENSIONS, ...RASTER_EXTENSIONS, ...RENDER_EXTENSIONS],
    rejectsOption: (option) => !supportsOption(algorithm, option),
    run: ([mapArgument], options, launcher) => runSearch(algorithm, mapArgument, options, launcher),
  };
}

async function runSearch(
  algorithm: Algorithm,
  mapArgument: string | undefined,
  options: SearchOptions,
  launcher: Launcher,
): Promise<number> {
  const { print, stats, check, format, countStart } = options;
  const mapPath = mapArgument ?? (options.rows ? undefined : "-");
  const answerFiles = check && listAnswerFiles(check, mapPath, options.output);
  const renderTarget = getRenderTarget(options);
  const flood = options.flood || (print && METRICS[print].scope === "flood");
  const requirements: EndpointRequirements = {
    isTargetOptional: algorithm.defaultMatrix !== undefined,
    needsStart: options.show !== "next",
  };
  const resolved = await loadProblemFromOptions(algorithm.name, mapArgument, { ...options, flood }, requirements);
  const { problem } = resolved;
  const request: SearchRequest = {
    algorithm,
    problem,
    show: options.show ?? getDefaultMatrixKind(algorithm, problem),
    print,
    countStart,
    getCountMemoryLimit: getHeapBudgetBytes,
  };
  validateRequest(request, options);
  validateMemoryUsage(algorithm, problem, { show: request.show, print, imageCount: renderTarget ? 1 : 0 });
  if (answerFiles) return runCheck(request, answerFiles, options);

  const startTime = process.hrtime.bigint();
  let durationText = "";
  const stopTimer = (): void => {
    durationText = `, ${formatDuration(Number(process.hrtime.bigint() - startTime) / 1e6)}`;
  };
  let result: SearchResult;
  if (renderTarget) {
    const { renderSearches } = await import("../render.ts");
    [result] = await renderSearches([algorithm], resolved, renderTarget, options, mapArgument, launcher);
  } else if (format === "trace") {
    result = await printTrace(request, options);
  } else {
    result = await printResult(request, options, stopTimer, resolved.map);
  }

  if (stats) {
    const { rows, cols } = problem.graph;
    const statistics = describeSearchResult(result).join(", ");
    printDiagnostic(
      `${algorithm.name}: ${rows} x ${cols}, ${statistics}${durationText}; ${resolved.endpoints.summary}`,
    );
  } else if (result.isFound === false && !renderTarget && isTerminal("stderr")) {
    printDiagnostic("gridsearch: no path");
  }
  return result.isFound === false ? 1 : 0;
}

/** Throws if the algorithm or the problem does not support the requested output. */
function validateRequest(request: SearchRequest, { format, unreached, smooth }: SearchOptions): void {
  const { problem, show, print } = request;
  const unsupportedReason = describeUnsupportedRequest(request);
  if (unsupportedReason) throw new GridSearchError(unsupportedReason);

  const isPathFormat = SEARCH_FORMAT_WRITERS[format as SearchTextFormat]?.content === "path";
  if (isPathFormat && problem.isExhaustive) throw new GridSearchError(formatMissingTarget(`--format ${format}`));

  if (unreached !== undefined && !print && !labelsVisitedCells(show)) {
    throw new GridSearchError(`--unreached applies to a matrix of steps, cost or order, not ${show}; add --show steps`);
  }

  const feature = smooth ? findUnsupportedSmoothingFeature(problem.graph) : undefined;
  if (feature) {
    const description = feature === "cellCosts" ? "cells that differ in cost" : FEATURE_FLAGS[feature];
    throw new GridSearchError(
      `--smooth does not support ${description}, because a straight line may then be illegal or cost more; omit --smooth`,
    );
  }
}

/** Runs the search, calls `stopTimer`, and then prints the requested metric, path or matrix. */
async function printResult(
  request: SearchRequest,
  options: SearchOptions,
  stopTimer: () => void,
  map: GridMap,
): Promise<SearchResult> {
  const { algorithm, problem, print, countStart } = request;
  const { output, unreached, smooth, stats } = options;
  const format = (options.format ?? getTextExtension(output) ?? "matrix") as SearchTextFormat;
  const formatWriter = SEARCH_FORMAT_WRITERS[format];
  const terminal = await getTerminalInfo(options);
  const textOptions: TextOutputOptions = { terminal, unreachedText: unreached, shouldSmooth: smooth };

  if (print) {
    const result = runSearchRequest(request);
    const metric = METRICS[print].compute(result, countStart);
    stopTimer();
    await writeOutputLines(output, [formatMetric(metric, unreached)]);
    return result;
  }

  if (formatWriter.content === "path") {
    const result = solveProblem(algorithm, problem);
    stopTimer();
    await writeOutput(output, (writer) => {
      if (!result.path) return;
      formatWriter.write(writer, result, result.path, textOptions);
      writer.writeAscii("\n");
    });
    return result;
  }

  // A flow field needs no search from the start, unless the statistics of that search are printed.
  const isFlowFieldOnly = request.show === "next" && format !== "json" && !stats;
  const { result, matrix } = isFlowFieldOnly ? computeFlowFieldOnly(request) : computeRequestedMatrix(request);
  stopTimer();
  const rasterFormat = getRasterExtension(options);
  if (rasterFormat) {
    await writeOutput(output, (writer) => RASTER_WRITERS[rasterFormat](writer, map, matrix, unreached));
    return result;
  }
  let lineWidth = 0;
  const onWidth = (width: number): void => {
    lineWidth = width;
  };
  await writeOutput(output, (writer) => formatWriter.write(writer, result, matrix, { ...textOptions, onWidth }));
  warnIfTooWide(lineWidth, terminal);
  return result;
}

function formatMetric(metric: number | bigint, unreachedText: string | undefined): string {
  if (typeof metric === "bigint") return String(metric);
  return metric === Infinity && unreachedText ? unreachedText : formatCost(metric);
}

/** Prints each step of the search as it runs. */
async function printTrace({ algorithm, problem }: SearchRequest, options: SearchOptions): Promise<SearchResult> {
  const terminal = await getTerminalInfo(options);
  let result: SearchResult | undefined;
  await writeOutput(options.output, (writer) => {
    result = solveProblem(algorithm, problem, { observer: createTraceWriter(writer, problem.graph, terminal) });
  });
  // A broken pipe aborts the traced search, but the exit code still depends on its result.
  return result ?? solveProblem(algorithm, problem);
}
