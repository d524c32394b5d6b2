import { stripVTControlCharacters } from "node:util";
import { spawn } from "@lydell/node-pty";
import { onTestFinished, vi } from "vitest";
import { createTestDirectory, ENV } from "./command.js";

export const ESCAPE = "\x1b";

/** Runs `line` in bash, or `program` with `args`, in a pseudo-terminal of 80 x 24. */
export function spawnTerminal(line, { program = "bash", args = ["--norc", "-c", line], files } = {}) {
  const pty = spawn(program, args, { cols: 80, rows: 24, env: ENV, cwd: createTestDirectory(files) });
  const session = {
    pty,
    output: "",
    exited: new Promise((resolve) => pty.onExit(resolve)),
    /** Types `keys`, and waits until the output after them matches `pattern`. */
    async type(keys, pattern) {
      const startIndex = keys ? session.output.length : 0;
      pty.write(keys);
      return vi.waitUntil(() => pattern.exec(stripVTControlCharacters(session.output.slice(startIndex))), {
        timeout: 20000,
        interval: 20,
      });
    },
  };
  pty.onData((data) => (session.output += data));
  onTestFinished(() => pty.kill("SIGKILL"));
  return session;
}

/** Returns what `line` prints in a terminal, followed by "exit N". */
export async function captureTerminalOutput(line) {
  const session = spawnTerminal(`${line}; echo "exit $?"; sleep 9`);
  await session.type("", /exit \d+\r\n/);
  return session.output.replaceAll("\r", "");
}
