import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { expectUsageError, runCommand, runInProcess, runShell, toLines } from "../support/command.js";

const CHROMIUM_PATH =
  process.env.CHROMIUM ?? runShell("command -v chromium chromium-browser google-chrome").stdout.split("\n")[0];

test.each([
  ["bfs --rows 129 --cols 128 -o a.html", /128 x 128.*\.png/],
  ["regions --rows 2 --cols 2 -o a.html", /regions does not write \.html/],
])("%s is rejected", async (args, message) => {
  expectUsageError(await runInProcess(args), message);
});

describe.skipIf(!CHROMIUM_PATH && !process.env.CI)("a lesson in Chromium", () => {
  const MAP_NAME = "<img src=x>&'.txt";
  const files = { [MAP_NAME]: toLines("S..#../.#..../.#.##./.....E") };
  const COL_COUNT = 6;
  // The margins of the map within its SVG element, in pixels.
  const RULER_MARGIN = 24;
  const TRAILING_MARGIN = 2;

  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: CHROMIUM_PATH });
  });
  afterAll(() => browser.close());

  const getStdout = async (args) => (await runInProcess(`${args} "${MAP_NAME}"`, "", { files })).stdout;

  /** Writes a lesson and opens it. `readTexts` fails after any page error, console message or network request. */
  async function openLesson(args, viewportWidth = 1300) {
    const { cwd, status } = runCommand(`${args} "${MAP_NAME}" -o lesson.html`, "", { files });
    expect(status).toBe(0);
    expect(readFileSync(`${cwd}/lesson.html`).length).toBeLessThan(300e3);
    const page = await browser.newPage({ viewport: { width: viewportWidth, height: 900 } });
    const unexpectedEvents = [];
    page.on("pageerror", (error) => unexpectedEvents.push(error));
    page.on("console", (message) => unexpectedEvents.push(message.text()));
    page.on("request", (request) => {
      if (!request.url().endsWith("/lesson.html")) unexpectedEvents.push(request.url());
    });
    await page.goto(`file://${cwd}/lesson.html`);

    async function readTexts(selector) {
      await page.evaluate(() => new Promise(requestAnimationFrame));
      expect(unexpectedEvents).toEqual([]);
      return page.locator(selector).allTextContents();
    }
    /** Returns the x and y coordinates in the viewport. */
    async function getCellCenter(row, col) {
      const { x, y, width } = await page.evaluate(() => document.querySelector("svg").getBoundingClientRect().toJSON());
      const cellSize = (width - RULER_MARGIN - TRAILING_MARGIN) / COL_COUNT;
      return [x + RULER_MARGIN + (col + 0.5) * cellSize, y + RULER_MARGIN + (row + 0.5) * cellSize];
    }
    return { page, readTexts, getCellCenter };
  }

  test("shows each algorithm's frontier at the step that the keys, buttons and slider select", async () => {
    const algorithmNames = ["dfs", "bfs", "astar"];
    const { page, readTexts } = await openLesson(`compare --algorithms ${algorithmNames}`);
    expect(await readTexts("h1")).toEqual([MAP_NAME]);
    const traces = [];
    for (const name of algorithmNames) traces.push((await getStdout(`${name} --format trace`)).split("\n"));
    async function expectStep(step) {
      for (const [i, trace] of traces.entries()) {
        const frontierCells = await readTexts(`section:nth-child(${i + 1}) li span:first-child`);
        expect(frontierCells.join(" ")).toBe(trace[step].split("\t")[5]);
      }
    }

    for (const key of ["Home", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
    await expectStep(2);
    await page.click("#forward");
    await expectStep(3);
    await page.locator("#step").fill("6");
    await page.click("#back");
    await expectStep(5);
    expect(await readTexts("section:nth-child(3) li:first-child span:last-child")).toEqual(["5+3=8"]);

    await page.keyboard.press(" ");
    await page.locator("output", { hasText: /step ([6-9]|\d\d) of/ }).waitFor();
    await page.click("#play");
    expect(await readTexts("#play")).toEqual(["Play"]);
  });

  test("highlights the cell of the frontier entry under the pointer", async () => {
    const { page, getCellCenter } = await openLesson("bfs --step 1");
    await page.locator("li", { hasText: "0,1" }).hover();
    const { x, y, width } = await page.locator(".highlight").boundingBox();
    expect([x + width / 2, y + width / 2]).toEqual(await getCellCenter(0, 1));
  });

  test.each([1300, 360])("matches its own command after an edit, in a viewport %i pixels wide", async (width) => {
    const { page, readTexts, getCellCenter } = await openLesson("bfs", width);
    const readMatrix = async () => (await readTexts(".matrix"))[0];
    expect(`${await readMatrix()}\n`).toBe(await getStdout("bfs"));
    await page.mouse.click(...(await getCellCenter(1, 0)));
    await page.mouse.click(...(await getCellCenter(0, 3)));
    await page.mouse.move(...(await getCellCenter(3, 5)));
    await page.mouse.down();
    await page.mouse.move(...(await getCellCenter(3, 0)));
    await page.mouse.up();

    const [command] = await readTexts(".command");
    const matrix = await readMatrix();
    expect(command).toContain(toLines("S...../##..../.#.##./E....."));
    expect(`${matrix}\n`).toBe(runShell(command).stdout);
    const nonzeroValues = matrix.split(/\s/).filter((value) => value !== "0");
    expect((await readTexts("svg text")).join(" ")).toContain(nonzeroValues.join(" "));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  });
});
