// Formats the document model as Markdown.

import { type Block, formatInlineText, type InlineText, type Section } from "./document.ts";

const MAX_LINE_LENGTH = 120;

function escapeMarkdown(text: string): string {
  return text.replace(/[\\*_<>[\]#~]/g, "\\$&");
}

/** Returns `text` as wrapped Markdown. The first line starts with `prefix`, and the others are indented to match. */
function formatWrappedText(text: InlineText, prefix = ""): string {
  const markdown = formatInlineText(text, escapeMarkdown, (code) => `\`${code}\``);
  // A line that starts with a lone - or + would be a list item, so there is no line break before one.
  const [firstWord, ...words] = markdown.split(/ (?![-+] )/);
  const lines = [prefix + firstWord];
  for (const word of words) {
    const extendedLine = `${lines[lines.length - 1]} ${word}`;
    if (extendedLine.length <= MAX_LINE_LENGTH) lines[lines.length - 1] = extendedLine;
    else lines.push(" ".repeat(prefix.length) + word);
  }
  return lines.join("\n");
}

function formatBlock(block: Block): string {
  switch (block.type) {
    case "subheading":
      return `### ${block.title}`;
    case "paragraph":
      return formatWrappedText(block.text);
    case "code":
      return ["```sh", ...block.lines, "```"].join("\n");
    case "definition":
      return [
        formatWrappedText(`\`${block.term}\`: ${block.description}`, "- "),
        ...block.details.map((detail) => formatWrappedText(detail, "  - ")),
      ].join("\n");
  }
}

/** Returns a Markdown page that starts with `comment`, which is not rendered. */
export function formatMarkdown(
  title: string,
  comment: string,
  introduction: InlineText,
  sections: readonly Section[],
): string {
  const parts = [
    `<!-- ${comment} -->`,
    `# ${title}`,
    formatWrappedText(introduction),
    ...sections.flatMap((section) => [`## ${section.title}`, ...section.blocks.map(formatBlock)]),
  ];
  return `${parts.join("\n\n")}\n`;
}
