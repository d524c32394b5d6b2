// In a drawing or photo, "no path" is an error if it depends on strokes that are much thinner than the walls.

import { GridGraph } from "../graph/grid-graph.ts";
import { floodFillComponent } from "../grid/flood-fill.ts";
import { formatCellPosition } from "../grid/position.ts";
import { FLOOR, MAIN_FLOOR } from "../input/image/mask.ts";
import { estimateWallWidth } from "../input/image/wall-width.ts";
import type { GridMap } from "../problem/grid-map.ts";
import { addBlocks, type Rectangle } from "../problem/rectangles.ts";
import { type ResolvedProblem, resolveProblem } from "../problem/resolve-problem.ts";
import type { SearchProblem } from "../problem/search-problem.ts";
import type { ProblemSettings } from "../problem/settings.ts";
import { getAlgorithm } from "../search/registry.ts";
import { solveProblem } from "../search/solve.ts";
import { GridSearchError } from "../util/errors.ts";
import { validateMemoryUsage } from "./memory-limits.ts";

interface BlockOptions {
  readonly block?: readonly Rectangle[];
}

/** Throws if the problem has no path, but the same command with --min-wall-width has one. */
export async function validateNoPath(
  { map, problem }: ResolvedProblem,
  settings: ProblemSettings,
  options: BlockOptions,
): Promise<void> {
  if (!map.reloadWithMinWallWidth || problem.isExhaustive || problem.isStartOptional || hasPath(problem)) return;
  // A large width may erase what identifies an endpoint, so smaller widths are tried until the endpoints resolve.
  for (let width = computeStrokeLimit(map); width > 1; width >>= 1) {
    let filtered: SearchProblem;
    try {
      filtered = resolveProblem(await reloadMap(map, width, options), settings).problem;
    } catch (error) {
      if (error instanceof GridSearchError) continue;
      throw error;
    }
    if (hasPath(filtered)) throw createThinStrokeError("the path", width);
    return;
  }
}

/** The equivalent of `validateNoPath` for a file of queries. It reloads the image once at most. */
export class QueryStrokeValidator {
  private width?: number;
  private filteredGraph?: GridGraph;

  constructor(
    private readonly map: GridMap,
    private readonly options: BlockOptions,
  ) {}

  /** `problem` has one start and one target, and the same movement rules in every call. */
  async validateNoPath(problem: SearchProblem): Promise<void> {
    if (!this.map.reloadWithMinWallWidth || hasPath(problem)) return;
    const { graph, starts, targets } = problem;
    this.width ??= computeStrokeLimit(this.map);
    if (this.width < 2) return;
    this.filteredGraph ??= new GridGraph((await reloadMap(this.map, this.width, this.options)).grid, graph.rules);
    if (!this.filteredGraph.occupiableMask[starts[0]] || !hasPath({ ...problem, graph: this.filteredGraph })) return;
    const subject = `the path from ${formatCellPosition(graph, starts[0])} to ${formatCellPosition(graph, targets[0])}`;
    throw createThinStrokeError(subject, this.width);
  }
}

/** A stroke is much thinner than the walls if it is narrower than the returned width, which is half of theirs. */
function computeStrokeLimit(map: GridMap): number {
  return Math.floor(estimateWallWidth(map) / 2);
}

async function reloadMap(map: GridMap, minWallWidth: number, { block = [] }: BlockOptions): Promise<GridMap> {
  const filtered = (await map.reloadWithMinWallWidth?.(minWallWidth)) ?? map;
  addBlocks(filtered.grid, block);
  return filtered;
}

function hasPath(problem: SearchProblem): boolean {
  const { moves, slide, straight, visit } = problem.graph.rules;
  const allowsEveryPath = !moves && !slide && !straight && !visit && problem.maxDistance === Infinity;
  if (allowsEveryPath && areEndpointsConnected(problem)) return true;
  const astar = getAlgorithm("astar");
  validateMemoryUsage(astar, problem);
  return solveProblem(astar, { ...problem, shouldFindNearest: false }).isFound === true;
}

/** Tests 4-connectivity with a scanline flood fill, which is much faster than a search. */
function areEndpointsConnected({ graph: { rows, cols, occupiableMask }, starts, targets }: SearchProblem): boolean {
  const mask = { rows, cols, bytes: occupiableMask.slice() };
  for (const start of starts) if (mask.bytes[start] === FLOOR) floodFillComponent(mask, start, MAIN_FLOOR);
  return targets.some((target) => mask.bytes[target] === MAIN_FLOOR);
}

function createThinStrokeError(subject: string, width: number): GridSearchError {
  return new GridSearchError(
    `${subject} is blocked only by strokes much thinner than the walls, such as grid lines or pencil marks; add --min-wall-width ${width} to ignore them, or --min-wall-width 1 if they are walls. To see the walls, run: gridsearch regions IMAGE -o walls.png`,
  );
}
