// --check: lists the answer files, checks each, and prints the verdicts.

import { readdirSync, type Stats, statSync } from "node:fs";
import { sep } from "node:path";
import type { SearchRequest } from "../analysis/search-request.ts";
import { checkAnswer } from "../check/check-answer.ts";
import type { CheckResult } from "../check/check-result.ts";
import { parseSubmittedAnswer } from "../check/parse-answer.ts";
import type { SubmittedAnswer } from "../check/submitted-answer.ts";
import { parseValue } from "../input/text/values.ts";
import { formatCheckResultLine, formatCheckResultLines } from "../output/check-result-text.ts";
import { addErrorLocation, escapeUnprintable, formatCount, GridSearchError, quotePath } from "../util/errors.ts";
import { formatErrorMessage } from "./error-messages.ts";
import { validateFilePaths } from "./io/file-names.ts";
import { formatInputName, readInputBytes } from "./io/read.ts";
import { getTerminalInfo } from "./io/terminal.ts";
import { writeOutputLines } from "./io/write.ts";

interface CheckOptions {
  readonly format?: string;
  readonly output?: string;
  readonly print?: string;
  readonly unreached?: string;
  readonly color?: boolean;
}

export interface AnswerFiles {
  readonly paths: readonly string[];
  /** Whether --check named exactly one file, whose verdict is printed without its name. */
  readonly isSingleFile: boolean;
}

/**
 * Expands the directories among the values of --check. Throws if stdin would be read twice, or if `output` is an
 * answer file. `mapPath` is `-` for stdin, and undefined for an empty grid.
 */
export function listAnswerFiles(values: readonly string[], mapPath?: string, output?: string): AnswerFiles {
  const paths = values.flatMap((value) => (isDirectory(value) ? listDirectoryFiles(value) : [value]));
  if (paths.filter((path) => path === "-").length > 1) {
    throw new GridSearchError("--check - is repeated, but stdin holds only one answer; put the others in files");
  }
  for (const path of paths) validateFilePaths({ map: mapPath, answer: path }, output);
  return { paths, isSingleFile: values.length === 1 && !isDirectory(values[0]) };
}

/** Returns undefined on failure, which is reported when the file is read. */
function tryStat(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

function isDirectory(path: string): boolean {
  return path !== "-" && tryStat(path)?.isDirectory() === true;
}

/** Returns the files directly in `directory`, sorted by name, without hidden files. A broken link is included. */
function listDirectoryFiles(directory: string): string[] {
  let names: string[];
  try {
    names = readdirSync(directory);
  } catch {
    // Reading it as a file fails too, which reports it without stopping the other files.
    return [directory];
  }
  const prefix = directory.endsWith(sep) ? directory : directory + sep;
  const paths = names
    .filter((name) => !name.startsWith("."))
    .sort()
    .map((name) => `${prefix}${name}`)
    .filter((path) => tryStat(path)?.isFile() ?? true);
  if (paths.length > 0) return paths;
  throw new GridSearchError(
    `--check ${quotePath(directory)}: the directory has no files; name one that holds the answers`,
  );
}

/** Prints the verdicts, and returns 0 if all are right, or else 1. Throws at the end if a file could not be checked. */
export async function runCheck(request: SearchRequest, files: AnswerFiles, options: CheckOptions): Promise<number> {
  const terminal = await getTerminalInfo(options);
  if (files.isSingleFile) {
    const [path] = files.paths;
    const answer = await parseAnswerFile(request, readInputBytes(path), options).catch((error) => {
      throw addErrorLocation(error, formatInputName(path));
    });
    const checkResult = checkWithOptions(request, answer, options);
    await writeOutputLines(options.output, formatCheckResultLines(checkResult, answer.matrix, terminal));
    return checkResult.isCorrect ? 0 : 1;
  }

  const lines: string[] = [];
  const failedPaths: string[] = [];
  let exitCode = 0;
  for (const path of files.paths) {
    const name = path === "-" ? "stdin" : escapeUnprintable(path);
    try {
      const answer = await parseAnswerFile(request, readInputBytes(path), options);
      const checkResult = checkWithOptions(request, answer, options);
      lines.push(`${name}: ${formatCheckResultLine(checkResult, terminal)}`);
      if (!checkResult.isCorrect) exitCode = 1;
    } catch (error) {
      if (!(error instanceof GridSearchError)) throw error;
      lines.push(`${name}: error: ${escapeUnprintable(formatErrorMessage(error))}`);
      failedPaths.push(path);
    }
  }
  await writeOutputLines(options.output, lines);
  if (failedPaths.length === 0) return exitCode;
  throw new GridSearchError(
    `${failedPaths.length} of ${formatCount(lines.length, "file")} could not be checked, starting with ${formatInputName(failedPaths[0])}; see the lines with "error:"`,
  );
}

function parseAnswerFile(
  { problem }: SearchRequest,
  bytes: Buffer,
  { print, format }: CheckOptions,
): Promise<SubmittedAnswer> {
  return parseSubmittedAnswer(bytes, print ? "number" : format, problem.graph);
}

function checkWithOptions(request: SearchRequest, answer: SubmittedAnswer, { unreached }: CheckOptions): CheckResult {
  return checkAnswer(request, answer, unreached === undefined ? undefined : parseValue(unreached));
}
