import type { CellValue } from "../../grid/cell-values.ts";
import { escapeUnprintable } from "../../util/errors.ts";
import { formatCellValue } from "../../util/number-format.ts";

/**
 * Returns `flag` with the list `values`, quoted for a shell. The value "," cannot be in a list, so it repeats `flag`.
 */
export function formatOption(flag: string, values: readonly CellValue[]): string {
  const valueTexts = values.filter((value) => value !== ",").map(formatCellValue);
  const list = escapeUnprintable(valueTexts.join(","));
  const options: string[] = [];
  if (list) {
    const argument = /^[\w.,@-]+$/.test(list) ? list : `'${list.replaceAll("'", "'\\''")}'`;
    options.push(list.startsWith("-") ? `${flag}=${argument}` : `${flag} ${argument}`);
  }
  if (values.includes(",")) options.push(`${flag} ,`);
  return options.join(" ");
}
