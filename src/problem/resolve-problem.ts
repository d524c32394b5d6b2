import { GridGraph } from "../graph/grid-graph.ts";
import { DEFAULT_RULES } from "../graph/movement-rules.ts";
import { type CellValue, type CellValues, getCellValue } from "../grid/cell-values.ts";
import type { ValueSelector } from "../grid/value-selector.ts";
import { GridSearchError } from "../util/errors.ts";
import { type Endpoints, resolveCellsToVisit, resolveEndpoints } from "./endpoints.ts";
import type { GridMap } from "./grid-map.ts";
import type { SearchProblem } from "./search-problem.ts";
import type { ProblemSettings, RuleOptions } from "./settings.ts";
import { validateRules, validateSearchSettings, validateThinWalls } from "./validation.ts";

/** A search problem, with the map and the endpoints that it was built from. */
export interface ResolvedProblem {
  readonly problem: SearchProblem;
  readonly map: GridMap;
  readonly endpoints: Endpoints;
}

/** Validates `settings`, builds the graph, and resolves the endpoints. Throws a GridSearchError with a code. */
export function resolveProblem(map: GridMap, settings: ProblemSettings): ResolvedProblem {
  validateSearchSettings(settings);
  const { within = Infinity, nearest = false, revisitStart = false } = settings;
  const graph = createGridGraph(map, settings);
  const endpoints = resolveEndpoints(map, graph, settings);
  const { starts, targets, isExhaustive } = endpoints;
  if (nearest && isExhaustive) throw new GridSearchError({ code: "NEAREST_WITHOUT_TARGET" });
  const problem: SearchProblem = {
    graph,
    starts,
    targets,
    isExhaustive,
    maxDistance: within,
    shouldFindNearest: nearest,
    canRevisitStart: revisitStart,
    isStartOptional: !settings.needsStart && starts.length === 0,
  };
  return { problem, map, endpoints };
}

/**
 * Validates `options` and returns the graph of `map` under them. Applies the defaults, converts world units to cells,
 * and resolves selectors. `isDiagonalImplied`, for a MovingAI scenario, enables the `diagonal` rule after validation,
 * so it does not conflict with `options.moves`.
 */
export function createGridGraph(map: GridMap, options: RuleOptions, isDiagonalImplied = false): GridGraph {
  validateRules(options);
  const { visit, portals } = options;
  const { grid } = map;
  const graph = new GridGraph(grid, {
    moves: options.moves ?? DEFAULT_RULES.moves,
    diagonal: options.diagonal || isDiagonalImplied || options.corners !== undefined,
    order: options.order ?? DEFAULT_RULES.order,
    corners: options.corners ?? DEFAULT_RULES.corners,
    wrap: options.wrap ?? DEFAULT_RULES.wrap,
    agentSize: options.agentSize ?? DEFAULT_RULES.agentSize,
    radius: (options.radius ?? DEFAULT_RULES.radius) / (grid.geoTransform?.cellSize ?? 1),
    climb: options.climb ?? DEFAULT_RULES.climb,
    oneWay: options.oneWay ?? DEFAULT_RULES.oneWay,
    same: options.same ?? DEFAULT_RULES.same,
    stepCost: options.stepCost ?? DEFAULT_RULES.stepCost,
    turnCost: options.turnCost ?? DEFAULT_RULES.turnCost,
    facing: options.facing ?? DEFAULT_RULES.facing,
    breaks: options.breaks ?? DEFAULT_RULES.breaks,
    straight: options.straight ?? DEFAULT_RULES.straight,
    slide: options.slide ?? DEFAULT_RULES.slide,
    keys: options.keys ?? DEFAULT_RULES.keys,
    visit: null,
    portals: portals ? groupCellsByValue(map, portals.flat()) : null,
  });
  validateThinWalls(graph);
  if (!visit) return graph;
  // The cells to visit depend on where the agent fits, which only a graph can tell.
  return new GridGraph(grid, { ...graph.rules, visit: resolveCellsToVisit(map, graph, visit) });
}

/** Returns the cells that match any of `selectors`, as one ascending list for each distinct value. */
function groupCellsByValue({ grid, cellsBySelector }: GridMap, selectors: readonly ValueSelector[]): number[][] {
  const groups = new Map<CellValue, number[]>();
  for (const selector of selectors) {
    cellsBySelector?.get(selector)?.((cell) => {
      const value = getCellValue(grid.values as CellValues, cell);
      const group = groups.get(value);
      if (!group) groups.set(value, [cell]);
      // A value that matches two selectors repeats its cells in the same order.
      else if (cell > group[group.length - 1]) group.push(cell);
    });
  }
  return [...groups.values()];
}
