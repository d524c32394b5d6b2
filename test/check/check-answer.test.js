import assert from "node:assert/strict";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { METRICS } from "../../src/analysis/metrics.ts";
import { computeRequestedMatrix, isRequestSupported, runSearchRequest } from "../../src/analysis/search-request.ts";
import { checkAnswer } from "../../src/check/check-answer.ts";
import { parseSubmittedAnswer } from "../../src/check/parse-answer.ts";
import { BufferedWriter } from "../../src/output/buffered-writer.ts";
import { SEARCH_FORMAT_WRITERS } from "../../src/output/search-formats.ts";
import { findUnsupportedFeature } from "../../src/search/feature-support.ts";
import { ALGORITHMS, getAlgorithm } from "../../src/search/registry.ts";
import { solveProblem } from "../../src/search/solve.ts";
import { formatCost } from "../../src/util/number-format.ts";
import {
  createFixtureArbitrary,
  createIndexArbitrary,
  createTestProblem,
  fixtureArbitrary,
  forAll,
  randomArbitrary,
  selectByIndices,
  statefulFixtureArbitrary,
  validatePath,
} from "../support/map-fixtures.js";
import { computeExpectedDistances, containsCell, isClose, listCells } from "../support/oracle.js";

/** Every output that can be checked. */
const OUTPUTS = [
  ...["path", "steps", "cost", "order", "best", "count"].flatMap((show) =>
    ["matrix", "csv", "json"].map((format) => ({ show, format })),
  ),
  ...["coords", "directions", "waypoints"].map((format) => ({ show: "path", format })),
  ...Object.keys(METRICS).map((print) => ({ show: "steps", print, format: "number" })),
];

function createRequest(algorithm, problem, overrides) {
  return { algorithm, problem, show: "path", getCountMemoryLimit: () => 1e9, ...overrides };
}

async function checkText(request, text, format) {
  return checkAnswer(request, await parseSubmittedAnswer(Buffer.from(text), format, request.problem.graph));
}

/** Formats the row-major `values` as a JSON array of rows. */
function formatJsonMatrix({ rows, cols }, values) {
  return JSON.stringify(Array.from({ length: rows }, (_, row) => values.slice(row * cols, (row + 1) * cols)));
}

/** Returns what the command prints for `request` in `format`. */
function formatOutput(request, format) {
  if (request.print) {
    const value = METRICS[request.print].compute(runSearchRequest(request), request.countStart);
    return request.print === "count" ? String(value) : formatCost(value);
  }
  const chunks = [];
  const output = new BufferedWriter((bytes) => chunks.push(Buffer.from(bytes)));
  const { result, matrix } = computeRequestedMatrix(request);
  const writer = SEARCH_FORMAT_WRITERS[format];
  const content = writer.content === "matrix" ? matrix : result.path;
  if (content) writer.write(output, result, content, { terminal: { chalk: null } });
  output.flush();
  return Buffer.concat(chunks).toString();
}

/** Returns an incorrect variant of the correct answer `text`, or null if none is generated for this sample. */
function corruptOutput({ graph, starts }, text, format, random) {
  if (format === "number") return String(text === "inf" ? 7 : Number(text) + 1);
  if (format === "directions" && text) return "-1";
  if (format !== "matrix") return null;
  const tokens = text.trim().split(/\s/);
  const cell = random.between(0, tokens.length - 1);
  // A search may continue past its target, so another value in an unreached cell may be correct.
  if (starts.includes(cell) || (graph.enterableMask[cell] && /^(0|inf)$/.test(tokens[cell]))) return null;
  const values = tokens.map((token) => (token === "inf" ? -1 : Number(token)));
  return formatJsonMatrix(graph, values.with(cell, values[cell] + 3.5));
}

function createSupportedFixtureArbitrary({ supportedFeatures }) {
  if (supportedFeatures.includes("keys")) return fc.oneof(fixtureArbitrary, statefulFixtureArbitrary);
  return supportedFeatures.includes("wrap") ? fixtureArbitrary : createFixtureArbitrary(12, true);
}

test.each(ALGORITHMS)("every output of $name passes the check, and fails once it is corrupted", (algorithm) =>
  forAll(
    [createSupportedFixtureArbitrary(algorithm), createIndexArbitrary(5), createIndexArbitrary(5), randomArbitrary],
    600,
    async (fixture, startIndices, baseTargetIndices, random) => {
      const { format, show, print } = random.pick(OUTPUTS);
      let targetIndices = baseTargetIndices;
      const isExhaustive = METRICS[print]?.scope === "flood" || random.chance(0.2);
      if (isExhaustive) targetIndices = [];
      else if (random.chance(0.2)) targetIndices = [...baseTargetIndices, ...startIndices];
      const { problem, graph } = createTestProblem(fixture, startIndices, targetIndices);
      const request = createRequest(algorithm, problem, { show, print, countStart: random.chance(0.3) });
      const isPathCount = (print ?? show) === "count";
      if (!isRequestSupported(request) || (isPathCount && graph.grid.costs.minCost === 0)) return;
      if (format === "waypoints" && (fixture.wrap || fixture.portals)) return;

      const text = formatOutput(request, format);
      const verdict = await checkText(request, text, format);
      assert(verdict.isCorrect, `${print ?? show} ${format}\n${text}\n${verdict.reasons}`);

      const corruptedText = corruptOutput(problem, text, format, random);
      if (corruptedText) assert(!(await checkText(request, corruptedText, format)).isCorrect, corruptedText);
    },
  ),
);

