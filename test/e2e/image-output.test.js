import { describe, expect, test, vi } from "vitest";
import { HEATMAP, PALETTE_COLORS, PATH } from "../../src/render/model/palette.ts";
import { expectUsageError, runInProcess, toLines } from "../support/command.js";
import {
  computePixelDifference,
  decodeFrames,
  decodePixels,
  extractSvgTexts,
  readCellLetters,
  renderImage,
  renderInProcess,
  SCALE,
} from "../support/images.js";

// The command sets this in its own environment, but the canvas library of an in-process run reads the test's.
vi.stubEnv("DISABLE_SYSTEM_FONTS_LOAD", "1");

const MAP = "S..#./.#.#./..E..";
const ARTICLE_GRID = "--rows 5 --cols 4 --to 3,3";
const CELL_CENTER_INSET = SCALE / 2;

async function renderSvg(args, input) {
  return (await renderInProcess(args, "a.svg", input)).toString();
}

/** Returns the path data of the route, which is the last line in the path color. */
function extractRoutePathData(svg) {
  const pattern = new RegExp(`d="([^"]+)" fill="none" stroke="${PALETTE_COLORS[PATH]}"`, "g");
  return [...svg.matchAll(pattern)].at(-1)[1];
}

/** Returns a regular expression that matches `letters` exactly, with `?` as a wildcard. */
function createWildcardPattern(letters) {
  return new RegExp(`^${letters.replace(/[.*+]/g, "\\$&").replaceAll("?", ".")}$`);
}

describe.each(["png", "svg"])("cell colors in a .%s file", (extension) => {
  // The last two columns are the expected colors at the corner and the center of each cell. `?` matches a letter, an
  // arrow or a blend.
  test.each([
    ["bfs --draw map,path,visited", MAP, "Shh#./h#+#./hhE..", "?hh#./*#+#./**?.."],
    ["bfs --draw map", MAP, "S..#./.#.#./..E..", "?..#./.#.#./..?.."],
    ["bfs --draw path", MAP, "S..../...../..E..", "?..../*..../**?.."],
    ["bfs --draw visited", MAP, "hhh../h.+../hh+..", "hhh../h.+../hh+.."],
    ["astar --show best", "S../.../#.E", "S**/***/#*E", "?**/***/#*?"],
    ["bfs --moves knight --draw map,path", "S..../...../....E", "S..../...../....E", "?..../..*../....?"],
    ["bfs --smooth --draw map,path", "S../.../..E", "S../.*./..E", "?../.*./..?"],
    ["dijkstra --cost '~=9' --cost ,=3 --draw map,path,visited", "S~E/,..", "S7E/400", null],
    ["bfs --climb :1 --draw map", "Sbc/Ezb", "S25/E72", null],
    ["bfs --one-way --draw map", "S<E/.>.", "S>E/.>.", null],
    ["regions --draw map,visited", "..#./##../.#..", "aa#b/##bb/c#bb", null],
    ["bfs --from 0,0 --from 0,5 --flood --show source --draw map,visited", "......", "SaabbS", null],
    ["bfs --show next --draw map,visited", "..E./.#..", "bbEd/c#cd", null],
  ])("%s colors each cell by its contents", async (args, map, expectedCorners, expectedCenters) => {
    const mapRows = map.split("/");
    const rows = mapRows.length;
    const cols = mapRows[0].length;
    const bytes = await renderInProcess(`${args} --scale ${SCALE}`, `a.${extension}`, toLines(map));
    const pixels = await decodePixels(bytes);
    expect(readCellLetters(pixels, rows, cols)).toBe(expectedCorners);
    if (expectedCenters) {
      expect(readCellLetters(pixels, rows, cols, CELL_CENTER_INSET)).toMatch(createWildcardPattern(expectedCenters));
    }
  });
});

describe("labels", () => {
  test("the article's matrix is drawn in the cells, with row and column numbers", async () => {
    const texts = extractSvgTexts(await renderSvg(`bfs ${ARTICLE_GRID} --show steps`));
    const { stdout: matrix } = await runInProcess(`bfs ${ARTICLE_GRID}`);
    expect(texts.slice(-20).join(" ")).toBe(matrix.trim().replaceAll("\n", " "));
    expect(texts.slice(-31, -20).join("")).toBe("001122334SE");
  });

  test("a PNG has its text at the same positions as the SVG", async () => {
    const args = `bfs ${ARTICLE_GRID} --draw map,path,numbers`;
    const svg = await renderSvg(args);
    // A new process checks that the bundled font loads.
    const pngPixels = await decodePixels(renderImage(args, "a.png"));
    const svgPixels = await decodePixels(Buffer.from(svg));
    const pixelsWithoutText = await decodePixels(Buffer.from(svg.replace(/<text.*/g, "")));
    expect(computePixelDifference(pngPixels, pixelsWithoutText)).toBeGreaterThan(0.01);
    expect(computePixelDifference(pngPixels, svgPixels)).toBeLessThan(0.03);
  });

  test.each([
    ["bfs --rows 2 --cols 3", "", "S,start,visited: steps,1,4,numbers: steps"],
    ["bfs --draw map", "S#E", "S,start,E,target,wall"],
    ["dijkstra --weights --to 0,2 --draw map", "151", "S,start,E,target,cell cost 5,labels: cell cost"],
    ["bfs --rows 9 --cols 9 --show count --draw visited", "", "best paths,1,12870"],
  ])("the legend of %s lists exactly the visible features", async (args, map, expectedLegend) => {
    const texts = extractSvgTexts(await renderSvg(args, toLines(map)));
    const titleIndex = texts.indexOf(args.split(" ")[0]);
    expect(texts.slice(0, titleIndex).join()).toBe(expectedLegend);
  });

  test("adjacent endpoints share one marker", async () => {
    const texts = extractSvgTexts(await renderSvg("bfs --draw map", toLines("#SSSS#/#....#/E.#..E")));
    expect(texts.slice(texts.indexOf("bfs")).filter((text) => /^[SE]$/.test(text))).toEqual(["S", "E", "E"]);
  });

  test("requested labels that do not fit produce a warning with a working remedy", async () => {
    const args = "bfs --rows 100 --cols 100 --draw numbers";
    const { stderr } = await runInProcess(`${args} -o a.svg`);
    const [, remedy] = /too small for numbers; add (.*)/.exec(stderr);
    expect(extractSvgTexts(await renderSvg(`${args} ${remedy}`)).at(-1)).toBe("199");
  });
});

