import { test } from "vitest";
import { IMAGE_ENCODERS } from "../../src/render/encoders/registry.ts";
import { validateFigureSize } from "../../src/render/svg/figure.ts";

import { expectCallLimit } from "../support/limits.js";

test("an image has at most 65535 pixels on a side", async () => {
  await expectCallLimit(65535, /65535 a side/, (width) =>
    validateFigureSize({ width, height: 1 }, IMAGE_ENCODERS.png, 1),
  );
  await expectCallLimit(65535, /65535 a side/, (height) =>
    validateFigureSize({ width: 1, height }, IMAGE_ENCODERS.png, 1),
  );
});

test.each([
  ["png", 2 ** 15 - 1],
  ["svg", 2 ** 15 - 1],
  ["gif", 2 ** 11],
])("a .%s image that is 2^14 pixels high is at most %i wide", async (extension, maxWidth) => {
  await expectCallLimit(maxWidth, /pixels/, (width) =>
    validateFigureSize({ width, height: 2 ** 14 }, IMAGE_ENCODERS[extension], 1),
  );
});
