import { readFileSync } from "node:fs";
import { type Canvas, createCanvas, GlobalFonts, ImageData, loadImage, type SKRSContext2D } from "@napi-rs/canvas";
import type { BufferedWriter } from "../../output/buffered-writer.ts";
import { GridSearchError } from "../../util/errors.ts";
import { BACKGROUND, FLOOR, PALETTE_COLORS, parseHexColor } from "../model/palette.ts";
import type { Figure } from "../svg/figure.ts";
import { createSvgDocument, type Drawing, type IndexedBitmap } from "../svg/markup.ts";

/** A large bitmap is copied to the canvas in horizontal strips of about this size, to bound the RGBA buffer. */
const PIXELS_PER_STRIP = 1 << 18;
/** Flat areas with few colors compress best unfiltered (8 is PNG_FILTER_NONE), and higher levels gain little. */
const PNG_SETTINGS = { compressionLevel: 1, filters: 8 };
/** The canvas library does not select a font by weight, so the bold font is registered as the family "bold". */
const FONT_WEIGHT_BY_FAMILY = { Arimo: 400, bold: 700 };

function registerFonts(): void {
  for (const [family, weight] of Object.entries(FONT_WEIGHT_BY_FAMILY)) {
    if (GlobalFonts.has(family)) continue;
    // Node reads the file, because under Yarn Plug'n'Play it is in a zip archive that the canvas library cannot open.
    const fontBytes = readFileSync(require.resolve(`@fontsource/arimo/files/arimo-latin-${weight}-normal.woff2`));
    const fontKey = GlobalFonts.register(fontBytes, family);
    if (!fontKey) {
      throw new GridSearchError("the font for images does not load; reinstall gridsearch, or write to a .svg file");
    }
  }
}

export async function writePng(writer: BufferedWriter, figure: Figure): Promise<void> {
  writer.writeBytes(encodePng(await rasterizeDrawing(figure.draw())));
}

export async function rasterizeDrawing({ area, bitmaps, markup }: Drawing): Promise<Canvas> {
  registerFonts();
  const canvas = createCanvas(area.width, area.height);
  const context = canvas.getContext("2d");
  context.imageSmoothingEnabled = false;
  context.fillStyle = PALETTE_COLORS[BACKGROUND];
  context.fillRect(0, 0, area.width, area.height);
  for (const bitmap of bitmaps) {
    const { x, y, rows, cols, scale } = bitmap;
    if (scale === 1) putBitmap(context, bitmap);
    else context.drawImage(createBitmapCanvas(bitmap), x, y, cols * scale, rows * scale);
  }
  const svgDocument = createSvgDocument(area, markup.replaceAll("font-weight=", "font-family="));
  context.drawImage(await loadImage(Buffer.from(svgDocument)), 0, 0);
  return canvas;
}

export function encodePng(canvas: Canvas): Buffer {
  return canvas.encodeSync("png", PNG_SETTINGS);
}

/** Returns a canvas with one pixel per tile of `bitmap`. */
export function createBitmapCanvas(bitmap: IndexedBitmap): Canvas {
  const canvas = createCanvas(bitmap.cols, bitmap.rows);
  putBitmap(canvas.getContext("2d"), { ...bitmap, x: 0, y: 0 });
  return canvas;
}

/** Copies a bitmap to `context` at one pixel per tile, ignoring its `scale`. */
function putBitmap(
  context: SKRSContext2D,
  { x, y, rows, cols, paletteIndices, backgroundPixels }: IndexedBitmap,
): void {
  const paletteBytes = Uint8Array.from(PALETTE_COLORS.flatMap((hexColor) => [...parseHexColor(hexColor), 255]));
  const rgbaPalette = new Int32Array(paletteBytes.buffer);
  const stripHeight = Math.min(rows, Math.ceil(PIXELS_PER_STRIP / cols));
  const strip = new ImageData(cols, stripHeight);
  const stripPixels = new Int32Array(strip.data.buffer, strip.data.byteOffset, cols * stripHeight);
  for (let row = 0; row < rows; row += stripHeight) {
    // The last strip overlaps the previous one, so that all strips have the same height.
    const top = Math.min(row, rows - stripHeight);
    const stripColors = paletteIndices.subarray(top * cols, (top + stripHeight) * cols);
    for (let i = 0; i < stripColors.length; i++) stripPixels[i] = rgbaPalette[stripColors[i]];
    if (backgroundPixels) {
      for (let i = 0; i < stripColors.length; i++) {
        if (stripColors[i] === FLOOR) stripPixels[i] = backgroundPixels[top * cols + i];
      }
    }
    context.putImageData(strip, x, y + top);
  }
}
