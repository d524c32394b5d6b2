import { CORNER_POLICIES, type MovementRules } from "../movement-rules.ts";
import type { ConstraintContext, MoveConstraint } from "./constraint.ts";

/**
 * Returns a constraint that limits how many of the two cells beside a diagonal move may be walls, or null if `rules`
 * have no diagonal moves or no such limit.
 */
export function createCornerConstraint(rules: MovementRules): MoveConstraint | null {
  const maxWallCount = CORNER_POLICIES.indexOf(rules.corners);
  if (!rules.diagonal || maxWallCount === 2) return null;
  return {
    isSymmetric: true,
    removeMoves(graph, moveMasks) {
      const filteredMasks = buildMaskFilter(graph, maxWallCount);
      const orthogonalMoves = [...graph.moves.keys()].filter((move) => graph.moveLengths[move] === 1);
      const canBreakWalls = graph.enterableMask !== graph.occupiableMask;
      for (let cell = 0; cell < moveMasks.length; cell++) {
        // A breakable wall still blocks a diagonal, so moves into walls are masked out for the lookup.
        let movesIntoWalls = 0;
        for (let i = 0; canBreakWalls && i < orthogonalMoves.length; i++) {
          if (!graph.occupiableMask[graph.getNeighbor(cell, orthogonalMoves[i])]) {
            movesIntoWalls |= moveMasks[cell] & (1 << orthogonalMoves[i]);
          }
        }
        moveMasks[cell] = filteredMasks[moveMasks[cell] ^ movesIntoWalls] | movesIntoWalls;
      }
    },
  };
}

/**
 * Returns a table that maps each move mask to the same mask without its blocked diagonals. A cell beside a diagonal is
 * a wall exactly if the orthogonal move into that cell is illegal, so the mask alone determines the result.
 */
function buildMaskFilter(graph: ConstraintContext, maxWallCount: number): Uint8Array {
  const filteredMasks = Uint8Array.from({ length: 256 }, (_, mask) => mask);
  for (const [move, { down, right }] of graph.moves.entries()) {
    if (!down || !right) continue;
    const verticalMove = graph.findMove(down, 0);
    const horizontalMove = graph.findMove(0, right);
    for (let mask = 0; mask < 256; mask++) {
      const wallCount = ((~mask >> verticalMove) & 1) + ((~mask >> horizontalMove) & 1);
      if (wallCount > maxWallCount) filteredMasks[mask] &= ~(1 << move);
    }
  }
  return filteredMasks;
}
