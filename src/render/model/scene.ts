import type { GridSize } from "../../grid/grid.ts";
import { BROKEN_WALL, blendColors, CURRENT_CELL, FRONTIER, NO_OVERLAY, PATH, START, WALL } from "./palette.ts";
import type { BaseLayer, CellLabel, LegendEntry, Panel, RenderModel } from "./render-model.ts";
import { forEachRouteCell } from "./route.ts";
import { STAGE_CURRENT, STAGE_FRONTIER, STAGE_SETTLED } from "./timeline.ts";

/** An animation frame, which shows the search after `stepIndex`. The previous frame showed `previousStepIndex`. */
export interface FrameInterval {
  readonly previousStepIndex: number;
  readonly stepIndex: number;
}

/** A map at the output resolution of `rows` x `cols` tiles. A tile is one cell, or a block of cells if downsampled. */
export class DownsampledGrid implements GridSize {
  readonly rows: number;
  readonly cols: number;
  /** Whether each tile is one cell. */
  readonly isFullResolution: boolean;
  /** The base layer color of each tile. */
  readonly baseColors: Uint8Array;
  /** The RGBA pixels of a maze's source image, one per tile, which replace the floor color. */
  readonly backgroundPixels?: Int32Array;
  private readonly gridSize: GridSize;
  /** The tile index of a cell is `rowOffsets[row] + colOffsets[col]`. */
  private readonly rowOffsets: Int32Array;
  private readonly colOffsets: Int32Array;

  constructor({ graph, baseLayer }: RenderModel, { rows, cols }: GridSize) {
    this.rows = rows;
    this.cols = cols;
    this.gridSize = graph;
    this.isFullResolution = rows * cols === graph.cellCount;
    this.rowOffsets = new Int32Array(graph.rows).map((_, row) => Math.floor((row * rows) / graph.rows) * cols);
    this.colOffsets = new Int32Array(graph.cols).map((_, col) => Math.floor((col * cols) / graph.cols));
    this.backgroundPixels = baseLayer.maze?.samplePixels?.(this);
    this.baseColors =
      this.isFullResolution || this.backgroundPixels
        ? this.downsampleByMax(baseLayer.paletteIndices)
        : this.downsampleBaseLayer(baseLayer);
  }

  getTileIndex(cell: number): number {
    return this.rowOffsets[(cell / this.gridSize.cols) | 0] + this.colOffsets[cell % this.gridSize.cols];
  }

  /** Returns the highest palette index among the cells of each tile. At full resolution, returns `cellColors` itself. */
  downsampleByMax(cellColors: Uint8Array): Uint8Array {
    if (this.isFullResolution) return cellColors;
    const { rowOffsets, colOffsets } = this;
    const tileColors = new Uint8Array(this.rows * this.cols);
    const emptyRow = new Uint8Array(colOffsets.length);
    for (let row = 0; row < rowOffsets.length; row++) {
      const rowColors = cellColors.subarray(row * colOffsets.length, (row + 1) * colOffsets.length);
      if (Buffer.compare(rowColors, emptyRow) === 0) continue;
      for (let col = 0; col < rowColors.length; col++) {
        const tile = rowOffsets[row] + colOffsets[col];
        tileColors[tile] = Math.max(rowColors[col], tileColors[tile]);
      }
    }
    return tileColors;
  }

  /** Downsamples each of `tables`. A tile takes the value of its cell with the lowest nonzero `insertionSteps`, or 0. */
  downsampleByEarliestStep(insertionSteps: Int32Array, tables: Int32Array[]): Int32Array[] {
    if (this.isFullResolution) return tables;
    const { rowOffsets, colOffsets } = this;
    const earliestCells = new Int32Array(this.rows * this.cols).fill(-1);
    for (let row = 0, cell = 0; row < rowOffsets.length; row++) {
      for (let col = 0; col < colOffsets.length; col++, cell++) {
        if (insertionSteps[cell] <= 0) continue;
        const tile = rowOffsets[row] + colOffsets[col];
        const earliestCell = earliestCells[tile];
        if (earliestCell < 0 || insertionSteps[cell] < insertionSteps[earliestCell]) earliestCells[tile] = cell;
      }
    }
    return tables.map((table) => earliestCells.map((cell) => (cell < 0 ? 0 : table[cell])));
  }

  /**
   * A tile is a wall if its wall density is well above that of the whole map. This threshold preserves narrow walls
   * without turning uniform noise into solid wall. Other tiles take the highest palette index of their non-wall cells.
   */
  private downsampleBaseLayer({ paletteIndices: cellColors, maze }: BaseLayer): Uint8Array {
    const { rowOffsets, colOffsets } = this;
    const tileColors = new Uint8Array(this.rows * this.cols);
    const wallWeights = new Int32Array(tileColors.length);
    const cellCounts = new Int32Array(tileColors.length);
    // The walls of a maze image can be far thinner than a tile, so their top and left edges count as one tile thick.
    const tileHeight = Math.ceil(rowOffsets.length / this.rows);
    const tileWidth = Math.ceil(colOffsets.length / this.cols);
    const computeEdgeWeight = (cell: number): number =>
      tileHeight * +(cellColors[cell - colOffsets.length] !== WALL) + tileWidth * +(cellColors[cell - 1] !== WALL);
    let wallCount = 0;
    for (let row = 0, cell = 0; row < rowOffsets.length; row++) {
      for (let col = 0; col < colOffsets.length; col++, cell++) {
        const tile = rowOffsets[row] + colOffsets[col];
        const wallBit = +(cellColors[cell] === WALL);
        cellCounts[tile]++;
        wallWeights[tile] += maze && wallBit ? 1 + computeEdgeWeight(cell) : wallBit;
        wallCount += wallBit;
        if (tileColors[tile] < cellColors[cell] * (1 - wallBit)) tileColors[tile] = cellColors[cell];
      }
    }
    const densityThreshold = maze ? 0.7 : Math.min(0.65, (1.4 * wallCount) / cellColors.length);
    for (let tile = 0; tile < tileColors.length; tile++) {
      if (tileColors[tile] < START && wallWeights[tile] > densityThreshold * cellCounts[tile]) tileColors[tile] = WALL;
    }
    return tileColors;
  }
}

