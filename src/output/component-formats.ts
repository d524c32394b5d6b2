import { computeComponentProperties } from "../analysis/component-properties.ts";
import type { ComponentLabels } from "../analysis/connected-components.ts";
import type { OutputMatrix } from "../analysis/output-matrix.ts";
import type { GridGraph } from "../graph/grid-graph.ts";
import { type CellValue, getCellValue } from "../grid/cell-values.ts";
import { formatCell } from "../grid/grid.ts";
import { createSearchProblem } from "../problem/search-problem.ts";
import { escapeUnprintable } from "../util/errors.ts";
import { formatCellValue } from "../util/number-format.ts";
import { computeCellRoles, writeAlignedMatrix } from "./aligned-matrix.ts";
import type { BufferedWriter, TerminalInfo } from "./buffered-writer.ts";
import { writeJsonMatrix, writeMatrixRows } from "./matrix-text.ts";
import { computeColumnWidths, padTableRow } from "./table-layout.ts";

/** Returns the matrix of each cell's component label, with 0 for a cell in no component. */
export function createLabelMatrix({ labels }: ComponentLabels): OutputMatrix {
  return { values: labels, unreachedValue: 0, unreachedOutput: 0 };
}

/** Returns the value that the cells in the component of `cell` share under the `same` rule; otherwise undefined. */
function getComponentValue({ grid, rules }: GridGraph, cell: number): CellValue | undefined {
  return rules.same && grid.values ? getCellValue(grid.values, cell) : undefined;
}

function formatComponentValue(value: CellValue | undefined): string {
  return typeof value === "number" ? formatCellValue(value) : escapeUnprintable(value ?? "");
}

/** The text formats of `regions`, by name. */
export const COMPONENT_FORMAT_WRITERS = {
  matrix(writer, graph, components, terminal) {
    if (!terminal.isTerminal && !terminal.chalk)
      return writeMatrixRows(writer, graph, createLabelMatrix(components), " ");
    const roles = computeCellRoles({ problem: createSearchProblem(graph, [], []), path: null });
    writeAlignedMatrix(writer, graph, createLabelMatrix(components), roles, terminal);
  },
  csv: (writer, graph, components) => writeMatrixRows(writer, graph, createLabelMatrix(components), ","),
  tsv: (writer, graph, components) => writeMatrixRows(writer, graph, createLabelMatrix(components), "\t"),

  /** Tab-separated, or aligned at a terminal. */
  table(writer, graph, components, { isTerminal }) {
    const { cellCounts, perimeters, firstCells, borderFlags } = computeComponentProperties(graph, components);
    const { same } = graph.rules;
    function* generateRows(): Generator<string[]> {
      yield ["id", "cells", "perimeter", "first", "edge", ...(same ? ["value"] : [])];
      for (let id = 1; id <= components.componentCount; id++) {
        const fields = [
          `${id}`,
          `${cellCounts[id]}`,
          `${perimeters[id]}`,
          formatCell(graph, firstCells[id]),
          borderFlags[id] ? "yes" : "no",
        ];
        yield same ? [...fields, formatComponentValue(getComponentValue(graph, firstCells[id]))] : fields;
      }
    }
    const widths = isTerminal ? computeColumnWidths(generateRows()) : null;
    for (const row of generateRows()) {
      const line = widths ? padTableRow(row, widths).join("  ") : row.join("\t");
      writer.writeText(`${line}\n`);
    }
  },

  json(writer, graph, components) {
    const { cellCounts, perimeters, firstCells, borderFlags } = computeComponentProperties(graph, components);
    writer.writeText(`{"rows":${graph.rows},"cols":${graph.cols},"regions":[`);
    for (let id = 1; id <= components.componentCount; id++) {
      const value = getComponentValue(graph, firstCells[id]);
      const sizeFields = `"id":${id},"cells":${cellCounts[id]},"perimeter":${perimeters[id]}`;
      const locationFields = `"first":[${formatCell(graph, firstCells[id])}],"edge":${borderFlags[id] === 1}`;
      const valueField = value === undefined ? "" : `,"value":${JSON.stringify(value)}`;
      writer.writeText(`${id > 1 ? "," : ""}{${sizeFields},${locationFields}${valueField}}`);
    }
    writer.writeAscii('],"matrix":');
    writeJsonMatrix(writer, graph, createLabelMatrix(components));
    writer.writeAscii("}\n");
  },
} satisfies Record<
  string,
  (writer: BufferedWriter, graph: GridGraph, components: ComponentLabels, terminal: TerminalInfo) => void
>;
