import {
  backoff,
  type Hold,
  isPermanent,
  type Release,
  type StoreStart,
} from "@turnkeeper/core/adapter";
import { aborted, untilAny } from "@turnkeeper/waiting";
import { createEraser } from "./eraser.js";
import type { Faults } from "./faults.js";
import { createHold, type HoldControl } from "./hold.js";
import type { Job, Queue, Room } from "./queue.js";

// A conversation goes through these steps, and a store supplies only the SQL for them:
//   claim > erase files that are due to go > load > run the holder > release
// - A conversation has one holder at a time, also after a hold has been lost.
// - A holder that fails is replaced after a backoff. A permanent fault sets its conversation aside.
// - Housekeeping takes few holds, so that a person never queues behind it.

const HOUSEKEEPING_HOLDS = 8;
/** Housekeeping that takes longer is waiting for something else, and makes way for the next. */
const HOUSEKEEPING_MS = 1000;
const CLAIM_RETRY_MS = 1000;
/** Timers stand still while a machine sleeps, so a long wait is checked against the clock. */
const LONGEST_WAIT_MS = 60_000;

export type Holder = (hold: Hold) => Promise<Release>;

export interface Scheduler {
  /** The store's `work`. */
  work(channel: string, holder: Holder, stop: AbortSignal): Promise<void>;
  /** Claims what is due in a channel, or in all of them. */
  look(channel?: string): void;
  /** Tells a conversation's holder, if there is one, that the journal has reached `seq`. */
  recorded(conversation: string, seq: number): void;
  /** Erases this machine's files, as far as the conversation's pending erasures ask for that. */
  erase(conversation: string): void;
  channels(): string[];
  holdCount(): number;
}

/** One call of `work`. */
interface Subscription {
  channel: string;
  holder: Holder;
  stop: AbortSignal;
  mayHaveWork: boolean;
  /** The claims and holds that `work` waits for when it stops. */
  tasks: Set<Promise<void>>;
  /** One timer serves all of the channel's sleeping conversations. */
  timer?: NodeJS.Timeout | undefined;
}

