import { existsSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { estimateWallWidth } from "../../src/input/image/wall-width.ts";
import { expectUsageError, runInProcess } from "../support/command.js";
import { loadTestMap } from "../support/map-fixtures.js";

const MAZE_ROWS = [
  "###########",
  "....#.....#",
  "###.#.###.#",
  "#...#.#...#",
  "#.###.#.###",
  "#.....#...#",
  "#.#######.#",
  "#...#.....#",
  "###.#.#####",
  "#...#......",
  "###########",
];
const PITCH = 30;
const WALL_WIDTH = 10;

/** Returns a PNG of MAZE_ROWS. `strokeWidth` is that of a slanted stroke across the only path, or 0 for none. */
function drawMaze({ strokeWidth = 0, wallColor = "black", floorColor = "white" } = {}) {
  const getCenter = (index) => 25 + (index * PITCH) / 2;
  const segments = [];
  for (const [row, text] of MAZE_ROWS.entries()) {
    for (const [col, character] of [...text].entries()) {
      if (character !== "#") continue;
      const origin = `M${getCenter(col)} ${getCenter(row)}`;
      if (text[col + 1] === "#") segments.push(`${origin}h${PITCH / 2}`);
      if (MAZE_ROWS[row + 1]?.[col] === "#") segments.push(`${origin}v${PITCH / 2}`);
    }
  }
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200">
    <rect width="200" height="200" fill="${floorColor}"/>
    <path d="${segments.join("")}" stroke="${wallColor}" stroke-width="${WALL_WIDTH}" stroke-linecap="square"/>
    <path d="M85 60L115 75" stroke="${wallColor}" stroke-width="${strokeWidth}"/></svg>`;
  return sharp(Buffer.from(svg)).png().toBuffer();
}

const ENDPOINTS = "--from 40,40 --to 160,160";
const runOnImage = (args, image) =>
  runInProcess(args, "", { files: { "maze.png": image, queries: "40,40 160,160\n" } });
const countMoves = (image, options = "") => runOnImage(`astar maze.png ${ENDPOINTS} --print moves ${options}`, image);

describe("--min-wall-width", () => {
  test.each([
    ["black", "white"],
    ["white", "black"],
    ["black", "none"],
  ])("ignores a stroke among %s walls on %s", async (wallColor, floorColor) => {
    const expected = await countMoves(await drawMaze({ wallColor, floorColor }));
    expect(expected.status).toBe(0);
    const actual = await countMoves(await drawMaze({ wallColor, floorColor, strokeWidth: 2 }), "--min-wall-width 5");
    expect(actual).toMatchObject({ status: 0, stdout: expected.stdout });
  });

  test("is rejected where there are no strokes", async () => {
    expectUsageError(await runInProcess("bfs --min-wall-width 2", "..\n"), /is for an image/);
    expectUsageError(await runInProcess("bfs --min-wall-width 2 --rows 2 --cols 2"), /is for a map/);
    expectUsageError(await runInProcess("dijkstra --min-wall-width 2 --weights", "P2 1 1 9 1\n"), /as numbers/);
  });
});

describe("no path in a drawing", () => {
  test("suggests a width that gives the path of the unmarked maze", async () => {
    const image = await drawMaze({ strokeWidth: 2 });
    const [suggestion] = (await countMoves(image)).stderr.match(/--min-wall-width \d+/);
    expect(await countMoves(image, suggestion)).toMatchObject({
      status: 0,
      stdout: (await countMoves(await drawMaze())).stdout,
    });
    expect(await countMoves(image, "--min-wall-width 1")).toMatchObject({ status: 1, stdout: "inf\n" });
  });

  test.each([
    `bfs maze.png ${ENDPOINTS} --format trace`,
    `astar maze.png ${ENDPOINTS} --radius 2 -o out.png`,
    `astar maze.png ${ENDPOINTS} --check queries`,
    `compare maze.png ${ENDPOINTS}`,
    `paths maze.png ${ENDPOINTS}`,
    "compare maze.png --queries queries",
    "batch maze.png queries",
  ])("is an error without output if a thin stroke causes it: %s", async (args) => {
    const result = await runOnImage(args, await drawMaze({ strokeWidth: 2 }));
    expectUsageError(result, /add --min-wall-width \d+ .* gridsearch regions/);
    expect(existsSync(join(result.cwd, "out.png"))).toBe(false);
  });

  test("does not count the margin between a maze and its caption as a thick wall", async () => {
    const caption = '<path d="M30 260h140v6h-140z" fill="none" stroke="black" stroke-width="2"/>';
    const image = await sharp(await drawMaze({ strokeWidth: WALL_WIDTH }))
      .extend({ bottom: 80, background: "white" })
      .composite([{ input: Buffer.from(`<svg width="200" height="280">${caption}</svg>`) }])
      .toBuffer();
    expect(estimateWallWidth(await loadTestMap(image))).toBeLessThan(1.5 * WALL_WIDTH);
    expect(await countMoves(image)).toMatchObject({ status: 1, stdout: "inf\n" });
  });

  test("is reported if a wall or --block causes it", async () => {
    expect(await countMoves(await drawMaze({ strokeWidth: WALL_WIDTH }))).toMatchObject({ status: 1, stdout: "inf\n" });
    expect(await countMoves(await drawMaze(), "--block 70,85:70,115")).toMatchObject({ status: 1, stdout: "inf\n" });
  });
});
