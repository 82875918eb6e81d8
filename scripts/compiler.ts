import { isBuiltin } from "node:module";
import { join } from "node:path";
import ts from "typescript";
import base from "../tsconfig.base.json" with { type: "json" };
import { ROOT } from "./workspace.js";

export const COMPILER_OPTIONS: ts.CompilerOptions = {
  ...ts.convertCompilerOptionsFromJson(base.compilerOptions, ROOT).options,
  typeRoots: [join(ROOT, "node_modules/@types")],
  noEmit: true,
};

/** The names of the packages that a module imports. */
export function importedPackages(source: string): string[] {
  return ts
    .preProcessFile(source, true, true)
    .importedFiles.map(({ fileName }) => fileName)
    .filter((specifier) => !/^(\.|node:)/.test(specifier) && !isBuiltin(specifier))
    .map((specifier) => specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/"));
}
