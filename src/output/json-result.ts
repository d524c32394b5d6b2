import type { OutputMatrix } from "../analysis/output-matrix.ts";
import type { SearchResult } from "../search/solve.ts";
import { roundCostForJson } from "../util/number-format.ts";
import type { BufferedWriter } from "./buffered-writer.ts";
import { writeJsonMatrix } from "./matrix-text.ts";
import { writeJsonPath } from "./path-text.ts";

/**
 * Writes a search result and `matrix` as one line of JSON. `unreachedText` replaces the default for unreached cells.
 */
export function writeJsonResult(
  writer: BufferedWriter,
  { algorithm, problem, isFound, path, cost, visitedCount }: SearchResult,
  matrix: OutputMatrix,
  unreachedText?: string,
): void {
  const { graph } = problem;
  const moves = path?.moves.length ?? null;
  const summary = {
    algorithm: algorithm.name,
    rows: graph.rows,
    cols: graph.cols,
    found: isFound,
    moves,
    cost: roundCostForJson(cost),
    visited: visitedCount,
  };
  // The closing brace is removed, so that the path and the matrix can be streamed.
  writer.writeText(`${JSON.stringify(summary).slice(0, -1)},"path":`);
  writeJsonPath(writer, graph, path);
  writer.writeAscii(',"matrix":');
  writeJsonMatrix(writer, graph, matrix, unreachedText);
  writer.writeAscii("}\n");
}
