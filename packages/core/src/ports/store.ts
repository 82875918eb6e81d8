import type { Lead, Notes } from "./channel.js";
import type { Reporter } from "./report.js";

/** An entry of a journal. A store keeps it as `encodeEntry` gives it, and needs to know no type. */
export interface NewEntry {
  type: string;
  /** Epoch milliseconds. */
  at: number;
  [field: string]: unknown;
}

/** `seq` counts from 1 in each conversation, in the order of writing. */
export interface Entry extends NewEntry {
  seq: number;
}

export interface KeyedEntry {
  key: string;
  entry: NewEntry;
}

/**
 * Keeps the journals, and hands out conversations that have work. Every write is durable when it
 * resolves. Reading, `record` and `forget` work without `start`, also while a bot runs elsewhere.
 * A call that rejects is tried again, unless it rejects with a permanent `Fault`. A `signal` aborts
 * when the caller no longer waits.
 */
export interface Store {
  /** The folder of a store that keeps files on this machine. No `knowledge` folder may hold it. */
  readonly dataDir?: string | undefined;
  /** Joins as a worker. Rejects, with the remedy, where a second worker is not safe. */
  start(options: StoreStart): Promise<void>;
  /**
   * Appends `entry` and marks the conversation as having work, in one transaction. Resolves to
   * `false`, and writes nothing, if the conversation has had this `key` before.
   */
  record(
    conversation: string,
    key: string,
    entry: NewEntry,
    signal?: AbortSignal,
  ): Promise<boolean>;
  /**
   * Like `record` for each of `records` in order, but in one transaction. Resolves to how many were
   * new. Without it, an import records its lines one by one.
   */
  recordAll?(
    conversation: string,
    records: readonly KeyedEntry[],
    signal?: AbortSignal,
  ): Promise<number>;
  read(conversation: string, range?: Range, signal?: AbortSignal): Promise<Entry[]>;
  /**
   * Gives the last checkpoint and every entry after it. The store may stop after `limit` entries.
   */
  load(conversation: string, signal?: AbortSignal, limit?: number): Promise<Loaded>;
  /**
   * Entries whose `spokenText` has any of the `searchTerms`, best match first. A store that keeps
   * the `entryWords` of each can leave the choice to `searchIndex`, which finds other forms too.
   */
  search(conversation: string, query: Search, signal?: AbortSignal): Promise<Entry[]>;
  /** Conversation ids in ascending byte order. Those for which `isSharedJournal` holds may be left out. */
  list(page: { after?: string | undefined; limit: number }): Promise<string[]>;
  /**
   * Calls `holder` for each conversation of `channel` that has work: one holder at a time per
   * conversation, and conversations side by side. A holder that rejects or dies is replaced.
   * After `stop` aborts nothing more is handed out, and it resolves when the last holder is done.
   */
  work(channel: string, holder: (hold: Hold) => Promise<Release>, stop: AbortSignal): Promise<void>;
  /**
   * Replaces a journal by one `forgotten` entry, leaves none of its text behind, and ends its hold.
   * Keys stay, and `seq` goes on counting. Then waits a few seconds for each running machine's
   * `onForgotten`; one that is down gets the call at its next `start`.
   */
  forget(conversation: string): Promise<void>;
  /**
   * Changes entries that are stored already, all or nothing, with no hold and without marking work.
   * It drops the checkpoint and the indexes' copies of their text. `seq` goes on counting.
   * A hold goes on, but its checkpoints are ignored until one is past the journal's present end.
   */
  rewrite(conversation: string, change: Rewrite, signal?: AbortSignal): Promise<void>;
  /**
   * Ends the erasure that entry `seq` asked for, and has each machine's `onErased` called, as `forget`
   * does with `onForgotten`. A store with `purge` clears the old bytes within ten minutes.
   */
  finishErasure(conversation: string, seq: number): Promise<void>;
  /** Clears the bytes of all that has been erased from the store's files now. `forget` does so too. */
  purge?(): Promise<void>;
  /** The bytes of files that wait to be sent. `forget` drops them too. */
  files?(conversation: string): Files;
  notes(channel: string): Notes;
  lead(channel: string): Lead;
  /** What is wrong with the store at present, such as damage, with the remedy. */
  health?(): string | undefined;
  /** Gives the text without the store's password. It is applied to tool calls before they are journalled. */
  redact?(text: string): string;
  close(): Promise<void>;
}

