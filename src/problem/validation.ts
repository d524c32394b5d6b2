// Validation of the rules and the search settings. A value of any type may arrive from an untyped caller.

import type { GridGraph } from "../graph/grid-graph.ts";
import { CORNER_POLICIES } from "../graph/movement-rules.ts";
import { COMPASS_MOVES, isValidMoveList, isValidOffset, MAX_MOVES } from "../graph/moves.ts";
import { MAX_COST } from "../grid/grid.ts";
import { GridSearchError } from "../util/errors.ts";
import type { ProblemSettings, RuleOptions } from "./settings.ts";

/** No option of the first list may be combined with an option of the second. */
type OptionConflict<Option> = readonly [readonly Option[], readonly Option[]];

/** The rules that add state to the agent and have no defined meaning together. */
export const STATE_RULE_CONFLICTS: readonly OptionConflict<keyof RuleOptions>[] = [
  [["straight"], ["slide", "portals"]],
  [["slide"], ["portals", "breaks"]],
  [["portals"], ["turnCost"]],
  [["breaks"], ["agentSize", "radius"]],
  [["keys"], ["climb", "agentSize", "radius"]],
];

const RULE_CONFLICTS: readonly OptionConflict<keyof RuleOptions>[] = [
  [["moves"], ["diagonal", "corners", "order"]],
  [["agentSize"], ["radius"]],
  ...STATE_RULE_CONFLICTS,
];

const SETTING_CONFLICTS: readonly OptionConflict<keyof ProblemSettings>[] = [
  [["flood"], ["to", "visit"]],
  [["visit", "straight", "slide"], ["nearest"]],
];

/** The valid values of an option. */
interface ValueDomain {
  /** A noun phrase for the error message. */
  readonly expected: string;
  isValid(value: unknown): boolean;
}

const BOOLEAN: ValueDomain = { expected: "true or false", isValid: (value) => typeof value === "boolean" };

const NON_NEGATIVE_NUMBER: ValueDomain = {
  expected: "a number from 0 to 1e15",
  isValid: (value) => typeof value === "number" && value >= 0 && value <= MAX_COST,
};

const NON_EMPTY_ARRAY: ValueDomain = {
  expected: "a non-empty array",
  isValid: (value) => Array.isArray(value) && value.length > 0,
};

const RULE_DOMAINS: Record<keyof RuleOptions, ValueDomain> = {
  moves: {
    expected: `1 to ${MAX_MOVES} distinct, non-zero integer offsets`,
    isValid: (value) => Array.isArray(value) && isValidMoveList(value),
  },
  diagonal: BOOLEAN,
  order: { expected: "distinct names of compass moves, such as D or UR", isValid: isMoveOrder },
  corners: createEnumDomain(CORNER_POLICIES),
  wrap: BOOLEAN,
  agentSize: createIntegerDomain(1),
  radius: NON_NEGATIVE_NUMBER,
  climb: { expected: "a range [min, max] with min <= max", isValid: isNumberRange },
  oneWay: BOOLEAN,
  same: BOOLEAN,
  stepCost: createEnumDomain(["enter", "mean"]),
  turnCost: NON_NEGATIVE_NUMBER,
  facing: { expected: "a non-zero integer offset", isValid: isValidOffset },
  breaks: createIntegerDomain(0),
  straight: { expected: "a range [min, max] of move counts with min <= max and max >= 1", isValid: isMoveCountRange },
  slide: BOOLEAN,
  keys: BOOLEAN,
  visit: NON_EMPTY_ARRAY,
  portals: NON_EMPTY_ARRAY,
};

const SETTING_DOMAINS = {
  from: NON_EMPTY_ARRAY,
  to: NON_EMPTY_ARRAY,
  flood: BOOLEAN,
  nearest: BOOLEAN,
  revisitStart: BOOLEAN,
  within: {
    expected: `${NON_NEGATIVE_NUMBER.expected}, or Infinity`,
    isValid: (value) => value === Infinity || NON_NEGATIVE_NUMBER.isValid(value),
  },
} satisfies Partial<Record<keyof ProblemSettings, ValueDomain>>;

