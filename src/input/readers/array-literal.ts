import { getCol, getRow } from "../../grid/grid.ts";
import { quoteValue } from "../../util/errors.ts";
import { type ParsedRaster, RasterBuilder } from "../parsed-raster.ts";
import {
  isLiteralGroup,
  type LiteralGroup,
  type LiteralItem,
  type LiteralParser,
  type Token,
} from "../text/literal-parser.ts";
import { countCodePoints, isOneCharacter } from "../text/values.ts";

/** Functions that return their one argument with the same values. Any unlisted function might transform the grid. */
const WRAPPER_FUNCTION =
  /^((np|numpy|torch|tf|jnp|pd)\.)?(array|asarray|matrix|mat|tensor|constant|DataFrame|u?int\d+|float\d*|bool_?|str_)$|^(list|tuple|print|Object\.freeze)$/;
/** Functions that return a list of their arguments. The empty name is a plain list. */
const LIST_CONSTRUCTOR = /^(|c|listOf|(int|char|double)?[aA]rrayOf|List\.of|Arrays\.asList)$/;

/** Returns `item` without enclosing wrapper calls, which may have `dtype` and `shape` arguments. */
export function unwrapItem(item: LiteralItem): LiteralItem {
  const isWrapper =
    isLiteralGroup(item) &&
    WRAPPER_FUNCTION.test(item.functionName) &&
    item.items.length === 1 &&
    [...item.keys.keys()].every((key) => /^(dtype|shape)$/.test(key));
  return isWrapper ? unwrapItem(item.items[0]) : item;
}

/** A row of the grid: consecutive items of `group` from `startIndex`, or the characters of the string at `startIndex`. */
interface ArrayRow {
  readonly group: LiteralGroup;
  readonly startIndex: number;
  readonly cells: readonly LiteralItem[] | string;
}

/**
 * Reads `literal` as a list of rows. A row is a list, a string, or a line as in MATLAB.
 * A flat list is one row if `allowsFlatList` is set, and otherwise an error.
 */
export function readArrayLiteral(parser: LiteralParser, literal: LiteralGroup, allowsFlatList: boolean): ParsedRaster {
  const list = unwrapScalarOrList(parser, literal);
  if (!isLiteralGroup(list)) parser.throwError("expected a list of rows", literal.start);
  const rows = splitRows(parser, list, allowsFlatList);
  if (rows.every(isSeparatedString)) {
    parser.throwError(
      "every second character of these rows is a separator; remove those, or make each cell an item",
      list.start,
    );
  }

  function findCellToken(row: number, col: number): Token {
    const { group, startIndex, cells } = rows[row];
    const itemIndex = typeof cells === "string" ? startIndex : startIndex + col;
    return parser.findToken(group, itemIndex) ?? { start: group.start, text: "" };
  }

  const size = { rows: rows.length, cols: countCells(rows[0]) };
  const raggedIndex = rows.findIndex((row) => countCells(row) !== size.cols);
  if (raggedIndex >= 0) {
    parser.throwError(
      `row ${raggedIndex} has ${countCells(rows[raggedIndex])} cells, but row 0 has ${size.cols}; make them equal`,
      findCellToken(raggedIndex, 0).start,
    );
  }
  const builder = new RasterBuilder(size.rows * size.cols);
  for (const { cells } of rows) {
    if (typeof cells === "string") builder.addCharacters(cells);
    else addItems(parser, cells, builder);
  }
  const getToken = (cell: number): Token => findCellToken(getRow(size, cell), getCol(size, cell));
  return {
    ...builder.build(size, (cell) => parser.formatLocation(getToken(cell).start)),
    getCellText: (cell) => getToken(cell).text,
    borderOpenings: "border",
  };
}

/** Returns `unwrapItem(item)`. Throws if the result is an object, or a call that is not a list constructor. */
function unwrapScalarOrList(parser: LiteralParser, item: LiteralItem): LiteralItem {
  const inner = unwrapItem(item);
  if (!isLiteralGroup(inner) || (LIST_CONSTRUCTOR.test(inner.functionName) && inner.keys.size === 0)) return inner;
  const message = inner.functionName
    ? `${quoteValue(inner.functionName)} may change the grid; replace the call with its result`
    : "a row or a cell cannot have keys; write the grid as lists, such as [[0, 1], [0, 0]]";
  return parser.throwError(message, inner.start - inner.functionName.length - 1);
}

/** Returns the rows of `list`: its items if they are lists or row strings, and otherwise its lines. */
function splitRows(parser: LiteralParser, list: LiteralGroup, allowsFlatList: boolean): ArrayRow[] {
  const { items, rowBreaks } = list;
  const lineStarts = [0, ...rowBreaks.filter((index) => index < items.length)];
  const isSingleLine = lineStarts.length === 1;
  const firstItem = unwrapScalarOrList(parser, items[0]);
  const hasRowStrings = typeof firstItem === "string" && (isSingleLine || !isOneCharacter(firstItem));
  if (isLiteralGroup(firstItem) || hasRowStrings) return convertItemsToRows(parser, list);
  if (isSingleLine && !allowsFlatList) {
    parser.throwError(
      "this is a flat list; put each row in brackets of its own, as in [[0, 1], [0, 0]]",
      list.start - 1,
    );
  }
  return lineStarts.map((startIndex, row) => ({
    group: list,
    startIndex,
    cells: items.slice(startIndex, lineStarts[row + 1]),
  }));
}

/** Returns one row for each item of `list`. Throws unless all items have the same type. */
function convertItemsToRows(parser: LiteralParser, list: LiteralGroup): ArrayRow[] {
  const items = list.items.map((item) => unwrapScalarOrList(parser, item));
  return items.map((item, index): ArrayRow => {
    if (typeof item !== typeof items[0]) {
      parser.throwError(`expected rows that are all lists or all strings, and row ${index} differs`, list.start);
    }
    if (!isLiteralGroup(item)) return { group: list, startIndex: index, cells: item as string };
    const [firstCell] = item.items;
    const isWrappedString = item.items.length === 1 && typeof firstCell === "string";
    return { group: item, startIndex: 0, cells: isWrappedString ? firstCell : item.items };
  });
}

/** Returns whether a row is a string such as "0,1,0". The length limit bounds the pattern's backtracking stack. */
function isSeparatedString({ cells }: ArrayRow): boolean {
  return typeof cells === "string" && cells.length < 1e4 && /^[^\s,]([ ,][^\s,])+$/.test(cells);
}

function countCells({ cells }: ArrayRow): number {
  return typeof cells === "string" ? countCodePoints(cells) : cells.length;
}

/** Appends each of `items` to `builder` as a cell. Throws if an item is a list. */
function addItems(parser: LiteralParser, items: readonly LiteralItem[], builder: RasterBuilder): void {
  for (const item of items) {
    const value = isLiteralGroup(item) ? unwrapScalarOrList(parser, item) : item;
    if (isLiteralGroup(value)) {
      parser.throwError("brackets nest too deeply: a grid is a list of rows of cells", value.start - 1);
    }
    if (typeof value === "string") builder.addText(value);
    else builder.addValue(value);
  }
}
