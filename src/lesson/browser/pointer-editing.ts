import { isInsideGrid, NONE } from "../../grid/grid.ts";
import type { LessonEditor } from "../editor.ts";
import type { Lesson } from "../lesson.ts";
import type { PanelView, PointerPosition } from "./panel-view.ts";

/** Makes drags on the map of `panel` edit the lesson. `onDrag` is called after each pointer event of a drag. */
export function enablePointerEditing(
  panel: PanelView,
  editor: LessonEditor,
  onDrag: (hasChanged: boolean) => void,
): void {
  const { lesson } = editor;
  const map = panel.getElement(".map");
  map.onpointerdown = (downEvent) => {
    let previousPosition = panel.getPointerPosition(downEvent);
    const firstCell = getCellAt(lesson, previousPosition);
    if (downEvent.button !== 0 || firstCell === NONE) return;
    const editCell = editor.beginStroke(firstCell);

    map.onpointermove = (event) => {
      const position = panel.getPointerPosition(event);
      let hasChanged = false;
      // A fast pointer skips cells between events.
      for (const cell of listCellsOnSegment(lesson, previousPosition, position)) {
        if (editCell(cell)) hasChanged = true;
      }
      previousPosition = position;
      onDrag(hasChanged);
    };
    map.onlostpointercapture = () => {
      map.onpointermove = null;
    };
    map.setPointerCapture(downEvent.pointerId);
    map.onpointermove(downEvent);
  };
}

/** Returns NONE if the position is outside the map. */
function getCellAt(lesson: Lesson, { row, col }: PointerPosition): number {
  return isInsideGrid(lesson, row, col) ? Math.floor(row) * lesson.cols + Math.floor(col) : NONE;
}

/** Returns the cells under the line from `from` to `to`, in order, sampled at least twice per cell width. */
function listCellsOnSegment(lesson: Lesson, from: PointerPosition, to: PointerPosition): Set<number> {
  const rowDelta = to.row - from.row;
  const colDelta = to.col - from.col;
  const sampleCount = 1 + Math.ceil(2 * Math.hypot(rowDelta, colDelta));
  const cells = new Set<number>();
  for (let i = 1; i <= sampleCount; i++) {
    const row = from.row + (rowDelta * i) / sampleCount;
    const col = from.col + (colDelta * i) / sampleCount;
    cells.add(getCellAt(lesson, { row, col }));
  }
  cells.delete(NONE);
  return cells;
}
