// Whole batch runs: against a native program and two libraries, and the default method against each forced one.
import { readFileSync } from "node:fs";
import { generateMap } from "../../src/generate/generate-map.ts";
import { createSeededRandom, nextRandomIndex } from "../../src/generate/random.ts";
import { formatCell } from "../../src/grid/grid.ts";
import { ENCODERS } from "../support/encoders.js";
import { loadQueryMaps, sampleCellPairs, toWallRows, writeDigitMap } from "./maps.js";
import { createL1PathFinderPeer, createPathfindingPeer } from "./peers.js";
import {
  computeGeometricMean,
  createScratchFile,
  executeCommand,
  formatNumber,
  formatWithTarget,
  GRIDSEARCH,
  measureMilliseconds,
  printHeading,
  printRow,
  timeCommands,
} from "./tools.js";

const QUERIES = 100000;
const MOVES = ["", " --diagonal"];
const METHODS = ["index", "jps", "astar", "dijkstra", "bibfs", "bfs"];

const formatSeconds = (milliseconds) => `${formatNumber(milliseconds / 1000)} s`;
const listOpenCells = ({ open }) => Array.from(open.keys()).filter((cell) => open[cell]);
const saveMap = (name, grid) => ({
  name,
  grid,
  path: createScratchFile(`${name.replace(/\W/g, "")}.txt`, ENCODERS.characters(toWallRows(grid))),
});

function createMap(name, side, isWall) {
  const open = Uint8Array.from({ length: side * side }, (_, cell) => !isWall(Math.floor(cell / side), cell % side));
  return saveMap(name, { rows: side, cols: side, open });
}

function createNoiseMap(percent, side = 512) {
  const random = createSeededRandom(side);
  return createMap(`noise, ${percent}%`, side, () => 100 * random() < percent);
}

const createPillarMap = () => createMap("pillars", 512, (row, col) => row % 16 === 8 && col % 16 === 8);
const createShelfMap = () => createMap("shelves", 512, (row, col) => row % 4 >= 2 && col % 12 >= 2);
const createGeneratedMap = (kind, side) => saveMap(kind, generateMap(kind, { rows: side, cols: side }, 1, {}).grid);
const createWeightedMap = (side) => ({
  ...createMap("digits", side, () => false),
  path: writeDigitMap(side),
  options: " --weights",
});

/** Writes `pairs` to a query file, and returns the arguments MAP QUERIES. */
function writeQueryArguments({ path, grid }, pairs) {
  const readLines = pairs.map((pair) => `${pair.map((cell) => formatCell(grid, cell)).join(" ")}\n`);
  return `${path} ${createScratchFile("queries.txt", readLines.join(""))}`;
}

/** Estimates the milliseconds that `peer` takes for all `pairs`, from about a second of them after a warm-up. */
function estimateTotalMilliseconds(peer, pairs) {
  for (const pair of pairs.slice(-5)) peer(...pair);
  let totalMs = 0;
  let count = 0;
  while (count < 60 || (totalMs < 1000 && count < pairs.length)) totalMs += peer(...pairs[count++]);
  return (totalMs / count) * pairs.length;
}

/** Times both programs with each set of moves, and makes sure that their costs agree. */
function compareWithNative(map, pairs, native, runs) {
  const files = writeQueryArguments(map, pairs);
  return MOVES.map((moves) => {
    const ours = `${GRIDSEARCH} batch ${files}${moves}${map.options ?? ""} -o ours.tsv`;
    const [ownMs, nativeMs] = timeCommands(native ? [ours, `./dissect ${files}${moves} > native.txt`] : [ours], runs);
    const readLines = (name) =>
      readFileSync(createScratchFile(name), "utf8").trim().replaceAll("inf", "-1").split("\n");
    const costs = readLines("ours.tsv").map((line) => line.split("\t")[5]);
    const mismatchIndex = native
      ? readLines("native.txt").findIndex((cost, i) => !(Math.abs(cost - costs[i + 1]) < 1e-3))
      : -1;
    if (mismatchIndex >= 0) throw new Error(`${map.name}: the costs of query ${mismatchIndex + 1} differ`);
    return { ownMs, ratio: ownMs / nativeMs };
  });
}

