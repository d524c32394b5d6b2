import { createHeightLookup } from "../graph/constraints/climb.ts";
import { ONE_WAY_ARROWS } from "../graph/constraints/one-way.ts";
import { GridGraph } from "../graph/grid-graph.ts";
import type { MovementRules } from "../graph/movement-rules.ts";
import { getStateSpace } from "../graph/state/graph-state-spaces.ts";
import { findKeysAndDoors } from "../graph/state/inventory.ts";
import { type CellValue, getCellValue, OVERFLOW_CODE } from "../grid/cell-values.ts";
import { type Grid, NONE, UNIT_COSTS } from "../grid/grid.ts";
import { createSearchProblem, type SearchProblem } from "../problem/search-problem.ts";
import type { RenderOptions } from "../render/model/render-options.ts";
import { MAX_DETAILED_CELLS } from "../render/model/search-snapshot.ts";
import type { Algorithm } from "../search/registry.ts";
import { GridSearchError } from "../util/errors.ts";

/** The page repeats the search for every step that it shows, so the state space must be small. */
const MAX_STATES = 2 ** 17;
/** The replacements for cell values. Any further replacements are consecutive code points from FIRST_EXTRA_SYMBOL. */
const PLACEHOLDER_SYMBOLS = "~@*=%&";
const FIRST_EXTRA_SYMBOL = 0x4e00;

/** The content of an interactive HTML page: a search problem as plain data that can be serialized and edited. */
export interface Lesson {
  readonly title: string;
  /** The algorithm name of each panel. */
  readonly algorithms: readonly string[];
  readonly rows: number;
  readonly cols: number;
  /** Per cell, its entry cost, or Infinity for a wall. */
  readonly costs: number[];
  /** Per cell, its value. Null if no rule reads cell values. */
  readonly values: CellValue[] | null;
  /** The cost of a cell that was a wall in the original map and has been erased. */
  readonly erasedWallCost: number;
  readonly thinWalls: readonly number[] | null;
  readonly rules: Omit<MovementRules, "visit"> & { readonly visit: readonly number[] | null };
  readonly starts: number[];
  readonly targets: number[];
  readonly limits: Pick<SearchProblem, "isExhaustive" | "maxDistance" | "shouldFindNearest" | "canRevisitStart">;
  readonly displayOptions: LessonDisplayOptions;
}

export interface LessonDisplayOptions extends Pick<RenderOptions, "show" | "draw" | "smooth" | "step"> {
  readonly countStart?: boolean;
}

/** Converts `problem` to a lesson. Throws if the problem is too large for a page. */
export function createLesson(
  title: string,
  algorithms: readonly Algorithm[],
  problem: SearchProblem,
  displayOptions: LessonDisplayOptions,
): Lesson {
  const { graph, isExhaustive, maxDistance, shouldFindNearest, canRevisitStart } = problem;
  const { rows, cols, grid, rules } = graph;
  validateLessonSize(graph);
  const costs = Array.from(grid.open, (isOpen, cell) => (isOpen ? graph.getEntryCost(cell) : Infinity));
  const openCosts = costs.filter(Number.isFinite);
  const hasUniformCosts = openCosts.length > 0 && openCosts.every((cost) => cost === openCosts[0]);
  return {
    title,
    algorithms: algorithms.map(({ name }) => name),
    rows,
    cols,
    costs,
    values: computeSafeValues(graph, costs),
    erasedWallCost: hasUniformCosts ? openCosts[0] : 1,
    thinWalls: grid.thinWalls ? [...grid.thinWalls] : null,
    rules: { ...rules, visit: rules.visit ? [...rules.visit] : null },
    starts: [...problem.starts],
    targets: [...problem.targets],
    limits: { isExhaustive, maxDistance, shouldFindNearest, canRevisitStart },
    displayOptions,
  };
}

function validateLessonSize(graph: GridGraph): void {
  const createError = (size: string, limit: string): GridSearchError =>
    new GridSearchError(`this is ${size}, and the limit for a page is ${limit}; draw it to a .png instead`);
  const { stateCount } = getStateSpace(graph);
  if (graph.cellCount > MAX_DETAILED_CELLS) throw createError(`${graph.rows} x ${graph.cols}`, "128 x 128 cells");
  if (stateCount > MAX_STATES) throw createError(`${stateCount} states`, "2^17 states");
}

