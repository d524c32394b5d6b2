import { stripVTControlCharacters } from "node:util";
import { getCol, getRow, isInsideGrid } from "../../grid/grid.ts";
import { getWrappedCell } from "../../grid/wrapped-cell.ts";
import { applyStyle, type TerminalInfo } from "../../output/buffered-writer.ts";
import {
  AGENT_FOOTPRINT,
  blendColors,
  CURRENT_CELL,
  FLOOR,
  HEATMAP,
  ONE_WAY,
  PATH,
  TARGET,
  TERRAIN,
  WALL,
} from "../model/palette.ts";
import {
  computeMaxLabelWidth,
  type LegendEntry,
  type Panel,
  type RenderModel,
  type TerrainLayer,
} from "../model/render-model.ts";
import { DownsampledGrid, type FrameInterval, filterVisibleLegendEntries, PanelScene } from "../model/scene.ts";
import { getSpecialCellLetter } from "../model/special-cells.ts";
import { formatLabel, GlyphRenderer, isShadingColor, mergeCellLabels, type TileContent } from "./glyphs.ts";
import { chooseLayout, computeMapWidth, PANEL_GAP, type TerminalLayout, type TileSize } from "./layout.ts";
import { renderThinWalledMaze } from "./thin-walls.ts";

/** Side-by-side still panels are padded to this width, if it is available, to leave space for their captions. */
const PREFERRED_CAPTION_WIDTH = 36;

/** Renders a model as lines of text that fit a terminal. */
export class TerminalView {
  /** The scenes, in groups that fit on the screen together. A still image has one page, which may scroll. */
  readonly pages: PanelScene[][];
  /** Whether the panels have labels and they fit. `layout.hasLabels` is also true for terrain labels. */
  readonly hasLabels: boolean;
  private readonly layout: TerminalLayout;
  private readonly tiles: DownsampledGrid;
  private readonly glyphRenderer: GlyphRenderer;
  /** The terrain whose values label the cells if the panels have no labels. Undefined if the legend lists the values. */
  private readonly terrain: TerrainLayer | undefined;
  private readonly labelLength: number;
  private readonly legendLines: string[];

  constructor(
    private readonly model: RenderModel,
    private readonly terminal: TerminalInfo,
    private readonly isAnimated: boolean,
  ) {
    const { baseLayer } = model;
    const panels = model.panels.map(mergeCellLabels);
    const hasPanelLabels = panels[0].getLabel !== undefined;
    this.glyphRenderer = new GlyphRenderer(terminal);
    this.terrain = baseLayer.terrain?.isListedInLegend ? undefined : baseLayer.terrain;
    this.labelLength = this.computeLabelLength(panels);

    // The still image that follows an animation has no current cell.
    const shouldOmitCurrentCell = !isAnimated && panels[0].animation;
    const legendEntries = model.legendEntries.filter(
      ({ paletteIndices }) => !(shouldOmitCurrentCell && paletteIndices[0] === CURRENT_CELL),
    );
    const labelLegendText = hasPanelLabels ? model.labelDescription : `labels: ${baseLayer.terrain?.name}`;
    this.layout = this.computeLayout(legendEntries, labelLegendText);
    this.hasLabels = this.layout.hasLabels && hasPanelLabels;
    this.tiles = new DownsampledGrid(model, this.layout.tileGridSize);

    const scenes = panels.map((panel) => new PanelScene(model, panel, this.tiles, true));
    for (const scene of scenes) this.addAgentFootprints(scene);
    this.pages = splitIntoChunks(scenes, isAnimated ? Math.max(1, this.layout.panelsPerPage) : scenes.length);
    this.legendLines = this.renderLegend(
      this.selectLegendEntries(legendEntries, scenes),
      this.listLegendNotes(labelLegendText),
      this.layout.tileSize,
    );
  }

