import { describe, expect, test } from "vitest";
import { formatErrorMessage } from "../../../src/cli/error-messages.ts";
import { DEFAULT_CLASSIFICATION_OPTIONS } from "../../../src/input/classify/classification-options.ts";
import { loadMap } from "../../../src/input/load.ts";
import { resolveProblem } from "../../../src/problem/resolve-problem.ts";
import { toLines } from "../../support/command.js";

/** Returns the endpoint cells of `mapText`, whose rows are separated by `/`. Throws the command's error message. */
async function resolveEndpoints(mapText, options, isTargetOptional = false) {
  try {
    const mapFile = { bytes: Buffer.from(toLines(mapText)), format: null };
    const map = await loadMap(mapFile, { ...DEFAULT_CLASSIFICATION_OPTIONS, ...options });
    const { endpoints } = resolveProblem(map, { isTargetOptional, needsStart: true });
    return { starts: [...endpoints.starts], targets: [...endpoints.targets] };
  } catch (error) {
    throw new Error(formatErrorMessage(error));
  }
}

/** Returns the classification options that override the marker `letter`, by flag. */
function createOverridingOptions(letter) {
  const optionsByFlag = {
    "--walls": { walls: new Set([letter]) },
    "--open": { open: new Set([".", letter]) },
    "--cost": { costs: new Map([[letter, 2]]) },
  };
  if (!"SE".includes(letter)) optionsByFlag["--portals"] = { portals: [letter] };
  if (/[a-z]/.test(letter)) optionsByFlag["--keys"] = { hasKeys: true };
  return optionsByFlag;
}

describe("an overridden marker", () => {
  test.each([..."SAs"])("%s leaves the start without a default", async (letter) => {
    for (const [flag, options] of Object.entries(createOverridingOptions(letter))) {
      await expect(resolveEndpoints(`..${letter}/.E.`, options)).rejects.toThrow(
        `${letter} does not mark the start under ${flag}: add --from ${letter} if it is the start, or --from 0,0 if not`,
      );
    }
  });

  test.each([..."EGTBegt"])("%s leaves the target without a default", async (letter) => {
    for (const [flag, options] of Object.entries(createOverridingOptions(letter))) {
      for (const isTargetOptional of [false, true]) {
        await expect(resolveEndpoints(`S.${letter}/...`, options, isTargetOptional)).rejects.toThrow(
          `${letter} does not mark the target under ${flag}: add --to ${letter} if it is the target, or ${isTargetOptional ? "--flood" : "--to 1,2"} if not`,
        );
      }
    }
  });

  test("does not affect another marker", async () => {
    expect(await resolveEndpoints("SeEG.", { hasKeys: true })).toEqual({ starts: [0], targets: [3] });
  });
});

describe("openings in a border of numbers", () => {
  test.each([
    ["a table", "1 0 1 1/1 0 0 1/1 1 0 1", {}],
    ["a block of digits", "1011/1001/1101", {}],
    ["an array", "[[1,0,1,1],[1,0,0,1],[1,1,0,1]]", {}],
    ["an inverted table", "0,1,0,0/0,1,1,0/0,0,1,0", { walls: new Set([0]) }],
    ["an unsolvable maze with --walls", "1 0 1 1/1 1 1 1/1 1 0 1", { walls: new Set([1]) }],
  ])("are the endpoints of %s", async (_, map, options) => {
    expect(await resolveEndpoints(map, options)).toEqual({ starts: [1], targets: [10] });
  });
});
