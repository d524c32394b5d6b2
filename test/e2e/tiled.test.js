import { expect, test } from "vitest";
import { expectUsageError, runCommand, runInProcess, toLines } from "../support/command.js";

const formatMap = (content) =>
  `<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">${content}</map>`;
const formatObjectMap = (object) => formatMap(`<objectgroup name="shapes">${object}</objectgroup>`);

test("a template is read relative to the map, and the error for a missing one names it", async () => {
  const files = { "m.tmx": formatObjectMap('<object id="7" template="wall.tx" x="16"/>') };
  expectUsageError(await runInProcess("bfs m.tmx", "", { files }), /template "wall.tx" is missing/);
  files["wall.tx"] = '<template><object width="16" height="32"/></template>';
  expect(runCommand("bfs m.tmx --from 0,0", "", { files }).stdout).toBe(toLines("1 0 7 8/2 0 6 7/3 4 5 6"));
});

test("--stats lists the ignored content", async () => {
  const data = '<data encoding="csv">0,0,0,0,0,1,0,0,0,0,0,0</data>';
  const layer = `<layer name="tiles" width="4" height="3" offsetx="16">${data}</layer>`;
  const map = formatMap(`<tileset firstgid="1" source="missing.tsx"/>${layer}`);
  const { stderr } = await runInProcess("bfs --from 0,0 --stats", map);
  expect(stderr).toMatch(/tiles outside the map, a missing or unreadable tileset/);
});

test("a polyline is rejected", async () => {
  const map = formatObjectMap('<object id="7" x="24" y="0"><polyline points="0,0 0,48"/></object>');
  expectUsageError(await runInProcess("bfs", map), /polyline.*rectangle or polygon/);
});
