// Grids as rows of 0 (floor) and 1 (wall), and their one-line text form, for the reader tests.
import { loadTestMap } from "./map-fixtures.js";

/** Returns random rows with `minSide` to 12 cells on each side. */
export function generateWallRows({ between, chance }, minSide = 1) {
  const cols = between(minSide, 12);
  return Array.from({ length: between(minSide, 12) }, () => Array.from({ length: cols }, () => (chance(0.4) ? 1 : 0)));
}

/** Formats `rows` as `#` for a wall and `.` for floor, with `/` between rows. */
export function formatWallRows(rows) {
  return rows.map((row) => row.map((isWall) => (isWall ? "#" : ".")).join("")).join("/");
}

/** Loads `input` and formats it like `formatWallRows`. If costs differ, a floor cell is its cost and a space. */
export async function loadAndFormatGrid(input, options) {
  const { rows, cols, open, costs } = (await loadTestMap(input, options)).grid;
  function formatCell(cell) {
    if (!open[cell]) return "#";
    return costs.table ? `${costs.table[cell]} ` : ".";
  }
  const formatRow = (row) => Array.from({ length: cols }, (_, col) => formatCell(row * cols + col)).join("");
  return Array.from({ length: rows }, (_, row) => formatRow(row).trim()).join("/");
}
