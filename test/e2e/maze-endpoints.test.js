import sharp from "sharp";
import { beforeAll, describe, expect, test } from "vitest";
import { expectUsageError, runCommand, runInProcess, runJsonInProcess } from "../support/command.js";
import { drawMaze, findPathFault } from "../support/maze-drawings.js";

const formatPosition = ([x, y]) => `${Math.floor(y)},${Math.floor(x)}`;
const getEndpointArgs = ({ solution }) =>
  `--from ${formatPosition(solution[0])} --to ${formatPosition(solution.at(-1))}`;

function renderSvg(width, height, shapes) {
  const svg = `<svg width="${width}" height="${height}">${shapes}</svg>`;
  return sharp(Buffer.from(svg)).flatten({ background: "white" }).png().toBuffer();
}

/** Returns the image `bytes` with the SVG `shapes` composited over it. */
async function compositeShapes(bytes, shapes) {
  const { width, height } = await sharp(bytes).metadata();
  const input = Buffer.from(`<svg width="${width}" height="${height}">${shapes}</svg>`);
  return sharp(bytes).composite([{ input }]).png().toBuffer();
}

/** A text maze, as rows of characters. */
const MAZE_ROWS = runCommand("generate maze --rows 15 --cols 15 --seed 4").stdout.trim().split("\n");

/** Returns a PNG in which each `#` of `rows` is a square of `scale` pixels. `extraShapes` is SVG in cell units. */
function drawBlocks(rows, scale, color, extraShapes = "") {
  const blocks = rows.flatMap((line, row) =>
    [...line].map((character, col) => (character === "#" ? `M${col} ${row}h1v1h-1z` : "")),
  );
  const shapes = `<g transform="scale(${scale})"><path d="${blocks.join("")}" fill="${color}"/>${extraShapes}</g>`;
  return renderSvg(rows[0].length * scale, rows.length * scale, shapes);
}

describe("an endpoint on a marker", () => {
  const maze = drawMaze({ cells: 8, pitch: 30, markers: "inside", markerColors: ["white", "white"] });
  const checkers = [-9, -3, 3].flatMap((x, col) =>
    [-9, -3, 3].map((y, row) => ((col + row) % 2 ? `M${x} ${y}h6v6h-6z` : "")),
  );
  const drawMarkers = (shape) =>
    compositeShapes(
      maze.bytes,
      [maze.solution[0], maze.solution.at(-1)]
        .map(([x, y]) => `<g transform="translate(${x} ${y})">${shape}</g>`)
        .join(""),
    );

  test.each([
    ["a black ring", '<circle r="8" fill="none" stroke="black" stroke-width="2"/>'],
    ["a gray ring that touches the walls", '<circle r="13" fill="none" stroke="#888" stroke-width="2"/>'],
    ["a checkered flag", `<path d="${checkers.join("")}"/>`],
    ["a sprite that fills its cell", '<path d="M-14-14h28v28h-28z" fill="#a60"/><circle r="5" fill="#609"/>'],
  ])("opens %s", async (_, shape) => {
    const { path } = await runJsonInProcess(`bfs ${getEndpointArgs(maze)}`, await drawMarkers(shape));
    expect(findPathFault(path, maze)).toBe("");
    expect([path[0].join(), path.at(-1).join()]).toEqual([maze.solution[0], maze.solution.at(-1)].map(formatPosition));
  });

  test("never moves through a wall that the marker merges with", async () => {
    const [x, y] = maze.solution[maze.solution.length - 1];
    const bytes = await drawMarkers('<path d="M-14-14h28v28h-28z"/>');
    for (const offset of [-11, 11]) {
      const target = formatPosition([x + offset, y]);
      const result = await runInProcess(
        `bfs --from ${formatPosition(maze.solution[1])} --to ${target} --format json`,
        bytes,
      );
      if (result.status === 2) expectUsageError(result, /merges with its walls/);
      else expect(findPathFault([...JSON.parse(result.stdout).path, [y, x]], maze)).toBe("");
    }
  });
});

describe("endpoints outside a maze", () => {
  const { bytes } = drawMaze({ markers: "inside", markerColors: ["white", "white"] });

  test("do not disable maze detection, and are reported together", async () => {
    expectUsageError(
      await runInProcess("astar --from 0,0 --to 281,281", bytes),
      /--from 0,0 and --to 281,281 are outside the maze/,
    );
    expect((await runJsonInProcess("astar --from 0,0 --to 281,281 --input-format pixels", bytes)).moves).toBe(2 * 281);
  });

  test("are both named when neither is given", async () => {
    expectUsageError(await runInProcess("bfs", bytes), /--from ROW,COL.*--to ROW,COL/);
  });

  test("include the openings under --to edge", async () => {
    const maze = drawMaze({});
    const { path } = await runJsonInProcess(`bfs --from ${formatPosition(maze.solution.at(-1))} --to edge`, maze.bytes);
    expect(path.length).toBeLessThan(maze.pitch);
  });
});

