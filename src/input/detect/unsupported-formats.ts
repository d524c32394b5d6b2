// biome-ignore-all lint/suspicious/noControlCharactersInRegex: signatures are bytes
import { GridSearchError } from "../../util/errors.ts";
import { SOURCE_CODE_SIGNATURE } from "../readers/source-code.ts";
import { createLineError, joinLines, type Line } from "../text/lines.ts";
import { validateNoHeading } from "./headings.ts";

const SPREADSHEET_REMEDY = "export the sheet as CSV";
const IMAGE_REMEDY = "export it as a PNG";
const ARRAY_REMEDY = "save the grid alone with numpy.save, or as CSV";

/** File types that must be converted before loading. The first matching signature applies. */
const UNSUPPORTED_FILE_TYPES: [signature: RegExp, description: string, remedy: string][] = [
  [/^PK\x03\x04.*(xl\/|opendocument\.spreadsheet)/s, "a workbook (xlsx or ods)", SPREADSHEET_REMEDY],
  [/^PK\x03\x04.{26}[^\0]*\.npy/s, "a numpy .npz archive", "unzip it, and give one of its .npy files"],
  [
    /^PK\x03\x04.*(\[Content_Types\]|opendocument)/s,
    "an office document (xlsx, docx or the like)",
    `${SPREADSHEET_REMEDY}, or save it as plain text`,
  ],
  [/^PK(\x03\x04|\x05\x06)/, "a zip archive", "unzip it, and give the map that it holds"],
  [/^\xd0\xcf\x11\xe0/, "an old office document (xls or doc)", `${SPREADSHEET_REMEDY}, or save it as plain text`],
  [/^\x1f\x8b/, "a gzip file", "unpack it first, as in: gunzip -c FILE | gridsearch ..."],
  [
    /^(BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a|.{257}ustar)/s,
    "an archive (bzip2, xz, zstd, 7z, rar or tar)",
    "unpack it first",
  ],
  [/^%PDF-/, "a PDF", "export the page as a PNG, as in: pdftoppm -png FILE page"],
  [/^%!PS/, "a PostScript file", IMAGE_REMEDY],
  [/^.{4}ftyp/s, "a HEIC, AVIF or MP4 file", IMAGE_REMEDY],
  [/^(8BPS|gimp xcf)/, "a Photoshop or GIMP document", IMAGE_REMEDY],
  [/^MATLAB \d/, "a MATLAB .mat file", "write the grid as CSV with writematrix"],
  [/^(\x89HDF|CDF[\x01\x02])/, "an HDF5 or NetCDF file", ARRAY_REMEDY],
  [/^\x80[\x02-\x05]/, "a Python pickle", ARRAY_REMEDY],
  [/^(PAR1|SQLite format)/, "a Parquet or SQLite file", "export the grid as CSV"],
  [/^\{\\rtf/, "an RTF document", "save it as plain text"],
  [/^(\xef\xbb\xbf)?\s*(<[?!].*)?<svg\b/s, "an SVG drawing", `${IMAGE_REMEDY}, as in: rsvg-convert FILE -o maze.png`],
  [/^(\xef\xbb\xbf)?\s*<(!doctype html|html\b)/i, "a web page in HTML", "download the raw file, or copy out the grid"],
  [
    /^(\xef\xbb\xbf)?\s*<(\?xml|(layer|data|tileset) )/,
    "XML, but not a Tiled map",
    "give the whole .tmx file, or the grid as CSV",
  ],
  [/^version https:\/\/git-lfs/, "a Git LFS pointer", "fetch the file itself with: git lfs pull"],
];

/** Throws if `leadingBytes`, the start of a file decoded as Latin-1, has the signature of an unsupported file type. */
export function validateFileType(leadingBytes: string): void {
  for (const [signature, description, remedy] of UNSUPPORTED_FILE_TYPES) {
    if (signature.test(leadingBytes)) throw new GridSearchError(`this is ${description}; ${remedy}`);
  }
}

/** Text layouts that no reader supports, and that the table or character reader would misread. */
const UNSUPPORTED_TEXT_LAYOUTS: [pattern: RegExp, problem: string][] = [
  [
    /^([ |]*[\w.-]+( *\| *[\w.-]+)+[ |]*\n)((\|?( ?:?-{3,}:? ?\|?)+\n)?[ |]*\d[\d.]*( *\| *[\w.-]+)+[ |]*\n)+$/,
    "seems to have | between its cells; write the rows with commas, or add --input-format chars if | is a cell",
  ],
  [
    /^[^\w\n]*(x\W+y|y\W+x|row\W+col(umn)?)(\W+\w+){0,2}[^\w\n]*\n[^\w\n]*\d+\W+\d/i,
    "looks like the header of a list of cells; write a line for each row, or add --input-format header if these lines are rows",
  ],
  [
    /^(\s*- ["'].*["']\n)+$|^[^\n]*[[{(](?=.*(, |["'],|\d,\d|["']:)).*([\]})][;,]?\n|[^\n]{300}\n)$/s,
    'looks like code, but not like an array that can be read; write it as [[0, 1], [0, 0]] or [".#", ".."], or add --input-format chars if every character is a cell',
  ],
];

const MATCHED_LINE_COUNT = 8;

/** Throws if the sampled `lines` are source code under a heading, or match one of `UNSUPPORTED_TEXT_LAYOUTS`. */
export function validateTextLayout(lines: readonly Line[]): void {
  const getExcerpt = (startIndex: number): string =>
    `${joinLines(lines.slice(startIndex, startIndex + MATCHED_LINE_COUNT))}\n`;
  validateNoHeading(lines, (_, index) => startsWithNestedLiteral(getExcerpt(index)), "maze");

  const isRMatrixPrintout = /^\s*\[,1\]/.test(lines[0].text);
  if (isRMatrixPrintout) return;
  let excerpt = getExcerpt(0);
  if (lines.length > MATCHED_LINE_COUNT) excerpt += `${lines[lines.length - 1].text}\n`;
  for (const [pattern, problem] of UNSUPPORTED_TEXT_LAYOUTS) {
    if (pattern.test(excerpt)) throw createLineError(lines[0], problem);
  }
}

/** Returns whether `text` starts with source code, not a comment, and has a list of lists or strings. */
function startsWithNestedLiteral(text: string): boolean {
  return SOURCE_CODE_SIGNATURE.test(text) && !/^[#%]/.test(text) && /[[{(]\s*[[{("']/.test(text);
}
