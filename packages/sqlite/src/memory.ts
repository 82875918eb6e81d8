import type { Store } from "@turnkeeper/core/adapter";
import type { Disk } from "./database/disk.js";
import { connect } from "./database/driver.js";
import { migrate } from "./database/schema.js";
import { createStore } from "./store.js";

/** A database in memory that outlives the stores on it, as a folder does. */
export interface MemoryDatabase {
  /** A new store on this database. Closing one and opening the next is a restart. */
  open(): Store;
  /** Frees the database. Close its stores first. */
  dispose(): void;
}

/** For tests: the same store with no file, no fsync and no polling timer. */
export function sqliteInMemory(): MemoryDatabase {
  const db = connect(":memory:");
  migrate(db, ":memory:");
  const watchers = new Map<Disk, () => void>();
  let locked = false;

  function openDisk(): Disk {
    const disk: Disk = {
      db,
      defer: (commit: () => void): void => void Promise.resolve().then(commit),
      freeBytes: (): number => Infinity,
      lock(): () => void {
        if (locked) throw new Error("Another Turnkeeper is already running on this database.");
        locked = true;
        return () => {
          locked = false;
        };
      },
      locked: (): boolean => locked,
      watch(listener: () => void): () => void {
        watchers.set(disk, listener);
        return () => watchers.delete(disk);
      },
      wrote(): void {
        for (const [other, listener] of watchers) if (other !== disk) listener();
      },
      deleteDamagedCopy(): void {},
      close(): void {},
    };
    return disk;
  }

  return { open: (): Store => createStore(openDisk), dispose: (): void => db.close() };
}
