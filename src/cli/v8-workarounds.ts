// V8 flags change which cached bytecode is accepted, so these functions must run after the cache is read or written.
// Bun has another engine, and needs none of them.

import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

/** Raises the inlining budget. A search's inner loop is many small functions, and takes a fifth less time inlined. */
export function raiseInliningLimit(): void {
  if (!process.versions.bun) setFlagsFromString("--max-inlined-bytecode-size-cumulative=3000");
}

/**
 * Waits for V8's background compilers. At shutdown Node waits for them without collecting garbage, so a compilation
 * that needs a collection deadlocks (nodejs/node#54918). V8's own wait lets that compilation continue.
 */
export function waitForCompilers(): void {
  if (process.versions.bun) return;
  setFlagsFromString("--allow-natives-syntax");
  // Unlike eval, vm.Script is permitted under --disallow-code-generation-from-strings.
  new Script("%FinalizeOptimization()").runInThisContext();
}

/** Prevents new background compilations, and waits for those in progress. */
export function stopCompilers(): void {
  if (!process.versions.bun) setFlagsFromString("--no-opt --no-maglev --no-sparkplug");
  waitForCompilers();
}