test.each([
  ["--agent-size 2", /d="M[\d. ]+h64v64h-64z/],
  ["--radius 1.5", /a48 48 /],
])("%s draws the agent's footprint", async (option, expectedOutline) => {
  expect(await renderSvg(`bfs --rows 7 --cols 7 --to 5,5 ${option} --scale ${SCALE}`)).toMatch(expectedOutline);
});

test("a path is split at the wrap boundary", async () => {
  const svg = await renderSvg(`bfs --wrap --scale ${SCALE} --draw map,path`, ".S#E.");
  const mapLeft = Number(/translate\((\d+)/.exec(svg)[1]);
  const pathInColumns = extractRoutePathData(svg).replace(/([\d.]+) [\d.]+/g, (_, x) => (x - mapLeft) / SCALE);
  expect(pathInColumns).toBe("M1.5L0M5L3.5");
});

test("adjacent components differ in color when there are more components than colors", async () => {
  const map = ["ab".repeat(6), "cd".repeat(6), "ab".repeat(6)].join("/");
  const pixels = await decodePixels(await renderInProcess(`regions --same --scale ${SCALE}`, "a.png", toLines(map)));
  const letters = readCellLetters(pixels, 3, 12);
  expect(letters).toMatch(/^[a-l/]+$/);
  expect(letters).not.toMatch(/([a-l])(.{12})?\1/);
});

describe("GIF", () => {
  test("the frames show the stack grow and shrink, and the last frame shows the path", async () => {
    const args = `dfs --scale ${SCALE} --draw map,path,visited`;
    const frames = await decodeFrames(renderImage(args, "a.gif", toLines("S.E##/.####/..###")));
    const openCellsByFrame = frames.map((frame) => readCellLetters(frame, 3, 5).replace(/[#/SE]/g, ""));
    expect(openCellsByFrame.join(" ")).toBe(".... .@.. .+@. .++@ .++@ .+@h .@hh @hhh +hhh hhhh");
    expect(frames.slice(-2).map((frame) => readCellLetters(frame, 3, 5, CELL_CENTER_INSET)[1])).toEqual(["+", "*"]);
  });

  test("the frames distinguish queued cells from settled cells", async () => {
    const frames = await decodeFrames(await renderInProcess(`bfs --rows 2 --cols 3 --scale ${SCALE}`, "a.gif"));
    expect(frames.map((frame) => readCellLetters(frame, 2, 3)).join(" ")).toBe(
      "S+./+.. S+./@+. S@+/h+. Sh+/h@+ Sh@/hh+ Shh/hh@ Shh/hhh",
    );
  });
});

test("a large map is downsampled to a small SVG or GIF, and keeps its path", async () => {
  const { stdout: map } = await runInProcess("generate noise --rows 2100 --cols 2100 --seed 1");
  const svg = await renderSvg("bfs", map);
  const embeddedPixels = await decodePixels(Buffer.from(/base64,([^"]+)/.exec(svg)[1], "base64"));
  expect(embeddedPixels.width).toBe(1050);
  expect(svg.length).toBeLessThan(3e6);
  expect(extractRoutePathData(svg).length).toBeGreaterThan(1000);
  expect(embeddedPixels.data.includes(Buffer.from(PALETTE_COLORS[HEATMAP[0]].slice(1), "hex"))).toBe(true);
  expect((await renderInProcess("bfs", "a.gif", map)).length).toBeLessThan(3e6);
});

test("a --scale that exceeds the image size limit is rejected", async () => {
  expectUsageError(await runInProcess("bfs --rows 700 --cols 700 --scale 99 --output a.png"), /--scale/);
});

test("three panels share one row", async () => {
  const svg = await renderSvg("compare --rows 3 --cols 40 --algorithms dfs,bfs,jps");
  const titles = [...svg.matchAll(/ y="([\d.]+)"[^>]*>([a-z]+s)</g)].map(([, y, name]) => ({ name, y }));
  expect(titles).toEqual(["dfs", "bfs", "jps"].map((name) => ({ name, y: titles[0].y })));
});

test("--draw is rejected with a matrix format", async () => {
  expectUsageError(await runInProcess(`bfs ${ARTICLE_GRID} --draw map`), /--format picture/);
});

test("an unknown layer is rejected with the list of layers", async () => {
  expectUsageError(await runInProcess(`bfs ${ARTICLE_GRID} --draw walls -o a.png`), /map, path, visited/);
});
