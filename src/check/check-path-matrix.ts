import type { SearchRequest } from "../analysis/search-request.ts";
import { getPathObjective } from "../analysis/shortest-paths.ts";
import type { GridGraph } from "../graph/grid-graph.ts";
import { forEachPathCell, type Path } from "../graph/path.ts";
import { getCellValue } from "../grid/cell-values.ts";
import { formatCell, getCol, getRow, NONE } from "../grid/grid.ts";
import { describeObstruction } from "../problem/obstruction.ts";
import type { SearchResult } from "../search/solve.ts";
import { formatCount, quoteValue } from "../util/errors.ts";
import { formatCost } from "../util/number-format.ts";
import { checkNoPathClaim } from "./check-path.ts";
import { type CheckResult, createFailure, createPass, describeMoveOrder } from "./check-result.ts";
import { findNearestMismatch } from "./nearest-mismatch.ts";
import { getDagToTarget, getOutputMatrix, getSearchResult } from "./search-cache.ts";
import type { SubmittedMatrix } from "./submitted-answer.ts";
import { countMarks, traceMarkedPath } from "./trace-marked-path.ts";

/**
 * Checks a binary `matrix` that marks one path (--show path) or all shortest paths (--show best). A start may be 0 or
 * 1. `matrix` must have the size of the grid.
 */
export function checkPathMatrix(request: SearchRequest, matrix: SubmittedMatrix): CheckResult {
  const result = getSearchResult(request);
  const { algorithm, problem, path } = result;
  const { graph, starts } = problem;
  const marks = Uint8Array.from({ length: graph.cellCount }, (_, cell) => (getCellValue(matrix, cell) === 1 ? 1 : 0));
  const nonBinaryCell = findNearestMismatch(result, (cell) => !marks[cell] && getCellValue(matrix, cell) !== 0);
  if (nonBinaryCell !== NONE) {
    const text = quoteValue(matrix.getCellText(nonBinaryCell));
    const reason = `${formatCell(graph, nonBinaryCell)} has value ${text}; expected 0 or 1 in a path matrix.`;
    return createFailure(nonBinaryCell, reason);
  }

  for (const start of starts) marks[start] = 0;
  const firstMarkedCell = marks.indexOf(1);
  if (firstMarkedCell < 0 && !(path && isPathWithinCells(graph, path, starts))) return checkNoPathClaim(result);
  const blockedCell = findNearestMismatch(result, (cell) => marks[cell] === 1 && !graph.enterableMask[cell]);
  if (blockedCell !== NONE) {
    return createFailure(blockedCell, `${describeObstruction(graph, blockedCell)}, but is marked.`);
  }
  if (!path) {
    return createFailure(firstMarkedCell, `there is no path, but ${formatCell(graph, firstMarkedCell)} is marked.`);
  }
  const acceptsAnyShortestPath = request.show === "path" && algorithm.guarantee !== "some path";
  return acceptsAnyShortestPath ? checkMarkedShortestPath(result, marks) : checkExactMarks(request, marks);
}

function isPathWithinCells(graph: GridGraph, path: Path, cells: Int32Array): boolean {
  let isWithinCells = true;
  forEachPathCell(graph, path, (cell) => {
    isWithinCells &&= cells.includes(cell);
  });
  return isWithinCells;
}

/** Checks that `marks` equals the matrix that the command prints, ignoring the starts. */
function checkExactMarks(request: SearchRequest, marks: Uint8Array): CheckResult {
  const { algorithm, show } = request;
  const result = getSearchResult(request);
  const { graph, starts } = result.problem;
  const expectedMarks = getOutputMatrix(request).values.slice();
  for (const start of starts) expectedMarks[start] = 0;
  const subject = show === "best" ? "all shortest paths" : `the path that ${algorithm.name} takes`;
  const mismatch = findNearestMismatch(result, (cell) => marks[cell] !== expectedMarks[cell]);
  if (mismatch === NONE) return createPass(`the matrix marks ${subject}.`);

  const reason = `${formatCell(graph, mismatch)} has value ${marks[mismatch]}; expected ${expectedMarks[mismatch]} for ${subject}.`;
  if (show === "best") return createFailure(mismatch, reason);
  const failure = createFailure(
    mismatch,
    reason,
    `The expected value assumes the move order ${describeMoveOrder(graph)}.`,
    "With --format coords, any legal path is right.",
  );
  return { ...failure, dependsOnOrder: true };
}

/** Checks that `marks` has exactly the cells of some shortest path, ignoring the starts. */
function checkMarkedShortestPath(result: SearchResult, marks: Uint8Array): CheckResult {
  const { graph, starts } = result.problem;
  const dag = getDagToTarget(result);
  const targetStates = new Set(dag.findNearestAcceptingStates(result.effectiveTargets));
  const ancestorMask = dag.computeAncestorMask([...targetStates]);
  const optimum = getPathObjective(result);
  const optimumText =
    result.algorithm.guarantee === "least cost" ? `cost ${formatCost(optimum)}` : formatCount(optimum, "move");

  const { states, isComplete } = traceMarkedPath(dag, ancestorMask, starts, targetStates, marks);
  const tracedCells = states.map((state) => dag.space.getCell(state));
  if (isComplete) {
    const markedPath = tracedCells.map((cell) => ({ row: getRow(graph, cell), col: getCol(graph, cell) }));
    return { ...createPass(`the matrix marks a shortest path, of ${optimumText}.`), markedPath };
  }

  const summary = `It marks ${formatCount(countMarks(marks), "cell")} besides the start; a shortest path has ${optimumText}.`;
  const lastState = states[states.length - 1];
  if (targetStates.has(lastState)) {
    const tracedCellSet = new Set(tracedCells);
    const extraCell = findNearestMismatch(result, (cell) => marks[cell] === 1 && !tracedCellSet.has(cell));
    const reason = `the matrix marks a shortest path, but also ${formatCell(graph, extraCell)}.`;
    return createFailure(extraCell, reason, summary);
  }

  const lastCell = dag.space.getCell(lastState);
  let nextCell = NONE;
  dag.forEachSuccessor(lastState, (successor) => {
    if (ancestorMask[successor] && nextCell === NONE) nextCell = dag.space.getCell(successor);
  });
  const continuation = nextCell === NONE ? "" : `, and one continues to ${formatCell(graph, nextCell)}`;
  const reason = `the matrix follows a shortest path only as far as ${formatCell(graph, lastCell)}${continuation}.`;
  return createFailure(lastCell, reason, summary);
}
