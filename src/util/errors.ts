import { type ErrorCode, type ErrorDetails, formatDefaultMessage } from "./error-details.ts";
import { formatCellValue } from "./number-format.ts";

const MAX_PATH_LENGTH = 120;

/**
 * An error in the options or the input. The core throws it with `details`. The readers and the layers above them throw
 * it with a message that gives the location, the value and the remedy, and then `code` and `details` are undefined.
 */
export class GridSearchError extends Error {
  readonly code?: ErrorCode;
  readonly details?: ErrorDetails;
  /** The prefixes of the message, such as a file and a line, from the outermost. */
  readonly locations: readonly string[];

  constructor(reason: string | ErrorDetails, locations: readonly string[] = []) {
    super([...locations, typeof reason === "string" ? reason : formatDefaultMessage(reason)].join(": "));
    this.locations = locations;
    if (typeof reason === "string") return;
    this.code = reason.code;
    this.details = reason;
  }
}

/** Replaces each control or separator character in `text`, other than a space, with a `\u{hex}` escape. */
export function escapeUnprintable(text: string): string {
  return text.replace(/(?! )[\p{C}\p{Z}]/gu, (char) => `\\u{${(char.codePointAt(0) ?? 0).toString(16)}}`);
}

/** Returns `value` for use in a message: quoted, escaped, and truncated to `maxLength` characters. */
export function quoteValue(value: string | number, maxLength = 24): string {
  const text = formatCellValue(value);
  return `"${escapeUnprintable(text.length > maxLength ? `${text.slice(0, maxLength)}...` : text)}"`;
}

/** Returns `count` and `noun`, with a plural "s" unless `count` is 1. */
export function formatCount(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Returns `path` for use in a message: quoted, escaped, and truncated at the beginning if it is long. */
export function quotePath(path: string): string {
  const truncatedPath = path.length > MAX_PATH_LENGTH ? `...${path.slice(-MAX_PATH_LENGTH)}` : path;
  return quoteValue(truncatedPath, Infinity);
}

/** Returns a copy of a GridSearchError with `location` as a prefix, or any other `error` unchanged. */
export function addErrorLocation(error: unknown, location: string): unknown {
  if (!(error instanceof GridSearchError)) return error;
  return error.details
    ? new GridSearchError(error.details, [location, ...error.locations])
    : new GridSearchError(error.message, [location]);
}

/**
 * Returns a rejection handler for the import of the native library `name`, which fails on a platform that has no build
 * of the library. `alternative` is a remedy other than reinstalling, as an imperative clause.
 */
export function createMissingLibraryHandler(name: string, alternative: string): () => never {
  return () => {
    throw new GridSearchError(
      `the library ${name} does not load on this machine; reinstall gridsearch, or ${alternative}`,
    );
  };
}
