import sharp from "sharp";
import { beforeAll, describe, expect, test } from "vitest";
import { expectUsageError, runCommand, runInProcess, runJson, runJsonInProcess } from "../support/command.js";
import { encodePng } from "../support/encoders.js";
import { forAll, loadTestMap, randomArbitrary } from "../support/map-fixtures.js";
import { drawMaze, findPathFault, STYLES } from "../support/maze-drawings.js";

const findPath = async (image, args = "") => (await runJsonInProcess(`bfs ${args}`, image)).path;
const formatPosition = ([x, y]) => `${y},${x}`;
const getEndpointArgs = ({ solution }) =>
  `--from ${formatPosition(solution[0])} --to ${formatPosition(solution.at(-1))}`;

/** Returns a generated map as rows of 1 for a wall and 0 for floor. */
async function generateWallRows(args) {
  const lines = (await runInProcess(`generate ${args}`)).stdout.trim().split("\n");
  return lines.map((line) => [...line].map((character) => (character === "#" ? 1 : 0)));
}

test.each(Object.entries(STYLES))("a maze image is solved: %s", async (_, style) => {
  const maze = drawMaze(style, Number(process.env.SEED ?? 1));
  expect(findPathFault(await findPath(maze.bytes), maze)).toBe("");
});

test("a maze image is solved from a pipe", () => {
  const maze = drawMaze({});
  expect(findPathFault(runJson("bfs", maze.bytes).path, maze)).toBe("");
});

test.each(["gif", "webp", "tiff"])("a maze image is solved in the %s format", async (format) => {
  const maze = drawMaze({});
  const image = await sharp(maze.bytes).toFormat(format).toBuffer();
  expect(findPathFault(await findPath(image), maze)).toBe("");
});

describe("maze detection", () => {
  const maze = drawMaze({ wallColor: "#9cf" });
  const [entranceCol] = maze.solution[0];

  test("is reported by --stats", () => {
    expect(runCommand("astar --stats --print moves", maze.bytes).stderr).toMatch(
      /corridors 18 wide.*margin is outside.*a gap in the outer wall/,
    );
  });

  test("moves an endpoint just outside an opening to that opening", async () => {
    expect(findPathFault(await findPath(maze.bytes, `--from 5,${entranceCol}`), maze)).toBe("");
  });

  test("rejects an endpoint in the margin that is far from every opening", async () => {
    expectUsageError(await runInProcess("bfs --from 140,0", maze.bytes), /outside the maze.*--input-format pixels/);
  });

  test("accepts an endpoint in an opening, in line with the outer wall", async () => {
    expect(findPathFault(await findPath(maze.bytes, `--from 20,${entranceCol}`), maze)).toBe("");
  });

  test("uses the gray levels of --open, and still excludes the margin", async () => {
    expect(findPathFault(await findPath(maze.bytes, "--open 250.."), maze)).toBe("");
    expect((await runJsonInProcess("astar --open 0.. --from 0,0 --to -1,-1", maze.bytes)).moves).toBe(2 * 281);
  });

  test("is disabled by --input-format pixels", async () => {
    expect((await runJsonInProcess("astar --input-format pixels", drawMaze({}).bytes)).moves).toBe(2 * 281);
  });
});

test("a maze without openings or markers requires --from and --to", async () => {
  const maze = drawMaze({ markers: "inside" });
  const image = await sharp(maze.bytes).greyscale().threshold(40).png().toBuffer();
  expectUsageError(await runInProcess("astar", image), /does not show its endpoints.*--from/);
  expect(findPathFault(await findPath(image, getEndpointArgs(maze)), maze)).toBe("");
});

test("an unsolvable maze requires explicit endpoints, and then has no path", async () => {
  const maze = drawMaze({});
  const [x, y] = maze.solution[maze.solution.length >> 1];
  const obstacle = {
    input: { create: { width: 20, height: 20, channels: 3, background: "black" } },
    left: x - 10,
    top: y - 10,
  };
  const image = await sharp(maze.bytes).composite([obstacle]).toBuffer();
  expectUsageError(await runInProcess("astar", image), /does not show its target/);
  const result = await runInProcess(`astar --print moves ${getEndpointArgs(maze)}`, image);
  expect(result).toMatchObject({ status: 1, stdout: "inf\n" });
});

test("a red caption is not a color marker", async () => {
  const maze = drawMaze({ markers: "inside", markerColors: ["#0b0", "white"], caption: "red" });
  expectUsageError(await runInProcess("astar", maze.bytes), /does not show its endpoints/);
});

test.each(["cave", "rooms", "noise", "maze"])("an image of a generated %s map keeps exactly its walls", (kind) =>
  forAll([randomArbitrary], 4, async ({ pick, between }) => {
    const scale = pick([1, 4, 9]);
    const repeatItems = (items) => items.flatMap((item) => Array(scale).fill(item));
    const wallRows = await generateWallRows(`${kind} --rows 41 --cols 41 --seed ${between(1, 999)}`);
    const pixelRows = repeatItems(wallRows.map(repeatItems));
    const { grid } = await loadTestMap(encodePng(pixelRows, 1, 0));
    expect(pixelRows.flat().findIndex((isWall, cell) => isWall === grid.open[cell])).toBe(-1);
  }),
);

