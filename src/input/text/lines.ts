import { isUtf8 } from "node:buffer";
import { formatCount, GridSearchError, quoteValue } from "../../util/errors.ts";
import type { MapFile } from "../map-file.ts";

export interface Line {
  /** The 1-based line number in the file. */
  readonly number: number;
  /** The line without its terminator. */
  readonly raw: string;
  /** `raw` without trailing spaces and tabs. */
  readonly text: string;
}

/** A map file decoded as text. */
export interface TextFile extends MapFile {
  /** A contiguous range of the file's lines, including blank lines. */
  readonly lines: readonly Line[];
  /** Noun phrases for the parts of the file that `lines` omits, such as "a code fence". */
  readonly omissions: readonly string[];
}

export const MAX_SAMPLED_LINE_LENGTH = 400;
const MAX_SAMPLED_LINE_COUNT = 60;
const MAX_BYTE_COUNT = 500 * 2 ** 20;
const MAX_LINE_COUNT = 2 ** 24;

/** Decodes `file` as UTF-8, and removes the byte order mark, an enclosing code fence, and the lines under --skip. */
export function decodeTextFile(file: MapFile): TextFile {
  const { bytes, skippedLineCount = 0 } = file;
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw new GridSearchError(
      "this is not UTF-8 text or a supported image; if its encoding is UTF-16 or a code page, save it as UTF-8",
    );
  }
  const lines = splitLines(bytes).map((raw, index) => ({ number: index + 1, raw, text: trimTrailingBlanks(raw) }));
  const textFile = removeCodeFence({ ...file, lines, omissions: [] });
  if (skippedLineCount <= 0) return textFile;
  const omission = `${formatCount(skippedLineCount, "line")} under --skip`;
  return removeCodeFence(dropLinesThrough(textFile, { number: skippedLineCount }, omission));
}

/** Decodes `bytes` and splits the text at LF, CR and CRLF. Throws if it exceeds `MAX_BYTE_COUNT` or `MAX_LINE_COUNT`. */
function splitLines(bytes: Buffer): string[] {
  if (bytes.length > MAX_BYTE_COUNT) throw createSizeLimitError();
  const lines = bytes
    .toString()
    .replace(/^\ufeff/, "")
    .split(bytes.includes("\r") ? /\r\n?|\n/ : "\n", MAX_LINE_COUNT + 2);
  // A final line terminator adds an empty element, which is not a line.
  const lineCount = lines.at(-1) === "" ? lines.length - 1 : lines.length;
  if (lineCount > MAX_LINE_COUNT) throw createSizeLimitError();
  return lines;
}

function createSizeLimitError(): GridSearchError {
  return new GridSearchError(
    `the limit for text is 500 MiB and ${MAX_LINE_COUNT} lines; save the grid as .npy or as an image`,
  );
}

/** Removes trailing spaces and tabs. Other whitespace characters may be cells, so `trimEnd` is unsuitable. */
function trimTrailingBlanks(raw: string): string {
  let end = raw.length;
  while (raw[end - 1] === " " || raw[end - 1] === "\t") end--;
  return raw.slice(0, end);
}

/** Removes a Markdown code fence or Python triple quotes that enclose all of `file`. */
function removeCodeFence(file: TextFile): TextFile {
  const firstLine = file.lines.find(isNonBlank);
  const lastLine = file.lines.findLast(isNonBlank);
  const fence = /^[\w =]{0,99}(```|"""|''')[\w+\\-]*$/.exec(firstLine?.text ?? "")?.[1];
  if (!firstLine || !fence) return file;
  if (lastLine === firstLine || lastLine?.text.trim() !== fence) {
    throw new GridSearchError(
      `line ${firstLine.number}: this code fence does not close on the last line; keep only the grid`,
    );
  }
  const lines = file.lines.slice(0, file.lines.indexOf(lastLine));
  return dropLinesThrough({ ...file, lines }, firstLine, "a code fence");
}

export function isNonBlank({ text }: Line): boolean {
  return text !== "";
}

/** Returns `file` without the lines up to and including line `number`. Appends `omission`, if given, to its omissions. */
export function dropLinesThrough(file: TextFile, { number }: Pick<Line, "number">, omission?: string): TextFile {
  return {
    ...file,
    lines: file.lines.filter((line) => line.number > number),
    omissions: omission ? [...file.omissions, omission] : file.omissions,
  };
}

/** Returns the first non-blank lines for format detection, with `text` truncated to `MAX_SAMPLED_LINE_LENGTH`. */
export function sampleLines({ lines }: TextFile): Line[] {
  return lines
    .filter(isNonBlank)
    .slice(0, MAX_SAMPLED_LINE_COUNT)
    .map((line) => ({ ...line, text: line.text.slice(0, MAX_SAMPLED_LINE_LENGTH) }));
}

/** Returns `sampleLines(file)` as newline-terminated text, for matching a signature. */
export function getSampleText(file: TextFile): string {
  return `${joinLines(sampleLines(file))}\n`;
}

export function joinLines(lines: readonly Line[]): string {
  return lines.map(({ text }) => text).join("\n");
}

/** Returns an error that has the line's number and quoted text, followed by the verb phrase `problem`. */
export function createLineError({ number, text }: Line, problem: string): GridSearchError {
  return new GridSearchError(`line ${number}: ${quoteValue(text.trim())} ${problem}`);
}

/** Returns the error for a `line` that has `cellCount` cells, where `referenceLine` has `expectedCellCount`. */
export function createRaggedRowError(
  line: Line,
  cellCount: number,
  referenceLine: Line,
  expectedCellCount: number,
  extraRemedy = "",
): GridSearchError {
  const location = `line ${line.number}, column ${Math.min(cellCount, expectedCellCount) + 1}`;
  return new GridSearchError(
    `${location}: this row has ${cellCount} cells, but line ${referenceLine.number} has ${expectedCellCount}; make them equal, or remove it if it is not a row${extraRemedy}`,
  );
}
