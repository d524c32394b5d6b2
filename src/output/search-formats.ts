import type { OutputMatrix } from "../analysis/output-matrix.ts";
import type { Path } from "../graph/path.ts";
import type { SearchResult } from "../search/solve.ts";
import { computeCellRoles, writeAlignedMatrix } from "./aligned-matrix.ts";
import type { BufferedWriter, TerminalInfo } from "./buffered-writer.ts";
import { writeJsonResult } from "./json-result.ts";
import { writeMatrixRows } from "./matrix-text.ts";
import { writeCoords, writeDirections, writeWaypoints } from "./path-text.ts";

export interface TextOutputOptions {
  readonly terminal: TerminalInfo;
  /** The text of an unreached cell, instead of the matrix's default of 0 or inf. */
  readonly unreachedText?: string;
  /** Whether to shorten waypoints by line of sight. */
  readonly shouldSmooth?: boolean;
  /** Called with the line width of an aligned matrix, in characters. */
  onWidth?(width: number): void;
}

interface MatrixFormatWriter {
  readonly content: "matrix";
  write(writer: BufferedWriter, result: SearchResult, matrix: OutputMatrix, options: TextOutputOptions): void;
}

/** Writes one or more lines, without the final newline. It is not called if there is no path. */
interface PathFormatWriter {
  readonly content: "path";
  write(writer: BufferedWriter, result: SearchResult, path: Path, options: TextOutputOptions): void;
}

const WRITERS_BY_FORMAT = {
  matrix: {
    content: "matrix",
    write(writer, result, matrix, { terminal, unreachedText, onWidth }) {
      const { graph } = result.problem;
      if (!terminal.isTerminal && !terminal.chalk) return writeMatrixRows(writer, graph, matrix, " ", unreachedText);
      const width = writeAlignedMatrix(writer, graph, matrix, computeCellRoles(result), terminal, unreachedText);
      onWidth?.(width);
    },
  },
  csv: {
    content: "matrix",
    write: (writer, { problem }, matrix, { unreachedText }) =>
      writeMatrixRows(writer, problem.graph, matrix, ",", unreachedText),
  },
  tsv: {
    content: "matrix",
    write: (writer, { problem }, matrix, { unreachedText }) =>
      writeMatrixRows(writer, problem.graph, matrix, "\t", unreachedText),
  },
  json: {
    content: "matrix",
    write: (writer, result, matrix, { unreachedText }) => writeJsonResult(writer, result, matrix, unreachedText),
  },
  coords: { content: "path", write: (writer, { problem }, path) => writeCoords(writer, problem.graph, path, "\n") },
  directions: { content: "path", write: (writer, { problem }, path) => writeDirections(writer, problem.graph, path) },
  waypoints: {
    content: "path",
    write: (writer, { problem }, path, { shouldSmooth }) =>
      writeWaypoints(writer, problem.graph, path, shouldSmooth === true),
  },
} satisfies Record<string, MatrixFormatWriter | PathFormatWriter>;

/** The names of the text formats for a search result. */
export type SearchTextFormat = keyof typeof WRITERS_BY_FORMAT;
export const SEARCH_FORMAT_WRITERS: Record<SearchTextFormat, MatrixFormatWriter | PathFormatWriter> = WRITERS_BY_FORMAT;
