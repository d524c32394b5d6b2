// Detects a table's labels: the header row and the index column that pandas and R write.

import { isMarkerLetter } from "../classify/classification-options.ts";
import type { TableRow } from "../text/field-tokenizer.ts";
import { isNumeral, isOneCharacter, isPlausibleCell, parseValue } from "../text/values.ts";

/** Returns whether `fields` are the consecutive integers from `firstValue`. */
function isConsecutive(fields: readonly string[], firstValue: number): boolean {
  return fields.every((text, index) => parseValue(text) === firstValue + index);
}

/** Returns whether `fields` are distinct words or consecutive letters from A or X, above a `nextRow` that has no words. */
function areColumnNames(fields: readonly string[], nextRow: TableRow): boolean {
  const cells = nextRow.fields.slice(1).filter(Boolean);
  if (fields.every(isOneCharacter)) {
    const letters = fields.join("").toUpperCase();
    const isAlphabetical = "ABCDEFGHIJKLMNOPQRSTUVWXYZ".startsWith(letters) || "XYZ".startsWith(letters);
    return fields.length > 1 && isAlphabetical && cells.length > 0 && cells.every(isNumeral);
  }
  const isName = (text: string): boolean => /^(\p{L}|\[,\d)/u.test(text) && !isNumeral(text);
  return fields.every(isName) && new Set(fields).size === fields.length && cells.every(isPlausibleCell);
}

/** Returns whether the first row is a header that has no field above the index column, and so is one field short. */
export function isShortHeader([firstRow, secondRow]: readonly TableRow[]): boolean {
  if (!secondRow || firstRow.fieldCount !== secondRow.fieldCount - 1) return false;
  const { fields } = firstRow;
  const isIndentedOrQuoted = firstRow.text.startsWith(" ") || firstRow.isQuoted[0];
  if (!isIndentedOrQuoted) return fields[0] === "V1";
  return isConsecutive(fields, 0) || isConsecutive(fields, 1) || areColumnNames(fields, secondRow);
}

/**
 * Returns whether `fields`, the first row or column, may be consecutive numeric labels. `body` has the remaining rows or
 * columns, in order. If `body` has numbers other than 0 and 1, the labels must be as pandas writes them, and must not
 * look like the edge of a saved distance matrix.
 */
function mayBeNumericLabels(
  fields: readonly string[],
  body: readonly (readonly string[])[],
  separator: string,
): boolean {
  const bodyValues = body.flat().map(parseValue);
  if (fields.length < 3 || bodyValues.length === 0) return false;
  const isBinary = bodyValues.every((value) => typeof value === "string" || value === 0 || value === 1);
  if (isConsecutive(fields, 1)) return isBinary && bodyValues.includes(1);

  const adjacentValues = body[0].map(parseValue);
  const isDistanceMatrix =
    (adjacentValues[0] === 1 || adjacentValues[0] === Infinity) &&
    adjacentValues.every((value, index) => Number(value) >= Math.max(1, index - 1));
  return isConsecutive(fields, 0) && (isBinary || (separator !== " " && !isDistanceMatrix));
}

/** Returns whether `rows` begin with R's row names, which are quoted numbers from 1 beside unquoted values. */
function hasQuotedRowNumbers(rows: readonly TableRow[]): boolean {
  return (
    rows.every((row, index) => row.isQuoted[0] && row.fields[0] === `${index + 1}`) &&
    rows.some(({ isQuoted }) => isQuoted.includes(false))
  );
}

function getFirstColumn(rows: readonly TableRow[]): string[] {
  return rows.map(({ fields }) => fields[0]);
}

/** Returns whether `header` is a corner label followed by column labels, and `body` has a unique index column. */
function hasHeaderAndIndex(header: TableRow, body: readonly TableRow[]): boolean {
  const [corner, ...labels] = header.fields;
  const indexColumn = getFirstColumn(body);
  const isZeroBased = labels.length > 1 && isConsecutive(labels, 0) && isConsecutive(indexColumn, 0);
  const hasCornerLabel =
    /^(|row|index|idx|id|Unnamed: 0)$/i.test(corner) ||
    (/^\p{L}/u.test(corner) && !isMarkerLetter(corner) && isZeroBased);
  const hasUniqueIndex = !indexColumn.includes("") && new Set(indexColumn).size === body.length;
  if (!hasCornerLabel || !hasUniqueIndex) return false;
  return isConsecutive(labels, 0) || (labels.length > 2 && isConsecutive(labels, 1)) || areColumnNames(labels, body[0]);
}

/** Returns the --input-format values that `sampledRows` are consistent with, of `table`, `header`, `index` and `pandas`. */
export function listLabelFormats(sampledRows: readonly TableRow[], separator: string): string[] {
  const rows = sampledRows.filter(({ fields }) => fields.length > 0);
  const [firstRow, ...body] = rows;
  if (body.length === 0) return ["table"];
  if (isShortHeader(sampledRows)) return ["pandas"];
  if (hasQuotedRowNumbers(rows)) return ["index"];
  if (hasHeaderAndIndex(firstRow, body)) return ["table", "pandas"];

  function mayHaveNumericIndex(dataRows: readonly TableRow[]): boolean {
    const otherColumns = firstRow.fields.slice(1).map((_, col) => dataRows.map(({ fields }) => fields[col + 1] ?? ""));
    return mayBeNumericLabels(getFirstColumn(dataRows), otherColumns, separator);
  }
  if (areColumnNames(firstRow.fields, body[0])) {
    return mayHaveNumericIndex(body) ? ["table", "header", "pandas"] : ["table", "header"];
  }

  const bodyFields = body.map(({ fields }) => fields);
  const mayHaveHeader = mayBeNumericLabels(firstRow.fields, bodyFields, separator);
  // If the first row and the first column are both consecutive, the table is a saved distance matrix.
  if (mayHaveHeader === mayHaveNumericIndex(rows)) return ["table"];
  return ["table", mayHaveHeader ? "header" : "index"];
}
