import ts from "typescript";
import type { z } from "zod";
import { COMPILER_OPTIONS } from "./compiler.js";
import type { Entry } from "./workspace.js";

const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });

function print(declaration: ts.Declaration): string {
  const text = printer.printNode(ts.EmitHint.Unspecified, declaration, declaration.getSourceFile());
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
    // By code unit, since the locale differs between machines.
    return described.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ text }) => text);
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
  const own = path && Object.keys(rules).length ? [`${path} ${JSON.stringify(rules)}`] : [];
  const inside = path.replace(/\?$/, "");
  return [
    ...own,
    ...[...(anyOf ?? []), ...(oneOf ?? [])].flatMap((form) => describeKeys(form, path)),
    ...[items ?? []].flat().flatMap((item) => describeKeys(item, `${inside}[]`)),
    ...describeKeys(additionalProperties ?? false, `${inside}.*`),
    ...Object.entries(properties ?? {})
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([key, value]) =>
        describeKeys(value, `${inside && `${inside}.`}${key}${required?.includes(key) ? "" : "?"}`),
      ),
  ];
}
