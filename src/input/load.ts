// Loading has three steps: detect/ lists the possible parses of a file, readers/ parses each into cell values, and
// classify/ converts the values to walls, costs and markers. For an image, image/ converts pixels to values first.

import type { Position } from "../grid/position.ts";
import type { GridMap } from "../problem/grid-map.ts";
import { GridSearchError } from "../util/errors.ts";
import { UnclassifiedValueError } from "./classify/classification-error.ts";
import { type ClassificationOptions, hasQuantitativeValues } from "./classify/classification-options.ts";
import { classifyCells } from "./classify/classify-cells.ts";
import { findImageReader, listParseCandidates, readTiffRaster } from "./detect/formats.ts";
import { loadImageMap } from "./image/load-image.ts";
import { LayerChoiceError, type MapFile, type ParseCandidate } from "./map-file.ts";
import type { ParsedRaster } from "./parsed-raster.ts";

/**
 * Detects the format of `file`, parses it, and classifies its cells. Does not modify `file.bytes`.
 * `endpointPositions` are the explicit start and target positions; in an image, a color marker under one becomes floor.
 */
export async function loadMap(
  file: MapFile,
  options: ClassificationOptions,
  endpointPositions: readonly Position[] = [],
): Promise<GridMap> {
  const readImage = findImageReader(file);
  if (!readImage) return loadNonImageMap(file, options);

  validateImageOptions(file);
  const raster = await readTiffRaster(file, options);
  if (!raster) return loadImageMap(file, options, endpointPositions, async () => readImage(file));

  validateNonImageOptions(options);
  return loadUnambiguousCandidate([{ name: "a TIFF's stored numbers", option: "", read: () => raster }], options);
}

async function loadNonImageMap(file: MapFile, options: ClassificationOptions): Promise<GridMap> {
  validateNonImageOptions(options);
  try {
    return loadUnambiguousCandidate(await listParseCandidates(file), options);
  } catch (error) {
    throw error instanceof LayerChoiceError ? appendTileMapOptions(error, options) : error;
  }
}

function validateImageOptions({ layers, skippedLineCount, format }: MapFile): void {
  if (layers) throw new GridSearchError("--layer does not apply to an image; omit it");
  if (skippedLineCount && format !== "pnm") throw new GridSearchError("--skip does not apply to an image; omit it");
}

function validateNonImageOptions({ minWallWidth }: ClassificationOptions): void {
  if (minWallWidth !== undefined) {
    throw new GridSearchError("--min-wall-width is for an image, and this map is not one; omit it");
  }
}

/** Appends the wall and endpoint options that `options` lacks to `error`, so that one message lists all missing options. */
function appendTileMapOptions(error: LayerChoiceError, options: ClassificationOptions): GridSearchError {
  const clauses = [error.message];
  if (options.walls.size + options.open.size === 0 && !hasQuantitativeValues(options)) {
    clauses.push("every tile but 0 is a wall, unless --walls ID,ID names the wall tiles");
  }
  if (!options.ignoresStart) clauses.push("the start is 0,0 unless you add --from ROW,COL");
  if (!options.ignoresTarget) clauses.push("set the target with --to ROW,COL");
  return new GridSearchError(clauses.join("; "));
}

/** A candidate that parses the entire file and leaves no value unclassified. `result` is an error if an option is invalid. */
interface CandidateMatch {
  readonly candidate: ParseCandidate;
  readonly result: GridMap | GridSearchError;
}

/**
 * Returns the map of the only candidate that matches. If several match, the error lists the options that select them.
 * If none matches, it throws the last classification error, or else the last parse error.
 */
function loadUnambiguousCandidate(candidates: readonly ParseCandidate[], options: ClassificationOptions): GridMap {
  const matches: CandidateMatch[] = [];
  let mismatchError: GridSearchError | undefined;
  for (const candidate of candidates) {
    let raster: ParsedRaster | undefined;
    try {
      raster = candidate.read();
      const map: GridMap = { ...classifyCells(raster, options), decisions: listDecisions(candidate, raster) };
      matches.push({ candidate, result: map });
    } catch (error) {
      if (!(error instanceof GridSearchError)) throw error;
      if (raster && !(error instanceof UnclassifiedValueError)) matches.push({ candidate, result: error });
      else if (raster || !(mismatchError instanceof UnclassifiedValueError)) mismatchError = error;
    }
  }

  if (matches.length === 0) throw mismatchError;
  const [{ candidate, result }] = matches;
  if (matches.length > 1 || candidate.requiresExplicitOption) throw createAmbiguityError(matches);
  if (result instanceof GridSearchError) throw result;
  return result;
}

/** Returns phrases that state which format was selected, and what its reader omitted or adjusted. */
function listDecisions({ name }: ParseCandidate, { omissions = [], adjustments = [] }: ParsedRaster): string[] {
  const decisions = [`read as ${name}`];
  if (omissions.length > 0) decisions.push(`left out: ${omissions.join(", ")}`);
  return [...decisions, ...adjustments];
}

function createAmbiguityError(matches: readonly CandidateMatch[]): GridSearchError {
  const choices = matches.map(({ candidate }) => `${candidate.option} for ${candidate.name}`);
  const problem = matches.length > 1 ? "the input format is ambiguous" : "only part of the input is a grid";
  return new GridSearchError(`${problem}: add ${choices.join(", or ")}`);
}
