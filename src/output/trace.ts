import type { GridGraph } from "../graph/grid-graph.ts";
import { formatCell, type GridSize } from "../grid/grid.ts";
import type { SearchObserver } from "../search/types.ts";
import { formatCost } from "../util/number-format.ts";
import type { BufferedWriter, TerminalInfo } from "./buffered-writer.ts";
import { computeColumnWidths, padTableRow } from "./table-layout.ts";

const HEADINGS = ["step", "action", "cell", "cost", "estimate"];
const MAX_LISTED_CELLS = 32;
const TRUNCATION_MARK = "... (more)";

/**
 * Writes the header of a trace, and returns an observer that writes a line for each step of a search. The fields are
 * aligned at a terminal, and otherwise tab-separated.
 */
export function createTraceWriter(writer: BufferedWriter, graph: GridGraph, terminal: TerminalInfo): SearchObserver {
  const widths = estimateColumnWidths(graph);
  function formatFields(fields: string[]): string {
    return terminal.isTerminal ? `${padTableRow(fields, widths).join("  ")}  ` : `${fields.join("\t")}\t`;
  }

  writer.writeText(`${formatFields(HEADINGS)}frontier\n`);
  let stepCount = 0;
  return {
    onEnqueue() {},
    onStep({ action, cell, getCost, heuristicCost, frontier }) {
      stepCount++;
      const heuristicText = heuristicCost === null ? "-" : formatCost(heuristicCost);
      const prefix = formatFields([
        `${stepCount}`,
        action,
        formatCell(graph, cell),
        formatCost(getCost()),
        heuristicText,
      ]);
      const maxLength = terminal.isTerminal ? terminal.columnCount - prefix.length : Infinity;
      writer.writeText(`${prefix}${formatCellList(graph, frontier, maxLength)}\n`);
    },
  };
}

/** The lines are streamed, so each width is that of the longest value that `graph` is likely to produce. */
function estimateColumnWidths(graph: GridGraph): number[] {
  const { cellCount } = graph;
  const maxCostText = `${Math.ceil(graph.grid.costs.maxCost * cellCount)}${graph.hasIntegerCosts ? "" : ".000000"}`;
  const widestFields = [`${2 * cellCount}`, "", formatCell(graph, cellCount - 1), maxCostText, maxCostText];
  return computeColumnWidths([HEADINGS, widestFields]);
}

/**
 * Returns the first of `cells`, space-separated, up to `maxCellCount` cells and `maxLength` characters. The list ends
 * with `truncationMark` if any cell is omitted.
 */
export function formatCellList(
  size: GridSize,
  cells: Iterable<number>,
  maxLength: number,
  maxCellCount = MAX_LISTED_CELLS,
  truncationMark = TRUNCATION_MARK,
): string {
  let list = "";
  // The longest prefix of `list` after which the mark still fits.
  let truncatedList = "";
  let cellCount = 0;
  for (const cell of cells) {
    list += cellCount === 0 ? formatCell(size, cell) : ` ${formatCell(size, cell)}`;
    cellCount++;
    if (cellCount > maxCellCount || list.length > maxLength) return `${truncatedList} ${truncationMark}`.trimStart();
    if (list.length + truncationMark.length < maxLength) truncatedList = list;
  }
  return list;
}
