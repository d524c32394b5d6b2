import { ONE_WAY_ARROWS } from "../../graph/constraints/one-way.ts";
import type { GridGraph } from "../../graph/grid-graph.ts";
import type { SearchProblem } from "../../problem/search-problem.ts";
import { findCentralCell, groupAdjacentCells } from "./cell-groups.ts";
import { NO_CLEARANCE, ONE_WAY, START, TARGET, WALL } from "./palette.ts";
import type { BaseLayer, CellMarker, LegendEntry, MazeImage, TerrainLayer } from "./render-model.ts";
import { getSpecialCellLetter, listSpecialCellGroups } from "./special-cells.ts";
import { paintTerrain } from "./terrain.ts";

// Above these limits, cells are shown by color only, without letters.
const MAX_ENDPOINT_MARKERS = 64;
const MAX_MARKED_CELLS = 50000;

/** A base layer, and the legend entries of the colors that occur in it. */
export interface BaseLayerWithLegend extends BaseLayer {
  readonly legendEntries: readonly LegendEntry[];
}

/** Creates the layer of the map and the endpoints of `problem`. If `shouldDrawMap` is false, all other cells are floor. */
export function createBaseLayer(problem: SearchProblem, shouldDrawMap: boolean, maze?: MazeImage): BaseLayerWithLegend {
  const { graph, starts, targets } = problem;
  const builder = new BaseLayerBuilder(graph, maze);
  if (shouldDrawMap) builder.addMap();
  builder.addEndpoints(starts, START, "S");
  // A problem with --visit and no target uses the required cells as its targets. They keep their own color.
  const areTargetsImplicit = graph.rules.visit && String(targets) === String(graph.rules.visit);
  if (!areTargetsImplicit) builder.addEndpoints(targets, TARGET, "E");
  return builder.build();
}

/** Paints features in the order of the calls: later ones overwrite earlier ones. */
class BaseLayerBuilder {
  private readonly colors: Uint8Array;
  private readonly markers: CellMarker[] = [];
  private readonly legendEntries: LegendEntry[] = [
    { text: "start", paletteIndices: [START] },
    { text: "target", paletteIndices: [TARGET] },
  ];
  private terrain?: TerrainLayer;
  private thinWalls?: Uint8Array;

  constructor(
    private readonly graph: GridGraph,
    private readonly maze: MazeImage | undefined,
  ) {
    this.colors = new Uint8Array(graph.cellCount);
  }

  addMap(): void {
    this.addWalls();
    this.addTerrain();
    this.addOneWayCells();
    this.addNoClearanceCells();
    this.addSpecialCells();
  }

  addEndpoints(cells: Int32Array, color: number, letter: string): void {
    const { graph, maze, colors } = this;
    const groups =
      cells.length > MAX_MARKED_CELLS
        ? []
        : groupAdjacentCells(graph, cells, maze?.corridorWidth ?? 0, MAX_ENDPOINT_MARKERS);
    const centralCells = groups.map((group) => findCentralCell(graph, group));
    for (const [i, groupCells] of groups.entries()) {
      this.markers.push({ cell: centralCells[i], paletteIndex: color, letter, groupCells });
    }
    // A border opening of a maze image is many cells wide, so only its marker is colored.
    const coloredCells = maze && centralCells.length > 0 ? centralCells : cells;
    for (const cell of coloredCells) colors[cell] = color;
  }

  build(): BaseLayerWithLegend {
    const { colors, terrain, markers, maze, thinWalls } = this;
    const legendEntries = this.legendEntries.filter(({ paletteIndices }) =>
      paletteIndices.some((color) => colors.includes(color)),
    );
    return { paletteIndices: colors, terrain, markers, maze, thinWalls, legendEntries };
  }

  private addWalls(): void {
    const { colors } = this;
    const { open, thinWalls } = this.graph.grid;
    this.thinWalls = thinWalls;
    // The source image of a maze already shows its walls.
    if (this.maze?.samplePixels) return;
    for (let cell = 0; cell < colors.length; cell++) colors[cell] = (1 - open[cell]) * WALL;
    this.legendEntries.push({ text: "wall", paletteIndices: [WALL] });
  }

  private addTerrain(): void {
    const painted = paintTerrain(this.graph, this.colors);
    if (!painted) return;
    this.terrain = painted.terrain;
    this.legendEntries.push(...painted.legendEntries);
  }

  private addOneWayCells(): void {
    const { graph, colors } = this;
    const { open, values } = graph.grid;
    if (!graph.rules.oneWay || !values) return;
    const colorByCode = values.palette.map((value) => ONE_WAY[ONE_WAY_ARROWS.indexOf(value as string)]);
    for (let cell = 0; cell < colors.length; cell++) {
      if (open[cell]) colors[cell] = colorByCode[values.codes[cell]] ?? colors[cell];
    }
    this.legendEntries.push({ text: "one way", paletteIndices: ONE_WAY });
  }

  private addNoClearanceCells(): void {
    const { graph, colors } = this;
    if (!graph.footprint) return;
    const { occupiableMask } = graph;
    const { open } = graph.grid;
    for (let cell = 0; cell < colors.length; cell++) {
      if (open[cell] > occupiableMask[cell]) colors[cell] = NO_CLEARANCE;
    }
    this.legendEntries.push({ text: "no clearance", paletteIndices: [NO_CLEARANCE] });
  }

  private addSpecialCells(): void {
    const { graph, colors } = this;
    const specialCells = new Set<number>();
    for (const { text, paletteIndex, cells } of listSpecialCellGroups(graph)) {
      for (const cell of cells) {
        colors[cell] = paletteIndex;
        specialCells.add(cell);
      }
      this.legendEntries.push({ text, paletteIndices: [paletteIndex] });
    }
    if (specialCells.size > MAX_MARKED_CELLS) return;
    for (const cell of specialCells) {
      const letter = getSpecialCellLetter(graph, cell);
      this.markers.push({ cell, paletteIndex: colors[cell], letter, groupCells: [cell] });
    }
  }
}
