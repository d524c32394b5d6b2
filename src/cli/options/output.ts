import {
  createChoiceParser,
  createListParser,
  FILE_PARSER,
  NON_NEGATIVE_INTEGER_PARSER,
  POSITIVE_INTEGER_PARSER,
} from "./parsers.ts";
import type { ParsedOptions } from "./spec.ts";

const LAYER_NAMES = ["map", "path", "visited", "numbers", "parents", "estimates"] as const;

export const FILE_OPTIONS = {
  output: {
    flags: "-o, --output <FILE>",
    help: "write to FILE instead of stdout",
    parser: FILE_PARSER,
    isCommon: true,
  },
} as const;

export const RENDER_OPTIONS = {
  ...FILE_OPTIONS,
  draw: {
    flags: "--draw <LIST>",
    help: "layers to draw:",
    defaultText: "depends on the output format",
    parser: createListParser(createChoiceParser(LAYER_NAMES)),
    isRepeatable: true,
    choices: LAYER_NAMES,
  },
  step: {
    flags: "--step <N>",
    help: "draw the state of the search after step N of its trace",
    defaultText: "the last step",
    parser: NON_NEGATIVE_INTEGER_PARSER,
  },
  scale: {
    flags: "--scale <N>",
    help: "pixels per cell in an image file",
    defaultText: "fitted to the map",
    parser: POSITIVE_INTEGER_PARSER,
  },
  animate: { flags: "--animate", help: "animate the search in the terminal", isCommon: true },
  color: { flags: "--color", help: "always use color", defaultText: "only in a terminal" },
  noColor: { flags: "--no-color", help: "never use color; same as setting NO_COLOR" },
} as const;

export type ParsedRenderOptions = ParsedOptions<typeof RENDER_OPTIONS>;
