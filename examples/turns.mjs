// Counts the turns in a path. Usage: gridsearch astar MAP --format json | node turns.mjs
import { json } from "node:stream/consumers";

const { path } = await json(process.stdin);
const moves = path.slice(1).map(([row, col], i) => `${row - path[i][0]},${col - path[i][1]}`);
console.log(`moves: ${moves.length}, turns: ${moves.filter((move, i) => i > 0 && move !== moves[i - 1]).length}`);
