// A slow, direct implementation of the movement rules, for property tests. It shares no code with src.
//
// A fixture has these fields:
//   costs    costs[row][col] is the entry cost, or Infinity for a wall
//   values   the same layout; holds heights, arrows, keys, doors and portals
//   sides    the same layout; holds the letters D, R, U and L of a cell's thin walls
//   and the movement rules, under their names in MovementRules.
//
// A cell is [row, col]. A move is { down, right }, or { to: cell } through a portal.
import assert from "node:assert/strict";

const NEIGHBOR_OFFSETS = [-1, 0, 1]
  .flatMap((down) => [-1, 0, 1].map((right) => ({ down, right })))
  .filter(({ down, right }) => down || right);
const ORTHOGONAL_OFFSETS = NEIGHBOR_OFFSETS.filter(({ down, right }) => !down || !right);
const ARROW_OFFSETS = { "^": [-1, 0], v: [1, 0], "<": [0, -1], ">": [0, 1] };
const MAX_BLOCKED_CORNERS = { avoid: 0, cut: 1, squeeze: 2 };

export const isClose = (a, b) => a === b || Math.abs(a - b) < 1e-9;
export const containsCell = (cells, [row, col]) => cells.some((cell) => cell[0] === row && cell[1] === col);
export const listCells = ({ costs }) => costs.flatMap((rowCosts, row) => rowCosts.map((_, col) => [row, col]));
export const listWalls = (fixture) => listCells(fixture).filter(([row, col]) => fixture.costs[row][col] === Infinity);

/** A wall that is broken costs 1. */
const getCellCost = ({ costs }, [row, col]) => (costs[row][col] === Infinity ? 1 : costs[row][col]);
const getCellValue = ({ values }, [row, col]) => values?.[row][col];
const isSameMove = (a, b) => a && b && a.down === b.down && a.right === b.right;
const isSameCell = (a, b) => a[0] === b[0] && a[1] === b[1];
const wrapIndex = (index, size) => ((index % size) + size) % size;

export function listMoves({ moves, diagonal }) {
  return moves ?? (diagonal ? NEIGHBOR_OFFSETS : ORTHOGONAL_OFFSETS);
}

export function wrapPosition({ costs, wrap }, row, col) {
  return wrap ? [wrapIndex(row, costs.length), wrapIndex(col, costs[0].length)] : [row, col];
}

/** Whether the agent's footprint at `row`, `col` is inside the grid and overlaps no wall. */
export function canOccupy(fixture, row, col) {
  const { costs, agentSize = 1, radius = 0 } = fixture;
  if (agentSize > costs.length || agentSize > costs[0].length) return false;
  for (let down = 0; down < agentSize; down++) {
    for (let right = 0; right < agentSize; right++) {
      const [coveredRow, coveredCol] = wrapPosition(fixture, row + down, col + right);
      if (!(costs[coveredRow]?.[coveredCol] < Infinity)) return false;
    }
  }
  for (let down = -Math.floor(radius); down <= radius; down++) {
    for (let right = -Math.floor(radius); right <= radius; right++) {
      const [coveredRow, coveredCol] = wrapPosition(fixture, row + down, col + right);
      if (costs[coveredRow]?.[coveredCol] === Infinity && Math.hypot(down, right) <= radius) return false;
    }
  }
  return true;
}

function getSideLetter(down, right) {
  if (down !== 0) return down > 0 ? "D" : "U";
  return right > 0 ? "R" : "L";
}

/** Whether the orthogonal `steps` from `start`, each [down, right], cross no thin wall. */
function isClear(fixture, start, ...steps) {
  let [row, col] = start;
  for (const [down, right] of steps) {
    if (fixture.sides[row][col].includes(getSideLetter(down, right))) return false;
    [row, col] = wrapPosition(fixture, row + down, col + right);
    if (fixture.sides[row][col].includes(getSideLetter(-down, -right))) return false;
  }
  return true;
}

function canPassThinWalls(fixture, cell, { down, right }) {
  if (!fixture.sides || Math.max(Math.abs(down), Math.abs(right)) > 1) return true;
  if (!down || !right) return isClear(fixture, cell, [down, right]);
  const isClearVerticalFirst = isClear(fixture, cell, [down, 0], [0, right]);
  const isClearHorizontalFirst = isClear(fixture, cell, [0, right], [down, 0]);
  if (fixture.moves || fixture.corners !== "avoid") return isClearVerticalFirst || isClearHorizontalFirst;
  return isClearVerticalFirst && isClearHorizontalFirst;
}

