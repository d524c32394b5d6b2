import type { BufferedWriter } from "../../output/buffered-writer.ts";
import type { Figure, FigureLimits } from "../svg/figure.ts";
import { throwCanvasLoadError, writeSvg } from "./svg.ts";

interface ImageEncoder extends FigureLimits {
  write(writer: BufferedWriter, figure: Figure): Promise<void>;
}

const STILL_IMAGE_LIMITS: Omit<FigureLimits, "maxTilesPerSide"> = {
  width: 1760,
  height: 1024,
  maxCellSize: 128,
  maxPixels: 2 ** 29 - 1,
};

/** The encoders by file extension. Those that need the native canvas library are imported on first use. */
export const IMAGE_ENCODERS = {
  png: {
    ...STILL_IMAGE_LIMITS,
    maxTilesPerSide: 4096,
    async write(writer, figure) {
      const { writePng } = await import("./png.ts").catch(throwCanvasLoadError);
      await writePng(writer, figure);
    },
  },
  svg: { ...STILL_IMAGE_LIMITS, maxTilesPerSide: 2048, write: writeSvg },
  gif: {
    width: 1080,
    height: 640,
    maxCellSize: 96,
    maxTilesPerSide: 1024,
    maxPixels: 2 ** 25,
    async write(writer, figure) {
      const { writeGif } = await import("./gif.ts").catch(throwCanvasLoadError);
      await writeGif(writer, figure);
    },
  },
} satisfies Record<string, ImageEncoder>;
