// A conversation's snapshots are commits in a git folder of our own. That folder shares nothing with
// the user's repository, so it has each file's exact bytes, and outlasts even `rm -rf .git`.

import { accessSync, constants, existsSync, lstatSync, type Stats } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { RECURSIVELY, replaceFile } from "@turnkeeper/runner-kit";
import * as z from "zod";
import { fieldsOf, type Git, GitError, gitIn, initOwnFolder, listOf, onDisk } from "./git.js";
import { copyExcludes, isPlaceholder, type RepositoryLayout, STATUS } from "./repository.js";

export interface Store {
  dir: string;
  /** The top of the checkout, and the workspace's place in it. Paths start from `top`. */
  top: string;
  prefix: string;
  git: Git;
  /** Git without the index, for commands that compare snapshots. Reading the index takes time. */
  objects: Git;
}

export const snapshotSchema = z.object({
  commit: z.string(),
  /** The size and time of each file or folder that the commit lacks. A folder's path ends in `/`. */
  leftOut: z.array(z.tuple([z.string(), z.string()])),
});
export type Snapshot = z.infer<typeof snapshotSchema>;

const MAX_FILE_BYTES = 50 * 1024 * 1024;
/** How deep repositories within repositories are followed. */
const MAX_NESTING = 3;
const RAW_BYTES = ["-text", "-ident", "-working-tree-encoding", "!diff"];
/** With a fixed author and date, two snapshots of the same files are the same commit. */
const SIGNATURE = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((role) => [
    [`GIT_${role}_NAME`, "Turnkeeper"],
    [`GIT_${role}_EMAIL`, "turnkeeper@localhost"],
    [`GIT_${role}_DATE`, "2000-01-01T00:00:00Z"],
  ]),
);

export const openStore = (plain: Git, dir: string, top: string, prefix: string): Store => ({
  dir,
  top,
  prefix,
  // Version 4 of the index is the smallest, and so the quickest to write.
  git: gitIn(plain, top, { GIT_DIR: dir, GIT_WORK_TREE: top, GIT_INDEX_VERSION: "4" }),
  objects: gitIn(plain, dir, { GIT_DIR: dir, GIT_INDEX_FILE: join(dir, "no-index") }),
});

