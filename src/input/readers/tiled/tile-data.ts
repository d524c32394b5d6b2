import { unzipSync } from "node:zlib";
import type { GridSize } from "../../../grid/grid.ts";
import { GridSearchError, quoteValue } from "../../../util/errors.ts";
import { type TiledNode, toText } from "./document.ts";

/** Returns the GIDs of a tile layer of the given size in row-major order, with their flip flags. */
export function readTiles(layer: TiledNode, { rows, cols }: GridSize): ArrayLike<number> {
  const { compression } = layer;
  if (compression && compression !== "zlib" && compression !== "gzip") {
    throw new GridSearchError(
      `the data is compressed with ${quoteValue(toText(compression))}; set the map's layer format to CSV or Base64 (zlib)`,
    );
  }
  const tiles = decodeTiles(layer, rows * cols);
  if (tiles?.length !== rows * cols) {
    throw new GridSearchError(`the data is damaged: it is not ${rows} x ${cols} tiles; save the map again`);
  }
  return tiles;
}

/** Returns a tile layer's GIDs, or null if its data is undecodable or decompresses to more than `tileCount` of them. */
export function decodeTiles({ data, encoding, compression }: TiledNode, tileCount: number): ArrayLike<number> | null {
  if (typeof data !== "string") return Array.isArray(data) && data.every(Number.isInteger) ? data : null;
  if (encoding === undefined) {
    return Array.from(data.matchAll(/<tile(?:\s+gid=["'](\d+)["'])?\s*\/?>/g), ([, gid = 0]) => Number(gid));
  }
  try {
    if (encoding === "csv") return decodeTiles({ data: JSON.parse(`[${data}]`) }, tileCount);
    if (encoding !== "base64") return null;
    const packed = Buffer.from(data, "base64");
    const bytes = compression ? unzipSync(packed, { maxOutputLength: 4 * tileCount, chunkSize: 1 << 20 }) : packed;
    return new Uint32Array(new Uint8Array(bytes).buffer);
  } catch {
    return null;
  }
}
