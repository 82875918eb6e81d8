import { mkdirSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { lstat, readdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";

export const PRIVATE_FOLDER = { recursive: true, mode: 0o700 } as const;
export const RECURSIVELY = { recursive: true, force: true } as const;

/** Some file systems round a file's time down by as much as this. */
export const FILE_TIME_STEP_MS = 2000;

/** The entries of a folder; none if the path is missing or a file. */
export function namesIn(dir: string): string[] {
  try {
    return readdirSync(dir);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return [];
    throw error;
  }
}

/** Writes a file that only this user can read, and makes its folder. */
export function writePrivate(path: string, text: string): void {
  mkdirSync(dirname(path), PRIVATE_FOLDER);
  writeFileSync(path, text, { mode: 0o600 });
}

/** Replaces a file in one step, so that a kill leaves the old content or the new. */
export function replaceFile(path: string, text: string): void {
  writeFileSync(`${path}.new`, text, { mode: 0o600 });
  renameSync(`${path}.new`, path);
}

export async function removeIn(dir: string, test: (name: string) => boolean): Promise<void> {
  for (const name of namesIn(dir).filter(test)) await rm(join(dir, name), RECURSIVELY);
}

/**
 * Removes what has changed since a time. A link is removed like a file, and never followed. An emptied
 * folder goes too, since its name is text.
 */
export async function eraseChanged(
  dir: string,
  names: readonly string[],
  since: number,
): Promise<void> {
  for (const path of names.map((name) => join(dir, name))) {
    const stats = await lstat(path);
    if (stats.isDirectory()) await eraseChanged(path, await readdir(path), since);
    const goes = stats.isDirectory()
      ? namesIn(path).length === 0
      : stats.mtimeMs + FILE_TIME_STEP_MS >= since;
    if (goes) await rm(path, RECURSIVELY);
  }
}
