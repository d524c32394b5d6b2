import type { TerminalInfo } from "../../output/buffered-writer.ts";
import { getTerminalStream, STANDARD_STREAMS } from "./system-calls.ts";
import { isStdout, printDiagnostic } from "./write.ts";

interface TerminalOptions {
  readonly output?: string;
  readonly color?: boolean;
}

export function isTerminal(stream: (typeof STANDARD_STREAMS)[number]): boolean {
  return getTerminalStream(STANDARD_STREAMS.indexOf(stream)) !== null;
}

/** Whether to use color. The precedence is --color or --no-color, FORCE_COLOR, and then NO_COLOR and the terminal type. */
function shouldUseColor({ output, color }: TerminalOptions, isTerminalOutput: boolean): boolean {
  const { FORCE_COLOR, NO_COLOR, TERM } = process.env;
  if (color !== undefined) return color;
  // FORCE_COLOR applies to stdout only, and never to a file that --output names.
  if (FORCE_COLOR && isStdout(output)) return FORCE_COLOR !== "0" && FORCE_COLOR !== "false";
  return isTerminalOutput && !NO_COLOR && TERM !== "dumb";
}

/** Returns the first of the measured size, the environment's and the default that is positive. */
function resolveDimension(measuredSize: number, environmentValue: string | undefined, defaultSize: number): number {
  return [measuredSize, Math.floor(Number(environmentValue))].find((size) => size > 0) ?? defaultSize;
}

/** Returns the size and color support of the output. Loads chalk only if color is used. */
export async function getTerminalInfo(options: TerminalOptions): Promise<TerminalInfo> {
  const { env } = process;
  const isTerminalOutput = isStdout(options.output) && isTerminal("stdout");
  const level = env.FORCE_COLOR === "3" || /truecolor|24bit/.test(env.COLORTERM ?? "") ? 3 : 2;
  return {
    isTerminal: isTerminalOutput,
    chalk: shouldUseColor(options, isTerminalOutput) ? new (await import("chalk")).Chalk({ level }) : null,
    columnCount: resolveDimension(isTerminalOutput ? process.stdout.columns : 0, env.COLUMNS, 80),
    lineCount: resolveDimension(isTerminalOutput ? process.stdout.rows : 0, env.LINES, isTerminalOutput ? 24 : 200),
  };
}

/** Prints a hint if a matrix with lines of `width` characters is much wider than the terminal. */
export function warnIfTooWide(width: number, terminal: TerminalInfo): void {
  if (!terminal.isTerminal || width < 1.5 * terminal.columnCount) return;
  printDiagnostic(`gridsearch: this matrix is ${width} characters wide; --format picture fits the map to the screen`);
}
