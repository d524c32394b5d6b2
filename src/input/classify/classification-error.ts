// Builds the error for values that cannot be classified, with the options that would classify them.

import { ONE_WAY_ARROWS } from "../../graph/constraints/one-way.ts";
import { type CellValue, getCellValue } from "../../grid/cell-values.ts";
import { GridSearchError, quoteValue } from "../../util/errors.ts";
import type { ParsedRaster } from "../parsed-raster.ts";
import { BLANK_VALUE, isInvisible, isOneCharacter } from "../text/values.ts";
import { isSolidCharacter } from "./classification-options.ts";
import { suggestEndpoints } from "./endpoint-suggestions.ts";
import { formatOption } from "./format-option.ts";
import { type ClassificationContext, createValueClassifier, UNCLASSIFIED, WALL_COST } from "./value-classifier.ts";
import type { ValueBin, ValueHistogram } from "./value-histogram.ts";

/** The values of a raster do not match the options. Format detection rejects a parse candidate that throws this. */
export class UnclassifiedValueError extends GridSearchError {}

const MAX_COUNTED_VALUES = 1000;

/**
 * Returns the error for `invalidBins`, whose classification is a message. It lists all unclassified values together.
 */
export function createClassificationError(context: ClassificationContext, invalidBins: ValueBin[]): GridSearchError {
  const { raster, histogram, classifier } = context;
  const unclassifiedBins = invalidBins.filter(({ value }) => classifier.classify(value) === UNCLASSIFIED);
  const reportedBins = unclassifiedBins.length > 0 ? unclassifiedBins : invalidBins;
  const { firstCell, countByValue } = countValues(raster, histogram, reportedBins);
  const location = raster.formatLocation(firstCell);
  const value = getCellValue(raster, firstCell);
  if (unclassifiedBins.length === 0) {
    const message = `${location}: ${quoteValue(value)} ${classifier.classify(value)}`;
    // A word cannot be a height under any options, so it indicates a wrong parse candidate.
    const isWord = typeof value === "string" && !isOneCharacter(value);
    return isWord ? new UnclassifiedValueError(message) : new GridSearchError(message);
  }
  if (value === BLANK_VALUE) {
    const remedy =
      firstCell === 0
        ? "add --input-format pandas if it is the corner of labels"
        : "add --walls blank or --cost blank=1";
    return new UnclassifiedValueError(`${location}: this cell is empty; give it a value, or ${remedy}`);
  }
  if (isInvisible(String(value))) {
    return new UnclassifiedValueError(
      `${location}: ${quoteValue(value)} is an invisible character; remove it, or replace it with a visible character`,
    );
  }
  const areOmittedWalls = [...countByValue.keys()].every((key) => classifier.omittedWalls.includes(key));
  // Omitted walls are valid values of this parse candidate, so their error must not cause another to be preferred.
  if (areOmittedWalls) return new GridSearchError(`${location}: ${describeOmittedWalls(context, countByValue)}`);
  return new UnclassifiedValueError(`${location}: ${describeUnclassifiedValues(context, countByValue)}`);
}

/** Counts the cells of each value in `bins`, in row-major order, until more than `MAX_COUNTED_VALUES` values occur. */
function countValues(
  raster: ParsedRaster,
  histogram: ValueHistogram,
  bins: readonly ValueBin[],
): { firstCell: number; countByValue: Map<CellValue, number> } {
  const binIds = new Set(bins.map(({ id }) => id));
  const countByValue = new Map<CellValue, number>();
  let firstCell = -1;
  histogram.forEachRun((binId, startCell, endCell) => {
    if (!binIds.has(binId)) return;
    if (firstCell < 0) firstCell = startCell;
    for (let cell = startCell; cell < endCell && countByValue.size <= MAX_COUNTED_VALUES; cell++) {
      const value = getCellValue(raster, cell);
      countByValue.set(value, (countByValue.get(value) ?? 0) + 1);
    }
  });
  return { firstCell, countByValue };
}

function describeOmittedWalls(context: ClassificationContext, countByValue: Map<CellValue, number>): string {
  const values = [...countByValue.keys()];
  const { suggestedOptions, notes } = suggestEndpoints(context, countByValue);
  const remedies = [
    `${formatSelectorOption(context, "walls", values)} to keep the default`,
    `${formatSelectorOption(context, "open", values)} if floor`,
  ];
  if (suggestedOptions) remedies.push(suggestedOptions);
  const valueList = values.map((value) => quoteValue(value)).join(" and ");
  return `--walls omits ${valueList}, by default a wall; add ${remedies.join(", or ")}${notes}`;
}