function computeTurnCost({ turnCost }, heading, move) {
  if (!heading || !turnCost) return 0;
  const angle = Math.abs(Math.atan2(heading.down, heading.right) - Math.atan2(move.down, move.right));
  const quarterTurns = angle / (Math.PI / 2);
  return turnCost * Math.min(quarterTurns, 4 - quarterTurns);
}

/** Returns the destination `cell` and the `cost` of `move` after the move `heading`, or null if the map forbids it. */
export function applyMove(fixture, origin, heading, move) {
  const [row, col] = origin;
  const { down, right } = move;
  if (!listMoves(fixture).some((other) => isSameMove(other, move))) return null;
  const destination = wrapPosition(fixture, row + down, col + right);
  if (fixture.costs[destination[0]]?.[destination[1]] === undefined || isSameCell(origin, destination)) return null;
  if (!fixture.breaks && !canOccupy(fixture, ...destination)) return null;
  if (!canPassThinWalls(fixture, origin, move)) return null;
  if (!fixture.moves && down && right) {
    const corners = [canOccupy(fixture, row + down, col), canOccupy(fixture, row, col + right)];
    if (corners.filter((isOpen) => !isOpen).length > MAX_BLOCKED_CORNERS[fixture.corners ?? "avoid"]) return null;
  }

  const originValue = getCellValue(fixture, origin);
  const destinationValue = getCellValue(fixture, destination);
  const rise = destinationValue - originValue;
  if (fixture.climb && (rise < fixture.climb[0] || rise > fixture.climb[1])) return null;
  const arrow = fixture.oneWay && ARROW_OFFSETS[originValue];
  if (arrow && !isSameCell(arrow, [Math.sign(down), Math.sign(right)])) return null;
  if (fixture.same && originValue !== destinationValue) return null;

  const entryCost = getCellCost(fixture, destination);
  const costPerLength = fixture.stepCost === "mean" ? (getCellCost(fixture, origin) + entryCost) / 2 : entryCost;
  const length = fixture.moves ? 1 : Math.hypot(down, right);
  return { cell: destination, cost: length * costPerLength + computeTurnCost(fixture, heading, move) };
}

// An agent has a `cell`, its `lastMove`, the `runLength` of that move, a `brokenWallCount`, and the `items` (keys and
// waypoints) that it has collected.

function collectItems(fixture, items, cell) {
  if (!fixture.keys && !fixture.visit) return items;
  const collected = new Set(items);
  if (fixture.keys && /^[a-u]$/.test(getCellValue(fixture, cell))) collected.add(getCellValue(fixture, cell));
  if (containsCell(fixture.visit ?? [], cell)) collected.add(String(cell));
  return [...collected].sort();
}

function createAgent(fixture, cell) {
  return { cell, lastMove: null, runLength: 0, brokenWallCount: 0, items: collectItems(fixture, [], cell) };
}

function applyPortalMove(fixture, origin, destination) {
  const portal = getCellValue(fixture, origin);
  const isLinked = fixture.portals?.includes(portal) && getCellValue(fixture, destination) === portal;
  if (!isLinked || isSameCell(origin, destination)) return null;
  if (!canOccupy(fixture, ...origin) || !canOccupy(fixture, ...destination)) return null;
  return { cell: destination, cost: getCellCost(fixture, destination) };
}

function isLockedDoor(fixture, agent, cell) {
  if (!fixture.keys || !/^[A-U]$/.test(getCellValue(fixture, cell))) return false;
  const key = getCellValue(fixture, cell).toLowerCase();
  return fixture.values.flat().includes(key) && !agent.items.includes(key);
}

