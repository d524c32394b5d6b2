import type { OutputMatrix } from "../analysis/output-matrix.ts";
import { forEachPathCell } from "../graph/path.ts";
import type { GridSize } from "../grid/grid.ts";
import type { SearchResult } from "../search/solve.ts";
import type { BufferedWriter, TerminalInfo } from "./buffered-writer.ts";
import { formatMatrixCell } from "./matrix-text.ts";
import { measureCostWidth } from "./number-encoding.ts";

// The roles that determine the color of a cell. Any other open cell has role 0.
const WALL_ROLE = 1;
const PATH_ROLE = 2;
const START_ROLE = 3;
const TARGET_ROLE = 4;

/**
 * Writes `matrix` for a human reader: right-aligned at a terminal, and colored by `roles` if color is enabled. Returns
 * the width of a line at a terminal, in characters.
 */
export function writeAlignedMatrix(
  writer: BufferedWriter,
  { rows, cols }: GridSize,
  matrix: OutputMatrix,
  roles: Uint8Array,
  terminal: TerminalInfo,
  unreachedText?: string,
): number {
  const { values, unreachedValue, formatCell } = matrix;
  const { chalk } = terminal;
  const stylesByRole = chalk
    ? [String, chalk.bgGray.black, chalk.bold.yellow, chalk.bgGreen.black, chalk.bgMagenta.whiteBright]
    : [];
  const escapesByRole = stylesByRole.map((style) => style("|").split("|"));
  // A plain number is encoded directly, without allocating a string.
  const isPlainNumber = (cell: number): boolean =>
    !formatCell && (values[cell] !== unreachedValue || (!unreachedText && unreachedValue === 0));
  const measureCell = (cell: number): number =>
    isPlainNumber(cell) ? measureCostWidth(values[cell]) : formatMatrixCell(matrix, cell, unreachedText).length;
  let columnWidth = 0;
  if (terminal.isTerminal) {
    for (let cell = 0; cell < rows * cols; cell++) columnWidth = Math.max(columnWidth, measureCell(cell));
  }
  for (let cell = 0; cell < rows * cols; cell++) {
    const [openingEscape, closingEscape] = escapesByRole[roles[cell]] ?? ["", ""];
    writer.writeAscii(openingEscape);
    if (terminal.isTerminal) writer.writeText(" ".repeat(columnWidth - measureCell(cell)));
    if (isPlainNumber(cell)) writer.writeCost(values[cell]);
    else writer.writeText(formatMatrixCell(matrix, cell, unreachedText));
    writer.writeAscii(closingEscape);
    writer.writeAscii((cell + 1) % cols === 0 ? "\n" : " ");
  }
  return cols * (columnWidth + 1) - 1;
}

/** Returns the role of each cell, for `writeAlignedMatrix`. A cell with several roles gets the highest. */
export function computeCellRoles({ problem, path }: Pick<SearchResult, "problem" | "path">): Uint8Array {
  const { graph, starts } = problem;
  const { open } = graph.grid;
  const roles = new Uint8Array(graph.cellCount);
  for (let cell = 0; cell < roles.length; cell++) roles[cell] = open[cell] ^ WALL_ROLE;
  if (path) {
    forEachPathCell(graph, path, (cell) => {
      roles[cell] = PATH_ROLE;
    });
  }
  for (const start of starts) roles[start] = START_ROLE;
  for (const target of problem.targets) roles[target] = TARGET_ROLE;
  return roles;
}
