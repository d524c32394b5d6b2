import { GridGraph } from "../graph/grid-graph.ts";
import { DEFAULT_RULES } from "../graph/movement-rules.ts";
import { forEachPathCell } from "../graph/path.ts";
import { createEmptyGrid, type Grid, type GridSize, UNIT_COSTS, validateGridSize } from "../grid/grid.ts";
import { createSearchProblem } from "../problem/search-problem.ts";
import { runDfs } from "../search/algorithms/dfs.ts";
import { getAlgorithm } from "../search/registry.ts";
import { runAlgorithm } from "../search/solve.ts";
import { GridSearchError } from "../util/errors.ts";
import { generateCave } from "./cave.ts";
import type { GeneratorContext } from "./generator-context.ts";
import { type GeneratorSettings, MAP_KIND_DEFAULTS, type MapKind } from "./map-kinds.ts";
import { generateMaze } from "./maze.ts";
import { generateNoise } from "./noise.ts";
import { createSeededRandom } from "./random.ts";
import { generateRooms } from "./rooms.ts";

const GENERATORS: Record<MapKind, (context: GeneratorContext) => void> = {
  maze: generateMaze,
  rooms: generateRooms,
  cave: generateCave,
  noise: generateNoise,
};

/** The cost of removing a wall in `carvePath`, relative to a move onto an open cell. */
const WALL_REMOVAL_COST = 12;

export interface GeneratedMap {
  readonly grid: Grid;
  readonly start: number;
  readonly target: number;
}

/**
 * Generates a map whose first open cell is the start and whose last is the target, with a path between them. The same
 * arguments always give the same map.
 */
export function generateMap(
  kind: MapKind,
  { rows, cols }: GridSize,
  seed: number,
  settings: GeneratorSettings,
): GeneratedMap {
  validateGridSize(rows, cols);
  if (rows * cols < 2) {
    throw new GridSearchError("a 1 x 1 map has no room for both S and E; give a larger --rows or --cols");
  }
  const open = new Uint8Array(rows * cols);
  const defaults: GeneratorSettings = MAP_KIND_DEFAULTS[kind];
  const density = settings.density ?? defaults.density ?? 0;
  const loops = settings.loops ?? defaults.loops ?? 0;
  GENERATORS[kind]({ rows, cols, open, density, loops, random: createSeededRandom(seed) });

  const firstOpenCell = open.indexOf(1);
  const lastOpenCell = open.lastIndexOf(1);
  const hasTwoOpenCells = firstOpenCell < lastOpenCell;
  const start = hasTwoOpenCells ? firstOpenCell : 0;
  const target = hasTwoOpenCells ? lastOpenCell : open.length - 1;
  open[start] = 1;
  open[target] = 1;
  const grid: Grid = { rows, cols, open, costs: UNIT_COSTS };
  const problem = createSearchProblem(new GridGraph(grid, DEFAULT_RULES), [start], [target]);
  if (!runDfs(problem, {}).path) carvePath(grid, start, target);
  return { grid, start, target };
}

/** Opens the cells of a least-cost path from `start` to `target`, on which a wall costs WALL_REMOVAL_COST. */
function carvePath({ rows, cols, open }: Grid, start: number, target: number): void {
  const table = open.map((isOpen) => (isOpen ? 1 : WALL_REMOVAL_COST));
  const graph = new GridGraph(
    { ...createEmptyGrid(rows, cols), costs: { table, minCost: 1, maxCost: WALL_REMOVAL_COST, areIntegers: true } },
    DEFAULT_RULES,
  );
  const { path } = runAlgorithm(getAlgorithm("dijkstra"), createSearchProblem(graph, [start], [target]), {});
  if (path)
    forEachPathCell(graph, path, (cell) => {
      open[cell] = 1;
    });
}
