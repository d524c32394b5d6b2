import { type GridSize, validateGridSize } from "../../../grid/grid.ts";
import { GridSearchError, quoteValue } from "../../../util/errors.ts";
import { type Canvas, computeFirstCellIndex } from "./canvas.ts";
import { getCellSize, getNumber, type Point, type TiledNode, toText } from "./document.ts";
import { computeLayerOffset, type Layer } from "./layers.ts";
import { ExternalFileError, TILE_ID_MASK, type Tile } from "./references.ts";
import { computeImageBox } from "./shapes.ts";
import { readTiles } from "./tile-data.ts";

const DIAGONAL_FLIP_FLAG = 0x20000000;
const GID_CACHE_SIZE = 2 ** 12;

/** Returns the size in tiles of a map or tile layer. */
export function getTileDimensions(node: TiledNode): GridSize {
  const rows = Number(toText(node.height ?? "?"));
  const cols = Number(toText(node.width ?? "?"));
  if (!Number.isInteger(rows) || !Number.isInteger(cols)) {
    throw new GridSearchError("the Tiled map or layer has no width and height; save the map again");
  }
  validateGridSize(rows, cols);
  return { rows, cols };
}

/** Writes each tile of `layer` to the cell whose center it covers after the layer's offset is applied. */
export async function drawTileLayer(canvas: Canvas, layer: Layer): Promise<void> {
  const size = getTileDimensions(layer.node);
  const tiles = readTiles(layer.node, size);
  const pixelOffset = computeLayerOffset(layer);
  const cellSize = pixelOffset.x || pixelOffset.y ? getCellSize(canvas.map) : { x: 1, y: 1 };
  const x = getNumber(layer.node, "x") + pixelOffset.x / cellSize.x;
  const y = getNumber(layer.node, "y") + pixelOffset.y / cellSize.y;
  const shift = { x: computeFirstCellIndex(x), y: computeFirstCellIndex(y) };
  const remainder = { x: x - shift.x, y: y - shift.y };

  for (const gid of copyTiles(canvas, tiles, size, shift)) {
    try {
      const tile = await canvas.resolver.resolveTile(gid);
      if (tile.hasCollisionShapes) canvas.ignored.add("the collision shapes of tiles");
      if (tile.size.x > 0 && tile.size.y > 0) validateTileExtent(tile, gid, getCellSize(canvas.map), remainder);
    } catch (error) {
      // Tile IDs do not depend on the tileset file, and maps are often distributed without it.
      if (!(error instanceof ExternalFileError)) throw error;
      canvas.ignored.add("a missing or unreadable tileset (each of its tiles fills one cell)");
    }
  }
}

/** Copies the nonzero `tiles` to `canvas`, translated by `shift` cells. Returns their distinct GIDs. */
function copyTiles(canvas: Canvas, tiles: ArrayLike<number>, size: GridSize, shift: Point): Set<number> {
  const { rows, cols, values } = canvas;
  const gids = new Set<number>();
  // A direct-mapped cache, which avoids a Set lookup per cell.
  const recentGids = new Int32Array(GID_CACHE_SIZE);
  const startCol = Math.max(0, shift.x);
  const endCol = Math.min(cols, size.cols + shift.x);
  const startRow = Math.max(0, shift.y);
  const endRow = Math.min(rows, size.rows + shift.y);
  if (endCol - startCol < size.cols || endRow - startRow < size.rows) canvas.ignored.add("tiles outside the map");
  for (let row = startRow; row < endRow; row++) {
    const sourceOffset = ((row - shift.y) * size.cols - shift.x) | 0;
    for (let col = startCol; col < endCol; col++) {
      const gid = tiles[sourceOffset + col] | 0;
      if ((gid & TILE_ID_MASK) === 0) continue;
      values[row * cols + col] = gid & TILE_ID_MASK;
      const slot = (gid ^ (gid >>> 20)) & (GID_CACHE_SIZE - 1);
      if (recentGids[slot] !== gid) {
        recentGids[slot] = gid;
        gids.add(gid);
      }
    }
  }
  return gids;
}

/**
 * Throws if the image of `tile` extends past the center of a neighboring cell, which may then be a wall or only hidden.
 * `remainder` is the fractional part of the layer's offset, in cells.
 */
function validateTileExtent(tile: Tile, gid: number, cellSize: Point, remainder: Point): void {
  const renderSize = tile.tileset.tilerendersize === "grid" ? cellSize : tile.size;
  const box = computeImageBox(tile, renderSize);
  const isTransposed = (gid & DIAGONAL_FLIP_FLAG) !== 0;
  // A tile is anchored at the bottom left corner of its cell.
  const left = remainder.x + box.x / cellSize.x;
  const bottom = remainder.y + 1 + (box.y + box.height - renderSize.y) / cellSize.y;
  const right = left + (isTransposed ? box.height : box.width) / cellSize.x;
  const top = bottom - (isTransposed ? box.width : box.height) / cellSize.y;
  if (Math.min(left, top) >= -0.5 && Math.max(right, bottom) <= 1.5) return;
  throw new GridSearchError(
    `tile ${gid & TILE_ID_MASK} (${tile.size.x} x ${tile.size.y} pixels) covers a neighboring cell because of its size or tileoffset; for one cell per tile, set tilerendersize="grid" and no tileoffset in the tileset ${quoteValue(toText(tile.tileset.name))}, or else draw the walls as rectangles in an object layer`,
  );
}
