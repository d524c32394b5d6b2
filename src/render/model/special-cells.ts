import type { GridGraph } from "../../graph/grid-graph.ts";
import { findKeysAndDoors, isKeyLetter } from "../../graph/state/inventory.ts";
import { getCellValue } from "../../grid/cell-values.ts";
import { DOOR, KEY, PORTAL, REQUIRED_VISIT } from "./palette.ts";

/** The cells of one special type: required visits, portals, keys or doors. */
export interface SpecialCellGroup {
  /** The text of the legend entry. */
  readonly text: string;
  readonly paletteIndex: number;
  readonly cells: Iterable<number>;
}

/** Lists the groups in drawing order: a cell that is in several groups takes the color of the last one. */
export function listSpecialCellGroups(graph: GridGraph): SpecialCellGroup[] {
  const cellsByLetter = [...findKeysAndDoors(graph)];
  const keyCells = cellsByLetter.flatMap(([letter, cells]) => (isKeyLetter(letter) ? cells : []));
  const doorCells = cellsByLetter.flatMap(([letter, cells]) => (isKeyLetter(letter) ? [] : cells));
  return [
    { text: "to visit", paletteIndex: REQUIRED_VISIT, cells: graph.rules.visit ?? [] },
    { text: "portal", paletteIndex: PORTAL, cells: graph.portals?.cells ?? [] },
    { text: "key", paletteIndex: KEY, cells: keyCells },
    { text: "door", paletteIndex: DOOR, cells: doorCells },
  ];
}

/** Returns the value of `cell` if it is one ASCII letter or digit, otherwise "?". The result needs no escaping. */
export function getSpecialCellLetter({ grid: { values } }: GridGraph, cell: number): string {
  const text = values ? String(getCellValue(values, cell)) : "";
  return /^[a-z\d]$/i.test(text) ? text : "?";
}
