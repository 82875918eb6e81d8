import ts from "typescript";
import type { z } from "zod";
import { COMPILER_OPTIONS } from "./compiler.js";
import type { Entry } from "./workspace.js";

/**
 * Types whose inside is not public. Stores keep journal entries without knowing their types, and
 * the stored fixtures guard the journal's format, so a new feature must not change a snapshot.
 */
const OPAQUE: ReadonlySet<string> = new Set(["KnownEntry"]);

/** The bundler numbers types that share a name, as in `Entry$1`, and any new file can renumber them. */
const withoutSuffixes = (text: string): string => text.replace(/(?<=\w)\$\w{1,2}\b/g, "");

/** Sorts by code unit, since the locale differs between machines. */
const sortedBy = <T>(items: readonly T[], key: (item: T) => string): T[] =>
  items.toSorted((a, b) => Number(key(a) > key(b)) - Number(key(a) < key(b)));

const isDeclaredIn = (symbol: ts.Symbol, folder: string): boolean =>
  symbol.declarations?.some((each) => each.getSourceFile().fileName.includes(folder)) ?? false;

const isFromLibrary = (symbol: ts.Symbol): boolean => isDeclaredIn(symbol, "/node_modules/");

const resolveAlias = (checker: ts.TypeChecker, symbol: ts.Symbol): ts.Symbol =>
  symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

/** Returns a function that writes a type as plain TypeScript, using only names that users have. */
function createTypeWriter(
  checker: ts.TypeChecker,
  exported: ReadonlySet<ts.Symbol>,
): (type: ts.Type) => string {
  /** The types that are being written, outermost first. A recursive type would never end. */
  const enclosing: ts.Type[] = [];

  const withArguments = (name: string, types: readonly ts.Type[] = []): string =>
    types.length > 0 ? `${name}<${types.map(write).join(", ")}>` : name;

  const typeOfProperty = (type: ts.Type, name: string): ts.Type | undefined => {
    const property = type.getProperty(name);
    return property && checker.getTypeOfSymbol(property);
  };

  /** The compiler orders a union's members as it met them, which any edit can change. */
  function writeUnion(types: readonly ts.Type[]): string {
    const members = new Set(types.map(write));
    if (members.has("true") && members.delete("false")) members.add("boolean").delete("true");
    return sortedBy([...members], (text) => (text === "undefined" ? "~" : text)).join(" | ");
  }

  function writeSignature(signature: ts.Signature): string {
    const parameters = signature.parameters.map((parameter) => {
      const node = parameter.valueDeclaration;
      const declared = node && ts.isParameter(node) ? node : undefined;
      const name = `${declared?.dotDotDotToken ? "..." : ""}${parameter.name}`;
      const type = write(checker.getTypeOfSymbol(parameter));
      return `${name}${declared?.questionToken ? "?" : ""}: ${type}`;
    });
    return `((${parameters.join(", ")}) => ${write(signature.getReturnType())})`;
  }

  function writeMembers(type: ts.Type): string {
    const calls = type.getCallSignatures().map(writeSignature);
    const indexes = checker
      .getIndexInfosOfType(type)
      .map((index) => `[key: ${write(index.keyType)}]: ${write(index.type)}`);
    const properties = sortedBy(type.getProperties(), ({ name }) => name).map((property) => {
      const mark = property.flags & ts.SymbolFlags.Optional ? "?" : "";
      return `${property.name}${mark}: ${write(checker.getTypeOfSymbol(property))}`;
    });
    const members = [...calls, ...indexes, ...properties];
    if (calls.length === 1 && members.length === 1) return calls.join("");
    return ["{", ...members.map((member) => `${member};`), "}"].join("\n");
  }

  function writeStructure(type: ts.Type): string {
    if (type.isUnion()) return writeUnion(type.types);
    if (type.isIntersection()) return type.types.map(write).join(" & ");
    if (!(type.flags & ts.TypeFlags.Object)) return checker.typeToString(type);
    // Users depend on what a schema accepts, and not on how zod represents that.
    const zodInternals = typeOfProperty(type, "_zod");
    const input = zodInternals && typeOfProperty(zodInternals, "input");
    if (input) return withArguments("SchemaAccepting", [input]);
    const typeArguments = checker.getTypeArguments(type as ts.TypeReference);
    if (checker.isTupleType(type)) return `[${typeArguments.map(write).join(", ")}]`;
    const symbol = type.getSymbol();
    const isNamed = symbol && symbol.flags & (ts.SymbolFlags.Interface | ts.SymbolFlags.Class);
    return isNamed && (exported.has(symbol) || isFromLibrary(symbol))
      ? withArguments(symbol.name, typeArguments)
      : writeMembers(type);
  }

  function write(type: ts.Type): string {
    const alias = type.aliasSymbol;
    if (alias && exported.has(alias)) return withArguments(alias.name, type.aliasTypeArguments);
    if (enclosing.includes(type)) return "Recursive";
    enclosing.push(type);
    const text = writeStructure(type);
    enclosing.pop();
    return text;
  }
  return write;
}

