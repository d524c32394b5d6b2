// Builds the Options section, which merges the definitions of each option across all commands.

import { listAliases } from "../options/aliases.ts";
import { type CommandSpec, getLongFlag, getOfferedChoices, isOffered, type OptionSpec } from "../options/spec.ts";
import {
  type Block,
  createDefinition,
  createParagraph,
  type Definition,
  formatCodeList,
  formatSentence,
  type InlineText,
  markFlags,
  type Section,
} from "./document.ts";

/** The definition of an option in one command that supports it. */
interface CommandOption {
  readonly command: CommandSpec;
  readonly option: OptionSpec;
}

/** One value of an option property, with the commands in which the property has that value. */
interface PropertyVariant {
  readonly text: InlineText;
  readonly commandNames: string[];
}

/** Returns the distinct values of a property, in command order. `getProperty` returns undefined for an absent one. */
function listVariants(
  commandOptions: readonly CommandOption[],
  getProperty: (commandOption: CommandOption) => InlineText | undefined,
): PropertyVariant[] {
  const variants: PropertyVariant[] = [];
  for (const commandOption of commandOptions) {
    const text = getProperty(commandOption);
    if (text === undefined) continue;
    const variant = variants.find((candidate) => candidate.text === text);
    if (variant) variant.commandNames.push(commandOption.command.name);
    else variants.push({ text, commandNames: [commandOption.command.name] });
  }
  return variants;
}

function getDescription({ option }: CommandOption): InlineText {
  return formatSentence(option.help.replace(/:$/, ""));
}

function getValues({ command, option }: CommandOption): InlineText | undefined {
  // Unless `help` ends in a colon, `choices` holds only suggestions for shell completion.
  const choices = option.help.endsWith(":") ? getOfferedChoices(command, option) : undefined;
  if (choices) return formatCodeList(choices);
  return option.parser && markFlags(option.parser.expected);
}

function getExtensions({ command, option }: CommandOption): InlineText | undefined {
  if (getLongFlag(option) !== "--output" || !command.outputExtensions) return undefined;
  return formatCodeList(command.outputExtensions.map((extension) => `.${extension}`));
}

function getDefault({ option }: CommandOption): InlineText | undefined {
  return option.defaultText && markFlags(option.defaultText);
}

/** The properties of an option that can differ between commands, by label. */
const PROPERTY_GETTERS: Record<string, (commandOption: CommandOption) => InlineText | undefined> = {
  Values: getValues,
  "Format extensions": getExtensions,
  Default: getDefault,
  Repeatable: ({ option }) => (option.isRepeatable ? "yes" : undefined),
};

function createOptionDefinition(commandOptions: readonly CommandOption[]): Definition {
  const { option } = commandOptions[0];
  const [description, ...otherDescriptions] = listVariants(commandOptions, getDescription);
  const details = otherDescriptions.map(({ text, commandNames }) => `In ${formatCodeList(commandNames)}: ${text}`);
  for (const [label, getProperty] of Object.entries(PROPERTY_GETTERS)) {
    for (const { text, commandNames } of listVariants(commandOptions, getProperty)) {
      const scope = commandNames.length === commandOptions.length ? "" : ` in ${formatCodeList(commandNames)}`;
      details.push(`${label}${scope}: ${text}`);
    }
  }
  const aliases = listAliases(getLongFlag(option));
  if (aliases.length > 0) details.push(`Aliases: ${formatCodeList(aliases)}`);
  details.push(`Commands: ${formatCodeList(commandOptions.map(({ command }) => command.name))}`);
  return createDefinition(option.flags, description.text, details);
}

/** Returns the section that lists each option once, in the group of the first command that defines it. */
export function createOptionsSection(commands: readonly CommandSpec[]): Section {
  const optionsByFlag = new Map<string, { heading: string; commandOptions: CommandOption[] }>();
  for (const command of commands) {
    for (const [heading, options] of Object.entries(command.options)) {
      for (const option of Object.values(options)) {
        const flag = getLongFlag(option);
        const entry = optionsByFlag.get(flag) ?? { heading, commandOptions: [] };
        if (isOffered(command, flag)) entry.commandOptions.push({ command, option });
        optionsByFlag.set(flag, entry);
      }
    }
  }
  const entries = [...optionsByFlag.values()].filter(({ commandOptions }) => commandOptions.length > 0);
  const blocks: Block[] = [
    createParagraph(
      "`R,C` is a row and a column, counted from 0 at the top left. `V` is a cell value. " +
        "A repeatable option can be given several times, and all of its values apply.",
    ),
    { type: "subheading", title: "General" },
    createDefinition("-h, --help", "Show help. After a command, `-h` lists the common options and `--help` lists all."),
    createDefinition("-V, --version", "Print the version number."),
  ];
  for (const title of new Set(entries.map(({ heading }) => heading))) {
    blocks.push({ type: "subheading", title });
    for (const { heading, commandOptions } of entries) {
      if (heading === title) blocks.push(createOptionDefinition(commandOptions));
    }
  }
  return { title: "Options", blocks };
}
