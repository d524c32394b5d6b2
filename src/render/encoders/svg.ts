import type { BufferedWriter } from "../../output/buffered-writer.ts";
import { createMissingLibraryHandler } from "../../util/errors.ts";
import { BACKGROUND } from "../model/palette.ts";
import type { Figure } from "../svg/figure.ts";
import {
  createRectanglePath,
  createSvgDocument,
  drawShape,
  drawVectorBitmap,
  type IndexedBitmap,
} from "../svg/markup.ts";

/** A bitmap with more tiles is embedded as a PNG, which a browser renders faster than paths. */
const MAX_VECTOR_TILES = 128 * 128;

/** The rejection handler for the import of a module that needs the native canvas library. */
export const throwCanvasLoadError = createMissingLibraryHandler("@napi-rs/canvas", "use --format picture");

export async function writeSvg(writer: BufferedWriter, figure: Figure): Promise<void> {
  const { area, bitmaps, markup } = figure.draw();
  const background = drawShape(createRectanglePath(area), { fill: BACKGROUND });
  const bitmapElements = await Promise.all(bitmaps.map(drawBitmap));
  writer.writeText(createSvgDocument(area, background + bitmapElements.join("") + markup));
}

async function drawBitmap(bitmap: IndexedBitmap): Promise<string> {
  const shouldEmbedPng = bitmap.backgroundPixels || bitmap.paletteIndices.length > MAX_VECTOR_TILES;
  return shouldEmbedPng ? drawEmbeddedPng(bitmap) : drawVectorBitmap(bitmap);
}

async function drawEmbeddedPng(bitmap: IndexedBitmap): Promise<string> {
  const { x, y, rows, cols, scale } = bitmap;
  const { createBitmapCanvas, encodePng } = await import("./png.ts").catch(throwCanvasLoadError);
  const base64Png = encodePng(createBitmapCanvas(bitmap)).toString("base64");
  const geometry = `transform="translate(${x} ${y}) scale(${scale})" width="${cols}" height="${rows}"`;
  const nearestNeighborScaling = 'image-rendering="optimizeSpeed" style="image-rendering:pixelated"';
  return `<image ${geometry} ${nearestNeighborScaling} href="data:image/png;base64,${base64Png}"/>\n`;
}
