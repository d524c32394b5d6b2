// State-space search and path enumeration: whole runs, against a plain program for each problem.
import assert from "node:assert/strict";
import { generateMap } from "../../src/generate/generate-map.ts";
import { createSeededRandom, nextRandomIndex } from "../../src/generate/random.ts";
import { generateNoise, toWallRows } from "./maps.js";
import {
  createScratchFile,
  executeCommand,
  formatNumber,
  formatWithTarget,
  GRIDSEARCH,
  measurePeakBytes,
  printHeading,
  printRow,
  resolveBenchPath,
  timeCommands,
} from "./tools.js";

const toCharacterRows = (rows) => rows.map((line) => Array.from(line, (wall) => (wall ? "#" : ".")));
const saveMap = (name, rows) => createScratchFile(name, `${rows.map((line) => line.join("")).join("\n")}\n`);

function writeMaps() {
  const random = createSeededRandom(21);
  const createSquareRows = (side, cell) =>
    Array.from({ length: side }, (_, r) => Array.from({ length: side }, (_, c) => cell(r, c)));
  saveMap(
    "straight.txt",
    createSquareRows(141, () => 1 + nextRandomIndex(random, 9)),
  );
  saveMap("breaks.txt", toCharacterRows(generateNoise(1000)));
  const withPortals = toCharacterRows(generateNoise(1000)).map((line) =>
    line.map((cell) => (random() < 0.1 ? "o" : cell)),
  );
  saveMap("portals.txt", withPortals);

  const maze = toCharacterRows(toWallRows(generateMap("maze", { rows: 41, cols: 181 }, 1, { loops: 0.2 }).grid));
  for (const digit of "012345678")
    maze[1 + 2 * nextRandomIndex(random, 20)][1 + 2 * nextRandomIndex(random, 90)] = digit;
  saveMap("visit.txt", maze);
  // Six by six junctions, joined by long corridors, with an entrance and an exit.
  const isLine = (index) => index % 24 === 10;
  const isInside = (index) => index >= 10 && index <= 130;
  const isCorridor = (r, c) =>
    (isLine(r) && isInside(c)) || (isLine(c) && isInside(r)) || (c === 10 && r < 10) || (c === 130 && r > 130);
  saveMap(
    "longest.txt",
    createSquareRows(141, (r, c) => (isCorridor(r, c) ? "." : "#")),
  );
  saveMap(
    "count.txt",
    createSquareRows(6, () => "."),
  );
}

export function benchmarkStateSpace() {
  printHeading("State-space search and path enumeration", ["run", "time", "plain program", "ratio"]);
  writeMaps();
  for (const [problem, args, seconds, ratio] of [
    ["straight", "astar straight.txt --weights --straight 4:10 --print cost", 0.15, 5],
    ["breaks", "bfs breaks.txt --breaks 10 --to -1,-1 --print moves", 1, 5],
    ["visit", "bfs visit.txt --from 0 --visit 1..8 --print moves", 0.2, 5],
    ["portals", "bfs portals.txt --portals o --to -1,-1 --print moves", 0.3],
    ["count", "paths count.txt --print count", 0.5],
    ["longest", "paths longest.txt --print longest", 1],
  ]) {
    const commands = [
      `${GRIDSEARCH} ${args}`,
      `node ${resolveBenchPath("naive-solvers.cjs")} ${problem} ${problem}.txt`,
    ];
    assert.equal(...commands.map((command) => executeCommand(command, { capture: true }).stdout));
    const [ours, theirs] = [timeCommands([commands[0]], 9)[0], timeCommands([commands[1]], 1)[0]];
    const faster = ratio ? formatWithTarget(theirs / ours, "at least", ratio) : `${formatNumber(theirs / ours)}x`;
    printRow(
      `\`${args}\``,
      formatWithTarget(ours / 1000, "at most", seconds, " s"),
      `${formatNumber(theirs / 1000)} s`,
      faster,
    );
  }
  for (const name of ["bfs", "dijkstra"]) {
    const bytes = measurePeakBytes(`${GRIDSEARCH} ${name} breaks.txt --breaks 10`) / 11e6;
    printRow(`\`${name} breaks.txt --breaks 10\``, formatWithTarget(bytes, "at most", 10, " bytes a state"), "", "");
  }
}
