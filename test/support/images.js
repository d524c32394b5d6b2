import { readFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect } from "vitest";
import * as palette from "../../src/render/model/palette.ts";
import { runCommand, runInProcess } from "./command.js";

/** Runs a command with `--output fileName`, expects no messages, and returns the bytes of that file. */
export function renderImage(args, fileName, input, options) {
  const { cwd, stdout, stderr } = runCommand(`${args} --output ${fileName}`, input, options);
  expect(stdout + stderr).toBe("");
  return readFileSync(join(cwd, fileName));
}

/** The asynchronous equivalent of `renderImage`, without a new process. */
export async function renderInProcess(args, fileName, input, options) {
  const { cwd, stdout, stderr } = await runInProcess(`${args} --output ${fileName}`, input, options);
  expect(stdout + stderr).toBe("");
  return readFileSync(join(cwd, fileName));
}

/** Returns the RGB pixels of each frame of a GIF, or the one frame of a PNG or an SVG. */
export async function decodeFrames(bytes) {
  const { data, info } = await sharp(bytes, { pages: -1 }).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const { width } = info;
  const height = info.pageHeight ?? info.height;
  const frameBytes = 3 * width * height;
  return Array.from({ length: data.length / frameBytes }, (_, index) => ({
    width,
    height,
    data: data.subarray(index * frameBytes, (index + 1) * frameBytes),
  }));
}

export const decodePixels = async (bytes) => (await decodeFrames(bytes))[0];

export function getPaletteIndexAt({ data, width }, x, y) {
  const offset = 3 * (Math.floor(y) * width + Math.floor(x));
  return palette.PALETTE_COLORS.indexOf(`#${data.toString("hex", offset, offset + 3)}`);
}

const LETTERS = new Map([
  [palette.FLOOR, "."],
  [palette.WALL, "#"],
  [palette.START, "S"],
  [palette.TARGET, "E"],
  [palette.PATH, "*"],
  [palette.BEST_PATH, "*"],
  [palette.FRONTIER, "+"],
  [palette.CURRENT_CELL, "@"],
  [palette.NO_CLEARANCE, ":"],
  ...palette.ONE_WAY.map((paletteIndex) => [paletteIndex, ">"]),
  ...palette.HEATMAP.map((paletteIndex) => [paletteIndex, "h"]),
  ...palette.TERRAIN.map((paletteIndex, level) => [paletteIndex, level]),
  ...palette.CATEGORY_COLORS.map((paletteIndex, index) => [paletteIndex, "abcdefghijkl"[index]]),
]);

/** The cell size, in pixels, of the images that `readCellLetters` reads. */
export const SCALE = 32;

/**
 * Returns the first map in `pixels` as one letter per cell, with `/` between rows. It samples `inset` pixels from each
 * cell's top left corner: 4 gives the background of the cell, and 16 its center.
 */
export function readCellLetters(pixels, rows, cols, inset = 4) {
  const topBorder = Array(cols * SCALE).fill(palette.PALETTE_COLORS[palette.WALL].slice(1));
  const corner = pixels.data.indexOf(Buffer.from(topBorder.join(""), "hex")) / 3;
  const x = (corner % pixels.width) + 1 + inset;
  const y = Math.floor(corner / pixels.width) + 2 + inset;
  const readLetter = (row, col) => LETTERS.get(getPaletteIndexAt(pixels, x + col * SCALE, y + row * SCALE)) ?? "?";
  const readRow = (row) => Array.from({ length: cols }, (_, col) => readLetter(row, col)).join("");
  return Array.from({ length: rows }, (_, row) => readRow(row)).join("/");
}

/** Returns the fraction of the samples of two frames that differ by more than antialiasing explains. */
export function computePixelDifference(a, b) {
  expect([a.width, a.height]).toEqual([b.width, b.height]);
  return a.data.filter((sample, index) => Math.abs(sample - b.data[index]) > 96).length / a.data.length;
}

export const extractSvgTexts = (svg) => [...svg.toString().matchAll(/<text[^>]*>([^<]*)/g)].map(([, text]) => text);