/** Indents each line by the brackets that are open before it. */
function reindent(text: string): string {
  let depth = 0;
  const lines = text.split("\n").map((indented) => {
    const line = indented.trim();
    if (/^[}\]]/.test(line)) depth--;
    const indent = "    ".repeat(depth);
    if (/[{[]$/.test(line)) depth++;
    return indent + line;
  });
  return lines.join("\n");
}

/**
 * Returns a function that prints a declaration without its comments. Where the declaration names a
 * type that users cannot import, or one that zod infers, that type's plain shape stands instead.
 */
function createDeclarationPrinter(
  checker: ts.TypeChecker,
  exported: ReadonlySet<ts.Symbol>,
): (declaration: ts.Declaration) => string {
  const writeType = createTypeWriter(checker, exported);

  function nameUsedBy(node: ts.Node): ts.Node | undefined {
    if (ts.isTypeReferenceNode(node)) return node.typeName;
    if (ts.isTypeQueryNode(node)) return node.exprName;
    if (ts.isImportTypeNode(node)) return node.qualifier;
    return ts.isExpressionWithTypeArguments(node) ? node.expression : undefined;
  }

  function needsShape(node: ts.Node): boolean {
    const name = nameUsedBy(node);
    const found = name && checker.getSymbolAtLocation(name);
    const symbol = found && resolveAlias(checker, found);
    if (!symbol || symbol.flags & ts.SymbolFlags.TypeParameter) return false;
    // `ZodType` is how a signature asks for one of the user's own schemas.
    if (isDeclaredIn(symbol, "/node_modules/zod/")) return symbol.name !== "ZodType";
    return !exported.has(symbol) && !isFromLibrary(symbol);
  }

  function rewrite(original: ts.Node): ts.Node {
    if (needsShape(original)) {
      const shape = ts.factory.createIdentifier(writeType(checker.getTypeAtLocation(original)));
      return ts.isExpressionWithTypeArguments(original)
        ? ts.factory.createExpressionWithTypeArguments(shape, undefined)
        : ts.factory.createTypeReferenceNode(shape);
    }
    return ts.visitEachChild(original, rewrite, undefined);
  }

  const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });
  return (declaration) => {
    const file = declaration.getSourceFile();
    const text = reindent(printer.printNode(ts.EmitHint.Unspecified, rewrite(declaration), file));
    if (ts.isVariableDeclaration(declaration)) return `const ${text};`;
    return text.replace(/^(export )?(declare )?/, "");
  };
}

/** The exports of each entry point as sorted text, by the entry point's specifier. */
export function describeEntries(entries: readonly Entry[]): Map<string, string> {
  const files = entries.map(({ declarations }) => declarations);
  const program = ts.createProgram(files, COMPILER_OPTIONS);
  const checker = program.getTypeChecker();

  function exportsOf(path: string): ts.Symbol[] {
    const file = program.getSourceFile(path);
    const module = file && checker.getSymbolAtLocation(file);
    if (!module) throw new Error(`${path} is missing. Run \`pnpm build\`.`);
    return sortedBy(checker.getExportsOfModule(module), ({ name }) => name);
  }
  const exported = new Set(files.flatMap(exportsOf).map((each) => resolveAlias(checker, each)));
  const print = createDeclarationPrinter(checker, exported);
  /** What several entry points export is printed in the first, and only named in the others. */
  const printedIn = new Map<ts.Symbol, string>();

  function describeExport(symbol: ts.Symbol, specifier: string): string {
    const target = resolveAlias(checker, symbol);
    const renamed = withoutSuffixes(target.name) === symbol.name ? "" : `// as ${symbol.name}\n`;
    const first = printedIn.get(target);
    if (first) return `${renamed}export { ${target.name} } from "${first}";`;
    printedIn.set(target, specifier);
    if (OPAQUE.has(symbol.name)) return `export type ${symbol.name} = Opaque;`;
    return renamed + (target.declarations ?? []).map((each) => `export ${print(each)}`).join("\n");
  }

  return new Map(
    entries.map(({ specifier, declarations }) => {
      const blocks = exportsOf(declarations).map((symbol) => describeExport(symbol, specifier));
      return [specifier, `${withoutSuffixes(blocks.join("\n\n"))}\n`];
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
