// Reads the user's repository. Nothing here changes its index, branches or stash.

import { existsSync, lstatSync, statSync } from "node:fs";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { RECURSIVELY } from "@turnkeeper/runner-kit";
import { answeredNo, bytesOf, fieldsOf, type Git, gitIn, initOwnFolder, readable } from "./git.js";

export interface RepositoryLayout {
  /** The top folder of the checkout. */
  top: string;
  /** The folder with this checkout's index, and the one that all worktrees share. */
  gitDir: string;
  commonDir: string;
  objectFormat: string;
}

export interface Repository extends RepositoryLayout {
  /** Git in this repository, only for commands that do not read or write the project's files. */
  git: Git;
}

/** Git is not asked, because the repository's config could name any folder as its top. */
export function findTop(folder: string): string | undefined {
  const entry = statSync(join(folder, ".git"), { throwIfNoEntry: false });
  if (entry?.isFile() || existsSync(join(folder, ".git/HEAD"))) return folder;
  return folder === dirname(folder) ? undefined : findTop(dirname(folder));
}

/** What git puts before the paths of a workspace that is a subfolder, such as `web/`. */
export const prefixOf = (top: string, workspace: string): string =>
  top === workspace ? "" : `${relative(top, workspace)}/`;

export async function openRepository(plain: Git, top: string): Promise<Repository> {
  const git = gitIn(plain, top, { GIT_DIR: join(top, ".git") });
  const wanted = ["--git-dir", "--git-common-dir", "--show-object-format"];
  const answer = await git(["rev-parse", "--path-format=absolute", ...wanted]);
  const [gitDir = "", commonDir = "", objectFormat = ""] = readable(answer).split("\n");
  return { top, gitDir, commonDir, objectFormat, git };
}

/** Resolves to nothing if there is no such commit, as in a repository that has none yet. */
export const commitOf = ({ git }: Repository, name: string): Promise<string | undefined> =>
  git(["rev-parse", "--quiet", "--verify", `${name}^{commit}`]).then((id) => id.trim(), answeredNo);

export async function branchOf(repository: Repository): Promise<string> {
  const name = await repository.git(["symbolic-ref", "-q", "--short", "HEAD"]).catch(answeredNo);
  if (name) return readable(name).trim();
  return `detached at ${(await commitOf(repository, "HEAD"))?.slice(0, 7)}`;
}

/** Gives one of our own git folders the repository's private list of ignored names. */
export async function copyExcludes({ commonDir }: RepositoryLayout, dir: string): Promise<void> {
  const list = join(commonDir, "info/exclude");
  const isFile = statSync(list, { throwIfNoEntry: false })?.isFile();
  await writeFile(join(dir, "info/exclude"), isFile ? await readFile(list) : "");
}

/**
 * Calls `use` with a `Git` that has the repository's index, objects and settings, but none of its
 * filters.
 */
export async function withoutFilters<T>(
  plain: Git,
  repository: Repository,
  use: (git: Git) => Promise<T>,
): Promise<T> {
  const { top, gitDir, commonDir, objectFormat } = repository;
  const dir = await mkdtemp(join(tmpdir(), "turnkeeper-git-"));
  try {
    await initOwnFolder(plain, dir, objectFormat);
    await copyExcludes(repository, dir);
    const head = await commitOf(repository, "HEAD");
    if (head) await writeFile(join(dir, "HEAD"), `${head}\n`);
    const git = gitIn(plain, top, {
      GIT_DIR: dir,
      GIT_WORK_TREE: top,
      GIT_INDEX_FILE: join(gitDir, "index"),
      GIT_OBJECT_DIRECTORY: join(commonDir, "objects"),
      GIT_OPTIONAL_LOCKS: "0",
      GIT_CONFIG_COUNT: "1",
      GIT_CONFIG_KEY_0: "include.path",
      GIT_CONFIG_VALUE_0: join(commonDir, "config"),
    });
    return await use(git);
  } finally {
    await rm(dir, RECURSIVELY);
  }
}

/** Looking into a submodule would start a git that obeys the submodule's config. */
export const STATUS: readonly string[] = [
  ...["status", "--porcelain", "-z", "--no-renames"],
  ...["--untracked-files=all", "--ignore-submodules=all"],
];

/** While a command runs, the sandbox keeps empty read-only files in the project, such as `.bashrc`. */
export const isPlaceholder = ({ size, mode }: { size: number; mode: number }): boolean =>
  size === 0 && (mode & 0o222) === 0;

/** The workspace's uncommitted changes, each with the two letters of `git status --short`. */
export async function uncommitted(
  plain: Git,
  repository: Repository,
  workspace: string,
): Promise<{ letters: string; path: string }[]> {
  const prefix = prefixOf(repository.top, workspace);
  const output = await withoutFilters(plain, repository, (git) =>
    git([...STATUS, "--", prefix || "."]),
  );
  return fieldsOf(output)
    .map((line) => ({
      letters: line.slice(0, 2),
      path: readable(line.slice(3 + bytesOf(prefix).length)),
    }))
    .filter(({ letters, path }) => {
      const stats = letters === "??" && lstatSync(join(workspace, path), { throwIfNoEntry: false });
      return !stats || !isPlaceholder(stats);
    });
}
