import { ONE_WAY_ARROWS } from "../../graph/constraints/one-way.ts";
import { COMPASS_MOVES } from "../../graph/moves.ts";
import type { TerminalInfo } from "../../output/buffered-writer.ts";
import {
  AGENT_FOOTPRINT,
  BACKGROUND,
  BEST_PATH,
  BROKEN_WALL,
  blendColors,
  CATEGORY_COLORS,
  CURRENT_CELL,
  DOOR,
  FLOOR,
  FRONTIER,
  getTextColor,
  HEATMAP,
  KEY,
  MUTED_TEXT,
  NO_CLEARANCE,
  NO_OVERLAY,
  ONE_WAY,
  PALETTE_COLORS,
  PATH,
  PORTAL,
  REQUIRED_VISIT,
  START,
  TARGET,
  TERRAIN,
  WALL,
  XTERM_COLORS,
} from "../model/palette.ts";
import type { CellLabel, Panel } from "../model/render-model.ts";
import type { TileSize } from "./layout.ts";

/** The character that identifies each palette index in monochrome output. */
const GLYPHS = new Map<number, string>([
  [FLOOR, "."],
  ...TERRAIN.map((color, level) => [color, ".,-;=%&~"[level]] as const),
  [NO_CLEARANCE, ":"],
  ...ONE_WAY.map((color, direction) => [color, ONE_WAY_ARROWS[direction]] as const),
  [WALL, "█"],
  ...HEATMAP.map((color, level) => [color, level < HEATMAP.length / 2 ? "░" : "▒"] as const),
  ...CATEGORY_COLORS.map((color, i) => [color, "abcdefghijkl"[i]] as const),
  [FRONTIER, "+"],
  [CURRENT_CELL, "@"],
  [BEST_PATH, "*"],
  [AGENT_FOOTPRINT, "o"],
  [PATH, "*"],
  [BROKEN_WALL, "x"],
  [KEY, "k"],
  [DOOR, "K"],
  [PORTAL, "O"],
  [REQUIRED_VISIT, "?"],
  [START, "S"],
  [TARGET, "E"],
]);
/** The glyph of every blend of terrain and heatmap. */
const BLEND_GLYPH = "░";

/** In the order of `COMPASS_MOVES`. */
const DIRECTION_ARROWS = "↓→↑←↘↗↖↙";

/** Text with a foreground and a background color. */
export interface StyledSpan {
  readonly text: string;
  readonly foreground: number;
  readonly background: number;
}

export interface TileContent {
  readonly baseColor: number;
  readonly overlayColor: number;
  /** The letter of a special cell, which replaces the glyph of `baseColor`. */
  readonly letter?: string;
  /** The label, padded to the length of the longest one, or null if the layout has no labels. */
  readonly label: string | null;
}

/** Returns a string label unchanged. Formats an offset as an arrow, or as "down:right" if it is not a compass move. */
export function formatLabel(label: CellLabel): string {
  if (typeof label === "string") return label;
  const { down, right } = label;
  const direction = COMPASS_MOVES.findIndex((move) => move.down === down && move.right === right);
  return DIRECTION_ARROWS[direction] ?? `${down}:${right}`;
}

/** Returns `panel` with the parent arrow, the annotation and the label of each cell joined into one label: "←2+3=5". */
export function mergeCellLabels(panel: Panel): Panel {
  const { getLabel, getAnnotation, getParentOffset } = panel;
  if (!getAnnotation && !getParentOffset) return panel;
  function getMergedLabel(cell: number): string | null {
    const parts = [getParentOffset?.(cell), getAnnotation?.(cell)?.concat("="), getLabel?.(cell)];
    return parts.map((part) => formatLabel(part ?? "")).join("") || null;
  }
  return { ...panel, getLabel: getMergedLabel };
}

/** Returns whether `color` is a heatmap, category or contour color. */
export function isShadingColor(color: number): boolean {
  return color > WALL && color < FRONTIER;
}

/** Converts tiles to characters, with ANSI colors if the terminal supports them. */
export class GlyphRenderer {
  constructor(private readonly terminal: TerminalInfo) {}

  /** Concatenates `spans` into one line. Consecutive spans with the same colors share their escape sequences. */
  joinSpans(spans: readonly StyledSpan[]): string {
    const { chalk } = this.terminal;
    if (!chalk) return spans.map(({ text }) => text).join("");
    const hasTrueColor = chalk.level === 3;
    let line = "";
    let run = "";
    for (const [i, { text, foreground, background }] of spans.entries()) {
      run += text;
      const nextSpan = spans[i + 1];
      if (nextSpan?.foreground === foreground && nextSpan.background === background) continue;
      line += hasTrueColor
        ? chalk.hex(PALETTE_COLORS[foreground]).bgHex(PALETTE_COLORS[background])(run)
        : chalk.ansi256(XTERM_COLORS[foreground]).bgAnsi256(XTERM_COLORS[background])(run);
      run = "";
    }
    return line;
  }

