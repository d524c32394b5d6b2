// Replaces a file so that a failed or interrupted run leaves the old file unchanged, and no temporary file.
//
// A search blocks the thread, so a signal handler could not clean up promptly. Output therefore goes first to a spool: an
// unlinked temporary file, which the system removes however the process ends. The complete spool is then copied.

import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { quotePath } from "../../util/errors.ts";
import { getSystemErrorCode, TERMINATION_SIGNALS, toUserError } from "./system-calls.ts";

/** Writes all the output to a descriptor. */
export type DescriptorWriter = (fd: number) => Promise<void>;

/** The number of bytes copied between two checks for a signal. */
const COPY_CHUNK_BYTES = 1 << 24;
/** The errors from creating, changing the owner of, or renaming a file, after which an in-place write may succeed. */
const REPLACE_DENIED_CODES = ["EACCES", "EPERM", "EROFS", "EBUSY", "EINVAL", "ENOTSUP"];

function isReplaceDenied(error: unknown): boolean {
  return REPLACE_DENIED_CODES.includes(getSystemErrorCode(error) ?? "");
}

/** Creates or replaces the regular file at `path` with the output of `writeContents`. Keeps its owner, mode and hard links. */
export async function replaceFile(path: string, writeContents: DescriptorWriter): Promise<void> {
  const exists = fs.existsSync(path);
  if (exists) fs.accessSync(path, fs.constants.W_OK);
  const spoolFd = await runWithDeferredSignals(async () =>
    openSpool(exists ? [dirname(path), tmpdir()] : [dirname(path)]),
  );
  try {
    await writeContents(spoolFd);
    await runWithDeferredSignals(async (isInterrupted) => {
      const oldStats = fs.statSync(path, { throwIfNoEntry: false });
      if (oldStats && oldStats.nlink > 1) return overwriteInPlace(path, spoolFd);
      try {
        await replaceAtomically(path, oldStats, spoolFd, isInterrupted);
      } catch (error) {
        if (!oldStats || !isReplaceDenied(error)) throw error;
        overwriteInPlace(path, spoolFd);
      }
    });
  } finally {
    fs.closeSync(spoolFd);
  }
}

function createTemporaryPath(directory: string): string {
  return join(directory, `.gridsearch-${Math.random().toString(36).slice(2)}.tmp`);
}

/** Returns the descriptor of an unlinked temporary file in the first of the directories that is writable. */
function openSpool([directory, ...fallbackDirectories]: string[]): number {
  try {
    const spoolPath = createTemporaryPath(directory);
    const fd = fs.openSync(spoolPath, "wx+", 0o600);
    fs.unlinkSync(spoolPath);
    return fd;
  } catch (error) {
    if (fallbackDirectories.length > 0) return openSpool(fallbackDirectories);
    throw toUserError(error, `create a file in the directory ${quotePath(directory)}`);
  }
}

/** Copies the spool to a new file with the owner and mode in `oldStats`, and renames that file to `path`. */
async function replaceAtomically(
  path: string,
  oldStats: fs.Stats | undefined,
  spoolFd: number,
  isInterrupted: () => Promise<boolean>,
): Promise<void> {
  const temporaryPath = createTemporaryPath(dirname(path));
  const fd = fs.openSync(temporaryPath, "wx", oldStats ? 0o600 : 0o666);
  try {
    try {
      if (oldStats) {
        fs.fchownSync(fd, oldStats.uid, oldStats.gid);
        fs.fchmodSync(fd, oldStats.mode);
      }
      const { size } = fs.fstatSync(spoolFd);
      for (let start = 0; start < size; start += COPY_CHUNK_BYTES) {
        copyByteRange(spoolFd, fd, start, Math.min(size, start + COPY_CHUNK_BYTES));
        if (await isInterrupted()) return;
      }
    } finally {
      fs.closeSync(fd);
    }
    fs.renameSync(temporaryPath, path);
  } finally {
    fs.rmSync(temporaryPath, { force: true });
  }
}

/** Copies the spool into the existing file. The file is extended first, so a full disk leaves its contents unchanged. */
function overwriteInPlace(path: string, spoolFd: number): void {
  const fd = fs.openSync(path, fs.constants.O_WRONLY);
  const oldSize = fs.fstatSync(fd).size;
  const { size } = fs.fstatSync(spoolFd);
  let finalSize = oldSize;
  try {
    copyByteRange(spoolFd, fd, oldSize, size);
    finalSize = size;
    copyByteRange(spoolFd, fd, 0, Math.min(oldSize, size));
  } finally {
    fs.ftruncateSync(fd, finalSize);
    fs.closeSync(fd);
  }
}

/** Copies the bytes from offset `start` up to `end` to the same offsets in `targetFd`. */
function copyByteRange(sourceFd: number, targetFd: number, start: number, end: number): void {
  const buffer = Buffer.allocUnsafeSlow(1 << 18);
  let offset = start;
  while (offset < end) {
    const bytesRead = fs.readSync(sourceFd, buffer, 0, Math.min(buffer.length, end - offset), offset);
    offset += fs.writeSync(targetFd, buffer, 0, bytesRead, offset);
  }
}

/** Runs `task`, and re-raises afterwards any termination signal that arrived. `task` can poll with `isInterrupted`. */
async function runWithDeferredSignals<T>(task: (isInterrupted: () => Promise<boolean>) => Promise<T>): Promise<T> {
  let pendingSignal: NodeJS.Signals | undefined;
  const deferSignal = (signal: NodeJS.Signals): void => {
    pendingSignal = signal;
  };
  // The event loop polls for signals once per iteration, so two immediates include a poll.
  const isInterrupted = async (): Promise<boolean> => {
    await setImmediate();
    await setImmediate();
    return pendingSignal !== undefined;
  };
  for (const signal of TERMINATION_SIGNALS) process.on(signal, deferSignal);
  try {
    return await task(isInterrupted);
  } finally {
    await isInterrupted();
    for (const signal of TERMINATION_SIGNALS) process.off(signal, deferSignal);
    if (pendingSignal) process.kill(process.pid, pendingSignal);
  }
}
