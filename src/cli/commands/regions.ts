import { computeComponentSizes } from "../../analysis/component-properties.ts";
import { labelComponents } from "../../analysis/connected-components.ts";
import type { GridGraph } from "../../graph/grid-graph.ts";
import { COMPONENT_FORMAT_WRITERS, createLabelMatrix } from "../../output/component-formats.ts";
import { RASTER_WRITERS } from "../../output/raster-formats.ts";
import { createGridGraph } from "../../problem/resolve-problem.ts";
import { GridSearchError } from "../../util/errors.ts";
import { formatUnsupportedOption } from "../feature-flags.ts";
import {
  getRasterExtension,
  getRenderTarget,
  getTextExtension,
  IMAGE_EXTENSIONS,
  RASTER_EXTENSIONS,
  type RenderTarget,
  TEXT_EXTENSIONS,
} from "../io/file-names.ts";
import { getTerminalInfo, isTerminal, warnIfTooWide } from "../io/terminal.ts";
import { printDiagnostic, writeOutput, writeOutputLines } from "../io/write.ts";
import { loadMapFromOptions } from "../load-map.ts";
import { toRuleOptions } from "../options/convert.ts";
import type { MapOptions } from "../options/map.ts";
import { ADJACENCY_OPTIONS, MOVE_OPTIONS, PROBLEM_OPTION_GROUPS } from "../options/moves.ts";
import { RENDER_OPTIONS } from "../options/output.ts";
import { type CommandSpec, createChoiceOption, MAP_ARGUMENT, type ParsedOptions } from "../options/spec.ts";

const { animate: _animate, step: _step, ...STILL_IMAGE_OPTIONS } = RENDER_OPTIONS;

const REGION_OPTIONS = {
  same: {
    flags: "--same",
    help: "connect only cells of equal value, and treat no value as a wall by default",
    isCommon: true,
  },
  print: {
    ...createChoiceOption("--print <metric>", "print one number instead of the labels", ["count", "largest"]),
    isCommon: true,
  },
  format: {
    ...createChoiceOption(
      "--format <format>",
      "output format",
      ["matrix", "csv", "tsv", "table", "json", "picture"],
      "matrix",
    ),
    isCommon: true,
  },
  oneWay: MOVE_OPTIONS.oneWay,
  ...STILL_IMAGE_OPTIONS,
} as const;
type RegionOptions = MapOptions & ParsedOptions<typeof ADJACENCY_OPTIONS & typeof REGION_OPTIONS>;

export const REGIONS_COMMAND: CommandSpec = {
  name: "regions",
  summary: "label the connected components of a map",
  arguments: [MAP_ARGUMENT],
  examples: [
    "regions islands.txt --walls 0 --print count",
    "regions garden.txt --same --format table",
    "regions maze.png -o walls.png",
  ],
  options: { Grid: PROBLEM_OPTION_GROUPS.Grid, Moves: ADJACENCY_OPTIONS, Regions: REGION_OPTIONS },
  outputExtensions: [...TEXT_EXTENSIONS, ...RASTER_EXTENSIONS, ...IMAGE_EXTENSIONS],
  rejectsOption: (option) => ["--one-way", "--draw parents", "--draw estimates"].includes(option),
  run: ([map], options) => runRegions(map, options),
};

/** Throws unless every move of `graph` has a reverse move, which connected components require. */
function validateSymmetricMoves({ isSymmetric, rules }: GridGraph): void {
  if (isSymmetric) return;
  let remedy = "add the reverse of each move to --moves";
  if (rules.oneWay) remedy = "omit --one-way";
  else if (rules.climb && rules.climb[0] !== -rules.climb[1]) remedy = "give --climb a symmetric range, such as -1:1";
  throw new GridSearchError(
    `regions needs reversible moves; ${remedy}, or find the cells reachable from one cell with bfs --from`,
  );
}

/** Prints a hint on a terminal if --diagonal differs from 8-connectivity, which users of image labeling expect. */
function warnAboutCornerContacts({ rules }: GridGraph): void {
  if (!rules.diagonal || rules.corners === "squeeze" || rules.same || rules.climb || !isTerminal("stderr")) return;
  printDiagnostic(
    "gridsearch: --diagonal does not pass between two walls; to connect cells at their corners, use --moves king",
  );
}

async function runRegions(mapPath: string | undefined, options: RegionOptions): Promise<number> {
  const { print, output, format = getTextExtension(output) ?? "matrix" } = options;
  const renderTarget = getRenderTarget(options) as Exclude<RenderTarget, "html"> | null;
  const searchLayer = options.draw?.flat().find((layer) => layer === "parents" || layer === "estimates");
  if (searchLayer) throw new GridSearchError(formatUnsupportedOption("regions", `--draw ${searchLayer}`));
  const rasterFormat = getRasterExtension(options);
  const map = await loadMapFromOptions("regions", mapPath, options);
  const graph = createGridGraph(map, toRuleOptions(options));
  validateSymmetricMoves(graph);
  warnAboutCornerContacts(graph);

  const components = labelComponents(graph);
  if (print) {
    const metric =
      print === "count"
        ? components.componentCount
        : computeComponentSizes(components).reduce((maxSize, size) => Math.max(maxSize, size));
    await writeOutputLines(output, [String(metric)]);
  } else if (renderTarget || format === "picture") {
    const { renderComponents } = await import("../render.ts");
    await renderComponents(graph, components, renderTarget ?? "text", options);
  } else if (rasterFormat) {
    await writeOutput(output, (writer) =>
      RASTER_WRITERS[rasterFormat](writer, map, createLabelMatrix(components), undefined),
    );
  } else {
    const terminal = await getTerminalInfo(options);
    await writeOutput(output, (writer) => COMPONENT_FORMAT_WRITERS[format](writer, graph, components, terminal));
    if (format === "matrix") warnIfTooWide(graph.cols * (String(components.componentCount).length + 1) - 1, terminal);
  }
  return 0;
}
