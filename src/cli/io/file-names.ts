// Derives output formats from file extensions, and validates the combination of input and output paths.

import { fstatSync, statSync } from "node:fs";
import { GridSearchError } from "../../util/errors.ts";
import { formatInputName } from "./read.ts";
import { isStdout } from "./write.ts";

/** The form of a visualization: static terminal text, a terminal animation, or a file with this extension. */
export type RenderTarget = "text" | "animation" | RenderExtension;
type RenderExtension = (typeof RENDER_EXTENSIONS)[number];

export const TEXT_EXTENSIONS = ["csv", "tsv", "json"] as const;
export const RASTER_EXTENSIONS = ["npy", "asc"] as const;
export const IMAGE_EXTENSIONS = ["png", "svg", "gif"] as const;
export const RENDER_EXTENSIONS = [...IMAGE_EXTENSIONS, "html"] as const;

/** Returns the extension of `path` in lower case, without the dot. */
export function getExtension(path: string | undefined): string | undefined {
  return /\.(\w+)$/.exec(path ?? "")?.[1].toLowerCase();
}

function matchExtension<T extends string>(path: string | undefined, extensions: readonly T[]): T | undefined {
  const extension = getExtension(path);
  return extensions.find((candidate) => candidate === extension);
}

export function getRenderExtension(output: string | undefined): RenderExtension | undefined {
  return matchExtension(output, RENDER_EXTENSIONS);
}

/** The options that select the kind of output. */
export interface OutputOptions {
  readonly output?: string;
  readonly format?: string;
  readonly print?: string;
  readonly check?: unknown;
  readonly animate?: boolean;
}

/** Returns the visualization that the options select, or null if they select none. */
export function getRenderTarget({ format, output, animate }: OutputOptions): RenderTarget | null {
  if (animate) return "animation";
  return getRenderExtension(output) ?? (format === "picture" ? "text" : null);
}

/** Returns the raster format that the extension of `output` selects, unless another option selects the output. */
export function getRasterExtension({ output, format, print, check }: OutputOptions): "npy" | "asc" | undefined {
  return format || print || check ? undefined : matchExtension(output, RASTER_EXTENSIONS);
}

/** Returns the text format that the extension of `output` selects, which is the default for --format. */
export function getTextExtension(output: string | undefined): (typeof TEXT_EXTENSIONS)[number] | undefined {
  return matchExtension(output, TEXT_EXTENSIONS);
}

/**
 * Throws if two inputs are stdin, or if `output` is one of the input files. `inputs` maps the role of each input, as
 * messages name it, to its path.
 */
export function validateFilePaths(inputs: Record<string, string | undefined>, output: string | undefined): void {
  const stdinRoles = Object.keys(inputs).filter((role) => inputs[role] === "-");
  if (stdinRoles.length > 1) {
    throw new GridSearchError(
      `the ${stdinRoles[0]} and the ${stdinRoles[1]} cannot both come from stdin; put one in a file`,
    );
  }
  for (const [role, path] of Object.entries(inputs)) {
    if (path === undefined || isStdout(output) || !isSameFile(output as string, path)) continue;
    throw new GridSearchError(`--output would overwrite the ${role} ${formatInputName(path)}; name another file`);
  }
}

function isSameFile(outputPath: string, inputPath: string): boolean {
  // On Windows, an inode number may not fit in a double.
  const statOptions = { bigint: true } as const;
  try {
    const outputStats = statSync(outputPath, statOptions);
    const inputStats = inputPath === "-" ? fstatSync(0, statOptions) : statSync(inputPath, statOptions);
    return outputStats.isFile() && outputStats.ino === inputStats.ino && outputStats.dev === inputStats.dev;
  } catch {
    return false;
  }
}
