import { expect, test } from "vitest";
import { parseSubmittedAnswer } from "../../src/check/parse-answer.ts";

test.each([
  ["[1, None, -1]", 1, "1 None -1"],
  ["1\n20\n3\n", 3, "1 20 3"],
  ["0,1,2\n1,2,null\n", 2, "0 1 2 1 2 null"],
  ["010\n011\n", 2, "0 1 0 0 1 1"],
  [",0,1\n0,5,6\n1,7,8\n", 2, "5 6 7 8"],
  ["[[1, 27217014869199032015601]]", 1, "1 27217014869199032015601"],
])("the answer %j is parsed with the expected dimensions", async (text, rows, expectedValues) => {
  const cols = expectedValues.split(" ").length / rows;
  const { matrix } = await parseSubmittedAnswer(Buffer.from(text), "matrix", { rows, cols });
  expect(matrix.rows).toBe(rows);
  expect(Array.from(matrix.codes, (_, cell) => matrix.getCellText(cell)).join(" ")).toBe(expectedValues);
});
