// What differs between two snapshots, and how much of that a chat may see.

import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { ChangedFile, TurnChanges } from "@turnkeeper/core/adapter";
import { RECURSIVELY } from "@turnkeeper/runner-kit";
import { bytesOf, fieldsOf, type Git, GitError, gitIn, listOf, readable } from "./git.js";
import type { Snapshot, Store } from "./snapshots.js";

/** A file in a snapshot: git's mode, such as `100644`, and the id of its content. */
export interface Version {
  mode: string;
  id: string;
}

/** A side is absent where that snapshot has no such file. */
export interface Change {
  path: string;
  before: Version | undefined;
  after: Version | undefined;
}

export interface Span {
  before: Snapshot;
  after: Snapshot;
}

const MAX_PATCH_BYTES = 8 * 1024 * 1024;

/** The folders above a path, such as `a` and `a/b` for `a/b/c`. */
export const parentsOf = (path: string): string[] =>
  [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

/** Makes a test for whether a snapshot has left out a path, by itself or with one of its folders. */
export function leftOutOf(...snapshots: Snapshot[]): (path: string) => boolean {
  const paths = new Set(snapshots.flatMap(({ leftOut }) => leftOut.map(([path]) => path)));
  return (path) => paths.has(path) || parentsOf(path).some((parent) => paths.has(`${parent}/`));
}

export async function differences({ objects }: Store, { before, after }: Span): Promise<Change[]> {
  if (before.commit === after.commit) return [];
  const output = await objects([
    "diff-tree",
    "-r",
    "-z",
    "--no-renames",
    before.commit,
    after.commit,
  ]);
  const version = (mode = "", id = ""): Version | undefined =>
    mode === "000000" ? undefined : { mode, id };
  return [...output.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w\0([^\0]+)\0/g)].map(
    ([, oldMode, newMode, oldId, newId, path = ""]) => ({
      path,
      before: version(oldMode, oldId),
      after: version(newMode, newId),
    }),
  );
}

/**
 * A file that only one of the snapshots could hold is no change. Otherwise a turn that removes `.env`
 * from `.gitignore` would seem to have added that file, which would then be posted, or deleted.
 */
export async function changesOf(store: Store, span: Span): Promise<Change[]> {
  const isLeftOut = leftOutOf(span.before, span.after);
  return (await differences(store, span)).filter(({ path }) => !isLeftOut(path));
}

/**
 * Whether two snapshots differ. If both left out the same paths, their commit ids tell that without
 * asking git.
 */
export async function hasChangesIn(store: Store, span: Span): Promise<boolean> {
  const pathsOf = ({ leftOut }: Snapshot): string => listOf(leftOut.map(([path]) => path));
  if (pathsOf(span.before) === pathsOf(span.after)) return span.before.commit !== span.after.commit;
  return (await changesOf(store, span)).length > 0;
}

/** Fills a temporary index with just these files, and gives a `Git` that uses that index. */
export async function indexOf(
  store: Store,
  files: readonly (readonly [path: string, version: Version | undefined])[],
): Promise<Git> {
  const index = join(store.dir, "spare-index");
  for (const stale of [index, `${index}.lock`]) await rm(stale, RECURSIVELY);
  const git = gitIn(store.git, store.top, { GIT_INDEX_FILE: index });
  const lines = files.flatMap(([path, it]) => (it ? `${it.mode} ${it.id}\t${path}` : []));
  await git(["update-index", "-z", "--index-info"], { input: listOf(lines) });
  return git;
}

export const inWorkspace = ({ prefix }: Store, path: string): string =>
  path.slice(bytesOf(prefix).length);

/** Gives the arguments that compare two trees of just these changes, with the workspace as their top. */
async function comparison(store: Store, changes: readonly Change[]): Promise<string[]> {
  const trees: string[] = [];
  for (const side of ["before", "after"] as const) {
    const files = changes.map((it) => [inWorkspace(store, it.path), it[side]] as const);
    trees.push((await (await indexOf(store, files))(["write-tree"])).trim());
  }
  return ["-c", "core.quotePath=false", "diff-tree", "-r", "--find-renames", ...trees];
}

async function listFiles(store: Store, changes: readonly Change[]): Promise<ChangedFile[]> {
  const byPath = new Map(changes.map((it) => [inWorkspace(store, it.path), it]));
  const output = await store.objects([...(await comparison(store, changes)), "--numstat", "-z"]);
  const fields = fieldsOf(output).reverse();
  const files: ChangedFile[] = [];
  while (fields.length > 0) {
    const [, added, removed, named] = /^(\S+)\t(\S+)\t(.*)$/s.exec(fields.pop() ?? "") ?? [];
    // The two paths of a rename are fields of their own.
    const from = named ? undefined : fields.pop();
    const path = named || (fields.pop() ?? "");
    const { before, after } = byPath.get(path) ?? {};
    files.push({
      path: readable(path),
      change: from ? "renamed" : !before ? "added" : after ? "modified" : "deleted",
      ...(from && { from: readable(from) }),
      ...(added !== "-" && { lines: { added: Number(added), removed: Number(removed) } }),
    });
  }
  return files;
}

function changedLeftOut({ before, after }: Span): string[] {
  const [was, is] = [new Map(before.leftOut), new Map(after.leftOut)];
  return [...new Set([...was.keys(), ...is.keys()])].filter((it) => was.get(it) !== is.get(it));
}

/** A denied file stays hidden under the name that a rename has given it. */
export async function summarise(
  store: Store,
  span: Span,
  changes: readonly Change[],
  isDenied: (path: string) => boolean,
): Promise<TurnChanges> {
  const all = await listFiles(store, changes);
  const files = all.filter(({ path, from = path }) => !isDenied(path) && !isDenied(from));
  const leftOut = changedLeftOut(span).map((path) => readable(inWorkspace(store, path)));
  return {
    files,
    hidden: all.length - files.length,
    leftOut: leftOut.filter((path) => path !== "" && !isDenied(path)),
  };
}

/** The patch of `files` alone, or nothing if it is too large. */
export async function patchOf(
  store: Store,
  changes: readonly Change[],
  files: readonly ChangedFile[],
): Promise<Uint8Array | undefined> {
  const paths = new Set(files.flatMap(({ path, from = path }) => [path, from]));
  const shown = changes.filter(({ path }) => paths.has(readable(inWorkspace(store, path))));
  const args = [...(await comparison(store, shown)), "--patch"];
  try {
    return Buffer.from(await store.objects(args, { maxBytes: MAX_PATCH_BYTES }), "latin1");
  } catch (error) {
    if (error instanceof GitError && error.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") return;
    throw error;
  }
}
