import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { createEmptyGrid } from "../grid/grid.ts";
import { getSelectorText, type ValueSelector } from "../grid/value-selector.ts";
import type { ClassificationOptions } from "../input/classify/classification-options.ts";
import { areSelectorsInConflict } from "../input/classify/selectors.ts";
import { loadMap } from "../input/load.ts";
import type { EndpointSelector } from "../problem/endpoint-selection.ts";
import type { GridMap } from "../problem/grid-map.ts";
import { addBlocks } from "../problem/rectangles.ts";
import { type ResolvedProblem, resolveProblem } from "../problem/resolve-problem.ts";
import { addErrorLocation, GridSearchError, quoteValue } from "../util/errors.ts";
import { validateFilePaths } from "./io/file-names.ts";
import { formatInputName, readInputBytes } from "./io/read.ts";
import { isTerminal } from "./io/terminal.ts";
import { printDiagnostic } from "./io/write.ts";
import { type Complete, type EndpointRequirements, toProblemSettings } from "./options/convert.ts";
import type { ProblemOptions } from "./options/moves.ts";
import { validateNoPath } from "./thin-strokes.ts";

/** The options that affect loading. `output` is needed to protect the files that a map references from being overwritten. */
type LoadOptions = ProblemOptions & { output?: string; same?: boolean };

/** Loads the map, and resolves the problem that `options` describe. Reports unexpected endpoints on a terminal. */
export async function loadProblemFromOptions(
  commandName: string,
  mapPath: string | undefined,
  options: ProblemOptions & { stats?: boolean },
  requirements: EndpointRequirements,
): Promise<ResolvedProblem> {
  const settings = toProblemSettings(options, requirements);
  const resolved = resolveProblem(await loadMapFromOptions(commandName, mapPath, options, true), settings);
  await validateNoPath(resolved, settings, options);
  if (resolved.endpoints.isUnexpected && !options.stats && isTerminal("stderr"))
    printDiagnostic(`gridsearch: ${resolved.endpoints.summary}`);
  return resolved;
}

/**
 * Returns the map at `mapPath` (stdin if undefined), or an empty grid, with the walls of --block added. Endpoint markers
 * are read as plain open cells unless `usesEndpoints` is set. `commandName` is for the usage message.
 */
export async function loadMapFromOptions(
  commandName: string,
  mapPath: string | undefined,
  options: LoadOptions,
  usesEndpoints = false,
): Promise<GridMap> {
  const { rows, cols, same } = options;
  if (!rows && mapPath === undefined && isTerminal("stdin")) {
    const example = `gridsearch ${commandName} --rows 5 --cols 4 --to 3,3`;
    throw new GridSearchError(
      `give a map, or the size of an empty grid\nUsage:   gridsearch ${commandName} [MAP] [options]\nExample: ${example}`,
    );
  }
  const map =
    rows && cols
      ? createEmptyMap(rows, cols, same)
      : await readMapFile(mapPath ?? "-", options, toClassificationOptions(options, usesEndpoints));
  for (const warning of map.warnings ?? []) printDiagnostic(`gridsearch: ${warning}`);
  addBlocks(map.grid, options.block ?? []);
  return map;
}

/** With `shouldKeepValues`, every cell has the value ".", which --same compares. */
function createEmptyMap(rows: number, cols: number, shouldKeepValues?: boolean): GridMap {
  const grid = createEmptyGrid(rows, cols);
  if (!shouldKeepValues) return { grid };
  return { grid: { ...grid, values: { codes: new Uint8Array(rows * cols), palette: ["."], overflowValues: null } } };
}

/** Returns the value selectors among `endpoints`, without the positions. */
function listValueSelectors(endpoints: readonly EndpointSelector[] = []): ValueSelector[] {
  return endpoints.flatMap((endpoint) => ("value" in endpoint ? [endpoint.value] : []));
}

/** Throws if --walls selects a value that --open or --cost also selects. */
function toClassificationOptions(options: LoadOptions, usesEndpoints: boolean): Complete<ClassificationOptions> {
  const walls = new Set(options.walls?.flat());
  const open = new Set(options.open?.flat());
  const costs = new Map(options.cost);
  for (const wall of walls) {
    const conflictingSelector = [...open, ...costs.keys()].find((selector) => areSelectorsInConflict(selector, wall));
    if (conflictingSelector === undefined) continue;
    const flag = open.has(conflictingSelector) ? "--open" : "--cost";
    throw new GridSearchError(`${quoteValue(getSelectorText(wall))} is in both --walls and ${flag}; keep one`);
  }
  const { weights = false, from, to, climb, oneWay, same, world, keys, visit } = options;
  return {
    walls,
    open,
    hasWeights: weights,
    costs,
    hasArrows: oneWay,
    requiresSameValue: same,
    usesWorldUnits: world,
    hasKeys: keys,
    visits: visit && listValueSelectors(visit),
    minWallWidth: options.minWallWidth,
    portals: options.portals?.flat(),
    hasHeights: climb !== undefined,
    starts: new Set(listValueSelectors(from)),
    endpoints: new Set([...listValueSelectors(from), ...listValueSelectors(to)]),
    ignoresStart: !usesEndpoints || from !== undefined,
    ignoresTarget: !usesEndpoints || to !== undefined || options.flood,
  };
}

async function readMapFile(
  mapPath: string,
  options: LoadOptions,
  classification: ClassificationOptions,
): Promise<GridMap> {
  const bytes = readInputBytes(mapPath);
  try {
    const readReferencedFile = (fileName: string): Buffer => {
      const referencedPath = resolve(dirname(mapPath), fileName);
      validateFilePaths({ map: referencedPath }, options.output);
      return readInputBytes(referencedPath);
    };
    const readSidecar = (getSidecarName: (fileName: string) => string): Buffer | undefined => {
      const sidecarName = getSidecarName(basename(mapPath));
      return mapPath !== "-" && existsSync(resolve(dirname(mapPath), sidecarName))
        ? readReferencedFile(sidecarName)
        : undefined;
    };
    const { from = [], to = [], inputFormat = null, skip, layer } = options;
    const endpointPositions = [...from, ...to].flatMap((endpoint) =>
      "corners" in endpoint && endpoint.corners[0] === endpoint.corners[1] ? endpoint.corners[0] : [],
    );
    return await loadMap(
      {
        bytes,
        transfersOwnership: true,
        format: inputFormat,
        skippedLineCount: skip,
        layers: layer,
        readReferencedFile,
        readSidecar,
      },
      classification,
      endpointPositions,
    );
  } catch (error) {
    throw addErrorLocation(error, formatInputName(mapPath));
  }
}
