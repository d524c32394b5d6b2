import { CommanderError } from "commander";
import { UnsupportedFeatureError } from "../search/features.ts";
import { GridSearchError } from "../util/errors.ts";
import { formatErrorMessage } from "./error-messages.ts";
import { formatUnsupportedFeature } from "./feature-flags.ts";
import { printDiagnostic, writeOutput } from "./io/write.ts";
import type { Launcher } from "./launcher.ts";
import { findSuggestion, normalizeAliases } from "./options/aliases.ts";
import { getLongFlag, listOptions } from "./options/spec.ts";
import { buildProgram, COMMANDS } from "./program.ts";
import { raiseInliningLimit, stopCompilers } from "./v8-workarounds.ts";

const ERROR_EXIT_CODE = 2;

/** Parses and runs the command line, and returns its exit code. Throws on a usage or input error. */
async function runCommandLine(originalArgs: string[], launcher: Launcher): Promise<number> {
  const args = normalizeAliases(originalArgs, COMMANDS);
  let exitCode = 0;
  let helpText = "";
  const appendHelpText = (text: string): void => {
    helpText += text;
  };
  const outputConfiguration = { writeOut: appendHelpText, writeErr: appendHelpText, outputError() {} };
  const program = buildProgram(args, launcher, outputConfiguration, (code) => {
    exitCode = code;
  });
  try {
    await program.parseAsync(args, { from: "user" });
    return exitCode;
  } catch (error) {
    // Commander also throws after it has produced the help or the version.
    if (!(error instanceof CommanderError)) throw error;
    if (!helpText) throw createUsageError(args[0], error);
    if (error.exitCode !== 0) {
      printDiagnostic(helpText.trimEnd());
      return ERROR_EXIT_CODE;
    }
    await writeOutput(undefined, (writer) => writer.writeText(helpText));
    return 0;
  }
}

/** Converts an error of commander to a one-line message with a remedy. */
function createUsageError(commandName: string, { message }: CommanderError): GridSearchError {
  const [, reason, didYouMean] = /^(?:error: )?(.*?)\.?(?:\n\((Did you mean .*\?)\))?$/s.exec(message) as string[];
  const command = COMMANDS.find(({ name }) => name === commandName);
  const flags = command ? listOptions(command).map(getLongFlag) : [];
  const unknownName = /^unknown (?:command|option) '([^'=]+)/.exec(reason)?.[1] ?? "";
  const suggestion = flags.includes(unknownName)
    ? `${unknownName} takes no value`
    : findSuggestion(unknownName, command);
  const summary = reason.slice(0, 160).replaceAll("\n", " ");
  if (suggestion) return new GridSearchError(`${summary}; ${suggestion}`);
  if (didYouMean) return new GridSearchError(`${summary}. ${didYouMean}`);
  return new GridSearchError(`${summary}; see gridsearch ${command ? `${commandName} ` : ""}--help`);
}

function describeError(error: unknown): string {
  if (error instanceof UnsupportedFeatureError) return formatUnsupportedFeature(error.unsupported);
  if (error instanceof GridSearchError) return formatErrorMessage(error);
  if (error instanceof RangeError && /allocation failed/i.test(error.message)) {
    return "out of memory; use a smaller grid";
  }
  const reason = String(error).replace(/\s+/g, " ").slice(0, 200);
  return `internal error (${reason}); please report it, with the command and its input`;
}

/** Runs the command line `args`, reports any error on stderr, and returns the exit code. */
export async function main(args: string[], launcher: Launcher): Promise<number> {
  try {
    return await runCommandLine(args, launcher);
  } catch (error) {
    printDiagnostic(`gridsearch: ${describeError(error)}`);
    return ERROR_EXIT_CODE;
  }
}

/** Exits with code 2 after an error outside the call stack of `main`. Node's default of 1 means "no path". */
function exitOnUncaughtError(error: unknown): never {
  // The last exit listener runs after an animation has restored the screen, so the message stays visible.
  process.once("exit", () => printDiagnostic(`gridsearch: ${describeError(error)}`));
  stopCompilers();
  process.exit(ERROR_EXIT_CODE);
}

/** Runs `main` as the whole process: sets the V8 flags, handles uncaught errors, and sets the exit code. */
export async function runProcess(args: string[], launcher: Launcher): Promise<void> {
  let exitCode: number | undefined;
  process.on("uncaughtException", exitOnUncaughtError);
  process.on("unhandledRejection", exitOnUncaughtError);
  // Exiting as soon as the event loop is empty saves the time that Node would take to free its memory.
  process.once("beforeExit", () => {
    if (exitCode === undefined) exitOnUncaughtError(new Error("an asynchronous operation never completed"));
    process.exit(exitCode);
  });
  // The batch index gains nothing from inlining, and a changed flag would invalidate the cache for its worker threads.
  if (args[0] !== "batch") raiseInliningLimit();
  exitCode = await main(args, launcher);
  // Node waits for the compilers before it emits beforeExit, so this cannot be left to a listener.
  stopCompilers();
}

/** The entry point of a worker thread. */
export async function runWorker(): Promise<void> {
  const { serveParentThread } = await import("./worker-threads.ts");
  serveParentThread();
}
