import { constants } from "node:fs";
import { type FileHandle, open, readlink } from "node:fs/promises";
import { realPath } from "./paths.js";

/** `check` gets the path with its links resolved, and throws if that file must not be read. */
export async function readChecked(
  path: string,
  maxBytes: number,
  check: (real: string) => void,
): Promise<Uint8Array> {
  const real = realPath(path);
  check(real);
  const file = await openFile(real);
  try {
    // A running command could have swapped a folder for a link meanwhile.
    if (process.platform === "linux") check(await readlink(`/proc/self/fd/${file.fd}`));
    const stats = await file.stat();
    if (!stats.isFile())
      throw new Error("That is not a regular file. Name one file, or an archive.");
    const data = stats.size > maxBytes ? undefined : await file.readFile();
    // The file may have grown since its size was read.
    if (data && data.length <= maxBytes) return data;
    throw new Error(
      `That file has ${data ? "over " : ""}${data ? maxBytes : stats.size} bytes, and the limit is ${maxBytes}. Compress it, or send it in parts.`,
    );
  } finally {
    await file.close();
  }
}

function openFile(path: string): Promise<FileHandle> {
  // Opening a pipe would otherwise wait for a writer.
  const flags = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
  return open(path, flags).catch(({ code }: NodeJS.ErrnoException) => {
    throw new Error(
      code === "ENOENT" || code === "ENOTDIR"
        ? "There is no such file. A relative path starts from the working folder."
        : `That file cannot be opened (${code}).`,
    );
  });
}
