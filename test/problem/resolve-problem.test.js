import { expect, test } from "vitest";
import { formatErrorMessage } from "../../src/cli/error-messages.ts";
import { resolveProblem } from "../../src/problem/resolve-problem.ts";
import { addErrorLocation } from "../../src/util/errors.ts";
import { loadTestMap } from "../support/map-fixtures.js";

function selectPosition(row, col) {
  const position = { row, col };
  return [{ corners: [position, position] }];
}

/** Returns the error that resolving `settings` on the map `text` throws. */
async function captureError(text, settings) {
  const map = await loadTestMap(text);
  try {
    resolveProblem(map, { isTargetOptional: false, needsStart: true, ...settings });
  } catch (error) {
    return error;
  }
  throw new Error("expected resolveProblem to throw");
}

const KEYED_GRID = '"grid": [[0, 0, 0], [0, 1, 0]]';
const WALL_AREA = [
  {
    corners: [
      { row: 0, col: 1 },
      { row: 0, col: 2 },
    ],
  },
];

test.each([
  ["FRACTIONAL_POSITION", "..", { to: selectPosition(0.5, 1) }, "to"],
  ["POSITION_OUTSIDE_GRID", "..", { from: selectPosition(1, 0) }, "from"],
  ["BLOCKED_ENDPOINT", ".#.", { to: selectPosition(0, 1) }, "to"],
  ["UNRESOLVED_ENDPOINTS", "..#", {}, "to"],
  ["NO_TARGET_ON_EDGE", "..", { from: [{ edge: true }], to: [{ edge: true }] }, "to"],
  ["NO_OPEN_CELL_TO_VISIT", ".##.", { visit: WALL_AREA }, "visit"],
  ["NEAREST_WITHOUT_TARGET", "..", { nearest: true, isTargetOptional: true }, "nearest"],
  ["AMBIGUOUS_KEYED_ENDPOINTS", `{${KEYED_GRID}, "start": [0, 1]}`, {}, "from"],
  ["INVALID_KEYED_ENDPOINTS", `{${KEYED_GRID}, "start": [1, 1]}`, {}, "from"],
  ["INVALID_OPTION", "..", { within: -1 }, "within"],
  ["CONFLICTING_OPTIONS", "..", { slide: true, breaks: 1 }, "breaks"],
  ["MISSING_OPTION", "..", { order: ["UR"] }, "diagonal"],
])("%s names an option by default, and a flag on the command line", async (code, text, settings, option) => {
  const error = await captureError(text, settings);
  expect(error.code).toBe(code);
  expect(error.message).toContain(`"${option}"`);
  expect(error.message).not.toContain("--");
  expect(formatErrorMessage(error)).toContain(`--${option}`);
});

test("an error keeps its code and values when locations are added", async () => {
  const cause = await captureError("..", { from: selectPosition(1, 0) });
  const error = addErrorLocation(addErrorLocation(cause, "line 2"), "map.txt");
  expect(error.details).toMatchObject({ code: "POSITION_OUTSIDE_GRID", row: 1, col: 0, rows: 1, cols: 2 });
  expect(error.message).toBe('map.txt: line 2: option "from" 1,0 is outside the 1 x 2 grid');
  expect(formatErrorMessage(error)).toMatch(/^map\.txt: line 2: --from 1,0 is outside the 1 x 2 grid; .*0,1/);
});
