// node test/support/write-sample-maps.js DIRECTORY
// Writes one map in every input format, as DIRECTORY/*.map. In each, 0,0 is 4 moves from 0,2.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeArrayBuffer } from "geotiff";
import sharp from "sharp";
import { ENCODERS, ROS_YAML } from "./encoders.js";

const ROWS = [
  [0, 1, 0, 1],
  [0, 0, 0, 1],
  [0, 1, 1, 0],
];
const SIZE = { width: 4, height: 3 };

const grayLevels = Uint8Array.from(ROWS.flat(), (isWall) => (isWall ? 0 : 255));
const createImage = () => sharp(grayLevels, { raw: { ...SIZE, channels: 1 } });

const maps = {
  ...Object.fromEntries(Object.entries(ENCODERS).map(([name, encode]) => [name, encode(ROWS)])),
  JPEG: await createImage().jpeg({ quality: 100 }).toBuffer(),
  GIF: await createImage().gif().toBuffer(),
  WebP: await createImage().webp({ lossless: true }).toBuffer(),
  "LZW TIFF": await createImage().tiff({ compression: "lzw" }).toBuffer(),
  GeoTIFF: Buffer.from(writeArrayBuffer(Float32Array.from(ROWS.flat()), SIZE)),
  ROS: ROS_YAML,
  "thin-walled maze": "+--+--+--+\n|  |     |\n+  +  +--+\n|        |\n+--+--+--+\n",
};

const directory = process.argv[2];
writeFileSync(join(directory, "map.pgm"), ENCODERS["binary PGM"](ROWS));
for (const [name, content] of Object.entries(maps)) writeFileSync(join(directory, `${name}.map`), content);
