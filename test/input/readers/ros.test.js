import { expect, test } from "vitest";
import { ENCODERS, encodePng, ROS_YAML } from "../../support/encoders.js";
import { loadTestMap } from "../../support/map-fixtures.js";
import { loadAndFormatGrid } from "../../support/wall-rows.js";

/** Returns the input and the options for a ROS map whose image is `imageBytes`. */
function createRosCase(imageBytes, editYaml = (yaml) => yaml) {
  return [editYaml(ROS_YAML), { files: { "map.pgm": imageBytes } }];
}

test.each([
  ["ROS thresholds", ROS_YAML, { files: { "map.pgm": "P2 4 1 255 0 205 206 254" } }, "##.."],
  ["ROS negate", ROS_YAML.replace("negate: 0", "negate: 1"), { files: { "map.pgm": "P2 3 1 255 0 128 254" } }, ".##"],
  [
    "ROS's unknown gray under a loose threshold",
    ...createRosCase("P2 3 1 255 204 205 254", (yaml) => yaml.replace("0.196", "0.25")),
    ".#.",
  ],
  [
    "ROS's unknown gray when it is named",
    ROS_YAML,
    { files: { "map.pgm": "P2 3 1 255 0 205 254" }, open: [205] },
    "#..",
  ],
  [
    "ROS at its threshold",
    ...createRosCase("P2 2 1 255 203 204", (yaml) => `${yaml.replace("0.196", "0.2")}mode: Scale\n`),
    "#.",
  ],
  ["ROS in percent", ...createRosCase("P2 4 1 255 0 19 20 255", (yaml) => `${yaml}mode: raw\n`), "..##"],
  ["a BMP behind a ROS YAML", ...createRosCase(ENCODERS.BMP([[0, 1]])), ".#"],
  ["a transparent pixel behind a ROS YAML", ...createRosCase(encodePng([[0, 1]], 8, 6)), "##"],
])("reads %s", async (_, input, options, expectedGrid) => {
  expect(await loadAndFormatGrid(input, options)).toBe(expectedGrid);
});

test.each([["ROS without thresholds", "image: map.pgm\n", {}, /occupied_thresh is missing/]])(
  "rejects %s",
  async (_, input, options, messagePattern) => {
    await expect(loadTestMap(input, options)).rejects.toThrow(messagePattern);
  },
);
