// Cost rasters and connected components, against SciPy and scikit-image, whose graphs are already built and whose data is loaded.
import assert from "node:assert/strict";
import { labelComponents } from "../../src/analysis/connected-components.ts";
import { createSeededRandom } from "../../src/generate/random.ts";
import { GridGraph } from "../../src/graph/grid-graph.ts";
import { DEFAULT_RULES } from "../../src/graph/movement-rules.ts";
import { createEmptyGrid } from "../../src/grid/grid.ts";
import {
  computeGeometricMean,
  createScratchFile,
  executeCommand,
  formatNumber,
  formatWithTarget,
  GRIDSEARCH,
  measureMilliseconds,
  measurePeakBytes,
  printHeading,
  printRow,
  resolveBenchPath,
  timeCommands,
} from "./tools.js";

const SIDE = 2048;

export function benchmarkAgainstScipy({ python }) {
  if (executeCommand(`${python} -c 'import scipy, skimage'`, { exits: [0, 1, 127] }).status !== 0) return;
  const runPeer = (args) =>
    executeCommand(`${python} ${resolveBenchPath("scipy_peer.py")} ${args}`, { capture: true })
      .stdout.split(" ")
      .map(Number);

  printHeading(`Whole runs at ${SIDE} x ${SIDE}, in times as fast as SciPy's flood`, [
    "costs",
    "moves",
    "SciPy",
    "flood",
    "`dijkstra --to`",
    "`astar`",
  ]);
  const ratios = [];
  const means = [];
  for (const kind of ["hills", "even", "lognormal"]) {
    runPeer(`make ${kind}`);
    for (const moves of [4, 8]) {
      const [peerMs, answer] = runPeer(`dijkstra ${kind} ${moves}`);
      const map = `${kind}.npy --weights${moves === 8 ? " --diagonal" : ""}`;
      const runs = [
        `dijkstra ${map} -o costs.npy`,
        `dijkstra ${map} --to -1,-1 --print cost`,
        `astar ${map} --print cost`,
      ];
      const commands = runs.map((args) => `${GRIDSEARCH} ${args}`);
      for (const command of commands.slice(1))
        assert(Math.abs(executeCommand(command, { capture: true }).stdout - answer) < 1e-5);
      const speedups = timeCommands(commands, 5).map((ownMs) => peerMs / ownMs);
      ratios.push(...speedups);
      printRow(
        kind,
        moves,
        `${formatNumber(peerMs)} ms`,
        ...speedups.map((ratio) => formatWithTarget(ratio, "at least", 1.5)),
      );
    }
    const ownMs = timeCommands(
      [`${GRIDSEARCH} dijkstra ${kind}.npy --weights --diagonal --step-cost mean -o costs.npy`],
      5,
    )[0];
    const [peerMs, error] = runPeer(`mcp ${kind}`);
    assert(error < 1e-9);
    means.push(`${kind} ${formatWithTarget(peerMs / ownMs, "at least", 3)}`);
  }
  const bytes = measurePeakBytes(`${GRIDSEARCH} astar even.npy --weights --diagonal --print cost`) / SIDE ** 2;
  console.log(
    `\nGeometric mean: ${formatWithTarget(computeGeometricMean(ratios), "at least", 2)}. Bytes a cell: ${formatWithTarget(bytes, "at most", 24, "")}.`,
  );
  console.log(`--step-cost mean, in times as fast as MCP_Geometric: ${means.join(", ")}.`);

  printHeading("Labeling alone, against SciPy", ["walls", "moves", "gridsearch", "SciPy", "times as fast"]);
  for (const [walls, moves] of [
    [0.25, 4],
    [0.5, 4],
    [0.25, 8],
    [0.5, 8],
  ]) {
    const random = createSeededRandom(SIDE);
    const open = Uint8Array.from({ length: SIDE * SIDE }, () => random() >= walls);
    const [peerMs, answer] = runPeer(`label ${createScratchFile("open", open)} ${moves}`);
    const rules = { ...DEFAULT_RULES, diagonal: moves === 8, corners: moves === 8 ? "squeeze" : "avoid" };
    const ownMs = measureMilliseconds(() =>
      assert.equal(
        labelComponents(new GridGraph({ ...createEmptyGrid(SIDE, SIDE), open }, rules)).componentCount,
        answer,
      ),
    );
    printRow(
      `${100 * walls}%`,
      moves,
      `${formatNumber(ownMs)} ms`,
      `${formatNumber(peerMs)} ms`,
      formatWithTarget(peerMs / ownMs, "at least", 1),
    );
  }
}
