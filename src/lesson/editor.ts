import type { CellValue } from "../grid/cell-values.ts";
import { NONE } from "../grid/grid.ts";
import { listSpecialCellGroups } from "../render/model/special-cells.ts";
import { createLessonProblem, type Lesson } from "./lesson.ts";

/** Applies pointer strokes to `lesson`, which it modifies in place. */
export class LessonEditor {
  private readonly original: Lesson;
  /** The cells that rules refer to, such as keys, portals and cells to visit. They cannot become walls. */
  private readonly fixedCells: Set<number>;

  constructor(readonly lesson: Lesson) {
    this.original = structuredClone(lesson);
    const specialGroups = listSpecialCellGroups(createLessonProblem(lesson).graph);
    this.fixedCells = new Set(specialGroups.flatMap(({ cells }) => [...cells]));
  }

  /**
   * Begins a stroke, which moves the endpoint at `firstCell` if there is one. Otherwise it draws walls if
   * `firstCell` is open, and erases them if it is a wall. Returns a function to call for each cell that the pointer
   * passes; that function returns whether it changed the lesson.
   */
  beginStroke(firstCell: number): (cell: number) => boolean {
    const { starts, targets, costs } = this.lesson;
    const draggedEndpoints = [starts, targets].find((endpoints) => endpoints.includes(firstCell));
    const draggedIndex = draggedEndpoints?.indexOf(firstCell) ?? NONE;
    const isDrawingWalls = costs[firstCell] < Infinity;
    return (cell) => {
      if (starts.includes(cell) || targets.includes(cell)) return false;
      if (!draggedEndpoints) return isDrawingWalls ? this.drawWall(cell) : this.eraseWall(cell);
      if (!createLessonProblem(this.lesson).graph.occupiableMask[cell]) return false;
      draggedEndpoints[draggedIndex] = cell;
      return true;
    };
  }

  /** Returns whether the lesson changed. */
  private drawWall(cell: number): boolean {
    const { costs, values } = this.lesson;
    if (!this.isEditable(cell) || costs[cell] === Infinity) return false;
    const previousCount = this.countOccupiableSpecialCells();
    costs[cell] = Infinity;
    if (values) values[cell] = "#";
    if (this.countOccupiableSpecialCells() >= previousCount) return true;
    // The wall overlaps the footprint of a large agent at an endpoint or a fixed cell.
    this.eraseWall(cell);
    return false;
  }

  /** Returns whether the lesson changed. */
  private eraseWall(cell: number): boolean {
    const { costs, values, erasedWallCost } = this.lesson;
    const { original } = this;
    if (!this.isEditable(cell) || costs[cell] < Infinity) return false;
    if (original.costs[cell] < Infinity) {
      costs[cell] = original.costs[cell];
      if (values) values[cell] = (original.values as CellValue[])[cell];
    } else {
      costs[cell] = values ? 1 : erasedWallCost;
      if (values) values[cell] = ".";
    }
    return true;
  }

  private isEditable(cell: number): boolean {
    // With --climb, a wall of the original map has no height to restore.
    const lacksHeight = this.lesson.rules.climb !== null && this.original.costs[cell] === Infinity;
    return !this.fixedCells.has(cell) && !lacksHeight;
  }

  /** Counts the endpoints and fixed cells that the agent can occupy. */
  private countOccupiableSpecialCells(): number {
    const { starts, targets } = this.lesson;
    const { occupiableMask } = createLessonProblem(this.lesson).graph;
    return [...starts, ...targets, ...this.fixedCells].filter((cell) => occupiableMask[cell] === 1).length;
  }
}
