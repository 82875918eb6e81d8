import type { Store } from "@turnkeeper/core";
import {
  describeEntry,
  type Entry,
  type NewEntry,
  pages,
  type Recording,
} from "@turnkeeper/core/internal";
import type { Services } from "../scope.js";
import { callStore, isPermanent, pacedReader, retryStore } from "./calls.js";

/** This process's copy of a journal that every machine records into. */
export interface Book<Value> {
  readonly value: Value;
  /** Reads what is new, unless that was done within `freshMs`. */
  refresh(freshMs?: number): Promise<void>;
}

export function followBook<Value>(
  services: Services,
  id: string,
  value: Value,
  note: (value: Value, entry: Entry) => void,
): Book<Value> {
  let seq = 0;
  let readAt = -Infinity;
  async function readOn(): Promise<void> {
    const began = Date.now();
    for await (const page of pages(pacedReader(services.store, id), { after: seq })) {
      for (const entry of page) {
        // Another refresh may have got there first.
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
      // The store reports its own damage, and the bot goes on with what it has read.
      await retryStore(services, readOn, { giveUp: services.closing }).catch((error: unknown) => {
        if (!isPermanent(error)) throw error;
      });
    },
  };
}

export const recordOnce = (
  store: Store,
  { conversation, key, entry }: Recording,
): Promise<boolean> => callStore((signal) => store.record(conversation, key, entry, signal));

/** Records through any passing fault, and logs the entry if it is new. */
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
    isNew && describeEntry(entry as NewEntry, conversation, services.runner.provider);
  if (described) services.report(described);
  return isNew;
}
