import gifenc from "gifenc";
import { CURRENT_CELL, FLOOR, FRONTIER, HEATMAP, PALETTE_COLORS, parseHexColor } from "../model/palette.ts";
import type { Box, Drawing } from "../svg/markup.ts";
import { rasterizeDrawing } from "./png.ts";

/** The GIF disposal method that leaves a frame in place under the next one. */
const DISPOSAL_KEEP_PREVIOUS = 1;

/** The [red, green, blue] channels of each GIF color index. */
const GIF_PALETTE = [
  ...PALETTE_COLORS.map(parseHexColor),
  // The common cell colors, darkened by a grid line.
  ...[FLOOR, ...HEATMAP, FRONTIER, CURRENT_CELL].map((color) =>
    parseHexColor(PALETTE_COLORS[color]).map((channel) => Math.round(0.85 * channel)),
  ),
  // 16 grays and a 4 x 4 x 4 color cube, for antialiased text and the source image of a maze.
  ...Array.from({ length: 16 }, (_, i) => [17 * i, 17 * i, 17 * i]),
  ...Array.from({ length: 64 }, (_, i) => [i >> 4, (i >> 2) & 3, i & 3].map((level) => 85 * level)),
];
const TRANSPARENT_INDEX = GIF_PALETTE.length;

/** A rasterized drawing, with one GIF color index per pixel of `area`. */
export interface IndexedImage {
  readonly area: Box;
  readonly pixels: Uint8Array;
}

/** Encodes an animated GIF. In each frame after the first, the unchanged pixels are transparent. */
export class GifWriter {
  private readonly area: Box;
  private readonly encoder = gifenc.GIFEncoder();
  /** The composite of all frames, including the pending one. */
  private readonly currentPixels: Uint8Array;
  /** The pending frame. */
  private readonly changedPixels: Uint8Array;
  /** For each color key, the nearest GIF color index plus 1, or 0 if it is not yet computed. */
  private readonly nearestColorCache = new Uint8Array(1 << 18);
  private isFirstFrame = true;
  /** The pending frame is cropped to this height. No row below it has changed. */
  private frameHeight = 1;

  constructor(area: Box) {
    this.area = area;
    this.currentPixels = new Uint8Array(area.width * area.height).fill(TRANSPARENT_INDEX);
    this.changedPixels = this.currentPixels.slice();
    for (const [colorIndex, [red, green, blue]] of GIF_PALETTE.entries()) {
      this.nearestColorCache[computeColorKey(red, green, blue)] ||= colorIndex + 1;
    }
  }

  /** Rasterizes `drawing`, and maps each pixel to the nearest GIF color. */
  async quantizeDrawing(drawing: Drawing): Promise<IndexedImage> {
    const { nearestColorCache } = this;
    const rgba = (await rasterizeDrawing(drawing)).data();
    const pixels = new Uint8Array(rgba.length >> 2);
    for (let offset = 0; offset < rgba.length; offset += 4) {
      const key = computeColorKey(rgba[offset], rgba[offset + 1], rgba[offset + 2]);
      nearestColorCache[key] ||=
        gifenc.nearestColorIndex(GIF_PALETTE, [rgba[offset], rgba[offset + 1], rgba[offset + 2]]) + 1;
      pixels[offset >> 2] = nearestColorCache[key] - 1;
    }
    return { area: drawing.area, pixels };
  }

  /**
   * Copies a region of an image to the pending frame. The region is in whole pixels from the top left corner of the GIF,
   * and must be inside the image's `area`.
   */
  copyRegion({ area: sourceArea, pixels }: IndexedImage, { x, y, width, height }: Box): void {
    const { currentPixels, changedPixels } = this;
    this.frameHeight = Math.max(this.frameHeight, y + height);
    for (let row = y; row < y + height; row++) {
      const sourceOffset = (row - sourceArea.y) * sourceArea.width + x - sourceArea.x;
      const targetOffset = row * this.area.width + x;
      for (let i = 0; i < width; i++) {
        const pixel = pixels[sourceOffset + i];
        if (currentPixels[targetOffset + i] === pixel) continue;
        currentPixels[targetOffset + i] = pixel;
        changedPixels[targetOffset + i] = pixel;
      }
    }
  }

  /** Encodes the pending frame, which is displayed for `delayMs` milliseconds. */
  writeFrame(delayMs: number): void {
    const { isFirstFrame, changedPixels, area, frameHeight } = this;
    this.encoder.writeFrame(changedPixels.subarray(0, area.width * frameHeight), area.width, frameHeight, {
      palette: isFirstFrame ? [...GIF_PALETTE, [0, 0, 0]] : undefined,
      delay: delayMs,
      transparent: !isFirstFrame,
      transparentIndex: TRANSPARENT_INDEX,
      dispose: DISPOSAL_KEEP_PREVIOUS,
    });
    changedPixels.fill(TRANSPARENT_INDEX);
    this.isFirstFrame = false;
    this.frameHeight = 1;
  }

  /** Writes the trailer, and returns the bytes of the file. */
  finishFile(): Uint8Array {
    this.encoder.finish();
    return this.encoder.bytesView();
  }
}

/** Packs the six high bits of each channel into an 18-bit key. */
function computeColorKey(red: number, green: number, blue: number): number {
  return ((red >> 2) << 12) | ((green >> 2) << 6) | (blue >> 2);
}