/** Returns the agent after `move`, with the move's `cost`, or null. It ignores the `slide` and `straight` rules. */
function applyStep(fixture, agent, move) {
  const { cell, lastMove, runLength, brokenWallCount, items } = agent;
  const step = move.to
    ? applyPortalMove(fixture, cell, move.to)
    : applyMove(fixture, cell, lastMove ?? fixture.facing, move);
  if (!step || isLockedDoor(fixture, agent, step.cell)) return null;
  if (!fixture.moves && move.down && move.right) {
    const corners = [
      [step.cell[0], cell[1]],
      [cell[0], step.cell[1]],
    ];
    const blocked = corners.filter((corner) => isLockedDoor(fixture, agent, corner) || !canOccupy(fixture, ...corner));
    if (blocked.length > MAX_BLOCKED_CORNERS[fixture.corners ?? "avoid"]) return null;
  }
  const isWall = !canOccupy(fixture, ...step.cell);
  if (isWall && brokenWallCount === fixture.breaks) return null;
  return {
    cell: step.cell,
    cost: step.cost,
    lastMove: move,
    runLength: isSameMove(lastMove, move) ? runLength + 1 : 1,
    brokenWallCount: brokenWallCount + (isWall ? 1 : 0),
    items: collectItems(fixture, items, step.cell),
  };
}

const isSliding = (fixture, agent) => fixture.slide && agent.lastMove && applyStep(fixture, agent, agent.lastMove);

/** Returns the agent after `move` under all rules, or null if the move is illegal. */
function advanceAgent(fixture, agent, move) {
  const { lastMove, runLength } = agent;
  const isStraight = isSameMove(lastMove, move);
  if (isSliding(fixture, agent) && !isStraight) return null;
  if (fixture.straight && lastMove) {
    const [minRunLength, maxRunLength] = fixture.straight;
    const isReversal = isSameMove(lastMove, { down: -move.down, right: -move.right });
    if (isStraight ? runLength >= maxRunLength : runLength < minRunLength || isReversal) return null;
  }
  return applyStep(fixture, agent, move);
}

function canFinish(fixture, agent) {
  const hasVisitedAll = (fixture.visit ?? []).every((cell) => agent.items.includes(String(cell)));
  return hasVisitedAll && !isSliding(fixture, agent) && !(agent.runLength < fixture.straight?.[0]);
}

/**
 * Runs Bellman-Ford over the agent's states. A state on a cell of `stops` that can finish is not expanded. With
 * `countMoves`, every move costs 1. Returns `states` and `edges` by state key; a state has its `agent`, its least `cost`,
 * and the fewest `moves` at that cost.
 */
function runBellmanFord(fixture, starts, stops, countMoves) {
  const hasHeading = (fixture.turnCost && !countMoves) || fixture.slide || fixture.straight;
  const portalMoves = fixture.portals ? listCells(fixture).map((to) => ({ to })) : [];
  const candidateMoves = [...listMoves(fixture), ...portalMoves];

  function getStateKey({ cell, lastMove, runLength, brokenWallCount, items }) {
    const heading = hasHeading && lastMove ? `${lastMove.down},${lastMove.right}` : "";
    const run = fixture.straight ? Math.min(runLength, 9) : "";
    return `${cell[0]},${cell[1]} ${heading} ${run} ${brokenWallCount} ${items.join()}`;
  }

  function listEdges(agent) {
    if (containsCell(stops, agent.cell) && canFinish(fixture, agent)) return [];
    const stateEdges = [];
    for (const move of candidateMoves) {
      const next = advanceAgent(fixture, agent, move);
      if (!next) continue;
      const edge = { agent: next, cost: countMoves ? 1 : next.cost, key: getStateKey(next) };
      // A portal move that has the effect of an ordinary move is not another path.
      const isDuplicate = move.to && stateEdges.some(({ key, cost }) => key === edge.key && isClose(cost, edge.cost));
      if (!isDuplicate) stateEdges.push(edge);
    }
    return stateEdges;
  }

  const states = new Map();
  for (const start of starts) {
    const agent = createAgent(fixture, start);
    states.set(getStateKey(agent), { agent, cost: 0, moves: 0 });
  }
  const edges = new Map();
  let hasChanged = true;
  while (hasChanged) {
    hasChanged = false;
    for (const [key, state] of states) {
      if (!edges.has(key)) edges.set(key, listEdges(state.agent));
      for (const edge of edges.get(key)) {
        const cost = state.cost + edge.cost;
        const moves = state.moves + 1;
        const known = states.get(edge.key);
        if (known && (isClose(cost, known.cost) ? moves >= known.moves : cost > known.cost)) continue;
        states.set(edge.key, { agent: edge.agent, cost, moves });
        hasChanged = true;
      }
    }
  }
  return { states, edges };
}

