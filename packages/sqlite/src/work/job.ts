import type { Checkpoint, Loaded, NewEntry } from "@turnkeeper/core/adapter";
import type { Appended, HoldState, Job, Outcome } from "@turnkeeper/scheduler";
import type { Database } from "../database/driver.js";
import type { Writer } from "../database/writer.js";
import { BATCH_ENTRIES, type Indexer } from "../journal/indexes.js";
import {
  appendEntries,
  type Conversation,
  findConversation,
  loadJournal,
  readEntries,
  saveCheckpoint,
  setDue,
} from "../journal/journal.js";

export interface JournalAccess {
  db: Database;
  writer: Writer;
  index: Indexer;
}

/** The reads and writes of a claimed conversation. They are refused once it has been forgotten. */
export function jobCalls(
  { db, writer, index }: JournalAccess,
  claimed: Conversation,
  lose: () => void,
): Pick<Job, "load" | "append" | "release"> {
  const { id, name } = claimed;
  /** How far indexing was last asked for, so that a failure is not repeated at each append. */
  let indexedSeq = claimed.indexedSeq;

  function unlessForgotten(): Conversation | undefined {
    const now = findConversation(db, name);
    return now?.forgottenSeq === claimed.forgottenSeq ? now : undefined;
  }

  function indexIfBehind(lastSeq: number, byEntries: number): void {
    if (lastSeq - indexedSeq < byEntries) return;
    indexedSeq = lastSeq;
    index(name);
  }

  return {
    async load(limit: number): Promise<Loaded> {
      const loaded = db.transaction("DEFERRED", () => {
        const now = unlessForgotten();
        return now && loadJournal(db, now, limit);
      });
      if (!loaded) lose();
      return loaded ?? { entries: [] };
    },

    async append(
      { given }: HoldState,
      entries: readonly NewEntry[],
      checkpoint?: Checkpoint,
      signal?: AbortSignal,
    ): Promise<Appended | undefined> {
      const appended = await writer.write(() => {
        const now = unlessForgotten();
        if (!now) return undefined;
        const recorded = readEntries(db, now, { after: given });
        const added = appendEntries(db, now, entries);
        if (checkpoint) saveCheckpoint(db, id, checkpoint);
        return { entries: recorded.concat(added), lastSeq: now.lastSeq + entries.length };
      }, signal);
      // Indexing at the release delays no turn, but a busy chat may never be released.
      if (appended) indexIfBehind(appended.lastSeq, 4 * BATCH_ENTRIES);
      return appended;
    },

    async release({ given, release }: Outcome): Promise<void> {
      if (!release) return;
      const { checkpoint, wakeAt = null, housekeeping } = release;
      indexIfBehind(given, BATCH_ENTRIES);
      await writer.write(() => {
        const now = unlessForgotten();
        if (!now) return;
        // A conversation with entries that its holder never saw stays due.
        if (now.lastSeq === given) setDue(db, id, wakeAt, housekeeping);
        if (checkpoint) saveCheckpoint(db, id, checkpoint);
      });
    },
  };
}
