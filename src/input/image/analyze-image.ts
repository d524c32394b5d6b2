// Detects a maze and its endpoint markers in an image, and applies them to the map of its thresholded pixels.

import type { Mask } from "../../grid/flood-fill.ts";
import { computeBorderFraction } from "../../grid/grid.ts";
import { type AmbiguousArea, createCellSet, type GridMap } from "../../problem/grid-map.ts";
import { applyLookupTable } from "../classify/lookup-table.ts";
import { type ColorMarkers, findColorMarkers, NO_COLOR_MARKERS } from "./color-markers.ts";
import { findColorPatch, openMarker, snapEndpoint } from "./endpoint-markers.ts";
import { createMaze, findOutline, findPaleLines, listLabeledCells, type PaleLines } from "./fallback.ts";
import { estimateWidth, FLOOR, isWallLabel, MAIN_FLOOR, MARGIN, sampleRunLengths, WALL } from "./mask.ts";
import type { Maze } from "./maze.ts";
import { eraseColorMarkers, findFramedMaze, segmentMaze } from "./maze-segmentation.ts";
import { listCellsAdjacentToMargin } from "./outline.ts";
import { convertTo8Bit, type Pixels, sampleValues } from "./pixels.ts";

/** An image of at most this many pixels per side is too small for a drawing, so it has one pixel per cell. */
const MAX_BITMAP_SIDE = 64;
/** An image with more distinct sample values than this is antialiased or has lossy compression. */
const MAX_HARD_EDGED_VALUE_COUNT = 6;

export interface ImageAnalysisOptions {
  /** Whether --walls, --open or --cost determines the walls, so that no threshold is selected. */
  readonly hasExplicitWalls: boolean;
  /** The pixels that options give as endpoints. They affect only the markers that they lie on. */
  readonly endpointCells: readonly number[];
  /** Whether to treat the image as a maze even if none is detected. */
  readonly forcesMaze: boolean;
}

export interface ImageAnalysis {
  readonly map: GridMap;
  /** In pixels. It is absent unless the image is a maze. */
  readonly corridorWidth?: number;
}

/** Returns `map`, the classification of `image`, with the detected walls and endpoints. Overwrites `map.grid.open`. */
export function analyzeImage(map: GridMap, image: Pixels, options: ImageAnalysisOptions): ImageAnalysis {
  const { hasExplicitWalls, endpointCells, forcesMaze } = options;
  const gridMask: Mask = { rows: image.rows, cols: image.cols, bytes: map.grid.open };
  const valueCount = new Set(sampleValues(image.samples)).size;
  const hasHardEdges = valueCount <= MAX_HARD_EDGED_VALUE_COUNT;
  const isPixelScale = hasOnePixelPerCell(gridMask, hasHardEdges);
  const hasBorderWall = computeBorderFraction(gridMask, (cell) => gridMask.bytes[cell] === WALL) > 0;
  const isBitmap = isPixelScale && hasBorderWall && !forcesMaze;
  if (isBitmap && image.channelCount === 1 && (valueCount <= 2 || !hasHardEdges)) return { map };

  const pixels = convertTo8Bit(image);
  const labelSample = sampleValues(gridMask.bytes);
  const darkFraction =
    labelSample.reduce((count, label) => (label === WALL ? count + 1 : count), 0) / labelSample.length;
  // A marker becomes floor, which has no single cost if the grid has a cost table.
  const supportsMarkers = !map.grid.costs.table;
  const markers = supportsMarkers
    ? findColorMarkers(pixels, darkFraction > 2 / 3 ? "light" : "dark")
    : NO_COLOR_MARKERS;
  const patchCells = supportsMarkers ? endpointCells.flatMap((cell) => findColorPatch(pixels, cell)) : [];
  function findLines(): PaleLines {
    if (hasExplicitWalls) return { walls: gridMask, cells: [] };
    const isAntialiased = !(isPixelScale && hasHardEdges);
    return findPaleLines(pixels, gridMask, [...markers.cells, ...patchCells], isAntialiased);
  }

  if (!isBitmap) {
    let maze = hasExplicitWalls
      ? findFramedMaze(() => ({ ...gridMask, bytes: gridMask.bytes.slice() }), markers)
      : segmentMaze(pixels, markers, darkFraction);
    if (forcesMaze) maze ??= createMaze(eraseColorMarkers(findLines().walls, markers));
    if (maze) return { map: applyMaze(map, maze, pixels, markers, endpointCells), corridorWidth: maze.corridorWidth };
  }

  const mayUseMarkers = endpointCells.length < 2 || endpointCells.some((cell) => markers.cells.includes(cell));
  if (markers.endpoints.length > 0 && mayUseMarkers) eraseColorMarkers(gridMask, markers);
  for (const cell of patchCells) gridMask.bytes[cell] = FLOOR;
  const markedMap: GridMap = { ...map, ...createEndpointMarkers(markers, (cell) => [cell]) };
  if (isBitmap) {
    const mayHavePaleLines = valueCount > 2 && hasHardEdges;
    if (!mayHavePaleLines) return { map: markedMap };
    return { map: { ...markedMap, findAmbiguousAreas: () => listAmbiguousAreas(findLines(), false) } };
  }
  return {
    map: {
      ...markedMap,
      requiresExplicitEndpoints: !isPixelScale,
      findAmbiguousAreas: () => listAmbiguousAreas(findLines(), true),
      decisions: ["no maze, so the pixels are read as they are"],
    },
  };
}

