// Each limit of the command, below, at and above its value.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { expectUsageError, runCommand, runInProcess } from "../support/command.js";

import { listBoundaryValues, listIndices } from "../support/limits.js";

/** Expects the command `runWithValue(value)` to succeed for `limit - 1` and `limit`, and to fail for `limit + 1`. */
async function expectCommandLimit(limit, message, runWithValue) {
  expect(await runWithValue(limit - 1)).toMatchObject({ status: 0, stderr: "" });
  expect(await runWithValue(limit)).toMatchObject({ status: 0, stderr: "" });
  expectUsageError(await runWithValue(limit + 1), message);
}

/** Renders a search of one row of `cellCount` cells, and returns the bytes of the file. */
async function renderRow(cellCount, fileName, options) {
  const { cwd, status } = await runInProcess(`bfs --rows 1 --cols ${cellCount} ${options} -o ${fileName}`);
  expect(status).toBe(0);
  return readFileSync(join(cwd, fileName));
}

/** Returns the SVG files for rows of `limit - 1`, `limit` and `limit + 1` cells. */
async function renderBoundarySvgs(limit, options) {
  const images = [];
  for (const cellCount of listBoundaryValues(limit)) images.push(await renderRow(cellCount, "p.svg", options));
  return images;
}

test.each(["bfs", "generate noise"])("%s rejects a size above 2^28 cells", (command) => {
  expectUsageError(runCommand(`${command} --rows 1 --cols ${2 ** 28 + 1}`), /268435456 cells/);
});

test("a query line has at most 4096 characters", async () => {
  await expectCommandLimit(4096, /4096 characters/, (length) =>
    runInProcess("batch m -", `${"0,0".padEnd(length - 3)}0,1\n`, { files: { m: "..\n" } }),
  );
});

test.each([
  ["a cell", (cost) => runInProcess("dijkstra --weights", `1 ${cost}\n`)],
  ["--cost", (cost) => runInProcess(`dijkstra --cost .=${cost}`, "..\n")],
  ["--turn-cost", (cost) => runInProcess(`dijkstra --turn-cost ${cost}`, "..\n")],
])("the cost of %s is at most 1e15", (_, runWithCost) => expectCommandLimit(1e15, /1e\+?15/, runWithCost));

test("--moves has at most 8 moves", async () => {
  await expectCommandLimit(8, /up to 8/, (moveCount) =>
    runInProcess(`bfs --rows 1 --cols 9 --moves ${listIndices(moveCount).map((index) => `0:${index + 1}`)}`),
  );
});

test("--seed is at most 2^32 - 1", async () => {
  await expectCommandLimit(2 ** 32 - 1, /4294967295/, (seed) =>
    runInProcess(`generate maze --rows 5 --cols 5 --seed ${seed}`),
  );
});

test.each(["noise --density", "maze --loops"])("generate %s is at most 1", async (command) => {
  await expectCommandLimit(100, /from 0 to 1/, (percentage) =>
    runInProcess(`generate ${command} ${percentage / 100} --rows 5 --cols 5 --seed 1`),
  );
});

test.each([
  [2 ** 53 - 1, "9007199254740991"],
  [2 ** 53, "9.0071992547e+15"],
  [2 ** 53 + 2, "9.0071992547e+15"],
])("the integer cost %d is printed as %s", async (cost, expected) => {
  const map = `1${" 1e15".repeat(9)} ${cost - 9e15}\n`;
  const { stdout } = await runInProcess("dijkstra --weights --to 0,-1 --print cost", map);
  expect(stdout).toBe(`${expected}\n`);
});

// Subgoal graphs are used up to this width.
test.each(listBoundaryValues(2 ** 15))("the batch index answers a query across %i columns", async (columnCount) => {
  const files = { m: `${".".repeat(columnCount)}\n` };
  const { stdout } = await runInProcess("batch m - --algorithm index --format json", `0,0 0,${columnCount - 1}\n`, {
    files,
  });
  expect(JSON.parse(stdout).cost).toBe(columnCount - 1);
});

test("parents are drawn on at most 128 x 128 cells", async () => {
  await expectCommandLimit(128 * 128, /128 x 128/, (cellCount) =>
    runInProcess(`bfs --rows 1 --cols ${cellCount} --draw parents -o p.svg`),
  );
});

test("an SVG embeds a PNG above 128 x 128 cells", async () => {
  const images = await renderBoundarySvgs(128 * 128, "--scale 1");
  expect(images.map((svg) => svg.includes("data:image/png"))).toEqual([false, false, true]);
});

test.each([
  ["png", 4096],
  ["svg", 2048],
  ["gif", 1024],
])("a .%s image is downsampled to at most %i cells on a side", async (extension, maxCellCount) => {
  const widths = [];
  // One more cell raises the downsampling factor from 2 to 3.
  for (const cellCount of [2 * maxCellCount, 2 * maxCellCount + 1]) {
    widths.push((await sharp(await renderRow(cellCount, `p.${extension}`, "--draw map")).metadata()).width);
  }
  expect(widths[0]).toBeGreaterThan(maxCellCount);
  expect(widths[1]).toBeLessThan(maxCellCount);
});

test("the frontier is drawn on at most 512 x 512 cells", async () => {
  const images = await renderBoundarySvgs(512 * 512, "--from 0,1000 --to 0,1500 --draw map,visited");
  expect(images.map((svg) => svg.includes("frontier"))).toEqual([true, true, false]);
});

test("a GIF has at most 64 frames of the search, and one of the result", async () => {
  const frameCounts = [];
  for (const cellCount of listBoundaryValues(64)) {
    frameCounts.push((await sharp(await renderRow(cellCount, "p.gif", "--scale 1")).metadata()).pages);
  }
  expect(frameCounts).toEqual([64, 65, 65]);
});

test.each(["png", "svg", "gif"])("a --scale that makes a .%s image too large is rejected", async (extension) => {
  const result = await runInProcess(`bfs --rows 1 --cols 1 --scale 30000 -o p.${extension}`);
  expectUsageError(result, /--scale 30000.*the limit/);
});
