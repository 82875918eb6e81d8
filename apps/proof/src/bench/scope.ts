import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Tracks a section's processes, servers and folders, and cleans them up however the section ends. */
export interface Scope {
  /** Throws if the scope has closed, so that a section that was cut short starts nothing more. */
  own<T>(start: () => T | Promise<T>, end: (thing: T) => unknown): Promise<T>;
  /** As `own`, for a thing that is ended by its `close` method. */
  open<T extends { close(): unknown }>(start: () => T | Promise<T>): Promise<T>;
  folder(): Promise<string>;
  /** Ends everything, the newest first. */
  close(): Promise<void>;
}

export function createScope(): Scope {
  const endings: (() => Promise<unknown>)[] = [];
  let closing: Promise<void> | undefined;

  async function own<T>(start: () => T | Promise<T>, end: (thing: T) => unknown): Promise<T> {
    if (closing) throw new Error("The section has ended.");
    const started = Promise.resolve(start());
    endings.push(() => started.then(end, () => {}));
    return started;
  }

  async function endAll(): Promise<void> {
    const faults: unknown[] = [];
    for (const end of endings.toReversed()) await end().catch((fault) => faults.push(fault));
    if (faults.length > 0) throw faults[0];
  }

  return {
    own,
    open: (start) => own(start, (thing) => thing.close()),
    folder: () =>
      own(
        () => mkdtempSync(join(tmpdir(), "turnkeeper-bench-")),
        // A peer's children can still be writing their last logs.
        (dir) => rm(dir, { recursive: true, force: true, maxRetries: 10 }),
      ),
    close(): Promise<void> {
      closing ??= endAll();
      return closing;
    },
  };
}
