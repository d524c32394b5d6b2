import type { CheckResult } from "../check/check-result.ts";
import type { SubmittedMatrix } from "../check/submitted-answer.ts";
import { getCol, getRow } from "../grid/grid.ts";
import { escapeUnprintable } from "../util/errors.ts";
import { applyStyle, type TerminalInfo } from "./buffered-writer.ts";

const MAX_EXCERPT_ROWS = 11;
const MAX_EXCERPT_COLS = 21;
const MAX_VALUE_WIDTH = 12;

/** Returns `right: ` or `wrong: ` followed by all the reasons. */
export function formatCheckResultLine({ isCorrect, reasons }: CheckResult, terminal: TerminalInfo): string {
  const color = isCorrect ? "green" : "red";
  const label = applyStyle(terminal, (chalk) => chalk[color].bold, isCorrect ? "right" : "wrong");
  return `${label}: ${reasons.join(" ")}`;
}

/**
 * Returns a single line unless the destination is a terminal. At a terminal, returns a line for each reason, followed
 * by an excerpt of `submittedMatrix` around the incorrect cell, if there is one.
 */
export function formatCheckResultLines(
  result: CheckResult,
  submittedMatrix: SubmittedMatrix | undefined,
  terminal: TerminalInfo,
): string[] {
  if (!terminal.isTerminal) return [formatCheckResultLine(result, terminal)];
  const [firstReason, ...otherReasons] = result.reasons;
  const lines = [formatCheckResultLine({ ...result, reasons: [firstReason] }, terminal), ...otherReasons];
  if (!submittedMatrix || result.cell === undefined) return lines;
  return [...lines, "", ...formatExcerpt(submittedMatrix, result.cell, terminal)];
}

/** Returns the values of `matrix` around `incorrectCell`, with row and column labels, to fit the terminal's width. */
function formatExcerpt(matrix: SubmittedMatrix, incorrectCell: number, terminal: TerminalInfo): string[] {
  const formatValue = (row: number, col: number): string =>
    escapeUnprintable(matrix.getCellText(row * matrix.cols + col)).slice(0, MAX_VALUE_WIDTH);
  const dimText = (text: string): string => applyStyle(terminal, (chalk) => chalk.dim, text);

  const rows = listIndicesAround(getRow(matrix, incorrectCell), matrix.rows, MAX_EXCERPT_ROWS);
  const candidateCols = listIndicesAround(getCol(matrix, incorrectCell), matrix.cols, MAX_EXCERPT_COLS);
  const valueWidths = rows.flatMap((row) => candidateCols.map((col) => formatValue(row, col).length));
  const valueWidth = Math.max(String(candidateCols.at(-1)).length, ...valueWidths);
  const rowLabelWidth = String(rows.at(-1)).length;
  // A row label is followed by " |", and a value is enclosed in spaces or brackets.
  const fittingColCount = Math.floor((terminal.columnCount - rowLabelWidth - 2) / (valueWidth + 2));
  const colCount = Math.max(1, Math.min(MAX_EXCERPT_COLS, fittingColCount));
  const cols = listIndicesAround(getCol(matrix, incorrectCell), matrix.cols, colCount);

  const colLabels = cols.map((col) => ` ${String(col).padStart(valueWidth)} `);
  const lines = [dimText(" ".repeat(rowLabelWidth + 2) + colLabels.join(""))];
  for (const row of rows) {
    const values = cols.map((col) => {
      const text = formatValue(row, col).padStart(valueWidth);
      if (row * matrix.cols + col !== incorrectCell) return ` ${text} `;
      return applyStyle(terminal, (chalk) => chalk.red.bold.inverse, `[${text}]`);
    });
    lines.push(dimText(`${String(row).padStart(rowLabelWidth)} |`) + values.join(""));
  }
  return lines;
}

/** Returns up to `maxCount` consecutive indices in [0, length), centered on `centerIndex` where possible. */
function listIndicesAround(centerIndex: number, length: number, maxCount: number): number[] {
  const startIndex = Math.max(0, Math.min(centerIndex - (maxCount >> 1), length - maxCount));
  return Array.from({ length: Math.min(length, maxCount) }, (_, offset) => startIndex + offset);
}
