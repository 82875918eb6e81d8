import { type FSWatcher, watch } from "node:fs";
import { realpath } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import type { Reporter } from "@turnkeeper/core";
import { createDocumentIndex, describeError, type Passage } from "@turnkeeper/core/internal";
import pLimit from "p-limit";
import { checkKnowledge } from "./check.js";
import { listDocuments, readDocument } from "./files.js";

/** Not every file system tells of its changes, so the folder is also looked through this often. */
const RESCAN_MS = 60_000;
/** Indexing gives way to the rest of the bot after this long. */
const SLICE_MS = 0.25;

export interface KnowledgeFolder {
  /** Waits until the index has every change that is known, and then searches it. */
  search(query: string): Promise<Passage[]>;
}

interface FolderScope {
  dataDirs: readonly string[];
  report: Reporter;
  /** Ends the indexing and the watching. */
  halted: AbortSignal;
}

/** Indexes a folder in the background, and keeps the index in step with the files. */
export function openFolder(
  folder: string,
  { dataDirs, report, halted }: FolderScope,
): KnowledgeFolder {
  const index = createDocumentIndex();
  const versions = new Map<string, string>();
  const warnings = new Set<string>();
  let watchers: FSWatcher[] = [];
  /** Where the folder's path led when the index was last up to date. A change unsets it. */
  let freshRoot: string | undefined;
  /** Scans and searches run one at a time, so that no search sees half of a file. */
  const enqueue = pLimit(1);

  function warnOnce(event: string, message: string): void {
    if (!warnings.has(message) && !halted.aborted) report({ level: "warn", event, message });
    warnings.add(message);
  }

  const skip = (name: string, cause: unknown): void =>
    warnOnce("knowledge-skipped", `${name} in ${folder} is not searched: ${describeError(cause)}`);

  function markChanged(): void {
    freshRoot = undefined;
  }

  function enter(path: string): void {
    halted.throwIfAborted();
    try {
      watchers.push(watch(path, { persistent: false }, markChanged).on("error", markChanged));
    } catch {
      // The system has no watches left, so every search looks for changes itself.
      markChanged();
    }
  }

  function stopWatching(): void {
    for (const watcher of watchers) watcher.close();
    watchers = [];
  }

  async function update(name: string, content: string): Promise<void> {
    let sliceEnd = performance.now() + SLICE_MS;
    for (const _ of index.update(name, content)) {
      if (performance.now() < sliceEnd) continue;
      await setImmediate();
      halted.throwIfAborted();
      sliceEnd = performance.now() + SLICE_MS;
    }
  }

  async function scan(): Promise<void> {
    // The folder's path may be a link, which may lead elsewhere by now.
    checkKnowledge(folder, dataDirs);
    const root = await realpath(folder);
    stopWatching();
    freshRoot = root;
    const gone = new Set(versions.keys());
    for (const document of await listDocuments(root, { enter, skip })) {
      const { name, version } = document;
      gone.delete(name);
      if (versions.get(name) === version) continue;
      const content = await readDocument(document).catch((error: unknown) => skip(name, error));
      await update(name, content ?? "");
      // A file that could not be read is tried again by the next scan.
      versions.set(name, content === undefined ? "" : version);
    }
    for (const name of gone) {
      await update(name, "");
      versions.delete(name);
    }
  }

  /** Resolves to whether the index is now up to date. */
  const refresh = (): Promise<boolean> =>
    scan().then(
      () => true,
      (error: unknown) => {
        markChanged();
        warnOnce("knowledge-failed", `${folder} cannot be searched: ${describeError(error)}`);
        return false;
      },
    );

  const timer = setInterval(() => enqueue(refresh), RESCAN_MS).unref();
  halted.addEventListener("abort", () => {
    clearInterval(timer);
    stopWatching();
  });
  void enqueue(refresh);

  return {
    search: (query) =>
      enqueue(async () => {
        const root = await realpath(folder).catch(() => "");
        // The event of a file that was saved just now may be waiting in this round of the event loop.
        await setImmediate();
        const isFresh = root === freshRoot;
        // The cause names paths of this machine, so it goes to the log and not to the model.
        if (!isFresh && !(await refresh())) throw new Error("The documents cannot be read now.");
        return index.search(query);
      }),
  };
}
