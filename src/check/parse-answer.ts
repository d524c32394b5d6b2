import type { GridGraph } from "../graph/grid-graph.ts";
import { getCellValue } from "../grid/cell-values.ts";
import { type GridSize, getCol, getRow } from "../grid/grid.ts";
import { type Position, resolvePosition } from "../grid/position.ts";
import { listPlainTextCandidates } from "../input/detect/plain-text.ts";
import type { ParsedRaster } from "../input/parsed-raster.ts";
import { NPY_SIGNATURE, readNpy } from "../input/readers/npy.ts";
import { getTopLevelKeys, readSourceCode, SOURCE_CODE_SIGNATURE } from "../input/readers/source-code.ts";
import { decodeTextFile, getSampleText, isNonBlank, joinLines, type TextFile } from "../input/text/lines.ts";
import { isLiteralGroup, LiteralParser } from "../input/text/literal-parser.ts";
import { parseValue } from "../input/text/values.ts";
import { GridSearchError, quoteValue } from "../util/errors.ts";
import { formatCellValue } from "../util/number-format.ts";
import { parseCoordinatePairs, parseDirections } from "./parse-path.ts";
import type { SubmittedAnswer, SubmittedMatrix, SubmittedNumber } from "./submitted-answer.ts";

/** The input formats that are tried for a plain-text matrix, simplest first. */
const PLAIN_TEXT_FORMATS = ["table", "chars", "sized", "pandas", "header", "index"];

/** Parses the output of the program under test. `format` is "number" or a value of --format, and defaults to a matrix. */
export async function parseSubmittedAnswer(
  bytes: Buffer,
  format: string | undefined,
  graph: GridGraph,
): Promise<SubmittedAnswer> {
  if (NPY_SIGNATURE.test(bytes.toString("latin1", 0, 6))) {
    if (/^(matrix|csv|tsv|json)$/.test(format ?? "matrix")) return { matrix: wrapNpyRaster(readNpy({ bytes })) };
    throw new GridSearchError(
      "a .npy file is checked as a matrix; omit --print and --format, or give the answer as text",
    );
  }
  const file = decodeTextFile({
    bytes,
    format: null,
    readSidecar: () => undefined,
    readReferencedFile: () => Buffer.alloc(0),
  });
  if (format === "number") return { number: parseSubmittedNumber(joinLines(file.lines).trim()) };
  if (format === "directions") return { directions: parseDirections(joinLines(file.lines), graph.moves) };
  if (format === "coords") return { pathCells: parsePositions(joinLines(file.lines), graph) };
  if (format === "waypoints") return { waypoints: parsePositions(joinLines(file.lines), graph) };
  return parseJsonAnswer(file, format === "json", graph) ?? { matrix: parseSubmittedMatrix(file, graph) };
}

/**
 * Parses an object literal with the fields of --format json, or returns null if `file` is not one. An object with the
 * key "matrix" qualifies even without `isJsonRequested`, so that its other fields are checked too.
 */
function parseJsonAnswer(file: TextFile, isJsonRequested: boolean, graph: GridGraph): SubmittedAnswer | null {
  if (!SOURCE_CODE_SIGNATURE.test(getSampleText(file))) return null;
  if (!isJsonRequested && !joinLines(file.lines).includes("matrix")) return null;
  const fields = getTopLevelKeys(new LiteralParser(file).parse());
  if (!fields?.size || (!isJsonRequested && !fields.has("matrix"))) return null;

  const path = fields.get("path");
  const matrix = fields.get("matrix");
  if (!path && !matrix) {
    throw new GridSearchError('the answer has neither "path" nor "matrix"; add at least one of them');
  }
  if (matrix && !isLiteralGroup(matrix.value)) {
    throw new GridSearchError(`"matrix" is ${quoteValue(matrix.text)}; give a list of rows, or omit the key`);
  }
  const parseScalarField = (key: string): SubmittedNumber | undefined => {
    const field = fields.get(key);
    return field ? parseSubmittedNumber(field.text) : undefined;
  };
  return {
    found: parseScalarField("found"),
    moves: parseScalarField("moves"),
    cost: parseScalarField("cost"),
    pathCells: path ? parsePositions(path.text, graph) : undefined,
    matrix: matrix ? parseSubmittedMatrix({ ...file, layers: ["matrix"] }, graph) : undefined,
  };
}

