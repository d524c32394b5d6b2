// Formats a lesson as a shell command that reproduces its search.

import { hasThinWall } from "../graph/constraints/thin-walls.ts";
import type { GridGraph } from "../graph/grid-graph.ts";
import { DEFAULT_RULES, type MovementRules } from "../graph/movement-rules.ts";
import { PORTAL_MOVE_BASE } from "../graph/portals.ts";
import type { CellValue } from "../grid/cell-values.ts";
import { formatCell } from "../grid/grid.ts";
import type { Lesson } from "./lesson.ts";

/** A map as text, and the command-line arguments that specify how to read it and where its endpoints are. */
interface FormattedMap {
  readonly lines: string[];
  readonly mapArguments: string[];
}

/**
 * Returns the command, with the map as a here-document. No map line has an underscore, so none can be the
 * delimiter.
 */
export function formatLessonCommand(lesson: Lesson, graph: GridGraph, algorithmName: string): string {
  const { lines, mapArguments } = formatMap(lesson, graph);
  const words = ["gridsearch", algorithmName, ...mapArguments, ...listRuleArguments(lesson, graph)];
  if (lesson.displayOptions.show) words.push(`--show ${lesson.displayOptions.show}`);
  return [`${words.join(" ")} <<'END_OF_MAP'`, ...lines, "END_OF_MAP"].join("\n");
}

function formatMap(lesson: Lesson, { portals }: GridGraph): FormattedMap {
  const { rows, cols, costs, values, thinWalls, starts, targets } = lesson;
  const isWeighted = !values && costs.some((cost) => cost !== 1 && cost < Infinity);
  const getValueForCost = (cost: number): CellValue => {
    if (cost === Infinity) return "#";
    return isWeighted ? cost : ".";
  };
  const cellValues = values?.slice() ?? costs.map(getValueForCost);
  const mapArguments = listCostArguments(lesson, cellValues);

  const usesMarkers = !values && !isWeighted && canMarkEndpoints(lesson);
  if (usesMarkers) {
    cellValues[starts[0]] = "S";
    cellValues[targets[0]] = "E";
  } else {
    for (const cell of starts) mapArguments.push(`--from ${formatCell(lesson, cell)}`);
    for (const cell of targets) mapArguments.push(`--to ${formatCell(lesson, cell)}`);
  }
  if (lesson.limits.isExhaustive) mapArguments.push("--flood");
  if (portals?.movesByGroup.length) {
    const portalValues = portals.movesByGroup.map(([move]) => cellValues[move - PORTAL_MOVE_BASE]);
    mapArguments.push(`--portals='${portalValues.join(",")}'`);
  }

  const table = Array.from({ length: rows }, (_, row) => cellValues.slice(row * cols, (row + 1) * cols).map(String));
  if (thinWalls) {
    if (cellValues.includes("#")) mapArguments.push("--walls '#'");
    return { lines: formatThinWalledMaze(lesson, Uint8Array.from(thinWalls), table), mapArguments };
  }
  const isCharacterGrid = table.every((fields) => fields.every((field) => field.length === 1));
  if (!isCharacterGrid || !usesMarkers) mapArguments.unshift(`--input-format ${isCharacterGrid ? "chars" : "table"}`);
  return { lines: table.map((fields) => fields.join(isCharacterGrid ? "" : " ")), mapArguments };
}

/** Whether the markers S and E can represent the endpoints: one start, and one different target that is open. */
function canMarkEndpoints({ starts, targets, costs }: Lesson): boolean {
  return starts.length === 1 && targets.length === 1 && starts[0] !== targets[0] && costs[targets[0]] < Infinity;
}

/** Returns --weights if every numeric value equals its cost, and --cost for each value whose cost is not implied. */
function listCostArguments({ costs, rules }: Lesson, cellValues: readonly CellValue[]): string[] {
  const costByValue = new Map(cellValues.map((value, cell) => [value, costs[cell]]));
  const numericEntries = [...costByValue].filter(([value]) => typeof value === "number");
  const usesWeights =
    numericEntries.some(([, cost]) => cost !== 1) && numericEntries.every(([value, cost]) => value === cost);
  const isCostImplied = (value: CellValue, cost: number): boolean => {
    if (usesWeights && typeof value === "number") return value > 0;
    return cost === Infinity || (cost === 1 && (value === "." || rules.climb !== null));
  };

  const costArguments = usesWeights ? ["--weights"] : [];
  for (const [value, cost] of costByValue) {
    if (!isCostImplied(value, cost)) costArguments.push(`--cost='${value}=${cost}'`);
  }
  return costArguments;
}

