// Usage: node bfs-fixed.mjs MAP
// Prints the number of moves from S to each cell of a text map, or -1 for a wall or an unreachable cell.
import { readFileSync } from "node:fs";

const grid = readFileSync(process.argv[2], "utf8").trim().split("\n");
const distances = grid.map((line) => Array(line.length).fill(-1));
const startRow = grid.findIndex((line) => line.includes("S"));
const startCol = grid[startRow].indexOf("S");

distances[startRow][startCol] = 0;
const queue = [{ row: startRow, col: startCol }];
while (queue.length > 0) {
  const { row, col } = queue.shift();
  const neighbors = [
    { row: row - 1, col },
    { row: row + 1, col },
    { row, col: col - 1 },
    { row, col: col + 1 },
  ];
  for (const neighbor of neighbors) {
    const isUnvisited = distances[neighbor.row]?.[neighbor.col] === -1;
    if (!isUnvisited || grid[neighbor.row][neighbor.col] === "#") continue;
    distances[neighbor.row][neighbor.col] = distances[row][col] + 1;
    queue.push(neighbor);
  }
}
console.log(distances.map((row) => row.join(" ")).join("\n"));
