import { GridSearchError, quoteValue } from "../../../util/errors.ts";
import { getNumber, type Point, type TiledNode, toNode, toNodes, toText } from "./document.ts";
import type { Tile } from "./references.ts";

/** An axis-aligned rectangle in pixels, with its top left corner at `x`, `y`. */
interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

/** Keeps the polygon that approximates an arc within 0.002% of the radius. */
const SEGMENTS_PER_QUADRANT = 128;

/** For each `objectalignment`, the position of a tile object's origin as fractions of its width and height. */
const ANCHORS = new Map<string, Point>([
  ["topleft", { x: 0, y: 0 }],
  ["top", { x: 0.5, y: 0 }],
  ["topright", { x: 1, y: 0 }],
  ["left", { x: 0, y: 0.5 }],
  ["center", { x: 0.5, y: 0.5 }],
  ["right", { x: 1, y: 0.5 }],
  ["bottomleft", { x: 0, y: 1 }],
  ["bottom", { x: 0.5, y: 1 }],
  ["bottomright", { x: 1, y: 1 }],
  ["unspecified", { x: 0, y: 1 }],
]);

/** Returns whether `object` only marks a position: it is a point, or a shape of size 0 x 0. */
export function isPointObject(object: TiledNode): boolean {
  if (object.point) return true;
  if (object.gid || object.polygon || object.polyline) return false;
  return getNumber(object, "width") === 0 && getNumber(object, "height") === 0;
}

/** Returns where the image of `tile` is drawn in a rectangle of `size`, after `fillmode` and `tileoffset`. */
export function computeImageBox(tile: Tile, size: Point): Box {
  const scale = { x: size.x / (tile.size.x || size.x), y: size.y / (tile.size.y || size.y) };
  const uniformScale = Math.min(scale.x, scale.y);
  const preservesAspect = tile.tileset.fillmode === "preserve-aspect-fit";
  const width = preservesAspect ? (size.x * uniformScale) / scale.x : size.x;
  const height = preservesAspect ? (size.y * uniformScale) / scale.y : size.y;
  const offset = toNode(tile.tileset.tileoffset);
  return {
    x: (size.x - width) / 2 + getNumber(offset, "x") * (preservesAspect ? uniformScale : scale.x),
    y: (size.y - height) / 2 + getNumber(offset, "y") * (preservesAspect ? uniformScale : scale.y),
    width,
    height,
  };
}

/** Returns the outline of `object` as a polygon in its layer's pixel coordinates. `tile` is the tile of its `gid`. */
export function computeOutline(object: TiledNode, tile: Tile | null): Point[] {
  const angle = (getNumber(object, "rotation") * Math.PI) / 180;
  const cosine = Math.cos(angle);
  const sine = Math.sin(angle);
  const origin = { x: getNumber(object, "x"), y: getNumber(object, "y") };
  const outline = tile ? computeTileOutline(object, tile) : computeShapeOutline(object);
  return outline.map(({ x, y }) => ({ x: origin.x + x * cosine - y * sine, y: origin.y + x * sine + y * cosine }));
}

function computeTileOutline(object: TiledNode, tile: Tile): Point[] {
  const size = { x: getNumber(object, "width") || tile.size.x, y: getNumber(object, "height") || tile.size.y };
  if (size.x === 0 || size.y === 0)
    throw new GridSearchError("neither it nor its tile has a size; set its width and height");
  const alignment = toText(tile.tileset.objectalignment ?? "unspecified");
  const anchor = ANCHORS.get(alignment);
  if (!anchor) {
    throw new GridSearchError(
      `its tileset has the unknown objectalignment ${quoteValue(alignment)}; set it again in Tiled`,
    );
  }
  const box = computeImageBox(tile, size);
  return listCorners({ ...box, x: box.x - anchor.x * size.x, y: box.y - anchor.y * size.y });
}

function computeShapeOutline(object: TiledNode): Point[] {
  const remedy = "replace it with a rectangle or polygon over the wall cells, or move it to another layer";
  if (object.text) throw new GridSearchError(`text is not supported as a wall; ${remedy}`);
  if (object.polyline) throw new GridSearchError(`a polyline has no area; ${remedy}`);
  if (object.polygon) {
    const points = toNodes(object.polygon).map((point) => ({ x: getNumber(point, "x"), y: getNumber(point, "y") }));
    if (points.length < 3) throw new GridSearchError(`a polygon of fewer than 3 points has no area; ${remedy}`);
    return points;
  }
  const width = getNumber(object, "width");
  const height = getNumber(object, "height");
  if (width <= 0 || height <= 0)
    throw new GridSearchError(`a shape of ${width} x ${height} pixels has no area; ${remedy}`);
  if (object.ellipse) return computeRoundedOutline(width, height, { x: width / 2, y: height / 2 });
  const radius = Math.min(width, height) / 2;
  if (object.capsule) return computeRoundedOutline(width, height, { x: radius, y: radius });
  return listCorners({ x: 0, y: 0, width, height });
}

function listCorners({ x, y, width, height }: Box): Point[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

/** Returns a `width` x `height` rectangle whose corners are elliptical arcs with the semi-axes `radii`. */
function computeRoundedOutline(width: number, height: number, radii: Point): Point[] {
  const arcCenters = [
    { x: width - radii.x, y: height - radii.y },
    { x: radii.x, y: height - radii.y },
    { x: radii.x, y: radii.y },
    { x: width - radii.x, y: radii.y },
  ];
  return arcCenters.flatMap((center, quadrant) =>
    Array.from({ length: SEGMENTS_PER_QUADRANT + 1 }, (_, step) => {
      const angle = ((quadrant + step / SEGMENTS_PER_QUADRANT) * Math.PI) / 2;
      return { x: center.x + radii.x * Math.cos(angle), y: center.y + radii.y * Math.sin(angle) };
    }),
  );
}
