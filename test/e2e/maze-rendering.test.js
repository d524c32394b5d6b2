import { describe, expect, test } from "vitest";
import { HEATMAP, PALETTE_COLORS, PATH } from "../../src/render/model/palette.ts";
import { runInProcess, runJsonInProcess } from "../support/command.js";
import { decodePixels, extractSvgTexts, renderInProcess } from "../support/images.js";
import { drawMaze, STYLES } from "../support/maze-drawings.js";

const renderSolution = (args, image, fileName = "a.svg") =>
  renderInProcess(`${args} maze.png`, fileName, "", { files: { "maze.png": image } });

function computeDistanceToSegment([x, y], [[startX, startY], [endX, endY]]) {
  const dx = endX - startX;
  const dy = endY - startY;
  const projection = ((x - startX) * dx + (y - startY) * dy) / (dx ** 2 + dy ** 2);
  const fraction = Math.max(0, Math.min(1, projection));
  return Math.hypot(x - startX - fraction * dx, y - startY - fraction * dy);
}

/** Returns the vertices of the solution path in `svg`, as [x, y] relative to the map. */
function extractPathPoints(svg) {
  const [left, top] = /translate\((\d+) (\d+)/.exec(svg).slice(1).map(Number);
  const pathPattern = new RegExp(`d="([^"]+)" fill="none" stroke="${PALETTE_COLORS[PATH]}"`, "g");
  const [, pathData] = [...svg.matchAll(pathPattern)].at(-1);
  return [...pathData.matchAll(/([\d.]+) ([\d.]+)/g)].map(([, x, y]) => [x - left, y - top]);
}

test.each([
  ["astar", "plain"],
  ["dfs", "plain"],
  ["bfs", "four cells a side"],
  ["astar", "pale hairlines"],
  ["astar", "round"],
  ["jps", "hexagons"],
])("the rendered path of %s has clearance from the walls: %s", async (algorithm, styleName) => {
  const { bytes, pitch, walls } = drawMaze(STYLES[styleName]);
  const points = extractPathPoints((await renderSolution(`${algorithm} --scale 1`, bytes)).toString());
  const midpoints = points.slice(1).map(([x, y], index) => [(x + points[index][0]) / 2, (y + points[index][1]) / 2]);
  const clearances = midpoints.map((point) => Math.min(...walls.map((wall) => computeDistanceToSegment(point, wall))));
  expect(clearances.length).toBeGreaterThan(30);
  expect(Math.min(...clearances)).toBeGreaterThan(0.2 * pitch);
});

describe("the figure of a maze image", () => {
  const wallColor = "#c02090";
  const { bytes } = drawMaze({ wallColor: wallColor });
  const renderPixels = async (args) => (await decodePixels(await renderSolution(args, bytes, "a.png"))).data;
  const hasColor = (pixels, color) => pixels.includes(color.slice(1), "hex");

  test("has one letter per opening, and the move count of the search", async () => {
    const { moves } = await runJsonInProcess("astar", bytes);
    const texts = extractSvgTexts(await renderSolution("astar", bytes));
    expect(texts.slice(texts.indexOf("astar") + 1)).toEqual([`${moves} moves, cost ${moves}`, "S", "E"]);
  });

  test("shows the source image, and the visited cells only on request", async () => {
    const pixels = await renderPixels("astar");
    expect(hasColor(pixels, wallColor)).toBe(true);
    expect(hasColor(pixels, PALETTE_COLORS[HEATMAP[5]])).toBe(false);
    expect(hasColor(await renderPixels("astar --draw map,visited"), PALETTE_COLORS[HEATMAP[5]])).toBe(true);
  });
});

test("white walls on a transparent background are rendered on a dark one", async () => {
  const { bytes } = drawMaze(STYLES["white on transparent"]);
  const { data } = await decodePixels(await renderSolution("astar", bytes, "a.png"));
  expect(data.filter((sample) => sample < 64).length / data.length).toBeGreaterThan(0.5);
});

test("thin walls have no gaps after downsampling for a terminal", async () => {
  const files = { "maze.png": drawMaze({ cells: 6, pitch: 60, line: 1, margin: 0 }).bytes };
  const env = { COLUMNS: "60", LINES: "64" };
  const { stdout } = await runInProcess("astar maze.png --draw map --format picture", "", { files, env });
  const mapRows = stdout.split("\n").filter((row) => /^[█.SE]+$/.test(row));
  const downsampled = await runJsonInProcess("bfs", mapRows.join("\n"));
  const original = await runJsonInProcess("bfs maze.png", "", { files });
  // A gap in a wall would make the path much shorter, relative to the map's width.
  expect(downsampled.moves / downsampled.cols).toBeGreaterThan((0.75 * original.moves) / original.cols);
});