  /** Renders one page and the legend at animation frame `frame`, or in the final state if `frame` is undefined. */
  renderLines(pageIndex = 0, frame?: FrameInterval): string[] {
    const { panelsPerRow, captionLineCount } = this.layout;
    const lines: string[] = [];
    for (const rowScenes of splitIntoChunks(this.pages[pageIndex], panelsPerRow)) {
      const linesByPanel = rowScenes.map((scene) => this.renderPanel(scene, frame));
      for (const lineIndex of linesByPanel[0].keys()) {
        const line = linesByPanel.map((panelLines) => panelLines[lineIndex]).join(" ".repeat(PANEL_GAP));
        // An animation keeps its blank caption lines, so that the map does not move between frames.
        const isBlankCaption = lineIndex < captionLineCount && line.trim() === "";
        if (this.isAnimated || !isBlankCaption) lines.push(line.trimEnd());
      }
    }
    return [...lines, ...this.legendLines];
  }

  /** Returns the length of the longest label, or 0 if there are none or the map is too large for any. */
  private computeLabelLength(panels: readonly Panel[]): number {
    const { graph } = this.model;
    if (2 * graph.cols > this.terminal.columnCount || graph.rows > this.terminal.lineCount) return 0;
    const labelGetters = panels[0].getLabel ? panels.map(({ getLabel }) => getLabel) : [this.terrain?.getLabel];
    return computeMaxLabelWidth(graph, labelGetters, (label) => formatLabel(label).length);
  }

  /** Chooses the layout for the lines that remain after a legend with all `legendEntries`, and one line for the prompt. */
  private computeLayout(legendEntries: readonly LegendEntry[], labelLegendText: string): TerminalLayout {
    const { model, terminal, labelLength } = this;
    const notes = labelLength > 0 ? [labelLegendText] : [];
    const legendLineCount = this.renderLegend(legendEntries, notes, { width: 1, height: 1 }).length;
    return chooseLayout(
      {
        gridSize: model.graph,
        hasThinWalls: model.baseLayer.thinWalls !== undefined,
        panelCount: model.panels.length,
        labelLength,
        shouldPreferLabels: model.areLabelsRequested,
        shouldPreferFullLines: model.graph.rules.oneWay,
        availableLineCount: terminal.lineCount - 1 - legendLineCount,
        canScroll: !this.isAnimated && terminal.isTerminal,
      },
      terminal,
    );
  }

  /** Renders the caption and the map of a panel, with all lines padded to the same width. */
  private renderPanel(scene: PanelScene, frame: FrameInterval | undefined): string[] {
    const { panelsPerRow, tileGridSize, tileSize, panelWidth } = this.layout;
    const mapWidth = computeMapWidth(tileGridSize, tileSize);
    const width =
      this.isAnimated || panelsPerRow === 1
        ? panelWidth
        : Math.max(mapWidth, Math.min(PREFERRED_CAPTION_WIDTH, panelWidth));
    const stages = frame ? scene.computeStages(frame) : null;
    const captionLines =
      frame && stages
        ? this.formatStepCaption(scene.panel, frame.stepIndex, width)
        : this.formatSummaryCaption(scene.panel, width);
    const padding = " ".repeat(Math.max(0, width - mapWidth));
    return [...this.renderCaption(captionLines, width), ...this.renderMap(scene, stages).map((line) => line + padding)];
  }

  /** Formats the result of a search. The cost is omitted if the caption would otherwise be too long. */
  private formatSummaryCaption({ title, summaryPhrases }: Panel, width: number): string[] {
    const lines = wrapCaption(title, summaryPhrases, width);
    if (lines.length <= this.layout.captionLineCount) return lines;
    const phrasesWithoutCost = summaryPhrases.filter((phrase) => !phrase.startsWith("cost"));
    return wrapCaption(title, phrasesWithoutCost, width);
  }

  /** Formats the step index and the frontier, which has its own line in a two-line caption. */
  private formatStepCaption({ title, animation }: Panel, stepIndex: number, width: number): string[] {
    const stepText = `step ${stepIndex}`;
    const formatFrontier = (maxLength: number): string =>
      animation?.timeline.formatFrontier(stepIndex, maxLength) ?? "";
    if (this.layout.captionLineCount > 1) return [...wrapCaption(title, [stepText], width), formatFrontier(width)];
    const frontierText = formatFrontier(width - `${title}: ${stepText}, `.length);
    return wrapCaption(title, frontierText ? [stepText, frontierText] : [stepText], width);
  }

