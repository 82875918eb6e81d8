import { createHash, randomUUID } from "node:crypto";
import { constants, existsSync } from "node:fs";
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
import { decodeText } from "@turnkeeper/decoding";
import type { Settings } from "../options.js";
import { isWithin, realPath } from "../profile/paths.js";
import { openProfile } from "../profile/profile.js";
import { coversRead } from "../profile/rules.js";
import { type Folders, PRIVATE_FOLDER } from "./folders.js";

/** These count characters of up to four bytes, and a file's name may have 255 bytes. */
const MAX_STEM = 48;
const MAX_EXTENSION = 12;

/** An approval that replaces a longer file says so, and does not show the file. */
const MAX_SHOWN_BYTES = 1024 * 1024;

/** Reads the files that a chat may see, and saves the files that people send to it. */
export interface Files extends Required<Pick<Runner, "readFile" | "saveFile">> {
  /** Resolves to "" if there is no such file, and to nothing if it is not text that the chat may see. */
  readText(where: Workplace, path: string): Promise<string | undefined>;
}

export function createFiles(settings: Settings, folders: Folders): Files {
  async function read(where: Workplace, path: string, maxBytes: number): Promise<Uint8Array> {
    const { workspace, readDirs, restrictions } = openProfile(settings, folders, where.profile);
    const session = folders.sessionsOf(where.conversation).at(-1);
    const cwd = workspace ?? (session && realPath(folders.cwdOf(session)));
    if (!cwd) throw new Error("There is no working folder yet, and so no such file.");
    const inbox = workspace ? [realPath(folders.inboxOf(where.conversation))] : [];
    const named = resolve(cwd, path);
    // Nobody is asked before a file is sent, so an `ask` rule forbids it too.
    const rules = [...restrictions.deny, ...restrictions.ask];
    return readChecked(named, maxBytes, (real) => {
      if (![cwd, ...readDirs, ...inbox].some((root) => isWithin(real, root)))
        throw new Error(
          "That file lies outside the working folder and the folders that may be read.",
        );
      if (coversRead(rules, cwd, real) || coversRead(rules, cwd, named))
        throw new Error("A permission rule forbids reading that file.");
    });
  }

  return {
    readFile: read,

    async readText(where: Workplace, path: string): Promise<string | undefined> {
      if (!existsSync(path)) return "";
      return read(where, path, MAX_SHOWN_BYTES).then(decodeText, () => undefined);
    },

    async saveFile(
      { conversation, profile, message }: Parameters<Files["saveFile"]>[0],
      name: string,
      data: Uint8Array,
    ): Promise<string> {
      if (!openProfile(settings, folders, profile).workspace)
        throw new Error("Only a profile with a workspace can open a saved file.");
      const folder = `${digest(data)}${message === undefined ? "" : messageMark(message)}`;
      return save(join(realPath(folders.prepareInbox(conversation)), folder), safeName(name), data);
    },
  };
}

const digest = (data: string | Uint8Array): string =>
  createHash("sha256").update(data).digest("hex").slice(0, 12);

/** The part of a saved file's folder name that says which message carried the file. */
export const messageMark = (message: string): string => `_${digest(message)}`;

/** `check` gets the path with its links resolved, and throws if that file must not be read. */
async function readChecked(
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
    // Reading one byte past the limit shows whether the file has grown since.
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

/** Each file has a folder of its own, so that it can keep its name. */
async function save(folder: string, name: string, data: Uint8Array): Promise<string> {
  for (let copy = 1; ; copy++) {
    const dir = copy === 1 ? folder : `${folder}-${copy}`;
    const path = join(dir, name);
    const old = await readFile(path).catch(({ code }: NodeJS.ErrnoException) =>
      code === "ENOENT" ? undefined : "unreadable",
    );
    // A command has changed the earlier copy.
    if (typeof old === "string" || old?.equals(data) === false) continue;
    if (!old) {
      await mkdir(dir, PRIVATE_FOLDER);
      // Renaming ensures that a crash leaves no half-written file under the real name.
      const partial = join(dir, `.${randomUUID()}`);
      await writeFile(partial, data, { mode: 0o600 });
      await rename(partial, path);
    }
    // `forget` reads the folder's time to learn when the file was last saved.
    await utimes(dir, new Date(), new Date());
    return path;
  }
}

/** Gives a name that needs no quoting in a command, and is neither hidden nor an option. */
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
