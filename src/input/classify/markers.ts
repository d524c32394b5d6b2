// Finds the letters that mark the start and the target of a text map.

import { type CellValue, isLetter } from "../../grid/cell-values.ts";
import type { OverriddenMarker } from "../../problem/grid-map.ts";
import type { EndpointRole } from "../../util/error-details.ts";
import { isInvisible, isOneCharacter } from "../text/values.ts";
import {
  type ClassificationOptions,
  isArrow,
  isHeight,
  isKeyOrDoor,
  isSelected,
  isWallCharacter,
} from "./classification-options.ts";
import { matchesAnySelector } from "./selectors.ts";
import type { ValueHistogram } from "./value-histogram.ts";

/** In order of precedence. */
const START_LETTERS = ["S", "A", "s"];
const TARGET_LETTERS = ["E", "G", "T", "B", "e", "g", "t"];

/** The letters that mark a map's endpoints. */
export interface EndpointMarkers {
  /** The letter of the start, unless `ignoresStart` is set. Likewise for `target`. */
  readonly start?: string;
  readonly target?: string;
  /** The marker letters, including those of ignored endpoints. */
  readonly letters: readonly CellValue[];
  /** For an endpoint that is neither given nor marked, the marker letter that an option overrides. */
  readonly overridden?: Partial<Record<EndpointRole, OverriddenMarker>>;
}

/** Returns the markers in `histogram`. `S` and `E` may repeat; another letter must occur once and not be a height. */
export function findMarkers(histogram: ValueHistogram, options: ClassificationOptions): EndpointMarkers {
  // If --from selects a nonstandard symbol, the other letters are probably nonstandard too: T may be a tree.
  const hasCustomStart = [...(options.starts ?? [])].some((selector) => !START_LETTERS.includes(selector as string));
  const start = findMarker(histogram, options, START_LETTERS);
  const target = findMarker(histogram, options, hasCustomStart ? ["E"] : TARGET_LETTERS);
  const letters = [start, target].flatMap((marker) => (marker && !marker.option ? [marker.letter] : []));

  // A round trip ends where it starts, so with --visit the start's letter may be the target too.
  if (start && options.endpoints.has(start.letter) && !options.visits) start.option ??= "--to";
  if (target && options.endpoints.has(target.letter)) target.option ??= "--from";

  const getLetter = (marker?: MarkerMatch): string | undefined => (marker?.option ? undefined : marker?.letter);
  const getOverride = (marker?: MarkerMatch): OverriddenMarker | undefined =>
    marker?.option ? { letter: marker.letter, option: marker.option } : undefined;
  const requiredStart = options.ignoresStart ? undefined : start;
  const requiredTarget = options.ignoresTarget ? undefined : target;
  return {
    start: getLetter(requiredStart),
    target: getLetter(requiredTarget),
    letters,
    overridden: { start: getOverride(requiredStart), target: getOverride(requiredTarget) },
  };
}

interface MarkerMatch {
  readonly letter: string;
  /** The option that gives the letter another role, if any. */
  option?: string;
}

/** Returns the first of `letters` that marks an endpoint, or else the first that an option overrides. */
function findMarker(
  histogram: ValueHistogram,
  options: ClassificationOptions,
  letters: readonly string[],
): MarkerMatch | undefined {
  const matches = letters
    .filter((letter) =>
      isPrimaryMarker(letter) ? histogram.countCells(letter) > 0 : histogram.countCells(letter) === 1,
    )
    .map((letter) => ({ letter, option: findOverridingOption(histogram, options, letter) }));
  return matches.find(({ option }) => !option) ?? matches[0];
}

function isPrimaryMarker(letter: string): boolean {
  return letter === "S" || letter === "E";
}

function findOverridingOption(
  histogram: ValueHistogram,
  options: ClassificationOptions,
  letter: string,
): string | undefined {
  if (matchesAnySelector(options.walls, letter)) return "--walls";
  if (matchesAnySelector(options.open, letter)) return "--open";
  if (matchesAnySelector(options.costs.keys(), letter)) return "--cost";
  if (isKeyOrDoor(options, histogram, letter)) return "--keys";
  if (isPrimaryMarker(letter)) return undefined;
  if (matchesAnySelector(options.visits ?? [], letter)) return "--visit";
  if (matchesAnySelector(options.portals ?? [], letter)) return "--portals";
  return options.hasHeights ? "--climb" : undefined;
}

/** Returns whether `value` is one of `markers`, or has a role under `options`. */
export function hasAssignedRole(
  histogram: ValueHistogram,
  options: ClassificationOptions,
  markers: EndpointMarkers,
  value: CellValue,
): boolean {
  return (
    markers.letters.includes(value) ||
    isSelected(options, value) ||
    isHeight(options, value) ||
    isArrow(options, value) ||
    isKeyOrDoor(options, histogram, value)
  );
}

/** Returns the letters and symbols that occur once and have no role. Any of them may be an endpoint. */
export function findUniqueCharacters(
  histogram: ValueHistogram,
  options: ClassificationOptions,
  markers: EndpointMarkers,
): string[] {
  const isCandidate = (value: string): boolean =>
    isOneCharacter(value) &&
    !isInvisible(value) &&
    (isLetter(value) || isWallCharacter(value) === undefined) &&
    !hasAssignedRole(histogram, options, markers, value);
  return histogram.bins.flatMap(({ value, cellCount }) =>
    cellCount === 1 && typeof value === "string" && isCandidate(value) ? [value] : [],
  );
}
