// Parses array and object literals in the syntax of JSON, Python, Java, C, MATLAB and R.

import type { CellValue } from "../../grid/cell-values.ts";
import { GridSearchError, quoteValue } from "../../util/errors.ts";
import { joinLines, type TextFile } from "./lines.ts";
import { parseValue } from "./values.ts";

/** The contents of a pair of brackets: a list, an object, or the arguments of a call. */
export interface LiteralGroup {
  /** The name of the called function, or "" for a list or an object. */
  readonly functionName: string;
  /** The offset after the opening bracket. */
  readonly start: number;
  items: LiteralItem[];
  /** The object's properties or the call's keyword arguments, each with its source text. */
  readonly keys: Map<string, { value: LiteralItem; text: string }>;
  /** The indices of the items that follow a newline or semicolon without a comma, which starts a row in MATLAB. */
  readonly rowBreaks: number[];
}

export type LiteralItem = CellValue | LiteralGroup;

/** The source text of a value, and its offset. */
export interface Token {
  readonly start: number;
  readonly text: string;
}

/** A partial scan of `group`: the `offsets` of its values so far, and the bracket `depth` at the offset `end`. */
interface TokenScan {
  readonly group: LiteralGroup;
  readonly offsets: number[];
  depth: number;
  end: number;
}

export function isLiteralGroup(item: LiteralItem | undefined): item is LiteralGroup {
  return typeof item === "object";
}

/**
 * Whitespace, line continuations, comments, imports and Java's `new int[][]`.
 * Java prints characters without quotes, so a # or % that ends an item is a cell, not a comment.
 */
