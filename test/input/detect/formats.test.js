import assert from "node:assert/strict";
import { describe, test } from "vitest";
import { FORMAT_NAMES } from "../../../src/input/map-file.ts";
import { GridSearchError } from "../../../src/util/errors.ts";
import { ENCODERS } from "../../support/encoders.js";
import { forAll, loadTestMap, randomArbitrary } from "../../support/map-fixtures.js";
import { formatWallRows, generateWallRows, loadAndFormatGrid } from "../../support/wall-rows.js";

/** Changes that editors and copying make to a text file, none of which may affect the grid. */
const TEXT_VARIANTS = [
  (text) => text,
  (text) => text.replaceAll("\n", "\r\n"),
  (text) => text.replaceAll("\n", "\r"),
  (text) => text.trimEnd(),
  (text) => text.replaceAll("\n", "  \n"),
  (text) => `\n\n${text}\n \n`,
  (text) => text.replaceAll("\n", "\n\n"),
  (text) => `\ufeff${text}`,
  (text) => `\`\`\`text\n${text}\n\`\`\`\n`,
];

const INSERTED_TEXTS = [..."019-.,;\t\n\r #\"'[]{}()\\eé\x1b", "", "999999"];

/** Returns the bytes of `file` after 1 to 4 random insertions, deletions or replacements. */
function corruptFile(file, random) {
  const bytes = [...Buffer.from(file)];
  for (let editCount = random.between(1, 4); editCount > 0; editCount--) {
    const insertedBytes = random.chance(0.8) ? Buffer.from(random.pick(INSERTED_TEXTS)) : [random.between(0, 255)];
    bytes.splice(random.between(0, bytes.length), random.pick([0, 1, 1, 5, 1000]), ...insertedBytes);
  }
  return bytes;
}

describe.each(Object.entries(ENCODERS))("%s", (formatName, encode) => {
  test("round-trips under every text variant", () =>
    forAll([randomArbitrary], 80, async (random) => {
      // These formats are ambiguous with one row or column.
      const minSide = /size|spaced|decimal|pandas|MATLAB|R.s|blank/.test(formatName) ? 2 : 1;
      const rows = generateWallRows(random, minSide);
      // Without a floor character, the spaces between walls could be floor.
      if (formatName === "spaced characters") rows[0][0] = 0;
      const file = encode(rows);
      const input = typeof file === "string" ? random.pick(TEXT_VARIANTS)(file) : file;
      assert.equal(await loadAndFormatGrid(input), formatWallRows(rows), JSON.stringify(file));
    }));

  test("gives a valid grid or a one-line error when corrupted", () =>
    forAll([randomArbitrary], 150, async (random) => {
      const bytes = corruptFile(encode(generateWallRows(random)), random);
      const options = {
        format: random.chance(0.3) ? random.pick(FORMAT_NAMES) : null,
        ...random.pick([{}, { weights: true }, { walls: [1] }]),
      };
      const result = await loadTestMap(bytes, options).catch((error) => error);
      if (result.grid) {
        const { rows, cols, open } = result.grid;
        assert.equal(open.length, rows * cols);
        assert(open.every((isOpen) => isOpen <= 1));
      } else {
        assert(result instanceof GridSearchError, result);
        assert.match(result.message, /^\P{C}{1,330}$/u);
        assert.doesNotMatch(result.message, /undefined|NaN"? x/);
      }
    }));
});
