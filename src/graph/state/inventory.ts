import type { CellValue } from "../../grid/cell-values.ts";
import { NONE } from "../../grid/grid.ts";
import type { GridGraph } from "../grid-graph.ts";
import { CORNER_POLICIES } from "../movement-rules.ts";
import { PORTAL_MOVE_BASE } from "../portals.ts";
import { EMPTY_COMPONENT, type StateComponent } from "./state-component.ts";

/** The inventory bits that cells grant and require. */
interface InventoryLayout {
  /** Per cell, the bits that entering it sets. */
  readonly grantedBits: Int32Array;
  /** Per cell, the bit of the key that opens it, or 0 if it is not a door. */
  readonly requiredBits: Int32Array;
  /** The bits of the cells in `rules.visit`. */
  readonly visitMask: number;
  readonly bitCount: number;
}

/**
 * Returns the component for `rules.visit` and `rules.keys`. Its value is a bitset, with one bit for each cell to visit
 * and one for each key that has a door.
 */
export function createInventoryComponent(graph: GridGraph): StateComponent {
  const { visit, keys } = graph.rules;
  if (!visit && !keys) return EMPTY_COMPONENT;
  const { grantedBits, requiredBits, visitMask, bitCount } = assignInventoryBits(graph);

  // A locked door blocks a diagonal move as a wall does. These are the two orthogonal parts of each diagonal move.
  const orthogonalParts = graph.moves.map(({ down, right, length }) =>
    keys && length > 1 ? [graph.findMove(down, 0), graph.findMove(0, right)] : null,
  );
  const maxObstacleCount = CORNER_POLICIES.indexOf(graph.rules.corners);
  const countObstacle = (inventory: number, cell: number): number =>
    !graph.occupiableMask[cell] || (requiredBits[cell] & ~inventory) !== 0 ? 1 : 0;

  function isCornerBlocked(inventory: number, move: number, to: number): boolean {
    const parts = move < PORTAL_MOVE_BASE ? orthogonalParts[move] : null;
    if (!parts) return false;
    const obstacleCount =
      countObstacle(inventory, graph.getPredecessor(to, parts[0])) +
      countObstacle(inventory, graph.getPredecessor(to, parts[1]));
    return obstacleCount > maxObstacleCount;
  }

  return {
    ...EMPTY_COMPONENT,
    ruleNames: (["visit", "keys"] as const).filter((name) => graph.rules[name]),
    valueCount: 2 ** bitCount,
    getInitialValue: (cell) => grantedBits[cell],
    getNextValue: (inventory, move, to) =>
      requiredBits[to] & ~inventory || isCornerBlocked(inventory, move, to) ? NONE : inventory | grantedBits[to],
    isAccepting: (inventory) => (inventory & visitMask) === visitMask,
    getDominanceMargin: (a, b) => (b & ~a ? Infinity : 0),
  };
}

function assignInventoryBits(graph: GridGraph): InventoryLayout {
  const grantedBits = new Int32Array(graph.cellCount);
  const requiredBits = new Int32Array(graph.cellCount);
  let bitCount = 0;
  for (const cell of graph.rules.visit ?? []) grantedBits[cell] = 1 << bitCount++;
  const visitMask = 2 ** bitCount - 1;

  // A wall is neither a key nor a door, even if the agent can break it.
  const isOpen = (cell: number): boolean => graph.grid.open[cell] === 1;
  const cellsByLetter = findKeysAndDoors(graph);
  for (const [letter, keyCells] of cellsByLetter) {
    const doorCells = cellsByLetter.get(letter.toUpperCase());
    if (!doorCells || !isKeyLetter(letter, graph.rules.oneWay)) continue;
    // A unique key that is also a cell to visit reuses that cell's bit.
    let keyBit = keyCells.length === 1 && isOpen(keyCells[0]) ? grantedBits[keyCells[0]] : 0;
    if (keyBit === 0) keyBit = 1 << bitCount++;
    for (const cell of keyCells.filter(isOpen)) grantedBits[cell] |= keyBit;
    for (const cell of doorCells.filter(isOpen)) requiredBits[cell] = keyBit;
  }
  return { grantedBits, requiredBits, visitMask, bitCount };
}

/** Whether `value` is a key under `rules.keys`: a lowercase letter, except `v` if the map `hasArrows`. */
export function isKeyLetter(value: CellValue, hasArrows?: boolean): boolean {
  return /^[a-z]$/.test(String(value)) && !(hasArrows && value === "v");
}

/** Returns the cells of each key letter, and of each door letter that has a key. Empty without `rules.keys`. */
export function findKeysAndDoors({ grid: { values }, rules }: GridGraph): Map<string, number[]> {
  if (!rules.keys || !values) return new Map();
  const { codes, palette } = values;
  const cellsByCode = palette.map((value): number[] | null =>
    isKeyLetter(String(value).toLowerCase(), rules.oneWay) ? [] : null,
  );
  for (let cell = 0; cell < codes.length; cell++) cellsByCode[codes[cell]]?.push(cell);
  const cellsByLetter = new Map(
    cellsByCode.flatMap((cells, code) => (cells?.length ? [[String(palette[code]), cells] as const] : [])),
  );
  return new Map([...cellsByLetter].filter(([letter]) => cellsByLetter.has(letter.toLowerCase())));
}
