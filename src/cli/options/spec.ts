import type { OptionValues } from "commander";
import type { Launcher } from "../launcher.ts";
import { createChoiceParser, type OptionParser } from "./parsers.ts";

/** The definition of one option, from which its help, parsing, completion and parsed type are derived. */
export interface OptionSpec<T = unknown> {
  /** The flags in commander's syntax, such as `-o, --output <FILE>`. */
  readonly flags: string;
  /** The description. If it ends in a colon, the help appends `choices`. */
  readonly help: string;
  /** The default, as the help states it. The value itself is applied by the command or the core. */
  readonly defaultText?: string;
  /** Absent for an option that takes no value. */
  readonly parser?: OptionParser<T>;
  /** Whether the values of several occurrences are collected in an array. */
  readonly isRepeatable?: boolean;
  /** Whether the short help, `-h`, lists the option. */
  readonly isCommon?: true;
  /** The values that shell completion offers. */
  readonly choices?: readonly string[];
}

/** Options by key. Each key must be the long flag in camel case, which is where commander stores the value. */
export type OptionSpecs = Record<string, OptionSpec>;

/** The values that commander parses for `Specs`. */
export type ParsedOptions<Specs extends OptionSpecs> = {
  readonly [Name in keyof Specs]?: Specs[Name] extends { parser: OptionParser<infer T> }
    ? Specs[Name] extends { isRepeatable: true }
      ? T[]
      : T
    : boolean;
};

/** Returns an option whose value is one of `choices`. */
export function createChoiceOption<T extends string>(
  flags: string,
  help: string,
  choices: readonly T[],
  defaultText?: string,
): OptionSpec<T> & { parser: OptionParser<T> } {
  return { flags, help: `${help}:`, defaultText, parser: createChoiceParser(choices), choices };
}

export interface CommandSpec {
  readonly name: string;
  readonly summary: string;
  readonly arguments: readonly { readonly name: string; readonly help: string; readonly choices?: readonly string[] }[];
  readonly examples: readonly string[];
  /** The option groups, by their heading in the help. */
  readonly options: Record<string, OptionSpecs>;
  /** The extensions of --output that select a format, without the dot. */
  readonly outputExtensions?: readonly string[];
  /**
   * Whether the command does not support `option`, which is a flag or a flag with a value, such as `--show best`. Such
   * an option is hidden from help and completion, but still parsed, so that the error can name an alternative.
   */
  rejectsOption?(option: string): boolean;
  /** Runs the command with its positional `args`, and returns the exit code. */
  run(args: string[], options: OptionValues, launcher: Launcher): Promise<number>;
}

export function listOptions({ options }: CommandSpec): OptionSpec[] {
  return Object.values(options).flatMap(Object.values);
}

/** Whether the name of the first positional argument contains `MAP`. `command` must have at least one argument. */
export function hasMapArgument(command: CommandSpec): boolean {
  return command.arguments[0].name.includes("MAP");
}

/** Returns the long flag with its dashes and without its value placeholder, such as `--output`. */
export function getLongFlag({ flags }: OptionSpec): string {
  return flags.slice(flags.indexOf("--")).split(" ")[0];
}

/** Returns `help`, then `choices` if `help` ends in a colon, "repeatable", and the default. */
export function formatOptionHelp({ help, choices, defaultText, isRepeatable }: OptionSpec): string {
  const description = help.endsWith(":") ? `${help} ${choices?.join(", ")}` : help;
  const notes: string[] = [];
  if (isRepeatable) notes.push("repeatable");
  if (defaultText) notes.push(`default: ${defaultText}`);
  return notes.length > 0 ? `${description} (${notes.join("; ")})` : description;
}

export const MAP_ARGUMENT = { name: "[MAP]", help: "map file, or - for stdin (default: stdin)" };

/** Returns the values of `option` that `command` supports, if it has a fixed set. */
export function getOfferedChoices(command: CommandSpec, option: OptionSpec): string[] | undefined {
  return option.choices?.filter((value) => !command.rejectsOption?.(`${getLongFlag(option)} ${value}`));
}

/**
 * Returns the options that `command` supports, with only their supported choices, for help and completion. Appends
 * `outputExtensions` to the help of `--output`.
 */
export function listOfferedOptions(command: CommandSpec): OptionSpec[] {
  const supportedOptions = listOptions(command).filter((option) => !command.rejectsOption?.(getLongFlag(option)));
  const extensions = command.outputExtensions?.map((extension) => `.${extension}`).join(", ");
  return supportedOptions.map((option) => ({
    ...option,
    help:
      getLongFlag(option) === "--output"
        ? `${option.help}; these extensions select a format: ${extensions}`
        : option.help,
    choices: getOfferedChoices(command, option),
  }));
}

/** Whether `command` supports `flag`, and `value` for it if that is given and the option has a fixed set of values. */
export function isOffered(command: CommandSpec, flag: string, value?: string): boolean {
  const option = listOfferedOptions(command).find((candidate) => getLongFlag(candidate) === flag);
  return option !== undefined && (value === undefined || (option.choices?.includes(value) ?? true));
}
