import assert from "node:assert/strict";
import { expect, test } from "vitest";
import { forAll, loadTestMap, randomArbitrary } from "../../support/map-fixtures.js";

// A maze is `{ rows, cols, above, left }`. `above[row][col]` and `left[row][col]` are true where that side of the cell
// is a wall. `above` has an extra row for the bottom border, and `left` an extra column for the right border.

function createMatrix(rowCount, columnCount, getValue) {
  return Array.from({ length: rowCount }, (_, row) =>
    Array.from({ length: columnCount }, (_, col) => getValue(row, col)),
  );
}

/** Returns a random maze with a closed border. */
function generateMaze({ between, chance }) {
  const rows = between(2, 7);
  const cols = between(2, 7);
  const above = createMatrix(rows + 1, cols, (row) => row % rows === 0 || chance(0.4));
  const left = createMatrix(rows, cols + 1, (_, col) => col % cols === 0 || chance(0.4));
  // These three sides determine the cell width in a drawing that has no posts.
  left[0][1] = true;
  above[1][0] = true;
  above[1][1] = false;
  return { rows, cols, above, left };
}

/** Returns an encoder that draws a maze as a lattice of `post` characters, with cells of `cellWidth` characters. */
function createLatticeEncoder(post, cellWidth) {
  return ({ above, left }) =>
    above.flatMap((walls, row) => {
      const wallLine = post + walls.map((isWall) => (isWall ? "-" : " ").repeat(cellWidth) + post).join("");
      if (row === left.length) return [wallLine];
      return [wallLine, left[row].map((isWall) => (isWall ? "|" : " ")).join(" ".repeat(cellWidth))];
    });
}

/** Returns an encoder that draws a maze with underscores. It always closes the top border. */
function createUnderscoreEncoder(cellWidth) {
  return ({ above, left, cols }) => {
    const cellLines = left.map((walls, row) => {
      const bottomSides = above[row + 1].map((isWall) => (isWall ? "_" : " ").repeat(cellWidth));
      return walls.map((isWall, col) => (isWall ? "|" : " ") + (bottomSides[col] ?? "")).join("");
    });
    return [` ${"_".repeat(cols * (cellWidth + 1) - 1)}`, ...cellLines];
  };
}

function encodePyamaze({ rows, cols, above, left }) {
  const lines = ["  cell  ,E,W,N,S"];
  for (let col = 0; col < cols; col++) {
    for (let row = 0; row < rows; row++) {
      const walls = [left[row][col + 1], left[row][col], above[row][col], above[row + 1][col]];
      lines.push([`"(${row + 1}, ${col + 1})"`, ...walls.map((isWall) => (isWall ? 0 : 1))].join());
    }
  }
  return lines;
}

/** Returns the wall mask of each cell: 1 for down, 2 for right, 4 for up and 8 for left. */
function computeWallMasks({ rows, cols, above, left }) {
  const computeMask = (row, col) =>
    above[row + 1][col] + 2 * left[row][col + 1] + 4 * above[row][col] + 8 * left[row][col];
  return createMatrix(rows, cols, computeMask).flat();
}

const LINE_VARIANTS = [(line) => line, (line) => line.trimEnd(), (line) => `${line} \r`, (line) => `  ${line}`];

test.each([
  ["+-+", createLatticeEncoder("+", 1)],
  ["+--+", createLatticeEncoder("+", 2)],
  ["o---o", createLatticeEncoder("o", 3)],
  ["blank posts", createLatticeEncoder(" ", 1)],
  ["wide blank posts", createLatticeEncoder(" ", 3)],
  ["underscores", createUnderscoreEncoder(1)],
  ["wide underscores", createUnderscoreEncoder(2)],
  ["pyamaze", encodePyamaze],
])("%s round-trips under every whitespace variant", (_, encode) =>
  forAll([randomArbitrary], 100, async (random) => {
    const maze = generateMaze(random);
    const text = encode(maze).map(random.pick(LINE_VARIANTS)).join("\n");
    const { grid } = await loadTestMap(text);
    assert.deepEqual([grid.rows, grid.cols, [...grid.thinWalls]], [maze.rows, maze.cols, computeWallMasks(maze)], text);
  }),
);

/** Yields every maze of `rows` x `cols` cells that has at most two border openings. */
function* enumerateMazes(rows, cols) {
  const createWalls = (rowCount, columnCount) => createMatrix(rowCount, columnCount, () => true);
  const maze = { rows, cols, above: createWalls(rows + 1, cols), left: createWalls(rows, cols + 1) };
  const walls = [
    ...maze.above.flatMap((line, row) => line.map((_, col) => ({ line, col, isBorder: row % rows === 0 }))),
    ...maze.left.flatMap((line) => line.map((_, col) => ({ line, col, isBorder: col % cols === 0 }))),
  ];
  function* assignWalls(index, openingCount) {
    if (index === walls.length) return yield maze;
    const { line, col, isBorder } = walls[index];
    yield* assignWalls(index + 1, openingCount);
    if (isBorder && openingCount === 2) return;
    line[col] = false;
    yield* assignWalls(index + 1, isBorder ? openingCount + 1 : openingCount);
    line[col] = true;
  }
  yield* assignWalls(0, 0);
}

test.each([
  ["+-+", createLatticeEncoder("+", 1), true],
  ["blank posts", createLatticeEncoder(" ", 1), true],
  ["underscores", createUnderscoreEncoder(1), false],
])("no small maze drawn with %s is misread", async (_, encode, isAlwaysReadable) => {
  for (const size of ["1x1", "1x2", "1x3", "2x1", "3x1", "2x2"]) {
    for (const maze of enumerateMazes(...size.split("x").map(Number))) {
      // The underscores encoder always closes the top side.
      if (!isAlwaysReadable && maze.above[0].includes(false)) continue;
      const text = encode(maze).join("\n");
      const result = await loadTestMap(text).catch((error) => error);
      if (result instanceof Error) {
        assert.match(result.message, /--input-format (rooms|chars)/, text);
        assert(!isAlwaysReadable || /--input-format rooms/.test(result.message), text);
        if (!isAlwaysReadable) continue;
      }
      const { grid } = result.grid ? result : await loadTestMap(text, { format: "rooms" });
      assert.deepEqual([grid.cols, [...grid.thinWalls]], [maze.cols, computeWallMasks(maze)], text);
    }
  }
});

test("each cell keeps its own text, including text in a border opening", async () => {
  const text = "+--+--+\n|1 |12|\n+  +  +\n| 3 4 |\n+  +  +\n|5    |\n+--+6 +\n";
  const { grid } = await loadTestMap(text, { weights: true });
  expect([...grid.costs.table]).toEqual([1, 12, 3, 4, 5, 6]);
});
