import { type CellValue, isLetter } from "../../grid/cell-values.ts";
import { BLANK_VALUE } from "../text/values.ts";
import { type ClassificationOptions, hasQuantitativeValues, isWallCharacter } from "./classification-options.ts";
import type { DefaultWalls } from "./default-walls.ts";
import { type EndpointMarkers, hasAssignedRole } from "./markers.ts";
import { matchesAnySelector } from "./selectors.ts";
import type { ValueHistogram } from "./value-histogram.ts";

const FLOOR_VALUES: readonly CellValue[] = [0, ".", " ", BLANK_VALUE];

/**
 * Returns the default walls that `--walls` omits, if it is ambiguous whether `--walls` extends or replaces `defaults`.
 * It replaces them when it selects the floor, or when the map has other values with no default, as a height map does.
 */
export function findOmittedWalls(
  histogram: ValueHistogram,
  options: ClassificationOptions,
  defaults: DefaultWalls,
  markers: EndpointMarkers,
): CellValue[] {
  if (options.walls.size === 0 || options.open.size > 0) return [];
  const isInWalls = (value: CellValue): boolean => matchesAnySelector(options.walls, value);
  const isQuantity = (value: CellValue): boolean => typeof value === "number" && hasQuantitativeValues(options);
  const unassignedBins = histogram.bins.filter(
    ({ value }) => !hasAssignedRole(histogram, options, markers, value) && !isQuantity(value),
  );
  const hasFloor = unassignedBins.some(({ value }) => FLOOR_VALUES.includes(value));
  if (!hasFloor && !hasQuantitativeValues(options) && FLOOR_VALUES.some(isInWalls)) return [];

  // A letter that occurs once is probably an endpoint, so it needs no default.
  const allHaveDefaults = unassignedBins.every(
    ({ value, cellCount }) =>
      defaults.isWall(value) !== undefined ||
      value === "X" ||
      FLOOR_VALUES.includes(value) ||
      (cellCount === 1 && isLetter(value)),
  );
  if (!allHaveDefaults) return [];

  // `+`, `-` and `|` are often floor or doors, and `--walls '#'` is the option that opens them.
  const addsWall = histogram.bins.some(({ value }) => isInWalls(value) && isWallCharacter(value) === undefined);
  const isAmbiguous = (value: CellValue): boolean => {
    if (value === "X") return true;
    if (defaults.isWall(value) !== true) return false;
    return value === 1 || (isWallCharacter(value) === true && hasFloor && addsWall);
  };
  return unassignedBins
    .map(({ value }) => value)
    .filter((value) => isAmbiguous(value) && !defaults.isAlwaysWall(value));
}
