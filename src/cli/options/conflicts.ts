// Options that exclude or require each other. Conflicts are reported before any input is read.

import type { OptionValues } from "commander";
import { STATE_RULE_CONFLICTS } from "../../problem/validation.ts";
import { GridSearchError } from "../../util/errors.ts";
import { formatFlag } from "../error-messages.ts";
import { formatUnsupportedOption } from "../feature-flags.ts";
import { getRasterExtension, getRenderExtension } from "../io/file-names.ts";
import { isTerminal } from "../io/terminal.ts";
import { type CommandSpec, getLongFlag } from "./spec.ts";

const PATH_FORMATS = "--format coords|--format directions|--format waypoints";
const MAP_ONLY_FLAGS =
  "--walls|--open|--weights|--cost|--min-wall-width|--skip|--layer|--world|--climb|--input-format|--one-way|--keys|--portals";
const KEEP_ONE = "keep one of them";
const INCOMPATIBLE = `$1 and $2 cannot be combined; ${KEEP_ONE}`;
const CHECK_COORDS = "check the path with --format coords";

/**
 * Each row is a list of conditions, followed by the message to report if all of them hold. A condition is a list of terms
 * separated by `|`, and holds if any term is active; with the prefix "no ", it holds if none is. A term is a flag, a flag
 * with a value, or a key of `derivedTerms` in `listActiveTerms`, such as "a map". In a message, `$N` is the first
 * active term of condition N, counted from 1.
 */
const OPTION_CONFLICTS: readonly (readonly string[])[] = [
  ["a map", "--rows|--cols", "a map has its own size; give either a map or --rows and --cols"],
  [
    "--rows|--cols",
    MAP_ONLY_FLAGS,
    "$2 is for a map, but --rows with --cols creates an empty grid; give a map, or add walls with --block",
  ],
  ["--rows", "no --cols", "an empty grid needs both --rows and --cols; add --cols"],
  ["--cols", "no --rows", "an empty grid needs both --rows and --cols; add --rows"],

  ["--flood", "--to", `--flood searches without a target, and --to gives one; ${KEEP_ONE}`],
  [
    "--queries",
    "--from|--to|--flood|--nearest",
    `--queries gives every start and target, and $2 would change them; ${KEEP_ONE}`,
  ],
  ["--queries", "--world", "queries are in rows and columns, and --world is for X,Y; omit --world"],

  [
    "--moves",
    "--diagonal|--corners|--order",
    `--moves sets all moves and their order, so $2 has no effect; ${KEEP_ONE}`,
  ],
  ["--order", "an eight-move order", "no --diagonal|--corners", "--order lists diagonal moves; add --diagonal"],
  ["--agent-size", "--radius", `--agent-size makes the agent a square, and --radius a disc; ${KEEP_ONE}`],
  ["--facing", "no --turn-cost", "--facing has no effect without a turn cost; add --turn-cost N"],
  ["--facing", "--show next", `--show next has no start, and --facing is the direction at the start; ${KEEP_ONE}`],

  ...STATE_RULE_CONFLICTS.map((conflict) => [
    ...conflict.map((options) => options.map(formatFlag).join("|")),
    INCOMPATIBLE,
  ]),
  ["--visit", "--flood|--print farthest|--print unreached", INCOMPATIBLE],
  ["--visit|--straight|--slide", "--nearest", INCOMPATIBLE],
  [
    "--breaks|--straight|--slide|--visit|--keys|--portals",
    "--show next",
    `--show next gives one move per cell, but under $1 the move depends on more than the cell; ${KEEP_ONE}`,
  ],

  [
    "--print",
    "--show|--format|a visualization",
    `--print writes one number, but $2 is a different output; ${KEEP_ONE}`,
  ],
  [
    "--print farthest|--print unreached",
    "--to",
    `$1 searches every reachable cell, but --to stops at a target; ${KEEP_ONE}`,
  ],
  [
    "--print",
    "--count-start",
    "no --print moves|--print cost|--print longest",
    "--count-start applies only to the length or cost of a path; omit it",
  ],
  [
    "--show count|--show source|--show next",
    "--count-start",
    "--count-start applies to a path or a cost, and $1 is neither; omit it",
  ],
  [
    `${PATH_FORMATS}|--format trace`,
    "--show",
    "no --show path",
    `$1 prints no matrix, and --show selects one; ${KEEP_ONE}`,
  ],
  [
    `${PATH_FORMATS}|--format trace|a visualization`,
    "--unreached",
    `--unreached applies to a matrix or a number, and $1 is neither; ${KEEP_ONE}`,
  ],
  [
    "--show next",
    "a numeric raster",
    "--show next writes move names, which $2 cannot store; write a .csv or .json file",
  ],
  [
    "--smooth",
    "no --format waypoints|a visualization",
    "--smooth applies to waypoints and visualizations; add --format waypoints",
  ],

  ["--check", "--format trace|a visualization", `--check reads a matrix or a path, and $2 is neither; ${KEEP_ONE}`],
  ["--check", "--show source|--show next|--smooth", `--check does not support $2; ${CHECK_COORDS}`],
  ["--check", "--format waypoints", "--wrap|--portals", `--check does not support waypoints under $3; ${CHECK_COORDS}`],

  [
    "an image or HTML file|--animate",
    "--format",
    "no --format picture",
    `$1 and --format select different outputs; ${KEEP_ONE}`,
  ],
  ["a visualization", "--runs", `--runs applies to timings, and a visualization has none; ${KEEP_ONE}`],
  ["a visualization", "--queries", `--queries has many problems, and a visualization shows one; ${KEEP_ONE}`],
  ["--scale", "no an image or HTML file", "--scale requires an image file; add --output FILE.png, .svg or .gif"],
  ["--step", "no a visualization", "--step requires a visualization; add --format picture, or --output FILE.png"],
  [
    "--step|--draw parents|--draw estimates",
    "an animation",
    `$1 applies to a still image or an HTML page, but the output is $2; ${KEEP_ONE}`,
  ],
  [
    "--step",
    "--show count|--show next|--show best",
    `$2 is computed after the search, but --step shows the search in progress; ${KEEP_ONE}`,
  ],
  [
    "an HTML page",
    "--scale|--world|--show count|--show next|--show best",
    "an HTML page does not support $2; omit it, or write a .png file",
  ],
  ["--draw", "no a visualization", "--draw requires a visualization; add --format picture, or --output FILE.png"],
  [
    "--animate",
    "--output|a pipe",
    "--animate requires a terminal; to save the animation, use --output FILE.gif instead",
  ],
];

