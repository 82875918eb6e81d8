// An inbox is the folder that holds the files which people sent to one conversation.

import { randomUUID } from "node:crypto";
import { lstatSync } from "node:fs";
import { mkdir, readFile, rename, rm, utimes, writeFile } from "node:fs/promises";
import { extname, join } from "node:path";
import type { ForgetOnly } from "@turnkeeper/core/adapter";
import { digest } from "./digest.js";
import { PRIVATE_FOLDER, RECURSIVELY, removeIn } from "./folders.js";

/** These count characters of up to four bytes, and a file's name may have 255 bytes. */
const MAX_STEM = 48;
const MAX_EXTENSION = 12;

/** The part of a saved file's folder name that says which message carried the file. */
const messageMark = (message: string): string => `_${digest(message, 12)}`;

/** Saves a file as the Runner port's `saveFile` asks, and gives its path. */
export function saveInInbox(
  inbox: string,
  { message, name, data }: { message: string | undefined; name: string; data: Uint8Array },
): Promise<string> {
  const folder = `${digest(data, 12)}${message === undefined ? "" : messageMark(message)}`;
  return save(join(inbox, folder), safeName(name), data);
}

export async function eraseInbox(inbox: string, only: ForgetOnly | undefined): Promise<void> {
  if (!only) return rm(inbox, RECURSIVELY);
  const { from = 0, before, messages } = only;
  await removeIn(inbox, (name) => {
    const savedAt = lstatSync(join(inbox, name)).mtimeMs;
    if (!messages) return savedAt < before;
    if (name.includes("_")) return messages.some((message) => name.includes(messageMark(message)));
    // A file that was saved without a message's key may be any message's from that time.
    return messages.length > 0 && savedAt >= from && savedAt < before;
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
  // An agent would take such a file for the project's instructions.
  return `${/^(CLAUDE|AGENTS|GEMINI)(\.local)?$/i.test(stem) ? "_" : ""}${stem || "file"}${extension}`;
}
