import type { Hold, Store } from "@turnkeeper/core";

/** One life of the bot's process. After a crash nothing that it waits for ever returns. */
export interface Life {
  alive: boolean;
  /** Passes only while the process lives. */
  gate(): Promise<void>;
  sleep(ms: number): Promise<void>;
}

export function startLife(): Life {
  const life: Life = {
    alive: true,
    gate: () => (life.alive ? Promise.resolve() : new Promise(() => {})),
    sleep: (ms) => new Promise((resolve) => setTimeout(resolve, ms)).then(life.gate),
  };
  return life;
}

export type WriteFault = "crash-before" | "crash-after" | "disk-full" | undefined;

/** The real store, with a fault injected around each write to a journal. */
export function mortalStore(store: Store, life: Life, nextFault: () => WriteFault): Store {
  async function write<T>(change: () => Promise<T>): Promise<T> {
    await life.gate();
    const fault = nextFault();
    if (fault === "disk-full") throw new Error("database or disk is full");
    if (fault === "crash-before") life.alive = false;
    await life.gate();
    const result = await change();
    if (fault === "crash-after") life.alive = false;
    await life.gate();
    return result;
  }
  const mortalHold = (hold: Hold): Hold => ({
    ...hold,
    lost: new AbortController().signal,
    append: (entries, checkpoint) => write(() => hold.append(entries, checkpoint)),
  });
  return {
    ...store,
    record: (...args) => write(() => store.record(...args)),
    read: (...args) => life.gate().then(() => store.read(...args)),
    work: (channel, holder, stop) =>
      store.work(channel, (hold) => holder(mortalHold(hold)).finally(life.gate), stop),
  };
}
