// node naive-solvers.cjs PROBLEM MAP: a plain program for each problem, with a Set of the states that it has visited.
const grid = require("node:fs").readFileSync(process.argv[3], "utf8").trim().split("\n");
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
const isEnd = (row, col) => row === grid.length - 1 && col === grid[0].length - 1;
const listNeighbors = (row, col) =>
  DIRECTIONS.map(([down, right]) => [row + down, col + right]).filter(([y, x]) => grid[y]?.[x]);
const listOpenNeighbors = (row, col) => listNeighbors(row, col).filter(([y, x]) => grid[y][x] !== "#");
const findCells = (value) =>
  grid.flatMap((line, row) => [...line].flatMap((character, col) => (character === value ? [[row, col]] : [])));

function runBfs(start, isDone, listSuccessors) {
  const seen = new Set([`${start}`]);
  for (let level = [start], moves = 0; level.length > 0; moves++) {
    const next = [];
    for (const state of level) {
      if (isDone(...state)) return moves;
      for (const other of listSuccessors(...state)) {
        const key = `${other}`;
        if (seen.has(key)) continue;
        seen.add(key);
        next.push(other);
      }
    }
    level = next;
  }
}

/** Backtracks over junctions, and calls back with the length of each path. */
function forEachPath(start, end, callback) {
  const isJunction = (cell) =>
    listOpenNeighbors(...cell).length > 2 || `${cell}` === `${start}` || `${cell}` === `${end}`;
  const edges = new Map();
  for (const cell of findCells(".").filter(isJunction)) {
    const followCorridor = (from, cell, length) =>
      isJunction(cell)
        ? [`${cell}`, length]
        : followCorridor(
            cell,
            listOpenNeighbors(...cell).find((next) => `${next}` !== `${from}`),
            length + 1,
          );
    edges.set(
      `${cell}`,
      listOpenNeighbors(...cell).map((next) => followCorridor(cell, next, 1)),
    );
  }
  const seen = new Set();
  const endKey = `${end}`;
  (function extendPath(cell, length) {
    if (cell === endKey) return callback(length);
    seen.add(cell);
    for (const [next, edgeLength] of edges.get(cell)) if (!seen.has(next)) extendPath(next, length + edgeLength);
    seen.delete(cell);
  })(`${start}`, 0);
}

function solveStraightRuns() {
  const seen = new Set();
  const statesByCost = [
    [
      [0, 0, 0, 0],
      [0, 0, 1, 0],
    ],
  ];
  for (let cost = 0; cost < statesByCost.length; cost++) {
    for (const [row, col, heading, run] of statesByCost[cost] ?? []) {
      if (isEnd(row, col) && run >= 4) return cost;
      if (seen.has(`${row},${col},${heading},${run}`)) continue;
      seen.add(`${row},${col},${heading},${run}`);
      for (const [turn, [down, right]] of DIRECTIONS.entries()) {
        if (!grid[row + down]?.[col + right] || (turn === heading ? run === 10 : run < 4 || turn % 2 === heading % 2))
          continue;
        const total = cost + Number(grid[row + down][col + right]);
        statesByCost[total] ??= [];
        statesByCost[total].push([row + down, col + right, turn, turn === heading ? run + 1 : 1]);
      }
    }
  }
}

const PROBLEMS = {
  straight: solveStraightRuns,
  breaks: () =>
    runBfs([0, 0, 0], isEnd, (row, col, broken) =>
      listNeighbors(row, col)
        .map(([y, x]) => [y, x, broken + (grid[y][x] === "#")])
        .filter((state) => state[2] <= 10),
    ),
  visit: () =>
    runBfs(
      [...findCells("0")[0], 1],
      (_r, _c, found) => found === 511,
      (row, col, found) =>
        listOpenNeighbors(row, col).map(([y, x]) => [y, x, found | (1 << (Number(grid[y][x]) || 0))]),
    ),
  portals: () => {
    const unused = findCells("o");
    return runBfs([0, 0], isEnd, (row, col) =>
      listOpenNeighbors(row, col).concat(grid[row][col] === "o" ? unused.splice(0) : []),
    );
  },
  count: () => {
    let count = 0;
    forEachPath([0, 0], [5, 5], () => count++);
    return count;
  },
  longest: () => {
    let longest = 0;
    forEachPath(findCells(".")[0], findCells(".").at(-1), (length) => (longest = Math.max(longest, length)));
    return longest;
  },
};
console.log(PROBLEMS[process.argv[2]]());
