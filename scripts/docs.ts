import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { marked, type Token } from "marked";
import ts from "typescript";
import { COMPILER_OPTIONS } from "./compiler.js";
import { PACKAGES, PUBLIC_ENTRIES, ROOT } from "./workspace.js";

export interface Page {
  /** The page's path from the repository's root. */
  path: string;
  text: string;
}

export function readPages(): Page[] {
  const docs = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
  return [
    join(ROOT, "README.md"),
    join(ROOT, "CONTRIBUTING.md"),
    ...PACKAGES.map(({ dir }) => join(dir, "README.md")),
    ...docs.map((name) => join(ROOT, "docs", name)),
  ]
    .filter((file) => existsSync(file))
    .map((file) => ({ path: relative(ROOT, file), text: readFileSync(file, "utf8") }));
}

function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(text), (token) => void tokens.push(token));
  return tokens;
}

interface Example {
  path: string;
  /** The line of the opening fence. */
  line: number;
  code: string;
}

export function examplesOf({ path, text }: Page): Example[] {
  const lines = text.split(/\r?\n/);
  let searched = 0;
  // The lexer gives no positions, so each fenced block is looked up after the one before it.
  return tokensOf(text).flatMap((token) => {
    if (token.type !== "code" || token.codeBlockStyle === "indented") return [];
    const raw = token.raw.trim().split("\n");
    const fence = String(raw[0]).trim();
    const line = 1 + lines.findIndex((each, at) => at >= searched && each.trim().endsWith(fence));
    searched = line + raw.length - 1;
    return /^(ts|typescript)\b/.test(token.lang ?? "") ? [{ path, line, code: token.text }] : [];
  });
}

/** The type errors of each example, as a module of its own that imports the built packages. */
export function exampleFaults(pages: readonly Page[]): string[] {
  const examples = new Map(
    pages.flatMap(examplesOf).map((example, at) => [join(ROOT, `example-${at}.ts`), example]),
  );
  const options: ts.CompilerOptions = {
    ...COMPILER_OPTIONS,
    moduleDetection: ts.ModuleDetectionKind.Force,
    paths: Object.fromEntries(PUBLIC_ENTRIES.map((each) => [each.specifier, [each.declarations]])),
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => examples.get(file)?.code ?? ts.sys.readFile(file);
  const program = ts.createProgram([...examples.keys()], options, host);

  return ts.getPreEmitDiagnostics(program).map(({ file, start = 0, code, messageText }) => {
    const message = `TS${code}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`;
    const example = file && examples.get(file.fileName);
    if (!example) return `${file?.fileName ?? "tsconfig.base.json"} ${message}`;
    const { line } = file.getLineAndCharacterOfPosition(start);
    return `${example.path}:${example.line + 1 + line} ${message}`;
  });
}

/** The anchors that GitHub gives to a page's headings. */
function anchorsOf(text: string): string[] {
  const slugs = tokensOf(text).flatMap((token) =>
    token.type === "heading"
      ? String(token.text)
          .replace(/\]\(.*?\)/g, "")
          .toLowerCase()
          .replace(/[^\p{L}\p{N}_ -]/gu, "")
          .replaceAll(" ", "-")
      : [],
  );
  return slugs.map((slug, at) => {
    const earlier = slugs.slice(0, at).filter((other) => other === slug).length;
    return earlier ? `${slug}-${earlier}` : slug;
  });
}

function targetsOf(token: Token): string[] {
  if (token.type === "link" || token.type === "image") return [token.href];
  return token.type === "html" ? (token.raw.match(/(?<=\b(href|src)=")[^"]+/g) ?? []) : [];
}

/** The page's relative links that lead to no file, or to no heading in it. */
export function linkFaults({ path, text }: Page): string[] {
  const isBroken = (target: string): boolean => {
    const [name = "", anchor] = target.split("#").map(decodeURIComponent);
    const file = resolve(ROOT, dirname(path), name);
    if (relative(ROOT, file).startsWith("..") || !existsSync(file)) return true;
    if (!anchor || (name && !name.endsWith(".md"))) return false;
    return !anchorsOf(name ? readFileSync(file, "utf8") : text).includes(anchor);
  };
  const lineOf = (target: string): number =>
    1 + text.split("\n").findIndex((line) => line.includes(target));
  return tokensOf(text)
    .flatMap(targetsOf)
    .filter((target) => !/^([a-z][a-z\d+.-]*:|\/\/)/i.test(target) && isBroken(target))
    .map((target) => `${path}:${lineOf(target)} links to ${target}, which does not exist`);
}
