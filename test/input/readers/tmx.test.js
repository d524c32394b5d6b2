import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { formatTmx } from "../../support/encoders.js";
import { loadTestMap } from "../../support/map-fixtures.js";
import { loadAndFormatGrid } from "../../support/wall-rows.js";

const encodeTileIds = (ids, compress = Buffer.from) => compress(Uint32Array.from(ids).buffer).toString("base64");
const formatLayer = (name, ids) => `<layer name="${name}"><data encoding="csv">${ids}</data></layer>`;

const MAP_WITH_RECTANGLE = formatTmx(
  3,
  1,
  `${formatLayer("a", "0,0,0")}<objectgroup name="b"><object x="10" y="0" width="12" height="8"/></objectgroup>`,
  'tilewidth="8" tileheight="8"',
);
const MAP_WITH_THREE_LAYERS = formatTmx(
  3,
  1,
  formatLayer("floor", "1,1,0") + formatLayer("rocks", "0,2,0") + formatLayer("other", "3,3,3"),
);

test.each([
  [
    "a Tiled layer in a group",
    formatTmx(
      2,
      1,
      `<group><layer name="a"><data encoding="base64" compression="gzip">${encodeTileIds([0, 3], gzipSync)}</data></layer></group>`,
    ),
    {},
    ".#",
  ],
  ["the topmost tile of several layers", MAP_WITH_THREE_LAYERS, { layers: ["rocks", "floor"], open: [1] }, ".##"],
  ["tiles that --walls omits", MAP_WITH_THREE_LAYERS, { layers: ["rocks", "floor"], walls: [2] }, ".#."],
  ["a rectangle that covers the centers of cells", MAP_WITH_RECTANGLE, { layers: ["b"] }, ".##"],
  ["Tiled's tile elements", formatTmx(2, 1, '<layer name="a"><data><tile/><tile gid="4"/></data></layer>'), {}, ".#"],
  [
    "flipped floor tiles",
    formatTmx(2, 1, `<layer name="a"><data encoding="base64">${encodeTileIds([0xe0000003, 4])}</data></layer>`),
    { open: [3] },
    ".#",
  ],
])("reads %s", async (_, input, options, expectedGrid) => {
  expect(await loadAndFormatGrid(input, options)).toBe(expectedGrid);
});

test.each([
  ["an isometric map", formatTmx(1, 1, "", 'orientation="isometric"'), {}, /isometric/],
  [
    "objects beside tiles, with no layer named",
    MAP_WITH_RECTANGLE,
    {},
    /--layer NAME, from "a" \(tiles 0\), "b" \(objects\)/,
  ],
  ["an infinite map", formatTmx(1, 1, "", 'infinite="1"'), {}, /infinite/],
  [
    "Zstandard",
    formatTmx(1, 1, '<layer name="a"><data encoding="base64" compression="zstd">AA==</data></layer>'),
    {},
    /zstd/,
  ],
  [
    "a layer that inflates past its size",
    formatTmx(
      1,
      1,
      `<layer name="a"><data encoding="base64" compression="gzip">${encodeTileIds(new Array(1e5), gzipSync)}</data></layer>`,
    ),
    {},
    /damaged/,
  ],
])("rejects %s", async (_, input, options, messagePattern) => {
  await expect(loadTestMap(input, options)).rejects.toThrow(messagePattern);
});
