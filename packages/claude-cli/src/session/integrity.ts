import { statSync } from "node:fs";
import type { Child } from "../process/child.js";
import type { Folders } from "./folders.js";
import { type Contents, hasRow, readContents } from "./transcript.js";

/** Tells whether a session's file has what its process has in memory. */
export interface Integrity {
  /** Undefined if the file cannot be found or read. Only the CLI can say that a session is gone. */
  contents(sessionId: string, signal: AbortSignal): Promise<Contents | undefined>;
  /**
   * Call this before a run. After the run, call the returned function with the id of the run's last
   * row: it resolves to whether that row was saved.
   */
  watchRun(child: Child, sessionId: string): (lastRow: string) => Promise<boolean>;
  /** Whether the file has all that the process wrote. Undefined before the process's first run. */
  isSaved(child: Child): Promise<boolean> | undefined;
}

interface LastRun {
  path: string | undefined;
  /** The file's size when the run ended. */
  size: number;
  saved: Promise<boolean>;
}

export function createIntegrity(folders: Folders): Integrity {
  const lastRuns = new WeakMap<Child, LastRun>();

  return {
    async contents(sessionId: string, signal: AbortSignal): Promise<Contents | undefined> {
      try {
        const path = folders.findTranscript(sessionId);
        return path ? await readContents(path, signal) : undefined;
      } catch {
        return undefined;
      }
    },

    watchRun(child: Child, sessionId: string): ReturnType<Integrity["watchRun"]> {
      const last = lastRuns.get(child);
      const known = last?.path ?? folders.findTranscript(sessionId);
      const start = last?.size ?? sizeOf(known);
      return (lastRow) => {
        const path = known ?? folders.findTranscript(sessionId);
        // With no file at all, a resume fails or finds the start missing, so the loss is noticed then.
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
