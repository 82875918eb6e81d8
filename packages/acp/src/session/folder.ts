// All that an agent keeps of one conversation lies in one folder, so that erasing it needs no
// knowledge of that agent. Under `dir`:
//
//     agents/NAME/HASH/home/         the agent's HOME, with its own record of the sessions
//     agents/NAME/HASH/tmp/          its TMPDIR
//     agents/NAME/HASH/work/         its working folder
//     agents/NAME/HASH/work/inbox/   the files that people sent
//     agents/NAME/HASH/sessions/     our record of each session
//     agents/NAME/HASH/since         when the oldest of those sessions began
//     agents/NAME/HASH/has-notes     present if the working folder holds the chat's notes

import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { ForgetOnly } from "@turnkeeper/core/adapter";
import {
  digest,
  endLeftovers,
  eraseChanged,
  eraseInbox,
  namesIn,
  PRIVATE_FOLDER,
  RECURSIVELY,
  realPath,
  removeIn,
  writePrivate,
} from "@turnkeeper/runner-kit";
import type { Settings } from "../options.js";

export interface Folder {
  root: string;
  home: string;
  temp: string;
  work: string;
  inbox: string;
  sessions: string;
  /** The mark of each of the folder's processes begins with this. */
  mark: string;
}

export const agentsFolder = (dir: string): string => realPath(join(dir, "agents"));

export function folderOf(
  { dir, name }: Pick<Settings, "dir" | "name">,
  conversation: string,
): Folder {
  const root = join(agentsFolder(dir), name, digest(conversation, 32));
  return {
    root,
    home: join(root, "home"),
    temp: join(root, "tmp"),
    work: join(root, "work"),
    inbox: join(root, "work", "inbox"),
    sessions: join(root, "sessions"),
    mark: digest(root, 32),
  };
}

/** Makes the folder ready for a process. */
export function prepareFolder(folder: Folder, files: Settings["files"]): void {
  const { root, home, temp, work, sessions } = folder;
  // Agents search upwards for their project and its `.env`. These two empty ones end that search
  // before it reaches the operator's repository, and the `.env` with the bot's tokens.
  writePrivate(join(root, ".env"), "");
  for (const dir of [join(root, ".git"), home, temp, work, sessions])
    mkdirSync(dir, PRIVATE_FOLDER);
  if (!existsSync(join(root, "since"))) writePrivate(join(root, "since"), String(Date.now()));
  for (const [path, content] of Object.entries(files))
    writePrivate(join(home, path), typeof content === "string" ? content : JSON.stringify(content));
}

const NOTES_MARKER = "has-notes";

export const markNotes = ({ root }: Folder): void => writePrivate(join(root, NOTES_MARKER), "");

/** The files and folders that a backup needs for the chats' notes, as paths from `dir`. */
export const notesPaths = (dir: string): string[] =>
  namesIn(join(dir, "agents"))
    .flatMap((name) => namesIn(join(dir, "agents", name)).map((id) => join("agents", name, id)))
    .filter((root) => existsSync(join(dir, root, NOTES_MARKER)))
    .flatMap((root) => [join(root, "work"), join(root, NOTES_MARKER)]);

/** Whether an erasure takes the folder's sessions. They share the agent's files, so all go or none. */
export function takesSessions({ root }: Folder, only: ForgetOnly | undefined): boolean {
  const file = join(root, "since");
  const since = (existsSync(file) && Number(readFileSync(file, "utf8"))) || 0;
  return !only || since < only.before;
}

/** Ends the folder's processes, also another program's, and erases what the erasure takes. */
export async function eraseFolder(folder: Folder, only: ForgetOnly | undefined): Promise<void> {
  const { root, work, inbox, sessions, mark } = folder;
  if (!existsSync(root)) return;
  const takesAll = takesSessions(folder, only);
  if (takesAll) {
    await endLeftovers([mark]);
    // Our records go first, so that a session which a crash left half erased is never resumed.
    await rm(sessions, RECURSIVELY);
  }
  if (!only) return rm(root, RECURSIVELY);
  await eraseInbox(inbox, only);
  // Notes outlast their sessions, and any other working folder goes with them.
  const since = takesAll && !existsSync(join(root, NOTES_MARKER)) ? 0 : only.notesFrom;
  const own = namesIn(work).filter((name) => name !== "inbox");
  if (since !== undefined) await eraseChanged(work, own, since);
  if (takesAll) await removeIn(root, (name) => name !== "work" && name !== NOTES_MARKER);
}
