import sharp from "sharp";
import { validateGridSize } from "../../grid/grid.ts";
import { GridSearchError } from "../../util/errors.ts";
import type { Pixels } from "../image/pixels.ts";

const FORMAT_BY_FIRST_BYTE: Record<string, string | undefined> = {
  "\x89": "PNG",
  "\xff": "JPEG",
  G: "GIF",
  R: "WebP",
  I: "TIFF",
  M: "TIFF",
};

/** An upper bound on the compression ratio of a GIF's LZW data. */
const MAX_GIF_PIXELS_PER_BYTE = 4096;

/** Decodes the first frame of a PNG, JPEG, GIF, WebP or TIFF, without color management. */
export async function readImage(bytes: Buffer): Promise<Pixels> {
  const formatName = FORMAT_BY_FIRST_BYTE[bytes.toString("latin1", 0, 1)] ?? "image";
  function throwDamagedError(): never {
    throw new GridSearchError(
      `the ${formatName} is damaged or truncated; download it again, or save it again as a PNG`,
    );
  }
  if (bytes.length === 0) throwDamagedError();
  // The height and width in the IHDR chunk.
  if (formatName === "PNG" && bytes.length >= 24) validateGridSize(bytes.readUInt32BE(20), bytes.readUInt32BE(16));
  const image = sharp(bytes, { ignoreIcc: true, limitInputPixels: false, autoOrient: true });
  const metadata = await image.metadata().catch(throwDamagedError);
  const { width, height, depth, channels, bitsPerSample = 8, isPalette } = metadata;
  validateGridSize(height, width);
  // The decoder would pad a truncated GIF instead of rejecting it.
  if (formatName === "GIF" && height * width > MAX_GIF_PIXELS_PER_BYTE * bytes.length) throwDamagedError();
  if (depth !== "uchar" && depth !== "ushort") throwDamagedError();

  const is16Bit = depth === "ushort";
  const isGray = channels === 1;
  const { data, info } = await image
    .toColourspace(getColorSpace(isGray, is16Bit))
    .raw({ depth })
    .toBuffer({ resolveWithObject: true })
    .catch(throwDamagedError);
  return {
    rows: info.height,
    cols: info.width,
    channelCount: info.channels,
    samples: is16Bit ? new Uint16Array(data.buffer, data.byteOffset, data.length / 2) : data,
    maxSample: is16Bit ? 65535 : 255,
    isPalette,
    storedMaxSample: isGray && !isPalette && formatName === "PNG" ? 2 ** bitsPerSample - 1 : undefined,
  };
}

/** Returns libvips's name for a color space. */
function getColorSpace(isGray: boolean, is16Bit: boolean): string {
  if (is16Bit) return isGray ? "grey16" : "rgb16";
  return isGray ? "b-w" : "srgb";
}
