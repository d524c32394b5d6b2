// Builds the commander program from the command definitions.

import { Command, type HelpConfiguration, Option, type OutputConfiguration } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { ALGORITHMS } from "../search/registry.ts";
import { BATCH_COMMAND } from "./commands/batch.ts";
import { COMPARE_COMMAND } from "./commands/compare.ts";
import { createCompletionCommand } from "./commands/completion.ts";
import { GENERATE_COMMAND } from "./commands/generate.ts";
import { PATHS_COMMAND } from "./commands/paths.ts";
import { REGIONS_COMMAND } from "./commands/regions.ts";
import { createSearchCommand } from "./commands/search.ts";
import { validateFilePaths } from "./io/file-names.ts";
import type { Launcher } from "./launcher.ts";
import { validateOptionConflicts } from "./options/conflicts.ts";
import { validateOutputExtension } from "./options/extensions.ts";
import { createChoiceParser, type OptionParser, parseOptionValue } from "./options/parsers.ts";
import { validateRepeat } from "./options/repeats.ts";
import {
  type CommandSpec,
  formatOptionHelp,
  getOfferedChoices,
  hasMapArgument,
  listOfferedOptions,
  type OptionSpec,
} from "./options/spec.ts";

export const COMMANDS: readonly CommandSpec[] = [
  ...ALGORITHMS.map(createSearchCommand),
  PATHS_COMMAND,
  REGIONS_COMMAND,
  COMPARE_COMMAND,
  BATCH_COMMAND,
  GENERATE_COMMAND,
  createCompletionCommand(() => COMMANDS),
];

export const PROGRAM_DESCRIPTION = "Search a 2-D grid, and print the result as a matrix, a path or an image.";

export const PROGRAM_EXAMPLES = [
  "dfs --rows 5 --cols 4 --to 3,3",
  "bfs maze.txt --format picture",
  "dijkstra costs.csv --weights --diagonal --to -1,-1 --format json",
  "generate maze --rows 21 --cols 41 | gridsearch compare",
];

function formatExamples(lines: readonly string[]): string {
  return `Examples:\n${lines.map((line) => `  gridsearch ${line}\n`).join("")}`;
}

/** Returns `parser` with an error message that lists only the values of `option` that `command` supports. */
function restrictExpectedValues(
  command: CommandSpec,
  option: OptionSpec,
  parser: OptionParser<unknown>,
): OptionParser<unknown> {
  const offeredChoices = getOfferedChoices(command, option);
  if (!option.choices || !offeredChoices) return parser;
  return { ...parser, expected: parser.expected.replace(option.choices.join(", "), offeredChoices.join(", ")) };
}

function createOption(command: CommandSpec, spec: OptionSpec, heading: string): Option {
  const { flags, parser, isRepeatable } = spec;
  const option = new Option(flags).helpGroup(`${heading}:`);
  if (!parser) return option;
  let previousText: string | undefined;
  return option.argParser((text: string, previousValues: unknown): unknown => {
    const flag = option.long as string;
    const value = parseOptionValue(flag, restrictExpectedValues(command, spec, parser), text);
    if (!isRepeatable) {
      validateRepeat(flag, previousText, text);
      previousText = text;
      return value;
    }
    const values = (previousValues as unknown[] | undefined) ?? [];
    values.push(value);
    return values;
  });
}

/** Limits the help to the supported options, and with `isShortHelp` to the common ones, if the command has both kinds. */
function configureHelp(command: Command, spec: CommandSpec, isShortHelp: boolean): void {
  // The list is computed on demand, so that a run without help does not pay for it.
  const listOffered = (): OptionSpec[] => listOfferedOptions(spec);
  const isAbridged =
    isShortHelp && listOffered().some(({ isCommon }) => isCommon) && listOffered().some(({ isCommon }) => !isCommon);
  const findVisibleSpec = (option: Option): OptionSpec | undefined =>
    listOffered().find(({ flags, isCommon }) => flags === option.flags && (isCommon || !isAbridged));
  const help: HelpConfiguration = {
    visibleOptions: () => command.options.filter(findVisibleSpec),
    optionDescription: (option) => formatOptionHelp(findVisibleSpec(option) as OptionSpec),
  };
  if (isAbridged) {
    help.groupItems = (_, items) => new Map(items.length > 0 ? [["Common options:", items]] : []);
    command.addHelpText("after", `\nFor all ${listOffered().length} options: gridsearch ${spec.name} --help`);
  }
  command.configureHelp(help);
}

function defineCommand(command: Command, spec: CommandSpec): void {
  for (const { name, help, choices } of spec.arguments) {
    if (choices) {
      const parser = createChoiceParser(choices);
      command.argument(name, `${help}: ${choices.join(", ")}`, (text) => parseOptionValue(spec.name, parser, text));
    } else {
      command.argument(name, help);
    }
  }
  for (const [heading, options] of Object.entries(spec.options)) {
    for (const option of Object.values(options)) command.addOption(createOption(spec, option, heading));
  }
  command.addHelpText("before", formatExamples(spec.examples));
}

/** Throws if the options and files of a parsed `command` are inconsistent. Reads no input. */
function validateCommandLine(command: Command, spec: CommandSpec): void {
  const options = command.opts();
  validateOutputExtension(spec, options);
  if (!hasMapArgument(spec)) return;
  const [mapPath, queriesPath] = command.args;
  validateOptionConflicts(spec, options, mapPath);
  // Without a map or a size, the map is read from stdin.
  const map = mapPath ?? (options.rows ? undefined : "-");
  validateFilePaths({ map, queries: options.queries ?? queriesPath }, options.output);
}

/**
 * Returns the program, which passes the exit code of a command to `setExitCode`. If `args` starts with a command name,
 * only that command is defined, which shortens startup.
 */
export function buildProgram(
  args: readonly string[],
  launcher: Launcher,
  outputConfiguration: OutputConfiguration,
  setExitCode: (code: number) => void,
): Command {
  const program = new Command("gridsearch")
    .exitOverride()
    .configureOutput(outputConfiguration)
    .description(PROGRAM_DESCRIPTION)
    .version(manifest.version)
    .helpOption("-h, --help", "show help: -h for a command's common options, --help for all")
    .addHelpText("before", formatExamples(PROGRAM_EXAMPLES))
    .addHelpText("after", "\nExit codes: 0 path found or flood fill finished, 1 no path, 2 invalid usage or input.");
  const selectedCommands = COMMANDS.filter(({ name }) => name === args[0]);
  for (const spec of selectedCommands.length > 0 ? selectedCommands : COMMANDS) {
    const command = program.command(spec.name).description(spec.summary);
    defineCommand(command, spec);
    command.action(async () => {
      validateCommandLine(command, spec);
      setExitCode(await spec.run(command.args, command.opts(), launcher));
    });
    configureHelp(command, spec, args.includes("-h") && !args.includes("--help"));
  }
  return program;
}
