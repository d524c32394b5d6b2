import { COMPASS_MOVES, isValidMoveList } from "../graph/moves.ts";
import type { Offset } from "../graph/offset.ts";

const LETTER_BY_WORD: Record<string, string> = {
  DOWN: "D",
  RIGHT: "R",
  UP: "U",
  LEFT: "L",
  SOUTH: "D",
  EAST: "R",
  NORTH: "U",
  WEST: "L",
};
const LETTER_ALIASES: Record<string, string> = { S: "D", E: "R", N: "U", W: "L", V: "D", ">": "R", "^": "U", "<": "L" };

/** The eight knight moves, counterclockwise from down and right, like `COMPASS_MOVES`. */
const KNIGHT_OFFSETS = "2:1,1:2,-1:2,-2:1,-2:-1,-1:-2,1:-2,2:-1";

/**
 * Parses one move: an orthogonal direction (`D`, `down`, `S`, `south`, `v`), a diagonal (`DR`, `south-east`), or a
 * nonzero offset (`2:1`). Returns undefined if `text` is invalid.
 */
export function parseMove(text: string): Offset | undefined {
  const offsetMatch = /^([+-]?\d{1,9}):([+-]?\d{1,9})$/.exec(text);
  if (offsetMatch) {
    // `|| 0` converts -0 to 0.
    const down = Number(offsetMatch[1]) || 0;
    const right = Number(offsetMatch[2]) || 0;
    return down === 0 && right === 0 ? undefined : { down, right };
  }
  const letters = text
    .toUpperCase()
    .replace(/DOWN|RIGHT|UP|LEFT|SOUTH|EAST|NORTH|WEST/g, (word) => LETTER_BY_WORD[word])
    .replace(/^(.)[-_](.)$/, "$1$2")
    .replace(/./g, (letter) => LETTER_ALIASES[letter] ?? letter);
  const swappedLetters = letters[1] + letters.slice(0, 1) + letters.slice(2);
  return COMPASS_MOVES.find(({ name }) => name === letters || name === swappedLetters);
}

/**
 * Parses `king`, `knight`, or a list of distinct moves separated by commas or spaces. Three or four single-letter moves
 * need no separator. Returns undefined if `text` is invalid.
 */
export function parseMoves(text: string): Offset[] | undefined {
  if (/^king$/i.test(text)) return [...COMPASS_MOVES];
  const list = /^knight$/i.test(text) ? KNIGHT_OFFSETS : text.trim();
  // `RD` is ambiguous: two moves, or one diagonal.
  if (/^[rl][du]$/i.test(list)) return undefined;
  const isLetterSequence = /^[a-z^<>]{3,4}$/i.test(list) && !parseMove(list);
  const moves = list.split(isLetterSequence ? "" : /\s*,\s*|\s+/).map(parseMove);
  return isValidMoveList(moves) ? moves : undefined;
}
