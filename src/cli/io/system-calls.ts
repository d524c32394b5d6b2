import { fstatSync, statSync } from "node:fs";
import type { WriteStream } from "node:tty";
import { GridSearchError } from "../../util/errors.ts";

export const TERMINATION_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

const ERROR_DESCRIPTIONS: Record<string, string> = {
  ENOENT: "no such file or directory; check the name",
  EISDIR: "it is a directory; name a file",
  EACCES: "permission denied",
  EBADF: "the descriptor is not open in this mode; check the redirection",
  ENOSPC: "the disk is full; free some space",
};

export function getSystemErrorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | null)?.code;
}

/** Converts a failed system call to an error "cannot `action`: reason". Returns any other `error` unchanged. */
export function toUserError(error: unknown, action: string): unknown {
  const code = getSystemErrorCode(error);
  if (!code || error instanceof GridSearchError) return error;
  const systemDescription = /^\w+: ([^,]+)/.exec((error as Error).message)?.[1];
  return new GridSearchError(`cannot ${action}: ${ERROR_DESCRIPTIONS[code] ?? systemDescription ?? code}`);
}

/** Returns the result of `transfer`, a read or a write. Retries with exponential backoff while it fails with EAGAIN. */
export function retryUntilReady(transfer: () => number): number {
  for (let delayMs = 0.1; ; delayMs = Math.min(2 * delayMs, 20)) {
    try {
      return transfer();
    } catch (error) {
      if (getSystemErrorCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delayMs);
    }
  }
}

export const STANDARD_STREAMS = ["stdin", "stdout", "stderr"] as const;

/**
 * Returns Node's stream for the standard descriptor `fd` if it is a terminal, or null. Accessing `process.stdout` loads Node's stream
 * modules, so pipes, files and /dev/null are ruled out first.
 */
export function getTerminalStream(fd: number): WriteStream | null {
  const stats = fstatSync(fd);
  if (!stats.isCharacterDevice() || stats.rdev === statSync("/dev/null", { throwIfNoEntry: false })?.rdev) return null;
  const stream = process[STANDARD_STREAMS[fd]] as WriteStream | undefined;
  return stream?.isTTY ? stream : null;
}