const IGNORED =
  /[^\S\n]+|\.\.\.\n|(?:[#%](?![,\]})])|\/\/|^import |^from ).*|\/\*[\s\S]*?(?:\*\/|$(?!\n))|new \w+\s*(?:\[\d*\]\s*)+/my;
const TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'|[^\s,;:=[\]{}()"']+\(?|.?/sy;
/** The left side of an assignment, with an optional type. Group 1 is the variable name. */
const DECLARATION =
  /^(?:[A-Za-z_][\w \t.<>,[\]]*?[ \t\]>])??([A-Za-z_][\w.]*)(?:\[\w*\])*(?:[ \t]*:[\w \t.<>,[\]]+)?\s*(?:=|<-)/;
/** Fast paths for large arrays, which `JSON.parse` decodes: a flat list of scalars, and a run of space-separated numbers. */
const PLAIN_LIST = /(?:[-+\d.,e\s]|'[^'"\\\n]*'|"[^'"\\\n]*")*[\]})]/y;
const SPACED_NUMBERS = /(?:-?(?:0|[1-9]\d*)(?:\.\d+)? +){2,4096}/y;
/** Literals for an infinite cost. The JSON output of gridsearch has null for infinity. */
const INFINITY_LITERAL = /^(null|None|INF|(np|numpy|math)\.inf)$/;

/** Well below the 2^24 entries at which a Map throws, since a key takes far more memory than a cell. */
const MAX_KEY_COUNT = 2 ** 22;

const MAX_NESTING_DEPTH = 64;
const MAX_DECLARATION_LENGTH = 300;

/** A recursive-descent parser for array and object literals. It also maps items back to their source locations. */
export class LiteralParser {
  private readonly text: string;
  /** The current token, which is the range [`tokenStart`, `offset`) of `text`. */
  private token = "";
  private tokenStart = 0;
  private offset = 0;
  private scan: TokenScan | null = null;

  constructor(private readonly file: TextFile) {
    this.text = joinLines(file.lines);
  }

  /** Parses the entire text into one group, whose items are the top-level literals and whose keys are the assignments. */
  parse(): LiteralGroup {
    const root = createGroup("", 0);
    while (this.readTokenSkipping(/^[\n;,]$/)) {
      const upcomingText = this.text.slice(this.tokenStart, this.tokenStart + MAX_DECLARATION_LENGTH);
      const declaration = DECLARATION.exec(upcomingText);
      if (!this.canAppendStatement(root, declaration)) {
        const word = upcomingText.slice(0, 24).split(/\s/)[0];
        this.throwError(`${quoteValue(word)} follows the grid; keep only the grid`);
      }
      if (declaration) {
        this.offset = this.tokenStart + declaration[0].length;
        this.parseKeyValue(root, declaration[1], 0);
      } else root.items.push(this.parseItem(0));
    }
    return root;
  }

  /** Returns whether the statement at the current token is the first, another flat row, or another distinct assignment. */
  private canAppendStatement({ items, keys }: LiteralGroup, declaration: RegExpExecArray | null): boolean {
    if (items.length === 0) {
      if (keys.size === 0) return true;
      return declaration !== null && !keys.has(declaration[1]) && /^(\w+ )?\w+\s*=/.test(declaration[0]);
    }
    const [firstRow] = items;
    return (
      keys.size === 0 &&
      /^[[{(]$/.test(this.token) &&
      isLiteralGroup(firstRow) &&
      !firstRow.items.some(isLiteralGroup) &&
      firstRow.keys.size === 0
    );
  }

  /** Advances to the next token and returns it. The token is "" at the end of the text. */
  private readToken(): string {
    IGNORED.lastIndex = this.offset;
    while (IGNORED.test(this.text)) this.offset = IGNORED.lastIndex;
    this.tokenStart = this.offset;
    TOKEN.lastIndex = this.offset;
    this.token = (TOKEN.exec(this.text) as string[])[0];
    this.offset = TOKEN.lastIndex;
    return this.token;
  }

  /** Advances to the next token that does not match `skipPattern`, and returns it. */
  private readTokenSkipping(skipPattern: RegExp): string {
    do this.readToken();
    while (skipPattern.test(this.token));
    return this.token;
  }

  /** Parses the item after the current token, and stores it under `key`. */
  private parseKeyValue({ keys }: LiteralGroup, key: string, depth: number): void {
    if (keys.size === MAX_KEY_COUNT) {
      this.throwError(`an object has more than ${MAX_KEY_COUNT} keys; write the grid as a list of rows`);
    }
    this.readTokenSkipping(/^\n/);
    const { tokenStart } = this;
    keys.set(key, { value: this.parseItem(depth), text: this.text.slice(tokenStart, this.offset) });
  }

  /** Parses the item that begins at the current token. `depth` is the number of enclosing groups. */
  private parseItem(depth: number): LiteralItem {
    const { token } = this;
    if (token === "") this.throwError("a value or a closing bracket is missing; the file may be truncated");
    if (/^[,;:=\]})"']$/.test(token)) this.throwError(`expected a value, not ${quoteValue(token)}`);
    if (token === "...") {
      this.throwError('"..." replaces cells that numpy omitted; write the array with numpy.savetxt instead');
    }
    if (/^["']/.test(token)) return decodeString(token);
    if (/[[{(]$/.test(token)) return this.parseGroup(depth + 1);
    return INFINITY_LITERAL.test(token) ? Infinity : parseValue(token);
  }

  /** Parses the group that the current token opens. */
  private parseGroup(depth: number): LiteralGroup {
    if (depth > MAX_NESTING_DEPTH) this.throwError("brackets nest too deeply: a grid is a list of rows of cells");
    const group = createGroup(this.token.slice(0, -1), this.offset);
    PLAIN_LIST.lastIndex = this.offset;
    try {
      if (PLAIN_LIST.test(this.text)) {
        group.items = JSON.parse(`[${this.text.slice(this.offset, PLAIN_LIST.lastIndex - 1).replaceAll("'", '"')}]`);
        this.offset = PLAIN_LIST.lastIndex;
        return group;
      }
    } catch {
      // The list is not valid JSON, so the loop below parses it token by token.
    }
    for (let isItemExpected = true; !/^[\]})]$/.test(this.readToken()); ) {
      const { token } = this;
      if (token === "\n" || token === ";") {
        if (!isItemExpected && group.rowBreaks.at(-1) !== group.items.length) group.rowBreaks.push(group.items.length);
        continue;
      }
      SPACED_NUMBERS.lastIndex = this.tokenStart;
      const [numbers] = SPACED_NUMBERS.exec(this.text) ?? [];
      if (numbers) {
        group.items.push(...JSON.parse(`[${numbers.trimEnd().replace(/ +/g, ",")}]`));
        this.offset = this.tokenStart + numbers.length;
      } else if (!isItemExpected && (token === ":" || token === "="))
        this.parseKeyValue(group, String(group.items.pop()), depth);
      else if (isItemExpected || token !== ",") group.items.push(this.parseItem(depth));
      isItemExpected = token === ",";
    }
    return group;
  }

  /**
   * Returns the value at `index` inside `group` as source text, or null if there is none. Scans only as far as
   * `index` and stores only offsets, since a group may hold every cell of the grid.
   */
  findToken(group: LiteralGroup, index: number): Token | null {
    if (this.scan?.group !== group) this.scan = { group, offsets: [], depth: 1, end: group.start };
    const { scan } = this;
    this.offset = scan.end;
    while (scan.offsets.length <= index && scan.depth > 0 && this.readToken()) {
      if (/^[^"']*[[{(]$/.test(this.token)) scan.depth++;
      else if (/^[\]})]$/.test(this.token)) scan.depth--;
      else if (!/^[\n,;]$/.test(this.token)) scan.offsets.push(this.tokenStart);
    }
    scan.end = this.offset;
    if (index >= scan.offsets.length) return null;
    this.offset = scan.offsets[index];
    return { start: this.offset, text: this.readToken().replace(/^["'](.*).$/, "$1") };
  }

  /** Returns the line and column of `offset` in the file. */
  formatLocation(offset: number): string {
    const precedingLines = this.text.slice(0, offset).split("\n");
    const lineIndex = precedingLines.length - 1;
    return `line ${this.file.lines[lineIndex].number}, column ${precedingLines[lineIndex].length + 1}`;
  }

  /** Throws `message`, prefixed with the location of `offset`. */
  throwError(message: string, offset = this.tokenStart): never {
    throw new GridSearchError(`${this.formatLocation(offset)}: ${message}`);
  }
}

function createGroup(functionName: string, start: number): LiteralGroup {
  return { functionName, start, items: [], keys: new Map(), rowBreaks: [] };
}

/** Returns the contents of the quoted `token`, with escapes decoded and a final `\n` removed. */
function decodeString(token: string): string {
  return token
    .slice(1, -1)
    .replace(/\\(?:u([\da-f]{4})|([\\'"/])|n$)/gi, (_, hexDigits, character) =>
      hexDigits ? String.fromCharCode(Number.parseInt(hexDigits, 16)) : (character ?? ""),
    );
}