/** A panel at tile resolution. It computes the overlay and the labels of any animation frame. */
export class PanelScene {
  readonly panel: Panel;
  /** The overlay color of each tile after the search. */
  finalOverlay: Uint8Array;
  /** Whether `finalOverlay` includes the route. If false, the caller draws the route as a line. */
  readonly isRouteRasterized: boolean;
  private readonly tiles: DownsampledGrid;
  private readonly settledOverlay?: Uint8Array;
  /** The timeline's `insertionSteps` and `removalSteps`, per tile. Empty if the panel is not animated. */
  private readonly stepTables: Int32Array[] = [];

  constructor({ graph }: RenderModel, panel: Panel, tiles: DownsampledGrid, isRouteRasterized: boolean) {
    const { overlay, route, animation } = panel;
    this.panel = panel;
    this.tiles = tiles;
    this.isRouteRasterized = isRouteRasterized;
    this.finalOverlay = tiles.downsampleByMax(overlay);
    if (route && isRouteRasterized) {
      const overlayWithRoute = this.finalOverlay.slice();
      forEachRouteCell(graph, route, (cell) => {
        overlayWithRoute[tiles.getTileIndex(cell)] = overlay[cell] === BROKEN_WALL ? BROKEN_WALL : PATH;
      });
      this.finalOverlay = overlayWithRoute;
    }
    if (animation) {
      const { insertionSteps, removalSteps } = animation.timeline;
      this.settledOverlay = tiles.downsampleByMax(animation.settledOverlay);
      this.stepTables = tiles.downsampleByEarliestStep(insertionSteps, [insertionSteps, removalSteps]);
    }
  }

  /** Returns the `STAGE_*` value of each tile in a frame, or null if the search is over or the panel is not animated. */
  computeStages({ previousStepIndex, stepIndex }: FrameInterval): Uint8Array | null {
    const timeline = this.panel.animation?.timeline;
    if (!timeline || stepIndex > timeline.stepCount) return null;
    const [insertionSteps, removalSteps] = this.stepTables;
    // If the frontier is unknown or thinner than a tile, the tiles inserted since the previous frame represent it.
    const maxSettledInsertionStep = this.tiles.isFullResolution && timeline.isObserved ? stepIndex : previousStepIndex;
    const stages = new Uint8Array(insertionSteps.length);
    // Branchless, because it runs for every tile of every frame.
    for (let tile = 0; tile < stages.length; tile++) {
      const insertedBit = +(insertionSteps[tile] > 0) & +(insertionSteps[tile] <= stepIndex);
      const removedBit = +(removalSteps[tile] > 0) & +(removalSteps[tile] <= stepIndex);
      const settledBit = removedBit & +(insertionSteps[tile] <= maxSettledInsertionStep);
      stages[tile] = insertedBit * (STAGE_FRONTIER + settledBit * (STAGE_SETTLED - STAGE_FRONTIER));
    }
    const keyframe = timeline.getKeyframe(stepIndex);
    if (keyframe) stages[this.tiles.getTileIndex(keyframe.cell)] = STAGE_CURRENT;
    return stages;
  }

  /** Returns the overlay color of each tile for `stages`, or `finalOverlay` if `stages` is null. */
  computeOverlay(stages: Uint8Array | null): Uint8Array {
    const { settledOverlay } = this;
    if (!stages || !settledOverlay) return this.finalOverlay;
    const colorByStage = [NO_OVERLAY, FRONTIER, CURRENT_CELL];
    return stages.map((stage, tile) => (stage === STAGE_SETTLED ? settledOverlay[tile] : colorByStage[stage]));
  }

  /** Returns the label of `cell`, or null if its value is not final at `stages`. Requires full resolution. */
  getLabel(stages: Uint8Array | null, cell: number): CellLabel | null {
    const { getLabel, animation } = this.panel;
    const minStage = animation?.timeline.isLabelKnownOnInsertion ? STAGE_FRONTIER : STAGE_CURRENT;
    const isKnown = !stages || stages[cell] >= minStage;
    return isKnown && getLabel ? getLabel(cell) : null;
  }
}

/** Returns the elements of `entries` that have a color visible in the final state of `scenes`. */
export function filterVisibleLegendEntries(
  entries: readonly LegendEntry[],
  { baseColors }: DownsampledGrid,
  scenes: readonly PanelScene[],
): LegendEntry[] {
  function isColorVisible(color: number): boolean {
    const isBaseColor = color <= WALL || color >= START;
    if (isBaseColor) return baseColors.includes(color);
    return scenes.some((scene) => isOverlayColorVisible(scene, baseColors, color));
  }
  return entries.filter(({ paletteIndices }) => paletteIndices.some(isColorVisible));
}

function isOverlayColorVisible(
  { finalOverlay, panel, isRouteRasterized }: PanelScene,
  baseColors: Uint8Array,
  color: number,
): boolean {
  for (let tile = finalOverlay.indexOf(color); tile >= 0; tile = finalOverlay.indexOf(color, tile + 1)) {
    if (blendColors(baseColors[tile], color) !== baseColors[tile]) return true;
  }
  const hasRouteLine = !isRouteRasterized && (panel.route?.rows.length ?? 0) > 1;
  return color === PATH && hasRouteLine;
}
