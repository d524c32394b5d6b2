import { writeOutput } from "../io/write.ts";
import { FILE_PARSER } from "../options/parsers.ts";
import {
  type CommandSpec,
  formatOptionHelp,
  getLongFlag,
  listOfferedOptions,
  type OptionSpec,
} from "../options/spec.ts";

/** The completions of a value: one of the space-separated `words`, a comma-separated list of them, files, or none. */
type ValueCompletion =
  { readonly kind: "words" | "list"; readonly words: string } | { readonly kind: "files" | "none" };

interface OptionCompletion {
  /** The flags with their dashes. The long flag is last. */
  readonly names: readonly string[];
  readonly help: string;
  /** Null for an option that takes no value. */
  readonly value: ValueCompletion | null;
}

interface CommandCompletion {
  readonly name: string;
  readonly summary: string;
  readonly flags: readonly OptionCompletion[];
  readonly operands: readonly ValueCompletion[];
}

const HELP_OPTION: OptionCompletion = { names: ["-h", "--help"], help: "show help", value: null };
const TOP_LEVEL_OPTIONS: OptionCompletion[] = [
  HELP_OPTION,
  { names: ["-V", "--version"], help: "show the version", value: null },
];

function createValueCompletion({ flags, parser, choices }: OptionSpec): ValueCompletion | null {
  if (!parser) return null;
  if (!choices) return { kind: parser === FILE_PARSER ? "files" : "none" };
  const isList = /<(LIST|.*,.*)>/.test(flags);
  return { kind: isList ? "list" : "words", words: choices.join(" ") };
}

function createOptionCompletion(option: OptionSpec): OptionCompletion {
  const shortFlags = /^-\w/.exec(option.flags) ?? [];
  return {
    names: [...shortFlags, getLongFlag(option)],
    help: formatOptionHelp(option),
    value: createValueCompletion(option),
  };
}

function createOperandCompletion(choices?: readonly string[]): ValueCompletion {
  return choices ? { kind: "words", words: choices.join(" ") } : { kind: "files" };
}

/** Returns the completions of each of `specs`, and of the help command. */
function createCommandCompletions(specs: readonly CommandSpec[]): CommandCompletion[] {
  const commands: CommandCompletion[] = specs.map((spec) => ({
    name: spec.name,
    summary: spec.summary,
    flags: [...listOfferedOptions(spec).map(createOptionCompletion), HELP_OPTION],
    operands: spec.arguments.map(({ choices }) => createOperandCompletion(choices)),
  }));
  const commandNames = createOperandCompletion(specs.map(({ name }) => name));
  return [...commands, { name: "help", summary: "show a command's help", flags: [], operands: [commandNames] }];
}

/** Quotes `text` as one shell word. The syntax is the same in bash, zsh and fish. */
function quoteWord(text: string): string {
  return `'${text.replaceAll("'", `'"'"'`)}'`;
}

function formatBashAction(completion: ValueCompletion): string {
  switch (completion.kind) {
    case "words":
      return `words=${quoteWord(completion.words)}`;
    case "list":
      return `words=${quoteWord(completion.words)}; listed=\${current%"\${current##*,}"}`;
    case "files":
      return "compopt -o default 2>/dev/null";
    case "none":
      return ":";
  }
}

function formatZshAction(completion: ValueCompletion): string {
  switch (completion.kind) {
    case "words":
      return `(${completion.words})`;
    case "list":
      return `_values -s , value ${completion.words}`;
    case "files":
      return "_files";
    case "none":
      return " ";
  }
}

function formatFishAction(completion: ValueCompletion): string {
  switch (completion.kind) {
    case "words":
      return `-f -a ${quoteWord(completion.words)}`;
    case "list":
      return `-f -a ${quoteWord(`(__gridsearch_list ${completion.words})`)}`;
    case "files":
      return "-F";
    case "none":
      return "-f";
  }
}

function createBashScript(commands: readonly CommandCompletion[]): string {
  const formatLongFlags = (flags: readonly OptionCompletion[]): string =>
    flags.map(({ names }) => names.at(-1)).join(" ");
  const formatCase = ({ name, flags, operands }: CommandCompletion): string => {
    const values = flags.map(({ names, value }) =>
      value ? `      ${names.join("|")}) ${formatBashAction(value)} ;;\n` : "",
    );
    return `    ${name}) case $previous in
${values.join("")}      *) if [[ $current == -* ]]; then words=${quoteWord(formatLongFlags(flags))}; else ${formatBashAction(operands[0])}; fi ;;
    esac ;;\n`;
  };
  return `_gridsearch() {
  local current=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD-1]} words= listed= word
  if [[ $current == = ]]; then current=; elif [[ $previous == = ]]; then previous=\${COMP_WORDS[COMP_CWORD-2]}; fi
  if ((COMP_CWORD == 1)); then words=${quoteWord(`${commands.map(({ name }) => name).join(" ")} ${formatLongFlags(TOP_LEVEL_OPTIONS)}`)}
  else case \${COMP_WORDS[1]} in
${commands.map(formatCase).join("")}  esac; fi
  COMPREPLY=()
  for word in $words; do if [[ $listed$word == "$current"* ]]; then COMPREPLY+=("$listed$word"); fi; done
}
complete -F _gridsearch gridsearch
`;
}

