import type { Files, Hold, Notes, Store } from "@turnkeeper/core";

/** One life of the bot's process. After a crash, no call that the process awaits ever returns. */
export interface Life {
  alive: boolean;
  /** Resolves at once while the process lives, and never after it has crashed. */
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

/** The real store, with a fault injected around each write. */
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
  const gated =
    <Args extends unknown[], T>(call: (...args: Args) => Promise<T>) =>
    (...args: Args): Promise<T> =>
      life.gate().then(() => call(...args));
  return {
    ...store,
    record: (...args) => write(() => store.record(...args)),
    rewrite: (...args) => write(async () => store.rewrite(...args)),
    finishErasure: (...args) => write(async () => store.finishErasure(...args)),
    read: gated(store.read),
    load: gated(store.load),
    list: gated(store.list),
    notes(owner: string): Notes {
      const notes = store.notes(owner);
      return { set: (...args) => write(() => notes.set(...args)), list: gated(notes.list) };
    },
    files(conversation: string): Files {
      const files = store.files?.(conversation);
      if (!files) throw new Error("The store keeps no files.");
      return {
        put: (...args) => write(() => files.put(...args)),
        drop: (...args) => write(() => files.drop(...args)),
        get: gated(files.get),
        list: gated(files.list),
      };
    },
    work: (channel, holder, stop) =>
      store.work(channel, (hold) => holder(mortalHold(hold)).finally(life.gate), stop),
  };
}
