import type { GeneratorContext } from "./generator-context.ts";

/** Makes each cell a wall independently, with probability `density`. */
export function generateNoise({ open, density, random }: GeneratorContext): void {
  for (let cell = 0; cell < open.length; cell++) open[cell] = +(random() >= density);
}
