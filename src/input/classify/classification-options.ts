import { isKeyLetter } from "../../graph/state/inventory.ts";
import type { CellValue } from "../../grid/cell-values.ts";
import type { ValueSelector } from "../../grid/value-selector.ts";
import { matchesAnySelector } from "./selectors.ts";
import type { ValueHistogram } from "./value-histogram.ts";

/** The options that determine which values of a map are walls, costs and endpoint markers. */
export interface ClassificationOptions {
  readonly walls: ReadonlySet<ValueSelector>;
  readonly open: ReadonlySet<ValueSelector>;
  /** Whether numbers are costs. */
  readonly hasWeights: boolean;
  readonly costs: ReadonlyMap<ValueSelector, number>;
  /** The selectors of --from and --to. */
  readonly endpoints: ReadonlySet<ValueSelector>;
  /** The selectors of --from. */
  readonly starts?: ReadonlySet<ValueSelector>;
  /** The selectors of --visit. */
  readonly visits?: readonly ValueSelector[];
  readonly portals?: readonly ValueSelector[];
  /** Whether lowercase letters are keys, and the corresponding uppercase letters are doors. */
  readonly hasKeys?: boolean;
  /** Whether the start is given by an option or not required. The start marker is then ordinary floor. */
  readonly ignoresStart?: boolean;
  /** The equivalent of `ignoresStart` for the target. */
  readonly ignoresTarget?: boolean;
  /** Whether numbers and the letters a to z are heights. */
  readonly hasHeights?: boolean;
  /** Whether `^ v < >` are one-way cells. */
  readonly hasArrows?: boolean;
  /** Whether values are only compared for equality (--same). No value is then a wall or a marker by default. */
  readonly requiresSameValue?: boolean;
  /** Whether costs are per unit of length in the map's coordinate system, instead of per cell. */
  readonly usesWorldUnits?: boolean;
  /** In an image, strokes narrower than this many pixels are floor. */
  readonly minWallWidth?: number;
}

export const DEFAULT_CLASSIFICATION_OPTIONS: ClassificationOptions = {
  walls: new Set(),
  open: new Set(),
  hasWeights: false,
  costs: new Map(),
  endpoints: new Set(),
};

/** Returns every selector in `options`. */
export function listSelectors(options: ClassificationOptions): ValueSelector[] {
  const { walls, open, costs, endpoints } = options;
  return [...walls, ...open, ...costs.keys(), ...endpoints, ...listRuleSelectors(options)];
}

/** Returns the selectors of the movement rules --visit and --portals. The cells that they match are open. */
export function listRuleSelectors({ visits = [], portals = [] }: ClassificationOptions): ValueSelector[] {
  return [...visits, ...portals];
}

/** Returns whether `value` is a key under `options`, or a door whose key occurs in `histogram`. */
export function isKeyOrDoor(options: ClassificationOptions, histogram: ValueHistogram, value: CellValue): boolean {
  const keyLetter = String(value).toLowerCase();
  return options.hasKeys === true && isKeyLetter(keyLetter, options.hasArrows) && histogram.countCells(keyLetter) > 0;
}

/** Returns whether any selector in `options` matches `value`. */
export function isSelected(options: ClassificationOptions, value: CellValue): boolean {
  return matchesAnySelector(listSelectors(options), value);
}

/** Returns whether numbers are data (costs, heights or labels), instead of codes for wall and floor. */
export function hasQuantitativeValues({ hasWeights, hasHeights, requiresSameValue }: ClassificationOptions): boolean {
  return Boolean(hasWeights || hasHeights || requiresSameValue);
}

export function isHeight({ hasHeights }: ClassificationOptions, value: CellValue): boolean {
  return hasHeights === true && (typeof value === "number" ? Number.isFinite(value) : /^[a-zSE]$/.test(value));
}

export function isArrow({ hasArrows }: ClassificationOptions, value: CellValue): boolean {
  return hasArrows === true && /^[v<>^]$/.test(String(value));
}

/** Returns whether `value` is one of the letters that mark a start or a target by default. */
export function isMarkerLetter(value: CellValue): boolean {
  return typeof value === "string" && /^[SAsEGTBegt]$/.test(value);
}

/** Returns whether `value` is a character that is used only for walls: `#`, or a block or box-drawing character. */
export function isSolidCharacter(value: CellValue): boolean {
  return typeof value === "string" && /^[#\u2500-\u259f]$/.test(value);
}

/**
 * Returns the default for `value` in a map of characters: true for a wall, false for floor, undefined if it has none.
 */
export function isWallCharacter(value: CellValue): boolean | undefined {
  if (value === "." || value === " ") return false;
  return isSolidCharacter(value) || value === "X" || value === "+" || value === "|" || value === "-" ? true : undefined;
}
