import { createReadStream, fstatSync, openSync } from "node:fs";
import type { Readable } from "node:stream";
import { MAX_QUERY_LINE_LENGTH } from "../../input/query-reader.ts";
import { formatInputName } from "./read.ts";
import { toUserError } from "./system-calls.ts";

/** The size limit of a batch, which its last chunk may exceed. */
const MAX_BATCH_BYTES = 2 ** 22;
/** A writer that sends this many bytes at once is flushing a full buffer, and is likely to send more. */
const FULL_BUFFER_BYTES = 4000;
/** How long to wait for the next chunk after a full buffer. */
const CHUNK_TIMEOUT_MS = 20;

export interface LineBatch {
  readonly lines: readonly string[];
  /** The fraction of the file that has been read, or null if its size is unknown. */
  readonly fractionRead: number | null;
}

/**
 * Yields the lines of the file at `path`, or of stdin for `-`, in batches as they become available. A line longer than
 * `MAX_QUERY_LINE_LENGTH` is yielded before it is complete, so that the caller can reject it.
 */
export async function* readLineBatches(path: string): AsyncGenerator<LineBatch> {
  try {
    const fd = path === "-" ? 0 : openSync(path, "r");
    const stats = fstatSync(fd);
    const isOnDisk = stats.isFile() || stats.isDirectory();
    const stream = fd === 0 && !isOnDisk ? process.stdin : createReadStream("", { fd, highWaterMark: MAX_BATCH_BYTES });
    const decoder = new TextDecoder();
    let bytesRead = 0;
    let partialLine = "";
    let endsWithCarriageReturn = false;
    for await (const chunk of isOnDisk ? stream : coalesceChunks(stream)) {
      const text = decoder.decode(chunk, { stream: true });
      // A CRLF may be split between two chunks.
      const newText = endsWithCarriageReturn ? text.replace(/^\n/, "") : text;
      const lines = (partialLine + newText).replace(/\r\n?/g, "\n").split("\n");
      endsWithCarriageReturn = text.endsWith("\r");
      partialLine = lines[lines.length - 1].length > MAX_QUERY_LINE_LENGTH ? "" : (lines.pop() as string);
      bytesRead += chunk.length;
      yield { lines, fractionRead: isOnDisk && stats.size > 0 ? Math.min(1, bytesRead / stats.size) : null };
    }
    yield { lines: [partialLine + decoder.decode()], fractionRead: 1 };
  } catch (error) {
    throw toUserError(error, `read ${formatInputName(path)}`);
  }
}

/** Resolves to whether `promise` settles within `timeoutMs`. */
function settlesWithin(promise: Promise<unknown>, timeoutMs: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, timeoutMs, false);
    const onSettled = (): void => {
      clearTimeout(timer);
      resolve(true);
    };
    promise.then(onSettled, onSettled);
  });
}

/** Concatenates chunks of `stream` that arrive within `CHUNK_TIMEOUT_MS` of each other, up to `MAX_BATCH_BYTES`. */
async function* coalesceChunks(stream: Readable): AsyncGenerator<Buffer> {
  const iterator = stream[Symbol.asyncIterator]();
  try {
    let nextChunk = iterator.next();
    let hasEnded = false;
    while (!hasEnded) {
      const chunks: Buffer[] = [];
      let byteCount = 0;
      do {
        const { done, value } = await nextChunk;
        hasEnded = done === true;
        if (hasEnded) break;
        chunks.push(value);
        byteCount += value.length;
        nextChunk = iterator.next();
        // Prevents an unhandled rejection if the caller stops iterating before this promise is awaited.
        nextChunk.catch(() => {});
      } while (
        byteCount >= FULL_BUFFER_BYTES &&
        byteCount < MAX_BATCH_BYTES &&
        (await settlesWithin(nextChunk, CHUNK_TIMEOUT_MS))
      );
      yield Buffer.concat(chunks);
    }
  } finally {
    stream.destroy();
  }
}