test("a path from any algorithm passes another's check exactly if it meets that algorithm's guarantee", () =>
  forAll(
    [
      fixtureArbitrary,
      createIndexArbitrary(3),
      createIndexArbitrary(3),
      fc.constantFrom(...ALGORITHMS),
      fc.constantFrom(...ALGORITHMS),
    ],
    500,
    async (fixture, startIndices, targetIndices, sourceAlgorithm, checkedAlgorithm) => {
      const { graph, problem, starts, targets } = createTestProblem(fixture, startIndices, targetIndices);
      fc.pre(!findUnsupportedFeature(sourceAlgorithm, problem) && !findUnsupportedFeature(checkedAlgorithm, problem));
      const { path } = solveProblem(sourceAlgorithm, problem);
      fc.pre(path);
      const { cells, cost } = validatePath(fixture, graph, path);
      const { guarantee } = checkedAlgorithm;
      const countMoves = guarantee === "fewest moves";
      const distances = computeExpectedDistances(fixture, starts, { countMoves });
      const optimum = Math.min(...targets.map(([row, col]) => distances[row][col]));
      const meetsGuarantee = guarantee === "some path" || isClose(countMoves ? path.moves.length : cost, optimum);
      const request = createRequest(checkedAlgorithm, problem);

      // An ambiguous answer may also describe a better path: directions from another start, or cells across a wrap.
      function assertVerdict({ isCorrect, reasons }, isUnambiguous) {
        if (meetsGuarantee || isUnambiguous) assert.equal(isCorrect, meetsGuarantee, reasons[0]);
      }

      const hasSingleStart = starts.length === 1;
      const directions = [...path.moves].map((move) => graph.moves[move]);
      assertVerdict(checkAnswer(request, { directions }), hasSingleStart);
      const pathCells = cells.map(([row, col]) => ({ row, col }));
      assertVerdict(checkAnswer(request, { pathCells }), !fixture.wrap);
      if (guarantee === "some path") return;
      const marks = listCells(fixture).map((cell) => (containsCell(cells, cell) ? 1 : 0));
      const hasPlainMoves = !fixture.wrap && !fixture.moves && !fixture.diagonal;
      const matrixVerdict = await checkText(request, formatJsonMatrix(graph, marks));
      assertVerdict(matrixVerdict, hasSingleStart && hasPlainMoves && graph.grid.costs.minCost > 0);
    },
  ));

test.each([
  ["bfs", "steps"],
  ["dijkstra", "cost"],
])("%s accepts the oracle's %s matrix, and locates a corrupted cell", (algorithmName, show) =>
  forAll(
    [
      fixtureArbitrary,
      createIndexArbitrary(3),
      createIndexArbitrary(2),
      fc.boolean(),
      fc.nat(1),
      createIndexArbitrary(1),
    ],
    200,
    async (fixture, startIndices, targetIndices, isExhaustive, startValue, corruptedIndices) => {
      const { graph, problem, starts } = createTestProblem(fixture, startIndices, isExhaustive ? [] : targetIndices);
      const request = createRequest(getAlgorithm(algorithmName), problem, { show });
      const values = computeExpectedDistances(fixture, starts, { countMoves: algorithmName === "bfs" })
        .flat()
        .map((distance) => (distance < Infinity ? distance + startValue : -1));
      const verdict = await checkText(request, formatJsonMatrix(graph, values));
      assert(verdict.isCorrect, verdict.reasons[0]);

      const candidateCells = [...values.keys()].filter((cell) => cell !== problem.starts[0]);
      const [corruptedCell] = selectByIndices(candidateCells, corruptedIndices);
      values[corruptedCell] += 3;
      const failure = await checkText(request, formatJsonMatrix(graph, values));
      assert.equal(failure.isCorrect, false);
      assert.equal(failure.cell, corruptedCell);
    },
  ),
);

test("answers to the same request share one search", () =>
  forAll(
    [createFixtureArbitrary(6, true), createIndexArbitrary(1), createIndexArbitrary(1)],
    5,
    (fixture, startIndices, targetIndices) => {
      const astar = getAlgorithm("astar");
      const searchSpy = vi.fn(astar.search);
      const { problem } = createTestProblem(fixture, startIndices, targetIndices);
      const request = createRequest({ ...astar, kernel: undefined, search: searchSpy }, problem);
      for (const answer of [{ directions: [] }, { pathCells: null }, { waypoints: [] }]) checkAnswer(request, answer);
      expect(searchSpy).toHaveBeenCalledTimes(1);
    },
  ));
