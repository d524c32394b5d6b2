import { availableParallelism } from "node:os";
import { BatchSession } from "../../batch/batch-session.ts";
import { QueryPlanner } from "../../batch/query-planner.ts";
import type { GridGraph } from "../../graph/grid-graph.ts";
import type { BufferedWriter } from "../../output/buffered-writer.ts";
import { QueryResultWriter } from "../../output/query-result-writer.ts";
import { validateNoAmbiguousAreas } from "../../problem/ambiguous-areas.ts";
import { createGridGraph } from "../../problem/resolve-problem.ts";
import { createSearchProblem } from "../../problem/search-problem.ts";
import { ALGORITHMS, getAlgorithm } from "../../search/registry.ts";
import { getTextExtension, TEXT_EXTENSIONS } from "../io/file-names.ts";
import { readLineBatches } from "../io/line-batches.ts";
import { runWithProgress } from "../io/progress.ts";
import { formatInputName } from "../io/read.ts";
import { isTerminal } from "../io/terminal.ts";
import { isStdout, printDiagnostic, writeOutput } from "../io/write.ts";
import type { Launcher } from "../launcher.ts";
import { loadMapFromOptions } from "../load-map.ts";
import { getSystemMemoryBytes, validateMemoryUsage } from "../memory-limits.ts";
import { createAliasParser } from "../options/aliases.ts";
import { toRuleOptions } from "../options/convert.ts";
import { MAP_OPTIONS } from "../options/map.ts";
import { type GraphOptions, MOVE_OPTIONS, STATE_HEADING, STATE_OPTIONS } from "../options/moves.ts";
import { FILE_OPTIONS } from "../options/output.ts";
import { type CommandSpec, createChoiceOption, type ParsedOptions } from "../options/spec.ts";
import { QueryStrokeValidator } from "../thin-strokes.ts";

/** If no query arrives within this time, the header is written anyway, for a co-process that reads it before it writes. */
const HEADER_DELAY_MS = 500;

const METHOD_NAMES = [
  "index",
  ...ALGORITHMS.filter(({ guarantee }) => guarantee !== "some path").map(({ name }) => name),
];

const BATCH_OPTIONS = {
  algorithm: {
    ...createChoiceOption("--algorithm <name>", "method for every query", METHOD_NAMES, "automatic"),
    parser: createAliasParser(METHOD_NAMES),
  },
  format: {
    ...createChoiceOption("--format <format>", "output format", ["tsv", "csv", "json"], "tsv"),
    isCommon: true,
  },
  paths: { flags: "--paths", help: "include the path of each query", isCommon: true },
  ...FILE_OPTIONS,
} as const;
type BatchOptions = GraphOptions & ParsedOptions<typeof BATCH_OPTIONS>;

/** Called for a query without a path. Throws if that result is not reliable. */
type NoPathValidator = (graph: GridGraph, from: number, to: number) => Promise<void>;

export const BATCH_COMMAND: CommandSpec = {
  name: "batch",
  summary: "answer many least-cost queries on one map",
  arguments: [
    { name: "<MAP>", help: "map file, or - for stdin" },
    { name: "<QUERIES>", help: "file of ROW,COL ROW,COL lines, a MovingAI .scen file, or - for stdin" },
  ],
  examples: ["batch maze.txt queries.txt", "batch maze.txt queries.txt --diagonal --paths --format json"],
  options: { Grid: MAP_OPTIONS, Moves: MOVE_OPTIONS, [STATE_HEADING]: STATE_OPTIONS, Queries: BATCH_OPTIONS },
  outputExtensions: TEXT_EXTENSIONS,
  run: ([map, queries], options, launcher) => runBatch(map, queries, options, launcher),
};

