import { existsSync, readFileSync } from "node:fs";
import { fromArrayBuffer } from "geotiff";
import { expect, test } from "vitest";
import { readTiff } from "../../../src/input/readers/tiff/tiff.ts";

const getFixtureUrl = (name) => new URL(`../../fixtures/tiff/${name}`, import.meta.url);
const readFixture = (name) => readFileSync(getFixtureUrl(name));

/** Returns the values of a fixture, with NaN for no data. `overrides` maps file names to replacement contents. */
async function readValues(name, overrides = {}) {
  const readFile = (fileName) =>
    overrides[fileName] ?? (existsSync(getFixtureUrl(fileName)) ? readFixture(fileName) : undefined);
  const mapFile = { bytes: readFile(name), format: null, readSidecar: (getName) => readFile(getName(name)) };
  const { overflowValues, codes, noDataValues } = await readTiff(mapFile, { costs: new Map() });
  return Array.from(overflowValues ?? codes, (value) => (noDataValues.includes(value) ? Number.NaN : value));
}

/** Returns the bytes of a fixture, and a view of its last strip. */
async function locateLastStrip(name) {
  const bytes = readFixture(name);
  const { fileDirectory } = await (await fromArrayBuffer(new Uint8Array(bytes).buffer)).getImage();
  const offset = (await fileDirectory.loadValue("StripOffsets")).at(-1);
  return { bytes, strip: bytes.subarray(offset) };
}

const EXPECTED_LINES = readFixture("expected.txt").toString().trim().split("\n");

test.each(EXPECTED_LINES.map((line) => ({ name: line.split(" ")[0], line })))(
  "$name has the values and the mask that GDAL reads",
  async ({ name, line }) => {
    expect(await readValues(name)).toEqual(line.split(" ").slice(1).map(Number));
  },
);

test.each([
  ["jpeg", /JPEG compression.*gdal_translate -co COMPRESS=DEFLATE/],
  ["lzma", /LZMA compression/],
  ["ccitt", /CCITT Group 4 compression/],
  ["int64", /64-bit integers.*gdal_translate -ot Float64/],
  ["bits24", /24-bit integers/],
  ["complex", /complex numbers/],
  ["rgb", /gdal_translate -b 1 FILE/],
  ["cmyk", /CMYK/],
  ["float-alpha", /gdal_translate -b 1 -mask 2/],
  ["no-data-color", /NODATA_VALUES/],
  ["zstd-image", /Zstandard compression/],
  ["lerc-uint32", /variant of LERC/],
  ["lerc-alpha", /LERC mask/],
])("the error for unsupported-%s.tif names the feature", async (name, message) => {
  await expect(readValues(`unsupported-${name}.tif`)).rejects.toThrow(message);
});

test.each(["lzw-table-reset", "scale", "int16-packbits", "int16-zstd", "int16-lerc"])(
  "%s.tif is an error if it is truncated or its data is corrupt",
  async (stem) => {
    const name = `${stem}.tif`;
    const { bytes, strip } = await locateLastStrip(name);
    await expect(readValues(name, { [name]: bytes.subarray(0, -3) })).rejects.toThrow(/damaged/);
    strip.fill(0x80, 2);
    if (stem.startsWith("lzw")) strip.fill(0xff, 2);
    await expect(readValues(name, { [name]: bytes })).rejects.toThrow(/damaged/);
  },
);

test.each(["lzw-table-reset.tif", "scale.tif"])("%s is an error if its strip's byte count is too low", async (name) => {
  const { bytes, strip } = await locateLastStrip(name);
  // The directory entry of StripByteCounts (279), with one LONG.
  const entryOffset = bytes.indexOf(Buffer.of(23, 1, 4, 0, 1, 0, 0, 0));
  bytes.writeUInt32LE(strip.length - 3, entryOffset + 8);
  await expect(readValues(name, { [name]: bytes })).rejects.toThrow(/block at byte \d+ is truncated/);
});

test("old-style LZW is rejected by name", async () => {
  const name = "lzw-table-reset.tif";
  const { bytes, strip } = await locateLastStrip(name);
  strip.set([0, 1]);
  await expect(readValues(name, { [name]: bytes })).rejects.toThrow(/old-style LZW/);
});

test("a corrupt or contradictory sidecar file is an error", async () => {
  await expect(readValues("scale.tif", { "scale.tif.msk": Buffer.from("II*") })).rejects.toThrow(/\.msk file/);
  const xml = '<PAMDataset><PAMRasterBand band="1"><NoDataValue>3</NoDataValue></PAMRasterBand></PAMDataset>';
  await expect(readValues("scale.tif", { "scale.tif.aux.xml": Buffer.from(xml) })).rejects.toThrow(
    /2 in its tags but 3/,
  );
});

test("reading a TIFF leaves console.warn unchanged", async () => {
  const { warn } = console;
  await readValues("lzw-table-reset.tif");
  expect(console.warn).toBe(warn);
});
