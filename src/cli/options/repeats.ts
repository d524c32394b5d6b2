import { GridSearchError, quoteValue } from "../../util/errors.ts";

const RUN_SEPARATELY = "run the command once for each";

/**
 * The single-valued options that select an input or a result, each with the remedy for a second value. For any other
 * single-valued option the last value wins, so that a script can override a default setting.
 */
const REPEAT_REMEDIES: Record<string, string> = {
  "--output": RUN_SEPARATELY,
  "--format": RUN_SEPARATELY,
  "--show": RUN_SEPARATELY,
  "--print": RUN_SEPARATELY,
  "--step": RUN_SEPARATELY,
  "--facing": RUN_SEPARATELY,
  "--algorithm": RUN_SEPARATELY,
  "--queries": "concatenate the files",
  "--moves": "list all moves in one value, such as --moves D,R",
  "--climb": "give both limits in one value, such as --climb -1:1",
  "--straight": "give both limits in one value, such as --straight 4:10",
};

/** Throws if `text` would replace a different `previousText` of `flag`, and a user would expect both to count. */
export function validateRepeat(flag: string, previousText: string | undefined, text: string): void {
  const remedy = REPEAT_REMEDIES[flag];
  if (!remedy || previousText === undefined || previousText === text) return;
  throw new GridSearchError(
    `${flag} takes one value, but got ${quoteValue(previousText)} and ${quoteValue(text)}; ${remedy}`,
  );
}