/** Nothing if the path is missing, also where a file has taken the place of one of its folders. */
export function statsOf(path: Buffer | string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

const stampOf = (stats: Stats | undefined): string => `${stats?.size} ${stats?.mtimeMs}`;

function canBeStored(path: Buffer, stats: Stats): boolean {
  if (!stats.isFile()) return true;
  try {
    accessSync(path, constants.R_OK);
    return stats.size <= MAX_FILE_BYTES;
  } catch {
    return false;
  }
}

const updateIndex = (
  { git }: Store,
  flags: string[],
  lines: readonly string[],
): Promise<unknown> =>
  lines.length === 0
    ? Promise.resolve()
    : git(["-c", "core.looseCompression=1", "update-index", "-z", ...flags], {
        input: listOf(lines),
      });

const drop = (store: Store, paths: readonly string[]): Promise<unknown> =>
  updateIndex(store, ["--force-remove", "--stdin"], paths);

/**
 * Makes git compare these paths although they are ignored. Git also looks into a nested repository,
 * as into any folder, once the index has a path in it.
 */
async function track(store: Store, paths: readonly string[]): Promise<void> {
  if (paths.length === 0) return;
  const empty = (await store.git(["hash-object", "-w", "--stdin"])).trim();
  await updateIndex(
    store,
    ["--index-info"],
    paths.map((path) => `100644 ${empty}\t${path}`),
  );
}

async function ignoredInIndex(store: Store, index: string): Promise<Set<string>> {
  const args = ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"];
  const env = { GIT_INDEX_FILE: index };
  return new Set(fieldsOf(await store.git([...args, "--", store.prefix || "."], { env })));
}

/**
 * Makes our index agree with the user's on the ignored files, of which git tracks only those that were
 * added by force. That is needed only after a change of the user's index or of an ignore file.
 */
async function followIgnoreRules(store: Store, repository: RepositoryLayout): Promise<void> {
  const index = join(repository.gitDir, "index");
  const stamp = [index, join(repository.commonDir, "info/exclude")]
    .map(statsOf)
    .map(stampOf)
    .join();
  const followed = join(store.dir, "followed");
  if (existsSync(followed) && (await readFile(followed, "utf8")) === stamp) return;
  await copyExcludes(repository, store.dir);
  const [theirs, ours] = await Promise.all([
    ignoredInIndex(store, index),
    ignoredInIndex(store, join(store.dir, "index")),
  ]);
  await drop(
    store,
    [...ours].filter((path) => !theirs.has(path)),
  );
  await track(
    store,
    [...theirs].filter((path) => !ours.has(path)),
  );
  await writeFile(followed, stamp);
}

/** Brings the index up to date with the files, and says whether it may differ from the last commit. */
async function scan(
  store: Store,
  depth = 0,
): Promise<Pick<Snapshot, "leftOut"> & { isNew: boolean }> {
  const { git, dir, top, prefix } = store;
  const args = [...STATUS, "--ignored=matching", ...(prefix ? ["--", prefix] : [])];
  const lines = fieldsOf(await git(args, { env: { GIT_OPTIONAL_LOCKS: "0" } }));
  const nested = lines.filter((line) => line.startsWith("??") && line.endsWith("/"));
  if (nested.length > 0 && depth < MAX_NESTING) {
    await track(
      store,
      nested.map((line) => `${line.slice(3)}.turnkeeper-absent`),
    );
    return scan(store, depth + 1);
  }

  const leftOut: Snapshot["leftOut"] = [];
  const added: string[] = [];
  const dropped: string[] = [];
  let isNew = false;
  for (const line of lines) {
    const [inIndex, inFiles, path] = [line[0], line[1], line.slice(3)];
    const isTracked = inIndex !== "?" && inIndex !== "!";
    isNew ||= isTracked;
    if (inFiles === " ") continue;
    const file = onDisk(top, path);
    const stats = inFiles === "D" ? undefined : statsOf(file);
    if (stats && !isTracked && isPlaceholder(stats)) continue;
    if (stats && inFiles !== "!" && !stats.isDirectory() && canBeStored(file, stats)) {
      added.push(path);
      continue;
    }
    if (stats) leftOut.push([path, stampOf(stats)]);
    if (isTracked) dropped.push(path);
  }
  if ([...added, ...dropped].some((path) => /(^|\/)\.gitignore$/.test(path)))
    await rm(join(dir, "followed"), RECURSIVELY);
  await drop(store, dropped);
  await updateIndex(store, ["--add", "--remove", "--replace", "--stdin"], added);
  return { leftOut, isNew: isNew || added.length > 0 };
}

/** `HEAD` is the latest snapshot, so an unchanged workspace costs one `git status` and nothing more. */
async function commitFiles(store: Store): Promise<Snapshot> {
  const { leftOut, isNew } = await scan(store);
  const headFile = join(store.dir, "HEAD");
  const head = (await readFile(headFile, "utf8")).trim();
  if (!isNew && !head.startsWith("ref:")) return { commit: head, leftOut };
  const tree = (await store.git(["write-tree"])).trim();
  const commit = (
    await store.git(["commit-tree", "-m", "Snapshot", tree], { env: SIGNATURE })
  ).trim();
  replaceFile(headFile, `${commit}\n`);
  return { commit, leftOut };
}

/** The index is only a cache. One that a kill has left locked or damaged is built again. */
async function withSoundIndex(store: Store, take: () => Promise<Snapshot>): Promise<Snapshot> {
  try {
    return await take();
  } catch {
    await rm(join(store.dir, "index.lock"), RECURSIVELY);
  }
  try {
    return await take();
  } catch (error) {
    if (error instanceof GitError && error.code === "ABORT_ERR") throw error;
    for (const name of ["index", "followed"]) await rm(join(store.dir, name), RECURSIVELY);
    return take();
  }
}

/**
 * The snapshot before a turn. Only this one lets go of files that have become ignored, so a turn that
 * adds a name to `.gitignore` can still be taken back whole.
 */
export async function firstSnapshot(
  plain: Git,
  store: Store,
  repository: RepositoryLayout,
): Promise<Snapshot> {
  if (!existsSync(join(store.dir, "objects")))
    await initOwnFolder(plain, store.dir, repository.objectFormat, RAW_BYTES);
  return withSoundIndex(store, async () => {
    await followIgnoreRules(store, repository);
    const snapshot = await commitFiles(store);
    if (existsSync(join(store.dir, "followed"))) return snapshot;
    await followIgnoreRules(store, repository);
    return commitFiles(store);
  });
}

export const takeSnapshot = (store: Store): Promise<Snapshot> =>
  withSoundIndex(store, () => commitFiles(store));
