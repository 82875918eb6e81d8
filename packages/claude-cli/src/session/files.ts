import { existsSync } from "node:fs";
import { relative, resolve } from "node:path";
import type { Runner, Workplace } from "@turnkeeper/core/adapter";
import { decodeText } from "@turnkeeper/decoding";
import { isWithin, readChecked, realPath, saveInInbox } from "@turnkeeper/runner-kit";
import type { Settings } from "../options.js";
import { receivedFolder, withNotes } from "../profile/notes.js";
import { openProfile, type Profile } from "../profile/profile.js";
import { coversRead } from "../profile/rules.js";
import type { ReadText } from "../protocol/describe.js";
import type { Folders } from "./folders.js";

/** An approval that replaces a longer file says so, and does not show the file. */
const MAX_SHOWN_BYTES = 1024 * 1024;

/** Reads the files that a chat may see, and saves the files that people send to it. */
export interface Files extends Required<Pick<Runner, "readFile" | "saveFile">> {
  readText(where: Workplace, path: string): ReturnType<ReadText>;
}

export function createFiles(settings: Settings, folders: Folders): Files {
  const profileOf = (where: Workplace): Profile =>
    withNotes(openProfile(settings, folders, where.profile, where.conversation), settings, where);

  /** A project's rules can become unreadable during a run. Its calls are then shown without files. */
  function projectOf(where: Workplace): string | undefined {
    try {
      const { workspace, notes } = profileOf(where);
      return workspace ?? notes?.folder;
    } catch {
      return undefined;
    }
  }

  async function read(where: Workplace, path: string, maxBytes: number): Promise<Uint8Array> {
    const { workspace, notes, readDirs, restrictions } = profileOf(where);
    const session = folders.sessionsOf(where.conversation).at(-1);
    const cwd = workspace ?? notes?.folder ?? (session && realPath(folders.cwdOf(session)));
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

    async readText(where: Workplace, path: string): ReturnType<ReadText> {
      const cwd = projectOf(where);
      // A link is named by where it leads, because that file is the one that changes.
      const real = realPath(resolve(cwd ?? "", path));
      const name = cwd && isWithin(real, cwd) ? relative(cwd, real) : cwd ? real : path;
      if (!existsSync(real)) return { name, text: "" };
      const text = await read(where, path, MAX_SHOWN_BYTES).then(decodeText, () => undefined);
      return { name, text };
    },

    async saveFile(
      { message, ...where }: Parameters<Files["saveFile"]>[0],
      name: string,
      data: Uint8Array,
    ): Promise<string> {
      const { workspace, notes } = profileOf(where);
      if (notes) return saveInInbox(receivedFolder(notes.folder), { message, name, data });
      if (!workspace)
        throw new Error(
          "Only a profile with a workspace, or a chat with notes, can open a saved file.",
        );
      return saveInInbox(realPath(folders.prepareInbox(where.conversation)), {
        message,
        name,
        data,
      });
    },
  };
}