/** Returns the keys of the least-cost states on `cells`. With a `fixture`, only states that can finish in it count. */
function findCheapestStates(states, cells, fixture) {
  const candidates = [...states].filter(
    ([, { agent }]) => containsCell(cells, agent.cell) && (!fixture || canFinish(fixture, agent)),
  );
  const minCost = Math.min(...candidates.map(([, { cost }]) => cost));
  return candidates.filter(([, { cost }]) => isClose(cost, minCost)).map(([key]) => key);
}

/**
 * Returns the least cost from `starts` to each cell, or with `countMoves` the fewest moves. Paths end at the cells of
 * `stops`. With `finished`, only paths that can finish on a cell count.
 */
export function computeExpectedDistances(fixture, starts, { countMoves = false, stops = [], finished = false } = {}) {
  const distances = fixture.costs.map((rowCosts) => rowCosts.map(() => Infinity));
  for (const { agent, cost } of runBellmanFord(fixture, starts, stops, countMoves).states.values()) {
    const [row, col] = agent.cell;
    if (!finished || canFinish(fixture, agent)) distances[row][col] = Math.min(distances[row][col], cost);
  }
  return distances;
}

/** Returns the smallest move count among the least-cost paths from `starts` to `targets`. */
export function computeFewestMovesAtLeastCost(fixture, starts, targets) {
  const { states } = runBellmanFord(fixture, starts, targets, false);
  return Math.min(...findCheapestStates(states, targets, fixture).map((key) => states.get(key).moves));
}

/** Returns the cells of every least-cost path from `starts` to `targets`, possibly with repeats. */
export function listShortestPathCells(fixture, starts, targets) {
  const { states, edges } = runBellmanFord(fixture, starts, targets, false);
  const pathKeys = new Set(findCheapestStates(states, targets, fixture));
  let previousSize = -1;
  while (previousSize < pathKeys.size) {
    previousSize = pathKeys.size;
    for (const [key, { cost }] of states) {
      const isOnPath = (edge) => pathKeys.has(edge.key) && isClose(cost + edge.cost, states.get(edge.key).cost);
      if (edges.get(key).some(isOnPath)) pathKeys.add(key);
    }
  }
  return [...pathKeys].map((key) => states.get(key).agent.cell);
}

/**
 * Returns a function that counts the shortest paths from `starts` to the nearest of its `cells`, or with `finished`
 * only those that can finish there. No cell may cost 0.
 */
export function createPathCounter(fixture, starts, countMoves) {
  const { states, edges } = runBellmanFord(fixture, starts, [], countMoves);
  const counts = new Map([...states].map(([key, { moves }]) => [key, moves === 0 ? 1n : 0n]));
  for (const [key, { cost }] of [...states].sort(([, a], [, b]) => a.cost - b.cost)) {
    for (const edge of edges.get(key)) {
      if (!isClose(cost + edge.cost, states.get(edge.key).cost)) continue;
      counts.set(edge.key, counts.get(edge.key) + counts.get(key));
    }
  }
  return (cells, finished) =>
    findCheapestStates(states, cells, finished && fixture).reduce((sum, key) => sum + counts.get(key), 0n);
}

/** Returns the squared Euclidean distance between the cells `a` and `b`, across the border if the grid wraps. */
export function computeSquaredDistance({ costs, wrap }, a, b) {
  function getAxisDistance(axis, size) {
    const direct = Math.abs(a[axis] - b[axis]);
    return wrap ? Math.min(direct, size - direct) : direct;
  }
  return getAxisDistance(0, costs.length) ** 2 + getAxisDistance(1, costs[0].length) ** 2;
}

/** Follows `moves` from `start`, and throws at an illegal one. Returns the cells, the cost and whether it can finish. */
export function walkPath(fixture, start, moves) {
  assert(canOccupy(fixture, ...start), `the agent cannot occupy the start ${start}`);
  const cells = [start];
  let agent = createAgent(fixture, start);
  let cost = 0;
  for (const [index, move] of moves.entries()) {
    agent = advanceAgent(fixture, agent, move);
    assert(agent, `move ${index}, ${JSON.stringify(move)} from ${cells[index]}, is illegal`);
    cells.push(agent.cell);
    cost += agent.cost;
  }
  return { cells, cost, isFinished: canFinish(fixture, agent) };
}
