// The peers, each as a function from two cells to the milliseconds of its search alone.
import createPlanner from "l1-path-finder";
import ndarray from "ndarray";
import PF from "pathfinding";
import { toWallRows } from "./maps.js";
import { measureMilliseconds } from "./tools.js";

/** It marks the grid as it searches, so it gets a clean one each time, off the clock. */
export function createPathfindingPeer(grid, finderName, diagonal) {
  const { cols } = grid;
  const pristine = new PF.Grid(toWallRows(grid));
  const finder = new PF[finderName]({
    diagonalMovement: PF.DiagonalMovement[diagonal ? "OnlyWhenNoObstacles" : "Never"],
    heuristic: PF.Heuristic[diagonal ? "octile" : "manhattan"],
  });
  return (from, to) => {
    const copy = pristine.clone();
    return measureMilliseconds(() =>
      finder.findPath(from % cols, Math.floor(from / cols), to % cols, Math.floor(to / cols), copy),
    );
  };
}

export function createL1PathFinderPeer({ rows, cols, open }) {
  const planner = createPlanner(
    ndarray(
      open.map((isOpen) => 1 - isOpen),
      [rows, cols],
    ),
  );
  return (from, to) =>
    measureMilliseconds(() => planner.search(Math.floor(from / cols), from % cols, Math.floor(to / cols), to % cols));
}
