import { once } from "node:events";
import type { Context } from "./cluster/context.js";
import type { Eraser } from "./cluster/erasures.js";
import { claimJobs, type Job } from "./cluster/jobs.js";
import { OUTAGE_MS } from "./database/database.js";
import { type Holder, type Subscription, serve } from "./serve.js";

/** A nearer wake gets a timer. A later one is found by a heartbeat, up to half a second late. */
const SOON_MS = 2000;
/** Housekeeping runs this many at a time, so that a person never queues behind it. */
const HOUSEKEEPING_HOLDS = 8;
/** One that takes longer is waiting for something else, and gives its place to the next. */
const HOUSEKEEPING_MS = 1000;

interface Running extends Subscription {
  /** Whether there may be jobs to claim. */
  wanted: boolean;
  tasks: Set<Promise<unknown>>;
}

export interface Peers {
  /** The other nodes that work on `channel` and have room. Their jobs are left to them. */
  of(channel: string): string[];
  /** Tells every node what this one now works on. It never rejects. */
  announce(): Promise<void>;
}

/** Claims jobs when there is cause to, and as far as there is room. */
export interface Worker {
  work(channel: string, holder: Holder, stop: AbortSignal): Promise<void>;
  channels(): string[];
  holds(): number;
  look(channel: string): void;
}

export function createWorker(
  context: Context,
  erase: Eraser,
  peers: Peers,
  maxHolds: number,
  /** A release can make its conversation due at once, and not every node is notified of that. */
  lookAfterRelease: boolean,
): Worker {
  const { leases, warn } = context;
  const subscriptions = new Set<Running>();
  /** The last task of each conversation, so that a holder never overlaps one that lost its hold. */
  const latest = new Map<string, Promise<unknown>>();
  /** When each hold for housekeeping began. */
  const housekeeping = new Map<Job, number>();
  let holds = 0;
  let claiming = false;

  const active = (): Running[] => [...subscriptions].filter(({ stop }) => !stop.aborted);

  function track(subscription: Running, task: Promise<unknown>): void {
    subscription.tasks.add(task);
    void task.then(() => subscription.tasks.delete(task));
  }

  function begin(subscription: Running, job: Job, claimedAt: number): void {
    const conversation = job.name;
    const lease = leases.keep(job.lease, conversation, claimedAt, OUTAGE_MS);
    holds += 1;
    if (job.housekeeping) housekeeping.set(job, claimedAt);
    const task = Promise.resolve(latest.get(conversation)).then(async () => {
      const wakeAt = await serve(context, erase, subscription, job, lease);
      if (latest.get(conversation) === task) latest.delete(conversation);
      holds -= 1;
      // The job's delay began a moment after it was worked out.
      const wait = (wakeAt ?? Infinity) - Date.now();
      if (wakeAt && wait < SOON_MS) {
        setTimeout(look, Math.max(wait, 0) + 20, subscription.channel).unref();
      }
      if (housekeeping.delete(job) || lookAfterRelease) subscription.wanted = true;
      claimNext();
    });
    latest.set(conversation, task);
    track(subscription, task);
  }

  /** It gets at most half of the node's holds, however long they take. */
  function roomForHousekeeping(now: number): number {
    const young = [...housekeeping.values()].filter((since) => now - since < HOUSEKEEPING_MS);
    const share = Math.ceil(maxHolds / 2) - housekeeping.size;
    return Math.max(0, Math.min(HOUSEKEEPING_HOLDS - young.length, share));
  }

  async function claimFor(subscription: Running): Promise<void> {
    subscription.wanted = false;
    const room = maxHolds - holds;
    const claimedAt = performance.now();
    try {
      const jobs = await claimJobs(context, subscription.channel, peers.of(subscription.channel), {
        all: room,
        housekeeping: roomForHousekeeping(claimedAt),
      });
      if (jobs.length === room) subscription.wanted = true;
      for (const job of jobs) begin(subscription, job, claimedAt);
    } catch (error) {
      warn("store-failed", "Looking for work failed", error);
    }
  }

  function claimNext(): void {
    const subscription = active().find(({ wanted }) => wanted);
    if (claiming || holds >= maxHolds || !subscription) return;
    claiming = true;
    // To the back, so that channels take turns at the free places.
    subscriptions.delete(subscription);
    subscriptions.add(subscription);
    const claimed = claimFor(subscription).then(() => {
      claiming = false;
      claimNext();
    });
    track(subscription, claimed);
  }

  function look(channel: string): void {
    const subscription = active().find((each) => each.channel === channel);
    if (subscription) subscription.wanted = true;
    claimNext();
  }

  return {
    async work(channel: string, holder: Holder, stop: AbortSignal): Promise<void> {
      if (active().some((each) => each.channel === channel)) {
        throw new Error(`This store already works on ${channel}. Attach each bot once.`);
      }
      const subscription: Running = { channel, holder, stop, wanted: false, tasks: new Set() };
      subscriptions.add(subscription);
      void peers.announce();
      if (!stop.aborted) await once(stop, "abort");
      await peers.announce();
      while (subscription.tasks.size > 0) await Promise.all(subscription.tasks);
      subscriptions.delete(subscription);
    },
    channels: (): string[] => active().map(({ channel }) => channel),
    holds: (): number => holds,
    look,
  };
}
