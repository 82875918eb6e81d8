// Takes a turn's changes out of the files as they are now. Each file is replaced in one step, and one
// that is as it should be is skipped, so an undo that was killed can simply be run again.

import { constants } from "node:fs";
import {
  chmod,
  copyFile,
  mkdir,
  readdir,
  readFile,
  rename,
  rm,
  rmdir,
  symlink,
} from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { RECURSIVELY } from "@turnkeeper/runner-kit";
import {
  type Change,
  differences,
  indexOf,
  leftOutOf,
  parentsOf,
  type Version,
} from "./changes.js";
import { bytesOf, GitError, onDisk } from "./git.js";
import { type Snapshot, type Store, statsOf, takeSnapshot } from "./snapshots.js";

/** What one path is to become. No version means that the file is deleted. */
interface Restoration {
  path: string;
  version: Version | undefined;
}

const LINK = "120000";
const EXECUTABLE = "100755";
const PARTIAL_NAME = ".turnkeeper-undo";

const isSame = (a: Version | undefined, b: Version | undefined): boolean =>
  a?.id === b?.id && a?.mode === b?.mode;

/** Writes these contents into a folder of the store, as files named 0, 1, 2 and so on, for `use`. */
async function withContents<T>(
  store: Store,
  versions: readonly Version[],
  use: (fileOf: (at: number) => string) => Promise<T>,
): Promise<T> {
  const folder = join(store.dir, "contents");
  const files = versions.map(({ id }, at) => [String(at), { id, mode: "100644" }] as const);
  try {
    const git = await indexOf(store, files);
    await git(["checkout-index", "--all", "--force", `--prefix=${folder}/`]);
    return await use((at) => join(folder, String(at)));
  } finally {
    await rm(folder, RECURSIVELY);
  }
}

/** Takes the change out of a file that has been edited since. Gives nothing if the two overlap. */
async function merge(store: Store, change: Change, now?: Version): Promise<Version | undefined> {
  const { before, after } = change;
  if (!before || !after || !now || [before, after, now].some(({ mode }) => mode === LINK)) return;
  const mode = now.mode === after.mode ? before.mode : now.mode;
  if (before.id === after.id) return { mode, id: now.id };
  if (now.id === after.id || now.id === before.id) return { mode, id: before.id };
  return withContents(store, [now, after, before], async (fileOf) => {
    try {
      await store.git(["merge-file", "--quiet", ...[0, 1, 2].map(fileOf)]);
    } catch (error) {
      // The exit code is the number of conflicts, or 255 for a binary file.
      if (error instanceof GitError && typeof error.code === "number") return undefined;
      throw error;
    }
    const id = await store.git(["hash-object", "-w", "--no-filters", fileOf(0)]);
    return { mode, id: id.trim() };
  });
}

/** Whether nothing is left of the folder once these paths are deleted. */
async function empties(top: string, folder: string, deleted: Set<string>): Promise<boolean> {
  for (const name of await readdir(onDisk(top, folder), "latin1")) {
    const path = `${folder}/${name}`;
    const isFolder = statsOf(onDisk(top, path))?.isDirectory();
    if (!(isFolder ? await empties(top, path, deleted) : deleted.has(path))) return false;
  }
  return true;
}

/** A link in place of a folder is in the way too: writing through it would leave the workspace. */
async function isObstructed({ top }: Store, path: string, deleted: Set<string>): Promise<boolean> {
  const notFolder = parentsOf(path).find((it) => statsOf(onDisk(top, it))?.isDirectory() === false);
  if (notFolder !== undefined) return !deleted.has(notFolder);
  return !!statsOf(onDisk(top, path))?.isDirectory() && !(await empties(top, path, deleted));
}

export async function planUndo(
  store: Store,
  changes: readonly Change[],
  after: Snapshot,
): Promise<{ restorations: Restoration[]; conflicts: string[] }> {
  const present = await takeSnapshot(store);
  const later = await differences(store, { before: after, after: present });
  const edited = new Map(later.map((it) => [it.path, it.after]));
  const isLeftOut = leftOutOf(present);
  const restorations: Restoration[] = [];
  const conflicts: string[] = [];
  for (const change of changes) {
    const { path } = change;
    const now = edited.has(path) ? edited.get(path) : change.after;
    // What the file holds now is unknown, so it may be somebody's work.
    if (isLeftOut(path) && statsOf(onDisk(store.top, path))) conflicts.push(path);
    else if (isSame(now, change.after)) restorations.push({ path, version: change.before });
    else if (!isSame(now, change.before)) {
      const version = await merge(store, change, now);
      if (!version) conflicts.push(path);
      else if (!isSame(version, now)) restorations.push({ path, version });
    }
  }
  const deleted = new Set(restorations.flatMap(({ path, version }) => (version ? [] : path)));
  for (const { path, version } of restorations)
    if (version && (await isObstructed(store, path, deleted))) conflicts.push(path);
  return { restorations, conflicts };
}

async function deleteFile({ top, prefix }: Store, path: string): Promise<void> {
  await rm(onDisk(top, path), { force: true });
  const folders = parentsOf(path).filter((it) => it.length >= bytesOf(prefix).length);
  // Only an empty folder can be removed this way.
  for (const folder of folders.reverse()) await rmdir(onDisk(top, folder)).catch(() => {});
}

async function writeVersion(
  top: string,
  path: string,
  mode: string,
  content: string,
): Promise<void> {
  const [file, partial] = [onDisk(top, path), onDisk(top, join(dirname(path), PARTIAL_NAME))];
  await mkdir(onDisk(top, dirname(path)), { recursive: true });
  await rm(partial, { force: true });
  const old = statsOf(file);
  if (mode === LINK) await symlink(await readFile(content), partial);
  else {
    // Git knows only whether a file is executable, so a private file keeps its other permissions.
    const access = (old?.isFile() ? old.mode : (statsOf(content)?.mode ?? 0o600)) & 0o666;
    await chmod(content, mode === EXECUTABLE ? access | ((access & 0o444) >> 2) : access);
    await copyFile(content, partial, constants.COPYFILE_EXCL);
  }
  // The plan has made sure that only empty folders are left in it.
  if (old?.isDirectory()) await rm(file, RECURSIVELY);
  await rename(partial, file);
}

const shellWord = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * A snapshot cannot tell the turn's edits from those that a person made meanwhile, so both stay
 * readable. The path starts from `dataDir`, because the chat must not learn the machine's folders.
 */
export const recoveryCommand = (
  { dir, prefix }: Store,
  { commit }: Snapshot,
  dataDir: string,
): string =>
  `git --git-dir ${shellWord(relative(dataDir, dir))} show ${shellWord(`${commit.slice(0, 12)}:${prefix}`)}FILE`;

export async function restore(store: Store, restorations: readonly Restoration[]): Promise<void> {
  const written = restorations.flatMap(({ path, version }) =>
    version ? { path, ...version } : [],
  );
  await withContents(store, written, async (fileOf) => {
    for (const { path, version } of restorations) if (!version) await deleteFile(store, path);
    for (const [at, { path, mode }] of written.entries())
      await writeVersion(store.top, path, mode, fileOf(at));
  });
}
