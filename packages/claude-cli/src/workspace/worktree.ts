// With `worktrees`, each conversation works in a git worktree of its own, on a branch of its own.

import { existsSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Workplace } from "@turnkeeper/core/adapter";
import { digest, PRIVATE_FOLDER, RECURSIVELY } from "@turnkeeper/runner-kit";
import type { Settings } from "../options.js";
import { buildEnvironment } from "../process/environment.js";
import { findProfile, openProfile } from "../profile/profile.js";
import type { Folders } from "../session/folders.js";
import { createGit, type Git } from "./git.js";
import { type Worktree, worktreeIn } from "./layout.js";
import {
  commitOf,
  findTop,
  openRepository,
  type Repository,
  uncommitted,
  withoutFilters,
} from "./repository.js";

/** These files lie beside the checkout. `PROJECT` names the main checkout, and is written at each use. */
export const PROJECT = "project";
const UNFINISHED = "unfinished";

export const gitFor = ({ env }: Settings, signal?: AbortSignal): Git =>
  createGit(buildEnvironment(process.env, {}, env), signal);

/** The name depends on the data folder too, so two bots on one repository never share a branch. */
export const branchFor = ({ top }: Worktree): string => `turnkeeper/${digest(top, 8)}`;

const folderAround = ({ top }: Worktree): string => dirname(dirname(top));

export const isReady = (worktree: Worktree): boolean =>
  existsSync(worktree.top) && !existsSync(join(folderAround(worktree), UNFINISHED));

async function startingCommit(main: Repository): Promise<string> {
  const commit = await commitOf(main, "HEAD");
  if (commit) return commit;
  throw new Error(`${main.top} has no commit for a worktree to start from. Make a first commit.`);
}

/** Rejects, with the remedy, if the profile asks for worktrees that cannot be made. */
export async function checkWorktrees(
  settings: Settings,
  folders: Folders,
  name: string,
): Promise<void> {
  const { workspace } = openProfile(settings, folders, name);
  const top = workspace && findProfile(settings, name)?.worktrees && findTop(workspace);
  if (top) await startingCommit(await openRepository(gitFor(settings), top));
}

async function create(git: Git, worktree: Worktree): Promise<void> {
  const main = await openRepository(git, worktree.main);
  const branch = branchFor(worktree);
  const from = (await commitOf(main, `refs/heads/${branch}`))
    ? [worktree.top, branch]
    : ["-b", branch, worktree.top, await startingCommit(main)];
  const unfinished = join(folderAround(worktree), UNFINISHED);
  await writeFile(unfinished, "");
  await rm(worktree.top, RECURSIVELY);
  // The lock keeps git from pruning the worktree while the data folder is moved or not mounted.
  // Forcing twice takes over the entry of a locked worktree whose folder is gone.
  await main.git(["worktree", "add", "--force", "--force", "--lock", "--no-checkout", ...from]);
  await withoutFilters(git, await openRepository(git, worktree.top), (unfiltered) =>
    unfiltered(["read-tree", "--reset", "-u", "--no-recurse-submodules", "HEAD"]),
  );
  await rm(unfinished);
}

/** The worktrees that are being made, so that two callers wait for the same one. */
const creating = new Map<string, Promise<void>>();

/** Gives the conversation's working folder, after making its worktree if it needs one. */
export async function prepareWorkspace(
  settings: Settings,
  folders: Folders,
  { conversation, profile }: Workplace,
): Promise<string | undefined> {
  const { workspace, worktree } = openProfile(settings, folders, profile, conversation);
  if (!workspace || !worktree) return workspace;
  const { top, main } = worktree;
  await mkdir(folderAround(worktree), PRIVATE_FOLDER);
  await writeFile(join(folderAround(worktree), PROJECT), main);
  if (!isReady(worktree) && !creating.has(top)) {
    const created = create(gitFor(settings), worktree).finally(() => creating.delete(top));
    creating.set(top, created);
  }
  await creating.get(top);
  // The workspace may be a subfolder that no commit has yet.
  await mkdir(workspace, { recursive: true });
  return workspace;
}

/** Whether removing the worktree and its branch would lose nothing but ignored files. */
async function isMerged(git: Git, main: Repository, worktree: Worktree): Promise<boolean> {
  const own = await openRepository(git, worktree.top);
  // Work inside a submodule is not looked for, so it is taken to be there.
  if (own.commonDir !== main.commonDir || existsSync(join(own.gitDir, "modules"))) return false;
  if ((await uncommitted(git, own, own.top)).length > 0) return false;
  const tips = [await commitOf(own, "HEAD"), await commitOf(main, branchFor(worktree))];
  const commits = tips.filter((tip) => tip !== undefined);
  const unmerged = await main.git(["rev-list", "--max-count=1", ...commits, "--not", "HEAD"]);
  return tips[0] !== undefined && unmerged === "";
}

/** Removes the worktree in this folder with its branch, unless it has work. Says whether it is gone. */
export async function removeIfMerged(git: Git, folder: string): Promise<boolean> {
  const worktree = worktreeIn(folder, await readFile(join(folder, PROJECT), "utf8"));
  if (isReady(worktree)) {
    const main = await openRepository(git, worktree.main);
    if (!(await isMerged(git, main, worktree))) return false;
    // Unforced, git would check for changes by itself, and run the repository's filters for that.
    await main.git(["worktree", "remove", "--force", "--force", worktree.top]);
    await main.git(["update-ref", "--no-deref", "-d", `refs/heads/${branchFor(worktree)}`]);
  }
  await rm(folder, RECURSIVELY);
  return true;
}