/** Returns the terms that are active: each given flag, each flag with its value, and the derived terms that hold. */
function listActiveTerms(command: CommandSpec, options: OptionValues, mapPath: string | undefined): Set<string> {
  const { output, format, animate, order } = options;
  const renderExtension = getRenderExtension(output);
  const derivedTerms = {
    "a map": mapPath !== undefined,
    "a visualization": renderExtension !== undefined || animate || format === "picture",
    "an image or HTML file": renderExtension !== undefined,
    "an HTML page": renderExtension === "html",
    "an animation": animate || renderExtension === "gif",
    "a numeric raster": getRasterExtension(options) !== undefined,
    "a pipe": animate && !isTerminal("stdout"),
    "an eight-move order": order?.length === 8,
  };
  const terms = new Set<string>();
  for (const [term, isActive] of Object.entries(derivedTerms)) {
    if (isActive) terms.add(term);
  }
  for (const [key, option] of Object.values(command.options).flatMap(Object.entries)) {
    if (options[key] === undefined) continue;
    const flag = getLongFlag(option);
    terms.add(flag);
    for (const value of [options[key]].flat(2)) {
      if (typeof value === "string") terms.add(`${flag} ${value}`);
    }
  }
  return terms;
}

/** Throws for the first row of `OPTION_CONFLICTS` that applies. `mapPath` is the MAP argument, if one was given. */
export function validateOptionConflicts(
  command: CommandSpec,
  options: OptionValues,
  mapPath: string | undefined,
): void {
  const activeTerms = listActiveTerms(command, options, mapPath);
  const findActiveTerm = (terms: string): string | undefined => terms.split("|").find((term) => activeTerms.has(term));
  function isSatisfied(condition: string): boolean {
    if (condition.startsWith("no ")) return findActiveTerm(condition.slice("no ".length)) === undefined;
    return findActiveTerm(condition) !== undefined;
  }
  const conflict = OPTION_CONFLICTS.find((row) => row.slice(0, -1).every(isSatisfied));
  if (!conflict) return;

  const matchedTerms = conflict.slice(0, -1).map(findActiveTerm);
  // The remedy for a conflict is of no use if the command rejects one of the options anyway.
  const unsupportedTerm = matchedTerms.find((term) => term && command.rejectsOption?.(term));
  if (unsupportedTerm) throw new GridSearchError(formatUnsupportedOption(command.name, unsupportedTerm));
  const message = conflict[conflict.length - 1];
  throw new GridSearchError(message.replace(/\$(\d)/g, (_, number) => matchedTerms[number - 1] as string));
}
