// The options that set the movement rules, and the groups of all options that define a search problem.

import { CORNER_POLICIES } from "../../graph/movement-rules.ts";
import { COMPASS_MOVES } from "../../graph/moves.ts";
import { parseMove } from "../../input/parse-moves.ts";
import { ENDPOINT_OPTIONS, MAP_OPTIONS, type MapOptions, type ParsedEndpointOptions, SIZE_OPTIONS } from "./map.ts";
import {
  createListParser,
  ENDPOINT_PARSER,
  MOVE_ORDER_PARSER,
  MOVES_PARSER,
  NON_NEGATIVE_INTEGER_PARSER,
  NON_NEGATIVE_NUMBER_PARSER,
  POSITIVE_INTEGER_PARSER,
  RANGE_PARSER,
  RUN_LENGTH_PARSER,
  VALUE_SELECTOR_PARSER,
} from "./parsers.ts";
import { createChoiceOption, type ParsedOptions } from "./spec.ts";

/** The options that determine which cells are adjacent. */
export const ADJACENCY_OPTIONS = {
  diagonal: { flags: "--diagonal", help: "allow diagonal moves, at sqrt(2) times the cost", isCommon: true },
  corners: createChoiceOption(
    "--corners <rule>",
    "allow diagonal moves, and select whether they may pass 0, 1 or 2 walls",
    CORNER_POLICIES,
    "avoid",
  ),
  moves: {
    flags: "--moves <LIST>",
    help: "allowed moves: names (D,R), offsets (2:1,-1:2), king or knight",
    defaultText: "D,R,U,L",
    parser: MOVES_PARSER,
    choices: ["king", "knight", ...COMPASS_MOVES.map(({ name }) => name)],
  },
  wrap: { flags: "--wrap", help: "connect opposite borders of the grid" },
  climb: {
    flags: "--climb <MIN:MAX>",
    help: "read values as heights, and limit the height change of a move to this range",
    parser: RANGE_PARSER,
  },
  agentSize: {
    flags: "--agent-size <N>",
    help: "the agent is a square of N x N cells",
    defaultText: "1",
    parser: POSITIVE_INTEGER_PARSER,
  },
  radius: {
    flags: "--radius <R>",
    help: "the agent is a disc: its cell must be more than R from every wall, measured between cell centers",
    defaultText: "0",
    parser: NON_NEGATIVE_NUMBER_PARSER,
  },
} as const;

export const MOVE_OPTIONS = {
  ...ADJACENCY_OPTIONS,
  oneWay: { flags: "--one-way", help: "cells with ^ v < > can be exited only in the direction of the arrow" },
  order: {
    flags: "--order <DRUL>",
    help: "order in which neighbors are generated",
    defaultText: "DRUL",
    parser: MOVE_ORDER_PARSER,
    choices: ["DRUL", "RDLU", "URDL", "UDLR"],
  },
  stepCost: createChoiceOption(
    "--step-cost <rule>",
    "cost of a move, either the cost of the cell entered or the mean of both cells",
    ["enter", "mean"],
    "enter",
  ),
  turnCost: {
    flags: "--turn-cost <N>",
    help: "cost of a 90-degree turn",
    defaultText: "0",
    parser: NON_NEGATIVE_NUMBER_PARSER,
  },
  facing: {
    flags: "--facing <direction>",
    help: "initial direction, so that the first turn has a cost:",
    defaultText: "none",
    parser: { expected: "a direction, such as down, right, up, left or NE", parse: parseMove },
    choices: ["down", "right", "up", "left"],
  },
  within: {
    flags: "--within <N>",
    help: "maximum distance from the start: moves for bfs, cost for dijkstra and astar",
    defaultText: "unlimited",
    parser: NON_NEGATIVE_NUMBER_PARSER,
  },
} as const;

export const STATE_HEADING = "State-space search";
export const STATE_OPTIONS = {
  breaks: {
    flags: "--breaks <N>",
    help: "number of walls that the agent may enter, at a cost of 1 each",
    defaultText: "0",
    parser: NON_NEGATIVE_INTEGER_PARSER,
  },
  straight: {
    flags: "--straight <MIN:MAX>",
    help: "minimum and maximum number of consecutive moves in one direction; forbids reversing",
    parser: RUN_LENGTH_PARSER,
  },
  slide: { flags: "--slide", help: "the agent continues in one direction until it is blocked" },
  visit: {
    flags: "--visit <R,C|V>",
    help: "cells that the path must visit, in any order",
    parser: ENDPOINT_PARSER,
    isRepeatable: true,
  },
  keys: { flags: "--keys", help: "read lowercase letters as keys, and their uppercase forms as doors" },
  portals: {
    flags: "--portals <V,V>",
    help: "portal values: one move connects any two cells with the same value V",
    parser: createListParser(VALUE_SELECTOR_PARSER),
    isRepeatable: true,
  },
} as const;

const SEARCH_BEHAVIOR_OPTIONS = {
  nearest: { flags: "--nearest", help: "if there is no path, go to the reachable cell nearest to the target" },
  revisitStart: { flags: "--revisit-start", help: "do not mark the start as visited, so that dfs can enter it again" },
} as const;

export type GraphOptions = MapOptions & ParsedOptions<typeof MOVE_OPTIONS & typeof STATE_OPTIONS>;
export type ProblemOptions = GraphOptions & ParsedEndpointOptions & ParsedOptions<typeof SEARCH_BEHAVIOR_OPTIONS>;

/** The options that define a search problem, by their heading in the help. */
export const PROBLEM_OPTION_GROUPS = {
  Grid: { ...SIZE_OPTIONS, ...MAP_OPTIONS },
  "Start and target": { ...ENDPOINT_OPTIONS, ...SEARCH_BEHAVIOR_OPTIONS },
  Moves: MOVE_OPTIONS,
  [STATE_HEADING]: STATE_OPTIONS,
};
