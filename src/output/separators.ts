/** The field separator of each delimited format. */
export const FIELD_SEPARATORS = { csv: ",", tsv: "\t" } as const;

export type DelimitedFormat = keyof typeof FIELD_SEPARATORS;

export function isDelimitedFormat(format: string | undefined): format is DelimitedFormat {
  return format === "csv" || format === "tsv";
}
