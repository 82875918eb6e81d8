import type { Store } from "@turnkeeper/core";
import { isPermanent } from "@turnkeeper/core/adapter";
import {
  describeEntry,
  type Entry,
  type NewEntry,
  pages,
  type Recording,
} from "@turnkeeper/core/internal";
import type { Services } from "../scope.js";
import { callStore, pacedReader, retryStore } from "./calls.js";

/** This process's copy of a journal that every machine records into. */
export interface SharedJournal<Value> {
  readonly value: Value;
  /** Reads the new entries, unless the last read began less than `freshMs` ago. */
  refresh(freshMs?: number): Promise<void>;
}

export function followJournal<Value>(
  services: Services,
  id: string,
  value: Value,
  note: (value: Value, entry: Entry) => void,
): SharedJournal<Value> {
  let seq = 0;
  let readAt = -Infinity;
  async function readNew(): Promise<void> {
    const began = Date.now();
    for await (const page of pages(pacedReader(services.store, id), { after: seq })) {
      for (const entry of page) {
        // A refresh that runs at the same time may have applied this entry already.
        if (entry.seq > seq) note(value, entry);
        seq = Math.max(seq, entry.seq);
      }
    }
    readAt = began;
  }
  return {
    value,
    async refresh(freshMs = 0): Promise<void> {
      if (Math.abs(Date.now() - readAt) < freshMs) return;
      // A permanent fault means a damaged journal. The store reports that itself, and the bot goes
      // on with the entries that it could read.
      await retryStore(services, readNew, { giveUp: services.closing }).catch((error: unknown) => {
        if (!isPermanent(error)) throw error;
      });
    },
  };
}

export const recordOnce = (
  store: Store,
  { conversation, key, entry }: Recording,
): Promise<boolean> => callStore((signal) => store.record(conversation, key, entry, signal));

/** Records an entry, retrying while the store fails. Resolves to whether it was new, and logs it if so. */
export async function record(
  services: Services,
  recording: Recording,
  giveUp: AbortSignal = services.closing,
): Promise<boolean> {
  const { conversation, entry } = recording;
  const isNew = await retryStore(services, () => recordOnce(services.store, recording), {
    giveUp,
    conversation,
  });
  const described =
    isNew && describeEntry(entry as NewEntry, conversation, services.runners.usual.provider);
  if (described) services.report(described);
  return isNew;
}
