import { statSync } from "node:fs";
import type { Child } from "../process/child.js";
import type { Folders } from "./folders.js";
import { type Contents, hasRow, readContents } from "./transcript.js";

/** Tells whether a session's file has what its process has in memory. */
export interface Sessions {
  /** Undefined if the file cannot be found or read. Whether the session is gone is the CLI's to say. */
  contents(sessionId: string, signal: AbortSignal): Promise<Contents | undefined>;
  /**
   * Call it before a run, and what it returns after the run, with the id of the run's last row.
   * That resolves to whether the row was saved; nothing needs to wait for it.
   */
  watchRun(child: Child, sessionId: string): (lastRow: string) => Promise<boolean>;
  /** Whether the file has all that the process wrote. Undefined before its first run. */
  isSaved(child: Child): Promise<boolean> | undefined;
}

interface LastRun {
  path: string | undefined;
  /** Of the file, when the run ended. */
  size: number;
  saved: Promise<boolean>;
}

export function createSessions(folders: Folders): Sessions {
  const lastRuns = new WeakMap<Child, LastRun>();
  /** A resume reads the file that `lastInput` has just read. */
  let cache: { key: string; contents: Contents } | undefined;

  return {
    async contents(sessionId: string, signal: AbortSignal): Promise<Contents | undefined> {
      try {
        const path = folders.findTranscript(sessionId);
        if (!path) return undefined;
        const { size, ctimeMs } = statSync(path);
        const key = `${size} ${ctimeMs} ${path}`;
        if (cache?.key === key) return cache.contents;
        const contents = await readContents(path, signal);
        cache = { key, contents };
        return contents;
      } catch {
        return undefined;
      }
    },

    watchRun(child: Child, sessionId: string): ReturnType<Sessions["watchRun"]> {
      const last = lastRuns.get(child);
      const known = last?.path ?? folders.findTranscript(sessionId);
      const start = last?.size ?? sizeOf(known);
      return (lastRow) => {
        const path = known ?? folders.findTranscript(sessionId);
        // With no file at all, a resume fails or finds the start missing, so nothing is hidden.
        const saved = path
          ? hasRow(path, start, lastRow).catch(() => false)
          : Promise.resolve(true);
        lastRuns.set(child, { path, size: sizeOf(path), saved });
        return saved;
      };
    },

    isSaved(child: Child): Promise<boolean> | undefined {
      const last = lastRuns.get(child);
      return last?.saved.then((saved) => saved && sizeOf(last.path) >= last.size);
    },
  };
}

function sizeOf(path: string | undefined): number {
  try {
    const stats = path === undefined ? undefined : statSync(path);
    return stats?.isFile() ? stats.size : 0;
  } catch {
    return 0;
  }
}
