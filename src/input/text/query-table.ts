// Query files that a spreadsheet or a data frame library saved: a header row, quoted fields, integers written as 2.0.

import { GridSearchError, quoteValue } from "../../util/errors.ts";
import { AMBIGUOUS_THOUSANDS, parseTableRow, SEPARATOR_LINE } from "./field-tokenizer.ts";
import { isNumeral, parseValue } from "./values.ts";

/** In order of precedence: semicolons and tabs may separate numbers that have decimal commas. */
const SEPARATORS = [";", "\t", ",", " "];
const DEFAULT_COLUMNS = [0, 1, 2, 3];

const START_NAMES = "from|start|source|src|origin|s|f";
const TARGET_NAMES = "to|target|goal|end|destination|dest|dst|t|g|e|d";
const ROW_NAME = createNamePattern("row|r|y");
const COLUMN_NAME = createNamePattern("column|col|c|x");
const TARGET_NAME = new RegExp(`\\b(${TARGET_NAMES})(row|r|y|column|col|c|x)?\\b`);

/** Returns a pattern for a normalized column name that has one of `axisNames` as a word, or after an endpoint name. */
function createNamePattern(axisNames: string): RegExp {
  return new RegExp(`\\b(${START_NAMES}|${TARGET_NAMES})?(${axisNames})\\b`);
}

/** Returns the fields of `line`, without quotes or trailing empty fields. */
function splitFields(line: string, separator: string): string[] {
  return parseTableRow({ number: 0, raw: line, text: line }, separator).fields;
}

/** Returns `name` as lowercase words with spaces between: `startRow2` gives `start row 2`. */
function normalizeName(name: string): string {
  return name
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=\D)(?=\d)|_/g, " ")
    .toLowerCase()
    .trim();
}

/** Returns the indices of the `names` that match `axisPattern`, with the start's before the target's. */
function findAxisColumns(names: readonly string[], axisPattern: RegExp): number[] {
  const indices = [...names.keys()].filter((index) => axisPattern.test(names[index]));
  const isTarget = (index: number): boolean => TARGET_NAME.test(names[index]);
  return [...indices.filter((index) => !isTarget(index)), ...indices.filter(isTarget)];
}

/** The separators and column order of one query file. */
export class QueryTable {
  /** The field indices of the start's row and column, then of the target's row and column. */
  columns: readonly number[] = DEFAULT_COLUMNS;
  private maxFieldCount = DEFAULT_COLUMNS.length;
  private separators = SEPARATORS;

  /** Applies `line` if it is Excel's `sep=` line, and returns whether it was. */
  readSeparatorLine(line: string): boolean {
    const match = SEPARATOR_LINE.exec(line);
    if (match?.[1]) this.separators = [match[1], ...SEPARATORS];
    return match !== null;
  }

  /** Applies `line` if it is a header row, and returns whether it was. Throws if it does not identify the coordinates. */
  readHeader(line: string): boolean {
    const fields = this.splitLine(line).find(({ length }) => length > 1);
    if (!fields) return false;
    const hasIndexColumn = fields[0] === "";
    const labels = hasIndexColumn ? fields.slice(1) : fields;
    const isDefaultHeader = /^a,b,c,d$/i.test(labels.join()) || (hasIndexColumn && labels.join() === "0,1,2,3");
    const areNames = labels.every((label) => label === "" || (/^\p{L}/u.test(label) && !isNumeral(label)));
    if (!isDefaultHeader && !areNames) return false;

    const names = fields.map(normalizeName);
    const rowColumns = findAxisColumns(names, ROW_NAME);
    const colColumns = findAxisColumns(names, COLUMN_NAME);
    const isPositional = rowColumns.length + colColumns.length === 0 && !TARGET_NAME.test(normalizeName(labels[0]));
    if (rowColumns.length === 2 && colColumns.length === 2) {
      this.columns = [rowColumns[0], colColumns[0], rowColumns[1], colColumns[1]];
    } else if (isDefaultHeader || (isPositional && labels.length === 4)) {
      this.columns = DEFAULT_COLUMNS.map((index) => (hasIndexColumn ? index + 1 : index));
    } else if (isPositional && fields.length === 2) {
      // Each field holds a ROW,COL pair.
      this.columns = DEFAULT_COLUMNS;
    } else {
      throw new GridSearchError(
        `${quoteValue(line)} is neither a query nor a header of the four coordinates; name them from_row, from_col, to_row and to_col, or remove the line`,
      );
    }
    this.maxFieldCount = Math.max(fields.length, DEFAULT_COLUMNS.length);
    return true;
  }

  /** Returns the fields of `line` under each possible separator, in order of precedence. */
  splitLine(line: string): string[][] {
    return this.findSeparators(line).map((separator) => splitFields(line, separator));
  }

  /** Returns the four coordinates in `line`, in the order of `columns`, or null if it is not a query. */
  parseCoordinates(line: string): number[] | null {
    for (const separator of this.findSeparators(line)) {
      const fields = splitFields(line, separator);
      const texts = this.columns.map((index) => fields[index] ?? "");
      if (fields.length > this.maxFieldCount || !texts.every((text) => /\d/.test(text) && isNumeral(text))) continue;
      return texts.map((text) => parseCoordinate(text, separator));
    }
    return null;
  }

  /** Returns what a query line must hold, for an error message. */
  describeRow(): string {
    if (this.columns.join() === DEFAULT_COLUMNS.join()) return "ROW,COL ROW,COL, such as 0,0 3,4";
    return `integers in fields ${this.columns.map((index) => index + 1).join(", ")}, as the header specifies`;
  }

  private findSeparators(line: string): string[] {
    return this.separators.filter((separator) => line.includes(separator));
  }
}

/** Returns the integer that the numeral `text` denotes. Throws if it is fractional, or may have a thousands separator. */
function parseCoordinate(text: string, separator: string): number {
  if (AMBIGUOUS_THOUSANDS.test(text) && text.includes(separator === ";" ? "." : ",")) {
    throw new GridSearchError(
      `${quoteValue(text)} may be thousands or a decimal; write the coordinate with digits only`,
    );
  }
  const value = Number(parseValue(text.replace(",", ".")));
  if (!Number.isInteger(value))
    throw new GridSearchError(`${quoteValue(text)} is not an integer; give a row or column index`);
  return value;
}