function describeUnclassifiedValues(context: ClassificationContext, countByValue: Map<CellValue, number>): string {
  const values = [...countByValue.keys()];
  const { endpointValues, suggestedOptions, notes } = suggestEndpoints(context, countByValue);
  const otherValues = values.filter((value) => !endpointValues.includes(value));
  let remedy: string;
  if (!suggestedOptions) remedy = formatRemedies(context, values);
  else if (otherValues.length === 0) remedy = `${suggestedOptions}; or else ${formatRemedies(context, values)}`;
  else remedy = `${suggestedOptions}, and with that ${formatRemedies(context, otherValues, endpointValues)}`;
  return `${formatValueCounts(countByValue)} no meaning; add ${remedy}${notes}`;
}

/** Returns the alternative options that classify `values`, given that --from and --to select `endpointValues`. */
function formatRemedies(
  context: ClassificationContext,
  values: readonly CellValue[],
  endpointValues: readonly CellValue[] = [],
): string {
  const remedies: string[] = [];
  const areNumbers =
    values.every((value) => typeof value === "number" || isSolidCharacter(value)) && !values.every(isSolidCharacter);
  if (areNumbers && !context.options.hasWeights) {
    remedies.push("--weights if numbers are costs, --climb MIN:MAX if heights");
  }

  if (values.length > 5 && values.every((value) => /^[a-z]$/.test(String(value)))) {
    remedies.push("--climb MIN:MAX if letters are heights");
  } else if (values.some((value) => ONE_WAY_ARROWS.includes(value as string))) {
    remedies.push("--one-way if arrows are one-way cells");
  }

  const canListValues = values.length <= 12 && values.join().length <= 48;
  if (canListValues) {
    const condition = values.length > 1 ? "except any that are floor" : "if it is a wall";
    remedies.push(`${formatSelectorOption(context, "walls", values, endpointValues)} ${condition}`);
    remedies.push(`${formatSelectorOption(context, "open", values, endpointValues)} if floor`);
  } else {
    const exampleRange = areNumbers ? "5..9" : "a..f";
    remedies.push(`every wall to --walls, or all of the floor to --open (a range such as ${exampleRange} is valid)`);
  }
  return remedies.join(", or ");
}

/**
 * Returns the --walls or --open option that selects `values`. Both options also reclassify values that they omit, so
 * the result includes the values that must be listed to keep their classification.
 */
function formatSelectorOption(
  { raster, histogram, options, classifier }: ClassificationContext,
  optionName: "walls" | "open",
  values: readonly CellValue[],
  endpointValues: readonly CellValue[] = [],
): string {
  const newClassifier = createValueClassifier(raster, histogram, {
    ...options,
    [optionName]: new Set([...options[optionName], ...values]),
    endpoints: new Set([...options.endpoints, ...endpointValues]),
  });
  function mustBeListed(value: CellValue): boolean {
    const classification = classifier.classify(value);
    if (typeof classification !== "number" || classifier.markers.letters.includes(value)) return false;
    const belongsToOption = (classification === WALL_COST) === (optionName === "walls");
    return belongsToOption && newClassifier.classify(value) !== classification;
  }
  const preservedValues = histogram.bins.map(({ value }) => value).filter(mustBeListed);
  return formatOption(`--${optionName}`, [...preservedValues, ...values]);
}

/** Returns the values with their cell counts, followed by "has" or "have". */
function formatValueCounts(countByValue: Map<CellValue, number>): string {
  const entries = [...countByValue];
  const [firstValue, firstCount] = entries[0];
  if (entries.length > MAX_COUNTED_VALUES) return `${quoteValue(firstValue)} and many other values have`;
  const maxListedCount = entries.every(([value]) => String(value).length < 4) ? 8 : 4;
  const unit = firstCount === 1 ? " cell" : " cells";
  const items = entries
    .slice(0, maxListedCount)
    .map(([value, cellCount], index) => `${quoteValue(value)} (${cellCount}${index === 0 ? unit : ""})`);
  const remainder = entries.length > maxListedCount ? ` and ${entries.length - maxListedCount} more` : "";
  return `${items.join(", ")}${remainder} ${entries.length === 1 ? "has" : "have"}`;
}
