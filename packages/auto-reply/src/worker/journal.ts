import type { Checkpoint, Hold, Range } from "@turnkeeper/core";
import {
  describeEntry,
  type Entry,
  fold,
  knownEntries,
  type NewEntry,
  type State,
  toCheckpoint,
} from "@turnkeeper/core/internal";
import type { Services } from "../scope.js";
import { callStore, reader, retryStore } from "../store/calls.js";
import { stateFrom } from "../store/state.js";
import { Timeout } from "../supervision/supervise.js";

/** The journal of a conversation that this process holds. */
export interface Journal {
  readonly state: State;
  /** Runs `task` with nothing else deciding or appending, so that it acts on the state it saw. */
  exclusive<T>(task: () => Promise<T>): Promise<T>;
  /** Call this only inside `exclusive`. It also folds in the entries that others have recorded, and
   * fails if the hold is lost, so a call with no entries is useful too. */
  append(entries: readonly NewEntry[]): Promise<void>;
  read(range: Range): Promise<Entry[]>;
}

/** A busy worker saves a checkpoint after this many entries, so that a restart has few to replay. */
const CHECKPOINT_EVERY = 200;

export async function openJournal(
  hold: Hold,
  services: Services,
  giveUp: AbortSignal,
  onEntry: (entry: Entry, before: State) => void,
  { renewsCheckpoint = true }: { renewsCheckpoint?: boolean } = {},
): Promise<Journal> {
  const { store, runners, report } = services;
  const { conversation } = hold;
  const read = reader(store, conversation);
  let checkpointedAt = hold.checkpoint?.seq ?? 0;
  let lastTask: Promise<unknown> = Promise.resolve();
  // An append that timed out may yet be written, so this worker no longer knows what the journal
  // has. Every later append fails, and the next worker reads the journal afresh.
  let timedOut: Timeout | undefined;

  function write(entries: readonly NewEntry[], checkpoint?: Checkpoint): Promise<Entry[]> {
    if (timedOut) throw timedOut;
    const isFinal = (error: unknown): boolean => {
      if (error instanceof Timeout) timedOut = error;
      return timedOut !== undefined;
    };
    return retryStore(
      services,
      () => callStore((signal) => hold.append(entries, checkpoint, signal)).then(knownEntries),
      { giveUp, conversation, isFinal },
    );
  }

  const journal = {
    state: await stateFrom(store, conversation, hold),
    exclusive<T>(task: () => Promise<T>): Promise<T> {
      const result = lastTask.then(task);
      lastTask = result.catch(() => {});
      return result;
    },
    async append(entries: readonly NewEntry[]): Promise<void> {
      const before = journal.state;
      const checkpoint =
        before.seq - checkpointedAt >= CHECKPOINT_EVERY ? toCheckpoint(before) : undefined;
      const appended = await write(entries, checkpoint);
      checkpointedAt = checkpoint?.seq ?? checkpointedAt;
      journal.state = fold(before, appended);
      for (const entry of appended) onEntry(entry, before);
      const runner = before.turn?.run?.runner ?? runners.usual.provider;
      for (const entry of entries) {
        const described = describeEntry(entry, conversation, runner);
        if (described) report(described);
      }
      // An erasure has dropped the checkpoint, and until there is another, readers fold everything.
      if (renewsCheckpoint && entries.some(({ type }) => type === "erasure-ended")) {
        checkpointedAt = -Infinity;
        await journal.append([]);
      }
    },
    read: (range: Range): Promise<Entry[]> =>
      retryStore(services, () => read(range), { giveUp, conversation }),
  };
  return journal;
}
