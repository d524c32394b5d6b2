import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  createTestDirectory,
  expectUsageError,
  LAUNCHER_PATH,
  runCommand,
  runInProcess,
  runShell,
} from "../support/command.js";

const files = {
  "m.txt": ".#.#.\n...#.\n",
  "m.map": "type octile\nheight 2\nwidth 3\nmap\n...\n...\n",
  "wide.txt": "0.001 1 1e14\n1 1 1\n",
  "split.map": "type octile\nheight 1\nwidth 3\nmap\n.@.\n",
  "w.txt": "191\n111\n",
};
const HEADER = "from_row\tfrom_col\tto_row\tto_col\tmoves\tcost\n";

const runBatch = (args, input) => runInProcess(`batch ${args}`, input, { files });
/** Returns the TSV output for `rows`, whose fields are separated by spaces. */
const formatTable = (...rows) => HEADER + rows.map((row) => `${row.replaceAll(" ", "\t")}\n`).join("");

describe("methods", () => {
  const ALGORITHM_OPTIONS = ["index", "jps", "astar", "dijkstra", "bfs", "bibfs"].map((name) => `--algorithm ${name}`);

  test.each(["", ...ALGORITHM_OPTIONS])("results are in query order with options %j", async (options) => {
    const queries = "\ufeff0,0 0,2\r\n\r\n# a comment\r\n0,0\t0,4\r\n-1,-1 1,4";
    const stdout = formatTable("0 0 0 2 4 4", "0 0 0 4 inf inf", "1 4 1 4 0 0");
    expect(await runBatch(`m.txt - ${options}`, queries)).toMatchObject({ status: 0, stdout, stderr: "" });
  });

  async function getPathField(options) {
    const { stdout } = await runBatch(`m.map - --paths ${options}`, "0,0 1,1\n");
    return stdout.split("\t").at(-1);
  }

  test("--order breaks ties between equal paths", async () => {
    expect(await getPathField("--order RDLU")).toBe("0,0 0,1 1,1\n");
    expect(await getPathField("--order DRLU")).toBe("0,0 1,0 1,1\n");
  });

  test("the index supports only the default --order", async () => {
    expect(await getPathField("--order DRUL --algorithm index")).toMatch(/^0,0 .* 1,1\n$/);
    expectUsageError(await runBatch("m.map - --paths --order RDLU --algorithm index"), /--order; use astar/);
  });

  test("--weights and --within apply to each query", async () => {
    const { stdout } = await runBatch("w.txt - --weights --within 4", "0,0 0,2\n0,0 0,1\n");
    expect(stdout).toBe(formatTable("0 0 0 2 4 4", "0 0 0 1 inf inf"));
  });

  test("many queries have the same results from a file, from a pipe, and with A*", () => {
    const script = `
      gridsearch generate noise --rows 60 --cols 60 --density 0 --seed 1 | sed 's/[SE]/./g; 2~4s/\\(.....\\)./\\1#/g' > map.txt
      for i in $(seq 20000); do echo $((RANDOM % 30 * 2)),$((RANDOM % 60)) $((RANDOM % 30 * 2)),$((RANDOM % 60)); done > q.txt
      gridsearch batch map.txt q.txt --diagonal | cksum
      cat q.txt | gridsearch batch map.txt - --diagonal | cksum
      gridsearch batch map.txt q.txt --diagonal --algorithm astar | cksum`;
    const { stdout, stderr } = runShell(script);
    const [checksumLine] = stdout.split("\n");
    const byteCount = Number(checksumLine.split(" ")[1]);
    expect({ stdout, stderr }).toEqual({ stdout: `${checksumLine}\n`.repeat(3), stderr: "" });
    expect(byteCount).toBeGreaterThan(20000 * 12);
  });

  test("the index and A* round a cost identically when it is halfway between two printed values", async () => {
    const formatRow = (row) =>
      Array.from({ length: 30 }, (_, col) => `${(1 + ((row * 31 + col) ** 2 % 997) / 997).toFixed(6)}5`).join(",");
    const files = { "w.csv": Array.from({ length: 30 }, (_, row) => formatRow(row)).join("\n") };
    const queries = Array.from({ length: 300 }, (_, i) => `${i % 30},${i % 7} ${i % 29},${29 - (i % 11)}\n`).join("");
    async function getCostColumn(method) {
      const { stdout } = await runInProcess(`batch w.csv - --weights --algorithm ${method}`, queries, { files });
      return stdout.replace(/^.*\t/gm, "");
    }
    const indexCosts = await getCostColumn("index");
    expect(indexCosts).toMatch(/^cost(\n[\d.]+){300}\n$/);
    expect(indexCosts).toBe(await getCostColumn("astar"));
  });

  test("a long zero-cost path is preferred to a shortcut with a tiny cost", async () => {
    const isCorridor = (row, col) => row % 2 === 0 || col === (row % 4 === 1 ? 200 : 0);
    const costs = Array.from({ length: 201 }, (_, row) =>
      Array.from({ length: 201 }, (_, col) => (isCorridor(row, col) ? 0 : 1000)),
    );
    for (let row = 1; row < 201; row += 2) costs[row][100] = 1e-6;
    const runQuery = (options) =>
      runInProcess(`batch m - --weights --cost 0=0 ${options}`, "0,0 200,200\n", { files: { m: costs.join("\n") } });
    expect((await runQuery("")).stdout).toMatch(/\t0\n$/);
    const { stdout, stderr } = await runQuery("--algorithm index");
    expect(stdout + stderr).toMatch(/\t0\n$|the index cannot represent/);
  });
});

