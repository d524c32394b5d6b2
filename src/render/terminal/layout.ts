import type { GridSize } from "../../grid/grid.ts";
import type { TerminalInfo } from "../../output/buffered-writer.ts";

/** The number of columns between two panels. */
export const PANEL_GAP = 2;
/** The maximum factor by which downsampling changes the aspect ratio of a map, to fill the available space. */
const MAX_ASPECT_DISTORTION = 1.4;
const MIN_PANEL_WIDTH = 18;
/** In a narrower panel, the caption has two lines. */
const MIN_SINGLE_LINE_CAPTION_WIDTH = 60;
/** Downsampling keeps at least this many tiles per side, if the map and the terminal are large enough. */
const MIN_TILES_PER_SIDE = 4;

/** The size of a tile in columns and lines. Two tiles of height 0.5 share a character, which requires color. */
export interface TileSize {
  readonly width: number;
  readonly height: number;
  /** 1 if the size includes a thin wall above the tile and one to its left. The map then has one more line and column. */
  readonly wallThickness?: number;
}

export interface TerminalLayout {
  readonly tileGridSize: GridSize;
  readonly tileSize: TileSize;
  /** Whether there are labels and they fit in the tiles. */
  readonly hasLabels: boolean;
  readonly panelsPerRow: number;
  /** The number of panels that fit on the screen together, or 0 if even one does not fit. */
  readonly panelsPerPage: number;
  /** The number of columns available to each panel. */
  readonly panelWidth: number;
  readonly captionLineCount: number;
}

export interface LayoutConstraints {
  readonly gridSize: GridSize;
  readonly hasThinWalls: boolean;
  readonly panelCount: number;
  /** The length of the longest label, or 0 if there are none. */
  readonly labelLength: number;
  /** Whether labels have priority over showing several panels together. */
  readonly shouldPreferLabels: boolean;
  /** Whether tiles of at least one line, which can show glyphs, have priority over showing several panels together. */
  readonly shouldPreferFullLines: boolean;
  /** The number of lines available to the panels and their captions. */
  readonly availableLineCount: number;
  /** Whether a map may exceed `availableLineCount` to avoid downsampling. */
  readonly canScroll: boolean;
}

/** Chooses a layout. The priorities are: full resolution, even at one panel per page; more panels; larger tiles. */
export function chooseLayout(constraints: LayoutConstraints, terminal: TerminalInfo): TerminalLayout {
  return new LayoutSelector(constraints, terminal).selectLayout();
}

class LayoutSelector {
  private readonly hasColor: boolean;
  private readonly minTileSize: TileSize;
  /** The width of a label and the glyph before it. */
  private readonly labeledTileWidth: number;

  constructor(
    private readonly constraints: LayoutConstraints,
    private readonly terminal: TerminalInfo,
  ) {
    this.hasColor = terminal.chalk !== null;
    this.minTileSize = { width: 1, height: this.hasColor ? 0.5 : 1 };
    this.labeledTileWidth = constraints.labelLength + 1;
  }

  selectLayout(): TerminalLayout {
    const { availableLineCount, canScroll } = this.constraints;
    let layout = this.findFullResolutionLayout(this.listWalledTileSizes(), canScroll ? Infinity : availableLineCount);
    layout ??= this.findFullResolutionLayout(this.listTileSizes(), availableLineCount);
    if (canScroll) layout ??= this.findFullResolutionLayout([this.minTileSize], 2 * availableLineCount);
    return layout ?? this.selectDownsampledLayout();
  }

  /** Lists the candidate sizes that include thin walls, from largest to smallest. */
  private listWalledTileSizes(): TileSize[] {
    if (!this.constraints.hasThinWalls) return [];
    const widths = [Math.max(3, this.labeledTileWidth) + 1, 4, 2];
    return widths.map((width) => ({ width, height: 2, wallThickness: 1 }));
  }

  /** Lists the candidate sizes without thin walls, in order of preference. */
  private listTileSizes(): TileSize[] {
    const { hasColor, labeledTileWidth } = this;
    const sizes: TileSize[] = [];
    if (hasColor) {
      sizes.push(
        { width: Math.max(7, labeledTileWidth), height: 3 },
        { width: Math.max(4, labeledTileWidth), height: 2 },
      );
    }
    if (this.constraints.labelLength > 0) {
      sizes.push({ width: labeledTileWidth + 1, height: 1 }, { width: labeledTileWidth, height: 1 });
    }
    sizes.push({ width: 2, height: 1 });
    if (hasColor) sizes.push({ width: 1, height: 0.5 });
    sizes.push({ width: 1, height: 1 });
    return sizes;
  }

  /** Returns the highest-scoring layout that fits in `lineCount` lines. Ties go to the earliest of `tileSizes`. */
  private findFullResolutionLayout(tileSizes: TileSize[], lineCount: number): TerminalLayout | undefined {
    const { gridSize, panelCount } = this.constraints;
    return tileSizes
      .map((tileSize) => this.createLayout(gridSize, tileSize, lineCount, panelCount))
      .filter(({ panelsPerPage }) => panelsPerPage > 0)
      .sort((a, b) => compareLexicographically(this.scoreLayout(b), this.scoreLayout(a)))[0];
  }

