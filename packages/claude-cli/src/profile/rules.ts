// The permission rules that forbid a call, or make it ask. In a rule such as `Read(./.env)` the
// path is a gitignore pattern, which starts from the root (`//`), the home folder (`~/`), the
// project (`/`) or the working folder.

import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { decodeText } from "@turnkeeper/decoding";
import { isWithin } from "@turnkeeper/runner-kit";
import ignore from "ignore";
import * as z from "zod";
import type { Worktree } from "../workspace/layout.js";

const restrictionsSchema = z.object({
  deny: z.array(z.string()).default([]),
  ask: z.array(z.string()).default([]),
});
export type Restrictions = z.infer<typeof restrictionsSchema>;

const projectSettingsSchema = z.object({ permissions: restrictionsSchema.prefault({}) });
const PROJECT_SETTINGS = [".claude/settings.json", ".claude/settings.local.json"];
const PATH_RULE = /^(Read|Edit)\((.+)\)$/s;

/**
 * The CLI runs read-only commands unasked, and checks only the paths that they spell out. These
 * rules match the commands that could print a denied file without naming it: a search through a
 * folder, and anything with a shell wildcard.
 */
export const INDIRECT_READS: readonly string[] = [
  ...["grep", "egrep", "fgrep", "rg", "diff", "git grep", "git * grep", "git *--no-index"].map(
    (command) => `Bash(${command} *)`,
  ),
  ...["Bash(*\\**)", "Bash(*?*)", "Bash(*[*)"],
];

/** These rules can only restrict the model, so they are read from an untrusted project too. */
export function readProjectRestrictions(workspace: string): Restrictions[] {
  return PROJECT_SETTINGS.map((name) => {
    const path = join(workspace, name);
    try {
      // While a sandboxed command runs, an empty file stands in for a missing one.
      const json = decodeText(readFileSync(path))?.trim();
      return projectSettingsSchema.parse(json === "" ? {} : JSON.parse(json ?? "")).permissions;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "ENOENT" || code === "ENOTDIR") return { deny: [], ask: [] };
      // The parser's message is left out, because it quotes the file.
      throw new Error(
        `The deny rules in ${path} cannot be read${code ? ` (${code})` : ""}. Make it valid JSON, without comments, in which permissions.deny and permissions.ask are lists of strings.`,
      );
    }
  });
}

/**
 * The rules that it takes for `rule` to hold in the CLI's file tools and in its sandbox alike, from
 * a settings file outside the project.
 */
export function expandRule(rule: string, workspace: string | undefined, home: string): string[] {
  const [, tool, given] = PATH_RULE.exec(rule) ?? [];
  if (!given) return [rule];
  // The sandbox expands no wildcard in an absolute path that has brackets.
  const project = workspace && !/[[\]]/.test(workspace) ? `/${workspace}/` : "./";
  const pattern = given
    .replace(/^\/(?!\/)/, () => project)
    .replace(/^~\//, () => `/${home}/`)
    .replace(`/${workspace}/`, () => project);
  // The file tools match a bare name in every folder, but the sandbox only at the top.
  const patterns = /\/./.test(pattern) ? [pattern] : [pattern, `**/${pattern}`];
  return patterns.flatMap((path) => bracketSpellings(`${tool}(${path})`));
}

/** A rule that names a file of the main checkout by its full path holds for the worktree's copy too. */
export function alsoInWorktree(rule: string, { main, top }: Worktree, home: string): string[] {
  const absolute = rule.replace("(~/", () => `(/${home}/`);
  const moved = absolute.replace(`(/${main}/`, () => `(/${top}/`);
  return moved === absolute ? [rule] : [rule, moved];
}

/** The sandbox takes a bracket in a path literally, but the file tools do so only if it is escaped. */
export function bracketSpellings(rule: string): string[] {
  const literal = rule.replace(/\\([[\]])/g, "$1");
  return [...new Set([literal, literal.replace(/[[\]]/g, "\\$&")])];
}

/** Whether any of these expanded rules is a `Read` rule that covers the absolute `path`. */
export function coversRead(rules: readonly string[], cwd: string, path: string): boolean {
  return rules.some((rule) => {
    const [, tool, pattern] = PATH_RULE.exec(rule) ?? [];
    if (tool !== "Read" || !pattern) return rule === "Read";
    const root = pattern.startsWith("//") ? "/" : cwd;
    if (path === root || !isWithin(path, root)) return false;
    // As in the CLI, `./secrets/**` becomes `secrets`, which matches in every folder.
    const line = pattern.replace(/^\.?\//, "").replace(/(?<=.)\/\*\*$/, "");
    return ignore().add(line).ignores(relative(root, path));
  });
}