  /** Pads or truncates `lines` to `captionLineCount` lines of `width` characters, and makes the title bold. */
  private renderCaption(lines: readonly string[], width: number): string[] {
    const caption = Array.from({ length: this.layout.captionLineCount }, (_, lineIndex) =>
      (lines[lineIndex] ?? "").slice(0, width).padEnd(width),
    );
    caption[0] = caption[0].replace(/^[a-z]+/, (title) => applyStyle(this.terminal, (chalk) => chalk.bold, title));
    return caption;
  }

  /** `stages` holds the `STAGE_*` value of each tile in an animation frame, or is null for the final state. */
  private renderMap(scene: PanelScene, stages: Uint8Array | null): string[] {
    const { glyphRenderer, tiles } = this;
    const { rows, cols, baseColors } = tiles;
    const { tileSize } = this.layout;
    const { thinWalls } = this.model.baseLayer;
    const overlay = scene.computeOverlay(stages);
    const getColor = (tile: number): number => blendColors(baseColors[tile], overlay[tile]);
    const getContent = (tile: number): TileContent => this.createTileContent(scene, stages, tile, overlay[tile]);

    if (thinWalls && tileSize.wallThickness) {
      const cellWidth = tileSize.width - tileSize.wallThickness;
      const spansByLine = renderThinWalledMaze(tiles, thinWalls, cellWidth, (cell) =>
        glyphRenderer.renderMazeCell(getContent(cell), cellWidth),
      );
      return spansByLine.map((spans) => glyphRenderer.joinSpans(spans));
    }
    return Array.from({ length: Math.ceil(rows * tileSize.height) }, (_, lineIndex) => {
      const rowOffset = Math.floor(lineIndex / tileSize.height) * cols;
      // With half-height tiles and an odd row count, the last row fills both halves of its line.
      const lowerRowOffset = rowOffset + cols < baseColors.length ? rowOffset + cols : rowOffset;
      const spans = Array.from({ length: cols }, (_, col) =>
        tileSize.height < 1
          ? glyphRenderer.renderHalfBlocks(getColor(rowOffset + col), getColor(lowerRowOffset + col))
          : glyphRenderer.renderTileLine(getContent(rowOffset + col), tileSize, lineIndex % tileSize.height),
      );
      return glyphRenderer.joinSpans(spans);
    });
  }

  private createTileContent(
    scene: PanelScene,
    stages: Uint8Array | null,
    tile: number,
    overlayColor: number,
  ): TileContent {
    let baseColor = this.tiles.baseColors[tile];
    const isSpecialCell = baseColor > TARGET && this.tiles.isFullResolution;
    const letter = isSpecialCell ? getSpecialCellLetter(this.model.graph, tile) : undefined;
    let label: string | null = null;
    if (this.hasLabels) {
      label = formatLabel(scene.getLabel(stages, tile) ?? "");
    } else if (this.layout.hasLabels) {
      label = this.terrain?.getLabel(tile) ?? "";
      // Without color, the label replaces the terrain glyph.
      if (label && !this.terminal.chalk && TERRAIN.includes(baseColor)) baseColor = FLOOR;
    }
    return { baseColor, overlayColor, letter, label: label?.padStart(this.labelLength) ?? null };
  }

  /** Paints the agent's footprint at each marker into the final overlay of a scene. */
  private addAgentFootprints({ finalOverlay }: PanelScene): void {
    const { tiles } = this;
    const { graph, baseLayer } = this.model;
    if (!graph.footprint) return;
    const { width, centerOffset, isRound } = graph.footprint;
    const minOffset = Math.ceil(centerOffset - width / 2);
    const maxOffset = Math.floor(centerOffset + width / 2);

    function paintCell(row: number, col: number): void {
      if (!graph.rules.wrap && !isInsideGrid(graph, row, col)) return;
      const tile = tiles.getTileIndex(getWrappedCell(graph, row, col));
      if (finalOverlay[tile] !== PATH && tiles.baseColors[tile] !== WALL) finalOverlay[tile] = AGENT_FOOTPRINT;
    }

    for (const { cell } of baseLayer.markers) {
      for (let down = Math.max(minOffset, -graph.rows); down <= Math.min(maxOffset, graph.rows); down++) {
        for (let right = Math.max(minOffset, -graph.cols); right <= Math.min(maxOffset, graph.cols); right++) {
          if (isRound && Math.hypot(down, right) > width / 2) continue;
          paintCell(getRow(graph, cell) + down, getCol(graph, cell) + right);
        }
      }
    }
  }

