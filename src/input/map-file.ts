import { GridSearchError } from "../util/errors.ts";
import type { ParsedRaster } from "./parsed-raster.ts";

/** Thrown when a tile map needs --layer. `loadMap` appends the other options that a tile map usually needs. */
export class LayerChoiceError extends GridSearchError {}

/** The values of --input-format. */
export const FORMAT_NAMES =
  "chars maze spaced rooms table header index pandas sized array movingai ros png pnm pixels maze-image".split(" ");

/** The bytes of a map file and the options that control parsing. `ClassificationOptions` control the step after it. */
export interface MapFile {
  /** The contents of the file. Loading does not modify them, unless `transfersOwnership` is set. */
  readonly bytes: Buffer;
  /** Whether the caller gives up `bytes`. An array's data can then become the cost table, which saves 8 bytes a cell. */
  readonly transfersOwnership?: boolean;
  /** The value of --input-format, which disables the ambiguity checks, or null to detect the format. */
  readonly format: string | null;
  /** The number of leading lines to ignore (--skip). */
  readonly skippedLineCount?: number;
  /** The Tiled layers or the object key to read (--layer). */
  readonly layers?: readonly string[];
  /** Reads the file at `path`, relative to the map's directory. Throws if the file is unreadable. */
  readReferencedFile(path: string): Buffer;
  /**
   * Reads an optional file in the map's directory, whose name `getName` derives from the map's file name.
   * Returns undefined if there is no such file, or if the map comes from stdin.
   */
  readSidecar(getName: (fileName: string) => string): Buffer | undefined;
}

/** One possible parse of a file. */
export interface ParseCandidate {
  /** A noun phrase for messages, such as "a table of commas under a header". */
  readonly name: string;
  /** The command-line option that selects this candidate. */
  readonly option: string;
  /** Whether this candidate discards data, and so is never selected automatically. */
  readonly requiresExplicitOption?: boolean;
  /** Parses the file. Throws unless the entire file is valid in this candidate's format. */
  read(): ParsedRaster;
}