  /** Returns the criteria of a layout in order of priority. Higher values are better. */
  private scoreLayout({ tileSize, hasLabels, panelsPerPage, panelsPerRow }: TerminalLayout): number[] {
    const { shouldPreferLabels, shouldPreferFullLines } = this.constraints;
    return [
      shouldPreferLabels && hasLabels ? 1 : 0,
      shouldPreferFullLines && tileSize.height >= 1 ? 1 : 0,
      Math.min(panelsPerRow, 2),
      panelsPerPage,
      hasLabels ? 1 : 0,
    ];
  }

  /**
   * Returns the layout with the most panels per row that keeps 85% of the tiles of a single full-width panel. The
   * threshold is 50% if even that panel has more than 16 cells per tile.
   */
  private selectDownsampledLayout(): TerminalLayout {
    const { gridSize, panelCount } = this.constraints;
    const layouts = Array.from({ length: panelCount }, (_, i) => this.createDownsampledLayout(i + 1));
    const countTiles = ({ tileGridSize }: TerminalLayout): number => tileGridSize.rows * tileGridSize.cols;
    const maxTileCount = countTiles(layouts[0]);
    const minTileFraction = gridSize.rows * gridSize.cols > 16 * maxTileCount ? 0.5 : 0.85;
    return layouts.findLast((layout) => countTiles(layout) >= minTileFraction * maxTileCount) as TerminalLayout;
  }

  private createDownsampledLayout(panelsPerRow: number): TerminalLayout {
    const { minTileSize } = this;
    const { gridSize, availableLineCount } = this.constraints;
    const maxCols = this.computePanelWidth(panelsPerRow);
    const maxRows = Math.max(1, availableLineCount - 1 - getCaptionLineCount(maxCols)) / minTileSize.height;
    const minRowFactor = gridSize.rows / maxRows;
    const minColFactor = gridSize.cols / maxCols;
    // A character is about twice as high as it is wide.
    const tileAspectRatio = 2 * minTileSize.height;
    const rowFactor = Math.max(1, minRowFactor, minColFactor / MAX_ASPECT_DISTORTION);
    const colFactor = Math.max(1, minColFactor, minRowFactor / tileAspectRatio / MAX_ASPECT_DISTORTION);
    const rows = Math.max(Math.round(gridSize.rows / rowFactor), Math.min(gridSize.rows, MIN_TILES_PER_SIDE, maxRows));
    const cols = Math.max(Math.round(gridSize.cols / colFactor), Math.min(gridSize.cols, MIN_TILES_PER_SIDE, maxCols));
    const lineCount = Math.max(availableLineCount, Math.ceil(rows * minTileSize.height) + 2);
    return this.createLayout({ rows, cols }, minTileSize, lineCount, panelsPerRow);
  }

  /** Arranges the panels in balanced rows of at most `maxPanelsPerRow`, on pages of `lineCount` lines. */
  private createLayout(
    tileGridSize: GridSize,
    tileSize: TileSize,
    lineCount: number,
    maxPanelsPerRow: number,
  ): TerminalLayout {
    const { gridSize, panelCount, labelLength } = this.constraints;
    const { wallThickness = 0 } = tileSize;
    const mapWidth = computeMapWidth(tileGridSize, tileSize);
    const mapHeight = Math.ceil(tileGridSize.rows * tileSize.height) + wallThickness;
    const panelStride = Math.max(mapWidth, MIN_PANEL_WIDTH) + PANEL_GAP;
    const fittingPanelCount = Math.floor((this.terminal.columnCount + PANEL_GAP) / panelStride);
    const panelRowCount = Math.ceil(panelCount / Math.max(1, Math.min(maxPanelsPerRow, fittingPanelCount)));
    const panelsPerRow = Math.ceil(panelCount / panelRowCount);
    const panelWidth = this.computePanelWidth(panelsPerRow);
    const captionLineCount = getCaptionLineCount(panelWidth);
    const panelRowsPerPage = Math.floor(lineCount / (mapHeight + captionLineCount));
    const panelsPerPage = mapWidth > panelWidth ? 0 : Math.min(panelCount, panelsPerRow * panelRowsPerPage);
    const hasLabels =
      labelLength > 0 && tileGridSize === gridSize && tileSize.width - wallThickness >= this.labeledTileWidth;
    return { tileGridSize, tileSize, hasLabels, panelsPerRow, panelsPerPage, panelWidth, captionLineCount };
  }

  private computePanelWidth(panelsPerRow: number): number {
    return Math.max(1, Math.floor((this.terminal.columnCount + PANEL_GAP) / panelsPerRow) - PANEL_GAP);
  }
}

/** Returns the width of a map in columns. */
export function computeMapWidth({ cols }: GridSize, { width, wallThickness = 0 }: TileSize): number {
  return cols * width + wallThickness;
}

function getCaptionLineCount(panelWidth: number): number {
  return panelWidth >= MIN_SINGLE_LINE_CAPTION_WIDTH ? 1 : 2;
}

/** A sort comparator for arrays of equal length. */
function compareLexicographically(a: number[], b: number[]): number {
  const index = a.findIndex((value, i) => value !== b[i]);
  return index < 0 ? 0 : a[index] - b[index];
}