  /** Adds the footprint's entry to `modelEntries`, and removes the entries that do not appear on the screen. */
  private selectLegendEntries(modelEntries: readonly LegendEntry[], scenes: readonly PanelScene[]): LegendEntry[] {
    let entries = [...modelEntries];
    if (this.model.graph.footprint) entries.push({ text: "agent", paletteIndices: [AGENT_FOOTPRINT] });
    if (!this.isAnimated) entries = filterVisibleLegendEntries(entries, this.tiles, scenes);
    if (!this.layout.hasLabels || this.terminal.chalk) return entries;
    // Without color, labels replace the shading glyphs, and terrain labels also replace the terrain glyphs.
    const isReplacedByLabel = (color: number): boolean =>
      isShadingColor(color) || (!this.hasLabels && TERRAIN.includes(color));
    return entries.filter(({ paletteIndices }) => !isReplacedByLabel(paletteIndices[0]));
  }

  private listLegendNotes(labelLegendText: string): string[] {
    const { layout, tiles } = this;
    const notes: string[] = [];
    if (layout.hasLabels) notes.push(labelLegendText);
    if (this.model.baseLayer.thinWalls && !layout.tileSize.wallThickness) notes.push("(no room for the walls)");
    if (!tiles.isFullResolution) notes.push(`(scaled to ${tiles.rows} x ${tiles.cols})`);
    return notes;
  }

  private renderLegend(entries: readonly LegendEntry[], notes: readonly string[], tileSize: TileSize): string[] {
    const items = [...entries.map((entry) => this.renderLegendEntry(entry, tileSize)), ...notes];
    return wrapItems(items, "  ", this.terminal.columnCount);
  }

  private renderLegendEntry({ text, paletteIndices, range }: LegendEntry, tileSize: TileSize): string {
    const { glyphRenderer } = this;
    const swatches = selectSwatchColors(paletteIndices).map((color) => glyphRenderer.renderSwatch(color, tileSize));
    const rangeText = range ? ` ${range.join("..")}` : "";
    return `${glyphRenderer.joinSpans(swatches)} ${text}${rangeText}`;
  }
}

/** The legend shows only the first and last heatmap colors, and only the right-pointing one-way arrow. */
function selectSwatchColors(colors: readonly number[]): readonly number[] {
  if (colors === HEATMAP) return [colors[0], colors[colors.length - 1]];
  if (colors === ONE_WAY) return [colors[1]];
  return colors;
}

/** Formats "title: phrase, phrase", with line breaks between phrases. */
function wrapCaption(title: string, phrases: readonly string[], width: number): string[] {
  if (phrases.length === 0) return [title];
  return wrapItems([`${title}: ${phrases[0]}`, ...phrases.slice(1)], ", ", width);
}

/** Joins `items` with `separator` into lines of at most `width` visible characters. A longer item is not split. */
function wrapItems(items: readonly string[], separator: string, width: number): string[] {
  const lines = items.slice(0, 1);
  for (const item of items.slice(1)) {
    const extendedLine = lines[lines.length - 1] + separator + item;
    if (stripVTControlCharacters(extendedLine).length <= width) lines[lines.length - 1] = extendedLine;
    else lines.push(item);
  }
  return lines;
}

function splitIntoChunks<Item>(items: readonly Item[], chunkSize: number): Item[][] {
  const chunkCount = Math.ceil(items.length / chunkSize);
  return Array.from({ length: chunkCount }, (_, i) => items.slice(i * chunkSize, (i + 1) * chunkSize));
}
