import type { SingleBar } from "cli-progress";
import { isTerminal } from "./terminal.ts";

const PROGRESS_DELAY_MS = 1000;

/**
 * Runs `task`, and returns its result. If `shouldShowProgress` is set and stderr is a terminal, a progress line appears
 * after `PROGRESS_DELAY_MS`. `task` reports a label and the completed fraction, which is null if unknown.
 */
export async function runWithProgress<T>(
  shouldShowProgress: boolean,
  task: (reportProgress: (label: string, fraction: number | null) => void) => T | Promise<T>,
): Promise<T> {
  if (!shouldShowProgress || !isTerminal("stderr")) return task(() => {});
  const cliProgress = await import("cli-progress");
  const startTime = Date.now();
  let bar: SingleBar | undefined;
  try {
    return await task((label, fraction) => {
      if (Date.now() - startTime < PROGRESS_DELAY_MS) return;
      const percent = Math.floor(100 * (fraction ?? 0));
      const text = fraction === null ? label : `${"█".repeat(percent * 0.3).padEnd(30, "░")} ${percent}%  ${label}`;
      if (bar) return bar.update({ text });
      bar = new cliProgress.SingleBar({ format: "{text}", clearOnComplete: true, linewrap: true, gracefulExit: false });
      bar.start(1, 0, { text });
    });
  } finally {
    bar?.stop();
  }
}
