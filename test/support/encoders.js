// Encodes a grid in every input format. A grid is an array of rows, with 0 for floor and 1 for a wall.
import { crc32, deflateSync } from "node:zlib";

const formatRows = (rows, formatCell, separator, formatLine = (line) => line) =>
  rows.map((row, index) => `${formatLine(row.map(formatCell).join(separator), index)}\n`).join("");
const formatSize = (rows) => `${rows[0].length} ${rows.length}`;
const getCellCharacter = (wall) => (wall ? "#" : ".");

function packBits(samples, depth) {
  const bytes = Buffer.alloc(Math.ceil((samples.length * depth) / 8));
  for (const [index, sample] of samples.entries()) {
    if (depth === 16) bytes.writeUInt16BE(sample, 2 * index);
    else bytes[(index * depth) >> 3] |= sample << (8 - depth - ((index * depth) & 7));
  }
  return bytes;
}

export function encodePngChunk(type, data) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

export function encodePngFile(width, height, [depth, colorType, interlace], raster, extra = []) {
  const header = Buffer.from([...Buffer.alloc(8), depth, colorType, 0, 0, interlace]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const chunks = [
    encodePngChunk("IHDR", header),
    ...extra,
    encodePngChunk("IDAT", deflateSync(raster)),
    encodePngChunk("IEND", Buffer.alloc(0)),
  ];
  return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...chunks]);
}

const ADAM7 = [
  [0, 0, 8, 8],
  [0, 4, 8, 8],
  [4, 0, 8, 4],
  [0, 2, 4, 4],
  [2, 0, 4, 2],
  [0, 1, 2, 2],
  [1, 0, 2, 1],
];

/** Encodes a PNG. If `colorType` has alpha, the floor is transparent black. */
export function encodePng(rows, depth, colorType, interlace = 0) {
  const maxSample = 2 ** depth - 1;
  const [floor, wall] = {
    0: [[maxSample], [0]],
    2: [
      [maxSample, maxSample, maxSample],
      [0, 0, maxSample],
    ],
    3: [[0], [1]],
    4: [
      [0, 0],
      [0, maxSample],
    ],
    6: [
      [0, 0, 0, 0],
      [0, 0, 0, maxSample],
    ],
  }[colorType];
  const selectEvery = (list, offset, step) => list.filter((_, index) => index % step === offset);
  const scanlines = (interlace ? ADAM7 : [[0, 0, 1, 1]]).flatMap(([top, left, rowStep, colStep]) =>
    selectEvery(rows, top, rowStep).map((row) => selectEvery(row, left, colStep)),
  );
  const raster = scanlines
    .filter((line) => line.length > 0)
    .flatMap((line) => [
      Buffer.of(0),
      packBits(
        line.flatMap((isWall) => (isWall ? wall : floor)),
        depth,
      ),
    ]);
  const palette = colorType === 3 ? [encodePngChunk("PLTE", Buffer.of(250, 250, 240, 20, 20, 60))] : [];
  return encodePngFile(rows[0].length, rows.length, [depth, colorType, interlace], Buffer.concat(raster), palette);
}

const encodeNetpbm = (header, rows, sample, depth) =>
  Buffer.concat([Buffer.from(header), ...rows.map((row) => packBits(row.map(sample), depth))]);

/** `values` are the bytes of the data, in the order that the header says. */
export function encodeNpy(descr, shape, values, { fortran = false, version = 1 } = {}) {
  const header = `{'descr': '${descr}', 'fortran_order': ${fortran ? "True" : "False"}, 'shape': (${shape.join(", ")}), }\n`;
  const length = Buffer.alloc(version === 1 ? 2 : 4);
  length.writeUInt16LE(header.length);
  const start = [Buffer.from("\x93NUMPY", "latin1"), Buffer.of(version, 0), length, Buffer.from(header)];
  return Buffer.concat([...start, Buffer.from(values.buffer, values.byteOffset, values.byteLength)]);
}

/** Encodes a bottom-up BMP with 24 bits per pixel. */
function encodeBmp(rows) {
  const stride = 4 * Math.ceil((rows[0].length * 3) / 4);
  const bytes = Buffer.alloc(54 + stride * rows.length);
  bytes.write("BM");
  const fields = { 2: bytes.length, 10: 54, 14: 40, 18: rows[0].length, 22: rows.length, 26: 1 + (24 << 16) };
  for (const [offset, value] of Object.entries(fields)) bytes.writeUInt32LE(value, Number(offset));
  for (const [index, row] of rows.toReversed().entries()) {
    for (let offset = 0; offset < 3 * row.length; offset++)
      bytes[54 + index * stride + offset] = row[Math.floor(offset / 3)] ? 0 : 255;
  }
  return bytes;
}