export interface StoreStart {
  report: Reporter;
  /** Erases this machine's files of a conversation. The store calls it again if it rejects. */
  onForgotten(conversation: string): Promise<void>;
  /**
   * Erases the part of this machine's files that entry `seq` names. The store calls it again if it
   * rejects.
   */
  onErased?(conversation: string, seq: number): Promise<void>;
}

export interface Rewrite {
  /** Each of these entries takes the place of the one with its `seq`, if that is still there, and keeps its key. */
  replace: readonly Entry[];
  /** The `seq` of each entry to remove. The key that an entry was recorded under goes with it. */
  remove: readonly number[];
}

export interface Files {
  /**
   * An `id` that is there already is left as it is. A file for which there is no room is refused with
   * a permanent `Fault`, and leaves nothing behind.
   */
  put(id: string, data: Uint8Array, signal?: AbortSignal): Promise<void>;
  get(id: string, signal?: AbortSignal): Promise<Uint8Array | undefined>;
  /** `at` is when the file was stored, in epoch milliseconds. */
  list(): Promise<{ id: string; at: number }[]>;
  drop(ids: readonly string[]): Promise<void>;
}

export interface Range {
  /** Both bounds are exclusive. */
  after?: number | undefined;
  before?: number | undefined;
  types?: readonly string[] | undefined;
  /**
   * Only the entries whose `entryReferences` have one of these are wanted. A store may ignore this
   * and give the others too, but then a deletion reads the journal from the deleted message on.
   */
  references?: readonly string[] | undefined;
  limit?: number | undefined;
  newestFirst?: boolean | undefined;
}

export interface Search {
  terms: readonly string[];
  /** Exclusive bounds on `seq`. */
  after: number;
  before: number;
  limit: number;
  /**
   * `searchIndex` calls this with, for each term, the words that match it and the weight of each.
   * If a store never has it called, `recall` weighs all terms alike.
   */
  onWeights?: ((weights: readonly ReadonlyMap<string, number>[]) => void) | undefined;
}

/**
 * A cached fold of a journal up to `seq`. A store keeps it unchanged, and losing one is harmless.
 */
export interface Checkpoint {
  seq: number;
  state: string;
}

export interface Loaded {
  checkpoint?: Checkpoint | undefined;
  entries: Entry[];
}

/** The sole right to write a conversation's journal, apart from `record`. */
export interface Hold extends Loaded {
  conversation: string;
  /**
   * With this, `entries` may stop short, so that a long stretch is never in memory at once. The
   * holder reads the rest up to this `seq` itself, and `append` gives only what comes later.
   */
  lastSeq?: number | undefined;
  /** Names the disk that this worker's sessions are on. */
  machine: string;
  /** Aborts when the hold is lost. From then on `append` rejects. */
  lost: AbortSignal;
  /**
   * Appends all or nothing, and resolves to every entry that this hold has not been given yet:
   * these, and those recorded meanwhile. With no entries it only checks the hold and reads.
   * If it rejects while the hold stands, nothing was written and it may be tried again.
   */
  append(
    entries: readonly NewEntry[],
    checkpoint?: Checkpoint,
    signal?: AbortSignal,
  ): Promise<Entry[]>;
  /** Calls `listener` soon after any machine records an entry that this hold has not been given. */
  onRecorded(listener: () => void): void;
}

/**
 * What a holder gives back when it is done. If the conversation has entries that the holder was
 * never given, the store hands it out again at once.
 */
export interface Release {
  checkpoint?: Checkpoint | undefined;
  /**
   * When the conversation next has work, in epoch milliseconds. Without this, it has none until
   * something is recorded.
   */
  wakeAt?: number | undefined;
  /** Nobody waits for the work at `wakeAt`, so conversations where somebody waits may go first. */
  housekeeping?: boolean | undefined;
}
