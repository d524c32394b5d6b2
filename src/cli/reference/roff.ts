// Formats the document model as a man page, with the macros of man(7).

import { type Block, formatInlineText, type InlineText, type Section } from "./document.ts";

/** The escape sequences for the backslash, and for the ASCII characters that roff may replace with typographic ones. */
const ESCAPE_SEQUENCES: Record<string, string> = {
  "\\": "\\e",
  "-": "\\-",
  "'": "\\(aq",
  '"': "\\(dq",
  "^": "\\(ha",
  "~": "\\(ti",
};

function escapeRoff(text: string): string {
  const escapedText = text.replace(/[\\\-'"^~]/g, (character) => ESCAPE_SEQUENCES[character]);
  // A line that starts with a period is a request, unless the zero-width character \& precedes the period.
  return escapedText.replace(/^\./, "\\&.");
}

function formatBold(text: string): string {
  return `\\fB${escapeRoff(text)}\\fR`;
}

function formatText(text: InlineText): string {
  return formatInlineText(text, escapeRoff, formatBold);
}

function formatBlock(block: Block): string[] {
  switch (block.type) {
    case "subheading":
      return [`.SS "${escapeRoff(block.title)}"`];
    case "paragraph":
      return [".PP", formatText(block.text)];
    case "code":
      return [".PP", ".RS 4", ".EX", ...block.lines.map(escapeRoff), ".EE", ".RE"];
    case "definition":
      return [
        ".TP",
        formatBold(block.term),
        formatText(block.description),
        ...block.details.flatMap((detail) => [".br", formatText(detail)]),
      ];
  }
}

/** Returns the section 1 man page of the program `name`. It starts with `comment`, which is not rendered. */
export function formatRoff(name: string, comment: string, summary: string, sections: readonly Section[]): string {
  const lines = [
    `.\\" ${comment}`,
    `.TH ${name.toUpperCase()} 1 "" "${name}" "User Commands"`,
    // Disables hyphenation, which would split flags, and justification. groff restores both from HY and AD.
    ".nr HY 0",
    ".ds AD l",
    ".nh",
    ".ad l",
    ".SH NAME",
    escapeRoff(`${name} - ${summary}`),
    ...sections.flatMap(({ title, blocks }) => [`.SH "${title.toUpperCase()}"`, ...blocks.flatMap(formatBlock)]),
  ];
  return `${lines.join("\n")}\n`;
}
