// Reads source code and JSON: an array, or an object whose top-level keys hold the grid and its endpoints.

import type { KeyedEndpoint } from "../../problem/grid-map.ts";
import { escapeUnprintable, GridSearchError, quoteValue } from "../../util/errors.ts";
import type { ParsedRaster } from "../parsed-raster.ts";
import type { TextFile } from "../text/lines.ts";
import { isLiteralGroup, type LiteralGroup, type LiteralItem, LiteralParser } from "../text/literal-parser.ts";
import { readArrayLiteral, unwrapItem } from "./array-literal.ts";
import { readRMatrix } from "./r-matrix.ts";

const COMMENTS = String.raw`(?:\s*(?:[#%]|\/\/|import |from )[^\n]*\n)*\s*`;
const FIRST_ITEM = String.raw`[[{("'\d-]|\.\d|[A-Za-z][\w.]*\s*[:(]|True|False|true|false|[iI]nf|NaN|None|null|\]|\S,|np\.|\/\*`;
const OPENING = String.raw`(?:new \w+\s*(?:\[\d*\]\s*)+|[A-Za-z][\w.]*\(\s*(?:(?:data\s*=\s*)?c)?)?[[{(]${COMMENTS}(?:${FIRST_ITEM})`;

/** Matches a list or an object, optionally after assignments. `[]` followed by more cells is a wall in a character grid. */
export const SOURCE_CODE_SIGNATURE = new RegExp(
  String.raw`^(?!\s*\[\]\s*[^\s;])${COMMENTS}(?:[A-Za-z_][^\n]{0,200}?(?:=|<-)\s*(?:[^\n=]*\n\s*[A-Za-z_][^\n=]*=\s*){0,9}?)?${OPENING}`,
);
export const LAYER_UNSUPPORTED_MESSAGE = "--layer is for a Tiled map or an object, and this is neither; omit it";

const GRID_KEY = /^(matrix|grid|map|maze)$/i;
const WALLS_KEY = /^(obstacle|wall|block|barrier)/i;
/** The key names of the start, then of the target. The `fallback` names apply only if no `primary` name is present. */
const ENDPOINT_KEYS = [
  { primary: "start|entrance|entry", fallback: "source|src|from|player|robot|agent|spawn" },
  { primary: "goal|end|target|exit|finish", fallback: "destination|dest|dst|to" },
];
const ROW_KEYS = "row|r|y";
const COLUMN_KEYS = "col|column|c|x";

const MAX_LISTED_KEYS = 6;

type KeyMap = LiteralGroup["keys"];

interface KeyValue {
  readonly key: string;
  readonly value: LiteralItem;
}

/** A top-level key whose value is a list. */
interface KeyedList {
  readonly key: string;
  readonly group: LiteralGroup;
  readonly firstItem: LiteralItem | undefined;
}

/** Reads the array in `file`, and any endpoints that the keys beside it specify. */
export function readSourceCode(file: TextFile): ParsedRaster {
  const parser = new LiteralParser(file);
  const root = parser.parse();
  const keys = getTopLevelKeys(root);
  if (file.layers && keys.size === 0) throw new GridSearchError(LAYER_UNSUPPORTED_MESSAGE);

  let gridGroup = root;
  if (keys.size > 0) gridGroup = selectGridGroup(keys, file.layers);
  else if (root.items.length === 1 && isLiteralGroup(root.items[0])) gridGroup = root.items[0];

  const raster = readRMatrix(gridGroup) ?? readArrayLiteral(parser, gridGroup, file.format !== null);
  const keyedEndpoints = ENDPOINT_KEYS.map(
    ({ primary, fallback }) => findKeyedEndpoint(keys, primary, true) ?? findKeyedEndpoint(keys, fallback, false),
  );
  return { ...raster, keyedEndpoints, omissions: file.omissions };
}

/** Returns the keys of the root group's only value if that is an object. Otherwise returns the root's assignments. */
export function getTopLevelKeys({ items, keys }: LiteralGroup): KeyMap {
  const values = [...items, ...[...keys.values()].map(({ value }) => value)];
  return values.length === 1 && isObject(values[0]) ? (values[0] as LiteralGroup).keys : keys;
}

function isObject(item: LiteralItem | undefined): boolean {
  return isLiteralGroup(item) && item.functionName === "" && item.keys.size > 0;
}

/**
 * Returns whether `items` are distinct names rather than rows: single letters, words of different lengths, or, if the
 * object also `hasRecords` (a list of objects, whose fields they may name), any lowercase words.
 */
function isNameList({ items }: LiteralGroup, hasRecords: boolean): boolean {
  const names = items.filter((item): item is string => typeof item === "string" && /^\p{L}[\p{L}\d_ -]*$/u.test(item));
  if (names.length === 0 || new Set(names).size < items.length) return false;
  if (hasRecords && names.every((name) => name === name.toLowerCase())) return true;
  return names[0].length === 1 || names.some(({ length }) => length !== names[0].length);
}

function listKeyedLists(keys: KeyMap): KeyedList[] {
  const lists: KeyedList[] = [];
  for (const [key, { value }] of keys) {
    const group = unwrapItem(value);
    if (isLiteralGroup(group) && !isObject(group)) lists.push({ key, group, firstItem: group.items[0] });
  }
  return lists;
}

