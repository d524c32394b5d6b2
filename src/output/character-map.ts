import type { Grid } from "../grid/grid.ts";
import type { BufferedWriter } from "./buffered-writer.ts";

const WALL_BYTE = "#".charCodeAt(0);
const FLOOR_BYTE = ".".charCodeAt(0);
const START_BYTE = "S".charCodeAt(0);
const TARGET_BYTE = "E".charCodeAt(0);
const NEWLINE_BYTE = "\n".charCodeAt(0);

/** Writes a grid as the characters `#.SE`, with an optional one-character `separator` between the cells of a row. */
export function writeCharacterMap(
  writer: BufferedWriter,
  { rows, cols, open }: Grid,
  start: number,
  target: number,
  separator?: string,
): void {
  for (let row = 0, cell = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++, cell++) {
      if (separator && col > 0) writer.writeAscii(separator);
      if (writer.offset > writer.flushThreshold) writer.flush();
      // Arithmetic avoids a branch that is unpredictable on a random map.
      let byte = WALL_BYTE + open[cell] * (FLOOR_BYTE - WALL_BYTE);
      if (cell === start) byte = START_BYTE;
      else if (cell === target) byte = TARGET_BYTE;
      writer.view.setUint8(writer.offset++, byte);
    }
    writer.view.setUint8(writer.offset++, NEWLINE_BYTE);
  }
}
