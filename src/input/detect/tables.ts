// Detects delimiter-separated tables.

import { isMarkerLetter } from "../classify/classification-options.ts";
import type { ParseCandidate } from "../map-file.ts";
import type { ParsedRaster } from "../parsed-raster.ts";
import { COMMENT_LINE, readTable } from "../readers/table.ts";
import { AMBIGUOUS_THOUSANDS, parseTableRow, type TableRow } from "../text/field-tokenizer.ts";
import { createLineError, type Line, MAX_SAMPLED_LINE_LENGTH, sampleLines, type TextFile } from "../text/lines.ts";
import { isNumeral, isPlausibleCell } from "../text/values.ts";
import { findWeightedMode, validateNoHeading } from "./headings.ts";
import { isShortHeader, listLabelFormats } from "./table-labels.ts";

/** In order of precedence: semicolons and tabs may separate numbers that have decimal commas. */
const SEPARATOR_NAMES: Record<string, string> = { ";": "semicolons", "\t": "tabs", ",": "commas", " ": "spaces" };
/** The suffix of a candidate's name, by --input-format value. */
const LABEL_DESCRIPTIONS: Record<string, string> = {
  table: "",
  header: " under a header",
  index: " beside an index",
  pandas: " with a header and an index",
};

const MAX_SAMPLED_FIELDS = 64;

function parseSampleRows(lines: readonly Line[], separator: string): TableRow[] {
  return lines.map((line) => parseTableRow(line, separator, MAX_SAMPLED_FIELDS));
}

/** Returns whether `text` is an R label such as `[1,]`, or is alphanumeric and not a run of one wall symbol, like `XXXS`. */
function isWord(text: string): boolean {
  const distinctCharacters = new Set([...text].filter((character) => !isMarkerLetter(character)));
  return (/^[\p{L}\d][\p{L}\d_ ]+$/u.test(text) && distinctCharacters.size > 1) || /^\[\d*,\d*\]$/.test(text);
}

function isPlausibleField(text: string): boolean {
  return text === "" || isPlausibleCell(text) || isWord(text);
}

/** Returns whether a line has several fields, all of which are empty, numbers, single characters or words. */
function isPlausibleRow({ fields, fieldCount }: TableRow): boolean {
  return (
    fieldCount > 1 &&
    fields.every(isPlausibleField) &&
    (fields.filter(Boolean).length > 1 || fields.every((text) => text.length < 2))
  );
}

/** Returns whether `text` is a run of wall symbols and markers from a character grid, such as `##S`. */
function isSymbolRun(text: string): boolean {
  return !isPlausibleField(text) && /^[^\p{L}\d]+$/u.test(text.replace(/[XSAEGTBse]/g, "#"));
}

/** Returns whether `separator` splits at least half of the sampled `lines` into plausible rows. */
function isTable(lines: readonly Line[], separator: string): boolean {
  const rows = parseSampleRows(lines, separator).filter(
    ({ text, fields }) => !COMMENT_LINE.test(text) || fields.every(isPlausibleCell),
  );
  const plausibleRows = rows.filter(isPlausibleRow);
  if (plausibleRows.length === 0 || 2 * plausibleRows.length < rows.length) return false;
  if (separator !== " ") return true;

  // Spaces may be the floor of a character grid, unless the text has another floor symbol.
  if (rows.some(({ fields }) => fields.some(isSymbolRun))) return false;
  const symbols = new Set(plausibleRows.flatMap(({ fields }) => fields).filter((text) => !isMarkerLetter(text)));
  const isRectangular = rows.every(({ fieldCount }) => fieldCount === rows[0].fieldCount);
  const symbolText = [...symbols].join("").slice(0, MAX_SAMPLED_LINE_LENGTH);
  const isOneRepeatedSymbol = /^(.)\1+$/.test(symbolText);
  if (isOneRepeatedSymbol && !isRectangular) return false;
  return symbols.has(".") || [...symbols].some(isNumeral) || (isRectangular && symbols.size > 1);
}

