import { createHash, randomUUID } from "node:crypto";
import { constants } from "node:fs";
import {
  type FileHandle,
  mkdir,
  open,
  readFile,
  readlink,
  rename,
  utimes,
  writeFile,
} from "node:fs/promises";
import { extname, join, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import type { Runner, Workplace } from "@turnkeeper/core/adapter";
import type { Settings } from "../options.js";
import { isWithin, realPath } from "../profile/paths.js";
import { openProfile } from "../profile/profile.js";
import { type Folders, PRIVATE_FOLDER } from "./folders.js";

/** In characters of up to four bytes. A name may have 255 bytes. */
const MAX_STEM = 48;
const MAX_EXTENSION = 12;

/** Files that leave a chat's folders, and files that come to it. */
export function createFiles(
  settings: Settings,
  folders: Folders,
): Required<Pick<Runner, "readFile" | "saveFile">> {
  return {
    async readFile(
      { conversation, profile }: Workplace,
      path: string,
      maxBytes: number,
    ): Promise<Uint8Array> {
      const { workspace, readDirs } = openProfile(settings, folders, profile);
      const session = folders.sessionsOf(conversation).at(-1);
      const cwd = workspace ?? (session && folders.cwdOf(session));
      if (!cwd) throw new Error("There is no working folder yet, and so no such file.");
      const inbox = workspace ? [folders.inboxOf(conversation)] : [];
      return readWithin([cwd, ...readDirs, ...inbox].map(realPath), resolve(cwd, path), maxBytes);
    },

    async saveFile(
      { conversation, profile }: Workplace,
      name: string,
      data: Uint8Array,
    ): Promise<string> {
      if (!openProfile(settings, folders, profile).workspace)
        throw new Error("Only a profile with a workspace can open a saved file.");
      return save(realPath(folders.prepareInbox(conversation)), safeName(name), data);
    },
  };
}

async function readWithin(roots: string[], path: string, maxBytes: number): Promise<Uint8Array> {
  const checked = (real: string): string => {
    if (roots.some((root) => isWithin(real, root))) return real;
    throw new Error("That file lies outside the working folder and the folders that may be read.");
  };
  const file = await openFile(checked(realPath(path)));
  try {
    // A running command could have swapped a folder for a link meanwhile.
    if (process.platform === "linux") checked(await readlink(`/proc/self/fd/${file.fd}`));
    const stats = await file.stat();
    if (!stats.isFile())
      throw new Error("That is not a regular file. Name one file, or an archive.");
    // One byte more shows that it has grown.
    const data =
      stats.size > maxBytes
        ? undefined
        : await buffer(file.createReadStream({ end: maxBytes, autoClose: false }));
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

/** Each file has a folder of its own, named after its bytes, so it keeps its name. */
async function save(inbox: string, name: string, data: Uint8Array): Promise<string> {
  const digest = createHash("sha256").update(data).digest("hex").slice(0, 12);
  for (let copy = 1; ; copy++) {
    const dir = join(inbox, copy === 1 ? digest : `${digest}-${copy}`);
    const path = join(dir, name);
    const old = await readFile(path).catch(({ code }: NodeJS.ErrnoException) =>
      code === "ENOENT" ? undefined : "unreadable",
    );
    // A command has changed the earlier copy.
    if (typeof old === "string" || old?.equals(data) === false) continue;
    if (!old) {
      await mkdir(dir, PRIVATE_FOLDER);
      // So that a crash leaves no half of a file under its name.
      const partial = join(dir, `.${randomUUID()}`);
      await writeFile(partial, data, { mode: 0o600 });
      await rename(partial, path);
    }
    // `forget` goes by this time.
    await utimes(dir, new Date(), new Date());
    return path;
  }
}

/** Needs no quoting in a command, and is neither hidden nor an option. */
function safeName(name: string): string {
  const plain = (name.split(/[/\\]/).at(-1) ?? "")
    .normalize("NFC")
    .replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "_")
    .replace(/^[.-]+/, "");
  const extension = extname(plain).length > MAX_EXTENSION ? "" : extname(plain);
  const stem = [...plain.slice(0, plain.length - extension.length)].slice(0, MAX_STEM).join("");
  // The CLI would take such a file for the project's instructions.
  return `${/^(CLAUDE|AGENTS)(\.local)?$/i.test(stem) ? "_" : ""}${stem || "file"}${extension}`;
}
