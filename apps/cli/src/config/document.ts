import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";

export type Path = readonly PropertyKey[];

/** A fault in the config. Its message never quotes a value, which could be a token. */
export interface ConfigFault {
  path: Path;
  message: string;
}

/** A parsed config. `error` puts the line and column before each fault. */
export interface Document {
  value: unknown;
  error(faults: readonly ConfigFault[]): Error;
}

const SYNTAX: Readonly<Record<string, string>> = {
  CommaExpected: "A comma is missing before this.",
  ColonExpected: "A colon is missing after the key.",
  CloseBraceExpected: "A closing } is missing.",
  CloseBracketExpected: "A closing ] is missing.",
  EndOfFileExpected: "The config is one { … } object, and more follows it here.",
  InvalidEscapeCharacter: "A backslash in a string must be doubled. In a path, / works too.",
  InvalidSymbol:
    'This is not JSON. Put keys and text in straight double quotes ("), and start comments with //.',
  UnexpectedEndOfString:
    'The string is not closed on its line. End it with ", and write a line break as \\n.',
};

const formatPath = (path: Path): string =>
  path
    .map((key, index) =>
      typeof key === "number" ? `[${key}]` : `${index > 0 ? "." : ""}${String(key)}`,
    )
    .join("");

/** JSON keeps the last of two equal keys, which would drop the first without a word. */
function repeatedKey(node: Node): Node | undefined {
  const keys =
    node.type === "object"
      ? (node.children ?? []).flatMap(({ children }) => children?.[0] ?? [])
      : [];
  const repeated = keys.find(
    (key, index) => keys.findIndex(({ value }) => value === key.value) < index,
  );
  return repeated ?? node.children?.map(repeatedKey).find(Boolean);
}

export function parseDocument(file: string, source: string): Document {
  const position = (offset: number): string => {
    const lines = source.slice(0, offset).split(/\r\n?|\n/);
    return `${file}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}`;
  };
  const errors: ParseError[] = [];
  const root = parseTree(source, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [syntax] = errors;
  if (syntax) {
    if (source.startsWith("```", syntax.offset))
      throw new Error(`${position(syntax.offset)}: Remove the \`\`\` lines around the config.`);
    const advice =
      SYNTAX[printParseErrorCode(syntax.error)] ??
      "This is not valid JSON. Check the quotes, commas and brackets.";
    throw new Error(`${position(syntax.offset)}: ${advice}`);
  }
  if (!root)
    throw new Error(`${file} is empty. Delete it and run \`turnkeeper init\` to write one.`);
  const repeated = repeatedKey(root);
  if (repeated)
    throw new Error(
      `${position(repeated.offset)}: The key "${repeated.value}" is given twice. Keep one.`,
    );

  function nearestNode(path: Path): Node | undefined {
    const node = findNodeAtLocation(
      root as Node,
      path.map((key) => (typeof key === "number" ? key : String(key))),
    );
    return node ?? (path.length > 0 ? nearestNode(path.slice(0, -1)) : undefined);
  }
  const describe = ({ path, message }: ConfigFault): string => {
    const node = nearestNode(path);
    const offset = (node?.parent?.type === "property" ? node.parent : node)?.offset ?? 0;
    return `${position(offset)}: ${path.length > 0 ? `${formatPath(path)}: ` : ""}${message}`;
  };
  return {
    value: getNodeValue(root),
    error: (faults) => new Error(faults.map(describe).join("\n")),
  };
}
