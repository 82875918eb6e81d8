import { isPermanent } from "@turnkeeper/core/adapter";
import { closedError, type Faults } from "@turnkeeper/scheduler";
import { pause } from "@turnkeeper/waiting";
import type { Disk } from "../database/disk.js";
import { isBusy, truncateLog, tryTruncateLog } from "../database/driver.js";
import type { Writer } from "../database/writer.js";
import { deleteDroppedFiles } from "../journal/files.js";
import { deleteForgottenRows } from "./forget.js";

// `secure_delete` zeroes a row where it is deleted, but copies remain in the write-ahead log and
// wherever SQLite once moved the row from. A purge removes them: VACUUM writes the file anew, and a
// checkpoint empties the log. Nothing else can write meanwhile, so erasures share a purge. The
// table `purges` lists the conversations that wait for one.

/** This leaves a minute for the purge itself, of the ten that the Store port allows. */
const DELAY_MS = 9 * 60_000;
const BUSY_ATTEMPTS = 300;
const BUSY_RETRY_MS = 100;

export interface Purger {
  /** Resolves when nothing that has been erased so far is left in the files. */
  purge(): Promise<void>;
  /** Purges without a caller that waits. A failure is reported, and tried again later. */
  purgeInBackground(): void;
  /** Sets the timer for a purge, unless the timer is running already. */
  purgeLater(): void;
}

export function createPurger(
  disk: Disk,
  writer: Writer,
  faults: Faults,
  closing: AbortSignal,
): Purger {
  const { db } = disk;
  let lastPurge: Promise<unknown> = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  closing.addEventListener("abort", () => clearTimeout(timer));

  /** Waits for other processes' locks between attempts, so that this process's chats go on. */
  async function whenUnlocked(step: () => void): Promise<void> {
    for (let attempt = 1; !closing.aborted; attempt++) {
      try {
        return step();
      } catch (cause) {
        if (!isBusy(cause)) throw cause;
        if (attempt === BUSY_ATTEMPTS) {
          throw new Error(
            "The text is erased, but another program is using the database, so traces of it may remain in the files. Close that program and try again.",
            { cause },
          );
        }
        await pause(BUSY_RETRY_MS, closing);
      }
    }
    throw closedError();
  }

  async function purgePending(): Promise<void> {
    if (closing.aborted) throw closedError();
    const pending = db.all<{ id: number; name: string | null }>("SELECT * FROM purges ORDER BY id");
    const last = pending.at(-1);
    if (!last) return;
    const names = pending.flatMap(({ name }) => name ?? []);
    try {
      const forgotten = await writer.write(() =>
        names.map((name) => deleteForgottenRows(db, name)),
      );
      // The damaged copy may be all that is left of some chats. Only the operator's own erasure
      // deletes it, and never a message that somebody deletes in a chat.
      if (forgotten.includes(true)) disk.deleteDamagedCopy();
      await deleteDroppedFiles(db, writer);
      await whenUnlocked(() => db.exec("VACUUM"));
      await whenUnlocked(() => truncateLog(db));
      await writer.write(() => db.run("DELETE FROM purges WHERE id <= ?", last.id));
    } catch (error) {
      if (closing.aborted) throw closedError();
      // A step that ran out of room has left the log as large as the disk allowed.
      tryTruncateLog(db);
      if (!isPermanent(error)) purgeLater();
      throw error;
    }
  }

  function purge(): Promise<void> {
    const result = lastPurge.then(purgePending);
    lastPurge = result.catch((error) => faults.noteDamage(undefined, error));
    return result;
  }

  function purgeInBackground(): void {
    purge().catch((error) => {
      if (isPermanent(error)) return;
      faults.warn("forget-failed", "Clearing erased text from the database's files failed", error);
    });
  }

  function purgeLater(): void {
    if (timer || closing.aborted) return;
    timer = setTimeout(() => {
      timer = undefined;
      purgeInBackground();
    }, DELAY_MS).unref();
  }

  return { purge, purgeInBackground, purgeLater };
}
