import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { GridSearchError, quotePath } from "../../util/errors.ts";
import { retryUntilReady, toUserError } from "./system-calls.ts";

const MAX_INPUT_BYTES = 2 ** 30;

/** Returns the name of an input for messages: the quoted `path`, or "stdin" for `-`. */
export function formatInputName(path: string): string {
  return path === "-" ? "stdin" : quotePath(path);
}

/** Returns the contents of the file at `path`, or of stdin for `-`. Throws if they exceed `MAX_INPUT_BYTES`. */
export function readInputBytes(path: string): Buffer {
  let fd = 0;
  try {
    if (path !== "-") fd = openSync(path, "r");
    const { size } = fstatSync(fd);
    let bytes = Buffer.allocUnsafeSlow(size > MAX_INPUT_BYTES ? 0 : Math.max(size + 1, 1 << 16));
    let length = 0;
    while (length <= MAX_INPUT_BYTES && size <= MAX_INPUT_BYTES) {
      if (length === bytes.length) {
        // Memory pages that are never written are not committed, so a large growth factor only saves copying.
        const largerBuffer = Buffer.allocUnsafeSlow(length < 1 << 26 ? length * 32 : MAX_INPUT_BYTES + 1);
        bytes.copy(largerBuffer);
        bytes = largerBuffer;
      }
      const bytesRead = retryUntilReady(() => readSync(fd, bytes, length, bytes.length - length, null));
      if (bytesRead === 0) return bytes.subarray(0, length);
      length += bytesRead;
    }
    throw new GridSearchError(`${formatInputName(path)} is too large: the limit is 1 GiB of input`);
  } catch (error) {
    throw toUserError(error, `read ${formatInputName(path)}`);
  } finally {
    if (fd !== 0) closeSync(fd);
  }
}
