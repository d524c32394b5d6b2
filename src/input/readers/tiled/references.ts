import { dirname, isAbsolute, join } from "node:path";
import { GridSearchError, quotePath } from "../../../util/errors.ts";
import type { MapFile } from "../../map-file.ts";
import { getNumber, type Point, type TiledNode, toNode, toNodes, toText } from "./document.ts";
import { parseDocument } from "./parse-document.ts";

/** The four bits of a global tile ID (GID) above this mask are flip flags. */
export const TILE_ID_MASK = 0x0fffffff;

/** A tile's image size in pixels (0 where the tileset omits it), with its tileset. */
export interface Tile {
  readonly tileset: TiledNode;
  readonly size: Point;
  readonly hasCollisionShapes: boolean;
}

/** A tileset or template file is missing or malformed. */
export class ExternalFileError extends GridSearchError {}

/** Resolves a map's references to tilesets and templates. Each file is read once, on first use. */
export class ReferenceResolver {
  private readonly documents = new Map<string, Promise<TiledNode>>();
  private readonly tilesByTileset = new Map<TiledNode, Map<number, TiledNode>>();
  private readonly mapFile: MapFile;
  private readonly mapTilesets: TiledNode[];

  constructor(mapFile: MapFile, map: TiledNode) {
    this.mapFile = mapFile;
    this.mapTilesets = toNodes(map.tilesets);
  }

  /** Returns `object` with its template's fields as defaults. An inherited `gid` comes with its `templateTileset`. */
  async applyTemplate(object: TiledNode): Promise<TiledNode> {
    if (!object.template) return object;
    const path = toText(object.template);
    const template = await this.loadDocument(path, "template");
    if (!template.object) throw new ExternalFileError(`the template ${quotePath(path)} has no object; save it again`);
    const merged = { ...toNode(template.object), x: 0, y: 0, ...object };
    if (object.gid || !template.tileset) return merged;
    const tileset = toNode(template.tileset);
    const tilesetPath = toText(tileset.source);
    const source = isAbsolute(tilesetPath) ? tilesetPath : join(dirname(path), tilesetPath);
    return { ...merged, templateTileset: tileset.source ? { ...tileset, source } : tileset };
  }

  /** Returns the tile `gid` of `templateTileset` if that is given, otherwise of the map's tilesets. */
  async resolveTile(gid: number, templateTileset?: unknown): Promise<Tile> {
    const tileId = gid & TILE_ID_MASK;
    const entries = templateTileset ? [toNode(templateTileset)] : this.mapTilesets;
    const entry = entries.filter((candidate) => getNumber(candidate, "firstgid", 1) <= tileId).at(-1);
    if (!entry) return { tileset: {}, size: { x: 0, y: 0 }, hasCollisionShapes: false };
    const tileset = entry.source ? await this.loadDocument(toText(entry.source), "tileset") : entry;
    const tile = this.indexTiles(tileset).get(tileId - getNumber(entry, "firstgid", 1)) ?? {};
    const getLength = (key: string): number =>
      getNumber(tile, key) || getNumber(tile, `image${key}`) || getNumber(tileset, `tile${key}`);
    return {
      tileset,
      size: { x: getLength("width"), y: getLength("height") },
      hasCollisionShapes: toNodes(toNode(tile.objectgroup).objects).length > 0,
    };
  }

  /** Returns the tiles of `tileset` by local ID. Before Tiled 1.2, JSON stored them in an object keyed by ID. */
  private indexTiles(tileset: TiledNode): Map<number, TiledNode> {
    let tiles = this.tilesByTileset.get(tileset);
    if (!tiles) {
      tiles = new Map();
      for (const [key, value] of Object.entries(toNode(tileset.tiles))) {
        tiles.set(getNumber(toNode(value), "id", Number(key)), toNode(value));
      }
      this.tilesByTileset.set(tileset, tiles);
    }
    return tiles;
  }

  private loadDocument(path: string, rootTag: string): Promise<TiledNode> {
    const key = `${rootTag}:${path}`;
    const document = this.documents.get(key) ?? this.readDocument(path, rootTag);
    this.documents.set(key, document);
    return document;
  }

  private async readDocument(path: string, rootTag: string): Promise<TiledNode> {
    let document: TiledNode | null = null;
    try {
      document = await parseDocument(new TextDecoder().decode(this.mapFile.readReferencedFile(path)), rootTag);
    } catch (error) {
      if (!(error instanceof GridSearchError)) throw error;
    }
    if (document) return document;
    throw new ExternalFileError(
      `the ${rootTag} ${quotePath(path)} is missing or unreadable; restore it at that path, relative to the map`,
    );
  }
}
