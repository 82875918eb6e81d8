import { once } from "node:events";
import type { Job } from "pg-boss";
import type { Context } from "./context.js";
import { OUTAGE_MS } from "./database.js";
import type { Eraser } from "./erasures.js";
import { AWAKE, type JobData } from "./jobs.js";
import { type Holder, type Shift, serve } from "./serve.js";

/** A nearer wake gets a timer. A later one is found by a heartbeat, up to half a second late. */
const SOON_MS = 2000;

interface Running extends Shift {
  /** What the next fetch should look for. */
  wanted?: "awake" | "all" | undefined;
  tasks: Set<Promise<unknown>>;
}

export interface Peers {
  /** The other nodes that work on `channel` and have room. Their jobs are left to them. */
  of(channel: string): string[];
  /** Tells every node what this one now works on. It never rejects. */
  announce(): Promise<void>;
}

/** Fetches jobs when there is cause to, instead of polling, and as far as there is room. */
export interface Worker {
  work(channel: string, holder: Holder, stop: AbortSignal): Promise<void>;
  channels(): string[];
  holds(): number;
  look(channel: string, wanted: "awake" | "all"): void;
}

export function createWorker(
  context: Context,
  erase: Eraser,
  peers: Peers,
  maxHolds: number,
): Worker {
  const { jobs, leases, warn } = context;
  const shifts = new Set<Running>();
  /** The last task of each conversation, so that a holder never overlaps one that lost its hold. */
  const latest = new Map<string, Promise<unknown>>();
  let holds = 0;
  let fetching = false;

  const active = (): Running[] => [...shifts].filter(({ stop }) => !stop.aborted);

  function track(shift: Running, task: Promise<unknown>): void {
    shift.tasks.add(task);
    void task.then(() => shift.tasks.delete(task));
  }

  function begin(shift: Running, job: Job<JobData>, fetchedAt: number): void {
    const { conversation } = job.data;
    const lease = leases.take(shift.queue, job, fetchedAt, OUTAGE_MS);
    holds += 1;
    const task = Promise.resolve(latest.get(conversation)).then(async () => {
      const wakeAt = await serve(context, erase, shift, job, lease);
      if (latest.get(conversation) === task) latest.delete(conversation);
      holds -= 1;
      // The job's delay began a moment after it was worked out.
      const wait = (wakeAt ?? Infinity) - Date.now();
      if (wakeAt && wait < SOON_MS) {
        setTimeout(look, Math.max(wait, 0) + 20, shift.channel, "all").unref();
      }
      pump();
    });
    latest.set(conversation, task);
    track(shift, task);
  }

  async function fetchFor(shift: Running): Promise<void> {
    const { wanted } = shift;
    shift.wanted = undefined;
    const batchSize = maxHolds - holds;
    const fetchedAt = performance.now();
    try {
      const fetched = await jobs.boss.fetch<JobData>(shift.queue, {
        batchSize,
        ignoreGroups: peers.of(shift.channel),
        ...(wanted === "awake" ? { maxPriority: AWAKE } : {}),
      });
      if (fetched.length === batchSize) shift.wanted = "all";
      for (const job of fetched) begin(shift, job, fetchedAt);
    } catch (error) {
      warn("store-failed", "Looking for work failed", error);
    }
  }

  function pump(): void {
    const shift = active().find(({ wanted }) => wanted);
    if (fetching || holds >= maxHolds || !shift) return;
    fetching = true;
    // To the back, so that channels take turns at the free places.
    shifts.delete(shift);
    shifts.add(shift);
    const fetched = fetchFor(shift).then(() => {
      fetching = false;
      pump();
    });
    track(shift, fetched);
  }

  function look(channel: string, wanted: "awake" | "all"): void {
    const shift = active().find((each) => each.channel === channel);
    if (shift && shift.wanted !== "all") shift.wanted = wanted;
    pump();
  }

  return {
    async work(channel: string, holder: Holder, stop: AbortSignal): Promise<void> {
      const queue = await jobs.queue("work", channel);
      if (active().some((each) => each.channel === channel)) {
        throw new Error(`This store already works on ${channel}. Attach each bot once.`);
      }
      const shift: Running = { channel, queue, holder, stop, tasks: new Set() };
      shifts.add(shift);
      void peers.announce();
      if (!stop.aborted) await once(stop, "abort");
      await peers.announce();
      while (shift.tasks.size > 0) await Promise.all(shift.tasks);
      shifts.delete(shift);
    },
    channels: (): string[] => active().map(({ channel }) => channel),
    holds: (): number => holds,
    look,
  };
}
