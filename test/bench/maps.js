// The maps that the benchmark runs on.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { generateMap } from "../../src/generate/generate-map.ts";
import { MAP_KIND_DEFAULTS } from "../../src/generate/map-kinds.ts";
import { createSeededRandom, nextRandomIndex } from "../../src/generate/random.ts";
import { GridGraph } from "../../src/graph/grid-graph.ts";
import { DEFAULT_RULES } from "../../src/graph/movement-rules.ts";
import { DEFAULT_CLASSIFICATION_OPTIONS } from "../../src/input/classify/classification-options.ts";
import { loadMap } from "../../src/input/load.ts";
import { parseScenarioLine } from "../../src/input/query-reader.ts";
import { createSearchProblem } from "../../src/problem/search-problem.ts";
import { runBfs } from "../../src/search/algorithms/bfs.ts";
import { ENCODERS } from "../support/encoders.js";
import { createScratchFile } from "./tools.js";

const loadBytes = (bytes) => loadMap({ bytes, format: null }, DEFAULT_CLASSIFICATION_OPTIONS);

/** Rows of 0 for floor and 1 for a wall. */
export const toWallRows = ({ rows, cols, open }) =>
  Array.from({ length: rows }, (_, row) =>
    Array.from(open.subarray(row * cols, (row + 1) * cols), (isOpen) => 1 - isOpen),
  );

/** Walls at random, except near two corners, so that a search from 0,0 is not enclosed. */
export function generateNoise(side) {
  const random = createSeededRandom(side);
  return Array.from({ length: side }, (_, row) =>
    Array.from({ length: side }, (_, col) => (random() < 0.25 && row + col > 8 && row + col < 2 * side - 8 ? 1 : 0)),
  );
}

export function writeDigitMap(side) {
  const random = createSeededRandom(side);
  const bytes = Buffer.alloc(side * (side + 1)).map((_, at) =>
    at % (side + 1) === side ? 10 : 49 + nextRandomIndex(random, 9),
  );
  return createScratchFile(`digits${side}.txt`, bytes);
}

function listReachableCells(grid, start) {
  const { steps } = runBfs(createSearchProblem(new GridGraph(grid, DEFAULT_RULES), [start], []), { steps: true });
  return [...grid.open.keys()].filter((cell) => steps[cell] > 0);
}

/** The MovingAI maps of 256 x 256 or more in `mapDirectory`, with their scenarios' endpoints; or else generated ones. */
export async function loadQueryMaps(mapDirectory) {
  const maps = [];
  for (const name of mapDirectory ? readdirSync(mapDirectory).filter((entry) => entry.endsWith(".map")) : []) {
    const path = join(mapDirectory, name);
    const { grid } = await loadBytes(readFileSync(path));
    if (Math.min(grid.rows, grid.cols) < 256 || !existsSync(`${path}.scen`)) continue;
    const queries = readFileSync(`${path}.scen`, "utf8")
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => parseScenarioLine(line, grid));
    const ends = queries.flatMap(({ from, to }) => [from, to]).map(({ row, col }) => row * grid.cols + col);
    maps.push({ name: name.slice(0, -4), path, grid, ends, everywhere: listReachableCells(grid, ends.at(-1)) });
  }
  for (const kind of mapDirectory ? [] : Object.keys(MAP_KIND_DEFAULTS)) {
    const { grid, start } = generateMap(kind, { rows: 512, cols: 512 }, 1, {});
    const everywhere = listReachableCells(grid, start);
    maps.push({
      name: kind,
      path: createScratchFile(`${kind}.txt`, ENCODERS.characters(toWallRows(grid))),
      grid,
      ends: sampleCellPairs(everywhere, 2000).flat(),
      everywhere,
    });
  }
  return maps;
}

export function sampleCellPairs(cells, count) {
  const random = createSeededRandom(count);
  return Array.from({ length: count }, () => [
    cells[nextRandomIndex(random, cells.length)],
    cells[nextRandomIndex(random, cells.length)],
  ]);
}