  /** Renders two vertically adjacent tiles as one character. An endpoint occupies the whole character. */
  renderHalfBlocks(upperColor: number, lowerColor: number): StyledSpan {
    const endpointColor = [upperColor, lowerColor].find((color) => color === START || color === TARGET);
    if (endpointColor !== undefined) {
      return { text: getGlyph(endpointColor), foreground: BACKGROUND, background: endpointColor };
    }
    // A glyph in its background color is invisible, but is preserved when the text is copied.
    const text = upperColor === lowerColor ? getGlyph(upperColor) : "▀";
    return { text, foreground: upperColor, background: lowerColor };
  }

  /** Renders line `lineIndex` of a tile that is at least one line high. Only the middle line has text. */
  renderTileLine(tile: TileContent, { width, height }: TileSize, lineIndex: number): StyledSpan {
    const color = blendColors(tile.baseColor, tile.overlayColor);
    if (color === WALL) return createSolidSpan(getGlyph(WALL), width, WALL);
    if (lineIndex === (height - 1) >> 1) return this.renderTextLine(tile, width, height > 1);
    return { text: " ".repeat(width), foreground: getTextColor(color), background: color };
  }

  /** Renders the one-line interior of a cell in a thin-walled maze. */
  renderMazeCell(tile: TileContent, width: number): StyledSpan {
    if (tile.baseColor === WALL) return this.renderTileLine(tile, { width, height: 1 }, 0);
    return this.renderTextLine(tile, width, true);
  }

  /** Renders the one-character legend sample of `color`, as it appears in tiles of the given size. */
  renderSwatch(color: number, { height }: TileSize): StyledSpan {
    if (height < 1 || color === WALL) return this.renderHalfBlocks(color, color);
    const isBaseColor = color < WALL || color >= START;
    const tile: TileContent = isBaseColor
      ? { baseColor: color, overlayColor: NO_OVERLAY, label: null }
      : { baseColor: FLOOR, overlayColor: color, label: null };
    return this.renderTextLine(tile, 1, false);
  }

  /** Renders the line of a tile that contains its glyphs and its label. */
  private renderTextLine(tile: TileContent, width: number, shouldCenterGlyph: boolean): StyledSpan {
    const { baseColor, overlayColor, label, letter } = tile;
    const background = blendColors(baseColor, overlayColor);
    const topColor = background === baseColor ? baseColor : overlayColor;
    const hasLabelText = Boolean(label?.trim());
    const foreground = topColor <= TERRAIN[0] && !hasLabelText ? MUTED_TEXT : getTextColor(background);
    const createSpan = (text: string): StyledSpan => ({ text, foreground, background });

    // A digit next to a label would be read as part of its number.
    const shouldUseLetter = letter && !(hasLabelText && /\d/.test(letter));
    const topGlyph = shouldUseLetter ? letter : getGlyph(topColor);
    const baseGlyph = getGlyph(baseColor);
    const hasColor = this.terminal.chalk !== null;
    const isOneWay = ONE_WAY.includes(baseColor);
    const isBaseFeature = baseColor > TERRAIN[0] && baseColor < WALL;

    if (label !== null) {
      let prefix = " ";
      if (topColor >= FRONTIER) prefix = topGlyph;
      else if (isOneWay || (isBaseFeature && !hasColor)) prefix = baseGlyph;
      const isBlank = prefix === " " && !hasLabelText;
      return createSpan(centerText(isBlank ? ".".padStart(label.length + 1) : prefix + label, width));
    }

    const isShaded = hasColor && isShadingColor(topColor);
    if (isShaded && !isOneWay) return createSolidSpan(topGlyph, width, background);
    if (shouldCenterGlyph) return createSpan(centerText(isOneWay ? baseGlyph : topGlyph, width));
    // In a tile that is two characters wide, the first shows the base layer and the second the overlay.
    const shouldShowBase = (isOneWay && topColor < FRONTIER) || (isBaseFeature && width > 1);
    const firstGlyph = shouldShowBase ? baseGlyph : topGlyph;
    const secondGlyph = topColor === baseColor || isShaded ? " " : topGlyph;
    return createSpan((firstGlyph + secondGlyph).slice(0, width));
  }
}

function getGlyph(color: number): string {
  return GLYPHS.get(color) ?? BLEND_GLYPH;
}

function createSolidSpan(glyph: string, width: number, color: number): StyledSpan {
  return { text: glyph.repeat(width), foreground: color, background: color };
}

function centerText(text: string, width: number): string {
  return text.padStart((width + text.length) >> 1).padEnd(width);
}