/** Throws if a rule is out of range, conflicts with another rule, or lacks a rule that it requires. */
export function validateRules(options: RuleOptions): void {
  validateValues(options, RULE_DOMAINS);
  validateCombinations(options, RULE_CONFLICTS);
  if (options.facing && options.turnCost === undefined) {
    throw new GridSearchError({ code: "MISSING_OPTION", option: "facing", requiredOption: "turnCost" });
  }
  const ordersDiagonalMove = COMPASS_MOVES.some(({ name, length }) => length > 1 && options.order?.includes(name));
  if (ordersDiagonalMove && !options.diagonal && options.corners === undefined) {
    throw new GridSearchError({ code: "MISSING_OPTION", option: "order", requiredOption: "diagonal" });
  }
}

/** Throws if a setting other than a rule is out of range, or conflicts with another setting or a rule. */
export function validateSearchSettings(settings: ProblemSettings): void {
  validateValues(settings, SETTING_DOMAINS);
  validateCombinations(settings, SETTING_CONFLICTS);
}

/** Throws if the grid has walls between cells, and a rule needs walls that are cells. */
export function validateThinWalls({ grid, rules, footprint }: GridGraph): void {
  if (!grid.thinWalls) return;
  if (footprint) {
    const option = footprint.isRound ? "radius" : "agentSize";
    throw new GridSearchError({ code: "UNSUPPORTED_WITH_THIN_WALLS", option });
  }
  if (rules.breaks > 0) throw new GridSearchError({ code: "UNSUPPORTED_WITH_THIN_WALLS", option: "breaks" });
}

function validateValues<Option extends string>(
  options: Partial<Record<NoInfer<Option>, unknown>>,
  domains: Record<Option, ValueDomain>,
): void {
  for (const option of Object.keys(domains) as Option[]) {
    const value = options[option];
    const { expected, isValid } = domains[option];
    if (value !== undefined && !isValid(value)) {
      throw new GridSearchError({ code: "INVALID_OPTION", option, value, expected });
    }
  }
}

function validateCombinations<Option extends string>(
  options: Partial<Record<NoInfer<Option>, unknown>>,
  conflicts: readonly OptionConflict<Option>[],
): void {
  const isSet = (option: Option): boolean => options[option] !== undefined && options[option] !== false;
  for (const [firstOptions, secondOptions] of conflicts) {
    const option = firstOptions.find(isSet);
    const otherOption = secondOptions.find(isSet);
    if (option && otherOption) throw new GridSearchError({ code: "CONFLICTING_OPTIONS", option, otherOption });
  }
}

function createEnumDomain(choices: readonly unknown[]): ValueDomain {
  return { expected: `one of ${choices.join(", ")}`, isValid: (value) => choices.includes(value) };
}

function createIntegerDomain(min: number): ValueDomain {
  return {
    expected: `an integer of at least ${min}`,
    isValid: (value) => Number.isSafeInteger(value) && (value as number) >= min,
  };
}

function isMoveOrder(value: unknown): boolean {
  return Array.isArray(value) && COMPASS_MOVES.filter(({ name }) => value.includes(name)).length === value.length;
}

/** Either bound may be infinite. */
function isNumberRange(value: unknown): value is [number, number] {
  if (!Array.isArray(value) || value.length !== 2) return false;
  return value.every((bound) => typeof bound === "number") && value[0] <= value[1];
}

/** A minimum of -Infinity or a maximum of Infinity means no limit. */
function isMoveCountRange(value: unknown): boolean {
  if (!isNumberRange(value)) return false;
  const [min, max] = value;
  const isMinValid = min === -Infinity || (min >= 0 && Math.floor(min) === min);
  return isMinValid && max >= 1 && Math.floor(max) === max;
}
