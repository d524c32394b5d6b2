// Aliases of commands and options, and suggestions for common mistakes.

import { existsSync } from "node:fs";
import { GridSearchError } from "../../util/errors.ts";
import { RASTER_EXTENSIONS, RENDER_EXTENSIONS } from "../io/file-names.ts";
import { createChoiceParser, type OptionParser } from "./parsers.ts";
import { type CommandSpec, getLongFlag, hasMapArgument, isOffered, listOptions } from "./spec.ts";

/** The accepted aliases of each canonical name, separated by spaces. */
const ALIASES: Record<string, string> = {
  astar: "a* a-star a_star",
  dijkstra: "djikstra dijsktra dikstra dijkstras ucs uniform-cost",
  bfs: "breadth-first",
  dfs: "depth-first",
  bibfs: "bidirectional bi-bfs",
  greedy: "best-first gbfs",
  regions: "region islands components",
  "--from": "--start --source --src --origin",
  "--to": "--goal --target --end --dest --destination --finish",
  "--rows": "--height",
  "--cols": "--width --columns",
  "--diagonal": "--diagonals --diag",
  "--weights": "--weighted",
  "--count-start": "--mark-start",
  "--wrap": "--torus",
  "--algorithms": "--algorithm --algo",
  "--algorithm": "--algo",
  "--output": "--out",
  "--color": "--colour",
  "--no-color": "--no-colour",
};

/** The suggestion for names that are rejected because they are ambiguous or need another syntax. Keys are space-separated. */
const SUGGESTIONS: Record<string, string> = {
  "flood floodfill flood-fill fill":
    "use regions to label connected components, or bfs --flood for distances from a start",
  "solve search path": "name an algorithm, as in: gridsearch bfs maze.txt",
  "--wall --obstacle --obstacles": "use --block ROW,COL for a position, or --walls V for the cells that hold a value",
  "--size": "use --rows N --cols N",
  "--json": "use --format json",
  "--csv": "use --format csv",
  "--tsv": "use --format tsv",
  "--verbose": "use --stats",
  "--algorithm --algo": "the algorithm comes first, as in: gridsearch astar maze.txt",
  "--map --maze --file --input": "pass the map as an argument, as in: gridsearch bfs maze.txt",
};

/** Returns the aliases of the command or long flag `canonicalName`. */
export function listAliases(canonicalName: string): string[] {
  return ALIASES[canonicalName]?.split(" ") ?? [];
}

/** Returns the member of `canonicalNames` that equals `name` or has it as an alias, ignoring case. */
function findCanonicalName(name: string, canonicalNames: readonly string[]): string | undefined {
  return canonicalNames.find((canonicalName) =>
    [canonicalName, ...listAliases(canonicalName)].includes(name.toLowerCase()),
  );
}

/** Returns a parser that accepts each of `names` and its aliases, and returns the canonical name. */
export function createAliasParser(names: readonly string[]): OptionParser<string> {
  return { expected: createChoiceParser(names).expected, parse: (text) => findCanonicalName(text, names) };
}

/** Returns the suggestion for the unknown `name`, unless it needs an option or a map that `command` does not accept. */
export function findSuggestion(name: string, command: CommandSpec | undefined): string | undefined {
  const suggestion = Object.entries(SUGGESTIONS).find(([names]) => names.split(" ").includes(name.toLowerCase()))?.[1];
  const [, flag, value] = /^use (--\S+)(?: (\S+))?/.exec(suggestion ?? "") ?? [];
  if (flag) return command && isOffered(command, flag, value) ? suggestion : undefined;
  return !command || hasMapArgument(command) ? suggestion : undefined;
}

/** Returns `originalArgs` with canonical names in place of aliases. Throws as `validateOptionValue` does. */
export function normalizeAliases(originalArgs: readonly string[], commands: readonly CommandSpec[]): string[] {
  const args = [...originalArgs];
  const commandIndex = args[0] === "help" ? 1 : 0;
  if (commandIndex >= args.length) return args;
  const commandNames = commands.map(({ name }) => name);
  const commandName = findCanonicalName(args[commandIndex], commandNames) ?? args[commandIndex];
  args[commandIndex] = commandName;
  const command = commands.find(({ name }) => name === commandName);
  // Commander suggests a similar name for an unknown command only if "help" does not precede it.
  if (!command) return commandName === "help" ? args : args.slice(commandIndex);

  const optionsByFlag = new Map(listOptions(command).map((option) => [getLongFlag(option), option]));
  function findFlag(name: string): string | undefined {
    if (name === "-o") return "--output";
    return optionsByFlag.has(name) ? name : findCanonicalName(name, [...optionsByFlag.keys()]);
  }
  for (let index = commandIndex + 1; index < args.length && args[index] !== "--"; index++) {
    const [name] = args[index].split("=");
    const flag = findFlag(name);
    if (!flag) continue;
    if (name !== "-o") args[index] = args[index].replace(name, flag);
    if (optionsByFlag.get(flag)?.parser && !args[index].includes("=")) {
      index++;
      validateOptionValue(command, flag, args[index] ?? "", args[index + 1] ?? "");
    }
  }
  return args;
}

/** Throws if a coordinate pair is split between `value` and `nextArg`, or if --format is given a file extension. */
function validateOptionValue(command: CommandSpec, flag: string, value: string, nextArg: string): void {
  const isPair = /^[([]?-?[\d.]+,?$/.test(value) && /^-?[\d.]+[)\]]?$/.test(nextArg);
  if (isPair && /^--(from|to|block|visit)$/.test(flag) && !existsSync(nextArg)) {
    const pair = [value, nextArg].map((part) => part.replace(/[^-\d.]/g, "")).join(",");
    throw new GridSearchError(`${flag} ${value} ${nextArg}: a cell is one argument; write ${flag} ${pair}`);
  }
  const extension = value.toLowerCase();
  const isFileOnly = [...RENDER_EXTENSIONS, ...RASTER_EXTENSIONS].some((candidate) => candidate === extension);
  if (flag === "--format" && isFileOnly && command.outputExtensions?.includes(extension)) {
    throw new GridSearchError(
      `--format ${extension}: the file extension selects this format; use --output FILE.${extension}`,
    );
  }
}
