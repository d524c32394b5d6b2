// The options that select a map, classify its cells, and set the endpoints.

import { FORMAT_NAMES } from "../../input/map-file.ts";
import {
  createListParser,
  ENDPOINT_PARSER,
  NAME_PARSER,
  NON_NEGATIVE_INTEGER_PARSER,
  POSITIVE_INTEGER_PARSER,
  RECTANGLE_PARSER,
  VALUE_COST_PARSER,
  VALUE_SELECTOR_PARSER,
} from "./parsers.ts";
import { createChoiceOption, type ParsedOptions } from "./spec.ts";

export const SIZE_OPTIONS = {
  rows: {
    flags: "--rows <N>",
    help: "row count of an empty grid, instead of a map",
    parser: POSITIVE_INTEGER_PARSER,
    isCommon: true,
  },
  cols: {
    flags: "--cols <N>",
    help: "column count of the empty grid",
    parser: POSITIVE_INTEGER_PARSER,
    isCommon: true,
  },
} as const;

export const MAP_OPTIONS = {
  block: {
    flags: "--block <R,C[:R,C]>",
    help: "add a wall, or a rectangle of walls",
    parser: RECTANGLE_PARSER,
    isCommon: true,
    isRepeatable: true,
  },
  walls: {
    flags: "--walls <V,V>",
    help: "values or ranges (1..9) that are walls, in addition to #; all others are open",
    isCommon: true,
    parser: createListParser(VALUE_SELECTOR_PARSER),
    isRepeatable: true,
  },
  open: {
    flags: "--open <V,V>",
    help: "values or ranges that are open, in addition to the endpoints; all others are walls",
    parser: createListParser(VALUE_SELECTOR_PARSER),
    isRepeatable: true,
  },
  weights: { flags: "--weights", help: "read numbers as the cost of entering a cell; inf is a wall", isCommon: true },
  cost: {
    flags: "--cost <V=N>",
    help: "set the cost of entering cells with value V to N",
    defaultText: "1",
    parser: VALUE_COST_PARSER,
    isRepeatable: true,
  },
  minWallWidth: {
    flags: "--min-wall-width <N>",
    help: "in an image, treat strokes narrower than N pixels as open",
    parser: POSITIVE_INTEGER_PARSER,
  },
  skip: {
    flags: "--skip <N>",
    help: "skip the first N lines of the map",
    defaultText: "0",
    parser: NON_NEGATIVE_INTEGER_PARSER,
  },
  layer: {
    flags: "--layer <NAME>",
    help: "layer of a Tiled map, or key of an object, to read",
    parser: NAME_PARSER,
    isRepeatable: true,
  },
  inputFormat: createChoiceOption("--input-format <name>", "input format", FORMAT_NAMES, "detected"),
} as const;

export const ENDPOINT_OPTIONS = {
  from: {
    flags: "--from <R,C|V>",
    help: "start: a cell, a rectangle R,C:R,C, edge, or every cell with value V",
    defaultText: "S, else 0,0",
    parser: ENDPOINT_PARSER,
    isCommon: true,
    isRepeatable: true,
  },
  to: {
    flags: "--to <R,C|V>",
    help: "target, in the same forms as --from; -1,-1 is the bottom right",
    defaultText: "E, else -1,-1",
    parser: ENDPOINT_PARSER,
    isCommon: true,
    isRepeatable: true,
  },
  flood: { flags: "--flood", help: "ignore a marked target, and search every reachable cell" },
  world: {
    flags: "--world",
    help: "on a ROS, ESRI or GeoTIFF map, read positions as X,Y and lengths in map units",
  },
} as const;

export type MapOptions = ParsedOptions<typeof SIZE_OPTIONS & typeof MAP_OPTIONS>;
export type ParsedEndpointOptions = ParsedOptions<typeof ENDPOINT_OPTIONS>;
