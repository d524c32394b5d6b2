import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "vitest";
import { smoothPath } from "../../src/analysis/path-smoothing.ts";
import { computePolyline } from "../../src/graph/path.ts";
import { getAlgorithm } from "../../src/search/registry.ts";
import { solveProblem } from "../../src/search/solve.ts";
import {
  createFixtureArbitrary,
  createIndexArbitrary,
  createTestProblem,
  forAll,
  validatePath,
} from "../support/map-fixtures.js";
import { canOccupy, containsCell, wrapPosition } from "../support/oracle.js";

/** Whether the agent can occupy every cell whose square is touched by the segment between two cell centers. */
function hasLineOfSight(fixture, [fromRow, fromCol], [toRow, toCol]) {
  const down = toRow - fromRow;
  const right = toCol - fromCol;
  for (let row = Math.min(fromRow, toRow); row <= Math.max(fromRow, toRow); row++) {
    for (let col = Math.min(fromCol, toCol); col <= Math.max(fromCol, toCol); col++) {
      const crossProduct = (row - fromRow) * right - (col - fromCol) * down;
      const isTouched = 2 * Math.abs(crossProduct) <= Math.abs(down) + Math.abs(right);
      if (isTouched && !canOccupy(fixture, row, col)) return false;
    }
  }
  return true;
}

const listPoints = ({ rows, cols }) => rows.map((row, index) => [row, cols[index]]);

/** Calls `callback` with DFS and A* paths on random fixtures, with and without wrapping. */
function forAllPaths(callback) {
  const arbitraries = [
    createFixtureArbitrary(20, true),
    fc.boolean(),
    createIndexArbitrary(1),
    createIndexArbitrary(1),
    fc.constantFrom("dfs", "astar"),
  ];
  return forAll(arbitraries, 300, (baseFixture, wrap, startIndices, targetIndices, algorithmName) => {
    const fixture = { ...baseFixture, wrap };
    const { graph, problem } = createTestProblem(fixture, startIndices, targetIndices);
    const { path } = solveProblem(getAlgorithm(algorithmName), problem);
    fc.pre(path);
    callback({ fixture, graph, path, cells: validatePath(fixture, graph, path).cells });
  });
}

test("a polyline has the endpoints and turns of its path", () =>
  forAllPaths(({ fixture, graph, path, cells }) => {
    const points = listPoints(computePolyline(graph, path)).map((point) => wrapPosition(fixture, ...point));
    const expected = cells.filter((_, index) => index === 0 || path.moves[index - 1] !== path.moves[index]);
    assert.deepEqual(points, expected);
  }));

test("a smoothed path has unobstructed segments and no redundant waypoint", () =>
  forAllPaths(({ fixture, graph, path, cells }) => {
    const originalPoints = listPoints(computePolyline(graph, path));
    const points = listPoints(smoothPath(graph, path));
    assert.deepEqual(points[0], originalPoints[0]);
    assert.deepEqual(points.at(-1), originalPoints.at(-1));

    // Points are unwrapped, so each lies in one tile of the infinitely repeated grid.
    const getTileKey = ([row, col]) => `${Math.floor(row / graph.rows)} ${Math.floor(col / graph.cols)}`;
    const isSameTile = (a, b) => getTileKey(a) === getTileKey(b);
    for (let index = 1; index < points.length; index++) {
      const from = points[index - 1];
      const to = points[index];
      assert(containsCell(cells, wrapPosition(fixture, ...to)));
      assert(hasLineOfSight(fixture, from, to));
      const isSingleMove = Math.hypot(from[0] - to[0], from[1] - to[1]) < 2;
      assert(isSameTile(from, to) || isSingleMove, "only a single move may cross a wrap boundary");
      if (index === 1) continue;
      const previous = points[index - 2];
      assert(!isSameTile(previous, to) || !hasLineOfSight(fixture, previous, to), `${from} is redundant`);
    }
  }));
