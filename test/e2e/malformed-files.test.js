import { join } from "node:path";
import { expect, test } from "vitest";
import { expectUsageError, LAUNCHER_PATH, ROOT, runInProcess, runShell } from "../support/command.js";

/** Runs the command in a new process, and returns its peak memory use in bytes. */
function measurePeakMemory(args, options) {
  const { stderr } = runShell(`node -r ${join(ROOT, "test/bench/peak.cjs")} ${LAUNCHER_PATH} ${args}`, options);
  return Number(/peak (\d+)/.exec(stderr)[1]);
}

/** Returns a 64-byte BMP whose header declares 8192 x 8192 pixels. */
function createTruncatedBmp(bitsPerPixel, compression) {
  const bmp = Buffer.alloc(64);
  bmp.write("BM");
  bmp.writeInt32LE(bmp.length, 2);
  bmp.writeInt32LE(62, 10); // pixel data offset
  bmp.writeInt32LE(40, 14); // header size
  bmp.writeInt32LE(8192, 18); // width
  bmp.writeInt32LE(8192, 22); // height
  bmp.writeInt16LE(1, 26); // plane count
  bmp.writeInt16LE(bitsPerPixel, 28);
  bmp.writeInt32LE(compression, 30);
  bmp.writeInt32LE(2, 46); // palette size
  return bmp;
}

test.each([
  [8, 1, /truncated/],
  [4, 2, /truncated/],
  [0, 0, /truncated/],
  [0, 4, /JPEG compression/],
])(
  "a truncated %i-bit BMP with compression %i is rejected before decoding",
  async (bitsPerPixel, compression, message) => {
    const files = { m: createTruncatedBmp(bitsPerPixel, compression) };
    expectUsageError(await runInProcess("bfs m", "", { files }), message);
    expect(measurePeakMemory("bfs m", { files })).toBeLessThan(2e8);
  },
);

test("a GIF that is too short for its declared size is rejected", async () => {
  const gif = Buffer.from("474946383961803e803e800000000000ffffff2c00000000803e803e0002024401003b", "hex");
  expectUsageError(await runInProcess("bfs", gif), /truncated/);
});

test.each([
  ["an object as its orientation", '{"orientation":{"toString":1},"layers":[]}'],
  [
    "objects as a layer's height and name",
    '{"orientation":"orthogonal","layers":[{"type":"tilelayer","height":{"toString":1},"name":{"toString":1}}]}',
  ],
  ["deeply nested layers", `{"orientation":"orthogonal","layers":${'[{"layers":'.repeat(1e5)}[]${"}]".repeat(1e5)}}`],
])("Tiled JSON with %s is rejected", async (_, json) => {
  expectUsageError(await runInProcess("bfs", json), /Tiled|layer/);
});
