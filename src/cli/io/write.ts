import { writeSync } from "node:fs";
import { BufferedWriter, type ByteSink } from "../../output/buffered-writer.ts";
import { escapeUnprintable, quotePath } from "../../util/errors.ts";
import { getSystemErrorCode, getTerminalStream, retryUntilReady, toUserError } from "./system-calls.ts";

const STDOUT_FD = 1;
const STDERR_FD = 2;

/** Returns a sink that writes to `fd` synchronously, so that output does not accumulate in memory for a slow reader. */
function createDescriptorSink(fd: number): ByteSink {
  const terminal = getTerminalStream(fd);
  if (!terminal) {
    return (bytes) => {
      let offset = 0;
      while (offset < bytes.length) offset += retryUntilReady(() => writeSync(fd, bytes, offset));
    };
  }
  // A Windows console garbles UTF-8 unless Node's stream converts it. The stream may keep the bytes, so it gets a copy.
  return (bytes) => {
    if (terminal.write(Buffer.from(bytes)) || !terminal.errored) return;
    // The error is thrown here, so the "error" event must not raise it again.
    terminal.once("error", () => {});
    throw terminal.errored;
  };
}

/** Writes `message` and a newline to stderr, with unprintable characters escaped. */
export function printDiagnostic(message: string): void {
  try {
    createDescriptorSink(STDERR_FD)(Buffer.from(`${message.split("\n").map(escapeUnprintable).join("\n")}\n`));
  } catch {
    // A failure to write to stderr cannot be reported.
  }
}

/** Streams the output of `produceOutput` to `path`, or to stdout if it is undefined. Returns silently on a broken pipe. */
export async function writeOutput(
  path: string | undefined,
  produceOutput: (writer: BufferedWriter) => void | Promise<void>,
): Promise<void> {
  async function writeContents(fd: number): Promise<void> {
    const writer = new BufferedWriter(createDescriptorSink(fd));
    await produceOutput(writer);
    writer.flush();
  }
  try {
    if (isStdout(path)) {
      await writeContents(STDOUT_FD);
    } else {
      const { writeToPath } = await import("./output-path.ts");
      await writeToPath(path as string, writeContents);
    }
  } catch (error) {
    if (getSystemErrorCode(error) === "EPIPE" || getSystemErrorCode(error) === "ECONNRESET") return;
    throw toUserError(error, `write ${path === undefined ? "to stdout" : quotePath(path)}`);
  }
}

export function writeOutputLines(path: string | undefined, lines: readonly string[]): Promise<void> {
  return writeOutput(path, (writer) => writer.writeText(`${lines.join("\n")}\n`));
}

export function isStdout(path: string | undefined): boolean {
  return path === undefined || path === "-" || path === "/dev/stdout" || path === "/dev/fd/1";
}
