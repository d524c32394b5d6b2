import { expect, test } from "vitest";
import { getDefaultMatrixKind, MATRICES } from "../../src/analysis/matrices.ts";
import { GridGraph } from "../../src/graph/grid-graph.ts";
import { DEFAULT_RULES } from "../../src/graph/movement-rules.ts";
import { createEmptyGrid } from "../../src/grid/grid.ts";
import { createSearchProblem } from "../../src/problem/search-problem.ts";
import { getAlgorithm } from "../../src/search/registry.ts";
import { solveProblem } from "../../src/search/solve.ts";

// Reference implementations of the article's two searches, including their faults, on its 5 x 4 grid.
const ROWS = 5;
const COLS = 4;
const CELLS = [...Array(ROWS * COLS).keys()];
const ENDPOINT_PAIRS = CELLS.flatMap((start) => CELLS.map((target) => [start, target]));

/** Returns the neighbors of `cell` in the article's order: down, right, up, left. */
function listNeighbors(cell) {
  const neighbors = [];
  if (cell + COLS < CELLS.length) neighbors.push(cell + COLS);
  if (cell % COLS < COLS - 1) neighbors.push(cell + 1);
  if (cell >= COLS) neighbors.push(cell - COLS);
  if (cell % COLS > 0) neighbors.push(cell - 1);
  return neighbors;
}

function runArticleDfs(start, target) {
  const passed = CELLS.map(() => 0);
  function canReachTarget(cell) {
    if (cell === target) return true;
    for (const neighbor of listNeighbors(cell)) {
      if (passed[neighbor]) continue;
      passed[neighbor] = 1;
      if (canReachTarget(neighbor)) return true;
      passed[neighbor] = 0;
    }
    return false;
  }
  canReachTarget(start);
  return passed;
}

const createStartOnlyMatrix = (start) => CELLS.map((cell) => (cell === start ? 1 : 0));

function runArticleBfs(start, target) {
  const passed = createStartOnlyMatrix(start);
  const queue = [start];
  while (queue.length > 0) {
    const cell = queue.shift();
    for (const neighbor of listNeighbors(cell)) {
      if (passed[neighbor]) continue;
      passed[neighbor] = passed[cell] + 1;
      if (neighbor === target) return passed;
      queue.push(neighbor);
    }
  }
  return passed;
}

/** Returns the values of the matrix that the algorithm prints by default. */
function computeDefaultMatrix(algorithmName, start, target, canRevisitStart = false) {
  const graph = new GridGraph(createEmptyGrid(ROWS, COLS), DEFAULT_RULES);
  const problem = { ...createSearchProblem(graph, [start], [target]), canRevisitStart };
  const algorithm = getAlgorithm(algorithmName);
  const matrixKind = MATRICES[getDefaultMatrixKind(algorithm, problem)];
  const result = solveProblem(algorithm, problem, matrixKind.getRecordingOptions?.(algorithm));
  return [...matrixKind.compute(result, { countStart: false }).values];
}

test("dfs matches the article if it may revisit the start", () => {
  for (const [start, target] of ENDPOINT_PAIRS) {
    expect(computeDefaultMatrix("dfs", start, target, true)).toEqual(runArticleDfs(start, target));
  }
});

test("dfs matches the article by default, except for the 146 paths that revisit the start", () => {
  let revisitCount = 0;
  for (const [start, target] of ENDPOINT_PAIRS) {
    const articleMatrix = runArticleDfs(start, target);
    const matrix = computeDefaultMatrix("dfs", start, target);
    if (articleMatrix[start]) {
      revisitCount++;
      expect(matrix[start]).toBe(0);
    } else {
      expect(matrix).toEqual(articleMatrix);
    }
  }
  expect(revisitCount).toBe(146);
});

test("bfs matches the article, except that it stops immediately if the start is the target", () => {
  for (const [start, target] of ENDPOINT_PAIRS) {
    const expected = start === target ? createStartOnlyMatrix(start) : runArticleBfs(start, target);
    expect(computeDefaultMatrix("bfs", start, target)).toEqual(expected);
  }
});