describe("a maze of one pixel per cell", () => {
  let expectedMoves;
  beforeAll(async () => {
    expectedMoves = (await runJsonInProcess("bfs --from 1,1 --to 13,13", MAZE_ROWS.join("\n"))).moves;
  });
  const drawPixels = (start, target) =>
    drawBlocks(
      MAZE_ROWS,
      1,
      "black",
      `<path d="M1 1h1v1h-1z" fill="${start}"/><path d="M13 13h1v1h-1z" fill="${target}"/>`,
    );

  test("takes a green and a red pixel as its endpoints", async () => {
    const { path, moves } = await runJsonInProcess("astar", await drawPixels("lime", "red"));
    expect([path[0], moves]).toEqual([[1, 1], expectedMoves]);
  });

  test("is rejected if its inner walls are pale, and the remedy works", async () => {
    const bytes = await drawBlocks(MAZE_ROWS, 1, "#aaa", '<path d="M.5 .5h14v14h-14z" fill="none" stroke="black"/>');
    const command = "astar --from 1,1 --to 13,13";
    expectUsageError(await runInProcess(command, bytes), /cross a pale line.*--input-format maze-image/);
    expect((await runJsonInProcess(`${command} --input-format maze-image`, bytes)).moves).toBe(expectedMoves);
  });

  test("opens a pixel of any color under a given endpoint", async () => {
    expect((await runJsonInProcess("astar --from 1,1 --to 13,13", await drawPixels("purple", "teal"))).moves).toBe(
      expectedMoves,
    );
  });
});

describe("an image in which no maze is detected", () => {
  test("is rejected if a path could cross a pale line, and each remedy works", async () => {
    const rows = MAZE_ROWS.slice(1, -1).map((line) => line.slice(1, -1));
    const [paleImage, darkImage] = await Promise.all(["#aaa", "black"].map((color) => drawBlocks(rows, 6, color)));
    const command = "astar --from 2,2 --to 75,75";
    const expectedMoves = (await runJsonInProcess(`${command} --input-format pixels`, darkImage)).moves;
    expect(expectedMoves).toBeGreaterThan(2 * 73);
    expectUsageError(
      await runInProcess(command, paleImage),
      /cross a pale line.*--input-format maze-image.*--input-format pixels/,
    );
    expect((await runJsonInProcess(`${command} --input-format maze-image`, paleImage)).moves).toBe(expectedMoves);
    expect((await runJsonInProcess(`${command} --walls ..200`, paleImage)).moves).toBe(expectedMoves);
    expect((await runJsonInProcess(`${command} --input-format pixels`, paleImage)).moves).toBe(2 * 73);
    expect((await runJsonInProcess(command, darkImage)).moves).toBe(expectedMoves);
  });

  const drawRooms = () =>
    renderSvg(
      220,
      140,
      '<path d="M80 10H10V130H210V10H140M96 10h28M110 10V110" fill="none" stroke="black" stroke-width="4"/>',
    );

  test("is rejected if a path could go around the outside, and each remedy works", async () => {
    const bytes = await drawRooms();
    const command = "astar --from 20,88 --to 20,132";
    expectUsageError(
      await runInProcess(command, bytes),
      /around the outside.*--input-format maze-image.*--input-format pixels/,
    );
    expect((await runJsonInProcess(`${command} --input-format maze-image`, bytes)).moves).toBe(44 + 2 * 90);
    expect((await runJsonInProcess(`${command} --input-format pixels`, bytes)).moves).toBe(44 + 2 * 13);
  });

  test("is rejected by batch, whose queries may have any endpoints", async () => {
    const files = { "rooms.png": await drawRooms() };
    expectUsageError(await runInProcess("batch rooms.png -", "20 88 20 132\n", { files }), /around the outside/);
    expect(
      (await runInProcess("batch rooms.png - --input-format maze-image", "20 88 20 132\n", { files })).stdout,
    ).toContain("224");
  });

  test("is searched if no shortest path leaves the outline", async () => {
    expect((await runJsonInProcess("astar --from 100,88 --to 100,132", await drawRooms())).moves).toBe(44 + 2 * 10);
  });
});