/**
 * Returns cell values that are safe to embed in HTML and in a shell command, or null if no rule reads values. A value
 * that a rule reads is kept. Every other value is replaced by one symbol per combination of cost and portal group.
 */
function computeSafeValues(graph: GridGraph, costs: readonly number[]): CellValue[] | null {
  const { rules, grid, portals } = graph;
  const { values } = grid;
  if (!values || !(rules.climb || rules.oneWay || rules.keys || portals)) return null;
  const getHeight = createHeightLookup(values, rules.oneWay);
  const keysAndDoors = findKeysAndDoors(graph);
  const symbolByClass = new Map<string, CellValue>([[`1 ${NONE}`, "."]]);
  return costs.map((cost, cell) => {
    if (cost === Infinity) return "#";
    const value = getCellValue(values, cell);
    const portalGroup = portals?.getGroup(cell) ?? NONE;
    const isReadByRule =
      (rules.climb && !Number.isNaN(getHeight(cell))) ||
      (rules.oneWay && ONE_WAY_ARROWS.includes(value as string)) ||
      keysAndDoors.has(value as string) ||
      (portalGroup !== NONE && /^[\dA-Za-z]$/.test(String(value)));
    if (isReadByRule) return value;

    const cellClass = `${cost} ${portalGroup}`;
    if (!symbolByClass.has(cellClass)) {
      const { size } = symbolByClass;
      symbolByClass.set(cellClass, PLACEHOLDER_SYMBOLS[size - 1] ?? String.fromCodePoint(FIRST_EXTRA_SYMBOL + size));
    }
    return symbolByClass.get(cellClass) as CellValue;
  });
}

/** Builds the search problem for the current state of `lesson`. */
export function createLessonProblem(lesson: Lesson): SearchProblem {
  const { rows, cols, costs, values, thinWalls, rules, starts, targets, limits } = lesson;
  const grid: Grid = {
    rows,
    cols,
    open: Uint8Array.from(costs, (cost) => (cost < Infinity ? 1 : 0)),
    costs: createGridCosts(costs),
    thinWalls: thinWalls ? Uint8Array.from(thinWalls) : undefined,
    values: values ? encodeCellValues(values) : undefined,
  };
  const graph = new GridGraph(grid, { ...rules, visit: rules.visit ? Int32Array.from(rules.visit) : null });
  return { ...createSearchProblem(graph, starts, targets), ...limits };
}

function createGridCosts(costs: readonly number[]): Grid["costs"] {
  const openCosts = costs.filter(Number.isFinite);
  if (openCosts.length === 0) return UNIT_COSTS;
  const minCost = Math.min(...openCosts);
  const maxCost = Math.max(...openCosts);
  const table = minCost < maxCost ? Float64Array.from(costs) : null;
  return { table, minCost, maxCost, areIntegers: openCosts.every(Number.isInteger) };
}

/** Stores strings in the palette, and numbers as overflow values. */
function encodeCellValues(values: readonly CellValue[]): Grid["values"] {
  const palette = ["", ...new Set(values.filter((value) => typeof value === "string"))];
  const codes = Uint8Array.from(values, (value) =>
    typeof value === "string" ? palette.indexOf(value) : OVERFLOW_CODE,
  );
  return { palette, codes, overflowValues: values.map(Number) };
}

/** Returns JSON that is safe inside a script element. JSON has no Infinity, so it is encoded as `{ inf: sign }`. */
export function serializeLesson(lesson: Lesson): string {
  const json = JSON.stringify(lesson, (_, value) =>
    value === Infinity || value === -Infinity ? { inf: Math.sign(value) } : value,
  );
  return json.replaceAll("<", "\\u003c");
}

/** The inverse of `serializeLesson`. */
export function parseLesson(json: string): Lesson {
  return JSON.parse(json, (_, value) => (value?.inf ? value.inf * Infinity : value));
}
