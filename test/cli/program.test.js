import { Option } from "commander";
import { expect, test } from "vitest";
import { FEATURE_FLAGS } from "../../src/cli/feature-flags.ts";
import { getLongFlag, listOptions } from "../../src/cli/options/spec.ts";
import { COMMANDS } from "../../src/cli/program.ts";

// The types of the parsed options are derived from these keys, so a mismatch would silently drop a value.
test.each(COMMANDS)("each option of $name has the key under which commander stores its value", (command) => {
  const entries = Object.values(command.options).flatMap(Object.entries);
  // Commander stores --no-color under the key of --color.
  const valueEntries = entries.filter(([key]) => key !== "noColor");
  expect(valueEntries.map(([, { flags }]) => new Option(flags).attributeName())).toEqual(
    valueEntries.map(([key]) => key),
  );
});

test("every flag that names a search feature is an option of some command", () => {
  const definedFlags = COMMANDS.flatMap(listOptions).map(getLongFlag);
  const featureFlags = Object.values(FEATURE_FLAGS)
    .join(" ")
    .match(/--[a-z-]+/g);
  expect(definedFlags).toEqual(expect.arrayContaining(featureFlags));
});