/** Returns whether a list is a list of lists, or has several lines as in MATLAB. */
function isTwoDimensional({ group, firstItem }: KeyedList): boolean {
  return isLiteralGroup(firstItem) ? !isObject(firstItem) : group.rowBreaks[0] < group.items.length;
}

/** Returns the list that --layer names, or else the only list that could be the grid. Throws if the choice is ambiguous. */
function selectGridGroup(keys: KeyMap, layers: readonly string[] | undefined): LiteralGroup {
  if (layers && layers.length > 1) throw new GridSearchError("an object's grid is under one key; give --layer once");
  const lists = listKeyedLists(keys);
  const hasRecords = lists.some(({ firstItem }) => isObject(firstItem));
  const candidates = lists
    .filter((list) => keys.size === 1 || typeof list.firstItem === "string" || isTwoDimensional(list))
    .filter(({ key, group }) => layers || GRID_KEY.test(key) || !isNameList(group, hasRecords));
  if (candidates.length === 0) {
    throw new GridSearchError(
      'this object holds no list of rows at its top level; give the grid as one, such as {"grid": [[0, 1], [0, 0]]}',
    );
  }

  // The first tier that is not empty must have exactly one list.
  const tiers = layers
    ? [lists.filter(({ key }) => key === layers[0])]
    : [candidates.filter(({ key }) => GRID_KEY.test(key)), lists.filter(isTwoDimensional), candidates];
  const matches = tiers.find((tier) => tier.length > 0);
  if (matches?.length !== 1) {
    const quotedKeys = (matches ?? candidates).slice(0, MAX_LISTED_KEYS).map(({ key }) => quoteValue(key));
    throw new GridSearchError(`the grid may be under the key ${quotedKeys.join(" or ")}; choose with --layer KEY`);
  }
  if (!layers) validateDetectedGrid(matches[0], lists, keys.size);
  return matches[0].group;
}

/** Throws if the detected grid may be a list of positions, or if another of `lists` may specify additional walls. */
function validateDetectedGrid({ key, firstItem }: KeyedList, lists: readonly KeyedList[], keyCount: number): void {
  if (parseIndexPair(firstItem) && !GRID_KEY.test(key) && (keyCount > 1 || WALLS_KEY.test(key))) {
    throw new GridSearchError(
      `the key ${quoteValue(key)} may list positions: give those with --block, or name it with --layer if it is a grid`,
    );
  }
  const wallList = lists.find((list) => WALLS_KEY.test(list.key) && isLiteralGroup(list.firstItem) && list.key !== key);
  if (wallList) {
    throw new GridSearchError(
      `the key ${quoteValue(wallList.key)} may list walls that the grid lacks; add --layer ${escapeUnprintable(key)} to read the grid alone, and --block ROW,COL for each that it lacks`,
    );
  }
}

/** Returns `item` as a non-negative integer, which may be quoted, or NaN if it is not one. */
function parseIndex(item: LiteralItem | undefined): number {
  return /^\d+$/.test(String(item)) ? Number(item) : Number.NaN;
}

/** Returns the two indices in `item`, or undefined if it is not a list of exactly two indices. */
function parseIndexPair(item: LiteralItem | undefined): number[] | undefined {
  if (!isLiteralGroup(item) || item.functionName !== "" || item.items.length !== 2) return undefined;
  const pair = item.items.map(parseIndex);
  return pair.includes(Number.NaN) ? undefined : pair;
}

/** Returns the entries of `keys` whose entire key matches the regular expression `pattern`, ignoring case. */
function listMatchingEntries(keys: KeyMap, pattern: string): KeyValue[] {
  const keyPattern = new RegExp(`^(${pattern})$`, "i");
  return [...keys].filter(([key]) => keyPattern.test(key)).map(([key, { value }]) => ({ key, value }));
}

/**
 * Returns the endpoint under a key that matches `names`, a regular expression. Its coordinates are NaN if the value is
 * not a position. A key whose value is a single number counts only if `acceptsScalar` is set.
 */
function findKeyedEndpoint(keys: KeyMap, names: string, acceptsScalar: boolean): KeyedEndpoint | undefined {
  // One key per axis, such as `start_row` and `start_col`.
  const findAxisEntry = (axisKeys: string): KeyValue | undefined =>
    listMatchingEntries(keys, `(${names})_?(${axisKeys})`).find(({ value }) => parseIndex(value) >= 0);
  const rowEntry = findAxisEntry(ROW_KEYS);
  const colEntry = findAxisEntry(COLUMN_KEYS);
  if (rowEntry && colEntry) {
    return {
      key: rowEntry.key,
      first: parseIndex(rowEntry.value),
      second: parseIndex(colEntry.value),
      mayBeSwapped: false,
    };
  }

  const entry = listMatchingEntries(keys, `(${names})(_?(pos|position|point|cell|x|row))?s?`).find(
    ({ value }) => isLiteralGroup(value) || (acceptsScalar && /^\d/.test(`${value}`)),
  );
  if (!entry) return undefined;
  const { key, value } = entry;
  const pair = parseIndexPair(value);
  if (pair) return { key, first: pair[0], second: pair[1], mayBeSwapped: true };

  // An object, such as `{row: 0, col: 1}`.
  const parseAxis = (axisKeys: string): number =>
    isLiteralGroup(value) ? parseIndex(listMatchingEntries(value.keys, axisKeys)[0]?.value) : Number.NaN;
  return { key, first: parseAxis(ROW_KEYS), second: parseAxis(COLUMN_KEYS), mayBeSwapped: false };
}
