import { createMissingLibraryHandler, GridSearchError } from "../../util/errors.ts";
import type { ClassificationOptions } from "../classify/classification-options.ts";
import type { Pixels } from "../image/pixels.ts";
import type { MapFile, ParseCandidate } from "../map-file.ts";
import type { ParsedRaster } from "../parsed-raster.ts";
import { readEsri } from "../readers/esri.ts";
import { readMovingAi } from "../readers/movingai.ts";
import { NPY_SIGNATURE, readNpy } from "../readers/npy.ts";
import { readPnm } from "../readers/pnm.ts";
import { readPyamaze } from "../readers/pyamaze.ts";
import { LAYER_UNSUPPORTED_MESSAGE, readSourceCode, SOURCE_CODE_SIGNATURE } from "../readers/source-code.ts";
import { decodeTextFile, getSampleText, isNonBlank, type TextFile } from "../text/lines.ts";
import { listPlainTextCandidates } from "./plain-text.ts";
import { validateFileType } from "./unsupported-formats.ts";

type Reader<Input, Output> = (file: Input) => Output | Promise<Output>;

/** A file format that has a signature. */
interface InputFormat<Input, Output> {
  /** The value of --input-format that selects this format regardless of the signature. */
  readonly name?: string;
  /** A noun phrase for messages. Every text format has one. */
  readonly title?: string;
  /** Matches the start of a file in this format. */
  readonly signature: RegExp;
  /** Strings that the file must also contain, at any offset. */
  readonly requiredSubstrings?: readonly string[];
  readonly supportsLayers?: boolean;
  readonly read: Reader<Input, Output>;
}

const PNM_REMEDY = "convert the image to PGM or PPM";

// The first format that matches reads the file. docs/reference/map-formats.md lists the formats in the same order.
const IMAGE_FORMATS: InputFormat<MapFile, Pixels>[] = [
  {
    name: "png",
    signature: /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II[*+]\0|MM\0[*+])/s,
    read: async ({ bytes }) =>
      (await import("../readers/image.ts").catch(createMissingLibraryHandler("sharp", PNM_REMEDY))).readImage(bytes),
  },
  {
    signature: /^BM.{13}\0{3}/s,
    read: async ({ bytes }) =>
      (await import("../readers/bmp.ts").catch(createMissingLibraryHandler("@napi-rs/canvas", PNM_REMEDY))).readBmp(
        bytes,
      ),
  },
  {
    name: "pnm",
    signature: /^(\xef\xbb\xbf)?\s*(```\w*\s+)?P[1-6]\s+[\d#]/,
    read: readPnm,
  },
];
const TEXT_FORMATS: InputFormat<TextFile, ParsedRaster>[] = [
  {
    name: "movingai",
    title: "a MovingAI map",
    signature: /^\s*(type\s+\w+|(height|width)\s+\d+)\s/,
    read: readMovingAi,
  },
  { title: "an ESRI grid", signature: /^\s*n(cols|rows)\s+\d/i, read: readEsri },
  { title: "pyamaze's rooms", signature: /^[\s"]*cell\W+E\W+W\W+N\W+S\b/i, read: readPyamaze },
  {
    title: "a Tiled map",
    signature: /^\s*(<[?!][^>]*>\s*)*<map\s/,
    supportsLayers: true,
    read: async (file) => (await import("../readers/tiled/tiled.ts")).readTmx(file),
  },
  {
    title: "a Tiled map",
    signature: /^\s*\{\s*"/,
    requiredSubstrings: ['"orientation"', '"layers"'],
    supportsLayers: true,
    read: async (file) => (await import("../readers/tiled/tiled.ts")).readTmj(file),
  },
  {
    name: "ros",
    title: "a ROS map",
    signature: /^(?!.*\[\s*\[)(.*\n)?[ \t]*["']?image["']?\s*:/s,
    read: async (file) => (await import("../readers/ros.ts")).readRos(file, readPixels),
  },
  { name: "array", title: "an array", signature: SOURCE_CODE_SIGNATURE, supportsLayers: true, read: readSourceCode },
];

/** Returns the start of the file decoded as Latin-1, for matching a binary signature. */
function getLeadingBytes({ bytes }: MapFile): string {
  return bytes.toString("latin1", 0, 4096);
}

/** Returns the format that --input-format names or, without that option, the first whose signature matches `prefix`. */
function findFormat<Input, Output>(
  formats: InputFormat<Input, Output>[],
  file: MapFile,
  prefix = getLeadingBytes(file),
): InputFormat<Input, Output> | undefined {
  if (file.format) return formats.find(({ name }) => name === file.format);
  return formats.find(
    ({ signature, requiredSubstrings = [] }) =>
      signature.test(prefix) && requiredSubstrings.every((text) => file.bytes.includes(text)),
  );
}

/** Returns the values of `file` if it is a TIFF that stores data rather than an image. Otherwise returns null. */
export async function readTiffRaster(file: MapFile, options: ClassificationOptions): Promise<ParsedRaster | null> {
  const isTiff = /^(II[*+]\0|MM\0[*+])/.test(getLeadingBytes(file));
  return isTiff ? (await import("../readers/tiff/tiff.ts")).readTiff(file, options) : null;
}

/** Returns whether --input-format selects a pixel classification, in which case the signature determines the file type. */
function isAnyImageFormat({ format }: MapFile): boolean {
  return format === "pixels" || format === "maze-image";
}

/** Returns the image decoder for `file`, or undefined if `file` is not an image. */
export function findImageReader(file: MapFile): Reader<MapFile, Pixels> | undefined {
  return findFormat(IMAGE_FORMATS, isAnyImageFormat(file) ? { ...file, format: null } : file)?.read;
}

async function readPixels(file: MapFile): Promise<Pixels> {
  const readImage = findImageReader(file);
  if (!readImage) throw createNonImageError();
  return readImage(file);
}

function createNonImageError(): GridSearchError {
  return new GridSearchError("this is not an image; give a PNG, JPEG, GIF, BMP, PBM or PGM");
}

function createParsedCandidate(name: string, raster: ParsedRaster): ParseCandidate {
  return { name, option: "", read: () => raster };
}

/** Returns the possible parses of `file`, which must not be an image. A file that has a signature has exactly one. */
export async function listParseCandidates(file: MapFile): Promise<ParseCandidate[]> {
  if (isAnyImageFormat(file)) throw createNonImageError();
  const leadingBytes = getLeadingBytes(file);
  if (NPY_SIGNATURE.test(leadingBytes)) return [createParsedCandidate("a numpy array", readNpy(file))];
  const mayBeTiledMap = /<map\s/.test(leadingBytes);
  if (!mayBeTiledMap) validateFileType(leadingBytes);

  const textFile = decodeTextFile(file);
  if (!textFile.lines.some(isNonBlank)) {
    if (file.skippedLineCount) {
      throw new GridSearchError(`--skip ${file.skippedLineCount} leaves nothing; skip fewer lines`);
    }
    throw new GridSearchError("the input is empty; give a map, or --rows and --cols");
  }
  const format = findFormat(TEXT_FORMATS, textFile, getSampleText(textFile));
  if (file.layers && !format?.supportsLayers) throw new GridSearchError(LAYER_UNSUPPORTED_MESSAGE);
  if (!format) return listPlainTextCandidates(textFile);
  return [createParsedCandidate(format.title as string, await format.read(textFile))];
}