function createZshScript(commands: readonly CommandCompletion[]): string {
  const formatOptionSpecs = ({ names, help, value }: OptionCompletion): string[] =>
    names.map((name) => {
      let valueSuffix = "";
      if (value) valueSuffix = name.startsWith("--") ? "=" : "+";
      return quoteWord(
        `*${name}${valueSuffix}[${help.replace(/[[\]:]/g, "\\$&")}]${value ? `:value:${formatZshAction(value)}` : ""}`,
      );
    });
  const formatCase = ({ name, flags, operands }: CommandCompletion): string => {
    const specs = [
      ...flags.flatMap(formatOptionSpecs),
      ...operands.map((operand) => quoteWord(`:argument:${formatZshAction(operand)}`)),
    ];
    return `    ${name}) _arguments \\\n      ${specs.join(" \\\n      ")} ;;\n`;
  };
  return `#compdef gridsearch
_gridsearch() {
  local -a commands=(${commands.map(({ name, summary }) => quoteWord(`${name}:${summary}`)).join(" ")})
  if ((CURRENT == 2)); then
    _arguments ${TOP_LEVEL_OPTIONS.flatMap(formatOptionSpecs).join(" ")} ':command:{_describe command commands}'
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
${commands.map(formatCase).join("")}  esac
}
if [[ $funcstack[1] == _gridsearch ]]; then _gridsearch "$@"; else compdef _gridsearch gridsearch; fi
`;
}

function createFishScript(commands: readonly CommandCompletion[]): string {
  const formatOption = ({ names, help, value }: OptionCompletion): string => {
    const switches = names.map((name) => name.replace(/^--?/, (dashes) => (dashes === "-" ? "-s " : "-l ")));
    return `${switches.join(" ")} ${value ? `-r ${formatFishAction(value)} ` : ""}-d ${quoteWord(help)}`;
  };
  const formatRules = (command: string, rules: string[]): string =>
    rules.map((rule) => `complete -c gridsearch -n ${quoteWord(`__gridsearch_in ${command}`)} ${rule}\n`).join("");
  const commandRules = commands.map(({ name, summary }) => `-f -a ${name} -d ${quoteWord(summary)}`);
  const optionRules = commands.map(({ name, flags, operands }) => {
    // A rule that offers files would offer them for every option's value too. Fish offers them unless told not to.
    const operand = operands[0].kind === "files" ? [] : [formatFishAction(operands[0])];
    return formatRules(name, [...operand, ...flags.map(formatOption)]);
  });
  return `function __gridsearch_in -d 'Test which command comes first, if any'
  set -l words (commandline -opc)
  test "$words[2]" = "$argv[1]"
end
function __gridsearch_list -d 'Offer each word after those that are already listed'
  set -l listed (commandline -ct | string replace -r '^--[^=]*=' '' | string replace -r '[^,]*$' '')
  printf '%s\\n' "$listed"$argv
end
${formatRules("", [...commandRules, ...TOP_LEVEL_OPTIONS.map(formatOption)])}${optionRules.join("")}`;
}

const SCRIPT_GENERATORS: Record<string, (commands: readonly CommandCompletion[]) => string> = {
  bash: createBashScript,
  zsh: createZshScript,
  fish: createFishScript,
};

/** `listCommands` is called when the command runs, because its result includes this command. */
export function createCompletionCommand(listCommands: () => readonly CommandSpec[]): CommandSpec {
  return {
    name: "completion",
    summary: "print a shell completion script",
    arguments: [{ name: "<SHELL>", help: "shell", choices: Object.keys(SCRIPT_GENERATORS) }],
    examples: ["completion bash > gridsearch.bash"],
    options: {},
    async run([shell]) {
      await writeOutput(undefined, (writer) =>
        writer.writeText(SCRIPT_GENERATORS[shell](createCommandCompletions(listCommands()))),
      );
      return 0;
    },
  };
}