/** `dissect` is a C++ program that takes MAP QUERIES [--diagonal], and prints a cost or inf for each query. */
export async function benchmarkBatch({ maps: mapDirectory, dissect }) {
  if (dissect) executeCommand(`c++ -O3 -march=native -std=c++17 ${dissect} -o dissect`);
  const columns = ["map", "4-way", "against C++", "8-way", "against C++"];
  const formatResults = (results, show) =>
    results.flatMap(({ ownMs, ratio }) => [formatSeconds(ownMs), dissect ? show(ratio) : ""]);

  printHeading(`batch: ${QUERIES} evenly drawn pairs, on game, city, room and maze maps`, [
    ...columns,
    "speed against l1-path-finder, 4-way",
    "against JumpPointFinder, 8-way",
  ]);
  const structured = (await loadQueryMaps(mapDirectory)).filter(({ name }) => !/^(random|noise)/.test(name));
  const ratios = structured.map((map) => {
    const pairs = sampleCellPairs(listOpenCells(map.grid), QUERIES);
    const results = compareWithNative(map, pairs, dissect, 3);
    let planner;
    const planningMs = measureMilliseconds(() => (planner = createL1PathFinderPeer(map.grid)));
    const speedups = [
      (planningMs + estimateTotalMilliseconds(planner, pairs)) / results[0].ownMs,
      estimateTotalMilliseconds(createPathfindingPeer(map.grid, "JumpPointFinder", true), pairs) / results[1].ownMs,
    ];
    printRow(
      map.name,
      ...formatResults(results, (ratio) => `${formatNumber(ratio)}x`),
      ...speedups.map((gain) => `${formatNumber(gain)}x`),
    );
    return [...results.map(({ ratio }) => ratio), ...speedups];
  });
  const means = ratios[0].map((_, column) => computeGeometricMean(ratios.map((each) => each[column])));
  const shown = means.map((mean) => (mean ? `${formatNumber(mean)}x` : ""));
  printRow("geometric mean", "", shown[0], "", ...shown.slice(1));
  if (dissect)
    console.log(
      `\nOver both sets of moves: ${formatWithTarget(computeGeometricMean(means.slice(0, 2)), "at most", 2)}`,
    );

  printHeading("batch: the same on noise, patterns and weights", columns);
  for (const map of [
    ...[0.1, 1, 3, 10, 25, 35].map((percent) => createNoiseMap(percent)),
    createPillarMap(),
    createShelfMap(),
    createWeightedMap(512),
  ]) {
    const results = compareWithNative(map, sampleCellPairs(listOpenCells(map.grid), QUERIES), dissect, 1);
    printRow(map.name, ...formatResults(results, (ratio) => formatWithTarget(ratio, "at most", 8)));
  }
}

/** Each derives a query from a pair of uniformly sampled cells. */
const QUERY_DISTRIBUTIONS = {
  "evenly drawn": (pair) => pair,
  "a few cells long": ([from], { cols }, random) => [
    from,
    from + nextRandomIndex(random, 5) * cols + nextRandomIndex(random, 5),
  ],
  "from 10 starts": ([, to], _, random, cells) => [
    cells[Math.floor((nextRandomIndex(random, 10) / 10) * cells.length)],
    to,
  ],
};

/** Returns the minimum time of up to five runs that start within a second, or Infinity if none exits with 0. */
function measureMinMilliseconds(command) {
  let minMs = Infinity;
  for (let runs = 0, totalMs = 0, status; runs < 5 && totalMs < 1000 && status !== 2; runs++) {
    const elapsedMs = measureMilliseconds(() => ({ status } = executeCommand(command, { exits: [0, 2, 124] })));
    if (status === 0) minMs = Math.min(minMs, elapsedMs);
    totalMs += elapsedMs;
  }
  return minMs;
}

/** The default method against the fastest forced one. A forced run times out once it is slower than the best so far. */
export function benchmarkBatchMethods() {
  printHeading("batch: the default method", ["map", "options", "queries", "default", "best forced", "ratio"]);
  const cave = createGeneratedMap("cave", 2048);
  const large = createWeightedMap(2048);
  for (const [map, options, count, shape = "evenly drawn"] of [
    [createNoiseMap(0.1), "--diagonal", 10000],
    [createNoiseMap(10), "--diagonal", 100],
    [createNoiseMap(10), "--diagonal", 2000],
    [createNoiseMap(10), "--diagonal", 100000],
    [createPillarMap(), "--diagonal", 10000],
    [createShelfMap(), "--diagonal", 10000],
    [createGeneratedMap("maze", 512), "", 100],
    [createWeightedMap(512), "--weights", 1000],
    [createWeightedMap(512), "--weights --diagonal", 10000, "from 10 starts"],
    [cave, "--diagonal", 100],
    [cave, "--diagonal", 10000],
    [large, "--weights --diagonal", 10000, "a few cells long"],
    [large, "--weights --turn-cost 1", 10000, "a few cells long"],
  ]) {
    const { grid } = map;
    const cells = listOpenCells(grid);
    const random = createSeededRandom(1);
    const pairs = sampleCellPairs(cells, count).map((pair) => QUERY_DISTRIBUTIONS[shape](pair, grid, random, cells));
    const isOnMap = ([from, to]) =>
      grid.open[to] && (shape !== "a few cells long" || to % grid.cols >= from % grid.cols);
    const command = `${GRIDSEARCH} batch ${writeQueryArguments(map, pairs.filter(isOnMap))} ${options}`.trim();
    const ownMs = measureMinMilliseconds(command);
    let best = { elapsedMs: 1.5 * ownMs, name: null };
    for (const name of METHODS) {
      const elapsedMs = measureMinMilliseconds(`timeout ${best.elapsedMs / 1000} ${command} --algorithm ${name}`);
      if (elapsedMs < best.elapsedMs) best = { elapsedMs, name };
    }
    printRow(
      `${map.name}, ${grid.rows}`,
      options && `\`${options}\``,
      `${count} ${shape}`,
      formatSeconds(ownMs),
      best.name ? `${best.name}, ${formatSeconds(best.elapsedMs)}` : `over ${formatSeconds(best.elapsedMs)}`,
      best.name ? formatWithTarget(ownMs / best.elapsedMs, "at most", 2) : "",
    );
  }
}
