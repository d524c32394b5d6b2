import { type GridSize, validateGridSize } from "../../../grid/grid.ts";
import { createValueRange } from "../../../grid/value-selector.ts";
import { addErrorLocation, GridSearchError, quoteValue } from "../../../util/errors.ts";
import { createNumericRaster, type FormatDefaults, type ParsedRaster } from "../../parsed-raster.ts";
import { joinLines, type TextFile } from "../../text/lines.ts";
import { type Canvas, OBJECT_VALUE } from "./canvas.ts";
import { type TiledNode, toText } from "./document.ts";
import { type Layer, listLayers, MAX_LISTED_LAYERS, selectLayers, validateParallax } from "./layers.ts";
import { type Crossing, drawObjectLayer, validateCrossings } from "./object-layer.ts";
import { parseDocument } from "./parse-document.ts";
import { ReferenceResolver } from "./references.ts";
import { drawTileLayer, getTileDimensions } from "./tile-layer.ts";

const MAX_BYTE_COUNT = 2 ** 27;
const TILED_DEFAULTS: FormatDefaults = {
  walls: [createValueRange(1, Infinity)],
  floor: [0],
  wallHint: "name the walls' tiles with --walls or the floor's with --open, as every tile is a wall by default",
};

export { readTiledMap as readTmj, readTiledMap as readTmx };

/** Reads a TMX or JSON map. A cell takes the topmost tile of the selected layers, unless an object covers it. */
async function readTiledMap(mapFile: TextFile): Promise<ParsedRaster> {
  if (mapFile.bytes.length > MAX_BYTE_COUNT) {
    throw new GridSearchError("a Tiled map is at most 128 MiB; set its layer format to Base64 (zlib)");
  }
  const map = await parseDocument(joinLines(mapFile.lines), "map");
  if (!map) throw new GridSearchError("the Tiled map is damaged or truncated; save it again");
  validateGridType(map);

  const resolver = new ReferenceResolver(mapFile, map);
  const layers = listLayers(map);
  const selectedLayers = await selectLayers(layers, mapFile.layers, resolver);
  validateParallax(selectedLayers);

  const size = computeGridSize(map, selectedLayers);
  const canvas: Canvas = { ...size, values: new Int32Array(size.rows * size.cols), ignored: new Set(), map, resolver };
  await drawLayers(canvas, selectedLayers);
  const unselectedLayers = layers
    .filter((layer) => !selectedLayers.includes(layer))
    .slice(0, MAX_LISTED_LAYERS)
    .map(({ name }) => `the layer ${quoteValue(name)}`);
  const omissions = [...unselectedLayers, ...canvas.ignored];
  return {
    ...createNumericRaster(size, canvas.values),
    formatDefaults: TILED_DEFAULTS,
    noDataValues: [OBJECT_VALUE],
    omissions,
  };
}

function validateGridType({ orientation = "orthogonal", infinite }: TiledNode): void {
  if (orientation !== "orthogonal") {
    // In these two orientations, adjacent tiles are also adjacent in the layer data.
    const remedy =
      orientation === "isometric" || orientation === "oblique"
        ? "export the tile layer as CSV, and name its wall tiles with --walls"
        : "its tiles have different neighbors than the cells of a square grid, so redraw it as an orthogonal map";
    throw new GridSearchError(`this Tiled map is ${quoteValue(toText(orientation))}, not orthogonal; ${remedy}`);
  }
  if (infinite === true || toText(infinite) === "1") {
    throw new GridSearchError("this Tiled map is infinite; clear Infinite in its map properties, and save it again");
  }
}

/** Returns the size of `map`, enlarged to that of the largest tile layer in `layers`. */
function computeGridSize(map: TiledNode, layers: Layer[]): GridSize {
  const nodes = layers.map(({ node }) => node).filter(({ type }) => type === "tilelayer");
  if (nodes.length === 0 || (map.width && map.height)) nodes.push(map);
  const sizes = nodes.map(getTileDimensions);
  const rows = Math.max(...sizes.map((size) => size.rows));
  const cols = Math.max(...sizes.map((size) => size.cols));
  validateGridSize(rows, cols);
  return { rows, cols };
}

/** Draws the tile layers from bottom to top, and then the object layers. */
async function drawLayers(canvas: Canvas, layers: Layer[]): Promise<void> {
  const tileLayers = layers.filter(({ node }) => node.type === "tilelayer");
  const objectLayers = layers.filter(({ node }) => node.type === "objectgroup");
  const crossings: Crossing[][] = [];
  for (const layer of [...tileLayers, ...objectLayers]) {
    try {
      if (layer.node.type === "tilelayer") await drawTileLayer(canvas, layer);
      else crossings.push(await drawObjectLayer(canvas, layer));
    } catch (error) {
      throw addErrorLocation(error, `layer ${quoteValue(layer.name)}`);
    }
  }
  validateCrossings(canvas, crossings.flat());
}