export const formatTmx = (cols, rows, layers, attributes = 'orientation="orthogonal"') =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<map ${attributes} width="${cols}" height="${rows}">\n${layers.replaceAll("<layer ", `<layer width="${cols}" height="${rows}" `)}\n</map>\n`;
const getTileIds = (rows) => rows.flat().map((wall) => (wall ? 0x80000007 : 0));
const formatTiledLayer = (rows, data) =>
  formatTmx(rows[0].length, rows.length, `<layer name="walls">\n<data ${data}\n</data>\n</layer>`);
const getShape = (rows) => [rows.length, rows[0].length];

export const ROS_YAML = "image: map.pgm\nresolution: 0.05\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";

export const ENCODERS = {
  characters: (rows) => formatRows(rows, getCellCharacter, ""),
  "block characters": (rows) => formatRows(rows, (wall) => (wall ? "█" : "."), ""),
  "spaced characters": (rows) => formatRows(rows, getCellCharacter, " "),
  "size line": (rows) => `${rows.length} ${rows[0].length}\n${formatRows(rows, getCellCharacter, "")}`,
  digits: (rows) => formatRows(rows, String, ""),
  "table with spaces": (rows) => formatRows(rows, String, " "),
  CSV: (rows) => formatRows(rows, String, ","),
  "quoted CSV": (rows) => formatRows(rows, (wall) => `"${wall}"`, ","),
  "decimal commas": (rows) => formatRows(rows, (wall) => `${wall},0`, ";"),
  pandas: (rows) =>
    `,${rows[0].map((_, col) => col)}\n${formatRows(rows, String, ",", (line, index) => `${index},${line}`)}`,
  savetxt: (rows) => `# a grid\n${formatRows(rows, (wall) => `${wall}.000000000000000000e+00`, " ")}`,
  JSON: (rows) => JSON.stringify(rows),
  "Python characters": (rows) =>
    `grid = [\n${formatRows(
      rows,
      (wall) => `'${getCellCharacter(wall)}'`,
      ", ",
      (line) => `    [${line}],`,
    )}]\n`,
  "row strings": (rows) =>
    JSON.stringify(
      rows.map((row) => row.map(getCellCharacter).join("")),
      null,
      2,
    ),
  MATLAB: (rows) => `A = [${rows.map((row) => row.join(" ")).join("; ")}];\n`,
  "R's table": (rows) =>
    `${rows[0].map((_, col) => `"V${col + 1}"`).join(" ")}\n${formatRows(rows, String, " ", (line, index) => `"${index + 1}" ${line}`)}`,
  "blank cells": (rows) => formatRows(rows, (wall) => (wall ? "#" : ""), ","),
  ESRI: (rows) =>
    `ncols ${rows[0].length}\nnrows ${rows.length}\ncellsize 1\nNODATA_value -1\n${formatRows(rows, (wall) => -wall, " ")}`,
  "Tiled CSV": (rows) => formatTiledLayer(rows, `encoding="csv">\n${rows.map((row) => row.join()).join(",\n")}`),
  "Tiled zlib": (rows) =>
    formatTiledLayer(
      rows,
      `encoding="base64" compression="zlib">\n${deflateSync(Uint32Array.from(getTileIds(rows))).toString("base64")}`,
    ),
  "Tiled JSON": (rows) =>
    JSON.stringify({
      layers: [{ type: "tilelayer", width: rows[0].length, height: rows.length, data: getTileIds(rows) }],
      orientation: "orthogonal",
    }),
  ".npy of bools": (rows) => encodeNpy("|b1", getShape(rows), Uint8Array.from(rows.flat())),
  ".npy of doubles": (rows) => encodeNpy("<f8", getShape(rows), Float64Array.from(rows.flat())),
  BMP: encodeBmp,
  MovingAI: (rows) =>
    `type octile\nheight ${rows.length}\nwidth ${rows[0].length}\nmap\n${formatRows(rows, (wall) => (wall ? "@" : "."), "")}`,
  "plain PBM": (rows) => `P1\n${formatSize(rows)}\n${formatRows(rows, String, "")}`,
  "binary PBM": (rows) => encodeNetpbm(`P4\n${formatSize(rows)}\n`, rows, Number, 1),
  "plain PGM": (rows) => `P2\n# grey\n${formatSize(rows)}\n15\n${formatRows(rows, (wall) => (wall ? 2 : 15), " ")}`,
  "binary PGM": (rows) => encodeNetpbm(`P5\n${formatSize(rows)}\n255\n`, rows, (wall) => (wall ? 205 : 254), 8),
  "16-bit PGM": (rows) => encodeNetpbm(`P5 ${formatSize(rows)} 65535\n`, rows, (wall) => (wall ? 300 : 60000), 16),
  "1-bit PNG": (rows) => encodePng(rows, 1, 3),
  "RGB PNG": (rows) => encodePng(rows, 8, 2),
};
