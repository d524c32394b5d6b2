/** A signed displacement: `down` in rows and `right` in columns. */
export interface Offset {
  readonly down: number;
  readonly right: number;
}

/** Returns a lower bound on the total length of any sequence of moves that adds up to the offset `down`, `right`. */
export type DistanceMetric = (down: number, right: number) => number;