describe("a maze of blocks with a margin", () => {
  const UNIFORM_WIDTHS = Array(15).fill(20);
  const IRREGULAR_WIDTHS = [3, 30, 14, 5, 25, 9, 2, 33, 12, 4, 20, 16, 7, 28, 11];
  const createAlternatingWidths = (evenWidth, oddWidth) =>
    UNIFORM_WIDTHS.map((_, index) => (index % 2 ? oddWidth : evenWidth));
  let mazeRows;
  let expectedBlocks;

  beforeAll(async () => {
    mazeRows = await generateWallRows("maze --rows 15 --cols 15 --seed 4");
    mazeRows[0][1] = 0;
    mazeRows[14][13] = 0;
    const table = mazeRows.map((row) => row.join()).join("\n");
    expectedBlocks = await findPath(table, "--from 0,1 --to 14,13");
  });

  /**
   * Returns a PNG of `wallRows` whose rows and columns have `widths`, with the SVG `overlay` on top. `getBlockIndex`
   * converts a pixel coordinate to a row or column of `wallRows`.
   */
  async function drawBlocks(widths, overlay = "", wallRows = mazeRows) {
    const edges = [30];
    for (const width of widths) edges.push(edges.at(-1) + width);
    const formatBlock = (row, col) => `M${edges[col]} ${edges[row]}H${edges[col + 1]}V${edges[row + 1]}H${edges[col]}Z`;
    const blocks = wallRows.flatMap((line, row) => line.map((isWall, col) => (isWall ? formatBlock(row, col) : "")));
    const side = edges.at(-1) + 30;
    const shapes = `<path d="${blocks.join("")}"/><g fill="none" stroke="black">${overlay}</g>`;
    const svg = `<svg width="${side}" height="${side}">${shapes}</svg>`;
    const image = await sharp(Buffer.from(svg)).flatten({ background: "white" }).png().toBuffer();
    return { image, getBlockIndex: (coordinate) => edges.findLastIndex((edge) => edge <= coordinate) };
  }

  /** Returns the blocks of the solution that contain no pixel of `path`. */
  function listMissedBlocks(path, getBlockIndex) {
    const visitedBlocks = new Set(path.map((pixel) => pixel.map(getBlockIndex).join()));
    return expectedBlocks.filter((block) => !visitedBlocks.has(block.join()));
  }

  test("is solved with irregular widths", async () => {
    const { image, getBlockIndex } = await drawBlocks(IRREGULAR_WIDTHS);
    expect(listMissedBlocks(await findPath(image), getBlockIndex)).toEqual([]);
  });

  test.each([
    ["a hairline", UNIFORM_WIDTHS, '<path d="M50 45.5h20"/>'],
    ["a pale line", UNIFORM_WIDTHS, '<path d="M50 45h20" stroke="#aaa" stroke-width="2"/>'],
    ["a letter", createAlternatingWidths(2, 24), '<path d="M32 36h24M44 36v14" stroke-width="4"/>'],
  ])("has no path through %s", async (_, widths, overlay) => {
    const { image } = await drawBlocks(widths, overlay);
    expect((await runInProcess("astar --print moves", image)).status).toBeGreaterThan(0);
  });

  test.each([
    ["above and on the left", { top: 0, left: 0, height: 249, width: 249 }],
    ["on three sides", { top: 0, left: 0, height: 249, width: 279 }],
    ["on the left and the right", { top: 30, left: 0, height: 219, width: 279 }],
  ])("is solved with irregular widths and a margin only %s", async (_, crop) => {
    const { image, getBlockIndex } = await drawBlocks(IRREGULAR_WIDTHS);
    const croppedPath = await findPath(await sharp(image).extract(crop).toBuffer());
    const path = croppedPath.map(([row, col]) => [row + crop.top, col]);
    expect(listMissedBlocks(path, getBlockIndex)).toEqual([]);
  });

  test("keeps its thin walls when other walls are much thicker", async () => {
    const { image } = await drawBlocks([12, 26, 2, 26, 12, 26, 2, 26, 12, 26, 2, 26, 12, 26, 12]);
    const mazeGrid = (await loadTestMap(image)).grid;
    const pixelGrid = (await loadTestMap(image, { format: "pixels" })).grid;
    expect(mazeGrid.open.findIndex((isOpen, cell) => isOpen > pixelGrid.open[cell])).toBe(-1);
  });

  test("is not a maze if its blocks are disconnected", async () => {
    const wallRows = mazeRows.map((line, row) => line.map((_, col) => row % 2 === 0 && col % 2 === 0));
    const { image } = await drawBlocks(createAlternatingWidths(40, 10), "", wallRows);
    expectUsageError(await runInProcess("astar", image), /does not show its endpoints/);
    const result = await runInProcess("astar --from 0,0 --to -1,-1 --print moves", image);
    expect(result).toMatchObject({ stdout: `${2 * 449}\n`, status: 0 });
  });

  test("requires explicit endpoints if it has many openings", async () => {
    const wallRows = mazeRows.map((line, row) => line.map((isWall, col) => (row % 14 === 0 && col % 2 ? 0 : isWall)));
    const { image } = await drawBlocks(UNIFORM_WIDTHS, "", wallRows);
    expectUsageError(await runInProcess("astar --stats --print moves", image), /does not show its endpoints/);
  });
});

test("the error for an endpoint on a dark pixel has the option that makes dark pixels floor", async () => {
  const image = encodePng([[1, 1, 0]], 8, 0);
  const [remedy] = /--open \S+/.exec((await runInProcess("bfs", image)).stderr);
  expect((await runJsonInProcess(`bfs ${remedy}`, image)).matrix).toEqual([[1, 2, 0]]);
});
