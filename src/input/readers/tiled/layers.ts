import { GridSearchError, quoteValue } from "../../../util/errors.ts";
import { LayerChoiceError } from "../../map-file.ts";
import { getNumber, type Point, type TiledNode, toNodes, toText } from "./document.ts";
import { type ReferenceResolver, TILE_ID_MASK } from "./references.ts";
import { isPointObject } from "./shapes.ts";
import { decodeTiles } from "./tile-data.ts";

const MAX_GROUP_DEPTH = 256;
const MAX_DESCRIBED_TILES = 2 ** 20;
const MAX_LISTED_IDS = 5;
export const MAX_LISTED_LAYERS = 8;

/** A tile, object or image layer. */
export interface Layer {
  readonly name: string;
  readonly node: TiledNode;
  /** The enclosing group layers, outermost first. */
  readonly groups: readonly TiledNode[];
}

/** Returns the layers under `parent` from bottom to top, with groups flattened. */
export function listLayers(parent: TiledNode, groups: readonly TiledNode[] = []): Layer[] {
  if (groups.length > MAX_GROUP_DEPTH) {
    throw new GridSearchError(`the Tiled map nests more than ${MAX_GROUP_DEPTH} group layers; ungroup them`);
  }
  return toNodes(parent.layers).flatMap((node) =>
    node.type === "tilelayer" || node.type === "objectgroup" || node.type === "imagelayer"
      ? [{ name: toText(node.name), node, groups }]
      : listLayers(node, [...groups, node]),
  );
}

/** Returns the layers called `names`, or without `names` the only layer that can hold walls. */
export async function selectLayers(
  layers: Layer[],
  names: readonly string[] | undefined,
  resolver: ReferenceResolver,
): Promise<Layer[]> {
  const candidates: Layer[] = [];
  for (const layer of layers) {
    if (await canHoldWalls(layer, resolver)) candidates.push(layer);
  }
  if (candidates.length === 0)
    throw new GridSearchError("this Tiled map has no tile layer; add one that holds the walls");
  const invalidName = names?.find((name) => !candidates.some((layer) => layer.name === name));
  if (invalidName !== undefined || (!names && candidates.length > 1)) {
    const reason =
      invalidName === undefined ? `there are ${candidates.length} layers` : describeInvalidName(invalidName, layers);
    const descriptions = candidates.slice(0, MAX_LISTED_LAYERS).map(describeLayer);
    throw new LayerChoiceError(
      `${reason}; name each that holds walls with --layer NAME, from ${descriptions.join(", ")}`,
    );
  }
  return candidates.filter(({ name }) => names?.includes(name) ?? true);
}

async function canHoldWalls({ node }: Layer, resolver: ReferenceResolver): Promise<boolean> {
  if (node.type === "tilelayer") return true;
  try {
    for (const object of toNodes(node.objects)) {
      if (!isPointObject(await resolver.applyTemplate(object))) return true;
    }
    return false;
  } catch (error) {
    // An unreadable object may be a wall. Its error is reported only if the layer is selected.
    if (error instanceof GridSearchError) return true;
    throw error;
  }
}

function describeInvalidName(name: string, layers: Layer[]): string {
  const type = layers.find((layer) => layer.name === name)?.node.type;
  if (type === "imagelayer") return `${quoteValue(name)} is an image layer, which is not supported`;
  if (type === "objectgroup") return `the layer ${quoteValue(name)} is empty or has only points`;
  return `no layer is named ${quoteValue(name)}`;
}

/** Returns a layer's name with its lowest tile ids, which are the values for --walls. */
function describeLayer({ name, node }: Layer): string {
  if (node.type !== "tilelayer") return `${quoteValue(name)} (objects)`;
  const tileCount = Number(toText(node.width)) * Number(toText(node.height));
  const tiles = tileCount <= MAX_DESCRIBED_TILES ? decodeTiles(node, tileCount) : null;
  if (!tiles?.length) return quoteValue(name);
  const ids = [...new Set(Int32Array.from(tiles, (tile) => tile & TILE_ID_MASK))].sort((a, b) => a - b);
  return `${quoteValue(name)} (tiles ${ids.slice(0, MAX_LISTED_IDS).join(",")}${ids.length > MAX_LISTED_IDS ? ",..." : ""})`;
}

/** Returns the sum of the pixel offsets of `layer` and its groups. */
export function computeLayerOffset({ node, groups }: Layer): Point {
  const offset = { x: 0, y: 0 };
  for (const level of [...groups, node]) {
    if (level.type !== "tilelayer" && (getNumber(level, "x") !== 0 || getNumber(level, "y") !== 0)) {
      throw new GridSearchError(
        `${quoteValue(toText(level.name))} has the obsolete attribute x or y; replace it with offsetx or offsety, in pixels`,
      );
    }
    offset.x += getNumber(level, "offsetx");
    offset.y += getNumber(level, "offsety");
  }
  return offset;
}

/** Throws if `layers` scroll at different speeds, because their relative position then depends on the camera. */
export function validateParallax(layers: Layer[]): void {
  for (const key of ["parallaxx", "parallaxy"]) {
    const factors = layers.map(({ node, groups }) =>
      [...groups, node].reduce((product: number, level) => product * getNumber(level, key, 1), 1),
    );
    const index = factors.findIndex((factor) => Math.abs(factor - factors[0]) > 1e-9);
    if (index !== -1) {
      throw new GridSearchError(
        `the layers ${quoteValue(layers[0].name)} and ${quoteValue(layers[index].name)} have different parallax factors (${key} ${factors[0]} and ${factors[index]}); make them equal, or select only one`,
      );
    }
  }
}
