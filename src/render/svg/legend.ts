import { COMPASS_MOVES } from "../../graph/moves.ts";
import { CONTOUR, MUTED_TEXT, ONE_WAY, PATH, TARGET, TEXT } from "../model/palette.ts";
import type { CellMarker, LegendEntry, RenderModel } from "../model/render-model.ts";
import { drawBadge, drawLabel } from "./cell-contents.ts";
import { type Box, createRectanglePath, drawShape, drawText, estimateTextWidth } from "./markup.ts";

/** A swatch or a piece of text in a legend entry. */
interface LegendItem {
  readonly width: number;
  /** Draws the item with its left edge at `x` and its vertical center at `y`. */
  draw(x: number, y: number): string;
}

/** Lays out `entries` and then `notes` in lines that wrap at the width of `bounds`. Returns the markup and its extent. */
export function layOutLegend(
  { baseLayer }: RenderModel,
  entries: readonly LegendEntry[],
  notes: readonly string[],
  bounds: Omit<Box, "height">,
  em: number,
): { markup: string; right: number; bottom: number } {
  const itemGroups = [
    ...entries.map((entry) => createEntryItems(entry, baseLayer.markers, em)),
    ...notes.map((note) => [createTextItem(note, MUTED_TEXT, em)]),
  ];
  const itemGap = 0.4 * em;
  let markup = "";
  let x = bounds.x;
  let y = bounds.y + 0.6 * em;
  let right = 0;
  for (const items of itemGroups) {
    const groupWidth = items.reduce((sum, item) => sum + item.width + itemGap, -itemGap);
    if (x > bounds.x && x + groupWidth > bounds.x + bounds.width) {
      x = bounds.x;
      y += 1.6 * em;
    }
    right = Math.max(right, x + groupWidth);
    for (const item of items) {
      markup += item.draw(x, y);
      x += item.width + itemGap;
    }
    x += 0.9 * em;
  }
  return { markup, right, bottom: y + 0.6 * em };
}

function createEntryItems(entry: LegendEntry, markers: readonly CellMarker[], em: number): LegendItem[] {
  const swatch = createSwatchItem(entry.paletteIndices, markers, em);
  const name = createTextItem(entry.text, TEXT, em);
  if (!entry.range) return [swatch, name];
  const [minLabel, maxLabel] = entry.range;
  return [name, createTextItem(minLabel, MUTED_TEXT, em), swatch, createTextItem(maxLabel, MUTED_TEXT, em)];
}

function createTextItem(text: string, color: number, em: number): LegendItem {
  const fontSize = 0.9 * em;
  return {
    width: estimateTextWidth(text) * fontSize,
    draw: (x, y) => drawText(text, [x, y], { fontSize, color, anchor: "start" }),
  };
}

/** Creates a badge for an endpoint that has a marker, and otherwise a bar with one rectangle per color. */
function createSwatchItem(colors: readonly number[], markers: readonly CellMarker[], em: number): LegendItem {
  const firstColor = colors[0];
  const marker = firstColor <= TARGET ? markers.find(({ paletteIndex }) => paletteIndex === firstColor) : undefined;
  if (marker) return { width: em, draw: (x, y) => drawBadge([x + em / 2, y], 1.1 * em, firstColor, marker.letter) };

  const isOneWay = colors === ONE_WAY;
  const fills = isOneWay ? [firstColor] : colors;
  const width = fills.length > 1 ? Math.round(0.45 * em) : em;
  const height = firstColor === PATH || firstColor === CONTOUR ? 0.3 * em : em;
  function drawBar(x: number, y: number): string {
    const left = Math.round(x);
    const top = Math.round(y - height / 2);
    const bar = fills
      .map((fill, i) => drawShape(createRectanglePath({ x: left + i * width, y: top, width, height }), { fill }))
      .join("");
    return isOneWay ? bar + drawLabel(COMPASS_MOVES[1], [x + em / 2, y], 0.6 * em, TEXT) : bar;
  }
  return { width: width * fills.length, draw: drawBar };
}
