// Validates the extension of --output, so that a file's name never promises a format that the file does not have.

import { GridSearchError, quotePath } from "../../util/errors.ts";
import { getExtension, getRenderExtension, type OutputOptions } from "../io/file-names.ts";
import { type CommandSpec, isOffered } from "./spec.ts";

/** Text is never written under these extensions, even with --format. */
const BINARY_EXTENSIONS = "png svg gif html jpg jpeg bmp webp tif tiff pdf npy npz xls xlsx";

/** The other extensions that name a format. One that is not listed, such as .txt, .out or .log, accepts any text. */
const FORMAT_EXTENSIONS = [
  "csv tsv json jsonl ndjson md markdown yaml yml toml xml ini htm xhtml tex rtf doc docx odt ods pptx",
  "asc geojson topojson shp gpx kml kmz gml gpkg wkt dxf geotiff vrt nc las laz",
  "pbm pgm ppm pnm pam apng avif heic ico tga jp2 jxl psd eps ps svgz mp4 webm mov avi mkv",
  "mat h5 hdf5 parquet arrow feather pkl pickle rds sqlite db dot gv graphml tmx tmj scen",
  "zip gz tgz bz2 xz zst tar 7z",
].join(" ");

/** Throws if the extension of `options.output` names a format that `command` does not write with these options. */
export function validateOutputExtension(command: CommandSpec, { output, format, print, check }: OutputOptions): void {
  const extension = getExtension(output);
  if (output === undefined || extension === undefined) return;
  const isBinary = BINARY_EXTENSIONS.split(" ").includes(extension);
  if (!isBinary && !FORMAT_EXTENSIONS.split(" ").includes(extension)) return;

  const { name, outputExtensions = [] } = command;
  const isSupported = outputExtensions.includes(extension);
  const createError = (message: string): GridSearchError =>
    new GridSearchError(`--output ${quotePath(output)}: ${message}`);
  // validateOptionConflicts covers the combinations with an image or HTML file.
  if (isSupported && getRenderExtension(output)) return;
  // Under --check, --format describes the answer and not the output.
  if (check) throw createError(`--check writes plain text, not .${extension}; use .txt`);
  if (print) {
    if (["csv", "tsv", "json"].includes(extension)) return;
    throw createError(`--print writes one number, not .${extension}; use .txt`);
  }
  if (format ? !isBinary : isSupported) return;

  if (isSupported) throw createError(`--format writes text, and .${extension} is binary; omit --format`);
  const alternatives = ["txt", ...outputExtensions].map((alternative) => `.${alternative}`).join(", ");
  let remedy = `use one of ${alternatives}`;
  if (isOffered(command, "--format")) {
    remedy += isBinary ? " (no --format produces it)" : ", or add --format to write text under this name";
  }
  throw createError(`${name} does not write .${extension} files; ${remedy}`);
}