describe("query files", () => {
  test.each([
    ["a sep= line, a BOM, quotes and CRLF", '\ufeffsep=,\r\n"0","0","1","2.0"\r\n'],
    ["decimal commas and empty fields", "0,0;0,0;1,0;2,0;;\n;;;;;\n"],
    ["NumPy's exponent notation", "0.000e+00 0.000e+00 1.000e+00 2.000e+00\n"],
    ["a header in the default order", '"r1"\t"c1"\t"r2"\t"c2"\n0\t0\t1\t2\n'],
    ["a header with x before y", "sx,sy,gx,gy\n0,0,2,1\n"],
    ["a header with the target first", "Goal Row;Goal Col;startRow;startCol\n1;2;0;0\n"],
    ["a header above coordinate pairs", 'start,goal\n"0,0","1,2"\n'],
    ["an index column", ",0,1,2,3\n7,0,0,1,2\n"],
    ["the output of batch", formatTable("0 0 1 2 3 3")],
  ])("batch reads %s", async (_, queries) => {
    expect(await runBatch("m.txt -", queries)).toMatchObject({ status: 0, stdout: formatTable("0 0 1 2 3 3") });
  });

  test("compare reads queries saved by a spreadsheet", async () => {
    const queries = 'sep=;\r\nx1;y1;x2;y2\r\n"0";"0";"2,0";"1"\r\n';
    expect(
      await runInProcess("compare m.txt --queries - --algorithms bfs --format csv", queries, { files }),
    ).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^0,0,1,2,bfs,true,3,/m),
    });
  });
});

describe("scenarios", () => {
  const DIAGONAL_RESULT = formatTable("0 0 1 2 2 2.414214");
  const formatSplitScenario = (...queries) =>
    `version 1\n${queries.map((query) => `0 split.map 3 1 ${query}\n`).join("")}`;

  test.each([
    ["tabs", "version 1\n0\tm.map\t3\t2\t0\t0\t2\t1\t2.41421\n"],
    ["spaces and a rounded length", "version 1.0\n0 my map.map 3 2 0 0 2 1 2.41\n"],
    ["spreadsheet formatting", 'version 1;;;\r\n0;"m.map";3;2;0;0;2;1;2,41421\r\n'],
  ])("a scenario with %s has x,y coordinates and diagonal moves", async (_, scenario) => {
    expect(await runBatch("m.map -", scenario)).toMatchObject({ status: 0, stdout: DIAGONAL_RESULT });
  });

  test("an incorrect length is a mismatch", async () => {
    expect(await runBatch("m.map -", "version 1\n0 m.map 3 2 0 0 2 1 2.5\n")).toMatchObject({
      status: 1,
      stdout: DIAGONAL_RESULT,
      stderr: expect.stringMatching(/line 2.*2\.5/),
    });
  });

  test("length 0 between distinct cells means no path", async () => {
    const scenario = formatSplitScenario("0 0 2 0 0", "0 0 0 0 0");
    expect(await runBatch("split.map -", scenario)).toMatchObject({ status: 0, stderr: "" });
    const { stderr } = await runBatch("m.map -", "version 1\n0 m.map 3 2 0 0 2 0 0\n");
    expect(stderr).toMatch(/0, for no path, but .* is 2/);
  });

  test("an endpoint on a wall is a mismatch", async () => {
    expect(await runBatch("split.map -", formatSplitScenario("1 0 0 0 0", "2 0 2 0 0", "0 0 1 0 1"))).toMatchObject({
      status: 1,
      stdout: formatTable("0 1 0 0 inf inf", "0 2 0 2 0 0", "0 0 0 1 inf inf"),
      stderr: expect.stringMatching(/line 2: the start 0,1 is a wall\n.*line 4: the target 0,1 is a wall\n$/),
    });
  });
});

