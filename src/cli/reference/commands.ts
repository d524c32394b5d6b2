// Builds the Commands section.

import { listAliases } from "../options/aliases.ts";
import { type CommandSpec, getLongFlag, listOfferedOptions } from "../options/spec.ts";
import {
  type Block,
  createDefinition,
  createParagraph,
  formatCodeList,
  formatSentence,
  type Section,
} from "./document.ts";

/** Returns a code block with the program name before each of `argumentLines`. */
export function createCommandLines(argumentLines: readonly string[]): Block {
  return { type: "code", lines: argumentLines.map((line) => `gridsearch ${line}`) };
}

function describeCommand(command: CommandSpec): Block[] {
  const flags = listOfferedOptions(command).map(getLongFlag);
  const aliases = listAliases(command.name);
  const synopsis = [command.name, ...command.arguments.map(({ name }) => name)];
  if (flags.length > 0) synopsis.push("[OPTIONS]");
  const blocks: Block[] = [
    { type: "subheading", title: command.name },
    createParagraph(formatSentence(command.summary)),
    createCommandLines([synopsis.join(" ")]),
  ];
  for (const { name, help, choices } of command.arguments) {
    blocks.push(createDefinition(name, formatSentence(help), choices ? [`Values: ${formatCodeList(choices)}`] : []));
  }
  if (aliases.length > 0) blocks.push(createParagraph(`Aliases: ${formatCodeList(aliases)}`));
  if (flags.length > 0) blocks.push(createParagraph(`Options: ${formatCodeList(flags)}`));
  blocks.push(createParagraph("Examples:"), createCommandLines(command.examples));
  return blocks;
}

export function createCommandsSection(commands: readonly CommandSpec[]): Section {
  return { title: "Commands", blocks: commands.flatMap(describeCommand) };
}
