import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import ts from "typescript";

const SHARED = ["core", "decoding", "markdown", "waiting"];
/** Our adapters use only core's public API, which proves that an outsider's can do as much. */
const ADAPTERS = [
  "acp",
  "channel-kit",
  "claude-cli",
  "discord",
  "markdown",
  "postgres",
  "runner-kit",
  "scheduler",
  "slack",
  "sqlite",
  "telegram",
];
/** The workspace packages that each one's source may import, besides the shared ones. */
const ALSO_IMPORTS: Readonly<Record<string, readonly string[]>> = {
  acp: ["runner-kit"],
  "auto-reply": ["runner-kit"],
  "claude-cli": ["runner-kit"],
  discord: ["channel-kit"],
  openclaw: ["session-memory"],
  postgres: ["scheduler"],
  slack: ["channel-kit"],
  sqlite: ["scheduler"],
  telegram: ["channel-kit"],
  testkit: ["channel-kit"],
};

/** The libraries that core may import. Core passes `croner` the time, and uses none of its timers. */
const PURE_LIBRARIES = ["zod", "croner", "cronstrue", "fastest-levenshtein", "diff", "porter2"];

/** Globals that reach the world, the clock or chance. */
const IMPURE = new Set(
  `process Buffer require globalThis global window self document fetch XMLHttpRequest WebSocket console crypto
   performance setTimeout setInterval setImmediate queueMicrotask localStorage navigator eval Temporal`.split(
    /\s+/,
  ),
);

function impurity(node: ts.Node): string | undefined {
  if (!ts.isIdentifier(node)) return undefined;
  const { parent, text } = node;
  const member =
    ts.isPropertyAccessExpression(parent) && parent.expression === node
      ? parent.name.text
      : undefined;
  if (member === undefined && "name" in parent && parent.name === node) return undefined;
  if (IMPURE.has(text)) return text;
  if (text === "Math" && member === "random") return "Math.random";
  if (text !== "Date") return undefined;
  const readsClock =
    member === "now" ||
    ts.isCallExpression(parent) ||
    (ts.isNewExpression(parent) && !parent.arguments?.length);
  return readsClock ? "the clock" : undefined;
}

function impurities(file: string, source: string): string[] {
  const found: string[] = [];
  const visit = (node: ts.Node): void => {
    const what = impurity(node);
    if (what) found.push(`uses ${what}`);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, source, ts.ScriptTarget.Latest, true));
  return found;
}

function mayImport(name: string, file: string, specifier: string): boolean {
  if (specifier.startsWith("."))
    return !relative(resolve("packages", name), resolve(dirname(file), specifier)).startsWith("..");
  if (name === "core") return PURE_LIBRARIES.includes(specifier);
  const [scope, other = ""] = specifier.split("/");
  if (ADAPTERS.includes(name) && scope === "@turnkeeper" && other === "core")
    return specifier === "@turnkeeper/core/adapter";
  return (
    scope !== "@turnkeeper" || SHARED.includes(other) || (ALSO_IMPORTS[name] ?? []).includes(other)
  );
}

/** How a source file, given as `packages/NAME/…`, crosses its package's boundary. */
export function violations(file: string, source: string): string[] {
  const name = file.split(/[/\\]/)[1] ?? "";
  const imports = ts
    .preProcessFile(source, true, true)
    .importedFiles.filter(({ fileName }) => !mayImport(name, file, fileName))
    .map(({ fileName }) => `imports ${fileName}`);
  return [...imports, ...(name === "core" ? impurities(file, source) : [])].map(
    (what) => `${file} ${what}`,
  );
}

/** Every package's source files, without tests, by their paths from the repository's root. */
export function packageSources(): Map<string, string> {
  const files = readdirSync("packages").flatMap((name) => {
    const source = join("packages", name, "src");
    return readdirSync(source, { recursive: true, encoding: "utf8" }).map((file) =>
      join(source, file),
    );
  });
  return new Map(
    files
      .filter((file) => /(?<!\.test)\.ts$/.test(file))
      .map((file) => [file, readFileSync(file, "utf8")]),
  );
}

const CORE = join("packages", "core", "src");

const moduleName = (file: string): string =>
  relative(CORE, file)
    .replace(/\.[jt]s$/, "")
    .replaceAll("\\", "/");

/** The modules of core that each one imports, types included, named like `engine/turn/next`. */
export function coreImports(sources: ReadonlyMap<string, string>): Map<string, string[]> {
  const imports = (file: string, source: string): string[] =>
    ts.createSourceFile(file, source, ts.ScriptTarget.Latest).statements.flatMap((node) => {
      if (!ts.isImportDeclaration(node) && !ts.isExportDeclaration(node)) return [];
      const from = node.moduleSpecifier;
      if (!from || !ts.isStringLiteral(from)) return [];
      return from.text.startsWith(".") ? [moduleName(join(dirname(file), from.text))] : [];
    });
  return new Map(
    [...sources]
      .filter(([file]) => file.startsWith(CORE))
      .map(([file, source]) => [moduleName(file), imports(file, source)]),
  );
}

/** The circles that a depth-first walk meets, each written `a > b > a`. */
export function circles(graph: ReadonlyMap<string, readonly string[]>): string[] {
  const visited = new Set<string>();
  function walk(name: string, path: readonly string[]): string[] {
    if (path.includes(name)) return [[...path.slice(path.indexOf(name)), name].join(" > ")];
    if (visited.has(name)) return [];
    visited.add(name);
    return (graph.get(name) ?? []).flatMap((next) => walk(next, [...path, name]));
  }
  return [...graph.keys()].flatMap((name) => walk(name, []));
}
