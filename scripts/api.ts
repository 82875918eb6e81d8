import ts from "typescript";
import type { z } from "zod";
import { COMPILER_OPTIONS } from "./compiler.js";
import type { Entry } from "./workspace.js";

const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });

/** By code unit, since the locale differs between machines. */
const sortedBy = <T>(items: readonly T[], key: (item: T) => string): T[] =>
  items.toSorted((a, b) => Number(key(a) > key(b)) - Number(key(a) < key(b)));

/** The compiler orders inferred members and literals as it met them, which any edit can change. */
function inOrder(original: ts.Node): ts.Node {
  const node = ts.visitEachChild(original, inOrder, undefined);
  if (ts.isTypeLiteralNode(node)) {
    const members = sortedBy(node.members, ({ name }) => name?.getText() ?? "");
    return ts.factory.updateTypeLiteralNode(node, ts.factory.createNodeArray(members));
  }
  if (!ts.isUnionTypeNode(node)) return node;
  const types = sortedBy(node.types, (type) => (ts.isLiteralTypeNode(type) ? type.getText() : "~"));
  return ts.factory.updateUnionTypeNode(node, ts.factory.createNodeArray(types));
}

function print(declaration: ts.Declaration): string {
  const file = declaration.getSourceFile();
  const text = printer.printNode(ts.EmitHint.Unspecified, inOrder(declaration), file);
  if (ts.isVariableDeclaration(declaration)) return `const ${text};`;
  return text.replace(/^(export )?(declare )?/, "");
}

/** A named declaration at the top level of one of our own built files. */
function isOurs(declaration: ts.Declaration): boolean {
  const statement = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
  const file = declaration.getSourceFile();
  return statement.parent === file && !file.fileName.includes("/node_modules/");
}

/**
 * Each entry's exports as text, by specifier: sorted, without comments, and followed by the
 * unexported types that they mention, since a change in one of those breaks users too.
 */
export function describeEntries(entries: readonly Entry[]): Map<string, string> {
  const files = entries.map(({ declarations }) => declarations);
  const program = ts.createProgram(files, COMPILER_OPTIONS);
  const checker = program.getTypeChecker();
  const resolve = (symbol: ts.Symbol): ts.Symbol =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

  function exportsOf(path: string): ts.Symbol[] {
    const file = program.getSourceFile(path);
    const module = file && checker.getSymbolAtLocation(file);
    if (!module) throw new Error(`${path} is missing. Run \`pnpm build\`.`);
    return checker.getExportsOfModule(module);
  }
  const exported = new Set(files.flatMap(exportsOf).map(resolve));

  function mentionedBy(symbols: readonly ts.Symbol[]): ts.Symbol[] {
    const found = new Set<ts.Symbol>();
    const visit = (node: ts.Node): void => {
      const named = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node) : undefined;
      const symbol = named && resolve(named);
      if (symbol?.declarations?.some(isOurs) && !exported.has(symbol) && !found.has(symbol)) {
        found.add(symbol);
        symbol.declarations.forEach(visit);
      }
      ts.forEachChild(node, visit);
    };
    for (const symbol of symbols) resolve(symbol).declarations?.forEach(visit);
    return [...found];
  }

  function section(symbols: readonly ts.Symbol[], prefix: string): string[] {
    const described = symbols.map((symbol) => {
      const { name, declarations = [] } = resolve(symbol);
      const alias = name === symbol.name ? "" : `// as ${symbol.name}\n`;
      const text = alias + declarations.map((each) => prefix + print(each)).join("\n");
      return { key: `${symbol.name} ${text}`, text };
    });
    return sortedBy(described, ({ key }) => key).map(({ text }) => text);
  }

  return new Map(
    entries.map(({ specifier, declarations }) => {
      const symbols = exportsOf(declarations);
      const blocks = [...section(symbols, "export "), ...section(mentionedBy(symbols), "")];
      return [specifier, `${blocks.join("\n\n")}\n`];
    }),
  );
}

type Schema = z.core.JSONSchema._JSONSchema;

/** One line for each key and each form that its value may take, with its limits and default. */
export function describeKeys(schema: Schema, path = ""): string[] {
  if (typeof schema === "boolean") return [];
  const { properties, required, items, additionalProperties, anyOf, oneOf, $schema, ...rules } =
    schema;
  if (rules.maximum === Number.MAX_SAFE_INTEGER) delete rules.maximum;
  const own = path && Object.keys(rules).length ? [`${path} ${JSON.stringify(rules)}`] : [];
  const inside = path.replace(/\?$/, "");
  return [
    ...own,
    ...[...(anyOf ?? []), ...(oneOf ?? [])].flatMap((form) => describeKeys(form, path)),
    ...[items ?? []].flat().flatMap((item) => describeKeys(item, `${inside}[]`)),
    ...describeKeys(additionalProperties ?? false, `${inside}.*`),
    ...sortedBy(Object.entries(properties ?? {}), ([key]) => key).flatMap(([key, value]) =>
      describeKeys(value, `${inside && `${inside}.`}${key}${required?.includes(key) ? "" : "?"}`),
    ),
  ];
}
