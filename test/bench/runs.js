// Whole runs of the command: start-up, a native baseline, memory and rejected input.
import assert from "node:assert/strict";
import { generateMap } from "../../src/generate/generate-map.ts";
import { createSeededRandom } from "../../src/generate/random.ts";
import { ENCODERS } from "../support/encoders.js";
import { generateNoise, toWallRows, writeDigitMap } from "./maps.js";
import {
  createScratchFile,
  executeCommand,
  formatNumber,
  formatWithTarget,
  GRIDSEARCH,
  measureMilliseconds,
  measurePeakBytes,
  printHeading,
  printRow,
  timeCommands,
} from "./tools.js";

function printComparison(name, commands, runs, target) {
  const [ownMs, baselineMs] = timeCommands(commands, runs);
  printRow(
    name,
    `${formatNumber(ownMs)} ms`,
    `${formatNumber(baselineMs)} ms`,
    target ? formatWithTarget(ownMs / baselineMs, "at most", target) : `${formatNumber(ownMs / baselineMs)}x`,
  );
}

export function benchmarkWholeRuns({ native }) {
  printHeading("Whole runs", ["run", "gridsearch", "baseline", "ratio"]);
  printComparison(
    "the article's example, against an empty Node script",
    [`${GRIDSEARCH} dfs --rows 5 --cols 4 --to 3,3`, `node ${createScratchFile("empty.cjs", "")}`],
    101,
    1.5,
  );
  if (!native) return;
  executeCommand(`cc -O3 -march=native ${native} -o flood`);
  const maze = toWallRows(generateMap("maze", { rows: 4096, cols: 4096 }, 1, {}).grid);
  maze[0].fill(0, 0, 2);
  for (const [name, rows, target] of [
    ["25% walls", generateNoise(4096), 1.5],
    ["a maze", maze],
  ]) {
    const map = createScratchFile("map.txt", ENCODERS.characters(rows));
    const commands = [`${GRIDSEARCH} bfs ${map} --flood`, `./flood ${map}`];
    assert.equal(...commands.map((command) => executeCommand(`${command} | cksum`, { capture: true }).stdout));
    printComparison(`bfs on 4096 x 4096, ${name}, against C`, commands, 15, target);
  }
}

/** Rules and analyses, each against the plain run that it should stay close to. */
export function benchmarkAnalyses() {
  printHeading("Rules and analyses at 2048 x 2048", ["run", "time", "plain run", "ratio"]);
  createScratchFile("noise.txt", ENCODERS.characters(generateNoise(2048)));
  writeDigitMap(2048);
  const starts = "--from 0,0 --from -1,-1";
  for (const [args, plain, target] of [
    ["bfs noise.txt --moves knight", "bfs noise.txt --diagonal", 2],
    ["bfs digits2048.txt --climb :4", "bfs noise.txt --diagonal", 2],
    ["bfs noise.txt --wrap", "bfs noise.txt"],
    [`bfs noise.txt ${starts} --show source`, `bfs noise.txt ${starts}`, 1.5],
    ["bfs noise.txt --to 0,0 --show next", "bfs noise.txt", 1.5],
    [`dijkstra digits2048.txt --weights ${starts} --show source`, `dijkstra digits2048.txt --weights ${starts}`, 1.5],
    ["dijkstra digits2048.txt --weights --to 0,0 --show next", "dijkstra digits2048.txt --weights", 1.5],
  ]) {
    printComparison(`\`${args}\``, [`${GRIDSEARCH} ${args}`, `${GRIDSEARCH} ${plain}`], 7, target);
  }
  for (const [args, target] of [
    ["bfs --rows 1000 --cols 1000 --to -1,-1 --print count", 2],
    ["dfs --rows 3 --cols 33335 --smooth --format waypoints"],
  ]) {
    const seconds = timeCommands([`${GRIDSEARCH} ${args}`], 3)[0] / 1000;
    printRow(
      `\`${args}\``,
      target ? formatWithTarget(seconds, "at most", target, " s") : `${formatNumber(seconds)} s`,
      "",
      "",
    );
  }
}

export function benchmarkMemory() {
  printHeading("Peak memory above Node's own", ["command", "cells", "bytes a cell"]);
  createScratchFile("noise.txt", ENCODERS.characters(generateNoise(4096)));
  writeDigitMap(4096);
  const random = createSeededRandom(1);
  const generateFractionRow = () => Array.from({ length: 2048 }, () => (1 + 8 * random()).toFixed(3));
  createScratchFile("fractions.csv", Array.from({ length: 2048 }, generateFractionRow).join("\n"));
  for (const [args, side, target] of [
    ["dfs --rows 16384 --cols 16384", 16384, 10],
    ["bfs --rows 16384 --cols 16384", 16384, 10],
    ["dfs noise.txt --show order --format json", 4096, 10],
    ["bfs noise.txt --to -1,-1 --format json", 4096, 10],
    ["bfs noise.txt --from .", 4096, 10],
    ["regions noise.txt", 4096, 10],
    ["dijkstra fractions.csv --weights --diagonal", 2048, 24],
    ["dijkstra digits4096.txt --weights --diagonal", 4096, 24],
    ["astar digits4096.txt --weights --show steps", 4096, 24],
    ["jps noise.txt --diagonal --show order", 4096, 24],
  ]) {
    printRow(
      `\`${args}\``,
      `${side} x ${side}`,
      formatWithTarget(measurePeakBytes(`${GRIDSEARCH} ${args}`) / side ** 2, "at most", target, ""),
    );
  }
}

export function benchmarkRejections() {
  printHeading("Rejected input", ["input", "time", "peak memory above Node's own"]);
  for (const [name, command] of [
    ["a header of 900000 x 900000", `${GRIDSEARCH} bfs ${createScratchFile("huge.pgm", "P5 900000 900000 255\n")}`],
    ["ten million opening brackets", `${GRIDSEARCH} bfs ${createScratchFile("deep.json", "[".repeat(1e7))}`],
    ["an endless stdin", `yes .......... | ${GRIDSEARCH} bfs`],
  ]) {
    printRow(
      name,
      `${formatNumber(measureMilliseconds(() => executeCommand(command, { exits: [2] })))} ms`,
      `${formatNumber(measurePeakBytes(command, { exits: [2] }) / 1e6)} MB`,
    );
  }
}