describe("output", () => {
  test("--paths adds a column to TSV", async () => {
    const { stdout } = await runBatch("m.txt - --paths", "0,0 1,1\n");
    expect(stdout.split("\n")[1]).toBe("0\t0\t1\t1\t2\t2\t0,0 1,0 1,1");
  });

  test("--paths adds a key to JSON", async () => {
    const { stdout } = await runBatch("m.txt - --paths --format json", "0,0 1,0\n0,0 0,4\n");
    const lines = stdout.trim().split("\n");
    expect(lines.map((line) => JSON.parse(line))).toEqual([
      {
        from_row: 0,
        from_col: 0,
        to_row: 1,
        to_col: 0,
        moves: 1,
        cost: 1,
        path: [
          [0, 0],
          [1, 0],
        ],
      },
      { from_row: 0, from_col: 0, to_row: 0, to_col: 4, moves: null, cost: null, path: null },
    ]);
  });

  test("the extension of the output file selects the format", async () => {
    async function readOutput(fileName) {
      const { cwd } = await runBatch(`m.txt - --paths -o ${fileName}`, "0,0 1,0\n");
      return readFileSync(join(cwd, fileName), "utf8");
    }
    expect(await readOutput("a.csv")).toBe('from_row,from_col,to_row,to_col,moves,cost,path\n0,0,1,0,1,1,"0,0 1,0"\n');
    expect(JSON.parse(await readOutput("a.json"))).toMatchObject({ cost: 1 });
  });
});

describe("errors", () => {
  test("the results before an invalid line are written", async () => {
    expect(await runBatch("m.txt -", "0,0 1,0\n0,0 0,1\n0,0 1,1\n")).toMatchObject({
      status: 2,
      stdout: formatTable("0 0 1 0 1 1"),
      stderr: expect.stringMatching(/line 2.*0,1 is a wall/),
    });
  });

  test.each([
    ["m.txt -", "0,0\n", /line 1.*ROW,COL ROW,COL/],
    ["m.txt -", "0,0,1,1.5\n", /line 1.*"1.5" is not an integer/],
    ["m.txt -", "0;0;1.000;0\n", /line 1.*thousands/],
    ["m.txt -", "7,0,0,1,2\n", /line 1.*not a query/],
    ["m.txt -", "x,y,cost\n", /line 1.*from_row/],
    ["m.txt -", "id,r1,c1,r2,c2\n0,0,1,2\n", /line 2.*fields 2, 3, 4, 5/],
    ["m.txt -", "0,0 4,1\n", /line 1.*1,4/],
    ["m.map -", "version 1\n0 other.map 9 9 0 0 1 1 1\n", /line 2.*9 wide/],
    ["m.txt - --algorithm bfs --diagonal", "", /least cost/],
    ["m.txt - --turn-cost 1 --algorithm index", "", /--turn-cost; use astar/],
    ["wide.txt - --weights --algorithm index", "0,0 0,1\n", /orders of magnitude.*astar/],
    ["m.txt nowhere", "", /nowhere/],
    ["- -", "", /both/],
  ])("batch %s rejects the input %j", async (args, input, message) => {
    expectUsageError(await runBatch(args, input), message);
  });

  test.each([
    ["/dev/zero", /line 1.*limit/],
    [".", /stdin: it is a directory/],
  ])("batch rejects stdin redirected from %s", (path, message) => {
    expectUsageError(runCommand(`batch m.txt - < ${path}`, "", { files }), message);
  });
});

describe("streaming", () => {
  test("as a coprocess, batch writes the header and each result without waiting for more input", async () => {
    const child = spawn(process.execPath, [LAUNCHER_PATH, "batch", "m.txt", "-"], { cwd: createTestDirectory(files) });
    const readChunk = async () => String((await once(child.stdout, "data"))[0]);
    expect(await readChunk()).toBe(HEADER);
    for (const col of [1, 2]) {
      child.stdin.write(`0,0 1,${col}\n`);
      expect(await readChunk()).toBe(`0\t0\t1\t${col}\t${col + 1}\t${col + 1}\n`);
    }
    child.stdin.write("invalid\n");
    expect(await once(child, "exit")).toEqual([2, null]);
  });

  test("batch exits when stdout is closed, even if the queries never end", () => {
    expect(runShell("(yes '0,0 0,2' || true) | gridsearch batch m.txt - | head -2", { files })).toMatchObject({
      status: 0,
      stdout: formatTable("0 0 0 2 4 4"),
      stderr: "",
    });
  });

  test("batch exits silently when stdout is closed before the first query", () => {
    const result = runShell("sleep 1 | gridsearch batch m.txt - | true", { files });
    expect(result).toMatchObject({ status: 0, stderr: "" });
  });
});
