import type { TimingResult, TimingSummary } from "../analysis/timing.ts";
import { getCol, getRow } from "../grid/grid.ts";
import { formatCost, roundCostForJson } from "../util/number-format.ts";
import { applyStyle, type TerminalInfo } from "./buffered-writer.ts";
import { formatDuration } from "./search-summary.ts";
import { type DelimitedFormat, FIELD_SEPARATORS } from "./separators.ts";
import { computeColumnWidths, padTableRow } from "./table-layout.ts";

/** Matches a padded field that is an excess cost or "no". */
const WARNING_FIELD_PATTERN = /^ *(\+|no$)/;

type RecordFields = Record<string, string | number | boolean | null>;

/** One algorithm in a comparison. */
interface ComparisonRow {
  /** The texts for the table and Markdown formats, by heading. A text that starts with + is an excess cost. */
  readonly displayFields: Record<string, string>;
  /** The time that the relative times are computed from. */
  readonly ms: number;
  /** The values for the JSON, CSV and TSV formats. */
  readonly fields: RecordFields;
  /** Returns the additional values for CSV and TSV. `relativeTime` is `ms` divided by that of the fastest row. */
  getDelimitedFields?(relativeTime: number): RecordFields;
}

/** Returns the row for one algorithm on a single problem. */
export function createTimingRow(timing: TimingResult): ComparisonRow {
  const { result, excessCost, medianMs, spreadMs, runCount } = timing;
  const { algorithm, isFound, path, cost, visitedCount } = result;
  return {
    displayFields: {
      algorithm: algorithm.name,
      found: formatYesNo(isFound),
      moves: String(path?.moves.length ?? "-"),
      cost: cost === null ? "-" : formatCost(cost),
      "least cost": formatOptimality(timing),
      visited: String(visitedCount),
      time: formatTimeWithSpread(medianMs, spreadMs),
    },
    ms: medianMs,
    fields: getTimingFields(timing),
    getDelimitedFields: (relativeTime) => ({
      spread_ms: roundToFourDigits(spreadMs),
      relative: roundToFourDigits(relativeTime),
      runs: runCount,
      excess: roundCostForJson(excessCost),
    }),
  };
}

function formatYesNo(value: boolean | null): string {
  if (value === null) return "-";
  return value ? "yes" : "no";
}

/** Returns the excess cost of a suboptimal path, and otherwise "yes", "no" or "-". */
function formatOptimality({ result, isOptimal, excessCost }: TimingResult): string {
  if (isOptimal !== false || excessCost === null) return formatYesNo(isOptimal);
  return formatExcessCost(excessCost, (result.cost ?? 0) - excessCost);
}

function formatTimeWithSpread(medianMs: number, spreadMs: number | null): string {
  if (spreadMs === null) return formatDuration(medianMs);
  const [spreadWithoutUnit] = formatDuration(spreadMs, medianMs).split(" ");
  return `${formatDuration(medianMs)} ± ${spreadWithoutUnit}`;
}

/** Returns the row for one algorithm over all the queries of a file. */
export function createSummaryRow({
  algorithmName,
  queryCount,
  solvedCount,
  optimalCount,
  costTotals,
  worstCase,
  visitedCount,
  totalMs,
}: TimingSummary): ComparisonRow {
  const meanExcess = solvedCount > 0 ? costTotals.excess / solvedCount : null;
  const worstExcess = solvedCount > 0 ? worstCase.excess : null;
  return {
    displayFields: {
      algorithm: algorithmName,
      solved: `${solvedCount}/${queryCount}`,
      optimal: String(optimalCount),
      "mean excess": meanExcess === null ? "-" : formatExcessCost(meanExcess, costTotals.least / solvedCount),
      worst: worstExcess === null ? "-" : formatExcessCost(worstExcess, worstCase.least),
      visited: String(visitedCount),
      time: formatDuration(totalMs),
    },
    ms: totalMs,
    fields: {
      algorithm: algorithmName,
      queries: queryCount,
      solved: solvedCount,
      optimal: optimalCount,
      mean_excess: roundCostForJson(meanExcess),
      worst_excess: roundCostForJson(worstExcess),
      visited: visitedCount,
      ms: roundToFourDigits(totalMs),
    },
  };
}

