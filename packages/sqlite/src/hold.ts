import type { Checkpoint, Entry, Hold, NewEntry, Release } from "@turnkeeper/core/adapter";
import { isRedoable } from "@turnkeeper/core/adapter";
import type { Damage } from "./damage.js";
import type { Database } from "./database/driver.js";
import type { Writer } from "./database/writer.js";
import type { Indexer } from "./indexer.js";
import { BATCH_ENTRIES } from "./journal/indexes.js";
import {
  appendEntries,
  type Conversation,
  findConversation,
  loadJournal,
  readEntries,
  saveCheckpoint,
  setDue,
} from "./journal/journal.js";

/** The store's side of a hold. */
export interface HoldControl {
  hold: Hold;
  /** Compares the hold with the conversation as it now stands, and tells the holder. */
  refresh(now: Conversation): void;
  lose(): void;
  /** Ends the hold. Without a release the conversation keeps its work. */
  end(release?: Release): Promise<void>;
}

export function takeHold(
  db: Database,
  writer: Writer,
  damage: Damage,
  index: Indexer,
  name: string,
): HoldControl {
  const [taken, loaded] = db.transaction("DEFERRED", () => {
    const conversation = findConversation(db, name) as Conversation;
    return [conversation, loadJournal(db, conversation)] as const;
  });
  const { id } = taken;
  const lost = new AbortController();
  const listeners: (() => void)[] = [];
  let given = taken.lastSeq;
  let known = given;
  let ended = false;
  /** Appends that wait for an fsync. A later one must not overtake them, so it waits too. */
  let syncing = 0;
  /** Where this hold last tried to index up to, so that a failure is not repeated at each append. */
  let indexed = taken.indexedSeq;

  const lostError = (): Error => new Error(`The hold on ${name} has ended.`);
  const lose = (): void => lost.abort(lostError());
  const current = (): Conversation | undefined => {
    const now = findConversation(db, name);
    return now?.forgottenSeq === taken.forgottenSeq ? now : undefined;
  };
  const tell = (listener: () => void): void =>
    queueMicrotask(() => {
      if (known > given && !ended && !lost.signal.aborted) listener();
    });

  function indexPast(entries: number): void {
    if (given - indexed < entries) return;
    indexed = given;
    index(name);
  }

  /** Gives what was recorded meanwhile, and then the entries; nothing if the journal was forgotten. */
  function extend(entries: readonly NewEntry[]): { unseen: Entry[]; lastSeq: number } | undefined {
    const appended = appendEntries(db, { id, lastSeq: given }, entries);
    if (appended) return { unseen: appended, lastSeq: given + entries.length };
    const now = current();
    if (!now) return undefined;
    const recorded = readEntries(db, now, { after: given });
    const unseen = recorded.concat(appendEntries(db, now, entries) ?? []);
    return { unseen, lastSeq: now.lastSeq + entries.length };
  }

  async function append(
    entries: readonly NewEntry[],
    checkpoint?: Checkpoint,
    signal?: AbortSignal,
  ): Promise<Entry[]> {
    if (ended || lost.signal.aborted) throw lostError();
    const losable = syncing === 0 && entries.every(isRedoable);
    if (!losable) syncing += 1;
    const written = await writer
      .write(
        () => {
          const extended = extend(entries);
          if (extended && checkpoint) saveCheckpoint(db, id, checkpoint);
          return extended;
        },
        losable,
        signal,
      )
      .catch((error) => {
        damage.note(name, error);
        throw error;
      })
      .finally(() => {
        if (!losable) syncing -= 1;
      });
    if (!written) {
      lose();
      throw lostError();
    }
    // An append in the same commit may have been given some of them.
    const fresh = written.unseen.filter(({ seq }) => seq > given);
    given = Math.max(given, written.lastSeq);
    // Indexing waits for the release, which delays no turn, unless a busy chat never has one.
    indexPast(4 * BATCH_ENTRIES);
    return fresh;
  }

  return {
    hold: {
      conversation: name,
      machine: "local",
      lost: lost.signal,
      append,
      onRecorded(listener: () => void): void {
        listeners.push(listener);
        tell(listener);
      },
      ...loaded,
    },
    refresh(now: Conversation): void {
      if (now.forgottenSeq !== taken.forgottenSeq) lose();
      if (now.lastSeq <= known) return;
      known = now.lastSeq;
      listeners.forEach(tell);
    },
    lose,
    async end(release?: Release): Promise<void> {
      ended = true;
      if (!release || lost.signal.aborted) return;
      indexPast(BATCH_ENTRIES);
      // If a power cut takes this write, the conversation is only handed out once more.
      await writer.write(() => {
        const { checkpoint, wakeAt = null, housekeeping } = release;
        const stands = setDue(db, id, given, wakeAt, housekeeping) || current();
        if (stands && checkpoint) saveCheckpoint(db, id, checkpoint);
      }, true);
    },
  };
}
