import { expect, test } from "vitest";
import { decodeTextFile } from "../../src/input/text/lines.ts";
import { expectCallLimit, listIndices } from "../support/limits.js";
import { loadTestMap } from "../support/map-fixtures.js";

const MIB = 2 ** 20;

test("text has at most 500 MiB", () => {
  const bytes = Buffer.alloc(500 * MIB + 1, ".");
  expect(decodeTextFile({ bytes: bytes.subarray(1) }).lines[0].text.length).toBe(500 * MIB);
  expect(() => decodeTextFile({ bytes })).toThrow(/500 MiB/);
});

test("text of more than 2^24 lines is rejected", () => {
  expect(() => decodeTextFile({ bytes: Buffer.alloc(2 * (2 ** 24 + 1), ".\n") })).toThrow(/16777216 lines/);
});

test("a Tiled map has at most 128 MiB", async () => {
  const layer = { type: "tilelayer", name: "a", width: 2, height: 1, data: [0, 1] };
  const map = { type: "map", orientation: "orthogonal", width: 2, height: 1, tilewidth: 8, layers: [layer] };
  const prefix = `${JSON.stringify(map).slice(0, -1)},\n"class":"`;
  const loadPadded = (byteCount) => loadTestMap(`${prefix.padEnd(byteCount - 2, "a")}"}`, { walls: [1] });
  expect((await loadPadded(128 * MIB)).grid.cols).toBe(2);
  await expect(loadPadded(128 * MIB + 1)).rejects.toThrow(/128 MiB/);
});

test("a ROS YAML file has at most 64 KiB", () => {
  const yaml = "image: m.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n#";
  const files = { "m.pgm": "P2 2 1 255 255 255\n" };
  return expectCallLimit(65536, /65536 bytes/, (byteCount) => loadTestMap(yaml.padEnd(byteCount, "x"), { files }));
});

test("a map holds 64 different words after any number of numbers", () => {
  const numbers = listIndices(1000).map((index) => index + 10);
  return expectCallLimit(64, /too many different words/, (wordCount) => {
    const words = listIndices(wordCount).map((index) => `word${index}`);
    return loadTestMap(JSON.stringify([[...numbers, ...words]]), { walls: words });
  });
});