/** Returns whether each of `lines` is one number or quoted field. Lines of only digits are a character grid instead. */
function isSingleColumn(lines: readonly Line[]): boolean {
  const texts = lines.map(({ text }) => text).filter((text) => !COMMENT_LINE.test(text));
  return (
    texts.every((text) => /^\s*("[^"]*"|inf|[+-]?\d+(\.\d+)?(e[+-]\d+)?)$/i.test(text)) &&
    texts.some((text) => /[^\d\s]/.test(text))
  );
}

/** Returns the field separator of the sampled `lines` ("," for a single column), or undefined if they are not a table. */
export function detectSeparator(lines: readonly Line[]): string | undefined {
  for (const separator of Object.keys(SEPARATOR_NAMES)) {
    if (lines.some(({ raw }) => raw.includes(separator)) && isTable(lines, separator)) return separator;
  }
  return isSingleColumn(lines) ? "," : undefined;
}

/** The first lines of a table. */
interface TableSample {
  /** The sampled rows, without comments. */
  readonly rows: readonly TableRow[];
  /** The fields of the lines that do not begin with `# `. */
  readonly fields: readonly string[];
  /** Whether the lines that begin with `# ` are comments. */
  readonly hasComments: boolean;
  /** The first comment that would also be a valid row. */
  readonly ambiguousComment?: TableRow;
}

function sampleTable(file: TextFile, separator: string): TableSample {
  const allRows = parseSampleRows(sampleLines(file), separator);
  const hashRows = allRows.filter(({ text }) => COMMENT_LINE.test(text));
  const otherRows = allRows.filter((row) => !hashRows.includes(row));
  const fields = otherRows.flatMap((row) => row.fields);

  // A line that begins with `# ` is a row if it has the shape of one, and # is a cell elsewhere or there are no numbers.
  const possibleRow = hashRows.find(
    (row) => row.fields.every(isPlausibleCell) && row.fieldCount === (otherRows[0] ?? row).fieldCount,
  );
  const isHashCell =
    possibleRow !== undefined &&
    (file.format === "table" || fields.includes("#") || !fields.some(isNumeral) || possibleRow.fields.includes("#", 1));
  if (isHashCell) return { rows: allRows, fields, hasComments: false };
  return { rows: otherRows, fields, hasComments: true, ambiguousComment: possibleRow };
}

/** Throws if the table has a heading, or a line that may or may not be a row. */
function validateUnambiguousRows({ rows, fields, ambiguousComment }: TableSample): void {
  if (ambiguousComment) {
    throw createLineError(
      ambiguousComment,
      "may be a comment or a row: remove it, or add --input-format table if # is a cell",
    );
  }
  if (rows[0]?.fieldCount === 1 && rows[0].isQuoted[0] && /^(0\d+|[01]{2,})$/.test(fields[0])) {
    throw createLineError(rows[0], "may be a row or a number; remove the quotes");
  }
  const typicalWidth = findWeightedMode(rows, (row) => row.fields.length);
  const typicalFieldCount = findWeightedMode(rows, (row) => row.fieldCount);
  function isRow(row: TableRow, index: number): boolean {
    if (isShortHeader(rows.slice(index))) return true;
    const isTitle = row.fields.length === 1 && typicalWidth > 1 && !isPlausibleCell(row.fields[0]);
    return !isTitle && (row.fieldCount === typicalFieldCount || row.fields.length === typicalWidth);
  }
  validateNoHeading(rows, isRow, "table");
}

/** Returns the mark that may be a thousands or a decimal separator, or "" if one of `fields` shows that it is decimal. */
function findAmbiguousMark(fields: readonly string[], separator: string): string {
  const mark = separator === ";" ? "." : ",";
  const hasDecimal = fields.some((text) => text.includes(mark) && /\d$/.test(text) && !AMBIGUOUS_THOUSANDS.test(text));
  return hasDecimal ? "" : mark;
}

/** Returns the label formats to try: those detected in `rows`, or the explicit `format`. */
function selectLabelFormats(rows: readonly TableRow[], separator: string, format: string | null): string[] {
  const detectedFormats = rows.length > 0 ? listLabelFormats(rows, separator) : ["table"];
  if (format === null) return detectedFormats;
  // An index column is still detected under --input-format header.
  const hasIndex = detectedFormats.at(-1) === "pandas" && !detectedFormats.includes("header");
  return [format === "header" && hasIndex ? "pandas" : format];
}

/** Returns a candidate for each combination of header row and index column that the table `file` may have. */
export function listTableCandidates(file: TextFile, separator: string): ParseCandidate[] {
  const { format } = file;
  const sample = sampleTable(file, separator);

  function readWithLabels(labelFormat: string): ParsedRaster {
    if (format === null) validateUnambiguousRows(sample);
    return readTable(file, {
      separator,
      hasComments: sample.hasComments,
      ambiguousMark: format === null ? findAmbiguousMark(sample.fields, separator) : "",
      hasHeader: labelFormat === "header" || labelFormat === "pandas",
      hasIndex: labelFormat === "index" || labelFormat === "pandas",
    });
  }

  return selectLabelFormats(sample.rows, separator, format).map((labelFormat) => ({
    name: `a table of ${SEPARATOR_NAMES[separator]}${LABEL_DESCRIPTIONS[labelFormat]}`,
    option: `--input-format ${labelFormat}`,
    read: () => readWithLabels(labelFormat),
  }));
}
