import assert from "node:assert/strict";
import fc from "fast-check";
import { expect, test } from "vitest";
import { getDefaultMatrixKind } from "../../src/analysis/matrices.ts";
import { computeRequestedMatrix } from "../../src/analysis/search-request.ts";
import { LessonEditor } from "../../src/lesson/editor.ts";
import { createLesson, createLessonProblem, parseLesson, serializeLesson } from "../../src/lesson/lesson.ts";
import { formatLessonCommand } from "../../src/lesson/shell-command.ts";
import { formatMatrixCell } from "../../src/output/matrix-text.ts";
import { findUnsupportedFeature } from "../../src/search/feature-support.ts";
import { ALGORITHMS } from "../../src/search/registry.ts";
import { runInProcess, runShell } from "../support/command.js";
import {
  createFixtureArbitrary,
  createIndexArbitrary,
  createTestProblem,
  forAll,
  randomArbitrary,
  statefulFixtureArbitrary,
} from "../support/map-fixtures.js";

const ARBITRARIES = [
  fc.oneof(createFixtureArbitrary(6, false), statefulFixtureArbitrary),
  createIndexArbitrary(2),
  createIndexArbitrary(2),
  randomArbitrary,
];

/** Adapts `fixture` to what a map file and options can express. Skips the test case if that is impossible. */
function restrictToFileFormats(fixture) {
  // No format has letters among heights, or a thin-walled maze with one cell or with no outer wall.
  fc.pre(!(fixture.climb && fixture.portals));
  fc.pre(!(fixture.sides && (fixture.wrap || fixture.costs.flat().length === 1)));
  // In a file, the value of a cell also determines its cost.
  const rulesReadValues = fixture.climb || fixture.oneWay || fixture.keys || fixture.portals;
  function getCost(cost, value) {
    if (cost === Infinity || !rulesReadValues) return cost;
    return value === 2 ? 2 : 1;
  }
  const costs = fixture.costs.map((rowCosts, row) =>
    rowCosts.map((cost, col) => getCost(cost, fixture.values[row][col])),
  );
  return { ...fixture, costs, facing: fixture.turnCost ? fixture.facing : null };
}

/** Returns the cells of the default matrix, separated by spaces. */
function formatDefaultMatrix(algorithm, problem) {
  const { matrix } = computeRequestedMatrix({ algorithm, problem, show: getDefaultMatrixKind(algorithm, problem) });
  return Array.from(matrix.values, (_, cell) => formatMatrixCell(matrix, cell)).join(" ");
}

/** Runs a command of the form that `formatLessonCommand` returns, with its here-document as stdin. */
function runWithoutShell(command) {
  const [, args, input] = /^gridsearch ([^\n]*) <<'END_OF_MAP'\n(.*\n)END_OF_MAP$/s.exec(command);
  return runInProcess(args, input);
}

test.each([
  ["in process", runWithoutShell, 120],
  ["in a shell", runShell, 12],
])("under any rules and edits, a lesson's command prints the lesson's matrix %s", (_, execute, runCount) =>
  forAll(ARBITRARIES, runCount, async (fixture, startIndices, targetIndices, random) => {
    const { problem } = createTestProblem(restrictToFileFormats(fixture), startIndices, targetIndices);
    const algorithm = random.pick(ALGORITHMS.filter((candidate) => !findUnsupportedFeature(candidate, problem)));
    const lesson = parseLesson(serializeLesson(createLesson("", [algorithm], problem, {})));
    assert.equal(formatDefaultMatrix(algorithm, createLessonProblem(lesson)), formatDefaultMatrix(algorithm, problem));

    const pickCell = () => random.between(0, problem.graph.cellCount - 1);
    const editCell = new LessonEditor(lesson).beginStroke(pickCell());
    editCell(pickCell());
    editCell(pickCell());
    const command = formatLessonCommand(lesson, problem.graph, algorithm.name);
    const { stdout, stderr } = await execute(command);
    const expectedMatrix = formatDefaultMatrix(algorithm, createLessonProblem(lesson));
    assert.equal(stdout.trim().replaceAll("\n", " "), expectedMatrix, `${command}\n${stderr}`);
  }),
);

test("a lesson's command preserves a target that is a wall", () => {
  const { problem } = createTestProblem({ costs: [[1, 1, Infinity]] }, [0], [0]);
  const lesson = createLesson("", [], { ...problem, targets: [2], shouldFindNearest: true }, {});
  expect(runShell(formatLessonCommand(lesson, problem.graph, "astar")).stdout).toBe("0 1 0\n");
});
