import { COMPASS_MOVES } from "../../graph/moves.ts";
import type { Offset } from "../../graph/offset.ts";
import { MAX_COST } from "../../grid/grid.ts";
import type { Position } from "../../grid/position.ts";
import type { ValueSelector } from "../../grid/value-selector.ts";
import { parseValueSelector } from "../../input/classify/selectors.ts";
import { parseMoves } from "../../input/parse-moves.ts";
import { parseValue } from "../../input/text/values.ts";
import type { EndpointSelector } from "../../problem/endpoint-selection.ts";
import type { Rectangle } from "../../problem/rectangles.ts";
import { GridSearchError, quoteValue } from "../../util/errors.ts";

/** Converts the text of an option to its value. */
export interface OptionParser<T> {
  /** Describes the valid values, after "expected" in an error message. */
  readonly expected: string;
  /** Returns undefined if `text` is invalid. */
  parse(text: string): T | undefined;
}

/** Returns the value of `text`, or throws an error that names `flag`. */
export function parseOptionValue<T>(flag: string, parser: OptionParser<T>, text: string): T {
  const value = parser.parse(text);
  if (value === undefined) throw new GridSearchError(`${flag} ${quoteValue(text)}: expected ${parser.expected}`);
  return value;
}

/** Returns a parser of numbers from `min` to `max` inclusive, whose text must match `pattern`. */
function createNumberParser(min: number, max: number, expected: string, pattern = /^[\d.]/): OptionParser<number> {
  return {
    expected,
    parse(text) {
      if (!pattern.test(text)) return undefined;
      const value = parseValue(text);
      return typeof value === "number" && value >= min && value <= max ? value : undefined;
    },
  };
}

function createIntegerParser(min: number, max?: number): OptionParser<number> {
  const expected = max === undefined ? `an integer of at least ${min}` : `an integer from ${min} to ${max}`;
  return createNumberParser(min, max ?? Number.MAX_SAFE_INTEGER, expected, /^\d+$/);
}

export const POSITIVE_INTEGER_PARSER = createIntegerParser(1);
export const NON_NEGATIVE_INTEGER_PARSER = createIntegerParser(0);
export const RUN_COUNT_PARSER = createIntegerParser(1, 1e6);
export const SEED_PARSER = createIntegerParser(0, 2 ** 32 - 1);
export const NON_NEGATIVE_NUMBER_PARSER = createNumberParser(0, MAX_COST, "a number from 0 to 1e15");
export const FRACTION_PARSER = createNumberParser(0, 1, "a number from 0 to 1, such as 0.3");
export const FILE_PARSER: OptionParser<string> = { expected: "a file name", parse: (text) => text || undefined };

export function createChoiceParser<T extends string>(choices: readonly T[]): OptionParser<T> {
  return { expected: `one of ${choices.join(", ")}`, parse: (text) => choices.find((choice) => choice === text) };
}

/** Returns a parser of comma-separated items. A lone comma is one item. */
export function createListParser<T>(itemParser: OptionParser<T>): OptionParser<T[]> {
  return {
    expected: `${itemParser.expected}, or a comma-separated list of these`,
    parse(text) {
      const parts = text === "," ? [text] : text.split(",");
      const items = parts.map((part) => itemParser.parse(part.trim() || part));
      return items.includes(undefined) ? undefined : (items as T[]);
    },
  };
}

export const NAME_PARSER: OptionParser<string> = { expected: "a name", parse: (text) => text };

export const VALUE_SELECTOR_PARSER: OptionParser<ValueSelector> = {
  expected: "a cell value or a range such as 1..9 or a..z",
  parse: parseValueSelector,
};

/** Parses two numbers separated by a comma or spaces, optionally in parentheses or brackets. */
function parseCoordinatePair(text: string): Position | undefined {
  const match = /^\s*[([]?(-?\d*\.?\d+)(?:\s*,\s*|\s+)(-?\d*\.?\d+)[)\]]?\s*$/.exec(text);
  return match ? { row: Number(match[1]), col: Number(match[2]) } : undefined;
}

