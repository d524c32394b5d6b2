// Suggests endpoint options in the error for unclassified values, so that one message covers both.

import { type CellValue, getCellValue, isLetter } from "../../grid/cell-values.ts";
import { computeBorderFraction } from "../../grid/grid.ts";
import type { OverriddenMarker } from "../../problem/grid-map.ts";
import type { EndpointRole } from "../../util/error-details.ts";
import type { ParsedRaster } from "../parsed-raster.ts";
import { isInvisible, isOneCharacter } from "../text/values.ts";
import { formatOption } from "./format-option.ts";
import { findUniqueCharacters } from "./markers.ts";
import { type ClassificationContext, type ValueClassifier, WALL_COST } from "./value-classifier.ts";

export const ENDPOINT_FLAGS = { start: "--from", target: "--to" } as const;

/**
 * With more unclassified values than this, a map holds data, and one that occurs once is unlikely to be an endpoint.
 */
const MAX_UNCLASSIFIED_VALUES = 8;
const MAX_LISTED_CANDIDATES = 4;

export interface EndpointSuggestions {
  /** The unclassified values that `suggestedOptions` classifies, whichever alternative is chosen. */
  readonly endpointValues: readonly CellValue[];
  /** Options that make unclassified values the endpoints, or "". */
  readonly suggestedOptions: string;
  /** Clauses about the remaining endpoints, each beginning with "; ". */
  readonly notes: string;
}

/**
 * Suggests options for the endpoints that the map lacks. `unclassifiedCounts` is the cell count by unclassified value.
 */
export function suggestEndpoints(
  { raster, histogram, options, classifier }: ClassificationContext,
  unclassifiedCounts: ReadonlyMap<CellValue, number>,
): EndpointSuggestions {
  const { markers } = classifier;
  const missingRoles: EndpointRole[] = [];
  if (!options.ignoresStart && !markers.start && !raster.keyedEndpoints?.[0]) missingRoles.push("start");
  if (!options.ignoresTarget && !markers.target && !raster.keyedEndpoints?.[1] && !options.visits) {
    missingRoles.push("target");
  }

  const candidates = missingRoles.length > 0 ? listCandidates(unclassifiedCounts, missingRoles.length) : [];
  const suggestedOptions = formatSuggestedOptions(candidates, missingRoles, markers.target);
  const classifiedLetters = findUniqueCharacters(histogram, options, markers).filter(
    (value) => isLetter(value) && !unclassifiedCounts.has(value),
  );
  const notes: string[] = [];
  const unmarkedRoles: EndpointRole[] = [];
  for (const role of missingRoles) {
    const marker = markers.overridden?.[role];
    const letters = classifiedLetters.filter(
      (letter) => role === "target" || classifier.classify(letter) !== WALL_COST,
    );
    if (marker) {
      notes.push(`${describeOverriddenMarker(role, marker)}, or ${ENDPOINT_FLAGS[role]} ROW,COL`);
    } else if (letters.length > 0) {
      notes.push(`${describeCandidates(role, letters, markers.target)}, or ${ENDPOINT_FLAGS[role]} ROW,COL if not`);
    } else {
      unmarkedRoles.push(role);
    }
  }
  if (unmarkedRoles.length > candidates.length && mayHaveOuterWall(raster, classifier)) {
    const positionOptions = unmarkedRoles.map((role) => `${ENDPOINT_FLAGS[role]} ROW,COL`).join(" and ");
    notes.push(`no marker gives the ${unmarkedRoles.join(" or ")}, which you can set with ${positionOptions}`);
  }
  return {
    endpointValues: candidates.length <= missingRoles.length ? candidates : [],
    suggestedOptions,
    notes: notes.map((note) => `; ${note}`).join(""),
  };
}

/** Returns a clause that names the option that overrides a marker, and the option that restores the endpoint. */
export function describeOverriddenMarker(role: EndpointRole, { letter, option }: OverriddenMarker): string {
  return `${letter} does not mark the ${role} under ${option}: add ${ENDPOINT_FLAGS[role]} ${letter} if it is the ${role}`;
}

/** Returns a clause that suggests each of `characters` for `role`. `targetMarker` is the target's marker letter. */
export function describeCandidates(role: EndpointRole, characters: readonly string[], targetMarker?: string): string {
  const listedCharacters = characters.slice(0, MAX_LISTED_CANDIDATES);
  // If --from selects a nonstandard symbol, only E marks the target, so another target marker requires --to.
  const targetOption = role === "start" && targetMarker && targetMarker !== "E" ? ` --to ${targetMarker}` : "";
  const options = listedCharacters.map(
    (character) => `${formatOption(ENDPOINT_FLAGS[role], [character])}${targetOption}`,
  );
  const characterList = characters.join(", ");
  const subject =
    listedCharacters.length > 1 ? `each of ${characterList} occurs once, and one` : `${characterList} occurs once, and`;
  return `${subject} may be the ${role}: add ${options.join(" or ")} if so`;
}

/** Returns the characters that occur once. Digits count only if there are no more of them than missing endpoints. */
function listCandidates(countByValue: ReadonlyMap<CellValue, number>, missingCount: number): CellValue[] {
  if (countByValue.size > MAX_UNCLASSIFIED_VALUES) return [];
  const candidates = [...countByValue.keys()].filter(
    (value) => countByValue.get(value) === 1 && isOneCharacter(String(value)) && !isInvisible(String(value)),
  );
  return candidates.length <= missingCount ? candidates : candidates.filter((value) => typeof value === "string");
}

function formatSuggestedOptions(
  candidates: readonly CellValue[],
  roles: readonly EndpointRole[],
  targetMarker?: string,
): string {
  if (candidates.length === 0) return "";
  const startOptions = candidates.map((value) => formatOption("--from", [value]));
  const targetOptions = candidates.map((value) => formatOption("--to", [value]));
  if (roles.length === 2 && candidates.length === 1) return `${startOptions[0]} or ${targetOptions[0]} for an endpoint`;
  if (roles.length === 2 && candidates.length === 2) {
    return `${startOptions[0]} ${targetOptions[1]} or ${startOptions[1]} ${targetOptions[0]} for the endpoints`;
  }
  const formatChoices = (options: readonly string[]): string =>
    options.length > MAX_LISTED_CANDIDATES ? `${options[0]} (or another with 1 cell)` : options.join(" or ");
  const suggestions = roles
    .map((role) => `${formatChoices(role === "start" ? startOptions : targetOptions)} for the ${role}`)
    .join(", ");
  // With a nonstandard start symbol, the target marker requires --to.
  return targetMarker ? `${suggestions}, with --to ${targetMarker} if that is the target` : suggestions;
}

/** Returns whether the value at 0,0 fills most of the border and is not known to be open. */
function mayHaveOuterWall(raster: ParsedRaster, classifier: ValueClassifier): boolean {
  const cornerValue = getCellValue(raster, 0);
  const classification = classifier.classify(cornerValue);
  if (typeof classification === "number" && classification !== WALL_COST) return false;
  return computeBorderFraction(raster, (cell) => getCellValue(raster, cell) === cornerValue) > 0.5;
}