/** Returns 1 if a cost differs from the length in a scenario file, and otherwise 0. */
async function runBatch(
  mapPath: string,
  queriesPath: string,
  options: BatchOptions,
  launcher: Launcher,
): Promise<number> {
  const { output, format = getTextExtension(output) ?? "tsv", paths = false, within = Infinity } = options;
  const map = await loadMapFromOptions("batch", mapPath, options);
  validateNoAmbiguousAreas(map);
  const { startWorker } = await import("../worker-threads.ts");
  const resources = {
    maxThreads: availableParallelism(),
    maxBytes: getSystemMemoryBytes() / 2,
    startWorker: () => startWorker(launcher),
  };

  const isTerminalOutput = isStdout(output) && isTerminal("stdout");
  const session = await runWithProgress(!isTerminalOutput, async (reportProgress) => {
    function createPlanner(isScenario: boolean): QueryPlanner {
      // The move order only breaks ties between paths of equal cost.
      const rules = {
        ...toRuleOptions(options),
        order: paths ? options.order : undefined,
      };
      const template = {
        ...createSearchProblem(createGridGraph(map, rules, isScenario), [0], [0]),
        maxDistance: within,
      };
      validateMemoryUsage(getAlgorithm("astar"), template);
      return new QueryPlanner(template, {
        method: options.algorithm,
        shouldIncludePaths: paths,
        resources,
        reportProgress,
      });
    }
    const newSession = new BatchSession(formatInputName(queriesPath), createPlanner, reportProgress);
    const validator = new QueryStrokeValidator(map, options);
    const validateNoPath: NoPathValidator | undefined =
      map.reloadWithMinWallWidth &&
      ((graph, from, to) =>
        validator.validateNoPath({ ...createSearchProblem(graph, [from], [to]), maxDistance: within }));
    await writeOutput(output, (writer) =>
      answerQueries(queriesPath, newSession, writer, new QueryResultWriter(writer, format, paths), validateNoPath),
    );
    return newSession;
  });

  const { mismatches, mismatchCount } = session;
  for (const mismatch of mismatches) printDiagnostic(`gridsearch: ${mismatch}`);
  if (mismatchCount > mismatches.length) printDiagnostic(`gridsearch: ${mismatchCount} lengths differ in total`);
  return mismatchCount > 0 ? 1 : 0;
}

/** Withholds the results of `lines` until every one without a path has been validated. */
async function answerWithValidation(
  session: BatchSession,
  lines: readonly string[],
  fractionRead: number | null,
  resultWriter: QueryResultWriter,
  validateNoPath: NoPathValidator,
): Promise<void> {
  const results: Parameters<QueryResultWriter["writeResult"]>[] = [];
  try {
    await session.processLines(lines, fractionRead, (...result) => results.push(result));
  } finally {
    for (const [graph, from, to, queryResult] of results) {
      if (!queryResult && graph.occupiableMask[from]) await validateNoPath(graph, from, to);
    }
    for (const result of results) resultWriter.writeResult(...result);
  }
}

/** Answers the queries at `queriesPath`, and flushes the results after each batch of lines. */
async function answerQueries(
  queriesPath: string,
  session: BatchSession,
  writer: BufferedWriter,
  resultWriter: QueryResultWriter,
  validateNoPath?: NoPathValidator,
): Promise<void> {
  let headerError: unknown;
  const headerTimer = setTimeout(() => {
    try {
      resultWriter.writeHeader();
      writer.flush();
    } catch (error) {
      headerError = error;
    }
  }, HEADER_DELAY_MS);
  try {
    for await (const { lines, fractionRead } of readLineBatches(queriesPath)) {
      clearTimeout(headerTimer);
      if (headerError) throw headerError;
      if (validateNoPath) await answerWithValidation(session, lines, fractionRead, resultWriter, validateNoPath);
      else await session.processLines(lines, fractionRead, (...result) => resultWriter.writeResult(...result));
      writer.flush();
    }
    resultWriter.writeHeader();
  } finally {
    clearTimeout(headerTimer);
    writer.flush();
  }
}
