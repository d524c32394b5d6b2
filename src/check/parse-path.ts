import type { Move } from "../graph/moves.ts";
import type { Offset } from "../graph/offset.ts";
import { parseMove } from "../input/parse-moves.ts";
import { GridSearchError, quoteValue } from "../util/errors.ts";

/** The usual ways in which a program states that no path exists. */
const NO_PATH_PATTERN = /^\W{0,99}(-1|no|none|null|nil|false|impossible|no path\b.{0,999}|not found|unreachable)\W*$/i;

/** An arrow between two items. */
const ARROW_PATTERN = /(?<!-)-+>|\u2192/g;

/** An arrow, a leading label such as `path =`, or a constructor name such as `Point` in `Point(1, 2)`. */
const COORDINATE_DECORATION_PATTERN = /(?<!-)-+>|\u2192|^\s*\w+\s*[=:]|(?<![\w.])[A-Za-z][\w.]*(?=\()/g;

/** Splits `text` at whitespace, commas, semicolons, quotes, brackets and the matches of `ignoredPattern`. */
function splitTokens(text: string, ignoredPattern: RegExp): string[] {
  return text.replace(ignoredPattern, " ").match(/[^\s,;'"()[\]{}]+/g) ?? [];
}

/**
 * Parses concatenated (`DDRU`) or separated moves. The token `DR` is one move if `moves` has diagonals, and otherwise
 * two. Returns null if `text` states that no path exists.
 */
export function parseDirections(text: string, moves: readonly Move[]): Offset[] | null {
  if (NO_PATH_PATTERN.test(text)) return null;
  const hasDiagonals = moves.some(({ down, right }) => down !== 0 && right !== 0);
  return splitTokens(text, ARROW_PATTERN).flatMap((token) => {
    const isTwoMoves = token.length === 2 && !hasDiagonals && !/^up$/i.test(token);
    const singleMove = isTwoMoves ? undefined : parseMove(token);
    const offsets = singleMove ? [singleMove] : [...token].map(parseMove);
    if (!offsets.includes(undefined)) return offsets as Offset[];
    throw new GridSearchError(
      `${quoteValue(token)} is not a move; expected directions such as DDRU, or give the answer's --format`,
    );
  });
}

/** Parses pairs of numbers, ignoring brackets and arrows. Returns null if `text` states that no path exists. */
export function parseCoordinatePairs(text: string): [number, number][] | null {
  if (NO_PATH_PATTERN.test(text)) return null;
  const tokens = splitTokens(text, COORDINATE_DECORATION_PATTERN);
  const invalidToken = tokens.find((token) => !Number.isFinite(Number(token)));
  if (invalidToken || tokens.length % 2 === 1) {
    const cause = invalidToken
      ? `${quoteValue(invalidToken)} is not a number`
      : `${tokens.length} numbers do not form pairs`;
    throw new GridSearchError(`${cause}; expected only cells such as 0,0, or give the answer's --format`);
  }
  return Array.from({ length: tokens.length / 2 }, (_, index) => [
    Number(tokens[2 * index]),
    Number(tokens[2 * index + 1]),
  ]);
}