export function createScheduler(
  queue: Queue,
  start: StoreStart,
  faults: Faults,
  closing: AbortSignal,
): Scheduler {
  const subscriptions = new Set<Subscription>();
  const jobs = new Set<Job>();
  /** Housekeeping jobs that began less than `HOUSEKEEPING_MS` ago. */
  const recentHousekeeping = new Map<Job, NodeJS.Timeout>();
  const holds = new Map<string, { control: HoldControl; holder?: Promise<unknown> }>();
  /** The latest task of each conversation. The next one waits for it. */
  const lastTasks = new Map<string, Promise<void>>();
  let isClaiming = false;

  const erase = createEraser({ queue, start, faults, closing, endHold });
  const active = (): Subscription[] => [...subscriptions].filter(({ stop }) => !stop.aborted);

  // The holder of a forgotten conversation could write files again after they have been erased.
  async function endHold(conversation: string, seq: number): Promise<void> {
    const held = holds.get(conversation);
    if (held && held.control.job.lastSeq < seq) {
      held.control.lose();
      await held.holder;
    }
    faults.clear(conversation);
    look();
  }

  async function runHolder(
    { holder, stop }: Subscription,
    control: HoldControl,
  ): Promise<{ release?: Release; failures?: number }> {
    const { job, lost } = control;
    const { conversation } = job;
    try {
      if (job.hasErasures) await erase(conversation);
      const hold = await control.open();
      // The conversation may have been set aside while this claim was under way.
      if (stop.aborted || lost.aborted || faults.setAside.has(conversation)) return {};
      const running = holder(hold);
      holds.set(conversation, { control, holder: Promise.allSettled([running]) });
      return { release: await running };
    } catch (error) {
      if (lost.aborted) return {};
      if (isPermanent(error)) {
        faults.noteDamage(conversation, error);
        faults.setAside.add(conversation);
        return {};
      }
      faults.warn("holder-failed", "Work on a conversation failed", error, conversation);
      const failures = job.failures + 1;
      return { release: { wakeAt: Date.now() + backoff(failures) }, failures };
    }
  }

  async function serve(subscription: Subscription, job: Job): Promise<void> {
    const { conversation } = job;
    const control = createHold(job, queue.machine, faults);
    holds.set(conversation, { control });
    const { release, failures } = await runHolder(subscription, control);
    await control.end(release, failures).catch((error: unknown) => {
      faults.noteDamage(conversation, error);
      if (isPermanent(error)) faults.setAside.add(conversation);
      else faults.warn("store-failed", "Releasing a conversation failed", error, conversation);
    });
    holds.delete(conversation);
  }

  function track({ tasks }: Subscription, task: Promise<void>): void {
    tasks.add(task);
    void task.then(() => tasks.delete(task));
  }

  function makeWayForHousekeeping(job: Job): void {
    clearTimeout(recentHousekeeping.get(job));
    recentHousekeeping.delete(job);
    look();
  }

  function begin(subscription: Subscription, job: Job): void {
    const { conversation, housekeeping } = job;
    jobs.add(job);
    if (housekeeping)
      recentHousekeeping.set(job, setTimeout(makeWayForHousekeeping, HOUSEKEEPING_MS, job));
    const task = Promise.resolve(lastTasks.get(conversation)).then(async () => {
      await serve(subscription, job);
      if (lastTasks.get(conversation) === task) lastTasks.delete(conversation);
      jobs.delete(job);
      if (housekeeping) makeWayForHousekeeping(job);
      else look(subscription.channel);
    });
    lastTasks.set(conversation, task);
    track(subscription, task);
  }

  /** Housekeeping gets at most half of the holds, however long it takes. */
  function room(): Room {
    const held = [...jobs].filter(({ housekeeping }) => housekeeping).length;
    const share = Math.ceil(queue.maxHolds / 2) - held;
    const housekeeping = Math.min(HOUSEKEEPING_HOLDS - recentHousekeeping.size, share);
    return { all: queue.maxHolds - jobs.size, housekeeping: Math.max(housekeeping, 0) };
  }

  function setTimer(subscription: Subscription, at: number | undefined): void {
    clearTimeout(subscription.timer);
    if (at === undefined || subscription.stop.aborted) return;
    const delay = Math.min(Math.max(at - Date.now(), 0), LONGEST_WAIT_MS);
    subscription.timer = setTimeout(look, delay, subscription.channel);
  }

  async function claim(subscription: Subscription): Promise<void> {
    subscription.mayHaveWork = false;
    const free = room();
    try {
      const claimed = await queue.claim(subscription.channel, free);
      if (claimed.jobs.length === free.all) subscription.mayHaveWork = true;
      for (const job of claimed.jobs) begin(subscription, job);
      setTimer(subscription, claimed.nextAt);
    } catch (error) {
      if (isPermanent(error)) return faults.noteDamage(undefined, error);
      faults.warn("store-failed", "Looking for work failed", error);
      setTimer(subscription, Date.now() + CLAIM_RETRY_MS);
    }
  }

  function look(channel?: string): void {
    for (const subscription of subscriptions)
      if (channel === undefined || channel === subscription.channel)
        subscription.mayHaveWork = true;
    claimNext();
  }

  function claimNext(): void {
    const subscription = active().find(({ mayHaveWork }) => mayHaveWork);
    if (isClaiming || jobs.size >= queue.maxHolds || !subscription) return;
    isClaiming = true;
    // The channel goes to the back, so that channels take turns at the free holds.
    subscriptions.delete(subscription);
    subscriptions.add(subscription);
    const claimed = claim(subscription).then(() => {
      isClaiming = false;
      claimNext();
    });
    track(subscription, claimed);
  }

  async function subscribe(channel: string, holder: Holder, stop: AbortSignal): Promise<void> {
    if (active().some((other) => other.channel === channel))
      throw new Error(`This store already works on ${channel}. Attach each bot once.`);
    const subscription: Subscription = {
      channel,
      holder,
      stop,
      mayHaveWork: false,
      tasks: new Set(),
    };
    subscriptions.add(subscription);
    void queue.announce?.();
    look(channel);
    await aborted(stop);
    clearTimeout(subscription.timer);
    await queue.announce?.();
    while (subscription.tasks.size > 0) await Promise.all(subscription.tasks);
    subscriptions.delete(subscription);
  }

  return {
    work: (channel: string, holder: Holder, stop: AbortSignal): Promise<void> =>
      untilAny([stop, closing], (signal) => subscribe(channel, holder, signal)),
    look,
    recorded: (conversation: string, seq: number): void =>
      holds.get(conversation)?.control.recorded(seq),
    erase: (conversation: string): void => void erase(conversation),
    channels: (): string[] => active().map(({ channel }) => channel),
    holdCount: (): number => jobs.size,
  };
}
