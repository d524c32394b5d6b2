// The document model that the Markdown formatter and the roff formatter share.

/** Plain text, in which backticks enclose code spans. */
export type InlineText = string;

/** A term with its description, such as an option or an exit code. */
export interface Definition {
  readonly type: "definition";
  /** The term, which is formatted as code. */
  readonly term: string;
  readonly description: InlineText;
  /** Properties of the term, each of which starts a new line. */
  readonly details: readonly InlineText[];
}

export type Block =
  | { readonly type: "subheading"; readonly title: string }
  | { readonly type: "paragraph"; readonly text: InlineText }
  | { readonly type: "code"; readonly lines: readonly string[] }
  | Definition;

export interface Section {
  readonly title: string;
  readonly blocks: readonly Block[];
}

export function createParagraph(text: InlineText): Block {
  return { type: "paragraph", text };
}

export function createDefinition(term: string, description: InlineText, details: InlineText[] = []): Definition {
  return { type: "definition", term, description, details };
}

/** Returns `items` as comma-separated code spans. */
export function formatCodeList(items: readonly string[]): InlineText {
  return items.map((item) => `\`${item}\``).join(", ");
}

/** Returns `text` with `formatCode` applied to each code span, without its backticks, and `formatText` to the rest. */
export function formatInlineText(
  text: InlineText,
  formatText: (text: string) => string,
  formatCode: (code: string) => string,
): string {
  return text
    .split("`")
    .map((span, index) => (index % 2 === 0 ? formatText(span) : formatCode(span)))
    .join("");
}

/** Returns the `help` text of a command, argument or option with each long flag as a code span. */
export function markFlags(help: string): InlineText {
  return help.replace(/--[a-z][a-z-]*/g, "`$&`");
}

/** Returns the `help` text of a command, argument or option as a capitalized sentence. */
export function formatSentence(help: string): InlineText {
  return `${markFlags(help[0].toUpperCase() + help.slice(1))}.`;
}
