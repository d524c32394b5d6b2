// Random map fixtures for property tests, and their conversion to graphs and problems. oracle.js describes a fixture.
import assert from "node:assert/strict";
import fc from "fast-check";
import { createSeededRandom, nextRandomIndex } from "../../src/generate/random.ts";
import { GridGraph } from "../../src/graph/grid-graph.ts";
import { DEFAULT_RULES } from "../../src/graph/movement-rules.ts";
import { PORTAL_MOVE_BASE } from "../../src/graph/portals.ts";
import { loadMap } from "../../src/input/load.ts";
import { createSearchProblem } from "../../src/problem/search-problem.ts";
import { canOccupy, listCells, walkPath } from "./oracle.js";

/** Asserts the property `check` on `runCount` seeded samples. The environment may set SEED, and a multiplier RUNS. */
export function forAll(arbitraries, runCount, check) {
  const settings = {
    seed: Number(process.env.SEED ?? 1),
    numRuns: runCount * Number(process.env.RUNS ?? 1),
  };
  return fc.assert(
    fc.asyncProperty(...arbitraries, async (...values) => void (await check(...values))),
    settings,
  );
}

/** Seeded random functions: `chance(probability)`, `between(min, max)` inclusive, and `pick(list)`. */
export const randomArbitrary = fc.noBias(fc.nat()).map((seed) => {
  const random = createSeededRandom(seed);
  return {
    seed,
    chance: (probability) => random() < probability,
    between: (min, max) => min + nextRandomIndex(random, max - min + 1),
    pick: (list) => list[nextRandomIndex(random, list.length)],
  };
});

const COST_SETS = [[1], [2.5], [1, 2, 3, 9], [0, 1, 2], [0], [0.1, 0.2, 0.3, 0.25], [1, 500], [0.001, 1, 1.5, 2]];
const createChoiceArbitrary = (...choices) => fc.noBias(fc.constantFrom(...choices));
const createNaturalArbitrary = (max) => fc.noBias(fc.nat(max));
const parseOffsets = (text) =>
  text.split(" ").map((pair) => ({ down: Number(pair.split(":")[0]), right: Number(pair.split(":")[1]) }));
const offsetArbitrary = fc
  .record({ down: fc.integer({ min: -3, max: 3 }), right: fc.integer({ min: -3, max: 3 }) }, { noNullPrototype: true })
  .filter(({ down, right }) => down || right);

const PLAIN_RULES = {
  diagonal: createChoiceArbitrary(false, true),
  footprint: createChoiceArbitrary(
    {},
    {},
    {},
    {},
    { agentSize: 2 },
    { agentSize: 3 },
    { radius: 1 },
    { radius: 1.5 },
    { radius: 2.3 },
  ),
  costSet: createChoiceArbitrary([1], [1], [3]),
};
const ALL_RULES = {
  ...PLAIN_RULES,
  costSet: createChoiceArbitrary([1], [1], [1], ...COST_SETS),
  order: fc.shuffledSubarray(["D", "R", "U", "L", "DR", "UR", "UL", "DL"]),
  corners: createChoiceArbitrary("avoid", "cut", "squeeze"),
  moves: fc.oneof(
    createChoiceArbitrary(null),
    createChoiceArbitrary(null),
    createChoiceArbitrary(
      ...["1:0 0:1", "2:1 1:2 -1:2 -2:1 -2:-1 -1:-2 1:-2 2:-1", "1:0 0:1 -1:0 0:-1 -1:1 1:-1"].map(parseOffsets),
    ),
    fc.uniqueArray(offsetArbitrary, { minLength: 1, maxLength: 8, selector: JSON.stringify }),
  ),
  wrap: createChoiceArbitrary(false, false, true),
  turnCost: createChoiceArbitrary(0, 0, 0, 0, 0.5, 1, 3, 1000),
  facing: createChoiceArbitrary(null, null, ...parseOffsets("1:0 0:1 -1:0 0:-1 1:-1")),
  climb: createChoiceArbitrary(null, null, null, null, null, [-Infinity, 1], [-1, 1], [0, 2]),
  oneWay: createChoiceArbitrary(false, false, false, true),
  hasThinWalls: createChoiceArbitrary(false, false, false, true),
  stepCost: createChoiceArbitrary("enter", "enter", "mean"),
};

/**
 * Returns an arbitrary of fixtures with at most `side` rows and columns. With `hasPlainRules`, they use only the rules
 * that every algorithm supports. Every part shrinks, so a failure is reported on a small map, which is printed.
 */