/** Draws the cell texts in `table` between `+`, `-` and `|` characters. The border is closed unless the grid wraps. */
function formatThinWalledMaze(lesson: Lesson, thinWalls: Uint8Array, table: string[][]): string[] {
  const { rows, cols, rules } = lesson;
  const cellWidth = 2 + Math.max(...table.flat().map(({ length }) => length));
  const hasWallAbove = (row: number, col: number): boolean =>
    (!rules.wrap && row % rows === 0) || hasThinWall(lesson, thinWalls, row, col, 1);
  const hasWallOnLeft = (row: number, col: number): boolean =>
    (!rules.wrap && col % cols === 0) || hasThinWall(lesson, thinWalls, row, col, 0);

  function formatWallLine(row: number): string {
    const segments = table[0].map((_, col) => (hasWallAbove(row, col) ? "-" : " ").repeat(cellWidth));
    return `+${segments.join("+")}+`;
  }

  function formatCellLine(row: number): string {
    // The extra column contributes the right border.
    const segments = [...table[row], ""].map((text, col) => {
      const wall = hasWallOnLeft(row, col) ? "|" : " ";
      return wall + ` ${text === "." ? "" : text}`.padEnd(cellWidth);
    });
    return segments.join("").trimEnd();
  }

  return [...table.flatMap((_, row) => [formatWallLine(row), formatCellLine(row)]), formatWallLine(rows)];
}

/** Formats a range as MIN:MAX, and omits an infinite bound. */
function formatRange(range: readonly number[]): string {
  return range.map((bound) => (Number.isFinite(bound) ? bound : "")).join(":");
}

/** Returns the command-line arguments for the movement rules and search limits of `lesson`. */
function listRuleArguments(lesson: Lesson, { moves }: GridGraph): string[] {
  const { rules, limits } = lesson;
  const moveNames = moves.map(({ name }) => name).join();
  // Every rule has an entry, so a new rule fails the type check until it has an argument. Null stands for none.
  const ruleArguments: Record<keyof MovementRules, string | null> = {
    moves: rules.moves ? `--moves=${moveNames}` : null,
    corners: rules.corners !== DEFAULT_RULES.corners ? `--corners=${rules.corners}` : null,
    wrap: rules.wrap ? "--wrap" : null,
    agentSize: rules.agentSize !== DEFAULT_RULES.agentSize ? `--agent-size=${rules.agentSize}` : null,
    radius: rules.radius > 0 ? `--radius=${rules.radius}` : null,
    climb: rules.climb ? `--climb=${formatRange(rules.climb)}` : null,
    oneWay: rules.oneWay ? "--one-way" : null,
    same: rules.same ? "--same" : null,
    stepCost: rules.stepCost !== DEFAULT_RULES.stepCost ? `--step-cost=${rules.stepCost}` : null,
    turnCost: rules.turnCost > 0 ? `--turn-cost=${rules.turnCost}` : null,
    facing: rules.facing ? `--facing=${rules.facing.down}:${rules.facing.right}` : null,
    breaks: rules.breaks > 0 ? `--breaks=${rules.breaks}` : null,
    straight: rules.straight ? `--straight=${formatRange(rules.straight)}` : null,
    slide: rules.slide ? "--slide" : null,
    keys: rules.keys ? "--keys" : null,
    diagonal: rules.diagonal ? "--diagonal" : null,
    order: rules.order.length > 0 && !rules.moves ? `--order=${moveNames}` : null,
    visit: rules.visit?.map((cell) => `--visit ${formatCell(lesson, cell)}`).join(" ") || null,
    // --portals names cell values, so it is written with the map.
    portals: null,
  };
  return [
    ...Object.values(ruleArguments),
    limits.maxDistance < Infinity ? `--within=${limits.maxDistance}` : null,
    limits.shouldFindNearest ? "--nearest" : null,
    limits.canRevisitStart ? "--revisit-start" : null,
    lesson.displayOptions.countStart ? "--count-start" : null,
  ].filter((argument) => argument !== null);
}
