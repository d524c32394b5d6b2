import { carveRectangle, type GeneratorContext, getBorderWidth } from "./generator-context.ts";
import { nextRandomIndex } from "./random.ts";
import { connectLattice } from "./spanning-tree.ts";

/** The approximate size of a sector, in cells. */
const SECTOR_ROWS = 7;
const SECTOR_COLS = 10;

/** The inclusive extent of a room on one axis. */
interface RoomExtent {
  readonly firstIndex: number;
  readonly lastIndex: number;
  /** The row or column inside the room at which its corridors end. */
  readonly corridorIndex: number;
}

/** Divides the map into sectors with one room each, and connects the rooms by corridors. A higher `density` shrinks the rooms. */
export function generateRooms(context: GeneratorContext): void {
  const latticeRows = Math.max(1, Math.round(context.rows / SECTOR_ROWS));
  const latticeCols = Math.max(1, Math.round(context.cols / SECTOR_COLS));
  const corridorRows = new Int32Array(latticeRows * latticeCols);
  const corridorCols = new Int32Array(latticeRows * latticeCols);
  for (let sector = 0; sector < latticeRows * latticeCols; sector++) {
    const vertical = chooseRoomExtent(context, Math.floor(sector / latticeCols), latticeRows, context.rows);
    const horizontal = chooseRoomExtent(context, sector % latticeCols, latticeCols, context.cols);
    carveRectangle(context, vertical.firstIndex, horizontal.firstIndex, vertical.lastIndex, horizontal.lastIndex);
    corridorRows[sector] = vertical.corridorIndex;
    corridorCols[sector] = horizontal.corridorIndex;
  }
  connectLattice(latticeRows, latticeCols, context.loops, context.random, (sectorA, sectorB) => {
    // An L-shaped corridor: horizontal from the first room, and then vertical to the second.
    const cornerRow = corridorRows[sectorA];
    const cornerCol = corridorCols[sectorB];
    carveRectangle(context, cornerRow, corridorCols[sectorA], cornerRow, cornerCol);
    carveRectangle(context, cornerRow, cornerCol, corridorRows[sectorB], cornerCol);
  });
}

/** Returns a random extent for the room in sector `sectorIndex` of `sectorCount`, on an axis of `length` cells. */
function chooseRoomExtent(
  { density, random }: GeneratorContext,
  sectorIndex: number,
  sectorCount: number,
  length: number,
): RoomExtent {
  const sectorStart = getSectorStart(sectorIndex, sectorCount, length);
  const sectorLength = getSectorStart(sectorIndex + 1, sectorCount, length) - sectorStart;
  const preferredLength = Math.round(sectorLength * Math.sqrt(1 - density) * (0.75 + random() / 2));
  const roomLength = Math.max(1, Math.min(sectorLength - 1, preferredLength));
  const firstIndex = sectorStart + nextRandomIndex(random, sectorLength - roomLength);
  const corridorIndex = firstIndex + nextRandomIndex(random, roomLength);
  return { firstIndex, lastIndex: firstIndex + roomLength - 1, corridorIndex };
}

function getSectorStart(sectorIndex: number, sectorCount: number, length: number): number {
  const borderWidth = getBorderWidth(length);
  return borderWidth + Math.floor((sectorIndex * (length + 1 - 2 * borderWidth)) / sectorCount);
}