/** A single cell is parsed as a rectangle whose two corners are the same object. */
export const RECTANGLE_PARSER: OptionParser<Rectangle> = {
  expected: "ROW,COL or ROW,COL:ROW,COL, such as 1,1:2,3",
  parse(text) {
    const [first, ...rest] = text.split(":").map(parseCoordinatePair);
    const last = rest.length === 0 ? first : rest[0];
    return first && last && rest.length < 2 ? [first, last] : undefined;
  },
};

export const ENDPOINT_PARSER: OptionParser<EndpointSelector> = {
  expected:
    "ROW,COL, such as 3,4; a rectangle R,C:R,C; edge; or a cell value or a range such as 1..9; repeat the option for several",
  parse(text) {
    if (text === "edge") return { edge: true };
    const corners = RECTANGLE_PARSER.parse(text);
    if (corners) return { corners };
    const value = text.includes(",") && text !== "," ? undefined : parseValueSelector(text);
    return value === undefined ? undefined : { value };
  },
};

export const VALUE_COST_PARSER: OptionParser<[ValueSelector, number]> = {
  expected: "V=N, such as ~=5 or 1..9=2, with N from 0 to 1e15",
  parse(text) {
    const separatorIndex = text.lastIndexOf("=");
    if (separatorIndex <= 0) return undefined;
    const selector = parseValueSelector(text.slice(0, separatorIndex));
    const cost = NON_NEGATIVE_NUMBER_PARSER.parse(text.slice(separatorIndex + 1));
    return selector === undefined || cost === undefined ? undefined : [selector, cost];
  },
};

export const MOVES_PARSER: OptionParser<Offset[]> = {
  expected: "king, knight, or up to 8 distinct comma-separated moves, such as D,R or 2:1,-1:2",
  parse: parseMoves,
};

export const MOVE_ORDER_PARSER: OptionParser<string[]> = {
  expected:
    "each of D, R, U and L once, such as RDLU; or all eight moves, comma-separated, such as U,UR,R,DR,D,DL,L,UL",
  parse(text) {
    const moves = parseMoves(text) ?? [];
    const requiredMoves = COMPASS_MOVES.slice(0, moves.length > 4 ? 8 : 4);
    const names = moves.flatMap((move) => requiredMoves.find((other) => other === move)?.name ?? []);
    return names.length === requiredMoves.length && names.length === moves.length ? names : undefined;
  },
};

export const RANGE_PARSER: OptionParser<[number, number]> = {
  expected: "MIN:MAX with MIN <= MAX, such as -1:1, or :1 for no lower limit",
  parse(text) {
    const [minText, maxText, ...rest] = text.split(":").map((bound) => bound.trim());
    const range: [number, number] = [minText ? Number(minText) : -Infinity, maxText ? Number(maxText) : Infinity];
    return maxText !== undefined && rest.length === 0 && range[0] <= range[1] ? range : undefined;
  },
};

export const RUN_LENGTH_PARSER: OptionParser<[number, number]> = {
  expected: "MIN:MAX as integers with MIN <= MAX, such as 4:10, :3 or 2:",
  parse: (text) => (/^\d*:(0*[1-9]\d*)?$/.test(text) ? RANGE_PARSER.parse(text) : undefined),
};

/** Accepts only text that needs no quoting or escaping in a space-separated matrix, in CSV or in a terminal. */
export const UNREACHED_TEXT_PARSER: OptionParser<string> = {
  expected: "a number, a short word or one symbol, such as -1, inf or '#'",
  parse: (text) =>
    /^(-?\d{1,20}(\.\d{1,20})?(e\+?\d{1,3})?|-?[a-z]{1,16}|(?![",])[\p{L}\p{P}\p{S}])$/iu.test(text) ? text : undefined,
};
