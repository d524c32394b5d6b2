import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { loadTestMap } from "../../support/map-fixtures.js";

test.each([
  ["a title above an array", "Level one\n[[0,1,0],\n[0,0,0]]\n", {}, /line 1.*title/],
  ["bars between cells", "0|0|1\n1|0|0\n", {}, /\| between its cells/],
  ["a Markdown table", "| 0 | 1 |\n|---|---|\n| 0 | 0 |\n", {}, /\| between its cells/],
  ["a list of cells", "row,col,wall\n0,0,0\n0,1,1\n", {}, /a list of cells/],
  ["Tiled's XML", '<data encoding="csv">\n0,0\n</data>', {}, /XML/],
  ["unquoted row strings", "[..#., .#.., ....]\n", { walls: ["#"] }, /looks like code/],
  ["a YAML list", '- "..#"\n- "..."\n', { walls: ["#"] }, /looks like code/],
  ["a workbook", "PK\x03\x04\x14\0xl/workbook.xml", {}, /workbook.*CSV/],
  ["a PDF", "%PDF-1.7\n", {}, /PDF.*PNG/],
  ["an SVG", '<?xml version="1.0"?>\n<svg></svg>', {}, /SVG.*PNG/],
  ["a gzip file", gzipSync("..\n"), {}, /gunzip/],
])("rejects %s", async (_, input, options, messagePattern) => {
  await expect(loadTestMap(input, options)).rejects.toThrow(messagePattern);
});
