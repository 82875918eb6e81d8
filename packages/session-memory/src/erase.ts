import { lstat, readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import type { ErasedSession } from "@turnkeeper/core";
import { decodeText } from "@turnkeeper/decoding";
import { errorCode } from "./error-code.js";
import { isOnlyHeader, type MemoryFile, markOf, parseMark } from "./memory-file.js";
import { removeErased } from "./remove-lines.js";
import { overwrite, syncFolder } from "./write-once.js";

interface Written extends Pick<MemoryFile, "session" | "startedAt"> {
  path: string;
}

/** The name that the hook gives a file, with the session's number. */
const OWN_NAME = /^\d{4}-\d\d-\d\d-\d{4}-(\d+)(?:-\d+)?\.md$/;

function ignoreMissing(error: unknown): undefined {
  if (errorCode(error) === "ENOENT") return undefined;
  throw error;
}

async function readText(path: string): Promise<string> {
  if (!(await lstat(path)).isFile()) return "";
  const data = await readFile(path);
  // People's messages can hold so many control characters that the file does not pass for text.
  return decodeText(data) ?? data.toString();
}

/** The hook's files, with the temp files of crashed writes. Other files have no `Session:` line. */
async function listWritten(
  folder: string,
  mayMatch: (name: string) => boolean,
): Promise<Written[]> {
  const written: Written[] = [];
  for (const name of (await readdir(folder).catch(ignoreMissing)) ?? []) {
    if (!/\.(md|tmp)$/.test(name) || !mayMatch(name)) continue;
    const path = join(folder, name);
    const content = await readText(path).catch(ignoreMissing);
    const mark = content?.split("\n").map(parseMark).find(Boolean);
    if (mark) written.push({ ...mark, path });
  }
  return written;
}

async function remove(folder: string, files: readonly Written[]): Promise<void> {
  for (const { path } of files) await rm(path, { force: true });
  if (files.length > 0) await syncFolder(folder);
}

/** Takes the erased messages out of a session's file. A file with nothing else in it is removed. */
export async function eraseFromSession(
  folder: string,
  erased: ErasedSession,
  limit: number | undefined,
): Promise<void> {
  const session = String(erased.id);
  // A store that was begun afresh gives out old session numbers again, but not at the same times.
  const times = new Set([...erased.lines, ...erased.gaps].map(({ at }) => at));
  const mayBeOurs = (name: string): boolean => (OWN_NAME.exec(name)?.[1] ?? session) === session;
  const files = (await listWritten(folder, mayBeOurs)).filter(
    (file) => file.session === session && times.has(file.startedAt),
  );
  const unwanted = files.filter(({ path }) => path.endsWith(".tmp"));
  try {
    for (const file of files.filter(({ path }) => path.endsWith(".md"))) {
      const content = await readText(file.path);
      // A write that is repeated after a crash looks for the time of the first line that is left.
      const mark = markOf({ session, startedAt: erased.lines[0]?.at ?? file.startedAt });
      const left = removeErased(content, erased, limit).replace(markOf(file), mark);
      if (isOnlyHeader(left)) unwanted.push(file);
      else if (left !== content) await overwrite(file.path, session, left);
    }
  } catch (error) {
    // The bot and `turnkeeper forget` can both be at work, and the first to finish removes temp files.
    if (errorCode(error) === "ENOENT") return eraseFromSession(folder, erased, limit);
    throw error;
  }
  await remove(folder, unwanted);
}

/** A file does not date each line, so all of it goes once its first line is too old. */
export async function removeStartedBefore(folder: string, before: number): Promise<void> {
  const old = (await listWritten(folder, () => true)).filter(({ startedAt }) => startedAt < before);
  await remove(folder, old);
}
