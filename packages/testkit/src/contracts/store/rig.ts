import type { Entry, Hold, NewEntry, Release, Report, Store, StoreStart } from "@turnkeeper/core";
import { onTestFinished } from "vitest";
import { createWatch } from "../../watch.js";

export interface StoreFixture {
  /** A new store on the same storage, as another process on `machine` would open it. */
  open(machine: string): Store;
  /** Whether several stores may be started at once. */
  manyWorkers: boolean;
  /** Called after the stores have been closed. */
  dispose?(): void | Promise<void>;
}
export type StoreSetup = () => StoreFixture | Promise<StoreFixture>;

export const CHANNEL = "telegram:1";
export const A = `${CHANNEL}:a`;
export const B = `${CHANNEL}:b`;

/** For `vi.waitFor` and `vi.waitUntil`. The timeout only ends a hang. */
export const PATIENT: { timeout: number; interval: number } = { timeout: 30_000, interval: 5 };

export const prompt = (text: string): NewEntry => ({ type: "prompt", at: 1, id: "p", text });
export const said = (text: string): NewEntry => ({ type: "said", at: 2, reply: 1, text });
export const seqs = (entries: readonly Entry[]): number[] => entries.map(({ seq }) => seq);

export const aborted = (signal: AbortSignal): Promise<void> =>
  new Promise<void>((resolve) => {
    if (signal.aborted) resolve();
    signal.addEventListener("abort", () => resolve());
  });

/** A hold whose holder waits for the test. */
export interface Held extends Hold {
  release(release?: Release): void;
  fail(error: Error): void;
}

export interface Worker {
  /** Every hold so far. */
  holds: Held[];
  /** Waits for the first hold that `next` has not returned yet. */
  next(): Promise<Held>;
  /** Aborts `stop`, and resolves when `work` does. */
  stop(): Promise<void>;
}

export interface Rig {
  manyWorkers: boolean;
  reports: Report[];
  open(machine?: string): Store;
  start(
    machine?: string,
    onForgotten?: StoreStart["onForgotten"],
    onErased?: StoreStart["onErased"],
  ): Promise<Store>;
  work(store: Store, channel?: string): Worker;
  /**
   * Has `worker` serve another conversation, by which time it has also been given any work that was
   * due.
   */
  settle(store: Store, worker: Worker): Promise<void>;
}

export async function createRig(setup: StoreSetup): Promise<Rig> {
  const fixture = await setup();
  const stores: Store[] = [];
  const running: Worker[] = [];
  const reports: Report[] = [];
  let probes = 0;
  onTestFinished(async () => {
    await Promise.all(stores.map((store) => store.close()));
    for (const { holds } of running) for (const hold of holds) hold.release();
    await Promise.all(running.map(({ stop }) => stop()));
    await fixture.dispose?.();
  });

  function open(machine = "one"): Store {
    const store = fixture.open(machine);
    stores.push(store);
    return store;
  }

  return {
    manyWorkers: fixture.manyWorkers,
    reports,
    open,
    async start(
      machine?: string,
      onForgotten?: StoreStart["onForgotten"],
      onErased?: StoreStart["onErased"],
    ): Promise<Store> {
      const store = open(machine);
      await store.start({
        report: (report) => reports.push(report),
        onForgotten: onForgotten ?? (async (): Promise<void> => {}),
        ...(onErased ? { onErased } : {}),
      });
      return store;
    },
    work(store: Store, channel = CHANNEL): Worker {
      const holds: Held[] = [];
      const watch = createWatch();
      const stop = new AbortController();
      let taken = 0;
      const holder = (hold: Hold): Promise<Release> =>
        new Promise<Release>((resolve, fail) => {
          holds.push({ ...hold, release: (release = {}) => resolve(release), fail });
          watch.changed();
        });
      const working = store.work(channel, holder, stop.signal);
      working.catch(() => {});
      const worker: Worker = {
        holds,
        next(): Promise<Held> {
          const index = taken++;
          return watch.until(() => holds[index]);
        },
        stop(): Promise<void> {
          stop.abort();
          return working;
        },
      };
      running.push(worker);
      return worker;
    },
    async settle(store: Store, worker: Worker): Promise<void> {
      for (let round = 0; round < 2; round++) {
        const probe = `${CHANNEL}:probe${++probes}`;
        await store.record(probe, "k", prompt("probe"));
        const hold = await worker.next();
        if (hold.conversation !== probe) throw new Error(`${hold.conversation} was handed out.`);
        await hold.append([said("probe")]);
        hold.release();
      }
    },
  };
}
