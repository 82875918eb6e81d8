import { setMaxListeners } from "node:events";
import { resolve } from "node:path";
import type { Reporter } from "@turnkeeper/core";
import type { Passage } from "@turnkeeper/core/internal";
import { checkKnowledge } from "./check.js";
import { type KnowledgeFolder, openFolder } from "./folder.js";

/** The knowledge folders of one process. Chats that name the same folder share its index. */
export interface Knowledge {
  /** Starts indexing each folder that these settings name. It throws if one of them is unfit. */
  open(settings: readonly { knowledge?: string | false | undefined }[]): void;
  /** A folder that only a `chats` function or a changed list names is opened by its first search. */
  search(folder: string, query: string): Promise<Passage[]>;
  close(): void;
}

/** `adapters` say where the bot's own data is, which no knowledge folder may hold. */
export function createKnowledge(
  adapters: readonly { dataDir?: string | undefined }[],
  report: Reporter,
): Knowledge {
  const dataDirs = adapters.flatMap(({ dataDir }) => dataDir ?? []);
  const folders = new Map<string, KnowledgeFolder>();
  const stop = new AbortController();
  // Every folder listens to it.
  setMaxListeners(0, stop.signal);

  function folderAt(given: string): KnowledgeFolder {
    const path = resolve(given);
    const folder = folders.get(path) ?? openFolder(path, { dataDirs, report, halted: stop.signal });
    folders.set(path, folder);
    return folder;
  }

  return {
    open(settings): void {
      const named = new Set(settings.flatMap(({ knowledge }) => knowledge || []));
      for (const folder of named) checkKnowledge(folder, dataDirs);
      for (const folder of named) folderAt(folder);
    },
    search: (folder, query) => folderAt(folder).search(query),
    close: () => stop.abort(),
  };
}
