import { GridSearchError, quoteValue } from "../../../util/errors.ts";

/** An unvalidated map, layer, object, tileset, tile or template, with the field names of Tiled's JSON format. */
export type TiledNode = Readonly<Record<string, unknown>>;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Returns `value` if it is an object, otherwise an empty node. */
export function toNode(value: unknown): TiledNode {
  return typeof value === "object" && value !== null ? (value as TiledNode) : {};
}

export function toNodes(value: unknown): TiledNode[] {
  return Array.isArray(value) ? value.map(toNode) : [];
}

/** Converts a field to text without calling a `toString` that the file defines. */
export function toText(value: unknown = ""): string {
  return typeof value === "object" ? "?" : String(value);
}

/** Returns the field `key`, or `defaultValue` if it is absent. Throws unless the result is a finite number. */
export function getNumber(node: TiledNode, key: string, defaultValue = 0): number {
  const text = toText(node[key] ?? defaultValue);
  const value = Number(text);
  if (!Number.isFinite(value))
    throw new GridSearchError(`${key} is ${quoteValue(text)}, not a number; save the map again in Tiled`);
  return value;
}

/** Returns the map's tile size in pixels. */
export function getCellSize(map: TiledNode): Point {
  const size = { x: getNumber(map, "tilewidth"), y: getNumber(map, "tileheight") };
  if (size.x <= 0 || size.y <= 0)
    throw new GridSearchError("the map needs a positive tilewidth and tileheight; set both");
  return size;
}
