import type { Checkpoint, Entry, Hold, NewEntry, Release } from "@turnkeeper/core/adapter";
import type { Faults } from "./faults.js";
import type { Job } from "./queue.js";

const LOADED_AT_ONCE = 5000;

/** The scheduler's side of a hold. */
export interface HoldControl {
  job: Job;
  lost: AbortSignal;
  /** Loads the journal, and makes the holder's side. */
  open(): Promise<Hold>;
  /** Tells the holder that the journal has reached `seq`, if the holder has not been given that. */
  recorded(seq: number): void;
  lose(): void;
  /** Releases the job. Without a release, or after a loss, the conversation keeps its work. */
  end(release?: Release, failures?: number): Promise<void>;
}

export function createHold(job: Job, machine: string, faults: Faults): HoldControl {
  const { conversation } = job;
  const loss = new AbortController();
  const lost = loss.signal;
  const listeners: (() => void)[] = [];
  let given = job.lastSeq;
  let latest = job.lastSeq;
  let ended = false;
  let appending: Promise<unknown> = Promise.resolve();

  const endedError = (): Error => new Error(`The hold on ${conversation} has ended.`);
  function lose(): void {
    if (!ended) loss.abort(endedError());
  }
  if (job.lost.aborted) lose();
  job.lost.addEventListener("abort", lose);

  // The listener waits for any append in flight, which may bring the new entry with it.
  const notify = (listener: () => void): void =>
    void appending.then(() => {
      if (latest > given && !ended && !lost.aborted) queueMicrotask(listener);
    });

  function append(
    entries: readonly NewEntry[],
    checkpoint?: Checkpoint,
    signal?: AbortSignal,
  ): Promise<Entry[]> {
    async function write(): Promise<Entry[]> {
      if (ended || lost.aborted) throw endedError();
      const appended = await job.append({ given, lost, lose }, entries, checkpoint, signal);
      if (!appended) {
        lose();
        throw endedError();
      }
      given = appended.lastSeq;
      return appended.entries;
    }
    const result = appending.then(write);
    appending = result.catch((error) => faults.noteDamage(conversation, error));
    return result;
  }

  function onRecorded(listener: () => void): void {
    listeners.push(listener);
    notify(listener);
  }

  return {
    job,
    lost,
    async open(): Promise<Hold> {
      const loaded = await job.load(LOADED_AT_ONCE);
      given = Math.max(given, loaded.entries.at(-1)?.seq ?? 0);
      const rest = loaded.entries.length === LOADED_AT_ONCE && { lastSeq: given };
      return { ...loaded, ...rest, conversation, machine, lost, append, onRecorded };
    },
    recorded(seq: number): void {
      if (seq <= latest) return;
      latest = seq;
      listeners.forEach(notify);
    },
    lose,
    async end(release?: Release, failures = 0): Promise<void> {
      await appending;
      ended = true;
      await job.release({ given, release: lost.aborted ? undefined : release, failures });
    },
  };
}
