import type { QueryResult } from "../batch/query-result.ts";
import type { GridGraph } from "../graph/grid-graph.ts";
import { getCol, getRow } from "../grid/grid.ts";
import { roundCostForJson } from "../util/number-format.ts";
import type { BufferedWriter } from "./buffered-writer.ts";
import { writeJsonPath, writePathField } from "./path-text.ts";

const COLUMNS = ["from_row", "from_col", "to_row", "to_col", "moves", "cost", "path"];

/** Writes the results of batch queries: as TSV or CSV with a header, or as JSON Lines with the same field names. */
export class QueryResultWriter {
  private readonly writer: BufferedWriter;
  private readonly isJson: boolean;
  private readonly separator: string;
  private readonly includesPaths: boolean;
  /** The text before each value of `COLUMNS`: its separator and, in JSON, its key. */
  private readonly fieldPrefixes: string[];
  private hasWrittenHeader = false;

  constructor(writer: BufferedWriter, format: "tsv" | "csv" | "json", includesPaths: boolean) {
    this.writer = writer;
    this.isJson = format === "json";
    this.separator = format === "csv" ? "," : "\t";
    this.includesPaths = includesPaths;
    this.fieldPrefixes = COLUMNS.map((name, index) => {
      if (this.isJson) return `${index === 0 ? "{" : ","}"${name}":`;
      return index === 0 ? "" : this.separator;
    });
  }

  /** Writes the header line of a delimited format, unless it has been written already. */
  writeHeader(): void {
    if (this.hasWrittenHeader || this.isJson) return;
    const columns = this.includesPaths ? COLUMNS : COLUMNS.slice(0, -1);
    this.writer.writeAscii(`${columns.join(this.separator)}\n`);
    this.hasWrittenHeader = true;
  }

  /**
   * Writes the line for one query, preceded by the header if necessary. `result` is null if there is no path; `moves`
   * and `cost` are then written as `inf`, or as `null` in JSON.
   */
  writeResult(graph: GridGraph, start: number, target: number, result: QueryResult | null): void {
    const { writer, isJson, fieldPrefixes } = this;
    // Algorithms sum fractional costs in different orders. Rounding keeps that from changing the last printed digit.
    const cost = result && (graph.grid.costs.areIntegers ? result.cost : roundCostForJson(result.cost));
    const values = [
      getRow(graph, start),
      getCol(graph, start),
      getRow(graph, target),
      getCol(graph, target),
      result?.moves ?? Infinity,
      cost ?? Infinity,
    ];
    this.writeHeader();
    for (let index = 0; index < values.length; index++) {
      writer.writeAscii(fieldPrefixes[index]);
      writer.writeCost(values[index], isJson ? "null" : "inf");
    }
    if (this.includesPaths) {
      writer.writeAscii(fieldPrefixes[values.length]);
      if (isJson) writeJsonPath(writer, graph, result?.path ?? null);
      else if (result?.path) writePathField(writer, graph, result.path, this.separator);
    }
    writer.writeAscii(isJson ? "}\n" : "\n");
  }
}
