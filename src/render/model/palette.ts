// The color palette. Throughout src/render, a `color` is a one-byte index into it, and a `hexColor` is "#rrggbb".
//
// The order of the declarations is significant. When several cells are downsampled to one tile, the highest index wins,
// and the renderers classify colors by comparing indices. Blue against orange, and steps in lightness, remain
// distinguishable with every common form of color blindness.

/** The "#rrggbb" value of each palette index. */
export const PALETTE_COLORS: string[] = [];
/** The xterm-256 code of each palette index. Hand-picked, because nearest-color rounding varies the hue within a ramp. */
export const XTERM_COLORS: number[] = [];

/** Appends a color to the palette and returns its index. */
function addPaletteColor(hexColor: string, xtermCode: number): number {
  XTERM_COLORS.push(xtermCode);
  PALETTE_COLORS.push(hexColor);
  return PALETTE_COLORS.length - 1;
}

/** Returns the [red, green, blue] channels of "#rrggbb", each from 0 to 255. */
export function parseHexColor(hexColor: string): number[] {
  return [1, 3, 5].map((offset) => Number.parseInt(hexColor.slice(offset, offset + 2), 16));
}

/** Interpolates linearly in RGB: `fraction` 0 gives `startHexColor`, and 1 gives `endHexColor`. */
function interpolateColors(startHexColor: string, endHexColor: string, fraction: number): string {
  const start = parseHexColor(startHexColor);
  const end = parseHexColor(endHexColor);
  const channels = start.map((channel, i) => Math.round(channel + fraction * (end[i] - channel)));
  return `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/** Appends one evenly spaced color for each of `xtermCodes`, and returns their consecutive indices. */
function addPaletteRamp(startHexColor: string, endHexColor: string, xtermCodes: readonly number[]): number[] {
  return xtermCodes.map((xtermCode, level) =>
    addPaletteColor(interpolateColors(startHexColor, endHexColor, level / (xtermCodes.length - 1)), xtermCode),
  );
}

// Base layer colors: the contents of the map.
export const FLOOR = addPaletteColor("#f8f7f3", 231);
/** A ramp from the lowest cost or height to the highest. */
export const TERRAIN = addPaletteRamp("#f1ebda", "#a67c4a", [230, 223, 187, 180, 180, 179, 137, 137]);
/** An open cell that is too close to a wall for the agent's footprint. */
export const NO_CLEARANCE = addPaletteColor("#c9cacf", 250);
/** One index per direction, in the order of `COMPASS_MOVES`. */
export const ONE_WAY = Array.from({ length: 4 }, () => addPaletteColor("#dfe3d3", 253));
export const WALL = addPaletteColor("#33363f", 236);

// Overlay colors: the results of a search or an analysis.
export const NO_OVERLAY = FLOOR;
/** A ramp from the lowest matrix value to the highest. */
export const HEATMAP = addPaletteRamp("#d3e7f8", "#5c9fd9", [153, 153, 153, 117, 117, 117, 75, 75, 75, 33, 33, 33]);
/** For unordered categories, such as connected components. */
export const CATEGORY_COLORS = [
  addPaletteColor("#8fc1ea", 117),
  addPaletteColor("#f7b977", 215),
  addPaletteColor("#9ad6ac", 115),
  addPaletteColor("#d5aee4", 183),
  addPaletteColor("#f3e388", 222),
  addPaletteColor("#f3a5ae", 217),
  addPaletteColor("#72c7c9", 73),
  addPaletteColor("#c4b39a", 144),
  addPaletteColor("#a5a6ee", 147),
  addPaletteColor("#c3d773", 149),
  addPaletteColor("#e38fc4", 175),
  addPaletteColor("#cfe6f0", 195),
];
/** The contour lines that replace a heatmap over terrain. */
export const CONTOUR = addPaletteColor("#1f5fa8", 25);
export const FRONTIER = addPaletteColor("#ffd84d", 220);
/** The cell of the most recent search step. */
export const CURRENT_CELL = addPaletteColor("#f58a4b", 209);
/** A cell on at least one least-cost path. */
export const BEST_PATH = addPaletteColor("#ec7c35", 208);
export const AGENT_FOOTPRINT = addPaletteColor("#e9a27c", 216);
export const BROKEN_WALL = addPaletteColor("#8c3a14", 94);
export const PATH = addPaletteColor("#d1490a", 166);

// Base layer colors that no overlay hides: the endpoints, then the special cells of a state-space search.
export const START = addPaletteColor("#00704f", 29);
export const TARGET = addPaletteColor("#762a93", 91);
export const KEY = addPaletteColor("#9a6a00", 136);
export const DOOR = addPaletteColor("#0b7285", 30);
export const PORTAL = addPaletteColor("#1c5fb8", 26);
export const REQUIRED_VISIT = addPaletteColor("#b0246e", 125);

// Page colors, which never occur in a layer.
export const BACKGROUND = addPaletteColor("#ffffff", 231);
export const TEXT = addPaletteColor("#1d1f25", 234);
export const MUTED_TEXT = addPaletteColor("#70747f", 243);

/** The xterm-256 code of the blends, by terrain level. */
const BLEND_XTERM_CODES = [153, 152, 110, 109, 103, 102, 60, 59];

/** The color of a heatmap over terrain, indexed by terrain level and then by heatmap level. */
const TERRAIN_HEATMAP_BLENDS = TERRAIN.map((terrainColor, terrainLevel) => {
  const heatmapOpacity = 0.7 - 0.065 * terrainLevel;
  return HEATMAP.map((heatmapColor) => {
    const hexColor = interpolateColors(PALETTE_COLORS[terrainColor], PALETTE_COLORS[heatmapColor], heatmapOpacity);
    return addPaletteColor(hexColor, BLEND_XTERM_CODES[terrainLevel]);
  });
});

/** Returns the color of a tile that has `overlayColor` on top of `baseColor`. */
export function blendColors(baseColor: number, overlayColor: number): number {
  if (overlayColor === NO_OVERLAY || baseColor >= START || (baseColor === WALL && overlayColor < BEST_PATH)) {
    return baseColor;
  }
  return TERRAIN_HEATMAP_BLENDS[baseColor - TERRAIN[0]]?.[overlayColor - HEATMAP[0]] ?? overlayColor;
}

/** Applies `blendColors` to each tile of two layers of equal length. */
export function blendLayers(baseColors: Uint8Array, overlay: Uint8Array): Uint8Array {
  const layerColorCount = BACKGROUND;
  const lookupTable = new Uint8Array(layerColorCount * layerColorCount).map((_, pairIndex) =>
    blendColors((pairIndex / layerColorCount) | 0, pairIndex % layerColorCount),
  );
  const colors = new Uint8Array(baseColors.length);
  for (let tile = 0; tile < colors.length; tile++) {
    colors[tile] = lookupTable[baseColors[tile] * layerColorCount + overlay[tile]];
  }
  return colors;
}

/** Returns a text color that is legible on `backgroundColor`. */
export function getTextColor(backgroundColor: number): number {
  const isDark = backgroundColor === WALL || (backgroundColor >= BROKEN_WALL && backgroundColor < BACKGROUND);
  return isDark ? BACKGROUND : TEXT;
}