/** Returns a CSV or TSV line for each of `timings`, which are the results of all algorithms for one query. */
export function formatQueryLines(
  timings: readonly TimingResult[],
  includesHeader: boolean,
  format: DelimitedFormat,
): string[] {
  const { graph, starts, targets } = timings[0].result.problem;
  const endpointFields = {
    from_row: getRow(graph, starts[0]),
    from_col: getCol(graph, starts[0]),
    to_row: getRow(graph, targets[0]),
    to_col: getCol(graph, targets[0]),
  };
  const records = timings.map((timing) => ({
    ...endpointFields,
    ...getTimingFields(timing),
    excess: roundCostForJson(timing.excessCost),
  }));
  return formatRecords(records, format).slice(includesHeader ? 0 : 1);
}

function getTimingFields({
  result: { algorithm, isFound, path, cost, visitedCount },
  isOptimal,
  medianMs,
}: TimingResult): RecordFields {
  const moves = path?.moves.length ?? null;
  return {
    algorithm: algorithm.name,
    found: isFound,
    moves,
    cost: roundCostForJson(cost),
    optimal: isOptimal,
    visited: visitedCount,
    ms: roundToFourDigits(medianMs),
  };
}

/** Returns `excessCost`, and also its percentage of `leastCost` unless either is 0. */
function formatExcessCost(excessCost: number, leastCost: number): string {
  if (excessCost === 0) return "0";
  const text = `+${formatCost(Number(excessCost.toPrecision(4)))}`;
  if (leastCost <= 0) return text;
  const percentage = (100 * excessCost) / leastCost;
  return `${text} (${percentage.toFixed(excessCost < leastCost ? 1 : 0)}%)`;
}

function roundToFourDigits(value: number | null): number | null {
  return value === null ? null : Number(value.toPrecision(4));
}

/** Returns a header line, and a line for each record. */
function formatRecords(records: readonly RecordFields[], format: DelimitedFormat): string[] {
  return [Object.keys(records[0]), ...records.map(Object.values)].map((values) =>
    values.join(FIELD_SEPARATORS[format]),
  );
}

function formatDelimitedRows(rows: readonly ComparisonRow[], format: DelimitedFormat): string[] {
  const records = computeRelativeTimes(rows).map((relative, index) => ({
    ...rows[index].fields,
    ...rows[index].getDelimitedFields?.(relative),
  }));
  return formatRecords(records, format);
}

/** Returns each row's time divided by that of the fastest row. */
function computeRelativeTimes(rows: readonly ComparisonRow[]): number[] {
  const minMs = Math.min(...rows.map(({ ms }) => ms));
  return rows.map(({ ms }) => (ms === minMs ? 1 : ms / minMs));
}

/** Returns the headings and then the rows, with the first column left-aligned and the others right-aligned. */
function createPaddedTable(rows: readonly ComparisonRow[]): string[][] {
  const relativeTexts = computeRelativeTimes(rows).map((ratio) => `${ratio.toFixed(ratio < 100 ? 1 : 0)}x`);
  const lines = [
    [...Object.keys(rows[0].displayFields), "relative"],
    ...rows.map(({ displayFields }, index) => [...Object.values(displayFields), relativeTexts[index]]),
  ];
  const widths = computeColumnWidths(lines);
  return lines.map((line) => padTableRow(line, widths, 1));
}

/** The text formats of `compare`, by name. Each returns the lines of the output. */
export const COMPARISON_FORMATTERS = {
  table(rows, terminal) {
    const [headings, ...lines] = createPaddedTable(rows);
    const coloredLines = lines.map((line) =>
      line.map((text) =>
        WARNING_FIELD_PATTERN.test(text) ? applyStyle(terminal, (chalk) => chalk.yellow, text) : text,
      ),
    );
    const fastestLine = coloredLines[computeRelativeTimes(rows).indexOf(1)];
    const lastColumn = fastestLine.length - 1;
    fastestLine[lastColumn] = applyStyle(terminal, (chalk) => chalk.bold.cyan, fastestLine[lastColumn]);
    return [
      applyStyle(terminal, (chalk) => chalk.bold, headings.join("  ")),
      ...coloredLines.map((line) => line.join("  ")),
    ];
  },
  markdown(rows) {
    const [headings, ...lines] = createPaddedTable(rows);
    const delimiterRow = headings.map((text, column) =>
      column === 0 ? ":".padEnd(text.length, "-") : ":".padStart(text.length, "-"),
    );
    return [headings, delimiterRow, ...lines].map((line) => `| ${line.join(" | ")} |`);
  },
  csv: (rows) => formatDelimitedRows(rows, "csv"),
  tsv: (rows) => formatDelimitedRows(rows, "tsv"),
  json: (rows) => [
    JSON.stringify(
      rows.map(({ fields }) => fields),
      null,
      2,
    ),
  ],
} satisfies Record<string, (rows: readonly ComparisonRow[], terminal: TerminalInfo) => string[]>;