export function createFixtureArbitrary(side, hasPlainRules) {
  const bars = fc.array(
    fc.tuple(
      createNaturalArbitrary(side),
      createNaturalArbitrary(side),
      createNaturalArbitrary(Math.ceil(side / 5)),
      createChoiceArbitrary(0, 0.4, 1, -1, -2),
    ),
    {
      maxLength: side >> 2,
    },
  );
  const randomValues = fc.array(createNaturalArbitrary(9999), { minLength: side * side, maxLength: side * side });
  const size = {
    rows: createNaturalArbitrary(side - 1),
    cols: createNaturalArbitrary(side - 1),
    density: createChoiceArbitrary(0, 0.03, 0.1, 0.25, 0.4),
    bars,
  };
  return fc.record({ ...size, ...(hasPlainRules ? PLAIN_RULES : ALL_RULES), randomValues }).map((sample) => {
    const { rows, cols, density, bars, randomValues, costSet, footprint, hasThinWalls, ...rules } = sample;
    const createRows = (getValue) =>
      Array.from({ length: rows + 1 }, (_, row) =>
        Array.from({ length: cols + 1 }, (_, col) => getValue(randomValues[row * side + col], row, col)),
      );
    const isOnBar = (row, col) =>
      bars.some(([r, c, length, slope]) => Math.abs(row - r + slope * (col - c)) < 1.5 && Math.abs(col - c) < length);
    const costs = createRows((randomValue, row, col) =>
      randomValue >= 1e4 * (1 - density) || isOnBar(row, col) ? Infinity : costSet[randomValue % costSet.length],
    );
    const values = createRows((randomValue) =>
      rules.oneWay && randomValue % 53 > 44 ? "^v<>"[randomValue % 4] : (randomValue % 17) % 4,
    );
    const diagonal = rules.diagonal && !rules.moves;
    const sides = hasThinWalls
      ? createRows((randomValue) => ["D", "R", "U", "L", "DR", "UL"][randomValue % 13] ?? "")
      : undefined;
    const fixture = {
      ...rules,
      ...(sides ? { sides } : footprint),
      diagonal,
      corners: (diagonal && rules.corners) || "avoid",
    };
    const formatRows = (cells) => cells.map((line) => line.join(" ").replaceAll("Infinity", "#")).join("\n");
    const formatFixture = () =>
      `\n${formatRows(costs)}\n${rules.climb || rules.oneWay ? `values:\n${formatRows(values)}\n` : ""}${JSON.stringify(fixture)}`;
    return { ...fixture, costs, values, [fc.toStringMethod]: formatFixture };
  });
}

/** Returns an arbitrary of 1 to `maxCount` indices for `selectByIndices`. Most samples have one. */
export const createIndexArbitrary = (maxCount) =>
  fc.oneof(
    { weight: 2, arbitrary: fc.tuple(createNaturalArbitrary(9999)) },
    fc.array(createNaturalArbitrary(9999), { minLength: 1, maxLength: maxCount, size: "max" }),
  );

/** Returns the distinct members of `list` at `indices`, modulo its length. Skips the sample if `list` is empty. */
export function selectByIndices(list, indices) {
  fc.pre(list.length > 0);
  return [...new Set(indices.map((index) => list[index % list.length]))];
}

export const listOccupiableCells = (fixture) => listCells(fixture).filter((cell) => canOccupy(fixture, ...cell));

/**
 * Loads `bytes` as a map. `files` holds the sidecar and referenced files by name. The other options are named as the
 * command's flags are, except `ends`: the values that --from and --to name. An unknown option throws.
 */
export function loadTestMap(bytes, options = {}) {
  const { format = null, files = {}, fileName = "map.tif", layers, skip, positions, ...classification } = options;
  const {
    walls,
    open,
    ends,
    costs,
    weights = false,
    heights,
    oneWay,
    same,
    world,
    keys,
    minWallWidth,
    ...rest
  } = classification;
  const { ignoresStart, ignoresTarget, ...unknownOptions } = rest;
  assert.deepEqual(unknownOptions, {});
  const mapFile = {
    bytes: Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes),
    format,
    layers,
    skippedLineCount: skip,
    readReferencedFile: (name) => Buffer.from(files[name] ?? ""),
    readSidecar: (getName) => files[getName(fileName)] && Buffer.from(files[getName(fileName)]),
  };
  const classificationOptions = {
    walls: new Set(walls),
    open: new Set(open),
    endpoints: new Set(ends),
    costs: new Map(costs),
    hasWeights: weights,
    hasHeights: heights,
    hasArrows: oneWay,
    hasKeys: keys,
    requiresSameValue: same,
    usesWorldUnits: world,
    minWallWidth,
    ignoresStart,
    ignoresTarget,
  };
  return loadMap(mapFile, classificationOptions, positions);
}

