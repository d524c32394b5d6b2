// Reads a TIFF as a raster of values. The values and the mask are those that GDAL reports for the first band.

import { fromArrayBuffer, type GeoTIFFImage } from "geotiff";
import { validateGridSize } from "../../../grid/grid.ts";
import { addErrorLocation, GridSearchError } from "../../../util/errors.ts";
import { type ClassificationOptions, hasQuantitativeValues } from "../../classify/classification-options.ts";
import type { MapFile } from "../../map-file.ts";
import { createNumericRaster, type ParsedRaster } from "../../parsed-raster.ts";
import { type Band, readBands, UNSIGNED } from "./bands.ts";
import { validateImageCompression } from "./compression.ts";
import { createDamagedError, createUnsupportedError } from "./errors.ts";
import { findGeoreference } from "./georeference.ts";
import { readBandMetadata, readMetadataXml } from "./metadata.ts";
import { computeValues } from "./values.ts";

/** Bits of the NewSubfileType tag. */
const OVERVIEW = 1;
const MASK = 4;

/**
 * Returns the values of a TIFF, or null if it is an image: neither the file nor `options` marks its samples as data.
 */
export async function readTiff(mapFile: MapFile, options: ClassificationOptions): Promise<ParsedRaster | null> {
  const [image, ...otherImages] = await readDirectories(mapFile.bytes);
  const size = { rows: image.getHeight(), cols: image.getWidth() };
  validateGridSize(size.rows, size.cols);
  const getGeoTransform = findGeoreference(image, mapFile);
  const metadata = await readBandMetadata(image, mapFile);
  const { noData } = metadata;
  let mask = (await readInternalMask(image, otherImages, mapFile.bytes)) ?? (await readSidecarMask(image, mapFile));

  const hasImageSamples = image.getSampleFormat() === UNSIGNED && image.getBitsPerSample() <= 16;
  const isScaled = metadata.scale !== 1 || metadata.offset !== 0;
  const hasValueSemantics = noData !== undefined || mask !== undefined || isScaled || options.costs.size > 0;
  const isRaster = getGeoTransform || !hasImageSamples || (image.getSamplesPerPixel() === 1 && hasValueSemantics);
  if (!isRaster && !hasQuantitativeValues(options) && !options.usesWorldUnits) {
    validateImageCompression(image);
    return null;
  }

  if (!mask && /"NODATA_VALUES">[^<]/.test(await readMetadataXml(image))) {
    throw createUnsupportedError("a no-data color (NODATA_VALUES)", "-b 1 -mask mask,1 -mo NODATA_VALUES=");
  }
  const bands = await readBands(image, mapFile.bytes, noData);
  const alphaBandNumber = hasAlphaBand(image) ? bands.length : undefined;
  // GDAL takes an alpha band for the mask only in these layouts, and only if there is no other mask or no-data value.
  if (alphaBandNumber && hasImageSamples && (bands.length === 2 || bands.length === 4)) {
    const alpha = bands.pop();
    if (noData === undefined) mask ??= alpha;
  }
  validateBandsEqual(bands, alphaBandNumber);
  const { values, noDataValues } = computeValues(image, bands[0], metadata, mask);
  return { ...createNumericRaster(size, values), noDataValues, getGeoTransform };
}

/** Returns the image file directories of the TIFF `bytes`. There is at least one. */
async function readDirectories(bytes: Buffer): Promise<GeoTIFFImage[]> {
  try {
    const file = await fromArrayBuffer(new Uint8Array(bytes).buffer);
    // Lazy loading swaps the bytes of a big-endian file's long arrays.
    file.parser.eager = true;
    const images: GeoTIFFImage[] = [];
    const visitedOffsets = new Set([0]);
    for (let offset = file.firstIFDOffset; images.length === 0 || !visitedOffsets.has(offset); ) {
      visitedOffsets.add(offset);
      const image = await file.getImage(images.length);
      images.push(image);
      offset = image.fileDirectory.nextIFDByteOffset;
    }
    return images;
  } catch {
    throw createDamagedError("its directory is truncated or corrupt");
  }
}

function hasSameSize(image: GeoTIFFImage, other: GeoTIFFImage): boolean {
  return image.getWidth() === other.getWidth() && image.getHeight() === other.getHeight();
}

function hasAlphaBand({ fileDirectory }: GeoTIFFImage): boolean {
  const lastSampleType = Array.from(fileDirectory.getValue("ExtraSamples") ?? []).at(-1);
  return lastSampleType === 1 || lastSampleType === 2; // associated or unassociated alpha
}

async function readInternalMask(image: GeoTIFFImage, others: GeoTIFFImage[], bytes: Buffer): Promise<Band | undefined> {
  const maskImage = others.find(
    (other) =>
      (Number(other.fileDirectory.getValue("NewSubfileType")) & (OVERVIEW | MASK)) === MASK &&
      hasSameSize(image, other),
  );
  return maskImage && (await readBands(maskImage, bytes))[0];
}

async function readSidecarMask(image: GeoTIFFImage, mapFile: MapFile): Promise<Band | undefined> {
  const bytes =
    mapFile.readSidecar((fileName) => `${fileName}.msk`) ?? mapFile.readSidecar((fileName) => `${fileName}.MSK`);
  if (!bytes) return undefined;
  try {
    const [maskImage] = await readDirectories(bytes);
    // GDAL ignores a mask file that lacks this item.
    if (!(await readMetadataXml(maskImage)).includes('"INTERNAL_MASK_FLAGS_1"')) return undefined;
    if (!hasSameSize(image, maskImage))
      throw new GridSearchError("its size differs from the TIFF's; replace or delete it");
    return (await readBands(maskImage, bytes))[0];
  } catch (error) {
    throw addErrorLocation(error, "the .msk file");
  }
}

/** Throws unless every band equals the first, as in a gray image that is stored as RGB. */
function validateBandsEqual([firstBand, ...otherBands]: Band[], alphaBandNumber?: number): void {
  if (otherBands.every((band) => band.every((value, cell) => Object.is(value, firstBand[cell])))) return;
  const gdalOptions = alphaBandNumber ? `-b 1 -mask ${alphaBandNumber}` : "-b 1";
  throw new GridSearchError(
    `this TIFF has several values per cell; select one band: gdal_translate ${gdalOptions} FILE band.tif, ` +
      "or convert it to an image: gdal_translate -of PNG FILE map.png",
  );
}
