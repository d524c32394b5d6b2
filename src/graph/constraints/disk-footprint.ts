import { forEachDistanceTransformRow } from "../../grid/distance-transform.ts";
import type { MovementRules } from "../movement-rules.ts";
import type { AgentFootprint } from "./constraint.ts";

/**
 * Returns the footprint of a disk, or null if `radius` is less than one cell. The agent can occupy a cell if the
 * distance from that cell's center to the center of every wall exceeds `radius`.
 */
export function createDiskFootprint({ radius, wrap }: MovementRules): AgentFootprint | null {
  if (radius < 1 - 1e-9) return null;
  // The tolerance covers the rounding error of a radius that was converted from map units.
  const maxBlockedSquaredDistance = radius * radius * (1 + 1e-9);
  return {
    computeOccupiableMask(grid) {
      const occupiableMask = new Uint8Array(grid.open.length);
      forEachDistanceTransformRow(
        grid,
        { mask: grid.open, siteValue: 0, wrap, maxDistance: radius + 1 },
        (rowStart, squaredDistances) => {
          for (let col = 0; col < squaredDistances.length; col++)
            occupiableMask[rowStart + col] = +(squaredDistances[col] > maxBlockedSquaredDistance);
        },
      );
      return occupiableMask;
    },
    collisionMessage: "has no clearance for the agent: a wall is within --radius",
    isRound: true,
    width: 2 * radius,
    centerOffset: 0,
  };
}
