import type { Line } from "./lines.ts";

/** Excel's optional first line, which names the separator. Saving the file again may pad it with empty fields. */
export const SEPARATOR_LINE = /^"?sep=(.?)"?[\s,;]*$/;
/** A number whose mark may be a thousands separator or a decimal separator. */
export const AMBIGUOUS_THOUSANDS = /^-?[1-9]\d{0,2}[.,]\d{3}$/;

const TAB = 0x09;
const SPACE = 0x20;
const QUOTE = 0x22;

/** A cursor over the fields of one line. The separator " " matches any run of spaces and tabs. */
export class FieldTokenizer {
  readonly bytes: Buffer;
  /** The current field is the range [`start`, `end`) of `bytes`, without quotes or surrounding whitespace. */
  start = 0;
  end = 0;
  isQuoted = false;
  private offset = 0;
  private readonly separator: number;

  constructor(line: string, separator: string) {
    this.bytes = Buffer.from(separator === " " ? line.replaceAll("\t", " ") : line);
    this.separator = separator.charCodeAt(0);
  }

  /** Advances to the next field. Returns false at the end of the line. */
  readField(): boolean {
    const { bytes, separator } = this;
    let { offset } = this;
    while (offset < bytes.length && (bytes[offset] === SPACE || (bytes[offset] === TAB && separator !== TAB))) offset++;
    if (offset > bytes.length || (offset === bytes.length && separator === SPACE)) return false;

    let start = offset;
    const closingOffset = offset < bytes.length && bytes[offset] === QUOTE ? this.findClosingQuote(offset) : 0;
    if (closingOffset) offset = closingOffset;
    while (offset < bytes.length && bytes[offset] !== separator) offset++;
    let end = closingOffset || offset;
    if (closingOffset) for (start++; bytes[start] === SPACE; ) start++;
    while (end > start && (bytes[end - 1] === SPACE || bytes[end - 1] === TAB)) end--;
    // Two quotes inside quotes are one escaped quote.
    if (closingOffset && end - start === 2 && bytes[start] === QUOTE) end--;
    this.start = start;
    this.end = end;
    this.isQuoted = closingOffset > 0;
    this.offset = offset + 1;
    return true;
  }

  /** Returns the offset of the quote that ends the field, or 0 if the quote at `openingOffset` is an ordinary character. */
  private findClosingQuote(openingOffset: number): number {
    const { bytes, separator } = this;
    let closingOffset = bytes.indexOf(QUOTE, openingOffset + 1);
    while (closingOffset > 0 && bytes[closingOffset + 1] === QUOTE)
      closingOffset = bytes.indexOf(QUOTE, closingOffset + 2);
    let nextOffset = closingOffset + 1;
    while (bytes[nextOffset] === SPACE && separator !== SPACE) nextOffset++;
    return closingOffset > 0 && (nextOffset === bytes.length || bytes[nextOffset] === separator) ? closingOffset : 0;
  }

  getText(): string {
    return this.bytes.toString("utf8", this.start, this.end);
  }
}

/** A line of a table, split into fields. */
export interface TableRow extends Line {
  /** The text of each field, without trailing empty fields. */
  readonly fields: string[];
  /** Whether each of `fields` is in quotes. */
  readonly isQuoted: boolean[];
  /** The number of fields in the line, including those that `fields` omits. */
  readonly fieldCount: number;
}

/** Splits `line` at `separator`. Counts all fields, but stores only the first `maxStoredFields`. */
export function parseTableRow(line: Line, separator: string, maxStoredFields = Infinity): TableRow {
  const fields: string[] = [];
  const isQuoted: boolean[] = [];
  const tokenizer = new FieldTokenizer(line.raw, separator);
  let fieldCount = 0;
  for (; tokenizer.readField(); fieldCount++) {
    if (fieldCount >= maxStoredFields) continue;
    fields.push(tokenizer.getText());
    isQuoted.push(tokenizer.isQuoted);
  }
  fields.length = fields.findLastIndex(Boolean) + 1;
  isQuoted.length = fields.length;
  return { ...line, fields, isQuoted, fieldCount };
}
