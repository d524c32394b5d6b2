/** Per kind of map, the settings that it supports, with their defaults. */
export const MAP_KIND_DEFAULTS = {
  maze: { loops: 0 },
  rooms: { density: 0.55, loops: 0.5 },
  cave: { density: 0.45 },
  noise: { density: 0.25 },
} satisfies Record<string, GeneratorSettings>;

export type MapKind = keyof typeof MAP_KIND_DEFAULTS;

export interface GeneratorSettings {
  /** From 0 to 1: the approximate fraction of the cells that are walls. */
  readonly density?: number;
  /** From 0 to 1: the fraction of the dead ends that get an extra passage, which creates a cycle. */
  readonly loops?: number;
}
