// Every command, rule and output form at three sizes and on six kinds of map, to expose outliers.
import { MAP_KIND_DEFAULTS } from "../../src/generate/map-kinds.ts";
import { ALGORITHMS } from "../../src/search/registry.ts";
import { ENCODERS } from "../support/encoders.js";
import { generateNoise, writeDigitMap } from "./maps.js";
import {
  createScratchFile,
  executeCommand,
  formatNumber,
  GRIDSEARCH,
  printHeading,
  printRow,
  timeCommands,
} from "./tools.js";

const SIDES = [64, 1024, 4096];
const MAP_KINDS = ["noise", "empty", "lattice", "maze", "rooms", "cave"];

/** MAP stands for each kind of map in turn, DIGITS for random digits, and N for the side. */
const COMMANDS = [
  ...ALGORITHMS.map(({ name }) => `${name} MAP`),
  ...["--diagonal", "--turn-cost 2", "--moves knight", "--wrap", "--one-way"].map((rule) => `astar MAP ${rule}`),
  "jps MAP --diagonal",
  "bfs MAP --from . --flood --radius 1",
  "bfs DIGITS --climb :4",
  "dijkstra DIGITS --weights",
  "dijkstra DIGITS --weights --diagonal",
  "astar DIGITS --weights --diagonal --step-cost mean",
  "dijkstra DIGITS --weights --diagonal --output out.npy",
  "dijkstra DIGITS --weights --diagonal --output out.asc",
  ...["--breaks 2", "--straight :3", "--slide"].map((rule) => `astar MAP ${rule}`),
  "paths MAP --moves D,R --print longest",
  "bfs MAP --step 1000 --output out.png",
  "dijkstra MAP --show best",
  "bfs MAP --flood --show source",
  "bfs MAP --show next",
  "bfs MAP --print count",
  "bfs MAP --check STEPS",
  "regions MAP",
  "regions DIGITS --same --format json",
  ...["json", "coords", "waypoints --smooth", "trace --within 300", "picture"].map(
    (format) => `bfs MAP --format ${format}`,
  ),
  ...["png", "svg", "gif"].map((type) => `bfs MAP --output out.${type}`),
  "regions MAP --output out.png",
  "compare MAP --runs 1",
  ...Object.keys(MAP_KIND_DEFAULTS).map((kind) => `generate ${kind} --rows N --cols N --seed 1`),
];

function writeMap(mapKind, side) {
  const name = `${mapKind}${side}.txt`;
  if (mapKind === "noise" || !(mapKind in MAP_KIND_DEFAULTS)) {
    const isWall = (row, col) => (mapKind === "lattice" ? row % 16 === 8 && col % 16 === 8 : row * col === 64);
    const rows =
      mapKind === "noise"
        ? generateNoise(side)
        : Array.from({ length: side }, (_, row) =>
            Array.from({ length: side }, (_, col) => (isWall(row, col) ? 1 : 0)),
          );
    createScratchFile(name, `S${ENCODERS.characters(rows).slice(1, -2)}E\n`);
  } else executeCommand(`${GRIDSEARCH} generate ${mapKind} --rows ${side} --cols ${side} --seed 1 --output ${name}`);
  executeCommand(`${GRIDSEARCH} bfs ${name} --output ${name}.steps`);
}

export function benchmarkCommands() {
  printHeading("Commands and output forms: ms for a whole run, on the slowest kind of map", [
    "command",
    ...SIDES.map(String),
    "slowest at 4096",
    "fastest",
  ]);
  for (const side of SIDES) {
    for (const mapKind of MAP_KINDS) writeMap(mapKind, side);
    writeDigitMap(side);
  }
  for (const args of COMMANDS) {
    const mapKinds = args.includes("MAP") ? MAP_KINDS : [""];
    const fillPlaceholders = (mapKind, side) =>
      args
        .replace("MAP", `${mapKind}${side}.txt`)
        .replace("STEPS", `${mapKind}${side}.txt.steps`)
        .replace("DIGITS", `digits${side}.txt`)
        .replaceAll(" N ", ` ${side} `);
    // A disk fits nowhere in a maze, which is a usage error.
    const exits = args.includes("--radius") ? [0, 2] : [0, 1];
    const times = SIDES.map((side) =>
      timeCommands(
        mapKinds.map((mapKind) => `${GRIDSEARCH} ${fillPlaceholders(mapKind, side)}`),
        1,
        { exits },
      ),
    );
    const [largest] = times.slice(-1);
    const fastest = mapKinds.length > 1 ? formatNumber(Math.min(...largest)) : "";
    printRow(
      `\`${args}\``,
      ...times.map((sideTimes) => Math.max(...sideTimes)),
      mapKinds[largest.indexOf(Math.max(...largest))],
      fastest,
    );
  }
}
