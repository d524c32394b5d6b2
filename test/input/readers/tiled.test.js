import { deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { forAll, loadTestMap, randomArbitrary } from "../../support/map-fixtures.js";

const MAP = { orientation: "orthogonal", width: 4, height: 3, tilewidth: 16, tileheight: 16 };
const LAYER_TAGS = { tilelayer: "layer", objectgroup: "objectgroup", imagelayer: "imagelayer", group: "group" };

/** Serializes a node of Tiled's JSON format as the XML element `tag`. */
function formatXml(tag, { type, data, encoding = "csv", compression = "", ...fields }) {
  let attributes = "";
  let children = data ? `<data encoding="${encoding}" compression="${compression}">${data}</data>` : "";
  for (const [key, value] of Object.entries(fields)) {
    if (key === "polygon" || key === "polyline") {
      children += `<${key} points="${value.map(({ x, y }) => `${x},${y}`).join(" ")}"/>`;
    } else if (Array.isArray(value)) {
      children += value.map((child) => formatXml(LAYER_TAGS[child.type] ?? key.slice(0, -1), child)).join("\n");
    } else if (typeof value === "object") children += formatXml(key, value);
    else if (["ellipse", "capsule", "point"].includes(key)) children += `<${key}/>`;
    else attributes += ` ${key}="${typeof value === "boolean" ? Number(value) : value}"`;
  }
  return `<${tag}${attributes}>${children}</${tag}>`;
}
const formatJson = (_tag, node) => JSON.stringify(node);

const createTileLayer = (fields) => ({
  type: "tilelayer",
  name: "tiles",
  width: 4,
  height: 3,
  data: [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0],
  ...fields,
});
const createObjectLayer = (objects, fields) => ({ type: "objectgroup", name: "shapes", objects, ...fields });
const createGroup = (layer, fields) => ({ type: "group", name: "group", layers: [layer], ...fields });
const createTileset = (fields) => ({ firstgid: 1, name: "set", tilewidth: 16, tileheight: 16, ...fields });
const createObjectMap = (object, tileset) => ({
  tilesets: [createTileset(tileset)],
  layers: [createObjectLayer([{ id: 7, ...object }])],
});
const createTileMap = (layer, tileset) => ({ tilesets: [createTileset(tileset)], layers: [createTileLayer(layer)] });
const createPoints = (...pairs) => pairs.map(([x, y]) => ({ x, y }));
const encodeGids = (compress) =>
  compress(Buffer.from(Uint32Array.from(createTileLayer().data).buffer)).toString("base64");

const SQUARE = { x: 0, y: 0, width: 16, height: 16 };
const TILE_OBJECT = { gid: 1, x: 32, y: 32, width: 32, height: 32 };
const POLYLINE = { x: 24, y: 0, polyline: createPoints([0, 0], [0, 48]) };
const ONE_WALL = "..../.#../....";

/** Returns the grid as rows of `#` and `.`, separated by `/`. */
async function loadWalls(text, options) {
  const { cols, open } = (await loadTestMap(text, options)).grid;
  const symbols = Array.from(open, (isOpen) => (isOpen ? "." : "#")).join("");
  return symbols.match(new RegExp(`.{${cols}}`, "g")).join("/");
}

describe.each([
  ["TMX", formatXml],
  ["JSON", formatJson],
])("%s", (_, format) => {
  const loadFields = (fields, options) => loadWalls(format("map", { ...MAP, ...fields }), options);

  test.each([
    ["Base64", createTileMap({ encoding: "base64", data: encodeGids(Buffer.from) }), ONE_WALL],
    ["zlib", createTileMap({ encoding: "base64", compression: "zlib", data: encodeGids(deflateSync) }), ONE_WALL],
    ["gzip", createTileMap({ encoding: "base64", compression: "gzip", data: encodeGids(gzipSync) }), ONE_WALL],
    ["a hidden layer", createTileMap({ visible: false }), ONE_WALL],
    ["a layer offset", createTileMap({ offsetx: 32, offsety: -16 }), "...#/..../...."],
    ["an offset of less than half a tile", createTileMap({ offsetx: -7, offsety: 7 }), ONE_WALL],
    ["an offset of more than half a tile", createTileMap({ offsetx: -9, offsety: 9 }), "..../..../#..."],
    ["an offset past the map's edge", createTileMap({ offsetx: 48 }), "..../..../...."],
    ["a small layer at x and y", createTileMap({ x: 2, y: 1, width: 1, height: 2, data: [1, 1] }), "..../..#./..#."],
    [
      "nested group offsets",
      {
        layers: [
          createGroup(createGroup(createObjectLayer([SQUARE], { offsetx: 16 }), { offsety: 16 }), { offsetx: 16 }),
        ],
      },
      "..../..#./....",
    ],
    ["parallax in the only layer", createTileMap({ parallaxx: 0.5 }), ONE_WALL],
    ["a tile that overhangs by half a cell", createTileMap({}, { tileheight: 24 }), ONE_WALL],
    ["a large tile at grid size", createTileMap({}, { tileheight: 64, tilerendersize: "grid" }), ONE_WALL],
    ["a tileoffset that cancels a small offset", createTileMap({ offsetx: 6 }, { tileoffset: { x: -12 } }), ONE_WALL],
    ["an unused large tileset", createTileMap({}, { firstgid: 2, tileheight: 64 }), ONE_WALL],
    ["a tile layer without its tileset file", createTileMap({}, { source: "missing.tsx" }), ONE_WALL],
    ["collision shapes", createTileMap({}, { tiles: [{ id: 0, objectgroup: { objects: [POLYLINE] } }] }), ONE_WALL],
    ["a rotated rectangle", createObjectMap({ x: 32, y: 0, width: 48, height: 16, rotation: 90 }), ".#../.#../.#.."],
    ["a hidden object", createObjectMap({ ...SQUARE, visible: false }), "#.../..../...."],
    ["an ellipse", createObjectMap({ width: 64, height: 48, ellipse: true }), ".##./####/.##."],
    ["a capsule", createObjectMap({ x: 3, y: 3, width: 150, height: 42, capsule: true }), ".###/####/.###"],
    ["a polygon", createObjectMap({ polygon: createPoints([0, 0], [50, 0], [0, 50]) }), "###./##../#..."],
    ["a tile object", createObjectMap(TILE_OBJECT), "..##/..##/...."],
    ["a flipped tile object", createObjectMap({ ...TILE_OBJECT, gid: 0x80000001 }), "..##/..##/...."],
    ["a rotated tile object", createObjectMap({ ...TILE_OBJECT, rotation: -90 }), "##../##../...."],
    ["a tile object without a size", createObjectMap({ gid: 1, x: 16, y: 32 }), ONE_WALL],
    ["topleft alignment", createObjectMap(TILE_OBJECT, { objectalignment: "topleft" }), "..../..../..##"],
    ["center alignment", createObjectMap(TILE_OBJECT, { objectalignment: "center" }), "..../.##./.##."],
    ["a scaled tileoffset", createObjectMap(TILE_OBJECT, { tileoffset: { x: -8, y: 0 } }), ".##./.##./...."],
    [
      "a fillmode",
      createObjectMap({ gid: 1, y: 32, width: 48, height: 16 }, { fillmode: "preserve-aspect-fit" }),
      ONE_WALL,
    ],
    [
      "tiles beside points and an image layer",
      { layers: [createTileLayer(), createObjectLayer([{ x: 8, y: 8, point: true }]), { type: "imagelayer" }] },
      ONE_WALL,
    ],
    [
      "a thin object along a wall",
      { layers: [createObjectLayer([{ ...SQUARE, x: 15, width: 2 }, SQUARE])] },
      "#.../..../....",
    ],
  ])("reads %s", async (_, fields, expected) => {
    expect(await loadFields(fields)).toBe(expected);
  });

  const UNSUPPORTED_LAYERS = [
    ["Zstandard", createTileMap({ encoding: "base64", compression: "zstd", data: "AA==" }), /"zstd".*zlib/],
    ["a short layer", createTileMap({ data: [1] }), /not 3 x 4 tiles/],
    ["an offset that is not a number", createTileMap({ offsetx: "left" }), /offsetx is "left"/],
    ["a tile that covers two cells", createTileMap({}, { tileheight: 32 }), /tile 1 \(16 x 32.*tilerendersize/],
    ["a large tileoffset", createTileMap({}, { tileoffset: { x: 16 } }), /tileoffset/],
    ["a polyline", createObjectMap(POLYLINE), /layer "shapes": object "7": a polyline/],
    ["text", createObjectMap({ ...SQUARE, text: { wrap: true } }), /text is not supported/],
    ["a rectangle of width 0", createObjectMap({ height: 48 }), /0 x 48 pixels/],
    ["a thin vertical wall", createObjectMap({ x: 15, width: 2, height: 48 }), /between cells 0,0 and 0,1/],
    ["a thin horizontal wall", createObjectMap({ y: 31, width: 64, height: 2 }), /between cells 1,0 and 2,0/],
    ["a missing template", createObjectMap({ template: "wall.tx" }), /template "wall.tx" is missing/],
    ["a tile object without its tileset", createObjectMap(TILE_OBJECT, { source: "a.tsx" }), /tileset "a.tsx"/],
    ["an unknown alignment", createObjectMap(TILE_OBJECT, { objectalignment: "up" }), /objectalignment "up"/],
    ["x in an object layer", { layers: [createObjectLayer([SQUARE], { x: 1 })] }, /offsetx/],
  ];

  test.each([
    ...UNSUPPORTED_LAYERS,
    ["an isometric map", { ...createTileMap(), orientation: "isometric" }, /isometric.*CSV/],
    ["a hexagonal map", { ...createTileMap(), orientation: "hexagonal" }, /"hexagonal"(?!.*CSV)/],
    ["a staggered map", { ...createTileMap(), orientation: "staggered" }, /"staggered"(?!.*CSV)/],
    ["an infinite map", { ...createTileMap(), infinite: true }, /clear Infinite/],
    ["polylines beside tiles", { layers: [createTileLayer(), createObjectLayer([POLYLINE])] }, /--layer NAME/],
  ])("rejects %s", async (_, fields, message) => {
    await expect(loadFields(fields)).rejects.toThrow(message);
  });

  test.each(UNSUPPORTED_LAYERS)("accepts %s in an unselected layer", async (_, { layers, tilesets = [] }) => {
    const walls = createTileLayer({ name: "walls", data: createTileLayer().data.map((gid) => gid * 9) });
    const fields = { tilesets: [...tilesets, createTileset({ firstgid: 9 })], layers: [...layers, walls] };
    expect(await loadFields(fields, { layers: ["walls"] })).toBe(ONE_WALL);
    await expect(loadFields(fields)).rejects.toThrow(/there are 2 layers/);
  });

  test("rejects a selected image layer, and selected layers with different parallax factors", async () => {
    const background = createGroup(createTileLayer({ name: "far" }), { parallaxy: 0.5 });
    const fields = { layers: [createTileLayer(), background, { type: "imagelayer", name: "sky" }] };
    await expect(loadFields(fields, { layers: ["sky"] })).rejects.toThrow(/"sky" is an image layer/);
    await expect(loadFields(fields, { layers: ["tiles", "far"] })).rejects.toThrow(/parallaxy 1 and 0.5/);
  });

  test("resolves a template's tileset relative to the template, and lets an instance override fields", async () => {
    const files = {
      "objects/wall": format("template", {
        tileset: { firstgid: 1, source: "../sets/a" },
        object: { gid: 1, width: 16, height: 16 },
      }),
      "sets/a": format("tileset", { tilewidth: 16, tileheight: 16, objectalignment: "topleft" }),
    };
    const instances = [{ template: "objects/wall" }, { template: "objects/wall", x: 32, y: 32, width: 32 }];
    const fields = { tilesets: [createTileset()], layers: [createObjectLayer(instances)] };
    expect(await loadFields(fields, { files })).toBe("#.../..../..##");
  });

  test("does not count a layer of point templates", async () => {
    const files = { spawn: formatXml("template", { object: { point: true } }) };
    const fields = { layers: [createTileLayer(), createObjectLayer([{ template: "spawn" }])] };
    expect(await loadFields(fields, { files })).toBe(ONE_WALL);
  });
});

test("a tile of an image collection has the size of its own image", async () => {
  const tiles = [{ id: 0, image: { width: 16, height: 16 } }];
  expect(await loadWalls(formatXml("map", { ...MAP, ...createTileMap({}, { tileheight: 64, tiles }) }))).toBe(ONE_WALL);
});

test("a rotated rectangle covers the cell centers that satisfy its inequalities", async () => {
  let comparedCount = 0;
  await forAll([randomArbitrary], 100, async ({ between }) => {
    const x = between(0, 64) + 0.3;
    const y = between(0, 48) + 0.1;
    const object = { x, y, width: between(24, 60), height: between(24, 60), rotation: between(0, 359) };
    const actual = await loadWalls(formatJson("map", { ...MAP, ...createObjectMap(object) })).catch((error) => {
      expect(error.message).toMatch(/covers neither center/);
    });
    if (!actual) return;
    const angle = (object.rotation * Math.PI) / 180;
    const expected = Array.from({ length: 12 }, (_, cell) => {
      const dx = (cell % 4) * 16 + 8 - x;
      const dy = Math.floor(cell / 4) * 16 + 8 - y;
      const u = dx * Math.cos(angle) + dy * Math.sin(angle);
      const v = dy * Math.cos(angle) - dx * Math.sin(angle);
      return u > 0 && u < object.width && v > 0 && v < object.height ? "#" : ".";
    });
    expect(actual.replaceAll("/", "")).toBe(expected.join(""));
    comparedCount++;
  });
  expect(comparedCount).toBeGreaterThan(20);
});
