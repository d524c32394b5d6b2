import type { SearchResult } from "../search/solve.ts";
import { formatCount } from "../util/errors.ts";
import { formatCost } from "../util/number-format.ts";

/** Returns short phrases that summarize a search result, such as "6 moves", "cost 6" and "20 visited". */
export function describeSearchResult({ isFound, path, cost, visitedCount }: SearchResult): string[] {
  const phrases: string[] = [];
  if (isFound === false) phrases.push(path ? "no path; nearest cell" : "no path");
  if (path && cost !== null) phrases.push(formatCount(path.moves.length, "move"), `cost ${formatCost(cost)}`);
  return [...phrases, `${visitedCount} visited`];
}

/** Formats `ms` with the unit and the number of decimals that give `referenceMs` three significant digits. */
export function formatDuration(ms: number, referenceMs = ms): string {
  const { symbol, msPerUnit } = chooseTimeUnit(referenceMs);
  return `${(ms / msPerUnit).toFixed(chooseDecimalCount(referenceMs / msPerUnit))} ${symbol}`;
}

function chooseTimeUnit(ms: number): { symbol: string; msPerUnit: number } {
  if (ms >= 1000) return { symbol: "s", msPerUnit: 1000 };
  if (ms >= 1) return { symbol: "ms", msPerUnit: 1 };
  return { symbol: "µs", msPerUnit: 0.001 };
}

function chooseDecimalCount(value: number): number {
  if (value >= 100) return 0;
  return value >= 10 ? 1 : 2;
}
