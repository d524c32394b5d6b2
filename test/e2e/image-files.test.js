import sharp from "sharp";
import { expect, test } from "vitest";
import { expectUsageError, runInProcess, toLines } from "../support/command.js";

test("a run-length BMP is bottom-up, and skipped pixels have the first palette color", async () => {
  const header = "424d 44000000 00000000 3e000000 28000000 02000000 02000000 0100 0800 01000000 06000000";
  const body = "00000000 00000000 02000000 00000000 00000000 ffffff00 0201 0001";
  const files = { m: Buffer.from(`${header}${body}`.replaceAll(" ", ""), "hex") };
  expect((await runInProcess("bfs m --from 1,0", "", { files })).stdout).toBe(toLines("0 0/1 2"));
});

test("the first image of a PGM stream is read", async () => {
  expect((await runInProcess("bfs", "P2 2 1 255\n255 255\nP2 1 1 255\n0\n")).stdout).toBe("1 2\n");
});

test("an image with colors or a palette has no costs or heights", async () => {
  const createImage = () => sharp(Buffer.of(9, 9, 9, 200, 0, 0), { raw: { width: 2, height: 1, channels: 3 } });
  const colorPng = await createImage().png().toBuffer();
  const palettePng = await createImage().png({ palette: true }).toBuffer();
  const colorTiff = await createImage().tiff({ compression: "lzw" }).toBuffer();
  expectUsageError(await runInProcess("dijkstra --weights", colorPng), /colors.*no single value/);
  expectUsageError(await runInProcess("bfs --climb :1", palettePng), /palette/);
  expectUsageError(await runInProcess("dijkstra --weights", colorTiff), /several values/);
});
