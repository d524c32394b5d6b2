// Search time alone, against pathfinding.
import { GridGraph } from "../../src/graph/grid-graph.ts";
import { DEFAULT_RULES } from "../../src/graph/movement-rules.ts";
import { createSearchProblem } from "../../src/problem/search-problem.ts";
import { getAlgorithm } from "../../src/search/registry.ts";
import { runAlgorithm as runSearch } from "../../src/search/solve.ts";
import { loadQueryMaps, sampleCellPairs } from "./maps.js";
import { createPathfindingPeer } from "./peers.js";
import {
  computeGeometricMean,
  computeMedian,
  formatWithTarget,
  measureMilliseconds,
  printHeading,
  printRow,
  runInNewProcess,
} from "./tools.js";

const COMPARISONS = [
  ["bfs", "BreadthFirstFinder", false, 10],
  ["astar", "AStarFinder", false, 5],
  ["astar", "AStarFinder", true, 5],
  ["jps", "JumpPointFinder", false, 30],
  ["jps", "JumpPointFinder", true, 30],
];

export async function benchmarkSearch({ maps: mapDirectory, comparison }) {
  const maps = (await loadQueryMaps(mapDirectory)).filter(({ grid }) => grid.rows === 512 && grid.cols === 512);
  if (comparison === undefined) {
    printHeading("Search alone: times as fast as pathfinding", [
      "search",
      ...maps.map(({ name }) => name),
      "geometric mean",
    ]);
    for (const index of COMPARISONS.keys())
      runInNewProcess("search", "--comparison", index, ...(mapDirectory ? [mapDirectory] : []));
  } else {
    const [name, finder, diagonal, target] = COMPARISONS[comparison];
    const ratios = maps.map(({ grid, ends }) => {
      const template = createSearchProblem(new GridGraph(grid, { ...DEFAULT_RULES, diagonal }), [0], [0]);
      const timeOwnSearch = (from, to) =>
        measureMilliseconds(() =>
          runSearch(getAlgorithm(name), { ...template, starts: Int32Array.of(from), targets: Int32Array.of(to) }, {}),
        );
      const measureRound = (run) => sampleCellPairs(ends, 20).reduce((sum, pair) => sum + run(...pair), 0);
      // Each side has its rounds together, so that neither pays for the other's garbage. The first is a warm-up.
      const measureMedianRound = (run, rounds) =>
        computeMedian(Array.from({ length: rounds }, () => measureRound(run)).slice(1));
      return (
        measureMedianRound(createPathfindingPeer(grid, finder, diagonal), 4) / measureMedianRound(timeOwnSearch, 10)
      );
    });
    printRow(
      `${name}, ${diagonal ? 8 : 4}-way`,
      ...ratios,
      formatWithTarget(computeGeometricMean(ratios), "at least", target),
    );
  }
}
