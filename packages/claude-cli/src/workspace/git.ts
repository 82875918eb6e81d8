// This git runs outside the sandbox, in folders that the model can write to. So it must never start a
// program that a repository names: a hook, a file monitor, a filter or a remote's helper.

import { execFile } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { PRIVATE_FOLDER } from "@turnkeeper/runner-kit";

/**
 * Runs one git command. Input and output have one character for each byte, because a file's name need
 * not be valid UTF-8. `readable` makes text of such a string, and `onDisk` a path for Node.js.
 */
export type Git = (args: readonly string[], options?: GitOptions) => Promise<string>;

interface GitOptions {
  input?: string;
  cwd?: string;
  env?: Readonly<Record<string, string>>;
  maxBytes?: number;
}

export const readable = (bytes: string): string => Buffer.from(bytes, "latin1").toString();
export const bytesOf = (text: string): string => Buffer.from(text).toString("latin1");
export const onDisk = (root: string, path: string): Buffer =>
  Buffer.from(join(bytesOf(root), path), "latin1");

/** Reads and writes the lists of git's `-z` option. */
export const fieldsOf = (output: string): string[] => output.split("\0").slice(0, -1);
export const listOf = (fields: readonly string[]): string =>
  fields.map((field) => `${field}\0`).join("");

const NO_PROGRAMS = ["core.hooksPath=/dev/null", "core.fsmonitor=", "log.showSignature=false"];
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

/** Git's own message is left out, because it can quote a file. */
export class GitError extends Error {
  readonly code: unknown;
  constructor(args: readonly string[], code: unknown) {
    const command = args.find((arg) => /^[a-z-]+$/.test(arg) && !arg.startsWith("-"));
    super(code === "ENOENT" ? "git is not on the PATH." : `git ${command} failed (${code}).`);
    this.code = code;
  }
}

/** For `catch`, where git answers "no" by its exit code. Any other failure stays one. */
export function answeredNo(error: unknown): undefined {
  if (error instanceof GitError && error.code === 1) return undefined;
  throw error;
}

/** `variables` gives git the user's own config, and none of the bot's keys. */
export function createGit(
  { PATH, HOME, XDG_CONFIG_HOME }: Readonly<Record<string, string | undefined>>,
  signal?: AbortSignal,
): Git {
  // A partial clone would fetch a missing object, through a program that its config names.
  const own = {
    PATH,
    HOME,
    XDG_CONFIG_HOME,
    GIT_ALLOW_PROTOCOL: "none",
    GIT_LITERAL_PATHSPECS: "1",
  };
  return (args, { input = "", cwd = "/", env, maxBytes = MAX_OUTPUT_BYTES } = {}) =>
    new Promise((resolve, reject) => {
      const { stdin } = execFile(
        "git",
        [...NO_PROGRAMS.flatMap((setting) => ["-c", setting]), ...args],
        { cwd, env: { ...own, ...env }, encoding: "latin1", maxBuffer: maxBytes, signal },
        (error, stdout) => (error ? reject(new GitError(args, error.code)) : resolve(stdout)),
      );
      // A git that fails before it has read its input says so by its exit code.
      stdin?.on("error", () => {}).end(input, "latin1");
    });
}

/** The same git, with these variables, and in this folder unless a command names another. */
export const gitIn =
  (git: Git, cwd: string, env: Readonly<Record<string, string>>): Git =>
  (args, options) =>
    git(args, { cwd, ...options, env: { ...env, ...options?.env } });

/**
 * Makes a git folder that only we write to. Every command that reads or writes a project's files runs
 * with such a folder, because its `attributes` overrule the project's, which could choose a filter.
 */
export async function initOwnFolder(
  git: Git,
  dir: string,
  objectFormat: string,
  attributes: readonly string[] = [],
): Promise<void> {
  await mkdir(dirname(dir), PRIVATE_FOLDER);
  await mkdir(join(dir, "info"), PRIVATE_FOLDER);
  await writeFile(join(dir, "info/attributes"), `* ${["-filter", ...attributes].join(" ")}\n`);
  await git(["init", "--quiet", "--bare", "--template=", `--object-format=${objectFormat}`, dir]);
}
