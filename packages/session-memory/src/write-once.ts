import { randomUUID } from "node:crypto";
import { link, lstat, mkdir, open, readdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { errorCode } from "./error-code.js";

export interface OnceFile {
  folder: string;
  /** The name without `.md`. If that is taken, `-2`, `-3` and so on are added. */
  stem: string;
  /** The end of the stem. It stays the same when a change of time zone changes the rest. */
  tag: string;
  /** A line near the top of `content` that no other file has there. */
  mark: string;
  content: string;
}

const HEAD_BYTES = 16 * 1024;
const NO_HARD_LINKS = ["EPERM", "ENOTSUP", "ENOSYS"];

export async function syncFolder(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  const handle = await open(folder, "r");
  try {
    await handle.sync();
  } catch (error) {
    // Some network file systems cannot sync a folder.
    if (errorCode(error) !== "EINVAL" && errorCode(error) !== "ENOTSUP") throw error;
  } finally {
    await handle.close();
  }
}

async function makeFolder(folder: string): Promise<void> {
  const first = await mkdir(folder, { recursive: true, mode: 0o700 });
  if (first === undefined) return;
  for (let made = folder; made.length >= first.length; made = dirname(made)) {
    await syncFolder(dirname(made));
  }
}

/** The first lines of a file, or none if the path is not a regular file. */
async function headOf(path: string): Promise<string[]> {
  if (!(await lstat(path)).isFile()) return [];
  const handle = await open(path, "r");
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(HEAD_BYTES));
    return buffer.toString("utf8", 0, bytesRead).split(/\r?\n/);
  } finally {
    await handle.close();
  }
}

const hasMark = async (path: string, mark: string): Promise<boolean> =>
  (await headOf(path)).includes(mark);

async function findWritten({ folder, tag, mark }: OnceFile): Promise<string | undefined> {
  for (const name of await readdir(folder)) {
    const isCandidate = name.endsWith(".md") && name.includes(`-${tag}`);
    if (isCandidate && (await hasMark(join(folder, name), mark))) return join(folder, name);
  }
  return undefined;
}

/** Gives the finished file a name, unless that name is taken. A rename alone would overwrite. */
async function claim(temp: string, path: string): Promise<boolean> {
  try {
    await link(temp, path);
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    if (!NO_HARD_LINKS.includes(errorCode(error) ?? "")) throw error;
    if (await lstat(path).catch(() => undefined)) return false;
    await rename(temp, path);
    return true;
  }
}

const tempPrefix = (tag: string): string => `.turnkeeper-${tag}.`;
const tempIn = (folder: string, tag: string): string =>
  join(folder, `${tempPrefix(tag)}${randomUUID()}.tmp`);

const writeSynced = (path: string, content: string): Promise<void> =>
  writeFile(path, content, { flag: "wx", mode: 0o600, flush: true });

/** Replaces a file's content atomically and durably. */
export async function overwrite(path: string, tag: string, content: string): Promise<void> {
  const temp = tempIn(dirname(path), tag);
  try {
    await writeSynced(temp, content);
    await rename(temp, path);
  } finally {
    await rm(temp, { force: true });
  }
  await syncFolder(dirname(path));
}

async function publish(file: OnceFile, temp: string): Promise<string> {
  await writeSynced(temp, file.content);
  for (let copy = 1; ; copy++) {
    const path = join(file.folder, `${file.stem}${copy === 1 ? "" : `-${copy}`}.md`);
    if ((await claim(temp, path)) || (await hasMark(path, file.mark))) return path;
  }
}

/** Writes a private file atomically and durably, unless it is there already. Gives its path. */
export async function writeOnce(given: OnceFile): Promise<string> {
  const file = { ...given, folder: resolve(given.folder) };
  const temp = tempIn(file.folder, file.tag);
  await makeFolder(file.folder);
  let path: string | undefined;
  try {
    path = (await findWritten(file)) ?? (await publish(file, temp));
  } catch (error) {
    await rm(temp, { force: true });
    // A call beside this one may have finished first, and swept our temp file away.
    path = await findWritten(file);
    if (path === undefined) throw error;
  }
  for (const name of await readdir(file.folder)) {
    if (name.startsWith(tempPrefix(file.tag))) await rm(join(file.folder, name), { force: true });
  }
  await syncFolder(file.folder);
  return path;
}
