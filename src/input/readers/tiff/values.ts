// Converts the samples of a TIFF band to cell values.

import type { GeoTIFFImage } from "geotiff";
import { shortenHalves, shortenSingles } from "../floats.ts";
import { type Band, FLOAT } from "./bands.ts";
import type { BandMetadata } from "./metadata.ts";

/** GDAL's tolerance for a floating-point no-data value, relative to the sum of that value and the sample. */
const NO_DATA_TOLERANCE = 2 ** -22;
const MAX_FLOAT32 = (2 - 2 ** -23) * 2 ** 127;

/**
 * Returns the values of `band`, which may be overwritten, and the values that mean no data. `mask` is 0 for no data.
 */
export function computeValues(
  image: GeoTIFFImage,
  band: Band,
  { noData, scale, offset }: BandMetadata,
  mask?: Band,
): { values: Band; noDataValues: number[] } {
  const isFloat = image.getSampleFormat() === FLOAT;
  let values = band;
  if (band instanceof Float32Array)
    values = image.getBitsPerSample() === 16 ? shortenHalves(band) : shortenSingles(band);

  // A mask has precedence over the no-data value.
  let noDataValue = mask ? Number.NaN : (noData ?? Number.NaN);
  if (!isFloat) noDataValue = Math.trunc(noDataValue);
  else if (Number.isFinite(noDataValue)) noDataValue = normalizeNoData(band, values, noDataValue);

  if (scale !== 1 || offset !== 0) {
    values = applyScale(values, { noData: noDataValue, scale, offset }, isFloat);
    noDataValue = Number.NaN;
  }
  if (mask) {
    values = values instanceof Float64Array ? values : new Float64Array(values);
    for (let cell = 0; cell < mask.length; cell++) if (!mask[cell]) values[cell] = Number.NaN;
  }
  return { values, noDataValues: Number.isNaN(noDataValue) ? [Number.NaN] : [Number.NaN, noDataValue] };
}

/** Gives one value to all cells whose float sample is within the tolerance of `noData`, and returns that value. */
function normalizeNoData(band: Band, values: Band, noData: number): number {
  const isSingle = band instanceof Float32Array;
  const noDataSample = isSingle ? Math.fround(noData) : noData;
  const noDataValue = isSingle ? shortenSingles(Float32Array.of(noData))[0] : noData;
  for (let cell = 0; cell < band.length; cell++) {
    const sum = Math.abs(band[cell] + noDataSample);
    // GDAL's sum overflows in single precision, so a rounded limit such as -3.40282e38 matches the exact one.
    const tolerance = isSingle && sum > MAX_FLOAT32 ? Infinity : NO_DATA_TOLERANCE * sum;
    if (Math.abs(band[cell] - noDataSample) < tolerance) values[cell] = noDataValue;
  }
  return noDataValue;
}

/** Returns the scaled `samples`, with NaN for no data. Integers are scaled in decimal, so that 3 * 0.1 is 0.3. */
function applyScale(samples: Band, { noData, scale, offset }: BandMetadata, isFloat: boolean): Float64Array {
  const isExactDivisor = (divisor: number): boolean =>
    [scale, offset].every((term) => Math.round(term * divisor) / divisor === term);
  const divisor = isFloat ? undefined : [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9].find(isExactDivisor);
  const values = new Float64Array(samples.length);
  for (let cell = 0; cell < samples.length; cell++) {
    const value = samples[cell] === noData ? Number.NaN : samples[cell] * scale + offset;
    values[cell] = divisor ? Math.round(value * divisor) / divisor : value;
  }
  return values;
}
