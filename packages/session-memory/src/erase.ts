import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { errorCode } from "./error-code.js";
import { type MemoryFile, parseMark, renderMemoryFile } from "./memory-file.js";
import { headOf, overwrite, syncFolder } from "./write-once.js";

interface Written extends Pick<MemoryFile, "session" | "startedAt"> {
  path: string;
}

function noneIfMissing(error: unknown): never[] {
  if (errorCode(error) === "ENOENT") return [];
  throw error;
}

/** Our files, with the temp files of crashed writes, which hold text too. Others' have no mark. */
async function listWritten(folder: string, nameHas: string = ""): Promise<Written[]> {
  const written: Written[] = [];
  for (const name of await readdir(folder).catch(noneIfMissing)) {
    if (!name.includes(nameHas) || !/\.(md|tmp)$/.test(name)) continue;
    const path = join(folder, name);
    const mark = (await headOf(path).catch(noneIfMissing)).map(parseMark).find(Boolean);
    if (mark) written.push({ ...mark, path });
  }
  return written;
}

async function remove(folder: string, files: readonly Written[]): Promise<void> {
  for (const { path } of files) await rm(path, { force: true });
  if (files.length > 0) await syncFolder(folder);
}

/** Puts `left` in place of a session's file, if it has one. With nothing left, the file goes. */
export async function rewriteSession(
  folder: string,
  session: string,
  left: MemoryFile | undefined,
): Promise<void> {
  const files = (await listWritten(folder, `-${session}`)).filter((it) => it.session === session);
  const temps = files.filter(({ path }) => path.endsWith(".tmp"));
  // A store that was begun afresh gives out old numbers again. The newest file is this store's.
  const [file] = files
    .filter((it) => !temps.includes(it))
    .sort((a, b) => b.startedAt - a.startedAt);
  try {
    if (file && left) await overwrite(file.path, session, renderMemoryFile(left));
  } catch (error) {
    // The bot and `turnkeeper forget` can both be at it, and the first to finish sweeps up.
    if (errorCode(error) === "ENOENT") return rewriteSession(folder, session, left);
    throw error;
  }
  await remove(folder, file && !left ? [...temps, file] : temps);
}

/** A file does not date each line, so all of it goes once its first line is too old. */
export async function removeStartedBefore(folder: string, before: number): Promise<void> {
  const old = (await listWritten(folder)).filter(({ startedAt }) => startedAt < before);
  await remove(folder, old);
}