/** Returns whether `mask` is very small, or has hard edges with walls and corridors of at most 2 pixels. */
function hasOnePixelPerCell(mask: Mask, hasHardEdges: boolean): boolean {
  if (Math.max(mask.rows, mask.cols) <= MAX_BITMAP_SIDE) return true;
  const isNarrow = (label: number): boolean => estimateWidth(sampleRunLengths(mask, label)) <= 2;
  return hasHardEdges && isNarrow(FLOOR) && isNarrow(WALL) && mask.bytes.includes(WALL);
}

function listAmbiguousAreas({ walls, cells }: PaleLines, mayHaveMargin: boolean): AmbiguousArea[] {
  const outline = mayHaveMargin ? findOutline(walls) : null;
  const marginCells = outline ? listLabeledCells(outline, MARGIN) : [];
  const areas: AmbiguousArea[] = [
    { cells, action: "cross a pale line", mazeEffect: "make such lines walls" },
    { cells: marginCells, action: "go around the outside of the drawing", mazeEffect: "stay inside its outline" },
  ];
  return areas.filter((area) => area.cells.length > 0);
}

/** Converts `markers` to the start and target of a map. `getCells` maps a marker's center to its endpoint cells. */
function createEndpointMarkers(
  markers: ColorMarkers,
  getCells: (cell: number) => readonly number[],
): Pick<GridMap, "start" | "target"> {
  const [start, target] = markers.endpoints.map(({ cell, color }) => ({
    cells: createCellSet(getCells(cell)),
    label: `the ${color} marker`,
  }));
  return { start, target };
}

/** Returns `map` with the walls, openings and markers of `maze`. Overwrites `map.grid.open`. */
function applyMaze(
  map: GridMap,
  maze: Maze,
  pixels: Pixels,
  markers: ColorMarkers,
  endpointCells: readonly number[],
): GridMap {
  const { mask, corridorWidth, openings } = maze;
  const markerCenters = markers.endpoints.map(({ cell }) => cell);
  for (const cell of [...markerCenters, ...endpointCells]) openMarker(maze, pixels, cell);
  applyMask(map, mask);

  const snapToCorridor = (cell: number): readonly number[] => snapEndpoint(maze, cell);
  // In a maze with two openings, color markers that are off the main floor may be decoration.
  const usesMarkers = markerCenters
    .map(snapToCorridor)
    .every((cells) => cells.length > 0 && (openings.length !== 2 || mask.bytes[cells[0]] === MAIN_FLOOR));
  // If much of the floor is in other components, those may have further openings.
  const mayHaveMoreOpenings = openings.length === 2 && maze.mainFloorFraction < 2 / 3;
  const areOpeningsAmbiguous = mayHaveMoreOpenings || (!usesMarkers && endpointCells.length === 0);
  const marginNote = openings.length > 0 ? ", whose margin is outside the map" : "";
  return {
    ...map,
    ...(usesMarkers ? createEndpointMarkers(markers, snapToCorridor) : {}),
    borderOpenings: areOpeningsAmbiguous
      ? []
      : openings.map((cells) => ({ cells, maxEndpointDistance: corridorWidth })),
    openingCells: openings.flat(),
    snapToCorridor,
    isInMargin: (cell) => mask.bytes[cell] === MARGIN,
    requiresExplicitEndpoints: true,
    decisions: [`a maze with corridors ${corridorWidth} wide${marginNote}`],
  };
}

/**
 * Overwrites `map.grid.open` with the walls of a maze's `mask`. Selected endpoint cells inside the outline stay open.
 */
function applyMask(map: GridMap, mask: Mask): void {
  const { bytes } = mask;
  const { open } = map.grid;
  // No path can enter a margin that touches no floor, so such a margin stays open.
  const isMarginBlocked = [MAIN_FLOOR, FLOOR].some((label) => listCellsAdjacentToMargin(mask, label).length > 0);
  const isBlocked = (label: number): boolean => isWallLabel(label) || (label === MARGIN && isMarginBlocked);
  const isOpenByLabel = Uint8Array.from({ length: 256 }, (_, label) => (isBlocked(label) ? 0 : 1));
  applyLookupTable(bytes, isOpenByLabel, open);
  for (const forEachCell of map.cellsBySelector?.values() ?? []) {
    forEachCell((cell) => {
      open[cell] = bytes[cell] === MARGIN ? 0 : 1;
    });
  }
}
