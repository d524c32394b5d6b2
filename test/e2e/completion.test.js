import { describe, expect, test } from "vitest";
import { runShell } from "../support/command.js";
import { spawnTerminal } from "../support/terminal.js";

describe.each([
  ["bash", ["--norc"], "source <(gridsearch completion bash)"],
  ["zsh", ["-f"], "autoload -U compinit; compinit -u; source <(gridsearch completion zsh)"],
  ["fish", ["--no-config"], "gridsearch completion fish | source"],
])("completion in %s", (program, args, setupCommand) => {
  test.runIf(runShell(`command -v ${program}`).status === 0)(
    "completes commands, options, values and files",
    async () => {
      const session = spawnTerminal("", { program, args, files: { "labyrinth.txt": "" } });
      await session.type(`${setupCommand}; echo read"y"\r`, /ready/);
      for (const [typedText, expectedSuffix] of [
        ["dijk", "stra"],
        ["bfs --agen", "t-size"],
        ["bfs --show ord", "er"],
        ["generate ro", "oms"],
        ["bfs laby", "rinth.txt"],
        ["--vers", "ion"],
        ["hel", "p"],
        ["help dijk", "stra"],
        ["bfs map -o laby", "rinth.txt"],
        ["generate -o laby", "rinth.txt"],
        ["bfs --show=ord", "er"],
        ["bfs --rows laby", ""],
        ["compare --algorithms bfs,dijk", "stra"],
        ["compare --algorithms=bfs,dfs,gre", "edy"],
        ["compare --algorithms bfs --format mar", "kdown"],
        ["compare --algorithms bfs --mark-st", ""],
      ]) {
        // Ctrl-A moves to the start of the line, where the inserted printf prints the completed words.
        const [, line] = await session.type(
          `gridsearch ${typedText}\t\x01printf '<%s>' \r`,
          /<gridsearch>((?:<[\w.,=-]+>)+)/,
        );
        expect(line.replace(/[=,]>$/, ">")).toBe(`<${(typedText + expectedSuffix).replaceAll(" ", "><")}>`);
      }
    },
  );
});
