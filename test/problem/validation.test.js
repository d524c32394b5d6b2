import { describe, expect, test } from "vitest";
import { COMPASS_MOVES } from "../../src/graph/moves.ts";
import { createEmptyGrid } from "../../src/grid/grid.ts";
import { createGridGraph, resolveProblem } from "../../src/problem/resolve-problem.ts";

const MAP = { grid: createEmptyGrid(5, 5) };
const DOWN = { down: 1, right: 0 };
const POSITION = { row: 1, col: 1 };

/** A valid value for each option that takes part in a conflict. */
const VALID_VALUES = {
  moves: [DOWN],
  diagonal: true,
  corners: "cut",
  order: ["R", "D", "L", "U"],
  agentSize: 2,
  radius: 1,
  climb: [-1, 1],
  turnCost: 1,
  breaks: 1,
  straight: [1, 3],
  slide: true,
  keys: true,
  portals: [["P"]],
  visit: [{ corners: [POSITION, POSITION] }],
  to: [{ corners: [POSITION, POSITION] }],
  flood: true,
  nearest: true,
};

const resolveSettings = (settings) => resolveProblem(MAP, { isTargetOptional: false, needsStart: true, ...settings });

function expectErrorDetails(callback, details) {
  expect(callback).toThrow(expect.objectContaining({ code: details.code, details: expect.objectContaining(details) }));
}

test.each([
  ["turnCost", -5],
  ["turnCost", Number.NaN],
  ["turnCost", Infinity],
  ["turnCost", "1"],
  ["radius", -1],
  ["agentSize", 0],
  ["agentSize", 1.5],
  ["breaks", -1],
  ["breaks", 0.5],
  ["climb", [1, -1]],
  ["climb", [Number.NaN, 1]],
  ["climb", [1]],
  ["straight", [3, 2]],
  ["straight", [0, 0]],
  ["straight", [-1, 2]],
  ["straight", [1.5, 2]],
  ["moves", []],
  ["moves", [DOWN, { ...DOWN }]],
  ["moves", [{ down: 0, right: 0 }]],
  ["moves", [{ down: 0.5, right: 1 }]],
  ["moves", [null]],
  ["moves", [...COMPASS_MOVES, { down: 2, right: 1 }]],
  ["order", ["D", "D"]],
  ["order", ["X"]],
  ["facing", { down: 0, right: 0 }],
  ["corners", "round"],
  ["stepCost", "leave"],
  ["wrap", "yes"],
  ["visit", []],
  ["from", []],
  ["within", -1],
  ["within", Number.NaN],
])("%s rejects the value %j", (option, value) => {
  expectErrorDetails(() => resolveSettings({ [option]: value }), { code: "INVALID_OPTION", option, value });
});

test.each([
  { turnCost: 0, facing: DOWN },
  { turnCost: 1e15 },
  { straight: [-Infinity, 1] },
  { straight: [0, Infinity] },
  { moves: COMPASS_MOVES, diagonal: false },
  { order: ["UR"], corners: "cut" },
  { within: 0 },
  { within: Infinity },
])("the settings %j are valid", (settings) => {
  expect(resolveSettings(settings).problem.targets).toEqual(Int32Array.of(24));
});

describe.each([
  ["moves", ["diagonal", "corners", "order"]],
  ["agentSize", ["radius"]],
  ["straight", ["slide", "portals", "nearest"]],
  ["slide", ["portals", "breaks", "nearest"]],
  ["portals", ["turnCost"]],
  ["breaks", ["agentSize", "radius"]],
  ["keys", ["climb", "agentSize", "radius"]],
  ["flood", ["to", "visit"]],
  ["visit", ["nearest"]],
])("%s", (option, otherOptions) => {
  test.each(otherOptions)("conflicts with %s", (otherOption) => {
    const settings = { [option]: VALID_VALUES[option], [otherOption]: VALID_VALUES[otherOption] };
    expectErrorDetails(() => resolveSettings(settings), { code: "CONFLICTING_OPTIONS", option, otherOption });
  });
});

test.each([
  ["facing", "turnCost", DOWN],
  ["order", "diagonal", ["UR"]],
])("%s requires %s for the value %j", (option, requiredOption, value) => {
  expectErrorDetails(() => resolveSettings({ [option]: value }), { code: "MISSING_OPTION", option, requiredOption });
});

test.each(["agentSize", "radius", "breaks"])("a thin-walled maze rejects %s", (option) => {
  const map = { grid: { ...MAP.grid, thinWalls: new Uint8Array(25) } };
  const options = { [option]: VALID_VALUES[option] };
  expectErrorDetails(() => createGridGraph(map, options), { code: "UNSUPPORTED_WITH_THIN_WALLS", option });
});

test("a graph that is built without endpoints is validated too", () => {
  expect(() => createGridGraph(MAP, { turnCost: -5 })).toThrow(
    'option "turnCost" is -5; expected a number from 0 to 1e15',
  );
});

test("implied diagonal moves do not conflict with a move list", () => {
  expect(createGridGraph(MAP, { moves: [DOWN] }, true).moves).toHaveLength(1);
});
