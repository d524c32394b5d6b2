import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "vitest";
import { computeComponentProperties } from "../../src/analysis/component-properties.ts";
import { labelComponents } from "../../src/analysis/connected-components.ts";
import { createTestGraph, fixtureArbitrary, forAll, listOccupiableCells } from "../support/map-fixtures.js";
import { computeExpectedDistances, listCells, listMoves, wrapPosition } from "../support/oracle.js";

/** Labels the components in row-major order, with one flood fill each. */
function computeExpectedLabels(fixture, { cellCount, cols }) {
  const labels = Array(cellCount).fill(0);
  const firstCells = [];
  for (const [row, col] of listOccupiableCells(fixture)) {
    if (labels[row * cols + col]) continue;
    firstCells.push(row * cols + col);
    const distances = computeExpectedDistances(fixture, [[row, col]]).flat();
    for (const [cellIndex, distance] of distances.entries()) {
      if (distance < Infinity) labels[cellIndex] = firstCells.length;
    }
  }
  return { labels, firstCells };
}

test("component labels and properties match repeated flood fills", () =>
  forAll([fixtureArbitrary, fc.boolean()], 400, (baseFixture, same) => {
    const fixture = { ...baseFixture, same, turnCost: 0 };
    const graph = createTestGraph(fixture);
    fc.pre(graph.isSymmetric);
    const { labels, firstCells } = computeExpectedLabels(fixture, graph);
    const components = labelComponents(graph);
    assert.equal(components.componentCount, firstCells.length);
    assert.deepEqual([...components.labels], labels);

    const properties = computeComponentProperties(graph, components);
    const isOutside = ([row, col]) => fixture.costs[row]?.[col] === undefined;
    const getLabel = ([row, col]) => (isOutside([row, col]) ? 0 : labels[row * graph.cols + col]);
    for (const [index, firstCell] of firstCells.entries()) {
      const label = index + 1;
      const cells = listCells(fixture).filter((cell) => getLabel(cell) === label);
      const neighbors = cells.flatMap(([row, col]) =>
        listMoves({}).map(({ down, right }) => [row + down, col + right]),
      );
      const perimeter = neighbors.filter((cell) => getLabel(wrapPosition(fixture, ...cell)) !== label).length;
      assert.equal(properties.cellCounts[label], cells.length);
      assert.equal(properties.perimeters[label], perimeter);
      assert.equal(properties.firstCells[label], firstCell);
      assert.equal(properties.borderFlags[label], neighbors.some(isOutside) ? 1 : 0);
    }
  }));
