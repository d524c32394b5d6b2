import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { FORMAT_NAMES } from "../../src/input/map-file.ts";
import { ROOT, runShell } from "../support/command.js";
import { computePixelDifference, decodeFrames } from "../support/images.js";

const readProjectFile = (name) => readFileSync(join(ROOT, name), "utf8");
const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"), { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const runExample = (command) => runShell(`cp -r ${ROOT}/examples .; { ${command}\n} 2>&1`);

/** Removes the timings, and the note on short ones, which differ between runs.  */
const removeTimings = (text) =>
  text.replace(/ +(time +relative|[\d.]+ [µm]?s( ± .*| +[\d.]+x))$/gm, "").replace(/^note: times.*\n/m, "");

const EXAMPLES = PAGES.flatMap((page) =>
  [...readProjectFile(page).matchAll(/^```console\n(.*?)^```/gms)]
    .flatMap(([, block]) => block.split(/^\$ /m).slice(1))
    .map((example) => [page, ...example.split(/\n(.*)/s, 2)]),
);

test.each(EXAMPLES)("%s: %s", (_, command, output) => {
  expect(removeTimings(runExample(command).stdout)).toBe(removeTimings(output));
});

// lesson.png is a screenshot of the README's lesson.
test.each(readdirSync(join(ROOT, "docs/images")).filter((name) => name !== "lesson.png"))(
  "docs/images/%s matches the output of its command",
  async (name) => {
    const [, command] = EXAMPLES.find(([, line]) => line.endsWith(` ${name}`));
    const actual = readFileSync(join(runExample(command).cwd, name));
    const expected = readFileSync(join(ROOT, "docs/images", name));
    if (name.endsWith(".svg")) return expect(actual.toString()).toBe(expected.toString());
    const [frames, expectedFrames] = await Promise.all([actual, expected].map(decodeFrames));
    expect(frames).toHaveLength(expectedFrames.length);
    for (const [index, frame] of frames.entries())
      expect(computePixelDifference(frame, expectedFrames[index])).toBeLessThan(0.001);
  },
);

test("every script in examples is run by some page", () => {
  for (const name of readdirSync(join(ROOT, "examples")).filter((entry) => entry.includes("."))) {
    expect(
      EXAMPLES.some(([, command]) => command.includes(name)),
      name,
    ).toBe(true);
  }
});

test("every input format is in the manual", () => {
  const manual = PAGES.map(readProjectFile).join("");
  for (const name of FORMAT_NAMES) expect(manual).toContain(`\`${name}\``);
});

test.each([...PAGES, "CHANGELOG.md"])("the links of %s resolve", (page) => {
  const links = [...readProjectFile(page).matchAll(/(?:\]\(|src=")([^)"#]*)(?:#([\w-]+))?[)"]/g)];
  const broken = links.filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    if (!existsSync(join(ROOT, target))) return true;
    return anchor && !new RegExp(`^#+ ${anchor.replaceAll("-", "\\W+")}$`, "im").test(readProjectFile(target));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