/** Converts a fixture to a GridGraph. */
export function createTestGraph({ costs, values, sides, ...rules }) {
  const flatCosts = costs.flat();
  const openCosts = flatCosts.filter(Number.isFinite);
  const maxCost = Math.max(...openCosts, 0);
  const minCost = Math.min(...openCosts, maxCost);
  const areIntegers = openCosts.every(Number.isInteger);
  const TableType = areIntegers && maxCost < 256 ? Uint8Array : Float64Array;
  const table = minCost < maxCost ? TableType.from(flatCosts) : null;
  const palette = [...new Set(values?.flat())];
  const grid = {
    rows: costs.length,
    cols: costs[0].length,
    open: Uint8Array.from(flatCosts, Number.isFinite),
    costs: { table, minCost, maxCost, areIntegers },
    thinWalls:
      sides &&
      Uint8Array.from(sides.flat(), (letters) =>
        [...letters].reduce((bits, letter) => bits | (1 << "DRUL".indexOf(letter)), 0),
      ),
    values: values && {
      palette,
      codes: Uint8Array.from(values.flat(), (value) => palette.indexOf(value)),
      overflowValues: null,
    },
  };
  const visit = rules.visit ? Int32Array.from(toCellIndices(grid, rules.visit)) : null;
  const listPortalCells = (portal) => values.flat().flatMap((value, cell) => (value === portal ? [cell] : []));
  return new GridGraph(grid, {
    ...DEFAULT_RULES,
    ...rules,
    visit,
    portals: rules.portals?.map(listPortalCells) ?? null,
  });
}

export const toCellIndices = (graph, cells) => cells.map(([row, col]) => row * graph.cols + col);

/** Checks a path of `graph` with the oracle's `walkPath`, and returns its result. */
export function validatePath(fixture, graph, { start, moves }) {
  return walkPath(
    fixture,
    [Math.floor(start / graph.cols), start % graph.cols],
    [...moves].map(
      (move) =>
        graph.moves[move] ?? {
          to: [Math.floor((move - PORTAL_MOVE_BASE) / graph.cols), (move - PORTAL_MOVE_BASE) % graph.cols],
        },
    ),
  );
}

/** Creates a problem whose endpoints are selected from the occupiable cells. Without `targetIndices` it is exhaustive. */
export function createTestProblem(fixture, startIndices, targetIndices = []) {
  const occupiableCells = listOccupiableCells(fixture);
  const starts = selectByIndices(occupiableCells, startIndices);
  const targets = selectByIndices(occupiableCells, targetIndices);
  const graph = createTestGraph(fixture);
  return {
    graph,
    starts,
    targets,
    problem: createSearchProblem(graph, toCellIndices(graph, starts), toCellIndices(graph, targets)),
  };
}

/** Mostly small fixtures under any rules, and some larger ones under plain rules. */
export const fixtureArbitrary = fc.oneof(
  { weight: 4, arbitrary: createFixtureArbitrary(9, false) },
  createFixtureArbitrary(20, true),
);

/** Small fixtures for state-space search, in every combination of rules that the command accepts. */
export const statefulFixtureArbitrary = fc
  .tuple(createFixtureArbitrary(5, false), randomArbitrary)
  .map(([fixture, { chance, pick, between }]) => {
    const { sides, agentSize, radius, climb } = fixture;
    const isLarge = agentSize || radius;
    const occupiableCells = listOccupiableCells(fixture);
    const stateRules = pick([
      {},
      {
        straight: pick([
          [2, 3],
          [-Infinity, 1],
          [-Infinity, 2],
          [2, Infinity],
          [1, 20],
          [0, Infinity],
        ]),
      },
      { slide: true },
      { portals: ["P", "Q"], turnCost: 0, facing: null },
    ]);
    if (!sides && !isLarge && !stateRules.slide && chance(0.4)) stateRules.breaks = between(1, 2);
    if (!climb && !isLarge && chance(0.4)) stateRules.keys = true;
    if (occupiableCells.length > 0 && chance(0.4))
      stateRules.visit = [...new Set([pick(occupiableCells), pick(occupiableCells)])];
    const symbols = [...(stateRules.keys ? "aabABBC" : ""), ...(stateRules.portals ? "PPPPQQ" : "")];
    const values = fixture.values.map((line, row) =>
      line.map((value, col) =>
        symbols.length > 0 && fixture.costs[row][col] < Infinity && chance(0.4) ? pick(symbols) : value,
      ),
    );
    const formatFixture = () => `${fixture[fc.toStringMethod]()}\n${values.join("\n")}\n${JSON.stringify(stateRules)}`;
    return { ...fixture, ...stateRules, values, [fc.toStringMethod]: formatFixture };
  });