/** A .npy file has no source text, so a non-integer value gets the 7 significant digits of a 32-bit float. */
function wrapNpyRaster(raster: ParsedRaster): SubmittedMatrix {
  function getCellText(cell: number): string {
    const value = Number(getCellValue(raster, cell));
    return Number.isFinite(value) && !Number.isInteger(value) ? value.toExponential(6) : formatCellValue(value);
  }
  return { ...raster, getCellText };
}

function parseSubmittedNumber(text: string): SubmittedNumber {
  if (/^\S{1,100000}$/.test(text)) return { value: parseValue(text), text };
  throw new GridSearchError(`${quoteValue(text)} is not one number; keep only the answer`);
}

/** Returns null if `text` states that no path exists. */
function parsePositions(text: string, graph: GridGraph): Position[] | null {
  return parseCoordinatePairs(text)?.map((pair) => convertPairToPosition(graph, pair)) ?? null;
}

/** A pair is (row, col), or (x, y) in world coordinates if `grid` has a geotransform. */
function convertPairToPosition({ grid }: GridGraph, [row, col]: [number, number]): Position {
  if (!grid.geoTransform && Number.isInteger(row) && Number.isInteger(col)) return { row, col };
  const cell = resolvePosition(grid, { row, col }, "the point");
  return { row: getRow(grid, cell), col: getCol(grid, cell) };
}

/**
 * Returns the first parse of `file` that has the expected size. If there is none, returns the parse in the simplest
 * format, so that the verdict can report its size.
 */
function parseSubmittedMatrix(file: TextFile, { rows, cols }: GridSize): SubmittedMatrix {
  if (!file.lines.some(isNonBlank)) throw new GridSearchError("the answer is empty; expected a matrix");
  const formats = SOURCE_CODE_SIGNATURE.test(getSampleText(file)) ? ["array"] : PLAIN_TEXT_FORMATS;

  let firstAttempt: SubmittedMatrix | GridSearchError | undefined;
  for (const format of formats) {
    try {
      const matrix = readMatrixInFormat({ ...file, format });
      const hasExpectedSize = matrix.rows === rows && matrix.cols === cols;
      // Only the simplest format may have non-numeric cells, such as "None".
      if (hasExpectedSize && (!firstAttempt || findNonNumericCell(matrix) < 0)) return matrix;
      firstAttempt ??= matrix;
    } catch (error) {
      if (!(error instanceof GridSearchError)) throw error;
      firstAttempt ??= error;
    }
  }
  if (!firstAttempt || firstAttempt instanceof GridSearchError) throw firstAttempt;
  const nonNumericCell = findNonNumericCell(firstAttempt);
  if (nonNumericCell < 0) return firstAttempt;
  throw new GridSearchError(
    `${quoteValue(firstAttempt.getCellText(nonNumericCell))} is not part of a ${rows} x ${cols} matrix of numbers; keep only the matrix, or for a path add --format directions or --format coords`,
  );
}

/** Reads `file` in `file.format`. */
function readMatrixInFormat(file: TextFile): SubmittedMatrix {
  const raster = file.format === "array" ? readSourceCode(file) : listPlainTextCandidates(file)[0].read();
  return {
    ...raster,
    getCellText: (cell) => raster.getCellText?.(cell) ?? formatCellValue(getCellValue(raster, cell)),
  };
}

/** Returns the first cell of `matrix` whose value is a string, or -1. */
function findNonNumericCell(matrix: SubmittedMatrix): number {
  return matrix.codes.findIndex((_, cell) => typeof getCellValue(matrix, cell) === "string");
}
