// Every input format at three sizes, to show anything that grows faster than the cells; and maze detection in images.
import { statSync } from "node:fs";
import sharp from "sharp";
import { ENCODERS, encodeNpy, ROS_YAML } from "../support/encoders.js";
import { drawMaze } from "../support/maze-drawings.js";
import { generateNoise } from "./maps.js";
import {
  createScratchFile,
  formatNumber,
  formatWithTarget,
  GRIDSEARCH,
  measurePeakBytes,
  printHeading,
  printRow,
  timeCommands,
} from "./tools.js";

const SIDES = [64, 1024, 4096];
const LOAD_TARGETS = {
  characters: 150,
  "table with spaces": 50,
  CSV: 50,
  ".npy of bools": 300,
  ".npy of doubles": 300,
};
/** Each is 4096 x 4096. */
const MAZES = {
  "200 x 200 cells": { cells: 200, margin: 47 },
  "20 x 20 cells": { cells: 20, pitch: 200, line: 16, margin: 40 },
  "round, JPEG": { shape: "round", cells: 100, pitch: 40, line: 4, margin: 46, jpeg: 80 },
  "light on dark, with markers": {
    cells: 200,
    margin: 47,
    backgroundColor: "#123",
    wallColor: "#fd5",
    markers: "inside",
  },
  "tiles with gray lines": { cells: 144, pitch: 28, line: 14, margin: 25, ruled: "#999" },
};

const formatLoadCommand = (map, options = "") =>
  `${GRIDSEARCH} dfs ${map} --from 1,1 --to 1,1 --format coords${options}`;

export async function benchmarkFormats() {
  const grids = SIDES.map(generateNoise);
  const [startUp] = timeCommands([`${GRIDSEARCH} dfs --rows 1 --cols 1`], 11);
  printHeading("Reading: ms for a whole run that searches nothing", [
    "format",
    ...SIDES.map(String),
    "MB/s at 4096",
    "peak memory / file",
  ]);
  const createCostEncoder = (Type, descr) => (rows) =>
    encodeNpy(
      descr,
      [rows.length, rows.length],
      Type.from(rows.flat(), (wall, cell) => 1 + wall + (cell % 997) / 3),
    );
  for (const [name, encode, options] of [
    ...Object.entries(ENCODERS),
    [".npy of 64-bit costs", createCostEncoder(Float64Array, "<f8"), " --weights"],
    [".npy of 32-bit costs", createCostEncoder(Float32Array, "<f4"), " --weights"],
    ["ROS", ENCODERS["binary PGM"]],
  ]) {
    const command = formatLoadCommand(name === "ROS" ? createScratchFile("map.yaml", ROS_YAML) : "map.pgm", options);
    const times = grids.map((grid) => {
      createScratchFile("map.pgm", encode(grid));
      return timeCommands([command], 3)[0];
    });
    const { size } = statSync(createScratchFile("map.pgm"));
    const speed = size / 1000 / (times[2] - startUp);
    const target = options ? 300 : LOAD_TARGETS[name];
    printRow(
      name,
      ...times,
      target ? formatWithTarget(speed, "at least", target, "") : speed,
      `${formatNumber(measurePeakBytes(command) / 1e6)} / ${formatNumber(size / 1e6)} MB`,
    );
  }

  printHeading("Images of 4096 x 4096: ms", ["image", "loading", "maze detection"]);
  const noisy = ENCODERS["RGB PNG"](grids[2]);
  const images = {
    "noise, 1-bit PNG": () => ENCODERS["1-bit PNG"](grids[2]),
    "noise, RGB PNG": () => noisy,
    "noise, GIF": () => sharp(noisy).gif({ effort: 1 }).toBuffer(),
    "noise, JPEG": () => sharp(noisy).jpeg().toBuffer(),
    "noise, BMP": () => ENCODERS.BMP(grids[2]),
    ...Object.fromEntries(Object.entries(MAZES).map(([name, style]) => [`maze, ${name}`, () => drawMaze(style).bytes])),
  };
  for (const [name, draw] of Object.entries(images)) {
    const map = createScratchFile("picture", await draw());
    // The endpoints may be outside the maze, which is rejected after detection.
    const [plain, whole] = timeCommands(
      [formatLoadCommand(map, " --input-format pixels --open 0.."), formatLoadCommand(map)],
      3,
      {
        exits: [0, 1, 2],
      },
    );
    printRow(name, formatWithTarget(plain, "at most", 500, ""), formatWithTarget(whole - plain, "at most", 1000, ""));
  }
}
